"""Which parts of a letter's sentence speak of the employer, and which of the applicant's circumstances.

Only there may a name or a figure come from the posting or from a note. Wording that is not recognised counts as
said of the applicant, so it needs the applicant's own lines.
"""

import re
from collections.abc import Iterator

from vouched.tasks.text.lists import label_of, labelled_patterns, pattern
from vouched.tasks.text.places import places
from vouched.tasks.text.quantities import figures
from vouched.tasks.text.skills import find_skills
from vouched.tasks.verify.claims.proposals import Proposal
from vouched.tasks.verify.claims.sources import Sources

Span = tuple[int, int]

FIRST_PERSON = re.compile(r"\bI\b(?<![Ll]evel I)|\b[Mm]y\b|\b(?:me|mine|myself|[Ii]ch|mich|mir|[Mm]ein\w*)\b")
READER = r"\b(?<!-)(?:[Yy]our?|Ihnen|Ihr\w*|(?<= )Sie)\b"
THE_JOB = (
    r"\b(?:[Tt]h(?:e|is)|[Yy]our) (?:(?:[A-Z(\d][^\s]*|of|and|&|[–-]|open) ){0,9}"
    r"(?:[Rr]ole|[Pp]osition|job|post|opening|vacancy|opportunity|posting)\b"
)
OWNER = r"^(?:[A-Z][\w&-]+ ){0,3}[A-Z][\w&-]+['’]s\b"
BRINGS_TO = re.compile(r"\b(?:bring|offer|contribute|apply|put|to do)(?:ing)?\b[^.;]{1,160}? (?:to|at|for) (?=[A-Z])")
GIVES = re.compile(r"\b(?:bring|offer|give)(?:ing)? (?:to )?$")
RECEIVER = re.compile(r"[Yy]our \w+|[Yy]ou|(?:[A-Z][\w&'’-]*(?: (?=[A-Z]))?)+|")
CLAUSE_BREAK = re.compile(
    r"[;:](?!\d)|\s[–-]\s(?![A-Z])|\s?—|,? (?:and|but|so|because|while|where|as|since|und|weil) (?=I\b|my\b|you|ich\b)"
    r"|, (?:(?:and|but) (?=at |in |as |[A-Z]\w+['’]s )"
    r"|(?=which|where|because|I\b|my\b|an? |the |with |as |at |having|\w+ing\b))"
)
# After "I would join your team", these turn back to the applicant: "with ten years of…", "and hold a…".
TURNS_BACK = re.compile(
    r",(?!\d)| (?:with|as an?|having|after|using|bringing|backed by)\b"
    r"| and (?=[a-z])(?!(?:\w+teen|\w+ty) (?!years)|\w+ (?:your|its)\b)"
)
STATE = "|".join([*places().values(), *places(), "DC"])
GOES_ON = re.compile(rf", (?:{STATE}|Inc|LLC|and [A-Z]\w+|\w+(?: \w+)?,? (?:and|or))\b")
PAST_OR_HELD = re.compile(r"\b(?:have|had|hold|held|know|already|again|continue|keep|was|ran|led|(?<!be )\w+[^e]ed)\b")
PLACES_A_DEED = re.compile(r"^\W*(?:\w+(?:ing|ed)|at|for|with|in|on|while|bei)\b|\b(?:at |joined |ex-)$", re.I)
THEIR_SIZE = r"\b[Yy]our (?:[a-z]+ ){0,3}(?:\$?\d[\d,.]*+|two|three|four|five|six)\b(?!\+?[ -]year)(?:-\w+)?"
IS_THERE = re.compile(r"\b(?:liv\w+|based|home|am|work\w*|\w+ed)\b(?: \S+){0,6} (?:in|of|across) $|\b(?:am from|at) $")
MOVING_TO = re.compile(r"\b(?:relocat(?:e|ing|ion)|mov(?:e|ing)|return(?:ing)?) to (?:the )?$", re.IGNORECASE)
GAP_END = re.compile(r"[;:.](?: |$)|,? (?:but|though|although|yet|except|other than|since|beyond|I|my)\b|$")
NEW_STATEMENT = re.compile(r"[;:]|,? (?:and|but|so) (?=I\b|my\b|at |in |as )")
POINTS_BACK = re.compile(r"\b(?:it|this|that|these|those|them|both|each|all|one|so|same|such|too|exactly|there)\b")
MOVED_BY = re.compile(r"(?:appeals? to|dr[ae]ws?|drawn|attracts?|interests?|excites?|with|tells?) me|my attention")
HINTS_AT_A_PAST = re.compile(r"\b(?:my|bring|offer|us(?:e|ing)|more|again|back|return|stay|did|learnt?)\b")
PERSONAL_BREAK = re.compile(r";|,? (?:and|but|where|which|after|having) (?=I\b|have\b|am\b|\w+ed\b)|, (?:and|with) ")


