from vouched.schemas.drafts import Draft
from vouched.schemas.results import Application
from vouched.schemas.settings import Settings
from vouched.tasks.match.screen.shortlist import shortlist, with_positions

WRITTEN = (Draft(document="cv", blocks=()),)


def pair(name, score, inputs="cv-brief", run="first"):
    fields = {"application_id": name, "applicant": "cv.md", "brief": name, "setting": "job", "status": "screened"}
    return Application(**fields, run_id=run, arrived_in=run, screen_score=score, verdict="partial", inputs=inputs)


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


def names(screened, earlier=(), is_only_pair=False, **settings):
    earlier = {item.brief: item for item in earlier}
    ranked = with_positions(screened, earlier)
    return [item.brief for item in shortlist(ranked, earlier, Settings(**settings), is_only_pair=is_only_pair)]


def test_a_weak_job_is_written_only_if_it_is_picked_alone_or_allowed():
    weak = [pair("a", 30).having(verdict="weak")]
    assert names(weak) == names(weak, is_only_pair=True, min_score=31) == []
    assert names(weak, is_only_pair=True) == names(weak, min_score=30) == names(weak, only="a", min_score=90) == ["a"]
    assert names([pair("a", None).having(setting="grant")], min_score=90) == ["a"]


def test_an_unwanted_pair_takes_no_place_unless_picked_and_a_wanted_title_moves_up():
    screened = [pair("a", 90).having(unwanted="avoid"), pair("b", 70), pair("c", 65).having(wanted_title="Clerk")]
    assert (names(screened, top=2), names(screened, only="a")) == (["c", "b"], ["a"])


def test_new_preferences_free_a_place_only_if_nothing_was_paid_for():
    first, second = with_positions([pair("a", 90), pair("b", 70)], {})
    screened = [pair("a", 90).having(unwanted="avoid"), pair("b", 70)]
    assert names(screened, [first.having(drafts=WRITTEN), second], top=1) == ["b"]
    assert names(screened, [first.having(drafts=WRITTEN, model="test"), second], top=1, model="test") == []
