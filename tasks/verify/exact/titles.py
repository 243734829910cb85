"""Job titles and credentials that a claim gives the applicant."""

import re

from vouched.tasks.text.lists import label_of, labelled_patterns, pattern
from vouched.tasks.text.places import places_in
from vouched.tasks.text.vocabulary import Word, located_words, vocabulary_of
from vouched.tasks.verify.claims.case import ClaimInContext
from vouched.tasks.verify.exact.names import has_name

AS_TITLE = re.compile(
    r"\b(?:[Aa]l?s|I am|I['’]m|I was|promoted to|(?:role|position|post) of|became|(?:bin|war) ich|[Ii]ch bin) "
    r"(?:an? |the |their |its )?(?!(?:well|part|soon)\b)"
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
IN_FORCE = re.compile(r"\b(?:issued|active|current|valid|awarded|passed|admitted|expire[sd])\b\W*(?:\w+ )?(?:\d|$)")
BEFORE_CREDENTIAL = re.compile(r"[,;:(]|\b(?:an?|and|my|the|und|ich|hold|am)\b")
AFTER_CREDENTIAL = re.compile(r"[,;:().]|\b(?:and|who|with|und|from|through|that|which|at|to)\b")
LONGEST_PLAIN_CUE = 14


def padded_title(case: ClaimInContext) -> str | None:
    """A title must be one that the applicant held, and not one that a line gives to somebody else."""
    in_roles = {key: text for key, text in case.body.items() if key in case.sources.job_of}
    held = [text for key, text in case.lines.items() if key not in in_roles]
    held += [found for text in in_roles.values() for found in ACTED_AS.findall(text)]
    titles = [_title_in(phrase) for phrase in AS_TITLE.findall(case.text)]
    if (opening := OPENING_TITLE.match(case.text)) and not case.is_german:
        titles += [title for title in [opening[1].strip()] if title == _title_in(title)]
    for title in titles:
        words = [word for word in located_words(title) if word.text.istitle() or not case.is_german]
        # In lower case and without a rank, as in "served as advisor to", it only describes the work.
        is_claimed = all(word.text[0].isupper() for word in words) or pattern("ranks").search(title)
        if words and is_claimed and not any(_has_title(text, title, words) for text in held):
            return f"Its lines do not give the applicant the title “{title}”."
    return None


def _title_in(phrase: str) -> str:
    nouns = [*pattern("job_titles").finditer(phrase), *pattern("ranks").finditer(phrase)]
    return phrase[: max((noun.end() for noun in nouns), default=0)]


def _has_title(line: str, title: str, words: list[Word]) -> bool:
    """An assistant manager was no manager."""
    before = re.search(rf"(\w+)[ -]{re.escape(words[0].text)}\b", line, re.IGNORECASE)
    is_promoted = before and JUNIOR.match(before[0]) and before[1].lower() not in title.lower()
    return not is_promoted and all(_is_in_title(line, word) for word in words)


def _is_in_title(line: str, word: Word) -> bool:
    """A rank is compared letter for letter, since "directed" makes nobody a director."""
    if pattern("ranks").fullmatch(word.text) or (word.text.istitle() and pattern("job_titles").fullmatch(word.text)):
        return has_name(line.replace("Sr.", "Senior"), word.text)
    return word.text.lower() in FOR_A_TIME or vocabulary_of(line).holds_root(word)


def new_credential(case: ClaimInContext) -> str | None:
    """What stands beside a word such as "certified" must be on a line that is about a credential."""
    papers = "\n".join(text for line_id, text in case.lines.items() if _is_about_credential(case, line_id))
    for spellings in labelled_patterns("degrees").values():
        degree = spellings.search(case.text)
        if degree and not any(map(spellings.search, case.lines.values())) and not has_name(papers, degree[0]):
            return f"Its lines show no such degree: “{degree[0]}”."
        field = degree and re.match(
            r"(?: degree)? in ((?!progress)[a-z]+(?: (?!and|from|at|to|with)[a-z]+)?)", case.text[degree.end() :]
        )
        if degree and field and not any(map(vocabulary_of(papers).echoes, located_words(field[1]))):
            return f"Its lines show no such degree: “{degree[0]}{field[0]}”."
    for cue in pattern("credential_words").finditer(case.text):
        before = BEFORE_CREDENTIAL.split(case.text[: cue.start()])[-1]
        after = AFTER_CREDENTIAL.split(case.text[cue.end() :])[0]
        beside = [*located_words(before)[-2:], *located_words(after)[:2]]
        subject = [word for word in beside if word.is_specific and not pattern("credential_words").fullmatch(word.text)]
        subject += located_words(cue[0]) if len(cue[0]) > LONGEST_PLAIN_CUE else ()  # A German compound.
        if not papers or (subject and not any(map(vocabulary_of(papers).echoes, subject))):
            return f"Its lines show no such credential: “{(before + cue[0] + after).strip()}”."
        where = re.match(r"(?: [a-z]+){0,5} in (?:both )?((?:[A-Z]\w+,? ?(?:and )?)+)", case.text[cue.end() :])
        if where and (elsewhere := places_in(where[1]) - places_in(papers)):
            return f"Its lines show no such credential for {min(elsewhere)}."
    return None


def _is_about_credential(case: ClaimInContext, line_id: str) -> bool:
    text = case.lines[line_id]
    return case.sources.applicant.section(line_id) in ("credentials", "education") or bool(
        pattern("credential_words").search(text) or label_of("degrees", text) or IN_FORCE.search(text)
    )
