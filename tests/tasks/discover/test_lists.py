import pytest

from tests.samples import write_files
from vouched.tasks.discover.lists import briefs_in_file
from vouched.tasks.requirements.brief import read_brief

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
