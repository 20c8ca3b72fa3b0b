"""What the job does only for a large extract, or on a rerun, changes no row."""

import shutil

import pytest

from tests.faults.outputs import rows_of


def rows(site):
    return [rows_of(site.out / name) for name in ("omop", "cohort", "quarantine")]


def test_visits_looked_up_in_buckets_and_actions_in_turn(released, monkeypatch):
    before = rows(released)
    monkeypatch.setattr("etl.memory.rows_looked_up", lambda: len(released.read("visits")) // 3)
    monkeypatch.setattr("contracts.concurrency.MANY_ROWS", 0)
    assert released.run().status == 0
    assert rows(released) == before


def test_a_rerun_with_mended_maps_lands_nothing_and_equals_a_fresh_run(released):
    mappings, kept = released.folder / "mappings.csv", released.folder / ".landed"
    whole = mappings.read_text()
    mappings.write_text("".join(whole.splitlines(keepends=True)[:3]))
    broken = rows(released.published())
    landed = {path: path.stat().st_mtime_ns for path in kept.rglob("*.parquet")}

    mappings.write_text(whole)
    again = rows(released.published())
    assert landed == {path: path.stat().st_mtime_ns for path in kept.rglob("*.parquet")}

    shutil.rmtree(kept)
    shutil.rmtree(released.out)
    assert broken != again == rows(released.published())


@pytest.mark.parametrize("allowed", ["8G", "0", "-1"])
def test_a_memory_limit_that_is_no_number_is_refused(released, monkeypatch, allowed):
    monkeypatch.setenv("OMOPFED_MEMORY_GB", allowed)
    ran = released.run()
    assert (ran.status, "whole number of gigabytes" in ran.err) == (1, True)


def test_too_little_memory_is_named_and_costs_no_output(released, monkeypatch):
    before = released.snapshot()
    monkeypatch.setattr("etl.memory.pool_bytes", lambda: 100_000)
    ran = released.run()
    assert (ran.status, "needs more memory" in ran.err) == (1, True), ran.err
    assert released.snapshot() == before
