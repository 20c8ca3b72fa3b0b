"""Telling whether a site's output may hold patients who have opted out since."""

from pathlib import Path

from contracts.documents import read_yaml


def newer_opt_outs(settings: Path, written: Path) -> Path | None:
    """A list under `leave_out`, or the site.yaml that names it, if saved after `written` was."""
    listed = (read_yaml(settings) or {}).get("leave_out") or []
    paths = [*(settings.parent / name for name in listed), settings] if listed else []
    ran = written.stat().st_mtime
    return next((path for path in paths if path.exists() and path.stat().st_mtime > ran), None)
