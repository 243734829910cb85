"""Look up and match the patterns of `tender_wording.txt`."""

import re

from vouched.tasks.text.lists import labelled_patterns


def wording(label: str) -> re.Pattern[str]:
    return labelled_patterns("tender_wording")[label]


def says(label: str, text: str) -> bool:
    return bool(wording(label).search(text))
