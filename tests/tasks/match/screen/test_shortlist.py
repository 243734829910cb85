from vouched.schemas.drafts import Draft
from vouched.schemas.results import Application
from vouched.schemas.settings import Settings
from vouched.tasks.match.screen.shortlist import shortlist, with_positions

WRITTEN = (Draft(document="cv", blocks=()),)


def pair(name, score, inputs="cv-brief", run="first"):
    fields = {"application_id": name, "applicant": "cv.md", "brief": name, "setting": "job", "status": "screened"}
    return Application(**fields, run_id=run, arrived_in=run, screen_score=score, verdict="weak", inputs=inputs)


def chosen(screened, written, top):
    """`written` are the names that the first run wrote for, out of a, b and c in that order of fit."""
    first = with_positions([pair("a", 30), pair("b", 20), pair("c", 10)], {})
    earlier = {item.brief: item.having(drafts=WRITTEN if item.brief in written else ()) for item in first}
    return [item.brief for item in shortlist(with_positions(screened, earlier), earlier, Settings(top=top))]


def test_an_edited_posting_is_written_again_and_moves_no_other():
    assert chosen([pair("a", 5, "cv-edited"), pair("b", 20), pair("c", 10)], written="a", top=1) == ["a"]


def test_after_an_edit_to_the_cv_only_the_top_are_written():
    screened = [pair(name, score, "edited-brief") for name, score in (("a", 10), ("b", 30), ("c", 20))]
    assert chosen(screened, written="abc", top=1) == ["b"]


def test_raising_top_adds_the_next_and_a_newcomer_has_its_own_turn():
    screened = [pair("a", 30), pair("b", 20), pair("c", 10), pair("new", 1, run="second")]
    assert chosen(screened, written="a", top=2) == ["b", "new"]


def test_a_pair_that_only_a_new_version_can_score_is_not_written_for_until_it_changes():
    earlier = {item.brief: item for item in with_positions([pair("a", None)], {})}

    for inputs, expected in (("cv-brief", []), ("cv-edited", ["a"])):
        ranked = with_positions([pair("a", 60, inputs)], earlier)
        assert [item.brief for item in shortlist(ranked, earlier, Settings())] == expected
