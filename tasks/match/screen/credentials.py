"""Test whether a CV lists a licence or certificate: the same one, with no remark that code cannot clear."""

import re
from functools import lru_cache

from vouched.tasks.match.screen.evidence import Evidence, named_terms
from vouched.tasks.match.screen.outcome import UNPROVEN, Proof, quotes
from vouched.tasks.match.screen.phrases import NO_EDITION, asked_words
from vouched.tasks.match.screen.profile import Profile
from vouched.tasks.text.dates import MONTH
from vouched.tasks.text.lists import labelled_patterns, pattern
from vouched.tasks.text.names import name_spans
from vouched.tasks.text.places import places, places_in
from vouched.tasks.text.skills import skill_names
from vouched.tasks.text.vocabulary import located_words
from vouched.tasks.text.words import stem, terms
from vouched.tasks.understand.posting.conditions import Conditions, Item

PART = re.compile(r"([,;|•·()\[\]:]|\s[-–—]\s|(?<!\bNo)\.\s|\s(?:and|&)\s(?=[A-Z])|\s(?:by|from|with)\s(?=the |[A-Z]))")
NEXT_IN_A_LIST = (",", ";", "|", "•", "·", ". ")
WORD = re.compile(r"\b[^\W\d_]+\b")
IS_A_LICENCE = re.compile(r"licen[cs]|regist|\bcard\b|admitted|\bbar\b", re.IGNORECASE)
ADDS_TO_IT = re.compile(r"(?:(?!no |without )\S+ ){1,5}endorsements?", re.IGNORECASE)
EVERY_ONE = re.compile(r"(?:all|both)\b", re.IGNORECASE)
LONGEST_ABBREVIATION = 5


def credential(asked: Conditions, profile: Profile) -> Proof | None:
    if not asked.is_credential:
        return None
    about = [[(line, item) for item in choice for line in _lines_about(item, profile)] for choice in asked.choices]
    unreserved = [[(line, item) for line, item in found if not line.is_qualified] for found in about]
    valid = [[line for line, item in found if not _doubt(item, line, profile)] for found in unreserved]
    # The place is that of the first thing: in "Texas RN license, CPR" the second is of no state.
    in_place = [line for lines in valid[:1] for line in lines if not asked.places or asked.places & line.places]
    is_everywhere = asked.places <= {place for line in in_place for place in line.places}
    if in_place and all(valid) and (is_everywhere or asked.has_choice_of_place):
        return Proof("met", quotes([in_place[0], *(lines[0] for lines in valid[1:])]), "The CV lists it.")
    if any(valid):
        return Proof("unclear", quotes(lines[0] for lines in valid if lines), "The CV lists part of it, or its like.")
    if doubted := next((found[0] for found in unreserved if found), None):
        line, item = doubted
        return Proof("unclear", (line.quote,), _doubt(item, line, profile))
    lapsed = [line for found in about for line, _ in found if not (asked.places and line.places - asked.places)]
    if lapsed and not any(line.speaks_against for line in lapsed):
        return Proof("unclear", quotes(lapsed[:1]), "The CV does not show that it is in force.")
    if lapsed:
        is_only_way = not asked.can_be_got_later and len(asked.choices) == 1 and len(asked.choices[0]) <= 2
        return Proof("missing" if is_only_way else "partial", quotes(lapsed[:1]), "The CV says that it is not held.")
    return UNPROVEN


def is_in_doubt(name: str, profile: Profile) -> bool:
    """For a card that a posting names without calling it one. Its entry in the CV outranks any other mention."""
    wanted = terms(name)
    entries = [line for line in profile.credentials if wanted <= line.named_terms and _is_entry_of(name, line.text)]
    return bool(entries) and all(line.is_qualified or has_remark(wanted, line) for line in entries)


def has_remark(wanted: frozenset[str], line: Evidence) -> bool:
    return bool(_remark(wanted, line.with_remarks, True))


def _is_entry_of(name: str, text: str) -> bool:
    """ "AWS Certified Solutions Architect (expired)" is not the entry of AWS, and takes nothing from that skill."""
    parts = (part for part in PART.split(text) if name in skill_names(part) or name in part)
    others = _unknown(next(parts, ""))
    return name.isupper() and not any(word.istitle() and not word.endswith("ed") for word in others)


def _lines_about(item: Item, profile: Profile) -> list[Evidence]:
    """A summary may be older than the list of credentials, so it counts only if the list is silent."""
    wanted = _wanted(item)
    lines = [line for line in profile.credentials if wanted and wanted <= line.named_terms]
    return [line for line in lines if line.section == "credentials"] or lines


