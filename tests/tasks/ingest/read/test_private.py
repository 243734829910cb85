import pytest

from tests.samples import texts, write_files
from vouched.tasks.ingest.read.files import read_document

LONG = "they sacked two of the leads in the spring, and the third has gone to"


@pytest.mark.parametrize("name", ["notes.md", "notes.txt"])
@pytest.mark.parametrize(
    "private",
    [
        "Private: they sacked two leads. Nobody knows why.",
        "private : they sacked two leads",
        "- PRIVATE: they sacked two leads\n    - Nobody knows why",
        "**Private:** they sacked two leads",
        "Private:\n- They sacked two leads\n- Nobody knows why",
        f"Private: {LONG}\nGlobex for more money.",
    ],
)
def test_a_private_line_goes_with_all_that_continues_it(tmp_path, name, private):
    write_files(tmp_path, {name: f"Be brief.\n\n{private}\n\nLead with the private sector work.\n"})

    assert texts(read_document(tmp_path, name)) == ["Be brief.", "Lead with the private sector work."]


def test_a_mark_within_a_paragraph_or_as_a_heading(tmp_path):
    write_files(tmp_path, {"n.md": "Be brief. Private: I am tired.\n\n## Private\n\nA secret.\n\n## Tone\n\nWarm.\n"})

    assert texts(read_document(tmp_path, "n.md")) == ["Be brief.", "Tone", "Warm."]
