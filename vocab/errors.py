"""The one error that users are meant to see, and the help that goes with it."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(Exception):
    """Input or configuration cannot be used.

    The message says what is wrong, where, and what to do. It reaches the terminal, so it may name
    files, columns, row numbers and settings, but never a value from a patient's row.
    """


def closest(word: str, choices: Iterable[str]) -> str:
    """Return " (closest: X)" for a likely misspelling, or nothing."""
    by_folded = {choice.casefold(): choice for choice in choices}
    matches = get_close_matches(word.casefold(), by_folded, n=1)
    return f" (closest: {by_folded[matches[0]]})" if matches else ""
