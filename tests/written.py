"""Documents made from a writer's answer with no server, where the fact-checker's verdicts are given."""

import re

from tests.samples import TODAY, id_of
from vouched.schemas.settings import Settings
from vouched.tasks.draft.common.attempts import Attempt
from vouched.tasks.draft.job.form import JobForm
from vouched.tasks.draft.job.layout import copied_section, cv_draft
from vouched.tasks.draft.job.writer import Writing, manuscript_of
from vouched.tasks.verify.claim_checker import ClaimChecker
from vouched.tasks.verify.fact_checker import Verdicts

LETTER = ["I am applying for the role. [] I trained 20 staff. [{20 staff}]", "Thank you for your time. []"]


def documents(applicant, brief, cv=(), letter=LETTER, refused="", **answer):
    """In `cv` and `letter`, words in braces stand for the id of their line. The fact-checker supports every claim
    that lacks the words `refused`."""
    form = JobForm(applicant, brief, (), Settings(), TODAY)
    lines = form.sources.evidence | form.sources.plans | form.sources.brief.lines

    def with_ids(texts):
        return [re.sub(r"\{(.+?)\}", lambda found: id_of(lines, found[1]), text) for text in texts]

    writing = manuscript_of(Writing(cv=with_ids(cv), letter=with_ids(letter), **answer))
    checker, proposed = ClaimChecker(form.sources), form.proposals(writing)
    waiting = checker.in_code(proposed)
    is_refused = {f"K{at}": bool(refused) and refused in item.text for at, item in enumerate(waiting, start=1)}
    verdicts = Verdicts(
        supported=[key for key in is_refused if not is_refused[key]],
        unsupported=[{"claim": key, "reason": "No."} for key in is_refused if is_refused[key]],
    )
    checker.settle(waiting, verdicts)
    return form.assemble([Attempt(writing, checker.claims(proposed))])


def unchanged_cv(original):
    return cv_draft(original, [copied_section(original, section) for section in original.sections], {})
