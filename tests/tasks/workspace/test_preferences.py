import pytest

from tests.samples import CV, POSTING, write_files
from vouched.schemas.preferences import BrokenPreferences
from vouched.schemas.workspaces import Refused
from vouched.tasks.understand.folder.pairing import discover
from vouched.tasks.workspace.preferences import set_preferences


def test_a_change_keeps_comments_and_a_mistake_writes_nothing(folder):
    file = folder / "Search.TOML"
    file.write_text('# Mine\nRemote = "no"  # for now\n\navoid = [“Acme”]\nwithin_km = 5\n', encoding="utf-16")
    (applicant,) = discover(folder).applicants

    changed = set_preferences(folder, applicant, {"remote": "ok", "within_km": None, "titles": ['A "B"']})
    expected = '# Mine\nRemote = "ok"  # for now\n\navoid = ["Acme"]\ntitles = ["A \\"B\\""]\n'
    assert (file.read_text(encoding="utf-8"), changed.titles) == (expected, ('A "B"',))

    with pytest.raises(BrokenPreferences):
        set_preferences(folder, applicant, {"remote": "no", "min_pay": "lots"})
    assert file.read_text(encoding="utf-8") == expected


def test_in_a_group_only_an_applicant_with_a_folder_has_preferences(tmp_path):
    files = {"cvs/ada/cv.md": CV, "cvs/bo.md": CV, "jobs/a.md": POSTING}
    write_files(tmp_path, files | dict.fromkeys(["cvs/search.toml", "jobs/search.toml.txt"], 'remote = "no"'))
    bo, ada = discover(tmp_path).applicants

    set_preferences(tmp_path, ada, {"remote": "only"})
    with pytest.raises(Refused):
        set_preferences(tmp_path, bo, {"remote": "only"})

    found = discover(tmp_path)
    assert [(pair.applicant.search, pair.brief.path) for pair in found.pairs] == [
        (None, "jobs/a.md"),
        ("cvs/ada/search.toml", "jobs/a.md"),
    ]
    assert [item.path for item in found.passed_over if "whose preferences" in item.reason] == [
        "cvs/search.toml",
        "jobs/search.toml.txt",
    ]
