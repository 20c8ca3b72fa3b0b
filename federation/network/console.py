"""The few things that omopfed asks of the coordinator's NVFlare server, through its admin API."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nvflare.apis.fl_exception import FLCommunicationError
from nvflare.fuel.flare_api import api_spec
from nvflare.fuel.flare_api.flare_api import Session

from contracts.release import Refusal
from federation.network.job import END, TOPIC, write_job
from federation.network.kits import OPERATOR, Kit
from federation.network.messages import Order, State
from federation.network.signing_in import name_no_outside_address

SIGN_IN_SECONDS = 5
_NO_ANSWER = (
    api_spec.NoConnection,
    api_spec.SessionClosed,
    api_spec.AuthenticationError,
    api_spec.InternalError,
    api_spec.NoReply,
    FLCommunicationError,
    RuntimeError,
)


class NoAnswer(Exception):
    """The server did not answer. The next request signs in again."""


class JobOver(Exception):
    """The job has ended or could not start, for a reason that may pass."""


class Console:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._session: Session | None = None
        name_no_outside_address()
        # NVFlare would log every retry to the terminal.
        logging.getLogger("nvflare").setLevel(logging.CRITICAL)

    def close(self) -> None:
        session, self._session = self._session, None
        if session:
            with suppress(*_NO_ANSWER):
                session.close()

    @contextmanager
    def signed_in(self) -> Iterator[Session]:
        try:
            if not self._session:
                # Kept before it connects: a session that is not closed keeps Python from exiting.
                self._session = Session(OPERATOR, str(self._kit.operator.resolve()))
                with redirect_stdout(None):  # It would announce itself.
                    self._session.try_connect(SIGN_IN_SECONDS)
            yield self._session
        except _NO_ANSWER as error:
            self.close()
            raise NoAnswer from error

    def jobs_at_sites(self) -> dict[str, set[str]]:
        """The jobs that each site runs. A site that does not answer is left out."""
        with self.signed_in() as session:
            if not session.get_system_info().client_info:
                return {}
            rows = session.get_client_job_status() or []
        jobs: dict[str, set[str]] = {}
        for row in rows:
            if row["status"] not in ("no_reply", "error"):
                jobs.setdefault(row["client_name"], set()).update({row.get("job_id")} - {None})
        return jobs

    def submit_study(self) -> str:
        """Abort what an earlier `federate` left, and submit the job afresh."""
        with self.signed_in() as session:
            for job in session.list_jobs():
                if not job["status"].startswith("FINISHED"):
                    with suppress(api_spec.JobNotRunning, api_spec.InternalError):
                        session.abort_job(job["job_id"])
        with TemporaryDirectory() as folder:
            write_job(Path(folder, TOPIC), self._kit.network.sites)
            return self.submit(Path(folder, TOPIC))

    def submit(self, folder: Path) -> str:
        with self.signed_in() as session:
            return str(session.submit_job(str(folder)))

    def has_started(self, job: str) -> bool:
        with self.signed_in() as session:
            meta = session.get_job_meta(job)
        if meta["status"].startswith("FINISHED"):
            if refusals := self._refusals(meta):
                raise Refusal("\n".join(refusals))
            raise JobOver
        return bool(meta["status"] == "RUNNING")

    def follow(self, job: str, order: Order) -> State | None:
        """How far the sites are with an order, or None while the job does not answer."""
        with self.signed_in() as session, suppress(api_spec.JobNotRunning, *_NO_ANSWER):
            reply = session.do_app_command(job, TOPIC, order.model_dump(mode="json"))
            return State.model_validate(reply)
        # A server that has restarted still lists its old job as running.
        if self.has_started(job) and job not in self._running():
            raise JobOver
        return None

    def end(self, job: str) -> None:
        with suppress(NoAnswer, api_spec.JobNotRunning), self.signed_in() as session:
            session.do_app_command(job, END, {})

    def _running(self) -> list[str]:
        with self.signed_in() as session:
            return [job.job_id for job in session.get_system_info().job_info]

    def _refusals(self, meta: dict[str, Any]) -> list[str]:
        answers = (line.partition(": ") for line in meta.get("job_deploy_detail", []))
        return [
            f"Site {site} refused the job: {answer.removeprefix('NVFLARE_ERROR: ')}."
            for site, _, answer in answers
            if site in self._kit.network.sites and not answer.startswith(("OK", "no reply"))
        ]
