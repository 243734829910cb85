"""Find the applicant's name, or find that it is not certain.

Position and size only propose a name, since a tagline may stand first and be larger. A name is taken when the CV labels
it, when the email address or a profile's link spells it, or when nothing else at the top could be one.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vouched.schemas.documents import Line, Lines
from vouched.tasks.text.cleaning import unaccented
from vouched.tasks.text.dates import PERIOD
from vouched.tasks.text.dictionary import is_common_word, is_proper_noun
from vouched.tasks.text.lists import label_of, pattern, word_set
from vouched.tasks.text.skills import find_skills
from vouched.tasks.text.words import stem, stems_of
from vouched.tasks.understand.cv.contact import TOP, find_email, is_contact
from vouched.tasks.understand.cv.locations import is_place
from vouched.tasks.understand.cv.sections import heading_kind

CV_TITLE = re.compile(
    r"^(?:curr[ií]cul[ou]m(?: vitae)?|cv|r[eé]sum[eé]|lebenslauf)\b(?:[\s:–—|-]|(?:of|von|de)\b)*"
    r"|[\s:–—|-]+(?:curriculum vitae|cv|r[eé]sum[eé]|lebenslauf)$",
    re.IGNORECASE,
)
REMARK = re.compile(r"\s*[(\[][^)\]]*[)\]]\s*$|\s+[^\W\d]{2,4}(?: ?/ ?[^\W\d]{2,6}){1,2}$")
"""What follows a name in brackets, and pronouns."""
BREAK = re.compile(r"\s*[|•·]\s*|\s[–—/-]+\s|—")
NAME_WORD = re.compile(r"[\"“(]?(?:[^\W\d_][\u0300-\u036f\u0900-\u0dff\u0e00-\u0e7f]*[.'’-]{0,2})+[\"”)]?|&")
LETTERS = re.compile(r"(?!JR|SR|I+$|IV)(?:[A-Z][a-z]{0,4}\.?-?){2,6}®?")
"""The shape of "CPA", "Ph.D." and "MSc"."""
PROFILE = re.compile(r"(?:linkedin\.com/in|github\.com|xing\.com/profile)/([\w-]+)")
TRADES_THAT_ARE_SURNAMES = re.compile(r"baker|butcher|carpenter|cook|gardener|joiner|mason|painter|porter|steward")
ABSTRACT_NOUN = re.compile(r".{3,}(?:tions?|sions?|ments?|ity|ics|ship|ness|ology|ional|ised|ized|ful|ous|ive)")
MOST_WORDS = 6
MOST_LINES = 6


class Name(NamedTuple):
    """The applicant's name, and the index of its line."""

    at: int
    text: str
    is_confirmed: bool = False
    """By a label or an address, and not only by where it stands."""


def find_name(lines: Lines) -> Name | None:
    for index, line in enumerate(lines):
        if line.states == "name":
            phrases = sorted(_phrases(line.text), key=lambda text: names_a_job(text, ()))
            return Name(index, phrases[0] if phrases else line.text, is_confirmed=True)
    top = top_lines(lines)
    candidates = [Name(index, text) for index in top for text in _phrases(lines[index].text) if has_name_shape(text)]
    return _spelled_by_address(lines, candidates) or _only_plausible(lines, candidates)


def top_lines(lines: Lines) -> list[int]:
    """The indexes of the lines that may hold the name: those above the first section or job, and the title."""
    top: list[int] = []
    for index, line in enumerate(lines[:TOP]):
        kind = None if CV_TITLE.fullmatch(line.text) else heading_kind(line)
        if kind not in (None, "contact") or PERIOD.search(line.text) or len(top) == MOST_LINES:
            break
        if not (kind or line.kind == "bullet" or line.continues or line.states in ("title", "organisation")):
            top.append(index)
    titles = [index for index, line in enumerate(lines[:TOP]) if _is_title(line) and not heading_kind(line)]
    return sorted({*top, *(titles if len(titles) == 1 else ())})


def has_name_shape(text: str) -> bool:
    """Words with capitals, between which may stand a few such as "van der"."""
    words = text.split()
    return (
        0 < len(words) <= MOST_WORDS
        and all(NAME_WORD.fullmatch(word.rstrip(",")) for word in words)
        and (text.islower() or (not words[-1].islower() and all(len(word) < 5 for word in words if word.islower())))
        and not label_of("cv_sections", text, whole=True)
    )


