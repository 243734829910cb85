"""Write a report's opening advice from its findings, when no model has given any."""

from collections import Counter
from typing import get_args

from vouched.reports.wording import counted
from vouched.schemas.findings import Advice, Concern, Severity
from vouched.schemas.results import Application

MOST_CONCERNS = 4
OPEN_STATUSES = {"partial": "partly met", "missing": "missing", "unclear": "unclear from the words alone"}


def with_advice(application: Application) -> Application:
    """A model's advice stays."""
    return application.having(
        advice=application.advice
        or Advice(
            assessment=_assessment(application), concerns=_concerns(application), next_steps=_next_steps(application)
        )
    )


def _assessment(application: Application) -> str:
    matches = [match for match in application.requirements if not match.is_trait]
    taken_off = "".join(f" {part.working}" for part in application.working if part.weight < 0)
    if not matches:
        return f"No requirement that a CV could meet was found, so read the brief yourself.{taken_off}"
    counts = Counter(str(match.status) for match in matches)
    text = f"Your documents show {counts['met']} of {counted(len(matches), 'requirement')}."
    rest = [
        f"{counts[status]} {'is' if counts[status] == 1 else 'are'} {words}"
        for status, words in OPEN_STATUSES.items()
        if counts[status]
    ]
    if rest:
        text += f" Of the rest, {' and '.join(filter(None, [', '.join(rest[:-1]), rest[-1]]))}."
    if application.verdict == "ineligible":
        text += " A condition that the brief insists on is not met."
    return text + taken_off


def _concerns(application: Application) -> tuple[Concern, ...]:
    """The gravest first, and of equals a gap before a doubt."""
    ranked = sorted(
        application.findings, key=lambda finding: (-get_args(Severity).index(finding.severity), finding.source != "gap")
    )
    return tuple(Concern(text=item.summary, findings=(item.finding_id,)) for item in ranked[:MOST_CONCERNS])


def _next_steps(application: Application) -> tuple[str, ...]:
    sources = Counter(finding.source for finding in application.findings)
    is_outline = any(draft.is_outline for draft in application.shipped if draft.document != "form_answers")
    is_job = application.setting == "job"
    written = "letter" if is_job else "response"
    is_open = application.status != "closed"
    steps = {
        "Answer what you can under “Questions for you”, and run again.": sources["question"],
        f"Decide whether the {written} should speak to a gap.": sources["gap"],
        "Read the tailored CV, and put back any line that you miss.": is_job,
        "Work through the compliance matrix in the analysis.": application.analysis,
        f"Write the {written} from its outline.": is_outline,
        f"Send it by {application.deadline}.": application.deadline and is_open,
    }
    return tuple(step for step, applies in steps.items() if applies)
