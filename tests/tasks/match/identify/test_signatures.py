import pytest

from tests.samples import CV, POSTING, applicant_from, brief_from
from vouched.schemas.results import Application
from vouched.tasks.match.identify.postings import recognise_briefs
from vouched.tasks.match.identify.signatures import BriefSignature, CvSignature

OTHER_WORK = "## Experience\n\n### Baker, Crust\n2010 – 2020\n\n- Baked bread for four cafes each morning before six.\n"


@pytest.mark.parametrize(
    ("second", "is_same"),
    [
        (CV.replace("12 shops", "14 shops"), True),
        (CV.replace("Ada Quill", "DR. ADA M. QUILL"), True),
        (CV.replace("ada@example.com", "quill@example.org"), True),
        (f"# Ada Quill\n\nADA@example.com\n\n{OTHER_WORK}", True),
        (f"# Ada Quill\n\nquill@example.org\n\n{OTHER_WORK}", False),
        (f"# Ada Quill\n\n{OTHER_WORK}", False),
        (CV.replace("Ada Quill", "Bo Marsh"), False),
        (CV.replace("Ada Quill", "Ada Marsh"), False),
        (CV.replace("Ada Quill", "Ada"), False),
    ],
)
def test_two_cvs_are_one_person_only_beyond_doubt(tmp_path, second, is_same):
    one, two = (CvSignature.of(applicant_from(tmp_path, text)) for text in (CV, second))

    assert (one.is_same_person(two), two.is_same_person(one)) == (is_same, is_same)


PIER = POSTING.replace("Harbor Freightways", "Pier Parcels")
BAKER = "# Baker\n\nCrust\n\n## Requirements\n\n- Two years of baking bread\n- Early starts\n"
LONGER = POSTING + "- Dental cover\n"


@pytest.mark.parametrize(
    ("before", "now", "expected"),
    [
        ({"a": POSTING, "b": PIER}, {"a": PIER, "b": POSTING}, {"a": "b", "b": "a"}),
        ({"a": POSTING}, {"a": LONGER}, {"a": "a"}),
        ({"a": POSTING}, {"b": LONGER}, {"b": "a"}),
        ({"a": POSTING}, {"a": BAKER}, {"a": None}),
        ({"a": POSTING}, {"b": PIER}, {"b": None}),
        ({"a": POSTING}, {"a": POSTING, "b": POSTING}, {"a": "a", "b": None}),
        ({"a": POSTING}, {"a": BAKER, "b": POSTING}, {"a": None, "b": "a"}),
    ],
)
def test_a_posting_is_followed_by_its_content(tmp_path, before, now, expected):
    def signed(postings):
        return {path: BriefSignature.of(brief_from(tmp_path, text)) for path, text in postings.items()}

    fixed = {"run_id": "", "arrived_in": "", "applicant": "cv.md", "setting": "job", "status": "screened"}
    rows = [
        Application(application_id=path, brief=path, brief_id=path, brief_signature=signature.as_json(), **fixed)
        for path, signature in signed(before).items()
    ]

    found = recognise_briefs(signed(now), lambda path: False, rows)

    assert {path: known if known in before else None for path, known in found.items()} == expected
