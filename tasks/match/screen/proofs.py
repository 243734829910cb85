"""Test each kind of condition against a profile. A test gives None if the requirement sets no such condition."""

import re
from collections.abc import Iterable
from functools import lru_cache

from vouched.tasks.match.screen.absence import is_surely_absent
from vouched.tasks.match.screen.credentials import is_in_doubt
from vouched.tasks.match.screen.evidence import Evidence
from vouched.tasks.match.screen.outcome import UNPROVEN, Proof, quotes
from vouched.tasks.match.screen.phrases import Phrase, key_of, phrase_of, shows
from vouched.tasks.match.screen.professions import ASIDE
from vouched.tasks.match.screen.profile import HeldRole, Profile
from vouched.tasks.match.screen.traits import LEARNED_SKILLS, is_quality
from vouched.tasks.text.dates import YEAR
from vouched.tasks.text.quantities import CURRENCIES, figures, plain_digits
from vouched.tasks.text.skills import known_skills
from vouched.tasks.text.vocabulary import located_words
from vouched.tasks.text.words import content_words, stem, terms
from vouched.tasks.understand.posting.conditions import Choice, Conditions, Item
from vouched.tasks.understand.posting.degrees import BACHELOR

LONG_ITEM = 3
DOING = frozenset({"(make)", "(do)", "(teach)"})
OF_PEOPLE = [{"(manage)", stem(word)} for word in ("people", "staff", "teams", "employees", "managers")]
LEARNING = terms("apprentice apprenticeship internship trainee helper")
STUDY = terms("training course coursework class workshop")
DEGREES = (
    "",
    "A high school diploma",
    "An associate degree",
    "A bachelor's degree",
    "A master's degree",
    "A doctorate",
)
BEFORE_A_SUM = re.compile(r"(?:\b(?:of|at|least|no|not|less|more|than|over|above|a|minimum|with|cover|limit)\s+)+$")
NAMES_A_BACHELORS = re.compile(r"(?i:bachelor|baccalaur|undergrad|universit|(?:four|4).year)|\bB\.?[A-Z]")
TWO_YEARS = re.compile(r"\b(?:two|2).year (?:\w+ )?degree", re.IGNORECASE)
MORE_YEARS = "More years of experience"
A_COUNT = re.compile(r"\b(?:of|least|over|than|\w+ing) $")
OF_THOSE = re.compile(r" of (?:them|those|which)\b")
OR_MORE = re.compile(r"\+| or more\b| plus\b")


def amount(requirement: str, proof: Proof) -> Proof:
    """Words alone do not meet a sum of money or a count. A line must give as much, of the same thing."""
    if proof.status != "met":
        return proof
    text = plain_digits(requirement)
    counts = (
        figure
        for figure in figures(text)
        if figure.unit in CURRENCIES
        or (
            figure.unit not in ("year", "month", "th")
            and not OF_THOSE.match(text, figure.end)
            and (A_COUNT.search(text, 0, figure.start) or OR_MORE.search(text[figure.start : figure.end + 8]))
        )
    )
    asked = next((figure for figure in counts if not isinstance(figure.value, str) and figure.value > 1), None)
    if not asked or isinstance(asked.value, str):
        return proof
    before = re.split(r"\b(?:an?|the|in)\b", BEFORE_A_SUM.sub("", text[: asked.start]))[-1]
    subject = set(content_words(" ".join(before.split()[-3:])))
    for quote in proof.evidence:
        found = (figure for figure in figures(plain_digits(quote.text)) if not re.fullmatch(YEAR, figure.spelling))
        sums = [figure.value for figure in found if figure.unit == asked.unit]
        if subject.issubset(content_words(quote.text)) and any(
            not isinstance(value, str) and value >= asked.value for value in sums
        ):
            return proof
    return Proof("unclear", proof.evidence, f"These lines do not show {asked.spelling} of it.")


