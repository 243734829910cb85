"""Input that is far longer or deeper than usual. A rule that takes quadratic time makes these run for minutes."""

import pytest

from tests.samples import PAGE, POSTING, brief_from, texts, write_files
from vouched.schemas.folder import BriefFiles
from vouched.tasks.understand.brief import read_brief


@pytest.mark.parametrize(("unit", "name"), [("a", "job.md"), ("-", "job.txt"), ("QUJD+/x9", "job.txt")])
def test_a_posting_with_a_token_of_160_000_characters_is_read(tmp_path, unit, name):
    token = unit * (160_000 // len(unit))

    brief = brief_from(tmp_path, POSTING.replace("- Terraform", f"- Terraform\n- See {token} here"), name)

    assert "Terraform" in [requirement.text for requirement in brief.requirements]


@pytest.mark.parametrize("unit", ["A", "."])
def test_a_tender_with_such_a_token_is_read(tmp_path, unit):
    write_files(tmp_path, {"rfp.txt": f"Road Repair\nIssued by the Town of Marlow.\nsee {unit * 160_000}x here"})

    brief = read_brief(tmp_path, BriefFiles(path="rfp.txt", setting="procurement", public=("rfp.txt",)))

    assert brief.organisation == "Town of Marlow"


@pytest.mark.parametrize(("tag", "count"), [("<font size=2>", 400), ("<div><b>", 600)])
def test_a_page_with_hundreds_of_unclosed_tags_is_read(tmp_path, tag, count):
    page = PAGE.replace("<h1>", f"{tag * count}<h1>") + "<p hidden>Secret</p>"

    assert texts(brief_from(tmp_path, page, "a.html")) == texts(brief_from(tmp_path, PAGE, "b.html"))
