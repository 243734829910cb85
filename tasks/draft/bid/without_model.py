"""What code can draft of a bid alone: its headings, with the applicant's own lines and plans under them."""

import re

from vouched.schemas.analyses import Survey
from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.documents import Line
from vouched.schemas.drafts import Block, Claim, DocumentKind, Draft
from vouched.schemas.matches import Match
from vouched.tasks.draft.bid.cover import cover, heading_block
from vouched.tasks.draft.bid.outline_file import without_outline_file
from vouched.tasks.draft.bid.section import MAIN_DOCUMENT, Section
from vouched.tasks.draft.bid.sections import main_sections
from vouched.tasks.draft.bid.subjects import SUBJECTS, home_of, subject_of
from vouched.tasks.draft.common.citable_notes import citable_notes
from vouched.tasks.text.words import terms
from vouched.tasks.understand.tender.survey import survey as survey_of
from vouched.tasks.verify.bids.clauses import FUTURE, WILL
from vouched.tasks.verify.bids.placeholders import to_supply

# A note is copied only if it is worded as a promise. Any other may be a remark that is not meant for the buyer.
PROMISE = re.compile(rf"(?:We|I)(?: {WILL}|['’]ll\b)")
FACTS_IN_SECTION, WORK_IN_SECTION, POINTS_IN_SUMMARY = 5, 12, 2
LABEL = (
    "Outline, not a finished document. Under each heading are the obligations to answer, your own lines that fit best, "
    "and the plans in your notes. Write the text from them, and supply what is in brackets."
)


def outline_bid(
    applicant: Applicant, brief: Brief, matches: tuple[Match, ...], survey: Survey | None
) -> tuple[Draft, ...]:
    survey = survey or survey_of(brief)
    sections = main_sections(survey, brief.setting, brief.notes)
    headings = [section.heading * section.is_counted for section in sections]
    facts = _best_lines(applicant, brief, matches, survey)
    plans = [line for line in citable_notes(without_outline_file(brief)).values() if PROMISE.match(line.text)]
    fact_homes = {line: home_of(line.text, headings, "record", ("team",)) for line in facts}
    plan_homes = {line: home_of(line.text, headings, "plan", ("price", "results", "time", "team")) for line in plans}
    body: list[Block] = []
    for at, section in enumerate(sections):
        subject, asked = subject_of(section.heading), terms(" ".join(quote.text for quote in section.buyers_lines))
        near = [
            line for line in facts if len(terms(line.text) & asked) > 1 and subject != "price" and section.is_counted
        ]
        own = [line for line in facts if fact_homes[line] == at] or near
        points = _points(own[:FACTS_IN_SECTION], [line for line in plans if plan_homes[line] == at])
        wanted = SUBJECTS[subject].to_supply if subject else ""
        body += [heading_block(section), *_what_is_asked(section, survey), *points]
        if wanted or not points:
            body.append(Block(kind="paragraph", claims=(to_supply(wanted or f"text for “{section.heading}”"),)))

    def draft(document: DocumentKind, blocks: list[Block]) -> Draft:
        front = [Block(kind="note", fixed=LABEL), *cover(document, applicant, brief, survey)]
        return Draft(document=document, blocks=(*front, *blocks), is_outline=True)

    main = draft(MAIN_DOCUMENT[brief.setting], body)
    if brief.setting != "grant":
        return (main,)
    request = Block(kind="paragraph", claims=(to_supply("amount requested"),))
    return draft("executive_summary", [*_points(facts[:POINTS_IN_SUMMARY], plans[:POINTS_IN_SUMMARY]), request]), main


def _what_is_asked(section: Section, survey: Survey) -> list[Block]:
    share = (
        f"About {round(section.words, -1):,} words of the {survey.limit} allowed."
        if survey.limit and section.is_counted
        else ""
    )
    criteria = "; ".join(f"{it.name} {it.weight_in_words}".strip() for it in section.criteria)
    note = f"{f'Limit: {section.limit}.' if section.limit else share} {f'Scored on: {criteria}.' * bool(criteria)}"
    work = [item for item in section.obligations if not item.needs_answer]
    shown = [*(item for item in section.obligations if item.needs_answer), *work[:WORK_IN_SECTION]]
    note += f" The matrix has {len(work) - WORK_IN_SECTION} more on the work." * (len(work) > WORK_IN_SECTION)
    quoted = {item.obligation_id: item.source for item in shown if item.source != section.source}
    claims = {key: Claim(text=it.text, kind="brief", status="verbatim", evidence=(it,)) for key, it in quoted.items()}
    bullets = (Block(kind="bullet", fixed=f"Answer {key}:", claims=(claim,)) for key, claim in claims.items())
    return [*(Block(kind="note", fixed=text) for text in [note.strip()] if text), *bullets]


def _best_lines(applicant: Applicant, brief: Brief, matches: tuple[Match, ...], survey: Survey) -> list[Line]:
    """Three points for each requirement that a line proves, two for a criterion's term, and one for any other.

    An earlier bid's promise is no evidence.
    """
    asked = frozenset(term for line in brief.numbered.values() for term in terms(line.text))
    scored = terms(" ".join(criterion.source.text for criterion in survey.criteria))
    proof = [quote for match in matches if match.status == "met" for quote in match.evidence]
    points = {
        line: 3 * proof.count(line.quote()) + len(terms(line.text) & asked) + len(terms(line.text) & scored)
        for line_id, line in applicant.evidence.items()
        if applicant.part(line_id) in ("bullet", "text") and line.kind != "heading" and not FUTURE.search(line.text)
    }
    return sorted((line for line in points if points[line]), key=lambda line: -points[line])


def _points(facts: list[Line], plans: list[Line]) -> list[Block]:
    return [
        *(Block(kind="bullet", claims=(Claim.verbatim(line),)) for line in facts),
        *(
            Block(kind="bullet", fixed="Plan:", claims=(Claim.verbatim(line).having(kind="commitment"),))
            for line in plans
        ),
    ]
