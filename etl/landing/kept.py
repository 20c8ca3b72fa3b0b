"""Keeping what was landed, so that a rerun lands only the files that have changed."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pyarrow as pa
from pydantic import TypeAdapter

from vocab.errors import InputError


def key_of(paths: Iterable[Path], *settings: object) -> str:
    """Changes with the files, with how they are read, and with the code that reads them.

    A file's change time cannot be set back, as its modification time can.
    """
    states = ((str(path), path.stat()) for path in paths)
    files = [(path, s.st_size, s.st_mtime_ns, s.st_ctime_ns, s.st_ino) for path, s in states]
    return hashlib.sha256(repr((Path.cwd(), files, settings, _code())).encode()).hexdigest()[:32]


def changed(what: object) -> InputError:
    return InputError(f"{what} changed while it was being read. Run again when its export is done.")


@cache
def _code() -> list[str]:
    files = sorted(path for path in Path(__file__).parent.iterdir() if path.is_file())
    return [pa.__version__, *(hashlib.sha256(path.read_bytes()).hexdigest() for path in files)]


@dataclass(frozen=True)
class Kept[T]:
    """`<table>/<key>-*.parquet`, and a `<key>.json` that is written once those are whole."""

    folder: Path
    outcome: type[T]

    def land(self, jobs: Iterable[str], work: Callable[[list[str]], Mapping[str, T]]) -> list[T]:
        """Return each key's outcome. `work` gets those that are not kept. Others are removed."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        record = TypeAdapter(tuple[dict[str, int], self.outcome])  # type: ignore[name-defined]
        keys, outcomes, sizes = list(jobs), {}, self._sizes()
        for key in keys:
            try:
                written, outcome = record.validate_json((self.folder / f"{key}.json").read_bytes())
            except OSError, ValueError:
                continue
            if written == sizes.get(key, {}):
                outcomes[key] = outcome
        self._keep_only(outcomes.keys())
        try:
            fresh = work([key for key in keys if key not in outcomes])
        except BaseException:
            self._keep_only(outcomes.keys())
            raise
        sizes = self._sizes()
        for key, outcome in fresh.items():
            text = record.dump_json((sizes.get(key, {}), outcome))
            (self.folder / f"{key}.json").write_bytes(text)
        return [fresh[key] if key in fresh else outcomes[key] for key in keys]

    def _sizes(self) -> dict[str, dict[str, int]]:
        sizes: dict[str, dict[str, int]] = {}
        for path in self.folder.glob("*/*"):
            name = path.relative_to(self.folder).as_posix()
            sizes.setdefault(_key_in(path), {})[name] = path.stat().st_size
        return sizes

    def _keep_only(self, keys: Iterable[str]) -> None:
        wanted = set(keys)
        for path in [*self.folder.glob("*.json"), *self.folder.glob("*/*")]:
            if _key_in(path) not in wanted:
                path.unlink()


def _key_in(path: Path) -> str:
    return path.stem.partition("-")[0]
