import pytest

from vouched.tasks.understand.posting.key_terms import skill_spans


@pytest.mark.parametrize("conjunction", ["or", "and", "and/or", "OR"])
def test_no_part_of_a_conjunction_joins_the_next_term(conjunction):
    sentence = f"Four years in retail {conjunction} analytics engineering."
    assert [sentence[start:end] for start, end in skill_spans(sentence)] == ["retail", "analytics engineering"]