def employer_parts(proposal: Proposal, sources: Sources) -> list[Span]:
    """In their order, and with no overlap."""
    text = proposal.text
    if label_of("letter_courtesies", text, whole=True) == "greeting" and not _names_a_qualification(text):
        return [(text.find(" ") + 1, len(text))]
    names = _names_of_employer(sources)
    starts = {found.start() for found in re.finditer("|".join([READER, THE_JOB, *names]), text)}
    starts |= {found.end() + 1 for found in _wording("goal").finditer(text)}
    starts |= {found.end() for found in BRINGS_TO.finditer(text) if not find_skills(text[found.end() :].split()[0])}
    if (owner := re.match(OWNER, text)) and not sources.jobs_named_in(owner[0]):
        starts.add(0)
    has_speaker = proposal.kind == "fact" or bool(FIRST_PERSON.search(text))
    if not has_speaker and not _could_be_a_qualification(text[: min(starts, default=len(text))]):
        starts.add(0)
    owned = (found.start() for found in re.finditer(r"\b(?:its|their)\b", text) if starts)
    starts |= {start for start in owned if min(starts) < start and _looks_ahead(_lead(text, start), "wish")}
    phrases = filter(None, (_phrase_from(text, start, has_speaker) for start in starts if start < len(text)))
    return _merged([*phrases, *_mentions(text, names, sources.brief.title), *_places(text, sources), *_gaps(text)])


def towns_to_move_to(text: str, sources: Sources) -> list[Span]:
    """All that a CV's summary may take from the posting: the town in "Willing to relocate to Dayton"."""
    return _merged([span for span in _places(text, sources) if MOVING_TO.search(text, 0, span[0])])


def is_personal(text: str, position: int) -> bool:
    """Whether the statement at this position tells of a referral, a move, a start date or the like."""
    start = max((found.end() for found in PERSONAL_BREAK.finditer(text) if found.end() <= position), default=0)
    end = found.start() if (found := PERSONAL_BREAK.search(text, position)) else len(text)
    statement = text[start:end]
    return bool(_wording("personal").search(statement)) and not _wording("has").search(statement)


def may_look_ahead(text: str, position: int) -> bool:
    """Looser than `employer_parts`: a wish or the reader leads to this position or follows it, and no deed does."""
    before, lead = text[:position], _lead(text, position)
    if _looks_ahead(before, "wish", "asks") or not FIRST_PERSON.search(text):
        return True
    is_addressed = [found.end() for found in re.finditer(READER, lead)]
    if is_addressed and not FIRST_PERSON.search(lead, is_addressed[-1]):
        return True
    rest = CLAUSE_BREAK.split(text[position:])[0]
    is_deed = PAST_OR_HELD.search(lead.rpartition(", so ")[2])
    return not FIRST_PERSON.search(lead + rest) or bool(_wording("wish").search(rest) and not is_deed)


def is_only_wished_for(text: str, position: int) -> bool:
    """Whether a wish leads to this position as to a place, as in "I would be glad to come to Dayton", and its clause
    gives the applicant nothing."""
    lead, rest = _lead(text, position), CLAUSE_BREAK.split(text[position:])[0]
    gives = _wording("has").search(lead + rest) or HINTS_AT_A_PAST.search(lead + rest)
    is_claimed = gives or _is_taken_up(text, position + len(rest))
    leads_to_a_place = re.search(r"\b(?:to|at|in|visit|beyond|across) (?:the )?(?:[A-Z]\w+ (?:and )?)*$", lead)
    return _looks_ahead(lead, "wish") and bool(leads_to_a_place) and not is_claimed


def _wording(label: str) -> re.Pattern[str]:
    """`wish` looks ahead and `fit` compares. After `goal` comes what is wished for, and after `lacks` a gap. `asks`
    is what a posting does. `has` and `gains` give something to the applicant. `personal` is for a note to bear out."""
    return labelled_patterns("letter_wording")[label]


def _names_of_employer(sources: Sources) -> list[str]:
    """As patterns: its name, or the start of it. An employer that the applicant has worked for is in the CV."""
    name = (sources.brief.organisation or "").removeprefix("The ")
    if not name.strip() or sources.jobs_named_in(f"at {name}"):
        return []
    first, *rest = map(re.escape, name.split())
    return [rf"(?<!\w)(?=[A-Z\d]|{first})(?i:{first}{''.join(f'(?: {word})?' for word in rest)})(?!\w)"]


def _names_a_qualification(words: str) -> bool:
    cues = (_wording("has"), pattern("credential_words"), FIRST_PERSON)
    return bool(find_skills(words) or figures(words) or any(cue.search(words) for cue in cues))


def _could_be_a_qualification(words: str) -> bool:
    return _names_a_qualification(words) or bool(pattern("job_titles").search(words) or PAST_OR_HELD.search(words))


