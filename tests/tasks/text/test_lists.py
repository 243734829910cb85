"""Runs each word list on its examples in list_examples.txt, and keeps the lists from growing."""

import re
from importlib.resources import files
from pathlib import Path

import pytest

from vouched.tasks.text.lists import entries, labelled_patterns, pattern, word_set
from vouched.tasks.text.skills import find_skills, wider_skills
from vouched.tasks.text.words import irregular_forms, ungendered

MOST_BYTES = 111_000
LISTS = {
    file.name.removesuffix(".txt"): file.read_text(encoding="utf-8")
    for file in files("vouched.tasks.text").joinpath("data").iterdir()
}
EXAMPLES = dict(
    re.findall(
        r"^\[(\w+)]\n((?:.+\n)*)", Path(__file__).with_name("list_examples.txt").read_text("utf-8"), re.MULTILINE
    )
)
EXAMPLE = re.compile(r"^(yes|no)(?: ([^:\n]+))?: (.+)$", re.MULTILINE)
MATCHED_WHOLE = {
    "brief_sections",
    "column_names",
    "cv_sections",
    "field_names",
    "other_jobs",
    "site_chrome",
    "site_names",
}
WITH_THEIR_OWN_FORMAT = {
    "conflict_subjects": lambda text: {
        subject
        for subject, words in (row.split(": ", 1) for row in entries("conflict_subjects"))
        if re.search(words.replace("#", r"\d+"), text)
    },
    "gendered_titles": lambda text: ungendered(text) != text,
    "irregular_forms": lambda text: text in irregular_forms(),
    "skill_kinds": wider_skills,
    "skills": find_skills,
}


def found_in(name, text):
    """The labels whose rows match the text or, for a list without labels, whether any row does."""
    if name in WITH_THEIR_OWN_FORMAT:
        return WITH_THEIR_OWN_FORMAT[name](text)
    match = re.Pattern.fullmatch if name in MATCHED_WHOLE else re.Pattern.search
    if all(re.match(r"[^:|(]+: ", row) for row in entries(name)):
        patterns = labelled_patterns(name, whole_words=name != "planted_instructions")
        return {label for label, expression in patterns.items() if match(expression, text)}
    is_plain_words = not any("|" in row for row in entries(name))
    return (is_plain_words and text in word_set(name)) or match(pattern(name), text)


@pytest.mark.parametrize("name", sorted(LISTS))
def test_a_list_matches_its_examples(name):
    examples = EXAMPLE.findall(EXAMPLES.get(name, ""))
    assert {answer for answer, _, _ in examples} == {"yes", "no"}, "a list needs a `yes:` and a `no:` example"
    for answer, label, text in examples:
        found = found_in(name, text)
        assert bool(label in found if label else found) == (answer == "yes"), text


def test_the_lists_together_stay_small_enough_to_review():
    assert sum(len(text.encode()) for text in LISTS.values()) <= MOST_BYTES
