from types import SimpleNamespace

import pytest

from federation.network import engine, watch
from federation.network.console import NoAnswer
from federation.network.kits import Network
from federation.network.messages import State
from federation.network.watch import MOST_RESTARTS, Watch
from tests.federation.releases import plan
from vocab.errors import InputError

NETWORK = Network(coordinator="localhost", sites=("A", "B", "C"), patience_minutes=10)


class Clock:
    now = 0

    def monotonic(self):
        return self.now


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(watch, "time", Clock())
    return watch.time


def state(moves, totals=0):
    rest = {"resumed_after": 0, "marks": [], "out_of_step": [], "finished": {}}
    return State(moves=moves, totals=totals, awaited=["B"], **rest)


def test_a_slow_site_is_waited_for_as_long_as_it_gets_further(clock):
    said = []
    watching = Watch(NETWORK, said.append)
    for moves in range(1, 4):
        watching.see(state(moves))
        clock.now += 590
        watching.check_patience()
    assert said == ["Waiting for site B, for up to 10 minutes"] * 3
    watching.see(state(3))
    clock.now += 20
    with pytest.raises(InputError, match="nothing came from site B for 10 minutes"):
        watching.check_patience()


def test_a_silent_site_is_named_though_asking_after_it_times_out(clock, monkeypatch):
    class Console:
        job = None

        def jobs_at_sites(self):
            if self.job:
                raise NoAnswer
            return {site: set() for site in NETWORK.sites}

        def submit_study(self):
            self.job = "1"
            return self.job

        def follow(self, job, order):
            clock.now += 400
            return state(1)

    monkeypatch.setattr(engine, "Console", lambda kit: Console())
    monkeypatch.setattr(engine, "POLL_SECONDS", 0)
    network = engine.NetworkEngine(SimpleNamespace(network=NETWORK), NETWORK.sites, print)
    with pytest.raises(InputError, match="nothing came from site B"):
        network.run("train", plan())


def test_a_job_that_keeps_dying_at_one_sum_ends_the_study():
    watching = Watch(NETWORK, lambda line: None)
    for totals in range(1, 2 * MOST_RESTARTS):
        watching.interrupted("Lost", ["B"])
        watching.see(state(1, totals))
    for _ in range(MOST_RESTARTS):
        watching.interrupted("Lost", ["B"])
        watching.see(state(1, totals))
    with pytest.raises(InputError, match="keeps failing at site B"):
        watching.interrupted("Lost", ["B"])