def names_a_job(text: str, lines: Lines) -> bool:
    """ "Jane Cook" does not, unless the CV speaks of a cook elsewhere."""
    titles = pattern("job_titles").findall(text.lower())
    return any(not TRADES_THAT_ARE_SURNAMES.fullmatch(word) or _is_spoken_of(word, text, lines) for word in titles)


def _is_spoken_of(word: str, name: str, lines: Lines) -> bool:
    others = " ".join(line.text for line in lines if name not in line.text)
    return word.lower() in others.lower().replace(",", " ").split()


def words_of_addresses(lines: Lines) -> str:
    """The applicant's own part of their email address and of their profiles' links."""
    written = " ".join(text for line in lines[: 2 * TOP] for text in (line.text, *(link.url for link in line.links)))
    return " ".join([(find_email(lines) or "").partition("@")[0], *PROFILE.findall(written)]).lower()


def words_spelled(text: str, addresses: str) -> int:
    """How many of a text's words the addresses hold. "jcook" spells both of "Jane Cook", and "cook" alone neither."""
    words = re.findall(r"[a-z]+", unaccented(text).lower())
    tokens = re.findall("[a-z]+", addresses)
    held = [word for word in words if word in tokens[:3] or (len(word) > 3 and word in addresses)]
    if words[1:] and re.search(rf"(?<![a-z])(?:{words[0]}|{words[0][0]})[._-]?{words[-1]}(?![a-z])", addresses):
        return max(2, len(held))
    if words[1:] and tokens[:1] == [words[0][0] + words[-1][0]]:  # The initials alone.
        return max(1, len(held))
    return len(held) if any(len(word) > 1 and not pattern("job_titles").fullmatch(word) for word in held) else 0


def _spelled_by_address(lines: Lines, candidates: list[Name]) -> Name | None:
    addresses = words_of_addresses(lines)
    scores = {name: words_spelled(name.text, addresses) for name in candidates}
    # An address such as "jo.marketing@" also spells a word of the tagline.
    spelled = [
        name
        for name, score in scores.items()
        if score > 1 or (score and _ordinary_share(name.text, lines) < 1 and not is_place(name.text))
    ]

    def rank(name: Name) -> tuple[float, ...]:
        is_rare = len(spelled) > 1 and not all(map(is_common_word, name.text.split()))
        return not names_a_job(name.text, lines), min(scores[name], 2), -_ordinary_share(name.text, lines), is_rare

    ranks = {name: rank(name) for name in spelled}
    best = max(ranks, key=ranks.__getitem__, default=None)
    if best is None or (scores[best] == 1 and len({name.text for name in ranks if ranks[name] == ranks[best]}) > 1):
        return None
    is_surname = TRADES_THAT_ARE_SURNAMES.search(best.text.lower()) or (
        scores[best] > 1 and not _is_spoken_of(best.text.split()[-1], best.text, lines)
    )
    if names_a_job(best.text, lines) and not is_surname:
        return None
    is_behind_another = scores[best] == 1 and (other := _only_plausible(lines, candidates)) and other != best
    return None if is_behind_another else best._replace(is_confirmed=True)


def _only_plausible(lines: Lines, candidates: list[Name]) -> Name | None:
    """Below the first line of contact details, and after another phrase of its line, only a title is plausible."""
    first_contact = next((index for index, line in enumerate(lines) if is_contact(line)), len(lines))
    shares = {
        name: _ordinary_share(name.text, lines)
        for name in candidates
        if (name.at <= first_contact or _is_title(lines[name.at]) or first_contact == 0)
        and not names_a_job(name.text, lines)
        and (name == candidates[0] or not _is_detail(name, lines))
        and (_is_title(lines[name.at]) or not (name.text.islower() or is_place(name.text)))
    }
    clean = [name for name, share in shares.items() if share == 0]
    if not (plausible := clean or [name for name, share in shares.items() if share < 1]):
        # An organisation's name may be ordinary words throughout. Its profile repeats it.
        repeated = (name for name in shares if sum(name.text in line.text for line in lines) > 1)
        plausible = [name for name in repeated if _is_title(lines[name.at]) and not _has_jobs(lines)]
    if any(" " in other.text and other not in plausible[:1] for other in candidates):
        is_alone = len(plausible) == 1 and _is_title(lines[plausible[0].at]) and not _has_jobs(lines)
        plausible = [name for name in plausible if is_alone or not _is_plain_english(_with_its_tail(name, lines))]
    if len(plausible) != 1:
        return None
    name = plausible[0]
    # "Mark Price" has plain words too, and what stands under him may be an unknown village.
    above = (other for other in shares if other.at < name.at and " " in other.text)
    are_slogans = (_is_slogan(_with_its_tail(other, lines), shares[other]) for other in above)
    if not _is_title(lines[name.at]) and not all(are_slogans):
        return None
    has_other_address = re.match(r"[a-z]{3,}[._][a-z]{3,}", words_of_addresses(lines))
    return None if shares[name] and has_other_address and _has_jobs(lines) else name


