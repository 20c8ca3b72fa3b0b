"""Which pages are generated."""

from pathlib import Path

from docs.reference.commands import commands_page
from docs.reference.settings import settings_page

DOCS = Path(__file__).parent.parent


def generated_pages() -> dict[Path, str]:
    return {DOCS / "commands.md": commands_page(), DOCS / "settings.md": settings_page()}
