import pytest

from vouched.tasks.draft.job.manuscript import Manuscript


def passages(rows):
    return [(row.kind, item.text, " ".join(item.cites)) for row in rows for item in row.passages]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("- C11", [("bullet", "", "C11")]),
        ("* [C11]", [("bullet", "", "C11")]),
        ("#### C10", [("entry", "", "C10")]),
        ("**Nurse | Triage** [C2, C4]", [("headline", "Nurse | Triage", "C2 C4")]),
        ("# Nurse [C2-C4]", [("headline", "Nurse", "C2 C3 C4")]),
        ("- Ran a ward [C1]. Cut *falls* [C2].", [("bullet", "Ran a ward. Cut falls.", "C1 C2")]),
        ("- Wrote C# and A* search. [C1]", [("bullet", "Wrote C# and A* search.", "C1")]),
        (
            "Ran it [C1] and won [C2]. Thanks. []",
            [("paragraph", "Ran it and won.", "C1 C2"), ("paragraph", "Thanks.", "")],
        ),
        (
            "Ran it. Won. [C1] Left.",
            [("paragraph", "Ran it.", "C1"), ("paragraph", "Won.", "C1"), ("paragraph", "Left.", "")],
        ),
        ("Did plan B. [C1] Then won. [C2]", [("paragraph", "Did plan B. Then won.", "C1 C2")]),
        ("---", []),
    ],
)
def test_the_ways_in_which_models_write_the_format(line, expected):
    assert passages(Manuscript.parse([line], []).cv) == expected


@pytest.mark.parametrize("line", ["- **Tools:** Epic [C3]", "- **Tools**: Epic [C3]"])
def test_a_bold_label_is_kept_apart_from_the_words_that_are_checked(line):
    (row,) = Manuscript.parse([line], []).cv
    assert (row.label, row.passages[0].text) == ("Tools:", "Tools: Epic")


def test_a_patch_replaces_removes_and_adds_and_leaves_the_rest():
    draft = Manuscript.parse(
        ["# Nurse [C1]", "## Work", "### C2", "- **Lead:** Ran it. [C3]", "- Won. [C4]", "- C5"],
        ["One here. [C1] Two here. [C2] Three here. []"],
    )

    patched = draft.patched({"S5": "Lost. [C6]\n- C7", "S6": "", "S8": "Second here. [C9]"})

    assert draft.patched({}) == draft
    assert patched.cv[:4] == draft.cv[:4]
    assert passages(patched.cv[4:]) == [("bullet", "Lost.", "C6"), ("bullet", "", "C7")]
    assert [item[1:] for item in passages(patched.letter)] == [
        ("One here.", "C1"),
        ("Second here.", "C9"),
        ("Three here.", ""),
    ]
