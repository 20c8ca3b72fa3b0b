"""Files that each format's version wrote, from an invented table, which later ones must open.

After raising a version, add to them and keep the old: python -m tests.faults.stored_files FOLDER
"""

import shutil
import sys
import tempfile
from pathlib import Path

KEY = bytes(range(32))
PLACES = {
    "key.json": "sites/B/pseudonym.key",
    "split-0.safetensors": "sites/B/split-0.safetensors",
    "privacy-ledger.json": "sites/B/privacy-ledger.json",
    "lr.safetensors": "sites/B/models/lr.safetensors",
    "mlp.safetensors": "sites/B/models/mlp.safetensors",
    "features.safetensors": "out/B/release/features.safetensors",
    "manifest.json": "out/B/release/manifest.json",
    "report.json": "out/B/share/report.json",
    "latest.json": "out/.B.latest",
}


def write(folder):
    from etl.pseudonyms import write_key
    from tests.etl.test_table_source import table_site
    from tests.federation.releases import QUICK, trained

    with tempfile.TemporaryDirectory() as root:
        site = table_site(Path(root))
        write_key(site.root / PLACES["key.json"], KEY)
        trained(site.published().root, "--models", "lr", *QUICK)
        trained(site.configure(privacy={"epsilon": 8}).root, "--models", "lr,mlp", *QUICK)
        folder.mkdir(parents=True)
        for name, place in PLACES.items():
            shutil.copyfile(site.root / place, folder / name)


if __name__ == "__main__":
    from etl.isolation import ensure_private

    ensure_private()  # Before any import that starts a thread.
    write(Path(sys.argv[1]))
