import pytest

from tests.samples import brief_from
from vouched.tasks.match.screen.copies import copy_groups

ORIGINAL = """\
# Charger Engineer

Company: Voltmere
Location: Austin, TX
Posted 3 days ago · 41 applicants

## About the role
You will join a small team and own its daily work.

## Requirements
- Five years of firmware work on battery chargers
- Strong C++ and RTOS knowledge
- Experience with CAN bus diagnostics
- Able to read schematics and use an oscilloscope
"""


@pytest.mark.parametrize(
    ("old", "new", "is_copy"),
    [
        ("3 days ago · 41 applicants", "1 hour ago · 2 applicants", True),
        (
            "Company: Voltmere",
            "Company: Brightpath Staffing\n\nOur client is growing fast.\n",
            True,
        ),
        ("# Charger Engineer", "# URGENT: Charger Engineer at Voltmere", True),
        ("# Charger Engineer", "# Senior Charger Engineer", False),
        ("# Charger Engineer", "# Charger Engineer (Nights)", False),
        ("Five years", "Two years", False),
        ("C++", "Rust", False),
        ("Austin, TX", "Denver, CO", False),
    ],
)
def test_a_near_copy_is_the_same_posting_and_a_sibling_is_not(tmp_path, old, new, is_copy):
    texts = {"a.md": ORIGINAL, "b.md": ORIGINAL.replace(old, new)}
    groups = copy_groups({name: brief_from(tmp_path, text, name) for name, text in texts.items()})

    assert (groups["a.md"] == groups["b.md"]) == is_copy
