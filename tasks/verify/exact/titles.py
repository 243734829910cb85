"""Job titles that a claim gives the applicant."""

import re
from collections.abc import Iterator

from vouched.tasks.text.dates import PERIOD
from vouched.tasks.text.lists import pattern
from vouched.tasks.text.skills import find_skills
from vouched.tasks.text.standing import split_by_reservation
from vouched.tasks.text.vocabulary import Word, located_words, vocabulary_of
from vouched.tasks.verify.claims.case import ClaimInContext
from vouched.tasks.verify.claims.names import has_name
from vouched.tasks.verify.claims.unsure import Unsure, surest

AS_TITLE = re.compile(
    r"\b(?:[Aa]l?s|I am|I['’]m|I was|promoted to|(?:role|position|post) of|became|(?:bin|war) ich|[Ii]ch bin) "
    r"(?:an? |the |their |its )?(?!(?:well|part|soon|one)\b)"
    r"((?:(?!(?:at|for|with|in|on|to|and|I|who|bei|der|ich)\b)[\w/&'’-]+(?: |\b)){1,6})"
)
OPENING_TITLE = re.compile(
    r"(?!I\b|\w+ed\b)((?:(?!(?:the|an?|with|for|to|of)\b)[\w/&-]+ ){1,5}?)(?:with|who|at|responsible)\b"
)
ACTED_AS = re.compile(r"(?:^(?!\w+ed\b)|\b(?:as|in for|promoted to|als|acting|was|am) ).{3,40}", re.IGNORECASE)
JUNIOR = re.compile(
    r"\b(?:assistant|associate|deputy|junior|trainee|apprentice|student|vice|acting)(?=[ -]\w)|\b(?:intern|trainee)\b",
    re.I,
)
FOR_A_TIME = ("acting", "interim", "relief", "current", "former", "experienced", "time")
HEADLINE_BREAK = re.compile(r"[|,;:·•()/]|\s[–—-]\s| (?:and|&|with|in|for|at|who|specializing|turned) ", re.IGNORECASE)
# Words for what somebody is like, which no employer need have given them.
DESCRIBES = re.compile("leader|specialist|contributor|generalist|advocate|partner|member|worker|volunteer|internship")


def padded_title(case: ClaimInContext) -> str | None:
    """A title must be one that the applicant held, and not one that a line gives to somebody else."""
    return surest(_padded_titles(case))


def _padded_titles(case: ClaimInContext) -> Iterator[str]:
    held = _held_titles(case)
    for title in map(_title_in, AS_TITLE.findall(case.text)):
        words = [word for word in located_words(title) if word.text.istitle() or not case.is_german]
        # In lower case and without a rank, as in "served as advisor to", it only describes the work.
        is_named = all(word.text[0].isupper() for word in words)
        words = words if is_named else _core(title) if pattern("ranks").search(title) else []
        if words and not any(_has_title(text, title, words) for text in held):
            yield f"Its lines do not give the applicant the title “{title}”."
    for title in _self_descriptions(case):
        is_the_postings = has_name(title, case.sources.brief.title or "none")
        words = list(located_words(case.sources.brief.title)) if is_the_postings else _core(title)
        if words and not any(_has_title(text, title, words) for text in held):
            reason = f"The applicant's documents do not give them the title “{title}”."
            yield Unsure(reason) if _may_name_the_trade(case, title, held) else reason


def _may_name_the_trade(case: ClaimInContext, title: str, held: list[str]) -> bool:
    """An associate at a law firm is an attorney, and an instructor an educator. Neither is a step up."""
    noun = located_words(title)[-1:]
    drops_junior = any(JUNIOR.search(text) and has_name(text, word.text) for text in held for word in noun)
    if pattern("ranks").search(title) or drops_junior:
        return False
    titles = vocabulary_of(*(job.title for job in case.sources.jobs))
    return case.proposal.is_found or (not title.istitle() and any(map(titles.echoes, noun)))


def reworded_title(case: ClaimInContext) -> str | None:
    """Another word before the title may name a field, as in "Industrial Electrician", or make another job of it."""
    held = _held_titles(case)
    ranked = filter(pattern("ranks").search, map(_title_in, AS_TITLE.findall(case.text)))
    for title in (*_self_descriptions(case), *ranked):
        words = [word for word in located_words(title)[-2:] if not re.search(r"(?:ed|en|ual|able)$", word.text)]
        if words and not case.is_german and not any(_has_title(text, title, words) for text in held):
            return f"“{title}” is not a title that the applicant's documents give them."
    return None


