"""`federate --engine nvflare` with no kits: ten sites that hold a million stays between them."""

import psutil
import pytest

from tests.federation.network.studies import aurocs, train_locally, weights, write_study
from tests.hospital import omopfed

pytestmark = pytest.mark.slow
SITES = [f"S{number}" for number in range(10)]


def test_ten_sites_with_a_million_stays_get_the_local_engines_model(tmp_path):
    root = write_study(tmp_path / "Kim's study", SITES, 100_000)
    before = set(psutil.Process().children(recursive=True))
    ran = omopfed(root, "federate", "--engine", "nvflare", "--models", "lr")
    assert ran.status == 0, ran.err
    assert "a network of 10 sites" in ran.out and "lr federated" in ran.out

    assert set(psutil.Process().children(recursive=True)) <= before
    in_study = [each for each in psutil.process_iter(["cwd"]) if str(root) in str(each.info["cwd"])]
    assert not in_study
    assert not [path for path in root.rglob("*") if path.suffix in (".key", ".tenseal", ".sqlite")]

    encrypted, scores = {site: weights(root, site, "lr") for site in SITES}, aurocs(root)
    train_locally(root, "--models", "lr")
    for site in SITES:
        assert encrypted[site] == pytest.approx(weights(root, site, "lr"), abs=1e-4)
    assert scores == pytest.approx(aurocs(root), abs=0.005)
    assert scores["lr", "federated", "all"] > 0.7
