import pytest

from tests.samples import CV, TODAY, applicant_from, brief_from
from vouched.tasks.draft.forms import write_without_model
from vouched.tasks.match.screen.decide import match_all
from vouched.tasks.match.screen.profile import build_profile


def test_only_bullets_that_do_nothing_for_any_employer_are_left_out(tmp_path):
    more = "- Watered the plants.\n- Led the fire drills.\n- Cut paper waste by 9%.\n\n### Developer"
    applicant = applicant_from(tmp_path, CV.replace("\n### Developer", more))

    cv, letter = write_without_model(applicant, brief_from(tmp_path), ())

    assert [quote.text for quote in cv.left_out] == ["Watered the plants."]
    assert letter.is_outline
    assert "Senior Engineer, Tallow Systems\n- Built the invoicing service" in letter.text


def test_a_referee_is_not_in_the_letterhead(tmp_path):
    applicant = applicant_from(tmp_path, f"{CV}\n## References\n\nDr Bob Stone, bob@example.com, 555-123-4567\n")
    cv, letter = write_without_model(applicant, brief_from(tmp_path), ())
    assert ("Bob Stone" in cv.text, "Bob Stone" in letter.text) == (True, False)


def test_what_the_posting_screens_for_comes_first_and_a_lead_bullet_stays_in_front(tmp_path):
    more = "\n## Skills\n\n- Spoken: French, Welsh, Urdu\n- Tools: Excel, Word, Terraform\n"
    applicant, brief = applicant_from(tmp_path, CV + more), brief_from(tmp_path)

    cv, _ = write_without_model(applicant, brief, match_all(brief, build_profile(applicant, TODAY)))

    assert "Skills\n- Tools: Terraform, Excel, Word\n- Spoken: French, Welsh, Urdu\nExperience" in cv.text
    assert "by 40%.\n- Organised the office book club.\n" in cv.text


@pytest.mark.parametrize(
    "skills", ["Excel, Word, Terraform (basic)", "Excel, Word, no Terraform", "Excel, Word and Terraform"]
)
def test_a_list_whose_order_may_mean_something_is_left_alone(tmp_path, skills):
    cv, _ = write_without_model(applicant_from(tmp_path, f"{CV}\n## Skills\n\n{skills}\n"), brief_from(tmp_path), ())
    assert skills in cv.text