def _held_titles(case: ClaimInContext) -> list[str]:
    """What stands under no role may give any title of the CV, cited or not."""
    sources, lines = case.sources, case.lines
    is_unplaced = case.proposal.is_found and not case.proposal.under and not sources.jobs_named_in(case.text)
    if case.proposal.place in ("headline", "summary", "heading", "line") or is_unplaced:
        part, section = sources.applicant.part, sources.applicant.section
        own = [key for key in sources.evidence if part(key) == "entry" or section(key) in ("summary", "credentials")]
        lines = {key: split_by_reservation(sources.evidence[key].text)[0] for key in own} | lines
        if case.proposal.is_found:  # A line with dates may head a role that code has missed.
            lines |= {f"dated {key}": line.text for key, line in sources.evidence.items() if PERIOD.search(line.text)}
        lines |= {f"letterhead {number}": line.text for number, line in enumerate(sources.letterhead[1:])}
    in_roles = [key for key in lines if key in sources.job_of and sources.applicant.part(key) != "entry"]
    held = [text for key, text in lines.items() if key not in in_roles or sources.applicant.section(key) == "summary"]
    return held + [found for key in in_roles for found in ACTED_AS.findall(lines[key])]


def _self_descriptions(case: ClaimInContext) -> list[str]:
    """The titles in a headline, or the one that opens a sentence such as "Senior Accountant with…"."""
    if case.proposal.place in ("headline", "heading"):
        phrases = [phrase.strip(" .") for phrase in HEADLINE_BREAK.split(case.text)]
        phrases = [re.sub(r"(?<!head) of .*| [IV]+$", "", phrase, flags=re.IGNORECASE) for phrase in phrases]
    else:
        opening = None if case.is_german else OPENING_TITLE.match(case.text)
        phrases = [opening[1].strip()] if opening else []
    return [phrase for phrase in phrases if _is_title(phrase)]


def _is_title(phrase: str) -> bool:
    """It ends with a job's noun, unlike "Lead Generation", and that is no part of a product, as in "SQL Server"."""
    is_product = any(skill.end == len(phrase) and not skill.name.isupper() for skill in find_skills(phrase))
    title = _title_in(phrase)
    return bool(title) and not is_product and (title == phrase or title.lower().endswith("head of"))


def _core(title: str) -> list[Word]:
    """A title's ranks and its noun, without the words for a field or a quality."""
    words = located_words(title)
    ranks = [word for word in words[:-1] if pattern("ranks").fullmatch(word.text)]
    return ranks + [word for word in words[-1:] if not DESCRIBES.fullmatch(word.text.lower())]


def _title_in(phrase: str) -> str:
    nouns = [*pattern("job_titles").finditer(phrase), *pattern("ranks").finditer(phrase)]
    return phrase[: max((noun.end() for noun in nouns), default=0)]


def _has_title(line: str, title: str, words: list[Word]) -> bool:
    """An assistant manager was no manager."""
    before = re.search(rf"(\w+)[ -]{re.escape(words[0].text)}\b", line, re.IGNORECASE)
    is_promoted = before and JUNIOR.match(before[0]) and before[1].lower() not in title.lower()
    # A junior developer is a software developer, but never had the title "Developer".
    is_promoted = is_promoted and not (before and before[1].lower() == "junior" and title != words[0].text)
    was_intern = re.search(rf"{re.escape(words[-1].text)} (?:intern|trainee)\b", line, re.IGNORECASE)
    return not is_promoted and not was_intern and all(_is_in_title(line, word) for word in words)


def _is_in_title(line: str, word: Word) -> bool:
    """A rank is compared letter for letter, since "directed" makes nobody a director. Who "chaired" was chair."""
    titles = [found[0].lower() for found in pattern("job_titles").finditer(line)]
    titles += re.findall(r"(?<=[a-z] )tech\b(?! [a-z])", line.lower())
    if any(word.text.lower().startswith(title) for title in titles if len(title) == 4 and title != "head"):
        return True  # A "Tech" is a technician.
    if pattern("ranks").fullmatch(word.text) or (word.text.istitle() and pattern("job_titles").fullmatch(word.text)):
        return has_name(re.sub(r"\bSr\b", "Senior", line), word.text) or f"{word.text}ed".lower() in line.lower()
    return word.text.lower() in FOR_A_TIME or vocabulary_of(line).holds_root(word)
