"""Judge an analysis by the problems that were planted in its RFP. A finding has one if it cites its words."""

import re
from collections.abc import Iterable

from vouched.schemas.analyses import Analysis
from vouched.schemas.documents import Quote
from vouched.schemas.evaluation import AnalysisCase, Planted
from vouched.tasks.evaluate.tally import Tally
from vouched.tasks.text.words import words

TRUNCATION = re.compile(
    r"\b(?:document|rfp|text|excerpt|chunk|section|part)\b[^.]{0,40}\b(?:truncated|cuts? off|ends abruptly|"
    r"(?:is|appears|seems) incomplete)|\bincomplete (?:document|rfp|text)\b|\bin this (?:excerpt|chunk|part)\b",
    re.IGNORECASE,
)


def judge_analysis(tally: Tally, case: AnalysisCase, analysis: Analysis) -> None:
    """Code's conflicts count as findings, of no domain."""
    evidence = [
        *(item.evidence for item in analysis.findings),
        *(item.statements for item in analysis.survey.conflicts),
    ]
    raised = {cited for concern in analysis.advice.concerns for cited in concern.findings} if analysis.advice else None
    for planted in case.planted:
        is_found, miss = any(_cites(quotes, planted) for quotes in evidence), f"{case.rfp}: {planted.summary}"
        tally.add("analysis", "Planted found", is_found, miss)
        tally.add("analysis", f"Planted found: {planted.domain}", is_found)
        if planted.is_top_concern and raised is not None:
            is_raised = any(_cites(item.evidence, planted) for item in analysis.findings if item.finding_id in raised)
            tally.add("analysis", "Top concerns raised", is_raised, miss)
    for finding in analysis.findings:
        shown = f"{case.rfp}: {finding.finding_id} {finding.summary}"
        if domains := {planted.domain for planted in case.planted if _cites(finding.evidence, planted)}:
            tally.add("analysis", "Outside their domain", finding.source not in domains, shown, lower_is_better=True)
        is_false = bool(TRUNCATION.search(f"{finding.summary} {finding.details}"))
        tally.add("analysis", "Call the document incomplete", is_false, shown, lower_is_better=True)


def _cites(evidence: Iterable[Quote], planted: Planted) -> bool:
    return any(
        " ".join(words(phrase)) in " ".join(words(quote.text)) for quote in evidence for phrase in planted.quotes
    )
