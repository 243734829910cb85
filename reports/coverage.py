"""What a bid answers and promises, going by the citations of the sentences that are sent."""

from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from vouched.reports.wording import document_name
from vouched.schemas.analyses import Obligation, Survey
from vouched.schemas.documents import Quote
from vouched.schemas.drafts import PLACEHOLDER, Claim, Draft


class Sentence(NamedTuple):
    """A claim of a bid, with the heading that it stands under."""

    section: str
    question: tuple[Quote, ...]
    """The buyer's line that gives the heading, if there is one."""
    claim: Claim


def where_answered(survey: Survey, drafts: Iterable[Draft]) -> dict[str, str]:
    """The headings under which each obligation is answered, by its id. Restating an obligation does not answer it."""
    drafts = list(drafts)
    places = _answer_cells(drafts)
    for section, question, claim in _sentences(draft for draft in drafts if not draft.answer_cells):
        for quote in (*question, *claim.evidence) if claim.kind in ("fact", "commitment") else question:
            found = places.setdefault(quote, {})
            found[section] = found.get(section, False) or bool(PLACEHOLDER.search(claim.text))
    return {
        item.obligation_id: "; ".join(name + " (has a blank)" * has_blank for name, has_blank in found.items())
        for item in survey.obligations
        if (found := places.get(item.source, {}))
    }


def open_obligations(survey: Survey, drafts: Iterable[Draft]) -> list[Obligation]:
    answered = where_answered(survey, drafts)
    return [item for item in survey.obligations if item.is_to_answer and item.obligation_id not in answered]


def commitments(drafts: Iterable[Draft]) -> dict[str, list[Claim]]:
    """By the heading that they stand under."""
    found: dict[str, list[Claim]] = {}
    for sentence in _sentences(drafts):
        if sentence.claim.kind == "commitment":
            found.setdefault(sentence.section, []).append(sentence.claim)
    return found


def _answer_cells(drafts: list[Draft]) -> dict[Quote, dict[str, bool]]:
    """For each question of a buyer's forms, the cells in which something is written, and whether each has a blank."""
    places: dict[Quote, dict[str, bool]] = {}
    for draft in (draft for draft in drafts if draft.answer_cells):
        for cell, blocks in zip(draft.answer_cells, draft.answers, strict=True):
            claims = [claim for block in blocks if block.kind == "paragraph" for claim in block.claims]
            if any(claim.kind != "placeholder" for claim in claims):
                name = f"{PurePosixPath(cell.document).name}, {cell.address}"
                has_blank = any(PLACEHOLDER.search(claim.text) for claim in claims)
                places.setdefault(Quote(document=cell.document, text=cell.line), {})[name] = has_blank
    return places


def _sentences(drafts: Iterable[Draft]) -> Iterator[Sentence]:
    """An outline answers and promises nothing yet."""
    for draft in (draft for draft in drafts if not draft.is_outline):
        section, question = document_name(draft), tuple[Quote, ...]()
        for block in draft.blocks:
            if block.kind == "heading" or any(it.kind == "brief" and it.status == "verbatim" for it in block.claims):
                section, question = block.text, tuple(quote for claim in block.claims for quote in claim.evidence)
            else:
                yield from (Sentence(section, question, it) for it in block.claims if it.kind != "placeholder")
