from tests.samples import CV, applicant_from, brief_from
from vouched.tasks.draft.forms import write_without_model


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
