"""Write a report's opening advice from its findings, when no model has given any."""

import re
from collections import Counter
from typing import get_args

from vouched.schemas.findings import Advice, Concern, Finding, Severity
from vouched.schemas.results import Application
from vouched.tasks.understand.cv.answers import EARLIER_QUESTION, as_question

MOST_CONCERNS = 4
FINDING_ID = r"(?:GAP|ASK|WARN|REV)-\d{3}"
CITED_IDS = re.compile(rf" ?[(\[](?:see )?{FINDING_ID}(?:(?:,|;| and) {FINDING_ID})*[)\]]")


def with_advice(application: Application) -> Application:
    """With its findings and its advice in the applicant's words.

    A model's advice stays, unless something that the model was not told now speaks against applying.
    """
    application = application.having(findings=tuple(map(_in_plain_words, application.findings)))
    advice = application.advice or Advice(
        assessment="", concerns=_concerns(application), next_steps=_next_steps(application)
    )
    if application.status == "closed" or application.unwanted:
        advice = advice.having(assessment="", next_steps=() if application.status == "closed" else advice.next_steps)
    return application.having(
        advice=Advice(
            assessment=CITED_IDS.sub("", advice.assessment),
            concerns=tuple(concern.having(text=CITED_IDS.sub("", concern.text)) for concern in advice.concerns),
            next_steps=tuple(CITED_IDS.sub("", step) for step in advice.next_steps),
        )
    )


def _in_plain_words(finding: Finding) -> Finding:
    """A warning loses its code, and a question that an earlier version stored is asked as it would be now."""
    if finding.source == "question" and finding.summary.startswith(EARLIER_QUESTION):
        return finding.having(summary=as_question(finding.summary.removeprefix(EARLIER_QUESTION).strip()))
    if finding.source == "warning" and finding.details:
        return finding.having(summary=finding.summary.replace(f" ({finding.details}).", "."))
    return finding


def _concerns(application: Application) -> tuple[Concern, ...]:
    """The gravest first, and of equals a gap before a doubt. An open question is one only if a no would rule it out."""
    ranked = sorted(
        (finding for finding in application.findings if finding.source != "question" or finding.severity != "low"),
        key=lambda finding: (-get_args(Severity).index(finding.severity), finding.source != "gap"),
    )
    return tuple(Concern(text=item.summary, findings=(item.finding_id,)) for item in ranked[:MOST_CONCERNS])


def _next_steps(application: Application) -> tuple[str, ...]:
    sources = Counter(finding.source for finding in application.findings)
    is_outline = any(draft.is_outline for draft in application.shipped if draft.document != "form_answers")
    is_job = application.setting == "job"
    written = "letter" if is_job else "response"
    is_open = application.status != "closed"
    steps = {
        "Answer what you can under “Questions for you”.": sources["question"],
        f"Decide whether the {written} should speak to a gap.": sources["gap"],
        "Read the tailored CV, and put back any line that you miss.": is_job,
        "Work through the compliance matrix in the analysis.": application.analysis,
        f"Write the {written} from its outline.": is_outline,
        f"Send it by {application.deadline}.": application.deadline and is_open,
    }
    return tuple(step for step, applies in steps.items() if applies)
