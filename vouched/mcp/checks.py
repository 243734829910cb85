"""Check a draft against a workspace."""

import threading
from collections import Counter
from pathlib import Path

from vouched.schemas.documents import Document
from vouched.schemas.folder import Pair
from vouched.schemas.replies import ClaimResult, DraftCheck
from vouched.schemas.settings import Settings
from vouched.schemas.workspaces import Refused
from vouched.tasks.verify.given_files import CheckInputs
from vouched.tasks.verify.run_check import CheckResult, check_given
from vouched.tasks.workspace.check_calls import CheckCalls
from vouched.tasks.workspace.costs import cost_of
from vouched.tasks.workspace.history import recent_calls, results_of
from vouched.tasks.workspace.inputs import given_for
from vouched.tasks.workspace.sessions import Session


class Checks:
    """Fact-checks drafts for the server, with its model if it has one."""

    def __init__(self, results: Path, settings: Settings) -> None:
        self.results, self.settings = results, settings
        self._turn = threading.Lock()

    def check(self, session: Session, draft: Document, applicant: str | None) -> DraftCheck:
        pair = Pair(applicant=session.applicant(applicant), brief=session.brief)
        rows = (dated.application for dated in results_of(self.results, pair.brief.path))
        known = next((row.application_id for row in rows if row.applicant == pair.applicant.path), None)
        pair = pair.having(application_id=known or pair.id_from_paths())
        given = given_for(session, self.results, draft, pair.applicant)
        claims, _, calls = self._with_model(given, pair) if self.settings.model else check_given(given, self.settings)
        if not claims:
            raise Refused("The draft makes no claim that could be checked.")
        counts: Counter[str] = Counter(claim.status for claim in claims)
        return DraftCheck(
            **{status: counts[status] for status in ("supported", "unsupported", "unchecked")},
            claims=tuple(
                ClaimResult(**dict(claim) | {"evidence": tuple(quote.text for quote in claim.evidence)})
                for claim in claims
            ),
            warnings=tuple(map(str, given.warnings)),
            cost=cost_of(calls),
        )

    def _with_model(self, given: CheckInputs, pair: Pair) -> CheckResult:
        """Within a run's limits. Checks take turns, so that each knows what the others have spent."""
        with self._turn:
            log = CheckCalls(self.results, pair)
            return check_given(given, self.settings, self.results, log, recent_calls(self.results))
