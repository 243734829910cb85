"""A claim may not give the applicant a higher rank in a piece of work than its lines do."""

import re

from vouched.tasks.text.lists import labelled_patterns, pattern
from vouched.tasks.text.standing import Piece
from vouched.tasks.text.vocabulary import vocabulary_of, word_for
from vouched.tasks.verify.claims.case import ClaimInContext

PEOPLE = re.compile(
    r"(?: [\w-]+){0,4}? (?:team|crew|staff|people|employees|reports|department)\b(?!['’]s)|(?: \w+){0,3}? (\w+)s\b"
)
OBJECT_WORDS = 5


def stronger_role(case: ClaimInContext) -> str | None:
    for rank in ("led", "ran", "founded", "alone"):
        for found in labelled_patterns("ownership")[rank].finditer(case.text):
            before = case.text[: found.start()].split()[-2:]
            if before[1:] and any(" ".join([*before, found[0]]) in line for line in case.lines.values()):
                continue  # As in "which our designer owns", said just as its line says it.
            home = case.home(case.words_in(found.end(), len(case.text))[:OBJECT_WORDS]) or case.home(case.words)
            if not _is_shown(case, rank, found, case.pieces.get(home or "", ())):
                return f"“{found[0]}” claims more than its lines do."
    return None


def _is_shown(case: ClaimInContext, rank: str, found: re.Match[str], pieces: tuple[Piece, ...]) -> bool:
    texts = [piece.text.strip() for piece in pieces if piece.standing == "own"]
    shown = {name for name, cue in labelled_patterns("ownership").items() if any(map(cue.search, texts))}
    deeds = (pattern("job_titles").sub(" ", text) for text in texts)  # Who reports to a commander does not command.
    own, verb, is_limited = vocabulary_of(*deeds), word_for(found[0].split()[0]), any(map(_limits_rank, pieces))
    if is_limited and labelled_patterns("admissions")["shared"].search(
        " ".join(case.text[: found.start()].split()[-2:])
    ):
        return True  # "Helped run the fair".
    if rank == "founded":
        return rank in shown or own.echoes(word_for("start"))
    if rank == "alone":
        return rank in shown or own.holds_root(verb) or any(re.search(r"\bonly\b", text) for text in texts)
    if rank == "ran" and not _is_of_people(case.text[found.end() :]):
        return not is_limited or bool(shown & {"led", "ran"}) or own.echoes(verb)
    if is_limited:
        return "led" in shown or own.holds(verb)
    titles = vocabulary_of(*(job.title for line_id in case.lines if (job := case.sources.job_of.get(line_id))))
    return bool(shown - {"alone"}) or own.holds(verb) or titles.holds_root(verb)


def _limits_rank(piece: Piece) -> bool:
    """It says that the applicant had a part, that somebody else was in charge, or that they were not."""
    if piece.standing not in ("others", "denied"):
        return piece.standing == "shared"
    ranks, text = labelled_patterns("ownership"), piece.text.replace(" by ", " ")
    is_denial = piece.standing == "denied" and re.search("report|supervis|manag", text)
    return bool(is_denial or ranks["led"].search(text) or ranks["ran"].search(text))


def _is_of_people(rest: str) -> bool:
    found = PEOPLE.match(rest)
    if not found or re.search(r"\b(?:with|for|of|to|on|in)\b", found[0]):
        return False
    return not found[1] or bool(pattern("job_titles").fullmatch(found[1]))
