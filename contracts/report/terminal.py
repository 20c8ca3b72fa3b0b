"""A verdict in a few lines, which hold nothing from the data."""

from collections import Counter

from contracts.checks.check import Result


def verdict_lines(results: list[Result]) -> list[str]:
    named = [result for result in results if result.blocks or result.waiver]
    counts = Counter("warn" if r.status == "fail" and r.only_warns else r.status for r in results)
    tally = ", ".join(f"{count} {status}" for status, count in counts.most_common())
    return [
        f"  {len(results)} checks: {tally}",
        *(f"  {r.status.upper()} {r.check.name}: {r.check.title}" for r in named),
    ]
