"""The layout of a study folder."""

from dataclasses import dataclass
from pathlib import Path

from vocab.errors import InputError, closest

FEDERATION = "federation"


@dataclass(frozen=True)
class Study:
    """A folder with `sites/`, `out/` and perhaps `contract.yaml`."""

    root: Path = Path()

    @property
    def out(self) -> Path:
        return self.root / "out"

    def sites(self) -> list[str]:
        """The names of the sites that have settings."""
        return sorted(path.parent.name for path in self.root.glob("sites/*/site.yaml"))

    def site_folder(self, site: str) -> Path:
        """Holds a site's settings and what it keeps between runs."""
        return self.root / "sites" / site

    def output(self, site: str) -> Path:
        """Holds a site's latest run, or under FEDERATION the trained models."""
        return self.out / site

    def settings_path(self, site: str) -> Path:
        """Return the path of a known site's site.yaml."""
        known = self.sites()
        if site == FEDERATION:
            raise InputError(f"A site cannot be called `{FEDERATION}`. Rename its folder.")
        if site not in known:
            here = f"The sites are {', '.join(known)}." if known else "This folder has no sites."
            raise InputError(
                f"There is no site {site}{closest(site, known)}: sites/{site}/site.yaml does not "
                f"exist. {here}\nTo add it, run `omopfed init {site} --source SOURCE`."
            )
        return self.site_folder(site) / "site.yaml"
