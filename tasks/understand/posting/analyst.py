"""The analyst agent: reads a brief more closely than the rules can."""

import re

from pydantic import BaseModel, Field

from vouched.schemas.briefs import Brief, Priority, Requirement, brief_id
from vouched.tasks.llm.question import BriefId, Phrase, Question, Sentence, numbered, tagged, unknown_ids
from vouched.tasks.llm.views import PublicView
from vouched.tasks.text.dates import calendar_dates
from vouched.tasks.text.lists import pattern
from vouched.tasks.understand.posting.conditions import as_requirement
from vouched.tasks.understand.posting.particulars import with_particulars
from vouched.tasks.understand.posting.zones import without_label


class FoundRequirement(BaseModel):
    line: BriefId
    quote: Sentence
    priority: Priority


class Analysis(BaseModel):
    requirements: list[FoundRequirement] = Field(max_length=30)
    key_terms: list[Phrase] = Field(max_length=20)
    organisation: Phrase
    place: Sentence
    pay: Sentence
    deadline: BriefId | None
    chrome: list[BriefId] = Field(max_length=60)


def analyst_question(view: PublicView) -> Question[Analysis]:
    def problems(answer: Analysis) -> list[str]:
        cited = [
            *(found.line for found in answer.requirements),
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
    requirements: dict[str, Requirement] = {}
    # The model is asked for a job's knockouts. A tender has others, such as insurance and legal form.
    gates = {item.source for item in brief.requirements if item.priority == "knockout" and brief.setting != "job"}
    for found in answer.requirements:
        if line := lines.get(found.line):
            words = _as_written(found.quote, line.text) or without_label(line.text)
            # A knockout can make an applicant ineligible, so the brief's own words must bear it out.
            is_unfounded = found.priority == "knockout" and not pattern("knockout_words").search(line.text)
            priority = "must" if is_unfounded else found.priority
            priority = "knockout" if line.quote() in gates else priority
            requirements.setdefault(words, as_requirement(words, priority, line.quote()))

    asking = {found.line for found in answer.requirements}
    chrome = set(answer.chrome) - asking
    # The model may judge a knockout otherwise, but cannot make one vanish by not mentioning it.
    judged = {lines[line_id].quote() for line_id in asking if line_id in lines}
    knockouts = [item for item in brief.requirements if item.priority == "knockout" and item.source not in judged]
    about_the_work = tuple(
        index
        for index in range(len(brief.lines))
        if brief_id(index) in asking or (index in brief.about_the_work and brief_id(index) not in chrome)
    )
    key_terms = tuple(dict.fromkeys(filter(None, (_as_written(term, text) for term in answer.key_terms))))
    dates = calendar_dates(lines[answer.deadline].text) if answer.deadline in lines and answer.deadline else []
    brief = brief.having(
        requirements=(*requirements.values(), *knockouts) if requirements else brief.requirements,
        key_terms=key_terms or brief.key_terms,
        about_the_work=about_the_work or brief.about_the_work,
        organisation=_as_written(answer.organisation, text) or brief.organisation,
        place=_as_written(answer.place, text) or brief.place,
        pay=_as_written(answer.pay, text) or brief.pay,
        deadline=brief.deadline or max(map(max, dates), default=None),
    )
    return with_particulars(brief)


def _as_written(words: str, text: str) -> str | None:
    found = re.search(rf"(?<![A-Za-z]){re.escape(words.strip())}(?![A-Za-z])", text, re.IGNORECASE)
    return found[0] if found and found[0] else None
