"""What code can write alone: the CV's own lines in a better order, and an outline for the letter."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import groupby

from vouched.schemas.applicants import WORK_SECTIONS, Applicant, cv_index
from vouched.schemas.briefs import Brief
from vouched.schemas.documents import Quote
from vouched.schemas.drafts import Block, Claim, Draft
from vouched.schemas.matches import Match
from vouched.tasks.draft.job.layout import Item, Section, copied_section, cv_draft
from vouched.tasks.draft.job.letter import as_letter
from vouched.tasks.draft.job.original import OriginalCv
from vouched.tasks.draft.job.relevance import dispensable, relevance, worth
from vouched.tasks.draft.job.section_order import in_reading_order, side_sections
from vouched.tasks.text.lists import word_set
from vouched.tasks.text.standing import split_by_reservation
from vouched.tasks.text.words import terms
from vouched.tasks.verify.claims.proposals import Proposal

BULLETS_KEPT_ANYWAY = 3
SCREENED_FOR = ("credentials", "skills")
POINTS_TO_MOVE_UP = 6
LONGEST_MOVED_SECTION = 10
"""In lines. A longer one would push the roles off the first page."""
PLAIN_LIST = re.compile(r"(?P<label>[^:,]{2,40}: )?(?P<items>[^:;,()]+?(?:, [^:;,()]+?){2,})(?P<stop>\.?)")
LONGEST_SKILL = 4
CHART_LABEL = re.compile(r"(?:\d{1,3} ?%\s*)+|0%?(?: \d{1,3}%?){2,}|[\u25a0-\u25ff★☆\s]+")
"""All that the text of a chart gives: a bar's percentage, an axis, or a row of dots."""
POINTS_IN_OUTLINE = 3
OUTLINE_LABEL = (
    "Letter outline, not a finished letter. It lists your own lines that fit this posting best. "
    "Write the letter from them, and delete the prompts in brackets."
)


def reordered_cv(applicant: Applicant, brief: Brief, matches: tuple[Match, ...]) -> Draft:
    original, points = OriginalCv(applicant), relevance(applicant, brief, matches)
    spare, worths = dispensable(applicant, points), worth(applicant, points)
    claims: dict[Proposal, Claim] = {}
    sections = [copied_section(original, section) for section in original.sections]
    for section in sections:
        for entry, items in section.entries.items():
            if entry.kind in WORK_SECTIONS:
                items[:] = _in_flat_lists(items, lambda bullets: _chosen(original, bullets, worths, spare))
        if section.kind == "skills":
            section.items = [
                it for it in section.items if not CHART_LABEL.fullmatch(original.text(*map(str, it.parts)))
            ]
        if section.kind in SCREENED_FOR:
            section.items = _in_flat_lists(section.items, lambda lines: _best_first(lines, points))
        for item in section.items if section.kind == "skills" else ():
            line_id = str(item.parts[0])
            if listed := _wanted_skills_first(original, line_id, brief):
                item.parts[0] = proposal = Proposal("line", "fact", listed.text, (line_id,))
                claims[proposal] = listed
    proof = {
        quote for match in matches if match.status == "met" and match.priority != "nice" for quote in match.evidence
    }
    ordered = in_reading_order(original, sections)
    has_sidebar = len(side_sections(sections)) > 1
    return cv_draft(original, ordered if has_sidebar else _screened_for_first(original, ordered, proof, points), claims)


def _in_flat_lists(items: list[Item], change: Callable[[list[Item]], list[Item]]) -> list[Item]:
    """Changes each unbroken run of bullets. Nested lists stay as they are."""
    runs = ((kind, list(run)) for kind, run in groupby(items, lambda item: item.kind))
    return [
        item
        for kind, run in runs
        for item in (change(run) if kind == "bullet" and len({item.level for item in run}) == 1 else run)
    ]


def _best_first(items: list[Item], points: dict[str, int]) -> list[Item]:
    return sorted(items, key=lambda item: -points.get(str(item.parts[0]), 0))


def _chosen(original: OriginalCv, bullets: list[Item], worths: dict[str, int], spare: frozenset[str]) -> list[Item]:
    """The applicant led with a role's first bullet for a reason, often to say what the job was: it stays in front."""
    lead, *others = bullets
    ordered = _best_first(others, worths)
    ordered.insert(int(_best_first(bullets, worths)[0] is not lead), lead)
    kept = []
    for position, item in enumerate(ordered):
        line_id = str(item.parts[0])
        if position < BULLETS_KEPT_ANYWAY or line_id not in spare or original.lines[line_id].line.links:
            kept.append(replace(item, relevance=worths.get(line_id)))
    return kept


