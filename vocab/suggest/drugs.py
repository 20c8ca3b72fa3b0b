"""What is special about the names of drugs."""

import re
from decimal import Decimal

from vocab.datafiles import read_data

_STRENGTH = re.compile(r"(?<![0-9.,])([0-9]+(?:[.][0-9]+)?) ?(mcg|[uµμ]g|gm?)\b", re.IGNORECASE)
_STRENGTH_OR_FORM = 0.3


def emphasis(word: str) -> float:
    """The right ingredient in another strength is nearer than another drug in the same strength."""
    is_minor = word[0].isdigit() or word in read_data("suggest/words.yaml")["drug_forms"]
    return _STRENGTH_OR_FORM if is_minor else 1.0


def in_milligrams(name: str) -> str:
    """RxNorm writes 75 mcg as 0.075 MG, and 1 g as 1000 MG."""

    def converted(strength: re.Match[str]) -> str:
        power = 3 if strength[2][0] in "gG" else -3
        return f"{Decimal(strength[1]).scaleb(power).normalize():f} mg"

    return _STRENGTH.sub(converted, name)