def degree(asked: Conditions, profile: Profile, requirement: str) -> Proof | None:
    if not asked.degree:
        return None
    high_enough = [item for item in profile.evidence if item.degree >= asked.degree]
    in_subject = [item for item in high_enough if _is_in_subject(item, asked)]
    if held := [item for item in in_subject if not item.is_qualified]:
        return Proof("met", quotes(held[:1]), "The CV shows such a degree.")
    if held := [item for item in high_enough if not item.is_qualified]:
        return Proof("unclear", quotes(held[:1]), "The CV shows a degree of this level, but not this subject.")
    if in_subject:
        return Proof("partial", quotes(in_subject[:1]), "The degree is not complete.", (DEGREES[asked.degree],))
    # "A degree" and "a college degree" are taken for a bachelor's, but the employer may mean less.
    lower = [item for item in profile.evidence if item.degree > 1 and not item.is_qualified]
    if lower and asked.degree == BACHELOR and not NAMES_A_BACHELORS.search(requirement):
        is_enough = TWO_YEARS.search(requirement)
        if is_enough and (held := [item for item in lower if _is_in_subject(item, asked)]):
            return Proof("met", quotes(held[:1]), "The CV shows such a degree.")
        return Proof("unclear", quotes(lower[:1]), "The CV shows an associate degree, which may be enough.")
    is_unknown = any(not item.degree and "univ" in item.quote.text.lower() for item in profile.evidence)
    if asked.degree > 1 and not high_enough and any(item.degree for item in profile.evidence) and not is_unknown:
        return Proof("missing", (), "The CV shows no degree of this level.", (DEGREES[asked.degree],))
    return UNPROVEN


def _is_in_subject(line: Evidence, asked: Conditions) -> bool:
    return not asked.subjects or any(subject <= line.degree_subject for subject in asked.subjects)


def years(asked: Conditions, profile: Profile, job_title: str) -> Proof | None:
    """Years of nothing in particular are years in roles like the one on offer."""
    if not asked.years:
        return None
    subjects = [choice for choice in asked.choices if not any(item.is_title for item in choice)]
    for line in profile.evidence if subjects and len(subjects) == len(asked.choices) and not asked.in_charge else ():
        if line.years >= asked.years and all(_line_showing(choice, [line], profile) for choice in subjects):
            return Proof("met", (line.quote,), "The applicant states these years.")
    title = terms(ASIDE.split(job_title)[0])
    roles = [role for role in profile.roles if role.months and _shows(role, asked, title, profile)]
    is_all_dated = profile.roles and all(role.months for role in profile.roles)
    if is_all_dated and profile.years < asked.years / 2:
        return Proof("missing", (), f"All the CV's roles add up to {profile.years:.1f} years.", (MORE_YEARS,))
    if not roles:
        return UNPROVEN
    served = len({month for role in roles for month in role.months}) / 12
    evidence = tuple(line for role in roles for line in role.heading)
    reason = f"The roles that show this add up to {served:.1f} years."
    if served + len(roles) / 12 >= asked.years:  # Both a role's first month and its last were worked.
        return Proof("met", evidence, reason)
    # Another role may show it in other words, unless every role is already counted.
    if len(roles) < len(profile.roles) and not (is_all_dated and profile.years + 0.5 < asked.years):
        return Proof("unclear", evidence, reason)
    return Proof("partial", evidence, reason, (MORE_YEARS,))


def _shows(role: HeldRole, asked: Conditions, title: frozenset[str], profile: Profile) -> bool:
    if (asked.in_charge and not role.is_in_charge) or (role.is_learner and not asked.terms & LEARNING):
        return False
    if not asked.choices:
        return asked.in_charge or bool(title and title <= role.title_terms)
    first, *others = asked.choices
    # A title says that the work was done, in whatever words the posting asks for it.
    by_title = any(_may_be_in(item, role.title_terms) for item in first) and any(
        (wanted := item.terms if item.is_title and item.terms else phrase.keys - DOING) and wanted <= role.title_terms
        for item, phrase in _phrases(first)
    )
    if asked.in_charge and not all(item.terms for item in first):
        by_title = by_title or any(phrase.keys in OF_PEOPLE for _, phrase in _phrases(first))
    in_role = by_title or _line_showing(tuple(item for item in first if not item.is_title), role.lines, profile)
    not_studied = [line for line in profile.evidence if line.section != "education"]
    return bool(in_role) and all(_line_showing(choice, not_studied, profile) for choice in others)


