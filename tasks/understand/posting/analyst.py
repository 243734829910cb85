"""The analyst agent: reads a brief more closely than the rules can."""

import re
from collections.abc import Iterator
from datetime import date

from pydantic import BaseModel, Field

from vouched.schemas.briefs import Brief, Priority, Requirement, brief_id
from vouched.schemas.documents import Line
from vouched.tasks.llm.question import BriefId, Phrase, Question, Sentence, numbered, tagged, unknown_ids
from vouched.tasks.llm.views import PublicView
from vouched.tasks.text.lists import pattern
from vouched.tasks.understand.posting.conditions import as_requirement
from vouched.tasks.understand.posting.deadlines import deadline_in
from vouched.tasks.understand.posting.particulars import with_particulars
from vouched.tasks.understand.posting.rules import ranked_items
from vouched.tasks.understand.posting.zones import without_label


class Analysis(BaseModel):
    knockout: list[BriefId] = Field(max_length=10)
    nice: list[BriefId] = Field(max_length=30)
    must: list[BriefId] = Field(max_length=40)
    key_terms: list[Phrase] = Field(max_length=20)
    organisation: Phrase
    place: Sentence
    pay: Sentence
    deadline: BriefId | None
    chrome: list[BriefId] = Field(max_length=60)


def analyst_question(view: PublicView) -> Question[Analysis]:
    def problems(answer: Analysis) -> list[str]:
        cited = [
            *_priorities(answer),
            *answer.chrome,
            *filter(None, [answer.deadline]),
        ]
        return unknown_ids(cited, view.lines)

    return Question(
        "analyst",
        "fast",
        __package__,
        tagged(brief=numbered(view.lines)),
        Analysis,
        problems,
        view.lines,
        {"chrome": len(view.lines) // 2},
    )


def apply_analysis(brief: Brief, answer: Analysis) -> Brief:
    """Every word that is kept is looked up in the brief. What is not there is dropped."""
    lines = brief.numbered
    text = "\n".join(line.text for line in lines.values())
    asking = {line_id: priority for line_id, priority in _priorities(answer).items() if line_id in lines}
    # The model is asked for a job's knockouts. A tender has others, such as insurance and legal form.
    gates = {item.source for item in brief.requirements if item.priority == "knockout" and brief.setting != "job"}
    requirements: dict[str, Requirement] = {}
    for line_id, line in lines.items():
        # The rules join alternatives, such as "1. A degree; or" and "2. Four years of…", into one requirement.
        is_joined = any(
            line.text in item.text.removeprefix(item.source.text)
            for item in requirements.values()
            if item.text.startswith(item.source.text)
        )
        if line_id in asking and not is_joined:
            found = _requirements_in(line, asking[line_id], brief.requirements, is_gate=line.quote() in gates)
            requirements |= {item.text: item for item in found}

    chrome = set(answer.chrome) - set(asking)
    # The model may judge a knockout otherwise, but cannot make one vanish by not mentioning it.
    judged = {lines[line_id].quote() for line_id in asking}
    knockouts = [item for item in brief.requirements if item.priority == "knockout" and item.source not in judged]
    about_the_work = tuple(
        index
        for index in range(len(brief.lines))
        if brief_id(index) in asking or (index in brief.about_the_work and brief_id(index) not in chrome)
    )
    key_terms = tuple(dict.fromkeys(filter(None, (_as_written(term, text) for term in answer.key_terms))))
    dated = lines.get(answer.deadline or "")
    is_news = dated and not any(item.source == dated.quote() for item in brief.particulars if item.name == "deadline")
    # A tender's survey knows which of its dates were superseded, so the model only fills a gap there.
    may_change = brief.setting == "job" or not brief.deadline
    deadline = deadline_in(dated, list(lines.values()), date.today()) if dated and is_news and may_change else None
    brief = brief.having(
        requirements=(*requirements.values(), *knockouts) if requirements else brief.requirements,
        key_terms=key_terms or brief.key_terms,
        about_the_work=about_the_work or brief.about_the_work,
        organisation=_as_written(answer.organisation, text) or brief.organisation,
        place=_as_written(answer.place, text) or brief.place,
        pay=_as_written(answer.pay, text) or brief.pay,
    )
    return with_particulars(brief, deadline)


def _priorities(answer: Analysis) -> dict[str, Priority]:
    """By line. One that is listed twice takes the higher priority."""
    lists: dict[Priority, list[str]] = {"nice": answer.nice, "must": answer.must, "knockout": answer.knockout}
    return {line_id: priority for priority, line_ids in lists.items() for line_id in line_ids}


def _requirements_in(
    line: Line, priority: Priority, by_rules: tuple[Requirement, ...], *, is_gate: bool
) -> Iterator[Requirement]:
    """The model points at a line, and code splits it. An optional end, as in "…, Sage preferred", stays optional."""
    known = [(item.text, item.priority) for item in by_rules if item.source == line.quote()]
    items = known or ranked_items(without_label(line.text), "must")
    has_an_optional_part = len({rank == "nice" for _, rank in items}) == 2
    for text, rank in items:
        # A knockout can make an applicant ineligible, so the brief's own words must bear it out.
        is_unfounded = priority == "knockout" and not pattern("knockout_words").search(text)
        if not (has_an_optional_part and rank == "nice"):
            rank = "must" if is_unfounded else priority
        yield as_requirement(text, "knockout" if is_gate else rank, line.quote())


def _as_written(words: str, text: str) -> str | None:
    found = re.search(rf"(?<![A-Za-z]){re.escape(words.strip())}(?![A-Za-z])", text, re.IGNORECASE)
    return found[0] if found and found[0] else None
