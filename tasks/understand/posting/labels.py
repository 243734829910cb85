"""Find the facts that a posting gives under a label, such as "Location: Leeds"."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from vouched.schemas.documents import Line
from vouched.tasks.text.lists import label_of
from vouched.tasks.understand.posting.zones import heading_kind

PARTS = re.compile(r"\s+[|·•–—-]\s+")
NEXT_LABEL = re.compile(r"\s+[|·•]\s+(?=[^:|·•]{2,30}:)")
TOP = 12
"""How many lines make the head of a posting."""
LONGEST_LABEL = 30
LONGEST_VALUE = 300


def labelled(lines: Sequence[Line], field: str) -> Iterator[str]:
    """The values of a field of `field_names.txt`. A value follows its label, in the same line or in the next."""
    for index, line in enumerate(lines):
        for part in NEXT_LABEL.split(line.text):
            label, *rest = re.split(r"\s*[:|]\s*|\s[–-]\s", part, maxsplit=1)
            if field_of(label) != field:
                continue
            value = "".join(rest) or "".join(below.text for below in lines[index + 1 : index + 2])
            if 1 < len(value) <= LONGEST_VALUE and not (field_of(value.partition(":")[0]) or heading_kind(value)):
                yield value


@lru_cache(maxsize=5_000)
def field_of(label: str) -> str | None:
    """The field that a text names, if it is nothing but a label."""
    if len(label) > LONGEST_LABEL:
        return None
    return label_of("field_names", " ".join(re.findall(r"[^\W_]+", label)), whole=True)