def _with_its_tail(name: Name, lines: Lines) -> str:
    """A tagline may go on after a comma, as in "Safe Sites, On Time". What follows a name is a job or letters."""
    tail = lines[name.at].text.partition(f"{name.text}, ")[2]
    is_more = tail.istitle() and tail.replace(" ", "").isalpha() and not pattern("job_titles").search(tail)
    return f"{name.text} {tail}" if is_more and not is_place(tail) else name.text


def _is_slogan(text: str, ordinary_share: float) -> bool:
    words = text.lower().split()
    is_plain = (len(words) > 2 and ordinary_share >= 0.5) or _is_plain_english(text)
    return is_plain or any(map(ABSTRACT_NOUN.fullmatch, words))


def _is_plain_english(text: str) -> bool:
    """By the dictionary. It has both words of many a name, so two words are never enough."""
    words = text.replace("-", " ").split()
    return len(words) != 2 and all(map(is_common_word, words)) and 3 * sum(map(is_proper_noun, words)) <= len(words)


def _is_detail(name: Name, lines: Lines) -> bool:
    """Whether a phrase that is not the first is more likely a place, an employer or a word of a tagline."""
    is_part = not CV_TITLE.sub("", lines[name.at].text).startswith(name.text) and is_contact(lines[name.at])
    is_other = pattern("organisations").search(name.text) or is_place(lines[name.at].text)
    return bool(is_part or is_other or " " not in name.text or "," in name.text)


def _ordinary_share(text: str, lines: Lines) -> float:
    """The share of a text's words that are known as plain words, or that the CV itself writes in lower case."""
    prose = (word.strip(".,;:()") for line in lines if text not in line.text for word in line.text.split())
    lower = {word for word in prose if word.islower()}
    words = [word.lower() for word in re.findall(r"[^\W\d]{3,}", text)]
    plain = [word in lower or _is_ordinary(word) or bool(ABSTRACT_NOUN.fullmatch(word)) for word in words]
    is_skill = any(skill.end - skill.start == len(text) for skill in find_skills(text))
    return 1 if is_skill else sum(plain) / len(words) if words else 0


def _has_jobs(lines: Lines) -> bool:
    return any(PERIOD.search(line.text) and line.kind != "bullet" and not line.text.endswith(".") for line in lines)


def _is_title(line: Line) -> bool:
    return line.kind == "heading" and line.level == 1


def _phrases(text: str) -> Iterator[str]:
    """The parts of a line, each without the pronouns, letters or job title that follow a name."""
    for part in BREAK.split(CV_TITLE.sub("", text[:300])):
        first, *rest = (REMARK.sub("", piece).strip(" *") for piece in REMARK.sub("", part).split(","))
        words = _without_letters(first.split())
        if len(words) == 1 and rest and has_name_shape(rest[0]) and not _is_letters(rest[0]):
            words = words if pattern("job_titles").search(rest[0]) else [f"{first},", rest[0]]  # "Berg, Maria"
        if words:
            yield " ".join(words)


def _is_letters(word: str) -> bool:
    """Whether a word has the shape of letters after a name, and not that of "McKay" or of the French "DUPONT"."""
    is_surname = re.fullmatch(r"(?:[A-Z][a-z]+-?)+|[A-Z]{5,}", word)
    return bool(LETTERS.fullmatch(word)) and not is_surname


def _without_letters(words: list[str]) -> list[str]:
    """Where the name itself is in capitals, only a degree or a known credential can be told from it."""
    for count in range(2, len(words)):
        name, rest = words[:count], words[count:]
        is_known = label_of("degrees", rest[0], whole=True) or find_skills(rest[0]) or "." in rest[0][:-1]
        if all(map(_is_letters, rest)) and (is_known or (name[-1][:1].isupper() and not name[-1].isupper())):
            return name
    return words


def _is_ordinary(word: str) -> bool:
    return word in word_set("function_words") or stem(word) in stems_of("generic_words") | stems_of("synonyms")
