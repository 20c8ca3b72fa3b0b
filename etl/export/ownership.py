"""An export replaces only an earlier export of the same site, to which nobody has added."""

from collections.abc import Callable, Mapping

from vocab.errors import InputError

_MOST_NAMED = 5


def mark(site: str, size: int) -> str:
    """Kept beside a table with its rows, or a file with its bytes."""
    return f"{_opening(site)}{size}"


def require_own(
    marks: Mapping[str, str | None], size_of: Callable[[str], int], site: str, where: str
) -> None:
    """`marks` has all that the export would destroy. Nothing of another's is measured."""
    foreign = [name for name, text in marks.items() if not (text or "").startswith(_opening(site))]
    if foreign:
        raise _refusal(f"{where} holds what omopfed did not write for site {site}", foreign)
    if changed := [name for name, text in marks.items() if text != mark(site, size_of(name))]:
        raise _refusal(f"{where} has been changed since omopfed wrote it", changed)


def _opening(site: str) -> str:
    return f"Written by omopfed for site {site}, with size "


def _refusal(problem: str, names: list[str]) -> InputError:
    listed = ", ".join(sorted(names)[:_MOST_NAMED]) + (", …" if len(names) > _MOST_NAMED else "")
    return InputError(
        f"{problem}: {listed}.\nNothing was replaced. Export to another place, or remove that."
    )
