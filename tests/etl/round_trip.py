"""Exporting a site to FHIR, and reading the export as another site."""

import json

import pandas as pd
import yaml
from fhir.resources.R4B import get_fhir_model_class

from tests.hospital import Hospital, omopfed


def exported(site):
    """Return a `fhir` site whose extract is this one's export. It has no maps of its own."""
    settings = yaml.safe_load((site.folder / "site.yaml").read_text())
    kept = {key: settings[key] for key in ("covers", "timezone", "vocabulary") if key in settings}
    copy = Hospital(site.root, "copy").configure(source="fhir", **kept)
    ran = omopfed(site.root, "export", "--site", site.code, "--to", "fhir")
    assert ran.status == 0, ran.err
    site.out.with_suffix(".fhir").rename(copy.extract)
    for path in copy.extract.iterdir():
        assert f"{len(path.read_bytes().splitlines()):,} {path.stem}" in ran.out
    return copy


def validated(folder, every=1):
    """Return the resources of each type, having checked them against the R4B models."""
    resources = {}
    for path in folder.iterdir():
        resources[path.stem] = [json.loads(line) for line in path.read_bytes().splitlines()]
        for resource in resources[path.stem][::every]:
            get_fhir_model_class(path.stem).model_validate(resource)
    return resources


def read_back(copy):
    """Run the copy, in which every resource must be written."""
    ran = copy.run()
    assert ran.status in (0, 3), ran.err
    report = copy.report()
    assert {fate["outcome"] for table in report["account"] for fate in table["fates"]} == {
        "written"
    }
    assert report["unknown_values"] == []
    return ran


def assert_same_cohort(one, other):
    """Compare all but the pseudonyms, which differ from site to site."""
    frames = [pd.DataFrame(rows) for rows in (one, other)]
    frames = [frame.drop(columns=["stay_id", "person_id"], errors="ignore") for frame in frames]
    order = ["admitted", "discharged", "age", "sex"]
    one, other = (frame.sort_values(order, ignore_index=True) for frame in frames)
    pd.testing.assert_frame_equal(one, other, check_like=True, check_dtype=False, rtol=1e-9)