@lru_cache(maxsize=20_000)
def _wanted(item: Item) -> frozenset[str]:
    """In a credential's name common words count too: "Medical Assisting" is not just any medical certificate."""
    lesser, words = labelled_patterns("credential_remarks")["lesser"], located_words(item.text)
    common = {word.key for word in words if lesser.fullmatch(word.text)} | {word.key for word in asked_words(item)}
    if not item.text.istitle():
        named = (word for word in words[1:] if word.text.istitle() and not NO_EDITION.match(word.text))
        common |= {word.key for word in named if _unknown(word.text)}
    return item.terms | common


def _doubt(item: Item, line: Evidence, profile: Profile) -> str:
    """Why this line may not be the credential that is asked for, in force. Empty if it is."""
    is_licence = IS_A_LICENCE.search(line.text) or pattern("licences").search(line.text)
    if "licen" in item.text.lower() and not is_licence and "certif" in line.text.lower():
        return "The CV lists a certificate, and a licence is asked for."
    own_trade = frozenset().union(*(role.title_terms for role in profile.roles))
    if remark := _remark(_wanted(item), line.with_remarks, False, own_trade):
        return f"The CV also says “{remark}”, so check that it is the same one, and in force."
    return ""


@lru_cache(maxsize=20_000)
def _remark(wanted: frozenset[str], text: str, any_title: bool, own_trade: frozenset[str] = frozenset()) -> str:
    """The first part of a line that is about the wanted credential and has a word that code cannot account for.

    With `any_title`, or where the line says that it is in force, the credential's name may have further words.
    """
    cues = labelled_patterns("credential_remarks")
    pieces = PART.split(text)
    parts = list(zip(["", *pieces[1::2]], map(str.strip, pieces[::2]), [*pieces[1::2], ""], strict=True))
    is_in_force = any(cues["in force"].search(part) and not _unknown(part) for _, part, _ in parts)
    is_about_it = True
    for before, part, after in parts:
        unknown = [word for word in _unknown(part) if stem(word) not in wanted]
        if named_terms(part) & wanted:
            is_about_it = True
            rest = _without_names(part) if skill_names(part) & wanted else part
            lesser = [word for word in cues["lesser"].findall(rest) if stem(word) not in wanted]
            unknown = [word for word in unknown if stem(word) not in own_trade]
            if lesser or not all(_may_be_in_a_name(word, part, is_in_force, any_title) for word in unknown):
                return part
        elif before not in ("(", "[") and after != ":" and _is_another_credential(part):
            is_about_it = is_about_it and before not in NEXT_IN_A_LIST
        elif unknown and (is_about_it or after == ":" or EVERY_ONE.match(part)) and not _is_harmless(part, before):
            return part
    return ""


def _unknown(part: str) -> list[str]:
    """The words that are not a known name, a place, a date, a number or in credential_remarks.txt."""
    cues = labelled_patterns("credential_remarks")
    rest = cues["plain"].sub(" ", cues["in force"].sub(" ", _without_names(part)))
    for place in places_in(rest):
        rest = rest.replace(place, " ")
    words = WORD.findall(cues["issuer"].sub(" ", re.sub(MONTH, " ", rest, flags=re.IGNORECASE)))
    return [word for word in words if word not in places()]


def _without_names(text: str) -> str:
    for start, end in sorted(name_spans(text), reverse=True):
        if end - start <= LONGEST_ABBREVIATION or skill_names(text[start:end]) or not text[start:end].isupper():
            text = f"{text[:start]} {text[end:]}"
    return text


def _may_be_in_a_name(word: str, part: str, is_in_force: bool, any_title: bool) -> bool:
    is_state = word.lower().endswith("ed") or word.lower() in ("not", "no", "former", "formerly", "was")
    is_inside = bool(re.search(rf"(?i). {word}\b.* (?:training|certif\w+|card|licen[cs]e)\b", part))
    return not is_state and (is_in_force or (any_title and is_inside))


def _is_another_credential(part: str) -> bool:
    return bool(skill_names(part) or (part[:1].isupper() and pattern("credential_words").search(part[1:])))


def _is_harmless(part: str, before: str) -> bool:
    """It names the issuer, a further subject or an endorsement."""
    is_body = pattern("organisations").search(part) or labelled_patterns("credential_remarks")["issuer"].search(part)
    is_a_name = all(word[0].isupper() and not word.endswith("ed") for word in _unknown(part))
    return bool(ADDS_TO_IT.fullmatch(part) or (is_a_name and (is_body or before.strip() == "and")))
