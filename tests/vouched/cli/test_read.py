import json

from tests.conftest import Vouched
from tests.samples import PAGE, write_files


def read(folder, *arguments):
    return Vouched(folder).command("read", *arguments)


def test_a_cv_as_json_and_for_a_person(folder):
    cv = json.loads(read(folder, folder / "cv.md", "--as", "cv", "--json").stdout)

    assert (cv["name"], cv["email"], cv["warnings"]) == ("Ada Quill", "ada@example.com", [])
    assert cv["links"] == ["https://example.com/ada", "https://example.com/runbook"]
    assert (cv["lines"][0]["text"], cv["lines"][0]["page"]) == ("Ada Quill", None)
    assert cv["experience"][1] == {
        "title": "Developer",
        "organisation": "Birch Retail",
        "dates": "2015 – 2019",
        "bullets": ["Wrote stock reports in SQL for 12 shops.", "Hired an agency to build the kiosk."],
    }
    assert "Developer · Birch Retail · 2015 – 2019 (2 bullets)" in read(folder, folder / "cv.md").stdout


def test_an_address_is_read_once_it_is_allowed(folder, site):
    url = site.serve("/job", PAGE)
    refused = read(folder, url)
    assert (refused.exit_code, f"add --allow-private {site.host}" in refused.stderr) == (2, True)

    brief = json.loads(read(folder, url, "--as", "brief", "--json", "--allow-private", site.host).stdout)
    assert (brief["title"], brief["organisation"]) == ("Backend Engineer", "Harbor Freightways")
    assert brief["requirements"][0] == {
        "text": "Python and PostgreSQL",
        "priority": "must",
        "years": None,
        "degree": None,
    }


def test_a_spreadsheet_gives_a_list_and_names_the_rows_that_fail(folder):
    write_files(folder, {"list.csv": "id,title,description\n1,Baker,Bakes\n2,Cook,\n"})
    result = read(folder, folder / "list.csv", "--json")
    assert [brief["title"] for brief in json.loads(result.stdout)] == ["Baker"]
    assert (result.exit_code, result.stderr) == (1, "list.csv#2: it has no description, and no link to one.\n")
