"""Take out of a line what says who the applicant is, so that it cannot move a score."""

import re

from vouched.tasks.text.lists import label_of, labelled_patterns
from vouched.tasks.text.words import ungendered


def anonymous(text: str, name: str | None) -> str:
    """Empty for a line that gives only a personal detail."""
    cues = labelled_patterns("personal_details")
    if label_of("personal_details", text) == "line":
        return ""
    first, *others = map(re.escape, (name or "").split() or [""])
    if first:
        # A surname by itself may be a word, such as "Cook". It is taken out only where it stands as a name.
        last = others[-1] if others else first
        as_subject = rf"(?:^|(?<=[.,] )){first}(?=['’]s|, an? | (?:is|has|was|\w+(?:s|ed))\b)"
        as_name = rf"{first}(?: \S+)? {last}|(?:Mr|Mrs|Ms|Mx|Miss|Dr)\.? {last}|{as_subject}"
        text = re.sub(rf"(?<!\w)(?:{as_name})(?:['’]s)?(?!\w)", " ", text, flags=re.IGNORECASE)
    return " ".join(ungendered(cues["phrase"].sub(" ", text)).split())
