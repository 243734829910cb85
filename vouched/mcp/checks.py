"""Check a draft against a workspace."""

from collections import Counter
from pathlib import Path

from vouched.check_command import check_given
from vouched.schemas.documents import Document
from vouched.schemas.replies import ClaimResult, DraftCheck
from vouched.schemas.settings import Settings
from vouched.schemas.workspaces import Refused
from vouched.tasks.workspace.costs import cost_of
from vouched.tasks.workspace.inputs import given_for
from vouched.tasks.workspace.sessions import Session


class Checks:
    def __init__(self, results: Path, settings: Settings) -> None:
        self.results, self.settings = results, settings

    def check(self, session: Session, draft: Document, applicant: str | None) -> DraftCheck:
        claims, given, calls = check_given(given_for(session, self.results, draft, applicant), self.settings)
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
