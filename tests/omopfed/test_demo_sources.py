"""One population, written as every source, gives the cohort that the generator drew."""

import pandas as pd
import pytest

from omopfed.demo.hospitals import load_preset
from omopfed.demo.population import draw_population
from omopfed.demo.study import WRITERS, write_site
from tests.hospital import Hospital

# Between them: SI units, a unit that stands only in a comment, and many readmissions.
HOSPITAL = load_preset("five-hospitals")["D"].model_copy(update={"glucose_unit_in_comment": True})


@pytest.fixture(scope="module")
def population():
    return draw_population(HOSPITAL, scale=0.4)


@pytest.mark.slow
@pytest.mark.parametrize("source", WRITERS)
def test_every_source_gives_the_true_cohort(source, population, tmp_path):
    site = Hospital(tmp_path)
    write_site(site.folder, HOSPITAL, population, source)

    ran = site.configure(notes=True).run()

    assert ran.status == 0, ran.out + ran.err
    truth = population.truth
    cohort = pd.read_parquet(site.out / "cohort").sort_values("admitted", ignore_index=True)
    pd.testing.assert_frame_equal(cohort[truth.columns], truth, check_dtype=False, rtol=1e-9)
