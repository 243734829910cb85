"""Find an applicant's own words in a posting: what they avoid, and the titles that they aim for."""

import re
from functools import lru_cache

from vouched.schemas.preferences import JobFacts
from vouched.tasks.match.preferences.outcome import Broken, Outcome, Unconfirmed
from vouched.tasks.text.cleaning import unaccented
from vouched.tasks.text.lists import word_set

LEGAL_FORM = re.compile(r",? (?:inc|ll[cp]|ltd|limited|plc|gmbh|corp|corporation|co)\.?$", re.IGNORECASE)
DENIED_BEFORE = re.compile(
    r"(?:\b(?:no|not|non|never|nor|without|zero|unlike|instead of|rather than)|n['’]t)\b"
    r"(?! only| just| limited| more| less| later)"
    r"(?:(?! (?:but|and|it|we|you|(?:needed|required|necessary)(?! to))\b)[^.;:!?\n–—]){0,40}$",
    re.IGNORECASE,
)
DENIED_AFTER = re.compile(
    r"(?: \w+)?(?: ?[:?–-] ?(?:none|no ?(?:$|[.\n])|0 ?%)| (?:(?:is|are|will) )?(?:not|never)\b| (?:is|are)n['’]t)",
    re.IGNORECASE,
)
BEFORE_THE_EMPLOYER = re.compile(r"(?:^|\n|[.!?] )(?:About|At|Join|Why|Welcome to) $")
AFTER_THE_EMPLOYER = re.compile(
    r"(?:,? [A-Z][\w.]*){0,3} (?:is (?:now |currently )?(?:hiring|seeking|looking|an equal)|seeks)\b"
)


def check_avoided(phrase: str, job: JobFacts) -> Outcome:
    """An employer that a posting only mentions, as it might a customer, rules nothing out."""
    name = LEGAL_FORM.sub("", phrase)
    wording, text = _whole_words(name), _plain(job.text)
    if wording.search(_plain(job.employer)):
        return Broken("avoid", f"the employer is {job.employer}")
    if _affirmed(wording, _plain(job.title)):
        return Broken("avoid", f'its title has "{phrase}"')
    found = _affirmed(wording, text)
    if not (names := [at for at in found if _is_a_name(name, at, found)]):
        return Broken("avoid", f'it says "{phrase}"') if found else None
    if any(map(_is_the_speaker, names)):
        return Broken("avoid", f"the employer is {phrase}")
    if names := [at for at in names if not at[0].islower()]:
        return Unconfirmed("avoid", f'it mentions "{phrase}", but not as the employer')
    return None


def wanted_title(titles: tuple[str, ...], title: str) -> str | None:
    """The first whose words are all in the title, in any order: "Finance Manager" fits "Manager of Finance"."""
    return next((wanted for wanted in titles if _title_words(wanted) <= _title_words(title)), None)


def _title_words(title: str) -> set[str]:
    found = re.findall(r"[^\W_][\w+#]*", _plain(title).casefold())
    return {word.removesuffix("s") for word in set(found) - (word_set("function_words") - {"it"}) or found}


def _plain(text: str) -> str:
    return text if text.isascii() else unaccented(text)


@lru_cache(maxsize=1_000)
def _whole_words(phrase: str) -> re.Pattern[str]:
    """In any letter case, with or without hyphens and apostrophes, and in the plural too."""
    parts = re.findall(r"[\w+#]+", re.sub("['’]s|(?<=[a-z]{3})(?<!s)s$", "", _plain(phrase)))
    joined = r"(?:['’]?s)?[^\w\n]{1,3}".join(map(re.escape, parts))
    return re.compile(rf"(?<!\w){joined}(?:['’]?s)?(?![\w+#])", re.IGNORECASE)


def _affirmed(wording: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """Without those that are denied, as in "this is not commission only"."""
    return [
        found
        for found in wording.finditer(text)
        if not DENIED_BEFORE.search(text, max(0, found.start() - 60), found.start())
        and not DENIED_AFTER.match(text, found.end())
    ]


def _is_a_name(phrase: str, at: re.Match[str], everywhere: list[re.Match[str]]) -> bool:
    """By its capitals: the applicant's, unless the posting writes several words small, or else the posting's own."""
    is_ever_small = any(found[0][1:].islower() and (" " in phrase or found[0].islower()) for found in everywhere)
    if " " in phrase:
        return phrase.split()[-1][0].isupper() and not is_ever_small
    is_within_a_sentence = re.search("[a-z,] $", at.string[max(0, at.start() - 2) : at.start()])
    return not phrase.islower() or bool(is_within_a_sentence and not is_ever_small)


def _is_the_speaker(name: re.Match[str]) -> bool:
    before = name.string[max(0, name.start() - 20) : name.start()]
    return not name[0].islower() and bool(
        BEFORE_THE_EMPLOYER.search(before) or AFTER_THE_EMPLOYER.match(name.string, name.end())
    )
