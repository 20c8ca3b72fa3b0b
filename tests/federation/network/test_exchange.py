"""The coordinator's and the sites' real logic on small programs, with threads for machines."""

import csv
import json
import time
from collections import Counter
from contextlib import suppress
from threading import Thread

import numpy as np
import pytest

from contracts.release import Refusal
from contracts.study import Study
from federation.network import exchange, link
from federation.network.cipher import Adder, Cipher, new_keys
from federation.network.exchange import Exchange
from federation.network.journal import Journal, Total
from federation.network.link import Ended, Link
from federation.network.messages import Encrypted, Order, Position, Reply, Request
from federation.network.participant import JOURNAL, Participant
from federation.network.sent import STUDY_LOG, SentLog
from federation.operations import Mark, Publish, Sum
from federation.plan import Plan
from vocab.errors import InputError

SITES = ("A", "B", "C")
SECRET, PARAMETERS = new_keys()
PLAN = Plan(contract_sha256="", seed=0, rounds=6, id="1", releases=dict.fromkeys(SITES, ""))


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(exchange, "HOLD_SECONDS", 0.05)
    monkeypatch.setattr(link, "RETRY_SECONDS", 0)


def counting(phase, here, plan):
    """Each round depends on the last total, so a round lost or repeated changes the result."""
    total = np.ones(1)
    for number in range(plan.rounds):
        yield Mark("count", number + 1, plan.rounds)
        total = yield Sum(total + SITES.index(here.code))
    here.models.mkdir()
    (here.models / "result").write_text(str(total[0]))
    yield Publish("result", {"total": total[0], "attempt": here.attempt})


def noisy(phase, here, plan):
    for _ in range(plan.rounds):
        yield Sum(np.random.default_rng().normal(size=2))
    here.models.mkdir()
    yield Publish("result", {"attempt": here.attempt})


class Job:
    """`fault(site, request)` may say "request", "reply" or "job" to have that lost."""

    def __init__(self, root, program=counting, fault=lambda site, request: None):
        self.study, self.fault, self.over, self.heard = Study(root), fault, False, []
        self.exchange = Exchange(SITES, Adder(PARAMETERS))
        self.threads = [Thread(target=self._serve, args=(site, program)) for site in SITES]

    def run(self, plan=PLAN, then=()):
        for thread in self.threads:
            thread.start()
        try:
            states = [self._follow(phase, plan) for phase in ("train", *then)]
        finally:
            self.over = True
            for thread in self.threads:
                thread.join()
        return states[0]

    def _follow(self, phase, plan):
        given = plan if isinstance(plan, dict) else plan.model_dump(mode="json")
        order, deadline = Order(id=phase, phase=phase, plan=given), time.monotonic() + 60
        while True:
            state = self.exchange.follow(order)
            if self.over or state.finished or state.out_of_step:
                return state
            assert time.monotonic() < deadline
            time.sleep(0.01)

    def _serve(self, site, program):
        folder = self.study.site_folder(site)
        folder.mkdir(parents=True, exist_ok=True)
        own = Link(
            lambda request, _: self._send(site, request), SentLog(folder / STUDY_LOG, "hub:1")
        )
        with suppress(Ended):
            Participant(self.study, site, SITES, Cipher(SECRET, 3), own, program).serve()

    def _send(self, site, request):
        if self.over:
            raise Ended
        lost = self.fault(site, request)
        if lost == "request":
            return None
        self.heard.append((site, request))
        reply = self.exchange.hear(site, Request.model_validate(request.model_dump()))
        if lost == "job" and reply.answer:
            self.over = True
            raise Ended
        return None if lost == "reply" else Reply.model_validate(reply.model_dump())

    def offers(self, site):
        brought = (request.brought for sender, request in self.heard if sender == site)
        return [each for each in brought if isinstance(each, Encrypted)]


def results(state, name="total"):
    return {site: ready.published[0].content[name] for site, ready in state.finished.items()}


def b_dies_before_the_fourth_total(site, request):
    return "job" if (site, request.meeting) == ("B", 5) else None


EXPECTED = dict.fromkeys(SITES, 1821.0)  # Six times x → 3x + 3, from 1.


def test_every_site_gets_each_total_and_keeps_its_model(tmp_path):
    assert results(Job(tmp_path).run()) == EXPECTED
    assert {path.read_text() for path in tmp_path.glob("sites/*/models/result")} == {"1821.0"}


@pytest.mark.parametrize("seed", range(3))
def test_lost_requests_and_replies_change_nothing(tmp_path, seed):
    randoms = {site: np.random.default_rng([seed, ord(site)]) for site in SITES}
    job = Job(tmp_path, fault=lambda site, _: randoms[site].choice(["request", "reply", "none"]))
    assert results(job.run()) == EXPECTED
    assert [len(job.offers(site)) for site in SITES] == [6, 6, 6]


