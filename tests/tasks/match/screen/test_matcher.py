import pytest

from tests.samples import TODAY, applicant_from, brief_from, id_of
from tests.tasks.match.screen.documents import cv_with, posting
from vouched.tasks.match.screen.decide import match_all
from vouched.tasks.match.screen.matcher import Judgement, Judgements, apply_judgements, matcher_question
from vouched.tasks.match.screen.profile import build_profile

CV = cv_with(
    "Charted in Epic.",
    title="RN Case Manager",
    top="Requires visa sponsorship",
    more="## Licenses\n\n- RN license (expired 2022)\n- CDL, current\n\n## Also\n\n- Renewed with the board last week",
)


@pytest.fixture
def pair(tmp_path):
    def read(*wanted):
        applicant = applicant_from(tmp_path, CV)
        return applicant, match_all(brief_from(tmp_path, posting(wanted)), build_profile(applicant, TODAY))

    return read


def test_the_matcher_sees_every_knockout_and_must_with_what_code_found(pair):
    prompt = matcher_question(*pair("Valid CDL", "Epic", "Wound care", "An EHR is a plus"), TODAY, 1000).prompt

    assert "<requirements>\nR1 Valid CDL [met]\nR2 Epic [met]\nR3 Wound care\n</requirements>" in prompt


@pytest.mark.parametrize(
    ("wanted", "says", "cites", "expected"),
    [
        ("Epic", "partial", "Charted", ("partial", "Why.")),
        ("Epic", "missing", None, ("missing", "Why.")),
        ("Valid CDL", "unclear", None, ("unclear", "Why.")),
        ("Valid CDL", "missing", None, ("unclear", "Why.")),
        ("Wound care", "met", "Charted", ("met", "")),
        ("Wound care", "met", None, ("unclear", "")),
        ("Current RN license", "met", "Case Manager", ("missing", "The CV says that it is not held.")),
        ("Current RN license", "met", "expired", ("missing", "The CV says that it is not held.")),
        ("Current RN license", "met", "Renewed", ("met", "")),
        ("Authorized to work in the US", "unclear", None, ("missing", "The CV says that a permit is needed.")),
    ],
)
def test_the_matcher_may_correct_code_with_lines(pair, wanted, says, cites, expected):
    applicant, matches = pair(wanted)
    lines = [id_of(applicant.evidence, cites)] if cites else []
    answer = Judgements(judgements=[Judgement(requirement="R1", status=says, lines=lines, reason="Why.")])

    [match] = apply_judgements(applicant, matches, answer)

    assert (match.status, match.reason) == expected