def _lead(text: str, start: int) -> str:
    """The words of the same clause that come before a position."""
    return text[max((found.end() for found in CLAUSE_BREAK.finditer(text) if found.end() <= start), default=0) : start]


def _looks_ahead(lead: str, *labels: str) -> bool:
    cues = [found.end() for label in labels for found in _wording(label).finditer(lead)]
    return bool(cues) and not PAST_OR_HELD.search(lead, max(cues))


def _opens_with_wish(words: str) -> bool:
    return bool(_wording("wish").search(" ".join(words.split()[:4])))


def _is_about_them(text: str, start: int, *labels: str) -> bool:
    """It is wished for, or it has a clause of its own. "At Acme I…" is about them only if a wish follows."""
    lead = _lead(text, start)
    *_, noun, link = ["", "", *lead.removesuffix("the ").split()]
    if _wording("has").fullmatch(noun) and link in ("with", "in", "of", "on", "at", "as", "using"):
        return False
    if _looks_ahead(lead, *labels):
        return True
    if FIRST_PERSON.search(lead):
        return False
    speaker = FIRST_PERSON.search(text, start)
    wish_follows = speaker and _opens_with_wish(text[speaker.start() :])
    return not PLACES_A_DEED.search(lead) or bool(wish_follows)


def _phrase_from(text: str, start: int, has_speaker: bool) -> Span | None:
    if not has_speaker:
        return start, gain.start() if (gain := _wording("gains").search(text, start)) else len(text)
    if not _is_about_them(text, start, "wish"):
        return None
    ends = [cue.search(text, start) for cue in (CLAUSE_BREAK, FIRST_PERSON, _wording("gains"))]
    if FIRST_PERSON.search(_lead(text, start)):
        ends += [found for found in TURNS_BACK.finditer(text, start) if not GOES_ON.match(text, found.start())]
    end = min((found.start() for found in ends if found), default=len(text))
    if GIVES.search(text, 0, start) and (receiver := RECEIVER.match(text, start)):  # "I would bring you five years".
        end = receiver.end()
    end = start + len(text[start:end].rstrip(" ."))
    return (start, end) if end > start and not _is_taken_up(text, end) else None


def _is_taken_up(text: str, end: int) -> bool:
    """Whether the rest of the sentence claims what came before, as in "You ask for Go, which I use daily"."""
    rest = MOVED_BY.sub(lambda found: "_" * len(found[0]), text)[end:]
    speaker = FIRST_PERSON.search(rest)
    if not speaker:
        return False
    if _opens_with_wish(rest[speaker.start() :]) and not pattern("self_assertions").search(rest):
        return False
    if _looks_ahead(_lead(text, end), "wish") and re.match(r" ?(?:with|because|and|as)\b", rest):
        return False
    statement = NEW_STATEMENT.match(rest)
    return not statement or bool(POINTS_BACK.search(rest, statement.end()))


def _mentions(text: str, names: list[str], title: str) -> Iterator[Span]:
    """The employer and the job may be named beside any fact, as long as the applicant is not placed there."""
    for found in re.finditer("|".join([THE_JOB, *names]), text):
        asks = _wording("asks").match(text, found.end() + 1)
        if asks or _is_about_them(text, found.start(), "wish", "fit"):
            yield found.span()
    their_job = [rf"\b[Yy]our (?:new |next )?(?i:{re.escape(title)})"] * bool(title)
    for found in re.finditer("|".join([THEIR_SIZE, *their_job]), text):
        if not PAST_OR_HELD.search(_lead(text, found.start())):
            yield found.span()
    for found in re.finditer(re.escape(title), text, re.IGNORECASE) if title else ():
        lead = _lead(text, found.start())
        if _looks_ahead(lead, "wish") and _is_about_them(text, found.start(), "wish") and not GIVES.search(lead):
            yield found.span()


def _places(text: str, sources: Sources) -> Iterator[Span]:
    """The posting's towns, known by the state after them, unless the applicant is said to live or work there."""
    posting = "\n".join(line.text for line in sources.brief.lines.values())
    for town in set(re.findall(rf"\b((?:[A-Z][a-z]+ )?[A-Z][a-z]+), (?:{STATE})\b", posting)):
        for found in re.finditer(rf"\b{town}\b(?:, (?:{STATE})\b)?", text):
            lead, rest = _lead(text, found.start()), text[found.end() :]
            is_claimed = IS_THERE.search(lead) or re.match(r",? where I|[ -](?:based|resident|native)", rest)
            if not is_claimed and lead.strip() not in ("In", "At"):
                yield found.span()


def _gaps(text: str) -> Iterator[Span]:
    """What the applicant says that they lack is the posting's too: "I have not used Maximo"."""
    for found in _wording("lacks").finditer(text):
        end = GAP_END.search(text, found.end())
        yield found.end() + 1, end.start() if end else len(text)


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        elif end > start:
            merged.append((start, end))
    return merged