def test_a_study_resumes_from_the_last_total_that_every_site_has(tmp_path):
    whole = Job(tmp_path / "whole").run()
    assert not Job(tmp_path, fault=b_dies_before_the_fourth_total).run().finished
    job = Job(tmp_path)
    state = job.run()
    assert (state.resumed_after, len(job.offers("A"))) == (3, 3)
    assert results(state) == EXPECTED
    cost, usual = (each.finished["A"].costs["count"].bytes for each in (state, whole))
    assert cost == pytest.approx(usual, rel=0.01)


def test_a_resumed_site_repeats_its_noise_and_is_not_charged_again(tmp_path):
    first = Job(tmp_path, noisy, b_dies_before_the_fourth_total)
    first.run()
    second = Job(tmp_path, noisy)
    attempts = results(second.run(), "attempt")
    alone = Cipher(SECRET, 1)
    for site in SITES:
        before, after = first.offers(site)[3], second.offers(site)[0]
        assert (alone.decrypt(before.blocks, 2) == alone.decrypt(after.blocks, 2)).all()
    assert results(Job(tmp_path, noisy).run(), "attempt") == attempts


@pytest.mark.parametrize("change", ["journal", "settings", "plan"])
def test_when_something_changed_all_start_afresh_as_a_new_attempt(tmp_path, change):
    attempts = results(Job(tmp_path).run(), "attempt")
    if change == "journal":
        (tmp_path / "sites/B" / JOURNAL).unlink()
    if change == "settings":
        (tmp_path / "sites/B/site.yaml").write_text("privacy: {}")
    state = Job(tmp_path).run(PLAN.model_copy(update={"seed": int(change == "plan")}))
    assert (state.resumed_after, results(state)) == (0, EXPECTED)
    assert not set(results(state, "attempt").values()) & set(attempts.values())


def test_a_site_counts_going_back_further_than_one_total_as_a_new_attempt(tmp_path):
    journal = Journal(tmp_path / JOURNAL, "subject")
    journal.start_at(Position(run="1", totals=0))
    attempt = journal.attempt()
    for step in range(4):
        journal.record(step, Total(np.ones(1), 0))
    journal.start_at(Position(run="1", totals=3))
    assert journal.attempt() == attempt and journal.position().totals == 3
    journal.start_at(Position(run="1", totals=1))
    assert journal.attempt() != attempt and journal.position().totals == 0
    journal.close()


def test_a_finished_study_leaves_no_journal(tmp_path):
    Job(tmp_path).run(then=["forget"])
    assert not list(tmp_path.rglob(JOURNAL))


def test_the_sent_log_has_a_row_for_every_request_and_the_text_of_what_was_clear(tmp_path):
    job = Job(tmp_path)
    job.run()
    with (tmp_path / "sites/A" / STUDY_LOG).open() as file:
        rows = list(csv.DictReader(file))
    heard = [request for site, request in job.heard if site == "A"]
    assert len(rows) - len(heard) in (0, 1)  # The job may end between a row and its request.
    kinds = Counter((row["kind"], row["encrypted"]) for row in rows if row["kind"] != "progress")
    assert kinds == {
        ("ready", "no"): 1,
        ("position", "no"): 1,
        ("sum", "yes"): 6,
        ("publish", "no"): 1,
    }
    for row, request in zip(rows, heard, strict=False):
        blocks = getattr(request.brought, "blocks", [])
        assert (row["to"], int(row["bytes"])) == (
            "hub:1",
            len(row["content"]) + len(b"".join(blocks)),
        )
        assert blocks or json.loads(row["content"]) == request.model_dump(mode="json")


@pytest.mark.parametrize(
    ("problem", "refused", "reason"),
    [
        (Refusal("its budget is spent"), True, "its budget is spent"),
        (InputError("it has no positive case"), False, "it has no positive case"),
        (ValueError("patient 4711"), False, "it failed (ValueError)"),
        (np.nan, False, "its update is not finite"),
    ],
)
def test_a_site_that_stops_says_why_but_never_quotes_an_error(tmp_path, problem, refused, reason):
    def program(phase, here, plan):
        if here.code == "B" and isinstance(problem, Exception):
            raise problem
        yield Sum(np.array([problem if here.code == "B" else 1.0]))

    job = Job(tmp_path, program)
    stop = job.run().finished["B"].stop
    assert stop.refused == refused and stop.reason.startswith(reason)
    assert "4711" not in stop.reason
    assert not job.offers("B") and not list(tmp_path.glob("sites/*/models"))


def test_a_site_whose_vector_has_another_size_is_named(tmp_path):
    def program(phase, here, plan):
        yield Sum(np.ones(3 if here.code == "C" else 2))

    assert Job(tmp_path, program).run().out_of_step == ["C"]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"releases": {"A": "", "B": ""}}, "exactly these sites: A, B, C"),
        ({"encrypted": False}, "does not accept the plan's encrypted"),
        ({"release": "/data/other"}, "does not accept the plan's release"),
    ],
)
def test_a_plan_with_other_sites_or_with_a_sites_own_settings_is_refused(tmp_path, change, reason):
    job = Job(tmp_path)
    state = job.run(PLAN.model_dump(mode="json") | change)
    assert all(state.finished[site].stop.refused for site in SITES)
    assert reason in state.finished["A"].stop.reason
    assert not job.offers("A")
