"""Narrow a long call or tender to what a response needs."""

from vouched.schemas.analyses import Survey
from vouched.schemas.briefs import Brief
from vouched.tasks.llm.question import tokens_in
from vouched.tasks.llm.views import PublicView
from vouched.tasks.text.words import terms

FEWEST_TOKENS, MOST_TOKENS, FOR_ALL_SECTIONS = 5_000, 20_000, 160_000
FOR_A_LIST = 3_000
"""The most tokens in each list of the buyer's lines that one section adds to the excerpts."""
OPENING_LINES = 30


def tokens_for_each(sections: int) -> int:
    """How much of the brief every section's writer sees. It is less where many sections would each pay for it."""
    return max(FEWEST_TOKENS, min(MOST_TOKENS, FOR_ALL_SECTIONS // sections))


def what_a_response_needs(brief: Brief, survey: Survey, most_tokens: int = MOST_TOKENS) -> PublicView:
    """Lines keep their ids and their order. The reviewer sees them too, so the notes play no part in choosing.

    No one kind of line may take more than a quarter of the room until every kind has had its turn.
    """
    superseded = {quote for change in survey.changes for quote in change.supersedes}
    lines = {key: line for key, line in brief.numbered.items() if line.quote() not in superseded}
    if tokens_in(line.text for line in lines.values()) <= most_tokens:
        return PublicView(brief.title, brief.organisation, lines)
    ids = {line.quote(): key for key, line in reversed(lines.items())}
    obligations = [item for item in survey.obligations if not (item.is_standard_term or item.is_superseded)]
    quoted = [
        [item.source for item in (*survey.outline, *survey.criteria)]
        + [it.source for it in survey.terms if it.kind == "limit"],
        [item.source for item in brief.requirements],
        [item.source for item in obligations if item.kind != "delivery"],
        [item.source for item in obligations if item.kind == "delivery"],
    ]
    scoring, gates, submission, delivery = ([ids[quote] for quote in group if quote in ids] for group in quoted)
    subject = terms(" ".join([brief.title, *brief.key_terms, *(lines[key].text for key in scoring)]))

    def on_subject(keys: list[str]) -> list[str]:
        return sorted(keys, key=lambda key: -len(terms(lines[key].text) & subject))

    questions = [ids[quote] for part in survey.outline for quote in part.guidance if quote in ids]
    opening = list(lines)[:OPENING_LINES]
    kinds = [scoring, [*opening, *gates], [*questions, *submission], on_subject(delivery)]
    kept: set[str] = set()
    left = most_tokens
    for keys, room in [
        *((keys, most_tokens // 4) for keys in kinds),
        *((keys, most_tokens) for keys in [*kinds, on_subject(list(lines))]),
    ]:
        floor = max(0, left - room)
        for key in keys:
            if key not in kept and left - (size := tokens_in([lines[key].text])) >= floor:
                kept.add(key)
                left -= size
    return PublicView(brief.title, brief.organisation, {key: line for key, line in lines.items() if key in kept})
