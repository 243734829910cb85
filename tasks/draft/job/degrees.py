"""Decide whether a line that the writer wrote may stand for one of the CV's degrees.

The writer may arrange the words of a degree's heading, but lose none, since an unknown remark may be what says that
the degree is not held. The remarks under it may go only if the heading gives a year of award.
"""

import re

from vouched.tasks.draft.job.layout import Item, Section, copied_items, lines_of
from vouched.tasks.draft.job.original import Entry, OriginalCv, is_not_held
from vouched.tasks.text.dates import PERIOD, YEAR
from vouched.tasks.text.standing import HELD, pieces
from vouched.tasks.text.vocabulary import located_words, vocabulary_of

HARMLESS = re.compile(r"\bGPA\b:?(?: of)? ?[\d./ ]*|[\d./]+ GPA\b|\bgraduated(?= (?:in )?\w+ ?\d)", re.IGNORECASE)
ABOUT_PROGRESS = re.compile(
    r"\b(?:(?:thesis|dissertation)(?!:| on )|exam|credits|degree|diploma|graduat|award|confer|complet|finish)", re.I
)
TAKES_BACK = re.compile(r"\b(?:no|not|never|without|but|only|towards?|until)\b")


def settle_written_degrees(original: OriginalCv, sections: list[Section]) -> set[str]:
    """Returns the ids of the degrees that a written line stands for, under Education or among the credentials.

    Such a line gets back any remark that may limit its degree. Under Education, the CV's own lines replace one that
    has lost a word of the heading, or mixes two degrees.
    """
    restated, lost = set(), []
    for section in (section for section in sections if section.kind in ("education", "credentials")):
        for item in list(section.items):
            degrees = _degrees_in(original, item)
            is_copied_too = any(entry in other.entries for entry in degrees for other in sections)
            if len(degrees) == 1 and not is_copied_too and _keeps(original, item, degrees[0].heading):
                limits = [key for key in degrees[0].body if _must_stay(original, degrees[0], key)]
                lacking = [key for key in limits if not _keeps(original, item, (key,))]
                at = section.items.index(item) + 1
                section.items[at:at] = [Item("bullet", [key], level=2) for key in lacking]
                restated.add(degrees[0].id)
            elif degrees and section.kind == "education":
                at = section.items.index(item)
                section.items[at : at + 1] = copied_items(original, _courses_in(original, item, sections))
                lost += [(section, entry) for entry in degrees if entry.id in original.entry_of]
    for section, entry in lost:
        if entry.id not in restated and not any(entry in other.entries for other in sections):
            section.entries[entry] = []
    return restated


def _degrees_in(original: OriginalCv, item: Item) -> list[Entry]:
    """The degrees whose heading an item cites. One that is a line of a list counts as an entry of that line."""
    cited = dict.fromkeys(key for part in item.parts if not isinstance(part, str) for key in lines_of(part))
    entries = (original.entry_of.get(key) or Entry((key,), (), "education") for key in cited)
    known = {*original.degrees, *original.entry_of}
    found = (entry for entry in entries if entry.kind == "education" and entry.id in known)
    return [entry for entry in dict.fromkeys(found) if not cited.keys().isdisjoint(entry.heading)]


def _keeps(original: OriginalCv, item: Item, ids: tuple[str, ...]) -> bool:
    """Whether the item has all the words of these lines. One that admits that it is unfinished needs no more."""
    text = " ".join(original.text(part) if isinstance(part, str) else part.text for part in item.parts)
    lines = original.text(*ids)
    if is_not_held(text) or is_not_held(lines):
        return is_not_held(text)
    needed, said = HARMLESS.sub("", lines), vocabulary_of(text)
    has_words = all(map(said.holds_root, located_words(needed)))
    return has_words and _years_and_denials(needed) <= _years_and_denials(text)


def _years_and_denials(text: str) -> set[str]:
    return {*re.findall(YEAR, text), *TAKES_BACK.findall(text.lower())}


def _must_stay(original: OriginalCv, entry: Entry, remark: str) -> bool:
    heading, text = original.text(*entry.heading), original.text(remark)
    is_awarded = re.search(YEAR, heading) and not PERIOD.search(heading)
    is_plain = all(piece.standing in HELD for piece in pieces(text)) and not TAKES_BACK.search(text.lower())
    return original.may_limit(remark) and not (is_awarded and is_plain and not ABOUT_PROGRESS.search(text))


def _courses_in(original: OriginalCv, item: Item, sections: list[Section]) -> list[str]:
    """The item's other lines of education, with their paragraphs, as far as no other item shows them."""
    others = (it for section in sections for it in section.all_items if it is not item)
    shown = {key for other in others for part in other.parts for key in lines_of(part)}
    taken = {*original.degrees, *original.entry_of, *shown}
    cited = (key for part in item.parts for key in lines_of(part) if key in original.section_of and key not in taken)
    own = (key for key in cited if original.section_of[key].kind == "education")
    return list(dict.fromkeys(other for key in own for other in original.paragraph_of(key)))