def _wanted_skills_first(original: OriginalCv, line_id: str, brief: Brief) -> Claim | None:
    """A plain list of skills in another order. None if the order is right, or if it could carry a meaning."""
    line = original.lines[line_id].line
    if line.is_flagged or not (listed := PLAIN_LIST.fullmatch(line.text)) or split_by_reservation(line.text)[1]:
        return None
    items = listed["items"].split(", ")
    if any(len(item.split()) > LONGEST_SKILL or word_set("function_words") & set(item.split()) for item in items):
        return None
    asked = [terms(each.text) for each in brief.relevant.values()]
    ordered = sorted(items, key=lambda item: not (terms(item) and any(terms(item) <= each for each in asked)))
    text = f"{listed['label'] or ''}{', '.join(ordered)}{listed['stop']}"
    claim = Claim.verbatim(line).having(text=text, status="checked")
    return claim if ordered != items and not line.links else None


def _screened_for_first(
    original: OriginalCv, sections: list[Section], proof: set[Quote], points: dict[str, int]
) -> list[Section]:
    """A short section of credentials or skills moves above the roles if it meets a requirement or has key terms."""
    first_role = next((at for at, section in enumerate(sections) if section.kind == "experience"), len(sections))

    def moves_up(at: int) -> bool:
        if not (
            home := next((it for it in original.sections if it.heading and it.heading == sections[at].heading), None)
        ):
            return False
        is_proof = any(original.lines[key].line.quote() in proof for key in home.ids)
        is_wanted = is_proof or sum(points.get(key, 0) for key in home.ids) >= POINTS_TO_MOVE_UP
        is_headed = sections[first_role].heading
        return bool(home.kind in SCREENED_FOR and is_headed and is_wanted and len(home.ids) <= LONGEST_MOVED_SECTION)

    moved = [at for at in range(first_role + 1, len(sections)) if moves_up(at)]
    moved.sort(key=lambda at: SCREENED_FOR.index(sections[at].kind))
    rest = (at for at in range(first_role, len(sections)) if at not in moved)
    return [sections[at] for at in (*range(first_role), *moved, *rest)]


def outline_letter(applicant: Applicant, brief: Brief, matches: tuple[Match, ...]) -> Draft:
    evidence = applicant.evidence
    points = {
        line_id: count
        for line_id, count in relevance(applicant, brief, matches).items()
        if applicant.part(line_id) == "bullet" and applicant.section(line_id) in WORK_SECTIONS
    }
    best = sorted((line_id for line_id in points if points[line_id]), key=lambda line_id: -points[line_id])
    chosen = best[:POINTS_IN_OUTLINE]
    blocks = [
        Block(kind="paragraph", fixed=f"[Say that you are applying for {brief.title}, and why this employer.]"),
        Block(kind="paragraph", fixed="[Make your case from this evidence.]"),
    ]
    for role, run in groupby(sorted(chosen, key=cv_index), applicant.entry_heading):
        blocks += [Block(kind="subheading", claims=(Claim.verbatim(evidence[line_id]),)) for line_id in role[:1]]
        blocks += [Block(kind="bullet", claims=(Claim.verbatim(evidence[line_id]),)) for line_id in run]
    proof = {quote for match in matches if match.status == "met" for quote in match.evidence}
    others = [
        line
        for line_id, line in evidence.items()
        if line.quote() in proof and line_id not in points and applicant.part(line_id) != "entry"
    ]
    if others:
        blocks.append(Block(kind="paragraph", fixed="[These lines meet a requirement too.]"))
        blocks += [Block(kind="bullet", claims=(Claim.verbatim(line),)) for line in others[:POINTS_IN_OUTLINE]]
    gaps = [match for match in matches if match.priority != "nice" and match.status in ("missing", "partial")]
    if gaps:
        blocks.append(Block(kind="paragraph", fixed="[The report lists gaps. Decide whether to address one.]"))
    blocks.append(Block(kind="paragraph", fixed="[Close: thank them, and ask for a conversation.]"))
    label = Block(kind="note", fixed=OUTLINE_LABEL)
    return Draft(document="letter", blocks=(label, *as_letter(applicant, blocks)), is_outline=True)
