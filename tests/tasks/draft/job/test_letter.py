import pytest

from tests.samples import CV, POSTING, applicant_from, brief_from, brief_with_notes, write_files
from tests.written import LETTER, documents
from vouched.schemas.folder import BriefFiles

NAMED = POSTING.replace("## Benefits", "To apply, send your CV to Maria Ortiz at jobs@example.com.\n\n## Benefits")


def lines_of(tmp_path, cv=CV, posting=POSTING, **answer):
    brief = brief_from(tmp_path, posting).having(organisation="Harbor Freightways")
    return documents(applicant_from(tmp_path, cv), brief, **answer)[1].text.splitlines()[2:]


def test_a_letter_has_a_date_the_employer_and_the_addressee(tmp_path):
    assert lines_of(tmp_path, posting=NAMED, addressee="Maria Ortiz") == [
        "15 January 2027",
        "Maria Ortiz",
        "Harbor Freightways",
        "Dear Maria Ortiz,",
        "I am applying for the role. I trained 20 staff.",
        "Thank you for your time.",
        "Sincerely,",
        "Ada Quill",
    ]
    assert lines_of(tmp_path, CV.replace("Leeds", "Katy, TX"))[0] == "January 15, 2027"


@pytest.mark.parametrize("addressee", ["Ms. Ortiz", "Mario Ortiz", "Maria Ortiz at jobs@example.com", "small shops"])
def test_an_addressee_must_be_a_name_that_the_posting_has(tmp_path, addressee):
    assert lines_of(tmp_path, posting=NAMED, addressee=addressee)[1:3] == ["Harbor Freightways", "Dear Hiring Manager,"]


def test_with_nobody_named_it_greets_the_team_and_gives_the_job_that_its_opening_names(tmp_path):
    letter = ["I am applying for the Backend Engineer role. []", *LETTER]
    assert lines_of(tmp_path, letter=letter, addressee="Hiring Team")[1:4] == [
        "Harbor Freightways",
        "Re: Backend Engineer",
        "Dear Hiring Team,",
    ]


def test_a_greeting_and_a_farewell_are_not_doubled(tmp_path):
    assert lines_of(tmp_path, letter=["Dear team,", *LETTER, "Kind regards,"]) == lines_of(tmp_path)


def test_the_frame_is_in_the_language_of_the_cv(tmp_path):
    cv = "# Ada Quill\n\nada@example.com\n\n## Profil\n\nJe forme des équipes et les suis avec soin.\n"
    letter = ["Je forme des équipes. [{Je forme}] Je les suis avec soin. [{Je forme}] Merci de votre attention. []"]
    lines = lines_of(tmp_path, cv, letter=letter)
    assert (lines[0], lines[2], lines[-2]) == ("15/01/2027", "Madame, Monsieur,", "Cordialement,")


def test_what_only_the_applicant_knows_comes_from_their_notes_and_is_marked(tmp_path):
    folder = write_files(tmp_path, {"job.md": POSTING, "notes/a.md": "Priya Nair suggested that I apply.\n"})
    brief = brief_with_notes(folder, BriefFiles(path="job.md", public=("job.md",), notes=("notes/a.md",)))
    letter = ["Priya Nair suggested that I write to you. [{Priya}]", *LETTER]

    _, written = documents(applicant_from(tmp_path), brief, letter=letter)

    (claim,) = (claim for block in written.blocks for claim in block.claims if "Priya" in claim.text)
    assert (claim.kind, claim.evidence[0].document) == ("note", "notes/a.md")


def test_the_letter_is_mended_around_a_removed_sentence(tmp_path):
    letter = [
        "I am applying to Globex. [] You move parcels. [{parcels}]",
        "I trained 45 staff. [{20 staff}] There I trained staff on the runbook. [{20 staff}] "
        "In addition, I wrote stock reports in SQL. [{stock reports}] There I trained 20 staff. [{20 staff}] "
        "I trained twenty staff. [{20 staff}]",
        "I will call Globex. []",
    ]
    assert lines_of(tmp_path, letter=letter)[4:-2] == [
        "I am writing to apply for the position of Backend Engineer. You move parcels.",
        "I wrote stock reports in SQL. I trained twenty staff.",
        "Thank you for considering my application.",
    ]


def test_an_addressee_may_stand_after_attn_and_have_letters_after_their_name(tmp_path):
    posting = f"{POSTING}- Traditional mail: Attn: Maria Ortiz, Ph.D., 1 Dock Road\n"
    assert lines_of(tmp_path, posting=posting, addressee="Maria Ortiz, Ph.D.")[3] == "Dear Maria Ortiz,"


def test_a_letter_may_rest_on_what_the_employer_says_of_itself(tmp_path):
    about = "## About us\n\nWe have carried parcels on the Aire since the first barge, Old Meg, was launched.\n\n## Req"
    letter = [*LETTER, "Your first barge was Old Meg. [{first barge}]"]
    assert "Your first barge was Old Meg." in lines_of(
        tmp_path, posting=POSTING.replace("## Req", about), letter=letter
    )
