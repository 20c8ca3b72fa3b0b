"""A run's record of the files that it wrote, the opt-out lists that it obeyed, and its key."""

from collections.abc import Iterable
from pathlib import Path

from contracts.documents import read_yaml
from contracts.formats import Format, digest
from vocab.errors import InputError

CONTENTS = "detail/contents.json"
_FORMAT = Format("list of a run's files", 1, "Run the site again.")


def record_contents(output: Path, opt_outs: Iterable[Path], key: bytes) -> None:
    files = sorted(path for path in output.rglob("[!._]*") if path.is_file())
    sizes = {path.relative_to(output).as_posix(): path.stat().st_size for path in files}
    lists = sorted(digest(path.read_bytes()) for path in opt_outs)
    record = {"files": sizes, "opt_outs": lists, "key_sha256": digest(key)}
    (output / CONTENTS).write_bytes(_FORMAT.as_json(record))


def made_with_another(key: bytes, output: Path) -> bool:
    """A record that is missing or damaged says nothing: a new run is what mends it."""
    try:
        return bool(_FORMAT.read_json(output / CONTENTS)["key_sha256"] != digest(key))
    except InputError, OSError:
        return False


def require_whole(output: Path, edited: bool = False) -> None:
    """A copy or a restore may have been cut short, and a table that lacks a part reads well.

    If the output may have been `edited`, a table that was removed or replaced whole is let pass.
    """
    again = f"Run `omopfed run --site {output.name}`."
    if not output.exists():
        raise InputError(f"Site {output.name} has no output. {again}")
    if not (output / CONTENTS).exists():
        raise InputError(f"{output / CONTENTS} is missing, so the output is not whole. {again}")
    sizes = {output / name: n for name, n in _FORMAT.read_json(output / CONTENTS)["files"].items()}
    found = {path: path.stat().st_size for path in sizes if path.exists()}
    judged = {path.parent for path in (found if edited else sizes)}
    for path, size in sizes.items():
        if path.parent in judged and found.get(path) != size:
            raise InputError(f"{path} is missing, cut short or changed since its run. {again}")


def newer_opt_outs(settings: Path, output: Path) -> Path | None:
    """A list under `leave_out` that the site's last run did not read as it is now."""
    listed = [settings.parent / name for name in (read_yaml(settings) or {}).get("leave_out") or []]
    record = output / CONTENTS
    obeyed = _FORMAT.read_json(record)["opt_outs"] if listed and record.exists() else []
    return next((path for path in listed if digest(path.read_bytes()) not in obeyed), None)


def require_current(settings: Path, output: Path, edited: bool = False) -> None:
    """The output is whole, and holds no patient who has opted out since."""
    require_whole(output, edited)
    if path := newer_opt_outs(settings, output):
        raise InputError(
            f"{path} has changed since the last run, whose output may hold patients that "
            f"are now under `leave_out`. Run `omopfed run --site {output.name}` first."
        )
