"""Names and links that a claim has and its lines lack."""

import re
from collections.abc import Iterable

from vouched.tasks.text.dictionary import is_common_word, is_proper_noun
from vouched.tasks.text.links import addresses
from vouched.tasks.text.lists import entries, pattern
from vouched.tasks.text.skills import is_skill, skill_names
from vouched.tasks.verify.claims.case import ClaimInContext, quoted
from vouched.tasks.verify.claims.letters import is_only_wished_for
from vouched.tasks.verify.claims.names import has_name, names_in
from vouched.tasks.verify.claims.unsure import Unsure

NUMBERED = ("Form", "Forms", "Section", "Chapter", "Grade", "Grades", "Level", "Phase", "Version")


def new_links(case: ClaimInContext) -> str | None:
    letterhead = case.sources.letterhead if case.proposal.is_found else []
    urls = [link.url for line in (*case.sources.support(case.proposal).values(), *letterhead) for link in line.links]
    known = addresses(" ".join([*case.lines.values(), *(line.text for line in letterhead), *urls]))
    new = [written.rstrip(".,;:") for address, written in addresses(case.proposal.text).items() if address not in known]
    return f"Its lines lack the link {quoted(new)}." if new else None


def new_names(case: ClaimInContext) -> str | None:
    if not (new := missing_names(case)):
        return None
    sources = case.sources
    own, posting = ([line.text for line in lines.values()] for lines in (sources.evidence, sources.brief.lines))
    sure = [name for name in new if not _may_be_true(case, name, own, posting)]
    new = sure or new
    reason = f"Its lines lack the name {quoted(new)}."
    if borrowed := [name for name in new if is_stated(case, name, posting) and not is_stated(case, name, own)]:
        reason = f"The posting has {quoted(borrowed)}, and the applicant's documents do not."
    return reason if sure else Unsure(reason)


def _may_be_true(case: ClaimInContext, name: str, own: list[str], posting: list[str]) -> bool:
    """It may be no name, or another form of one in its lines, or be said of the employer."""
    position = case.text.find(name)
    if _is_of_place(name, case.lines.values()) or (name == "English" and case.sources.language == "en"):
        return True
    if len(name) == 1 and any(re.search(rf" {name}\.(?: |$)|/{name}\b", line) for line in case.lines.values()):
        return True  # Code cannot tell the "R." that ends a sentence from an initial, nor what "HVAC/R" names.
    is_word = not is_skill(name) and name.istitle() and is_common_word(name)
    if is_word and re.match(r" (?:[A-Z]+-?)?\d", case.text[position + len(name) :]):
        return name in NUMBERED  # The number is checked as a figure.
    is_wished_for = case.proposal.place == "letter" and not is_skill(name) and is_only_wished_for(case.text, position)
    if is_wished_for and any(has_name(line, name) for line in posting):
        return True
    if not case.proposal.is_found:  # "Email marketing" may be plain words for what the CV says of email and marketing.
        return _is_term(name) and " " in name and all(any(has_name(it, word) for it in own) for word in name.split())
    is_implied = any(has_name(line, name) for line in own)
    is_theirs = case.may_be_the_postings(position) and any(has_name(line, name) for line in posting)
    is_capitalised_word = is_word and not is_proper_noun(name) and case.proposal.place != "letter"
    return is_implied or is_theirs or is_capitalised_word or _is_term(name)


def _is_term(name: str) -> bool:
    """Ordinary words for a kind of work, such as "accounts payable", or their initials, such as "B2B"."""
    skills = (skill.replace("=", "").split(", ") for row in entries("skills") for skill in row.split("; "))
    spellings = next((found for found in skills if name.lower() in map(str.lower, found)), [name])
    if any(pattern(cues).search(words) for cues in ("licences", "credential_words") for words in spellings):
        return False
    in_words = (re.split("[ -]", words) for words in spellings if words.islower())
    return any(all(len(word) < 3 or is_common_word(word) for word in words) and words[1:] for words in in_words)


def _is_of_place(name: str, lines: Iterable[str]) -> bool:
    """As "Kenyan" is of "Kenya"."""
    root = re.fullmatch(r"([A-Z][a-z]{3,}?)(?:l?ese|i?an|ish)", name)
    return bool(root) and any(re.search(rf"\b{root[1]}[aeioy]{{0,2}}\b", line) for line in lines if root)


def missing_names(case: ClaimInContext) -> list[str]:
    def is_known(name: str) -> bool:
        notes = [] if is_skill(name) else case.notes_at(case.text.find(name))
        letterhead = [line.text for line in case.sources.letterhead if case.proposal.is_found and not is_skill(name)]
        return is_stated(case, name, [*case.lines.values(), *notes, *letterhead])

    return [name for name in names_in(case, case.text) if not is_known(name)]


def is_stated(case: ClaimInContext, name: str, lines: Iterable[str]) -> bool:
    """Who has used Epic has used an EHR. But a term that the posting screens for needs the applicant's own word."""
    holding = [line for line in lines if has_name(line, name)]
    if is_skill(name) and not name.islower() and skill_names(name) <= case.sources.posting_skills:
        return any(name in line or skill_names(name) <= skill_names(line) for line in holding)
    return bool(holding)
