import pytest

from tests.pdfs import Pdf
from tests.samples import CV, PAGE, POSTING, write_files
from vouched.tasks.understand.folder.pairing import discover

SPECIFICATION = "# Person Specification\n\nBackend Engineer\n\n## Essential\n\n- Python\n- Experience with Terraform\n"
BROCHURE = "# Life on the quay\n\nHarbor Freightways gives everyone a bicycle.\n"
LINKS = "https://example.com/1\nhttps://example.com/2\n"


def posting(title="Backend Engineer", employer="Harbor Freightways"):
    return POSTING.replace("Backend Engineer", title).replace("Harbor Freightways", employer)


def tender(subject, buyer, due):
    return f"# Request for Proposals: {subject}\n\nIssued by the {buyer}.\n\nProposals are due {due}.\n"


def found(tmp_path, home, files):
    """Each brief's documents, and what was passed over, all by their paths within `home`."""
    write_files(write_files(tmp_path, {"cv.md": CV, "jobs/other.md": POSTING}) / home, files)
    inventory = discover(tmp_path)

    def within(path):
        return path.removeprefix(home).lstrip("/")

    briefs = {within(one.path): list(map(within, one.public)) for one in inventory.briefs if home in one.path}
    return briefs, {within(item.path): item for item in inventory.passed_over}


@pytest.mark.parametrize(
    "postings",
    [
        [posting(), posting("Baker", "Crumb"), posting("Nurse", "Aire Clinic")],
        [posting(), posting(employer="Crumb"), posting(employer="Aire Clinic")],
        [posting(), posting("Data Engineer"), posting("Head of Benefits")],
    ],
    ids=["unrelated", "one title", "one employer"],
)
def test_three_postings_in_a_subfolder_are_three_briefs(tmp_path, postings):
    files = dict(zip(["a.md", "b.md", "c.md"], postings, strict=True))

    assert found(tmp_path, "jobs/december", files) == ({name: [name] for name in files}, {})


def test_a_posting_is_not_lost_for_a_name_like_an_attachments(tmp_path):
    files = {"Form Energy.md": posting(employer="Form Energy"), "Crumb job spec.md": posting("Baker", "Crumb")}

    assert found(tmp_path, "jobs/december", files) == ({name: [name] for name in files}, {})


def test_subfolders_nest_and_hold_whatever_jobs_does(tmp_path):
    baker = Pdf().text(50, 50, "Baker", "Crumb", "Requirements", "- Three years of baking").bytes()
    files = {
        **{"2027/may/crumb.pdf": baker, "2027/may/harbor.html": PAGE, "2027/may/crumb benefits.md": BROCHURE},
        **{"2027/may/week 2/acme/posting.md": POSTING, "links/saved.txt": LINKS},
        **{"tables/list.csv": "id,title,description\n7,Cook,Cooks", "tables/one.md": POSTING},
        **{"single/one.md": POSTING, "single/later/two.md": posting("Baker", "Crumb")},
    }

    briefs, passed_over = found(tmp_path, "jobs/applied", files)

    assert briefs.pop("2027/may/crumb.pdf") == ["2027/may/crumb.pdf", "2027/may/crumb benefits.md"]
    assert set(briefs) == {
        *("2027/may/harbor.html", "2027/may/week 2/acme", "tables/list.csv#7", "tables/one.md"),
        *("links/saved.txt#https://example.com/1", "links/saved.txt#https://example.com/2", "single", "single/later"),
    }
    assert not passed_over


@pytest.mark.parametrize(
    "files",
    [
        {"Engineer.md": POSTING, "Person specification.md": SPECIFICATION, "Application form.md": "Name:"},
        {"1.md": POSTING, "2.md": SPECIFICATION, "3.md": BROCHURE},
        {"saved.md": POSTING, "printed.html": PAGE},
        {"advert.md": posting("Engineer"), "Job description.md": POSTING},
        {"job.md": POSTING, "team-mate.md": posting("Baker", "Crumb")},
    ],
    ids=["by names", "by content", "two formats", "advert and description", "job.* settles it"],
)
def test_a_posting_with_attachments_is_one_brief_at_its_folders_path(tmp_path, files):
    briefs, passed_over = found(tmp_path, "jobs/x", files)

    assert ({path: set(documents) for path, documents in briefs.items()}, passed_over) == ({"": set(files)}, {})


def test_what_lies_deeper_in_one_briefs_folder_is_no_second_brief(tmp_path):
    files = {"a.md": POSTING, "old/a.md": POSTING + "- Tea\n", "pay.csv": "grade,description\n1,Low"}

    briefs, passed_over = found(tmp_path, "jobs/x", files)

    assert (briefs, set(passed_over)) == ({"": ["a.md"]}, {"old/a.md", "pay.csv"})


def test_links_are_attachments_in_a_folder_that_is_named_for_the_employer(tmp_path):
    briefs, _ = found(tmp_path, "jobs/harbor", {"engineer.md": POSTING, "more.txt": LINKS})

    assert briefs == {"": ["engineer.md", "more.txt#https://example.com/1", "more.txt#https://example.com/2"]}


@pytest.mark.parametrize("other", [posting("Senior Backend Engineer"), LINKS], ids=["a like title", "links"])
def test_where_code_cannot_tell_it_says_how_to_settle_it(tmp_path, other):
    briefs, passed_over = found(tmp_path, "jobs/x", {"a.md": POSTING, "b.md": other})

    assert not briefs
    assert passed_over[""].is_error
    assert all(words in passed_over[""].reason for words in ("a.md, b.md", "job.md", "its own folder"))


def test_tenders(tmp_path):
    road = tender("Road Repair", "Town of Marlow", "March 4, 2027")
    meals = tender("School Meals", "City of Aire", "May 9, 2027")
    files = {
        **{"pack/a.md": road, "pack/b.md": "# Addendum No. 1\n\nProposals are due March 18, 2027."},
        **{"pack/c.md": "# Statement of Work\n\nThe contractor shall fill holes.", "pack/annexes/d.md": "A map."},
        **{"two/road.md": road, "two/meals.md": meals, "two/road annex.md": "A map."},
        **{"mixed/road.md": road, "mixed/meals.md": meals, "mixed/annex.md": "A map."},
        **{"settled/brief.md": road, "settled/last year.md": meals},
    }

    briefs, passed_over = found(tmp_path, "tenders/2027", files)

    assert briefs == {
        "pack": ["pack/a.md", "pack/b.md", "pack/c.md"],
        "two/road.md": ["two/road.md", "two/road annex.md"],
        "two/meals.md": ["two/meals.md"],
        "settled": ["settled/brief.md", "settled/last year.md"],
    }
    assert {path: item.is_error for path, item in passed_over.items()} == {"mixed": True, "pack/annexes/d.md": False}
