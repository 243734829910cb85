"""What code can draft of a bid alone: its headings, with the applicant's own lines and plans under them."""

import re

from vouched.schemas.analyses import Survey
from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.documents import Line
from vouched.schemas.drafts import Block, Claim, DocumentKind, Draft
from vouched.schemas.matches import Match
from vouched.tasks.draft.bid.outline import MAIN_DOCUMENT, STANDARD, buyers_outline, front_matter, heading_block
from vouched.tasks.draft.common.citable_notes import citable_notes
from vouched.tasks.text.words import terms
from vouched.tasks.verify.bids.commitments import WILL
from vouched.tasks.verify.bids.placeholders import to_supply

# A note is copied only if it is worded as a promise. Any other may be a remark that is not meant for the buyer.
PROMISE = re.compile(rf"(?:We|I)(?: {WILL}|['’]ll\b)")
FACTS_IN_SECTION, POINTS_IN_SUMMARY = 5, 2
LABEL = (
    "Outline, not a finished document. It lists your own lines that fit this brief best, and the plans in your notes. "
    "Write the text from them, and supply what is in brackets."
)
# For each subject: the words of a heading about it, the words of a line that belongs there, and what only a person has.
SUBJECTS = {
    "price": (r"pric|budget|cost|fees?\b|financ", r"[$€£]|\bbudget|\bprice", "total price and its breakdown"),
    "team": (r"team|staff|personnel|people", r"\b(?:staff|employ\w*|manager|coordinator)\b", "names of the people"),
    "time": (r"time|schedule|milestone", r"\b(?:within|by) \w+ (?:weeks|months|20\d\d)|\bstart", "start and end dates"),
    "results": (r"outcome|evaluat|impact", r"\b(?:measure|survey|evaluat)", ""),
    "record": (r"experience|record|background|qualific|past|organi[sz]ation|reference", "", ""),
    "plan": (r"approach|plan|method|project|deliver|solution", "", ""),
}


def outline_bid(
    applicant: Applicant, brief: Brief, matches: tuple[Match, ...], survey: Survey | None
) -> tuple[Draft, ...]:
    headings = [heading_block(heading, brief) for heading in buyers_outline(brief) or STANDARD[brief.setting]]
    titles = [block.text for block in headings]
    facts = _best_lines(applicant, brief, matches, survey or Survey())
    plans = [line for line in citable_notes(brief).values() if PROMISE.match(line.text)]
    fact_homes = [_home(line, titles, "record", ("team",)) for line in facts]
    plan_homes = [_home(line, titles, "plan", ("price", "results", "time", "team")) for line in plans]
    body: list[Block] = []
    for index, heading in enumerate(headings):
        own = [line for line, home in zip(facts, fact_homes, strict=True) if home == index][:FACTS_IN_SECTION]
        points = _points(own, [line for line, home in zip(plans, plan_homes, strict=True) if home == index])
        wanted = SUBJECTS[subject][2] if (subject := _subject(heading.text)) else ""
        body += [heading, *points]
        if wanted or not points:
            body.append(Block(kind="paragraph", claims=(to_supply(wanted or f"text for “{heading.text}”"),)))

    def draft(document: DocumentKind, blocks: list[Block]) -> Draft:
        front = front_matter(document, brief, applicant.name, [Block(kind="note", fixed=LABEL)])
        return Draft(document=document, blocks=(*front, *blocks), is_outline=True)

    main = draft(MAIN_DOCUMENT[brief.setting], body)
    if brief.setting != "grant":
        return (main,)
    request = Block(kind="paragraph", claims=(to_supply("amount requested"),))
    return draft("executive_summary", [*_points(facts[:POINTS_IN_SUMMARY], plans[:POINTS_IN_SUMMARY]), request]), main


def _best_lines(applicant: Applicant, brief: Brief, matches: tuple[Match, ...], survey: Survey) -> list[Line]:
    """Three points for each requirement that a line proves, two for a criterion's term, and one for any other."""
    asked = frozenset(term for line in brief.numbered.values() for term in terms(line.text))
    scored = terms(" ".join(term.source.text for term in survey.terms if term.kind == "criterion"))
    proof = [quote for match in matches if match.status == "met" for quote in match.evidence]
    points = {
        line: 3 * proof.count(line.quote()) + len(terms(line.text) & asked) + len(terms(line.text) & scored)
        for line_id, line in applicant.evidence.items()
        if applicant.part(line_id) in ("bullet", "text") and line.kind != "heading"
    }
    return sorted((line for line in points if points[line]), key=lambda line: -points[line])


def _subject(title: str) -> str | None:
    return next((name for name, (cue, _, _) in SUBJECTS.items() if re.search(rf"\b(?:{cue})", title.lower())), None)


def _home(line: Line, titles: list[str], usual: str, special: tuple[str, ...]) -> int:
    """The section on a special subject of the line's, or else the usual one, or else the nearest in words."""
    subjects = [_subject(title) for title in titles]
    fitting = [name for name in special if re.search(SUBJECTS[name][1], line.text, re.IGNORECASE)]
    for name in [*fitting, usual]:
        if name in subjects:
            return subjects.index(name)
    return max(range(len(titles)), key=lambda index: len(terms(titles[index]) & terms(line.text)))


def _points(facts: list[Line], plans: list[Line]) -> list[Block]:
    return [
        *(Block(kind="bullet", claims=(Claim.verbatim(line),)) for line in facts),
        *(
            Block(kind="bullet", fixed="Plan:", claims=(Claim.verbatim(line).having(kind="commitment"),))
            for line in plans
        ),
    ]
