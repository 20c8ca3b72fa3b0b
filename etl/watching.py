"""Noticing that a run's input changed under it, which would mix two exports or miss an opt-out."""

import os
from dataclasses import dataclass
from pathlib import Path

from etl.landing.fhir_files import FhirFile
from etl.landing.tables import Landing
from etl.site import Site
from vocab.errors import InputError

States = dict[str, tuple[int, int, int]]


def own_files(site: Site) -> list[Path]:
    """What decides a run's rows, besides its extract, contract and vocabulary."""
    settings, source = site.settings, site.source
    listed = [*settings.mappings, *settings.leave_out, *filter(None, [settings.postcodes])]
    paths = [site.settings_path, *(site.folder / path for path in listed)]
    return [*paths, *source.queries.values(), *source.views.values()]


@dataclass(frozen=True)
class Watch:
    """A site's inputs as they were when its run began."""

    site: Site
    own: States
    extract: States

    @classmethod
    def start(cls, site: Site) -> Watch:
        own = _states([str(path) for path in own_files(site)])
        return cls(site, own, _states(_files_under(site.folder / site.settings.extract)))

    def require_unchanged(self, landing: Landing) -> None:
        now, extract = Watch.start(self.site), self.site.folder / self.site.settings.extract
        if own := _differing(self.own, now.own):
            raise _changed(own[0])
        numbers = {file.name: file.number for file in landing.files}
        endings = {Path(name).suffix for name in numbers}
        is_fhir = self.site.source.description.format == "fhir"
        for path in map(Path, _differing(self.extract, now.extract)):
            if number := numbers.get(path.relative_to(extract).as_posix()):
                raise _changed(FhirFile(path, number, extract) if is_fhir else path)
            if str(path) not in self.extract and path.suffix in endings:  # A further part, maybe.
                raise _changed(extract if is_fhir else path)


def _files_under(extract: Path) -> list[str]:
    """Not the hidden ones: the run's own folders may lie inside the extract's."""
    found = []
    for folder, folders, names in os.walk(extract, followlinks=True):
        folders[:] = (name for name in folders if name[0] != ".")
        found += [f"{folder}/{name}" for name in names if name[0] != "."]
    return found


def _states(paths: list[str]) -> States:
    """Not the change time, which a backup or a virus scanner may move."""
    stats = ((path, os.stat(path)) for path in filter(os.path.exists, paths))  # noqa: PTH116
    return {path: (stat.st_size, stat.st_mtime_ns, stat.st_ino) for path, stat in stats}


def _differing(before: States, after: States) -> list[str]:
    return sorted({path for path, _ in before.items() ^ after.items()})


def _changed(what: object) -> InputError:
    return InputError(f"{what} changed during the run. Run again when nothing is writing to it.")
