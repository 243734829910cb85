"""An organisation says "we". The checks know "I", so a bid and its lines are both read in the singular."""

import re

SINGULAR = {
    r"[Ww]e are|[Ww]e['’]re": "I am",
    r"[Ww]e were": "I was",
    r"[Ww]e": "I",
    r"Our": "My",
    r"our": "my",
    r"ours": "mine",
    r"ourselves": "myself",
    r"us": "me",
}


def singular(text: str, name: str | None) -> str:
    """The applicant's name, or its first word, where it opens a sentence, is the first person too."""
    if name:
        text = re.sub(rf"^{re.escape(name)}['’]s?(?= )", "Our", text)
        text = re.sub(rf"^{re.escape(name)}(?= [a-z])", "We", text)
        text = re.sub(rf"^{re.escape(name.partition(' ')[0])}(?= (?:has|holds|is|was|\w+ed)\b)", "We", text)
    for plural, word in SINGULAR.items():
        text = re.sub(rf"\b(?:{plural})\b", word, text)
    return text
