"""Landing an extract: every file of every table becomes all-text Parquet."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, islice
from operator import call
from pathlib import Path

from etl.landing.delimited import MAX_RAGGED_ROWS
from etl.landing.file import sha256_of
from etl.landing.finding import Found, find_files
from etl.landing.header import locate_columns
from etl.landing.kept import Kept, changed, key_of
from etl.landing.pieces import LandedPiece, Piece, land_piece, renumber
from etl.landing.settings import Settings
from etl.landing.splitting import spans
from etl.landing.tables import ROWS_PER_FILE, LandedFile, Landing, Request, Spread
from vocab.errors import InputError


@dataclass(frozen=True)
class _Outcome:
    landed: LandedFile
    opening: tuple[str, ...]


@dataclass(frozen=True)
class _Job:
    found: Found
    number: int
    into: Path

    def key(self) -> str:
        return key_of([self.found.file.path], self.found, self.number)

    def pieces(self, key: str, may_cut: bool = False) -> list[Piece]:
        found, folder = self.found, self.into / self.found.claim.table.lower()
        cut_at = spans(found.file, found.header) if may_cut else []
        return [
            Piece(
                replace(found.file, span=span),
                replace(found.header, row=0) if index else found.header,
                found.wanted,
                self.number * ROWS_PER_FILE,
                folder / f"{key}-{index}.{'unnumbered' if index else 'parquet'}",
            )
            for index, span in enumerate(cut_at or [None])
        ]


def land(request: Request, spread: Spread) -> Landing:
    """Write each table's files under `request.into`, and say what was read."""
    files, unused = find_files(Settings(request))
    for found in files:  # Before the long work, so that a missing column is reported at once.
        locate_columns(found.file, found.header, found.wanted)
    numbered = (_Job(found, number, request.into) for number, found in enumerate(files, 1))
    jobs = {job.key(): job for job in numbered}
    outcomes = Kept(request.into, _Outcome).land(
        jobs, partial(_land_files, jobs, spread, request.threads)
    )
    _check_no_copies(request.extract, outcomes)
    return Landing([outcome.landed for outcome in outcomes], unused)


def _land_files(
    jobs: dict[str, _Job], spread: Spread, threads: int | None, keys: list[str]
) -> dict[str, _Outcome]:
    sizes = {key: jobs[key].found.file.path.stat().st_size for key in keys}
    # The largest file first, so that the others land beside it and not before it.
    keys = sorted(keys, key=lambda key: -sizes[key])
    # Pieces must be renumbered, which pays only for a file that would keep the others waiting.
    share = sum(sizes.values()) / threads if threads else 0
    cut = {key: jobs[key].pieces(key, sizes[key] > share) for key in keys}
    landed = _land_pieces(cut, spread)
    unsound = [key for key in keys if len(cut[key]) > 1 and not _equals_the_whole(landed[key])]
    for piece in (piece for key in unsound for piece in cut[key]):
        piece.target.unlink(missing_ok=True)
    cut |= {key: jobs[key].pieces(key) for key in unsound}
    landed |= _land_pieces({key: cut[key] for key in unsound}, spread)
    outcomes = {}
    for key in keys:
        if jobs[key].key() != key:
            raise changed(jobs[key].found.file.path)
        for error in (each for each in landed[key] if isinstance(each, InputError)):
            raise error
        pieces = [each for each in landed[key] if isinstance(each, LandedPiece)]
        outcomes[key] = _joined(jobs[key], cut[key], pieces, spread)
    return outcomes


def _land_pieces(
    cut: dict[str, list[Piece]], spread: Spread
) -> dict[str, list[LandedPiece | InputError]]:
    pieces = [piece for own in cut.values() for piece in own]
    landed = iter(spread(land_piece, pieces) if pieces else [])
    return {key: list(islice(landed, len(own))) for key, own in cut.items()}


def _equals_the_whole(landed: list[LandedPiece | InputError]) -> bool:
    """Whether each cut lay between two rows, and no piece read dates or numbers its own way."""
    pieces = [each for each in landed if isinstance(each, LandedPiece)]
    conventions = {convention for piece in pieces for convention in piece.conventions}
    return (
        len(pieces) == len(landed)
        and all(piece.ends_between_rows for piece in pieces[:-1])
        and len(conventions) == len(dict(conventions))
        and sum(len(piece.ragged) for piece in pieces) <= MAX_RAGGED_ROWS
    )


def _joined(job: _Job, cut: list[Piece], pieces: list[LandedPiece], spread: Spread) -> _Outcome:
    shifts = [0, *accumulate(piece.last_row for piece in pieces[:-1])]
    later = [
        (piece.target, piece.target.with_suffix(".parquet"), shift)
        for piece, shift in zip(cut[1:], shifts[1:], strict=True)
    ]
    digest, hashing = pieces[0].sha256, partial(sha256_of, job.found.file.path)
    if later:
        *_, digest = spread(call, [*(partial(renumber, *each) for each in later), hashing])
    for unnumbered, _, _ in later:
        unnumbered.unlink()
    landed = LandedFile(
        number=job.number,
        name=job.found.claim.path.as_posix(),
        table=job.found.claim.table,
        sha256=digest,
        rows=sum(piece.rows for piece in pieces),
        ragged=tuple(row + s for p, s in zip(pieces, shifts, strict=True) for row in p.ragged),
        absent_columns=pieces[0].absent_columns,
    )
    return _Outcome(landed, pieces[0].opening)


def _check_no_copies(extract: Path, outcomes: Sequence[_Outcome]) -> None:
    """A copy, a later export, or a whole table beside its parts starts with the same rows."""
    alike: dict[tuple[str, str], list[_Outcome]] = defaultdict(list)
    for outcome in outcomes:
        if not outcome.opening:
            continue
        earlier = alike[outcome.landed.table, outcome.opening[0]]
        for other in earlier:
            if all(a == b for a, b in zip(outcome.opening, other.opening, strict=False)):
                raise InputError(
                    f"{extract} has rows of the table {outcome.landed.table} twice: "
                    f"{other.landed.name} and {outcome.landed.name} start with the same rows. "
                    "Remove the copy."
                )
        earlier.append(outcome)
