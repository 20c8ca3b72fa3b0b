"""The `nvflare` engine: gives the network its orders, and sees a study through its faults."""

import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress

from contracts.release import Refusal
from contracts.study import Study
from federation.engine import Cost, Message, Phase, Progress, Transcript
from federation.network import parties
from federation.network.console import Console, JobOver, NoAnswer
from federation.network.kits import COORDINATOR, Kit, find_kits
from federation.network.loopback import loopback_network
from federation.network.messages import Order, Ready, State
from federation.network.watch import Watch, named
from federation.plan import Plan
from vocab.errors import InputError

POLL_SECONDS = 0.2
FAREWELL_SECONDS = 10


@contextmanager
def open_engine(study: Study, plan: Plan, progress: Progress) -> Iterator[NetworkEngine]:
    """Use the network whose coordinator's kit is in the study folder, or else a passing one."""
    with ExitStack() as stack:
        if kits := find_kits(study):
            kit = _own_network(kits, plan)
            sites: Sequence[str] = kit.network.sites
        else:
            kit = stack.enter_context(loopback_network(study, plan.leave_out, progress))
            sites = study.sites()
        engine = NetworkEngine(kit, sites, progress)
        with closing(engine):
            yield engine
            engine.forget()


def _own_network(kits: dict[str, Kit], plan: Plan) -> Kit:
    if COORDINATOR not in kits:
        raise InputError(
            f"Only the coordinator can start a study, and kits/{COORDINATOR} is not here. "
            "A hospital takes part with `omopfed network start`."
        )
    kit = kits[COORDINATOR]
    if plan.leave_out:
        raise InputError(
            "A network's sites are fixed, because the difference between two totals would expose "
            f"a site. To train without {named(plan.leave_out)}, provision a new network."
        )
    parties.check(kit)
    if not parties.running(kit):
        raise InputError("The coordinator is not running. Run `omopfed network start` first.")
    return kit


class NetworkEngine:
    def __init__(self, kit: Kit, sites: Sequence[str], progress: Progress) -> None:
        self.sites = sites
        self._network, self._progress = kit.network, progress
        self._console = Console(kit)
        self._job: str | None = None
        self._trained = False

    def run(self, phase: Phase, plan: Plan) -> Transcript:
        order = Order(id=secrets.token_hex(8), phase=phase, plan=plan.model_dump(mode="json"))
        watch = Watch(self._network, self._progress)
        while not (state := self._step(order, watch)):
            watch.check_patience()
            time.sleep(POLL_SECONDS)
        _raise_stops(state)
        self._trained = phase == "train"
        return _transcript(state.finished)

    def forget(self) -> None:
        """The sites keep their journals until the report is safe. One that stays does no harm."""
        order = Order(id=secrets.token_hex(8), phase="forget")
        deadline = time.monotonic() + FAREWELL_SECONDS
        with suppress(NoAnswer, JobOver):
            while self._trained and self._job and time.monotonic() < deadline:
                if (state := self._console.follow(self._job, order)) and state.finished:
                    return
                time.sleep(POLL_SECONDS / 4)

    def close(self) -> None:
        with closing(self._console):
            if self._job:
                self._console.end(self._job)

    def _step(self, order: Order, watch: Watch) -> State | None:
        """Look once at the network, mend what needs it, and return the state if it is the last."""
        try:
            if not self._job:
                self._submit_when_all_answer(watch)
            elif state := self._console.follow(self._job, order):
                watch.see(state)
                if state.finished or state.out_of_step:
                    return state
                if watch.is_time_to_ask():
                    self._restart_if_lost(self._job, state.awaited, watch)
        except JobOver:
            self._drop_job(watch, "The job ended early", watch.awaited)
        except NoAnswer:
            watch.awaited = []
        return None

    def _submit_when_all_answer(self, watch: Watch) -> None:
        present = self._console.jobs_at_sites()
        watch.awaited = [site for site in self._network.sites if site not in present]
        if not watch.awaited:
            self._job = self._console.submit_study()
            watch.move()

    def _restart_if_lost(self, job: str, awaited: list[str], watch: Watch) -> None:
        """NVFlare never hands a running job to a site that has restarted, so a new one must."""
        try:
            jobs = self._console.jobs_at_sites()
        except NoAnswer:  # The coordinator has just answered. It is a silent site that holds it up.
            return
        if lost := [site for site in awaited if site in jobs and job not in jobs[site]]:
            self._drop_job(watch, f"The job was lost at {named(lost)}", lost)

    def _drop_job(self, watch: Watch, why: str, sites: list[str]) -> None:
        self._job = None
        watch.interrupted(why, sites)


def _raise_stops(state: State) -> None:
    stops = {site: ready.stop for site, ready in sorted(state.finished.items()) if ready.stop}
    if stops:
        message = "\n".join(
            f"Site {site} {'is refused' if stop.refused else 'stopped the study'}: "
            f"{stop.reason.removesuffix('.')}."
            for site, stop in stops.items()
        )
        raise (Refusal if any(stop.refused for stop in stops.values()) else InputError)(message)
    if state.out_of_step:
        raise InputError(
            f"The study fell out of step at {named(state.out_of_step)}. "
            "Check that all parties run one version of omopfed."
        )


def _transcript(finished: dict[str, Ready]) -> Transcript:
    transcript = Transcript()
    for site, ready in sorted(finished.items()):
        transcript.messages += [Message(site, each.topic, each.content) for each in ready.published]
        for stage, cost in ready.costs.items():
            whole = transcript.costs.setdefault(stage, Cost())
            whole.seconds, whole.bytes = max(whole.seconds, cost.seconds), whole.bytes + cost.bytes
    return transcript
