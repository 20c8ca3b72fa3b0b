"""An inverted index of names that forgives misspelt and truncated words."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from difflib import SequenceMatcher
from functools import cache
from itertools import islice, takewhile

import numpy as np
from numpy.typing import NDArray

from vocab.suggest.words import Words

_ALIKE = 0.78  # Of two spellings, by difflib's ratio.
_MOST_SPELLINGS = 20
# Explaining the local name counts for more than having no words beyond it.
_LOCAL_SIDE = 0.62
# A word that no concept has tells nothing about which is meant, though it lowers every score.
_UNKNOWN_WEIGHT = 3.0


class NameIndex:
    """A name is its words, each with how much it matters (0 to 1) if a local name lacks it."""

    def __init__(
        self, names: Iterable[Mapping[str, float]], emphasis: Callable[[str], float] = lambda _: 1
    ) -> None:
        """A word counts by its rarity, times its `emphasis`."""
        self._emphasis = emphasis
        holders, weights = defaultdict(list), defaultdict(list)
        self._size = 0
        for name in names:
            for word, weight in name.items():
                holders[word].append(self._size)
                weights[word].append(weight)
            self._size += 1
        self._holders = {word: np.array(each) for word, each in holders.items()}
        self._rarity = {
            word: emphasis(word) * float(np.log(1 + self._size / len(each)))
            for word, each in holders.items()
        }
        self._weights = {word: np.array(weights[word]) * self._rarity[word] for word in holders}
        self._totals = np.full(self._size, 1e-9)
        self._by_trigram = defaultdict(list)
        for word, numbers in self._holders.items():
            self._totals[numbers] += self._weights[word]
            for trigram in _trigrams(word):
                self._by_trigram[trigram].append(word)
        self._in_order = sorted(holders)
        self._spellings = cache(self._find_spellings)

    def scores(self, name: Words) -> NDArray[np.float64]:
        """How alike each indexed name is, from 0 to 1: the share of each that the other covers."""
        local, indexed, total = np.zeros(self._size), np.zeros(self._size), 1e-9
        for word in dict.fromkeys(self._compounded(name)):
            spellings = self._spellings(word)
            unknown = _UNKNOWN_WEIGHT * self._emphasis(word)
            weight = self._rarity[spellings[-1][0]] if spellings else unknown
            total += weight
            matched, covered = np.zeros(self._size), np.zeros(self._size)
            for spelling, likeness in spellings:  # The most alike comes last, and stands.
                matched[self._holders[spelling]] = likeness * weight
                covered[self._holders[spelling]] = likeness * self._weights[spelling]
            local += matched
            indexed += covered
        share = np.minimum(indexed / self._totals, 1)
        return np.asarray(local / total * (_LOCAL_SIDE + (1 - _LOCAL_SIDE) * share))

    def _compounded(self, name: Words) -> list[str]:
        """Join or split words as the vocabulary does: `cd 4` is `cd4`, and `ca125` is `ca 125`."""
        spelt: list[str] = []
        for word in name:
            if spelt and self._joins(spelt[-1], word):
                spelt[-1] += word
            else:
                spelt += self._parts(word)
        return spelt

    def _joins(self, first: str, second: str) -> bool:
        """Whether more names have the two words as one than have both of them."""
        if first + second not in self._holders or (first + second).isdigit():
            return False
        one, other = (self._holders.get(word, ()) for word in (first, second))
        return len(np.intersect1d(one, other)) < len(self._holders[first + second])

    def _parts(self, word: str) -> tuple[str, ...]:
        if self._spellings(word):
            return (word,)
        cuts = ((word[:at], word[at:]) for at in range(2, len(word)))
        return next((cut for cut in cuts if all(map(self._holders.__contains__, cut))), (word,))

    def _find_spellings(self, word: str) -> list[tuple[str, float]]:
        alike = {word: 1.0} if word in self._holders else {}
        # One digit, or one letter of a short word, makes another test.
        if word.isalpha() and len(word) >= (5 if alike else 3):
            trust = 0.6 if alike else 0.95
            alike = {w: trust * likeness for w, likeness in self._similar(word).items()} | alike
        return sorted(alike.items(), key=lambda each: (each[1], each[0]))[-_MOST_SPELLINGS:]

    def _similar(self, word: str) -> dict[str, float]:
        following = islice(self._in_order, bisect_left(self._in_order, word), None)
        longer = takewhile(lambda other: other.startswith(word), following)
        similar = {other: 0.7 + 0.3 * len(word) / len(other) for other in longer}
        shared = Counter(w for gram in _trigrams(word) for w in self._by_trigram.get(gram, ()))
        for other, _ in shared.most_common(_MOST_SPELLINGS if len(word) > 4 else 0):
            if (ratio := SequenceMatcher(None, word, other).ratio()) >= _ALIKE:
                similar[other] = max(ratio, similar.get(other, 0))
        return similar


def _trigrams(word: str) -> list[str]:
    padded = f" {word} "
    return [padded[at : at + 3] for at in range(len(word))] if word.isalpha() else []
