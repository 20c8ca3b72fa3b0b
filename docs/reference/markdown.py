"""The pieces of a generated page."""

from collections.abc import Iterable, Sequence
from textwrap import fill

GENERATED = "<!-- `make docs` writes this page from the code. -->"


def page(title: str, about: str, parts: Iterable[str]) -> str:
    return "\n\n".join([GENERATED, f"# {title}", paragraph(about), *parts]) + "\n"


def paragraph(text: str) -> str:
    return fill(" ".join(text.split()), 100, break_on_hyphens=False, break_long_words=False)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [" | ".join(cell.replace("|", r"\|") for cell in row) for row in (header, *rows)]
    lines.insert(1, " | ".join("---" for _ in header))
    return "\n".join(f"| {line} |" for line in lines)


def codes(words: Iterable[object]) -> str:
    return ", ".join(f"`{word}`" for word in words)
