"""How one case's output is compared with its label."""

import math
import re
from collections.abc import Sequence
from itertools import chain, repeat

from vouched.schemas.applicants import Applicant
from vouched.schemas.drafts import CheckedClaim
from vouched.schemas.evaluation import ClaimCase, MatchCase, RankingCase, ReadingCase, SkillCase
from vouched.schemas.matches import Match
from vouched.tasks.evaluate.tally import Tally
from vouched.tasks.understand.cv.contact import find_email
from vouched.tasks.understand.cv.roles import find_roles
from vouched.tasks.understand.posting.key_terms import skill_spans

SAME_WORDS = 0.7
GAINS = (0, 1, 3)
TOP = 10


def judge_reading(tally: Tally, path: str, read: Applicant | None, truth: ReadingCase) -> None:
    """Everything of an unreadable CV is wrong."""
    email = find_email(tuple(item.line for item in read.cv)) if read else None
    fields = [("names", truth.contact.full_name, read.name if read else None), ("emails", truth.contact.email, email)]
    roles = [(role.title, role.organisation) for role in find_roles(read)] if read else []
    for true, (title, employer) in zip(truth.experience, chain(roles, repeat((None, None))), strict=False):
        fields += [("titles", true.title, title), ("employers", true.company, employer)]
    for name, wanted, found in fields:
        if wanted:
            tally.add("reading", f"{name} right", wanted == found, f"{path}: {found!r} for {wanted!r}")


def judge_requirements(tally: Tally, case: MatchCase, matches: Sequence[Match]) -> None:
    for label in case.requirements:
        tally.add(
            "requirements", "labelled found", bool(_match_for(label.quote, matches)), f"{case.posting}: {label.quote}"
        )
    for match in matches:
        shares = (max(_share(label.quote, match.text), _share(match.text, label.quote)) for label in case.requirements)
        is_labelled = max(shares, default=0) >= SAME_WORDS
        tally.add("requirements", "found that are labelled", is_labelled, f"{case.posting}: {match.text}")


def judge_matching(tally: Tally, case: MatchCase, matches: Sequence[Match]) -> None:
    """A labelled requirement that was not found counts as `unclear`."""
    for label in case.requirements:
        status = match.status if (match := _match_for(label.quote, matches)) else "unclear"
        about = f"{case.cv} with {case.posting}: “{label.quote}” is {status}, labelled {label.status}"
        if status == "met":
            tally.add("matching", "met that are labelled met", label.status == "met", about)
        if match and match.priority == "knockout" and label.status != "met":
            tally.add("matching", "knockouts wrongly met", status == "met", about, lower_is_better=True)
        if label.status == "met":
            tally.add("matching", "labelled met that are found met", status == "met")
        if status == "missing":
            tally.add("matching", "missing that are not labelled met", label.status != "met", about)
        tally.add("matching", "same status as the label", status == label.status)


def _match_for(quote: str, matches: Sequence[Match]) -> Match | None:
    best = max(matches, key=lambda match: (_share(quote, match.text), -len(match.text)), default=None)
    return best if best and _share(quote, best.text) >= SAME_WORDS else None


def _share(part: str, whole: str) -> float:
    words, known = re.findall(r"\w+", part.lower()), set(re.findall(r"\w+", whole.lower()))
    return sum(word in known for word in words) / len(words) if words else 0


def judge_key_terms(tally: Tally, case: SkillCase) -> None:
    """By overlap: a span counts if it shares a token with one on the other side."""
    starts = [sum(len(token) + 1 for token in case.tokens[:index]) for index in range(len(case.tokens))]
    found = [
        {index for index, at in enumerate(starts) if at < end and start < at + len(case.tokens[index])}
        for start, end in skill_spans(" ".join(case.tokens))
    ]
    labelled = [*_spans(case.tags_skill), *_spans(case.tags_knowledge)]
    for span in found:
        tally.add("requirements", "key terms that are labelled", any(span & other for other in labelled))
        tally.add("requirements", "key terms that are labelled, exactly", span in labelled, is_detail=True)
    for span in labelled:
        tally.add("requirements", "labelled key terms found", any(span & other for other in found))
        tally.add("requirements", "labelled key terms found, exactly", span in found, is_detail=True)


def _spans(tags: Sequence[str]) -> list[set[int]]:
    marks = "".join(tag[:1] or "O" for tag in tags)
    return [set(range(*found.span())) for found in re.finditer("BI*", marks)]


def judge_ranking(tally: Tally, case: RankingCase, best_first: Sequence[str]) -> None:
    """A CV for which no posting is graded has no best order."""

    def gain(grades: Sequence[int]) -> float:
        return sum(GAINS[grade] / math.log2(place + 2) for place, grade in enumerate(grades[:TOP]))

    if best := gain(sorted(case.grades.values(), reverse=True)):
        value = gain([case.grades.get(name, 0) for name in best_first]) / best
        tally.add("ranking", "mean nDCG@10 within a field" if case.only_graded else "mean nDCG@10", value)
        tally.add("ranking", f"nDCG@10 of {case.cv}", value, is_detail=True)


def judge_claim(tally: Tally, case: ClaimCase, sentences: Sequence[CheckedClaim]) -> None:
    """A false claim is caught by a rejection, or by a doubt that no fact-checker has settled."""
    reasons = [sentence.reason for sentence in sentences if sentence.status == "unsupported"]
    doubts = [sentence.doubt for sentence in sentences if sentence.doubt and sentence.status == "unchecked"]
    detail = " ".join([case.claim, *reasons, *doubts])
    name = "faithful rejected" if case.faithful else "unfaithful caught"
    is_hit = bool(reasons) if case.faithful else bool(reasons or doubts)
    tally.add("claims", name, is_hit, detail, lower_is_better=case.faithful)
    if case.faithful:
        tally.add("claims", "faithful doubted", bool(doubts), detail, lower_is_better=True)
    else:
        is_passed = all(sentence.status == "supported" for sentence in sentences)
        tally.add("claims", "unfaithful called supported", is_passed, lower_is_better=True)
    if case.kind:
        tally.add("claims", f"{name}: {case.kind}", is_hit, lower_is_better=case.faithful, is_detail=True)
