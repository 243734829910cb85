import pytest

from tests.samples import POSTING, write_files
from vouched.tasks.ingest.discover.lists import briefs_in_file
from vouched.tasks.understand.brief import read_brief

JOBSPY = (
    "id,site,job_url,title,company,location,min_amount,max_amount,currency,interval,description\n"
    'in-1,indeed,https://example.com/1,Baker,Café Crumb,"Akron, OH",20.0,24.0,USD,hourly,'
    '"**Requirements**\n\n* 3\\+ years of baking\n* Nights"\n'
    "li-2,linkedin,https://example.com/2,Cook,Pan,,,,,,\n"
)


def briefs(folder, content, name="list.csv"):
    return briefs_in_file(write_files(folder, {name: content}), name, "job")


@pytest.mark.parametrize(
    "saved",
    [
        JOBSPY,
        JOBSPY.replace("\n", "\r\n").encode("cp1252"),
        JOBSPY.replace(",", "\t").replace("Akron\t", "Akron,").encode("utf-16"),
        "sep=;\n" + JOBSPY.replace(",", ";").replace("Akron;", "Akron,"),
        "\ufeffJobs for May,,\n,,\n"
        + JOBSPY.replace("job_url,title,company", "Job URL, JOB TITLE,Employer")
        + ",,,\n\n",
    ],
    ids=["clean", "windows", "unicode text", "semicolons", "title rows"],
)
def test_a_spreadsheet_gives_the_same_briefs_however_it_was_saved(tmp_path, saved):
    baker, cook = briefs(tmp_path, saved)

    brief = read_brief(tmp_path, baker)
    assert (brief.path, brief.title, brief.organisation) == ("list.csv#in-1", "Baker", "Café Crumb")
    assert (brief.place, brief.pay) == ("Akron, OH", "20 to 24 USD hourly")
    assert [requirement.text for requirement in brief.requirements] == ["3+ years of baking", "Nights"]
    assert (baker.links, cook.links) == ({}, {"list.csv#li-2": "https://example.com/2"})


def test_a_row_without_an_id_is_named_by_its_words_and_never_by_its_number(tmp_path):
    rows = ["Baker,Crumb,Bakes", "Cook,Pan,Cooks", "Cook,Pan,Cooks"]
    for order in (rows, rows[::-1]):
        found = briefs(tmp_path, "\n".join(["title,company,description", *order]))
        assert sorted(brief.path for brief in found) == ["list.csv#Crumb Baker", "list.csv#Pan Cook"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("name,age\nBo,4", "no header row names"),
        ('title,description\nBaker,"Bakes\nCook,Cooks', "is not valid CSV"),
        ("title,description\nBaker,Bakes, ices", "line 2 has more cells"),
    ],
)
def test_a_spreadsheet_that_cannot_be_read_right_says_why(tmp_path, content, cause):
    (brief,) = briefs(tmp_path, content)
    assert cause in brief.problem


def test_files_of_links(tmp_path):
    one, two = "https://example.com/1", "https://example.com/2"
    shortcut = briefs(tmp_path, f"[InternetShortcut]\r\nURL={one}\r\n", "a.url")
    listed = briefs(tmp_path, f"To apply for\n\n- [Baker]({one})\n{two} (Pan)\n{two}\n", "a.md")
    posting = briefs(tmp_path, f"# Baker\nWe bake.\n{one}", "a.txt")

    assert [brief.links for brief in shortcut] == [{"a.url": one}]
    assert [brief.links for brief in listed] == [{f"a.md#{one}": one}, {f"a.md#{two}": two}]
    assert [(brief.path, brief.links) for brief in posting] == [("a.txt", {})]


ONE, TWO = "https://example.com/jobs/1?ref=a", "https://example.com/wiki/Cook_(night)"


@pytest.mark.parametrize(
    "text",
    [
        f"Harbor: {ONE}\nPan: {TWO}",
        f"Jobs for May\n\nHarbor Freightways\nBackend Engineer\n{ONE}\n\nPan\n{TWO}\n",
        f"{ONE}\nThis one needs five years of experience, so ask Bo first.\n{TWO}\nCloses on Friday.",
        f"# Saved\n\n## Education\n\n1. **Harbor** – [Engineer]({ONE}), remote\n\n## [Cook]({TWO})\n# https://old.example",
        f"• {ONE}, which looks good.\n• Pan (<{TWO}>).",
        f"| Employer | Link |\n|---|---|\n| Harbor |{ONE}|\n| Pan | {TWO} |",
        f"Harbor: {ONE}\r\nPan: {TWO}".encode("utf-16"),
    ],
    ids=["labels", "names above", "remarks", "markdown", "bullets", "table", "unicode text"],
)
def test_each_link_of_a_list_is_a_brief_whatever_stands_around_it(tmp_path, text):
    assert [brief.links for brief in briefs(tmp_path, text, "a.md")] == [{f"a.md#{url}": url} for url in (ONE, TWO)]


@pytest.mark.parametrize(
    "text",
    [
        f"{ONE}\n\n{POSTING}\nApply: {TWO}",
        f"Baker\nCrumb\nYou must have three years of baking.\nApply: {ONE}\nAbout us: {TWO}",
        f"Source: {ONE}\n# Baker\n## Requirements\n- Bread\n- Nights\nApply: {TWO}",
        f"Baker at Crumb. You must have three years of baking, and like nights. Apply at {ONE}",
    ],
)
def test_a_posting_with_links_in_it_is_a_posting(tmp_path, text):
    assert [(brief.path, brief.links) for brief in briefs(tmp_path, text, "a.md")] == [("a.md", {})]
