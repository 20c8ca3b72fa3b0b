"""Names as words, spelt so that a hospital's and a vocabulary's can be compared."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import islice, product

from vocab.datafiles import read_data

Words = tuple[str, ...]

MOST_READINGS = 12
_WORD = re.compile(r"[0-9]+[.][0-9]+|[^\W_]+")
_ACID = re.compile(r"(?<=[a-z]{2})ic acid\b")  # LOINC names the salt: uric acid is urate.
_DOSE = re.compile(r"(?<=[0-9])(?=(?:mg|mcg|ml|meq|g|units?|hr?|hours?)\b)")


def words(text: str) -> Words:
    plain = text.casefold()
    if not plain.isascii():
        decomposed = unicodedata.normalize("NFKD", plain)
        plain = "".join(sign for sign in decomposed if not unicodedata.combining(sign))
    found = _WORD.findall(_DOSE.sub(" ", _ACID.sub("ate", plain)))
    return tuple(filter(None, map(_stem, found)))


@cache
def _stem(word: str) -> str:
    """One spelling for British and American, singular and plural; none for a filler."""
    rules = read_data("suggest/words.yaml")
    if word in rules["fillers"]:
        return ""
    if len(word) > 4:
        word = re.sub("(?<=.)[ao]e(?=..)|^oe", "e", word).replace("sulph", "sulf")
        word = re.sub("ies$", "y", word)
    if len(word) > 3:
        word = re.sub("(?<=[^siu])s$", "", word)
    return str(rules["same"].get(word, word))


class Phrases[T]:
    """Finds known phrases among a name's words, the longest first."""

    def __init__(self, meanings: Mapping[str, T]) -> None:
        self._meanings = {words(phrase): meaning for phrase, meaning in meanings.items()}
        self._longest = max(map(len, self._meanings), default=1)

    def split(self, name: Words) -> Iterator[tuple[Words, T | None]]:
        """Yield each phrase with its meaning, and each other word with None."""
        while name:
            openings = (name[:size] for size in range(self._longest, 0, -1))
            phrase = next((each for each in openings if each in self._meanings), name[:1])
            yield phrase, self._meanings.get(phrase)
            name = name[len(phrase) :]


def readings(name: Words, kind: str) -> list[Words]:
    """A name with its abbreviations and synonyms written out in each way, and as it stands."""
    choices = [[*(others or ()), phrase] for phrase, others in _synonyms(kind).split(name)]
    spelt = (joined(parts) for parts in islice(product(*choices), MOST_READINGS))
    return list(dict.fromkeys((*spelt, name)))


def joined(parts: Iterable[Words]) -> Words:
    return tuple(dict.fromkeys(word for part in parts for word in part))


@cache
def _synonyms(kind: str) -> Phrases[list[Words]]:
    listed = read_data(f"suggest/{kind}.yaml")
    return Phrases(
        {phrase: [words(each) for each in meant.split("|")] for phrase, meant in listed.items()}
    )
