"""Giving a study folder the script that spark-submit needs."""

from importlib.resources import files

from contracts.study import Study

LAUNCHER = "etl/run_site.py"


def give_launcher(study: Study) -> None:
    """Whatever is in its place stays. The folder gets no `__init__.py`, which would hide `etl`."""
    ours, path = files("etl") / "run_site.py", study.root / LAUNCHER
    if not path.exists() and not path.parent.is_file():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(ours.read_bytes())
    elif not path.is_file() or path.read_bytes() != ours.read_bytes():
        print(f"Something else is in the place of {LAUNCHER}. Give spark-submit {ours} instead.")
