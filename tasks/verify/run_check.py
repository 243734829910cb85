"""Check a document's claims in code and, if a model is named, with the fact-checker."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from vouched.schemas.drafts import CheckedClaim
from vouched.schemas.results import Call
from vouched.schemas.settings import Settings
from vouched.tasks.llm.call_log import CallLog
from vouched.tasks.verify.any_document import DocumentCheck
from vouched.tasks.verify.bids.placeholders import without_placeholders
from vouched.tasks.verify.given_files import CheckInputs


class CheckResult(NamedTuple):
    claims: list[CheckedClaim]
    given: CheckInputs
    calls: list[Call]


def check_given(
    given: CheckInputs,
    settings: Settings,
    results: Path | None = None,
    log: CallLog | None = None,
    earlier: Sequence[Call] = (),
) -> CheckResult:
    """The last three are as for `Gateway`."""
    check = DocumentCheck(given.sources)
    check.add(without_placeholders(given.draft))
    if not settings.model:
        return CheckResult(check.claims, given, [])
    # These load pydantic-ai, which takes longer than the check in code.
    from vouched.tasks.llm.gateway import Gateway
    from vouched.tasks.verify.second_opinion import fact_checked

    gateway = Gateway(settings, results, log, earlier)
    return CheckResult(gateway.run(fact_checked(check, gateway)), given, gateway.log.calls)
