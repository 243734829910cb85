import pytest

from tests.samples import PAGE, POSTING, write_files
from vouched.tasks.understand.folder.pairing import discover


@pytest.mark.parametrize("home", ["jobs", "jobs/acme", "sources"])
@pytest.mark.parametrize(
    ("parts", "reference"),
    [
        ("page_files", ""),
        ("page-Dateien", ""),
        ("Old name & co_bestanden", '<script src="./Old%20name%20&amp;%20co_bestanden/app.js"></script>'),
    ],
)
def test_a_saved_page_with_its_folder_is_one_document(folder, home, parts, reference):
    write_files(folder / home, {"page.html": PAGE + reference, f"{parts}/frame.html": "<p>Ad", f"{parts}/app.js": "1"})

    found = discover(folder)

    read = {path for pair in found.pairs for path in (*pair.brief.public, *pair.applicant.sources)}
    assert (read, found.passed_over) == ({"jobs/harbor.md", f"{home}/page.html"}, ())


def test_a_briefs_folder_with_a_like_name_is_still_a_brief(folder):
    index = PAGE + '<a href="acme-london/posting.html">London</a>'
    write_files(folder / "jobs", {"acme.html": index, "acme-london/posting.html": PAGE, "acme-york/a.md": POSTING})

    assert {brief.path for brief in discover(folder).briefs} == {
        *("jobs/harbor.md", "jobs/acme.html", "jobs/acme-london", "jobs/acme-york")
    }
