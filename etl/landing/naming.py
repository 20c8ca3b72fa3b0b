"""Which table a file belongs to, as far as its name says."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Literal, NoReturn

from vocab.errors import InputError

_ENDING = re.compile(
    r"(?:\.(?:csv|tsv|tab|txt|psv|dat|rpt)(?:\.gz)?|\.gz"
    r"|(?:\.(?:snappy|gz|gzip|zstd))?\.(?:parquet|parq|pq)"
    r"|(?P<unreadable>(?:\.[a-z]{3})?\.(?:xls[xmb]?|ods|zip|7z|bz2|xz|zst|sas7bdat|avro|orc)))$"
)
_NUMBERED = (
    r"(?:[-_. ]*(?P<word>part|chunk)[-_. ]?|[-_. ]+|(?<!\d))"
    r"\d+(?:(?:[-_. t]|[-_]?q|[-_]?of[-_]?)\d+)*"
)


@dataclass(frozen=True)
class Claim:
    """A file whose name suggests a table."""

    path: PurePath  # Relative to the extract.
    table: str
    kind: Literal["whole", "part", "maybe"]  # A "maybe" is a part only if its header agrees.
    readable: bool


def list_files(extract: Path) -> list[PurePath]:
    """Return the extract's files in order, without hidden ones and Spark's marker."""
    if not extract.is_dir():
        raise InputError(f"The extract folder {extract} does not exist, or is not a folder.")

    def refuse(error: OSError) -> NoReturn:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}.")

    found = []
    for folder, folders, names in os.walk(extract, onerror=refuse, followlinks=True):
        folders[:] = filter(_is_visible, folders)
        found += [Path(folder, name).relative_to(extract) for name in filter(_is_visible, names)]
    return sorted(found, key=PurePath.as_posix)


def _is_visible(name: str) -> bool:
    return not name.startswith((".", "~$")) and name not in ("_SUCCESS", "__MACOSX")


def stem(path: PurePath | str) -> str:
    """A file's path in lower case, without endings. Spark gives its folders endings too."""
    return "/".join(_ENDING.sub("", part.casefold()) for part in PurePath(path).parts)


def claims(path: PurePath, names: Mapping[str, Sequence[str]]) -> Iterator[Claim]:
    """Yield every table that may own the file, the likeliest first. A name may hold folders."""
    ending = _ENDING.search(path.name.casefold())
    if not ending and path.suffix:
        return
    readable, text = not (ending and ending["unreadable"]), f"/{stem(path)}"
    # The longer name first, so that ORDER_PROC_2_1 is a part of ORDER_PROC_2.
    pairs = [(f"/{stem(name)}", table) for table in names for name in names[table]]
    pairs.sort(key=lambda pair: -len(pair[0]))
    for name, table in pairs:
        if text.endswith(name):
            yield Claim(path, table, "whole", readable)
    for name, table in pairs:
        if name in text and (numbered := re.search(f"{re.escape(name)}{_NUMBERED}$", text)):
            yield Claim(path, table, "part" if numbered["word"] else "maybe", readable)
    for name, table in pairs:
        folder = name in text and re.search(f"{re.escape(name)}({_NUMBERED})?/", text)
        # Spark keeps unfinished work under _temporary.
        if folder and ending and "/_" not in text[folder.end() - 1 :]:
            is_part = not folder[1] and path.name.casefold().startswith("part-")
            yield Claim(path, table, "part" if is_part else "maybe", readable)
