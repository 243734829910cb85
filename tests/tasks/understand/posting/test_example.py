from tests.samples import EXAMPLE
from vouched.tasks.understand.brief import read_brief
from vouched.tasks.understand.folder.pairing import discover


def test_an_employer_above_a_labelled_title_is_found():
    files = next(pair.brief for pair in discover(EXAMPLE).pairs if "alder-bend" in pair.brief.path)
    assert read_brief(EXAMPLE, files).organisation == "Alder Bend Health"
