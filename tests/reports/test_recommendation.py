import pytest

from tests.ranked import asked, pair
from vouched.reports.recommendation import recommend
from vouched.reports.wording import evidence_remark
from vouched.reports.working import steps
from vouched.schemas.matches import ScorePart

MET, UNCLEAR = asked("SQL", "met"), asked("Tax", "unclear")
LICENCE = asked("A nursing licence.", "missing", priority="knockout")
TOO_SENIOR = ScorePart(name="Level", value=0.2, weight=-100, working="This job looks above your level: it leads.")


@pytest.mark.parametrize(
    ("score", "changes", "sentence"),
    [
        (77, {}, "Worth applying: your documents show all of the 2 things that it requires."),
        (
            88,
            {"verdict": "partial", "requirements": (MET, UNCLEAR, UNCLEAR.having(priority="nice"))},
            "Apply if you can show more: it is your kind of work, but so far your documents show 1 of the 2 things "
            "that it requires.",
        ),
        (
            40,
            {"requirements": (MET, UNCLEAR)},
            "Read it yourself: Vouched could not tell whether you meet 1 of the 2 things that it requires.",
        ),
        (40, {"working": (TOO_SENIOR,)}, "Probably not worth applying: it looks above your level."),
        (
            60,
            {"verdict": "ineligible", "requirements": (LICENCE,)},
            "Ruled out: it insists on “A nursing licence”, which your documents do not meet.",
        ),
        (90, {"status": "closed"}, "Too late to apply: this posting has closed."),
        (90, {"unwanted": "places: it is in Dallas"}, "Not what you are looking for: it is in Dallas."),
        (90, {"in_folder": False}, "Check that it is still open: this posting is no longer in your folder."),
        (None, {}, "Read it yourself: Vouched found no requirements in it."),
    ],
)
def test_the_advice_says_whether_to_apply_and_why(score, changes, sentence):
    assert str(recommend(pair("Ada", "Clerk", score, **{"requirements": (MET, MET)} | changes))) == sentence


def test_the_working_has_no_formula_and_its_whole_points_add_up_to_the_score_as_shown():
    as_of_0_3_0 = (
        ScorePart(name="Requirements", value=0.69, weight=40, working="(2.1 + 0.6) of (4.0 + 2) weighted points"),
        ScorePart(name="Key terms", value=0.99, weight=10, working="2 of 2 in the CV: GAAP, GAAP"),
        ScorePart(name="Field", value=0.91, weight=50, working="the CV's work and this job's are 0.63 alike"),
    )
    working = (*as_of_0_3_0, TOO_SENIOR.having(value=0.052))

    assert steps(pair("Ada", "Clerk", 77.8, working=working, requirements=(MET, UNCLEAR))) == [
        ("What it asks for", "27 of 40", "1 of 2 met, 1 not clear from your documents."),
        ("Its key words", "10 of 10", "How many of the posting's key words your CV has."),
        ("The kind of work", "45 of 50", "How alike your work and this job are."),
        ("Seniority", "−5", TOO_SENIOR.working),
    ]


def test_that_no_line_shows_a_requirement_is_said_only_if_there_is_none():
    matches = (UNCLEAR, asked("Tax", "unclear", evidence="Filed returns."), asked("Tax", "unclear", "Expired."), MET)
    assert list(map(evidence_remark, matches)) == ["No line plainly shows it.", "The likeliest lines:", "Expired.", ""]
