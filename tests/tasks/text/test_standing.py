import pytest

from vouched.tasks.text.standing import pieces


@pytest.mark.parametrize(
    ("line", "words", "standing"),
    [
        ("Let in the contractor who did the asbestos removal", "asbestos", "others"),
        ("Booked an outside firm to perform lift maintenance", "lift", "others"),
        ("Was inspected twice a year by the council", "inspected", "others"),
        ("Worked as a contractor to install lifts", "lifts", "own"),
        ("Was asked by the board to audit the books", "audit", "own"),
    ],
)
def test_work_that_an_outsider_did_or_that_was_done_to_the_writer_is_not_theirs(line, words, standing):
    assert [piece.standing for piece in pieces(line) if words in piece.text] == [standing]
