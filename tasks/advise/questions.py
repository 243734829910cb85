"""The few questions whose answers would change most for each applicant, merged across their postings."""

from collections.abc import Iterable

from vouched.schemas.findings import OpenQuestion
from vouched.schemas.matches import Match
from vouched.schemas.results import Application
from vouched.schemas.summaries import questions_of, requirement_counts
from vouched.tasks.match.screen.score import OTHER_FIELD, PRIOR_WEIGHT, PRIORITY_WEIGHT, REQUIREMENT_POINTS
from vouched.tasks.match.screen.topics import topic_of
from vouched.tasks.match.screen.traits import is_trait
from vouched.tasks.understand.cv.answers import as_question

MOST_QUESTIONS = 8

Asking = tuple[Application, Match]


def open_questions(applications: Iterable[Application], most: int = MOST_QUESTIONS) -> dict[str, list[OpenQuestion]]:
    """By the applicant's path, with the question that would change most first. Only open postings with a strong or
    partial fit count, and copies of them do not."""
    askings: dict[str, dict[object, dict[str, Asking]]] = {}
    for pair in applications:
        for match in () if pair.copy_of or pair.unwanted or pair.status == "closed" else questions_of(pair):
            # A result that an earlier version wrote does not mark its personal qualities.
            if match.priority == "knockout" or not is_trait(match.text):
                same = askings.setdefault(pair.applicant, {}).setdefault(topic_of(match.text).subject, {})
                same.setdefault(pair.application_id, (pair, match))
    return {
        applicant: sorted((_merged(list(same.values())) for same in topics.values()), key=lambda it: -it.points)[:most]
        for applicant, topics in askings.items()
    }


def _merged(askings: list[Asking]) -> OpenQuestion:
    """It is worded by the posting that asks for most, so that a yes holds for them all."""
    wording = max((match.text for _, match in askings), key=lambda text: (topic_of(text).amount, -len(text)))
    return OpenQuestion(
        text=as_question(wording),
        application_ids=tuple(pair.application_id for pair, _ in askings),
        knockouts=sum(match.priority == "knockout" for _, match in askings),
        points=round(sum(_points_at_stake(pair, match) for pair, match in askings), 1),
    )


def _points_at_stake(pair: Application, match: Match) -> float:
    """A no to a knockout costs the job. Any other answer moves the requirement's share of the points. Both count far
    more for a job near the top, which is where the applicant will apply."""
    lead = max(0, (pair.score or 0) - OTHER_FIELD)
    whole = PRIORITY_WEIGHT["must"] * requirement_counts(pair)[1] + PRIOR_WEIGHT
    points = lead if match.priority == "knockout" else REQUIREMENT_POINTS * PRIORITY_WEIGHT[match.priority] / whole
    return points * (lead / (100 - OTHER_FIELD)) ** 2
