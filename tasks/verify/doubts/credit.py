"""Work that the lines give to somebody else, or that the applicant only had a part in, is not theirs to claim."""

import re
from collections.abc import Sequence

from vouched.tasks.text.dictionary import is_common_word
from vouched.tasks.text.lists import labelled_patterns, pattern
from vouched.tasks.text.standing import Piece
from vouched.tasks.text.vocabulary import Vocabulary, Word, located_words, vocabulary_of, vocabulary_with
from vouched.tasks.text.words import irregular_forms
from vouched.tasks.verify.claims.arithmetic import figures_in, stating
from vouched.tasks.verify.claims.case import ClaimInContext

BEFORE_VERB = re.compile(r"(?:^|\bI(?:['’]ve)? (?:have |had )?)(?:\w+ly |also |now |then )?$")
BEFORE_NEXT_VERB = re.compile(r"(?:\band|,) (?:\w+ly |also |then )?$")
OPEN_RELATIVE_CLAUSE = re.compile(r"\b(?:who|whose|which|that)\b(?!.*, and )")
SOMEONES = re.compile(
    r"\b(?:the|our|my) (?:\w+ ){0,2}?(\w+)['’]s ((?:(?!(?:to|for|in|on|and|with|by)\b)[\w-]+(?: |\b)){1,5})"
)
SOMEONE_WHO = re.compile(r"\b(?:with|to|by|from) (?:[\w-]+ ){0,3}?(\w+),? (?:which|that) (?:then )?(\w+)[^,;.]*")
OBJECT_END = re.compile(r"[,;.](?!\d)|\b(?:for|to|on|in|of|with|that|which|from|at|by|through|using|based)\b")
MAKING = "create start own lead"


def taken_from_others(case: ClaimInContext) -> str | None:
    for line_id, pieces in case.pieces.items():
        for before, piece in zip((None, *pieces), pieces, strict=False):
            if piece.standing == "others" and _takes(case, piece, before):
                return f"Its lines give that to somebody else: “{piece.text.strip(' .')}”."
            if piece.standing == "shared" and _takes_all_of(case, piece):
                return f"Its lines show only a part in that: “{piece.text.strip(' .,')}”."
        for found in SOMEONE_WHO.finditer(case.lines[line_id]):
            is_theirs = pattern("doers").fullmatch(found[1]) and not _credits(case, found[1])
            if is_theirs and any(map(vocabulary_of(found[2]).holds_root, _own_verbs(case))):
                return f"Its lines give that to somebody else: “{found[0]}”."
        for found in SOMEONES.finditer(case.lines[line_id]):
            is_person = pattern("job_titles").fullmatch(found[1]) or pattern("doers").fullmatch(found[1])
            if is_person and not _credits(case, found[1]) and _makes(case, "create", located_words(found[2])):
                return f"Its lines give that to somebody else: “{found[0].strip()}”."
    return None


def _takes(case: ClaimInContext, piece: Piece, before: Piece | None) -> bool:
    deed = piece.text.replace(piece.cue, " ")
    mine, theirs = vocabulary_of(*case.texts("own", "shared")), vocabulary_of(deed)
    only_theirs = [word for word in case.words if theirs.holds_root(word) and not mine.holds_root(word)]
    taken = [word for word in only_theirs if not vocabulary_of(*case.headings).holds_root(word)]
    if any(verb in only_theirs and (verb.is_specific or taken[1:]) for verb in _own_verbs(case)):
        return True
    # "…a grant, which our director wrote" is about the thing just before it.
    if before and _makes(case, deed, located_words(before.text)[-3:]):
        return True
    if _is_hedged(case) or _credits(case, piece.cue):
        return False
    return len(taken) > 1 or any(
        stating(figure, case.text, piece.text) and not stating(figure, case.text, " ".join(case.texts("own")))
        for figure in figures_in(case.text)
    )


def _makes(case: ClaimInContext, deed: str, things: Sequence[Word]) -> bool:
    """Whether the claim has the applicant make one of these things, in words that answer to another's deed."""
    mine = vocabulary_of(*case.texts("own"))
    opening = located_words(" ".join(case.texts("own")))[:2]
    for verb in _own_verbs(case):
        end = found.start() if (found := OBJECT_END.search(case.text, verb.end)) else len(case.text)
        made = case.words_in(verb.end, end)
        is_theirs = (
            vocabulary_of(deed).echoes(verb) and vocabulary_of(MAKING).echoes(verb) and not mine.holds_root(verb)
        )
        is_reworded = vocabulary_with(opening[:1]).echoes(verb) and any(map(vocabulary_with(opening[1:]).echoes, made))
        if is_theirs and not is_reworded and any(map(vocabulary_with(things).holds_root, made[-2:])):
            return True
    return False


def _takes_all_of(case: ClaimInContext, piece: Piece) -> bool:
    mine, joint = vocabulary_of(*case.texts("own")), vocabulary_of(piece.text)
    taken = [word for word in case.words if joint.holds_root(word) and not mine.holds_root(word)]
    # "Auditing charts for the committee" names the whole only as what the part was for.
    taken = [word for word in taken if not re.search(r"\bfor (?:the|an?|our) (?:\S+ ){0,3}$", case.text[: word.start])]
    return len(taken) > 1 and not _is_hedged(case) and not _starts_from_own_part(case, mine, joint)


def _starts_from_own_part(case: ClaimInContext, mine: Vocabulary, joint: Vocabulary) -> bool:
    if case.is_german:  # Its bullets start with a noun, which may name the part that the applicant had.
        source = " ".join(case.body.values())
        return any(mine.echoes(word) or f"als {word.text}" in source for word in case.words[:1])
    verbs = _own_verbs(case)
    if any(joint.echoes(verb) and not mine.echoes(verb) for verb in verbs):
        return False
    return any(map(mine.echoes, verbs[:1])) or sum(map(mine.echoes, case.words[:3])) > 1


def _is_hedged(case: ClaimInContext) -> bool:
    return bool(labelled_patterns("admissions")["shared"].search(case.text))


def _credits(case: ClaimInContext, doer: str) -> bool:
    said, names = vocabulary_of(case.text), located_words(doer)
    is_named = any(map(said.echoes, names[-1:])) or all(map(said.holds_root, names))
    return is_named or bool(re.search(r"\bwho(?:se)?\b|\w+ed by\b", case.text))


def _own_verbs(case: ClaimInContext) -> list[Word]:
    """The verbs whose subject is the applicant, other than those that claim only a part."""
    verbs: list[Word] = []
    for word in case.words:
        before, text = case.text[: word.start], word.text.lower()
        if verbs and OPEN_RELATIVE_CLAUSE.search(before, verbs[0].end):
            continue
        is_past = text.endswith("ed") or text in irregular_forms()
        is_plain = _has_past_tense(text) and not text.endswith(("s", "ing", "ion"))
        if BEFORE_VERB.search(before) or (BEFORE_NEXT_VERB.search(before) and (is_past or is_plain)):
            verbs.append(word)
    hedges = labelled_patterns("admissions")["shared"]
    return [verb for verb in verbs if not hedges.match(f"{verb.text} on") and verb.text.lower() != "took"]


def _has_past_tense(word: str) -> bool:
    return word in irregular_forms().values() or is_common_word(f"{word.removesuffix('e')}ed")
