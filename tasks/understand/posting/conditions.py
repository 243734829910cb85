"""Take a requirement apart into conditions that code can test. This is done once for all applicants."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, get_args

from vouched.schemas.briefs import DegreeLevel, Priority, Requirement
from vouched.schemas.documents import Quote
from vouched.tasks.text.lists import label_of, labelled_patterns, pattern
from vouched.tasks.text.names import named_things, whole_names
from vouched.tasks.text.places import places_in
from vouched.tasks.text.quantities import figures, plain_digits
from vouched.tasks.text.words import terms
from vouched.tasks.understand.posting.degrees import degree_in

ALTERNATIVE = re.compile(
    r"[;,]? or,? (?=(?:an? |the )?(?:minimum of |at least |equivalent(?! (?:degree )?in\b)|comparable|bachelor"
    r"|(?:\w+ \(\d+\)|(?!more)\S+) (?:additional )?years?\b))"
    r"(?<!'s or )(?<!’s or )|; or,? |\. or:? ",
    re.IGNORECASE,
)
AFTERTHOUGHT = re.compile(
    r",? (?:though|although|but|due to|because|in order to|ensuring|(?:may|can|will) (?:be )?substitute\w*)\b.*"
    r"|, (?:particularly|especially|ideally|preferably)\b[^;.]*|^(?:because|since)\b[^,]*,",
    re.IGNORECASE,
)
CLAUSE_BREAK = re.compile(
    r";| [-–] |\.(?: |$)(?<!\b[a-zA-Z]\. )"
    r"|\b(?:as well as|including(?![^;()]*\bor\b)|while|with an?|with a focus|, with)\b",
    re.I,
)
EXAMPLES = re.compile(
    r",? (?:such as|like|for example|including(?=[^;()]*\bor\b)|[ei]\.[ge]\.?,?) ([^;()]*)|\(([^()]*)\)", re.IGNORECASE
)
JOINT = re.compile(r"(,? ?\band/or\b|,? ?\b(?:and|or)\b|[,:&]|(?<!\bCI)(?<!\bA)(?<!lockout)/)", re.IGNORECASE)
ANY_OF = re.compile(r"\b(?:one|any) (?:or more )?of (?:(?:the following|these)[^:]*[:.])?|\bone of:", re.IGNORECASE)
NOT_SERVICE = re.compile(r"['’]?s? (?:old|of age|college|degree|university|apprenticeship|program|institution)", re.I)
IN_CHARGE = re.compile(r"\b(?:manager(?:ial)?|management|managing|supervis\w+|leadership|director)\b", re.IGNORECASE)
VERB_WITH_OBJECT = re.compile(r"\b(\w+ing) (?:an? |the )?(?!experience|skill|abilit)\w{4}")
AT_LEAST = re.compile(r"\b(?:min\.?|no (?:fewer|less) than|upwards of) $", re.IGNORECASE)
RANGE_JOINT = re.compile(r"\s*(?:-|–|to)\s*")
CREDENTIAL = re.compile(
    r"\blicen[cs]|certif|clearance|credential|registration|\badmi(?:tted|ssion)\b.*\bbar\b|\bcards?(?= in\b|\W*$)", re.I
)
CAN_BE_GOT_LATER = re.compile(r"obtain|willing|eligib|within \S+ (?:days|months)|working towards?|pursuing", re.I)
OF_ANY_CREDENTIAL = terms(
    "license licensed certification certificate certified credential registration card unrestricted unencumbered "
    "state standing issued appointment designation provider board admission admitted driving driver training class"
)
OF_ANY_TOOL = terms("software platform programming language")


class Item(NamedTuple):
    """One thing that a requirement lists."""

    terms: frozenset[str]
    names: tuple[str, ...]
    is_title: bool
    text: str


Choice = tuple[Item, ...]
"""Things of which any one will do."""


@dataclass(frozen=True)
class Conditions:
    """One way to meet a requirement. All of its conditions must hold."""

    degree: int
    subjects: tuple[frozenset[str], ...]
    """Of the degree. Any one will do."""
    years: float
    in_charge: bool
    """Whether the years must have been spent in charge."""
    soft: tuple[str, ...]
    choices: tuple[Choice, ...]
    """What it asks for besides the degree and the soft skills."""
    places: frozenset[str]
    """Where a credential must be valid."""
    has_choice_of_place: bool
    is_credential: bool
    can_be_got_later: bool
    is_circumstance: bool
    """Travel, hours, lifting and the like, which only the applicant can answer."""

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset().union(*(item.terms for choice in self.choices for item in choice), *self.subjects)


def as_requirement(text: str, priority: Priority, source: Quote) -> Requirement:
    ways = ways_to_meet(text)
    level = min((way.degree for way in ways if way.degree), default=0)
    years = min((round(way.years, 2) for way in ways if way.years), default=None)
    degree = get_args(DegreeLevel)[level - 1] if level else None
    return Requirement(text=text, priority=priority, source=source, years=years, degree=degree)


@lru_cache(maxsize=50_000)
def ways_to_meet(requirement: str) -> tuple[Conditions, ...]:
    return tuple(_conditions(part) for part in ALTERNATIVE.split(plain_digits(requirement)) if part.strip())


def _conditions(text: str) -> Conditions:
    years, rest = _years(AFTERTHOUGHT.sub("", text))
    degree, subjects, rest = degree_in(rest)
    soft = []
    for skill, cue in labelled_patterns("soft_skills").items():
        without, count = cue.subn(" ", rest)
        if count and not years:
            soft.append(skill)
            rest = without
    is_credential = bool(
        CREDENTIAL.search(rest) or (not years and len(terms(rest)) <= 4 and pattern("licences").search(rest))
    )
    places = places_in(rest) if is_credential else set()
    ignored = OF_ANY_CREDENTIAL | terms(" ".join(places)) if is_credential else frozenset()
    listed = (tuple(filter(None, (_item(part, ignored) for part in parts))) for parts in _lists(rest))
    return Conditions(
        degree=degree,
        subjects=subjects,
        years=years,
        in_charge=bool(IN_CHARGE.search(pattern("managing_things").sub(" ", re.split(r" or |,", rest)[0]))),
        soft=tuple(soft),
        choices=tuple(dict.fromkeys(filter(None, listed))),
        places=frozenset(places),
        has_choice_of_place=" or " in rest,
        is_credential=is_credential,
        can_be_got_later=bool(CAN_BE_GOT_LATER.search(text)),
        is_circumstance=bool(pattern("circumstances").search(text)),
    )


def _item(text: str, ignored: frozenset[str]) -> Item | None:
    """Beside a name, words such as "software" add nothing."""
    names = named_things(text)
    wanted = terms(text) - ignored - (OF_ANY_TOOL if names else frozenset())
    wanted |= whole_names(text)
    is_title = bool(re.search(r"\bas an? ", text) or pattern("job_titles").fullmatch(text.strip(" .+")))
    # "Project management" is a thing to ask for, though all its words are common.
    cues = labelled_patterns("activities")
    nouns = cues["itself"].findall(text) + cues["kind"].findall(text)
    is_activity = bool(nouns) and len(nouns + cues["manage"].findall(text)) > 1
    is_activity = is_activity or any(label_of("activities", verb) for verb in VERB_WITH_OBJECT.findall(text))
    return Item(wanted, names, is_title, text) if wanted or is_activity else None


def _lists(text: str) -> Iterator[list[str]]:
    """The alternatives of each thing that is asked. An example is an alternative to what it is an example of."""
    if any_of := ANY_OF.search(text):
        yield re.split(r"[;()]", JOINT.sub(";", text[any_of.end() :]))
        return
    for clause in CLAUSE_BREAK.split(text):
        examples: list[list[str]] = []

        def set_aside(found: re.Match[str], examples: list[list[str]] = examples) -> str:
            listed = JOINT.split(found[1] or found[2] or "")[::2]
            # Brackets may hold any aside, so only the names in them are examples.
            examples.append([part for part in listed if found[1] or named_things(part)])
            return " \0"

        parts = JOINT.split(EXAMPLES.sub(set_aside, clause))
        choice: list[str] = []
        for at in range(0, len(parts), 2):
            choice += [parts[at], *(example for _ in range(parts[at].count("\0")) for example in examples.pop(0))]
            # A comma means what the next conjunction means.
            joint = next((joint for joint in parts[at + 1 :: 2] if joint != ","), "")
            if not (joint.lower().endswith("or") or (joint == "/" and parts[at + 1] == "/")):
                yield choice
                choice = []


def _years(text: str) -> tuple[float, str]:
    """The years of service that it asks for, or the lower end of a range, and the text without them."""
    spans = [
        figure
        for figure in figures(text)
        if figure.unit in ("year", "month")
        and not NOT_SERVICE.match(text, figure.end)
        and not re.search(r"(?:within|last|past|first|every) (?:the )?$", text[: figure.start])
    ]
    years = [
        float(span.value) / (12 if span.unit == "month" else 1)
        for before, span in zip([None, *spans], spans, strict=False)
        if not isinstance(span.value, str) and not (before and RANGE_JOINT.fullmatch(text, before.end, span.start))
    ]
    for span in reversed(spans):
        text = f"{AT_LEAST.sub('', text[: span.start])} {text[span.end :]}"
    return max(years, default=0), text