def names(asked: Conditions, profile: Profile) -> Proof | None:
    """Of the choices that are between named things only."""
    named = [choice for choice in asked.choices if all(item.names for item in choice)]
    if not named:
        return None
    each = [_shown_by_name(choice, profile) for choice in named]
    shown = [found for found in each if found]
    absent = [choice for choice, found in zip(named, each, strict=True) if not found]
    have = ", ".join(dict.fromkeys(name for found, _ in shown for name in found))
    evidence = quotes(line for _, lines in shown for line in lines)
    if not absent:
        return Proof("met", evidence, f"The CV shows {have}.")
    wanted = (name for choice in absent for item in choice for name in item.names)
    lacking = tuple(name for name in wanted if not _lines_with(name, profile))
    if shown:
        return Proof("partial", evidence, f"The CV shows {have}, but not {', '.join(lacking)}.", lacking)
    if reserved := [line for name in lacking for line in profile.lines_with(terms(name))]:
        if remarked := [line for line in reserved if line.is_credential and not line.speaks_against]:
            return Proof("unclear", quotes(remarked[:1]), "The CV does not show that it is in force.")
        return Proof(
            "partial", quotes(reserved[:1]), f"The CV names {', '.join(lacking)} only with a reservation.", lacking
        )
    if any(is_surely_absent(choice, asked, profile) for choice in absent):
        return Proof("missing", (), f"The CV does not name {', '.join(lacking)}.", lacking)
    return UNPROVEN


def _shown_by_name(choice: Choice, profile: Profile) -> tuple[tuple[str, ...], list[Evidence]] | None:
    for item in choice:
        if all(lines := [_lines_with(name, profile) for name in item.names]):
            return item.names, [found[0] for found in lines]
    return None


def _lines_with(name: str, profile: Profile) -> list[Evidence]:
    wanted = frozenset([name]) if name in known_skills() else terms(name)
    if not wanted <= profile.terms or is_in_doubt(name, profile):
        return []
    return [line for line in profile.lines_with(wanted) if not line.is_qualified]


def wording(asked: Conditions, profile: Profile) -> Proof | None:
    """Each thing that it lists is shown by one line, and each soft skill by work that is the use of it."""
    # Beside something that can be shown, a personal quality does not count.
    things = [choice for choice in asked.choices if not all(is_quality(item.text) for item in choice)]
    things = things or list(asked.choices)
    needed = [skill for skill in asked.soft if skill in LEARNED_SKILLS or not things]
    if not things and not needed:
        return None
    if asked.is_circumstance or not profile.soft_skills.keys() >= set(needed):
        return UNPROVEN
    # Among many words, one that the CV has once is chance.
    is_long = len(asked.terms) > LONG_ITEM
    lines = []
    for choice in things:
        if not (line := _line_showing(choice, profile.evidence, profile, needs_main_terms=is_long)):
            return UNPROVEN
        lines.append(line)
    found = (*quotes(lines), *(profile.soft_skills[skill] for skill in needed))
    reason = f"This work takes {' and '.join(needed)}." if needed else ""
    return Proof("met", tuple(dict.fromkeys(found))[:3], reason)


def _line_showing(
    choice: Choice, lines: Iterable[Evidence], profile: Profile, *, needs_main_terms: bool = False
) -> Evidence | None:
    if not any(_may_be_in(item, profile.keys) for item in choice):
        return None
    for item, phrase in _phrases(choice):
        is_one_word = len(phrase.keys) == 1 and not item.names
        if not phrase.keys <= profile.keys or (is_one_word and needs_main_terms and item.terms - profile.main_terms):
            continue
        if any(is_in_doubt(name, profile) for name in item.names):
            continue
        for line in lines:
            is_only_studied = (line.is_course and not item.terms & STUDY) or (is_one_word and line.degree)
            if not is_only_studied and shows(phrase, line.text, line.own_keys, line.title_terms):
                return line
    return None


def _may_be_in(item: Item, keys: frozenset[str]) -> bool:
    """A quick test that spares most items from being taken apart. One term may turn out to need no proof."""
    lacking = len(item.terms - keys)
    return not lacking or lacking == 1 < len(item.terms)


@lru_cache(maxsize=50_000)
def _phrases(choice: Choice) -> tuple[tuple[Item, Phrase], ...]:
    """In "conducting compliance or financial audits", the verb and the noun belong to both."""
    phrases = [phrase_of(item) for item in choice]
    if len(choice) < 2:
        return tuple(zip(choice, phrases, strict=True))
    opening = [word for word in located_words(choice[0].text) if key_of(word) in phrases[0].keys][:1]
    verb = {key_of(word) for word in opening if key_of(word).startswith("(") and word.text.endswith("ing")}
    last = [word.key for word in located_words(choice[-1].text) if word.key in choice[-1].terms]
    has_examples = any("\0" in item.text for item in choice)
    noun = set(last[-1:]) if last[1:] and not has_examples else set()
    return tuple(
        (item, phrase._replace(keys=phrase.keys | verb | (noun if len(item.terms) < 2 and not item.names else set())))
        for item, phrase in zip(choice, phrases, strict=True)
    )
