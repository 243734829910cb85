"""Offer the applicant the posting's terms for things that their CV describes in other words."""

import re
from collections.abc import Iterable

from vouched.schemas.results import Application
from vouched.tasks.match.screen.findings import with_finding
from vouched.tasks.text.cleaning import clean
from vouched.tasks.understand.cv.answers import question_key
from vouched.tasks.understand.cv.confirmed_terms import term_question
from vouched.tasks.verify.claims.sources import Sources

MOST_TERMS = 4
LONGEST_TERM = 5
"""In words."""


def with_suggested_terms(application: Application, terms: Iterable[tuple[str, str]], sources: Sources) -> Application:
    """Only a term that the posting has, that the applicant has not used, and that they have not answered about."""
    answered = {question_key(answer.question) for answer in sources.applicant.answers}
    findings = application.findings
    offered: set[str] = set()
    for written, line_id in terms:
        term, line = clean(written).strip('"“”?.'), sources.applicant.evidence.get(line_id)
        key, spelling = question_key(term), re.compile(rf"(?<!\w){re.escape(term)}(?!\w)", re.IGNORECASE)
        asked_in = next((it for it in sources.brief.lines.values() if spelling.search(it.text)), None)
        is_new = key not in answered | offered and not any(spelling.search(it.text) for it in sources.evidence.values())
        if line and asked_in and is_new and 0 < len(key.split()) <= LONGEST_TERM and len(offered) < MOST_TERMS:
            offered.add(key)
            quotes = (asked_in.quote(), line.quote())
            findings = with_finding(findings, "question", "low", term_question(term, line.text), quotes, "term")
    return application.having(findings=findings)
