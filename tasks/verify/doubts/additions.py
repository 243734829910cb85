"""What a claim asserts in ordinary words that its lines do not.

A rewording puts new words in the place of old ones, so new words alone prove nothing. A phrase that answers to
nothing in the lines, and takes the place of nothing, is an addition.
"""

import re
from itertools import dropwhile, groupby, pairwise, takewhile

from vouched.tasks.text.lists import labelled_patterns, pattern
from vouched.tasks.text.standing import HELD
from vouched.tasks.text.vocabulary import Word, located_words, vocabulary_of, word_for
from vouched.tasks.text.words import irregular_forms
from vouched.tasks.verify.claims.arithmetic import direction, figures_in
from vouched.tasks.verify.claims.case import ClaimInContext, quoted
from vouched.tasks.verify.claims.names import LABEL

LEAST_GROUNDED = 0.25
FIGURE_WEIGHT = 2
LEAST_OF_CLAUSE = 0.4
LONGEST_NEW_PHRASE = 4
PHRASE_BREAK = re.compile(r"[,;:](?!\d)|\b(?:and|while|which|that|using|including|plus|via|with|und|sowie)\b")
ITEM = re.compile(r"(?:(?! and | & )[^|,;·•()]|(?<=\d),(?=\d))+")
RESULT_END = re.compile(r"[,;:.](?!\d)|\b(?:by|through|using|via|while|with|durch|and (?=\w+(?:ed|ing)\b))")
PAST_DEED = re.compile(r"\bI (?:also )?(?:\w+ed|have|had|was|led|ran|built|won|made|wrote)\b")
CIRCUMSTANCE = re.compile(r"\b(?:at|in|for|on|across)\b")
CLOSING_CLAUSE = re.compile(r"(?:, (?=\w{3,}ing\b)(?!including|using|during)|,? which | that )([^,;.]+)(?=[.;]|$)")


def ungrounded(case: ClaimInContext) -> str | None:
    if case.of_employer and not pattern("self_assertions").search(case.text):
        return None
    weights = [(1 if word.is_specific else 0.5, case.context.echoes(word)) for word in _asserted(case, case.words)]
    weights += [(FIGURE_WEIGHT, True)] * len(figures_in(case.text))
    grounded = sum(weight for weight, is_there in weights if is_there)
    least = LEAST_GROUNDED if case.sources.language == "en" else LEAST_GROUNDED / 2  # The synonyms are English.
    if not grounded or grounded < least * sum(weight for weight, _ in weights):
        return "Most of what it says is not in its lines."
    return None


def new_item(case: ClaimInContext) -> str | None:
    """An item of a list or a headline, at least half of whose telling words are in no line of the applicant's."""
    if case.proposal.place not in ("headline", "line"):
        return None
    known = vocabulary_of(*(line.text for line in case.sources.evidence.values()))
    label = LABEL.match(case.text)
    for item in ITEM.finditer(case.text, label.end() if label else 0):
        words = [word for word in case.words_in(*item.span()) if word.is_specific]
        if 0 < len(words) <= LONGEST_NEW_PHRASE and 2 * sum(map(known.echoes, words)) <= len(words):
            return f"The applicant's documents say nothing of “{item[0].strip(' .').removeprefix('and ')}”."
    return None


def big_word(case: ClaimInContext) -> str | None:
    """Such as "negotiated" for "booked", or "eliminated" for "cut"."""
    source = " ".join(case.lines.values())
    for cues in labelled_patterns("big_words").values():
        for found in () if cues.search(source) else cues.finditer(case.text):
            is_in_name = found.start() and found[0].istitle() and case.proposal.place not in ("headline", "line")
            if not is_in_name and not case.said.echoes(word_for(found[0])):
                return f"Its lines do not say “{found[0]}”."
    return None


def inserted_word(case: ClaimInContext) -> str | None:
    """New words at a place where its line has none for them to replace, as in "medical and auto claims"."""
    if case.proposal.place != "bullet":  # Other text draws on several lines, and adds words to join them.
        return None
    line = ["", *(word.key for word in located_words(case.lines.get(case.home(case.words) or "", ""))), ""]
    runs = [(is_said, list(run)) for is_said, run in groupby(case.words, case.said.echoes)]
    for number, (is_said, run) in enumerate(runs):
        before = runs[number - 1][1][-1].key if number else ""
        after = runs[number + 1][1][0].key if runs[number + 1 :] else ""
        is_joined = case.text[: run[0].start].endswith(" and ") or case.text.startswith(" and ", run[-1].end)
        if not is_said and (before, after) in pairwise(line) and (is_joined or set(run) & set(_new_things(case))):
            return f"Its lines do not say “{case.text[run[0].start : run[-1].end]}”."
    return None


def swapped_word(case: ClaimInContext) -> str | None:
    """In what is otherwise its line's own wording, a word for another thing: "build times" for "iteration time"."""
    new = _new_things(case) if case.proposal.place == "bullet" else []
    if new and all(case.said.holds_root(word) for word in case.words if word not in new):
        return f"Its lines do not say {quoted(word.text for word in new)}."
    return None


def _new_things(case: ClaimInContext) -> list[Word]:
    """The telling words, other than verbs, that its role's lines have in no form. A writer changes verbs freely."""
    nouns = (word for word in case.words[1:] if not word.text.endswith(("ed", "ing", "ly")))
    new = (word for word in nouns if word.is_specific and not case.context.echoes(word))
    return [word for word in new if word.text not in irregular_forms()]


def new_outcome(case: ClaimInContext) -> str | None:
    """A result with a figure is left to the check of figures."""
    cues = pattern("outcomes")
    for cue in cues.finditer(case.text):
        end = found.start() if (found := RESULT_END.search(case.text, cue.end())) else len(case.text)
        words = _asserted(case, case.words_in(cue.end(), end))
        words = [word for word in words if not cues.fullmatch(f"to {word.text}")]
        result = [word for word in words if not CIRCUMSTANCE.search(case.text, words[0].end, word.start)][:4]
        numbers = [figure for figure in figures_in(case.text) if cue.start() < figure.start < end]
        if not result or any(n.unit or direction(case.text, n) or n.start < result[-1].start for n in numbers):
            continue
        is_sourced = any(map(cues.search, case.lines.values())) or any(
            map(case.said.echoes, case.words_in(*cue.span()))
        )
        least = 0.3 if is_sourced or cue[0].startswith("to ") else 0.51
        if sum(map(case.said.echoes, result)) < least * len(result):
            return f"Its lines report no such result: “{case.text[cue.start() : end].strip()}”."
    return None


def new_consequence(case: ClaimInContext) -> str | None:
    """A closing clause, such as ", which…", whose verb and most of whose words the lines lack."""
    for clause in CLOSING_CLAUSE.finditer(case.text):
        words = _asserted(case, case.words_in(*clause.span(1)))
        if len(words) < 3 or figures_in(clause[0]) or case.said.holds_root(words[0]):
            continue
        grounded = (2 * sum(map(case.said.holds_root, words)) + sum(map(case.said.echoes, words))) / 3
        if grounded <= LEAST_OF_CLAUSE * len(words) and _count_unsaid(case) < len(words) - 1:
            return f"Its lines do not say “{clause[0].strip(' ,')}”."
    return None


def new_phrase(case: ClaimInContext) -> str | None:
    """A phrase with nothing from the lines, and with more words than the line had at that place."""
    line, claimed = case.lines.get(case.home(case.words) or "", ""), vocabulary_of(case.text)
    source = [word for word in located_words(line) if word.is_specific]
    unsaid = [word for word in source if not claimed.echoes(word)]
    is_close = 2 * len(unsaid) <= len(source)  # A free paraphrase has new words everywhere.
    edges = [*(place for found in PHRASE_BREAK.finditer(case.text) for place in found.span()), len(case.text)]
    for start, end in zip(edges[1::2], edges[2::2], strict=True):
        new = [word for word in _asserted(case, case.words_in(start, end)) if word.is_specific]
        if len(new) < 2 or figures_in(case.text[start:end]) or any(map(case.said.echoes, new)):
            continue
        replaced = _replaced(line, source, unsaid, case.words_in(0, start))
        if len(new) > LONGEST_NEW_PHRASE or (is_close and len(replaced) < len(new) >= len(unsaid) - 2):
            return f"Its lines say nothing of “{case.text[start:end].strip(' .')}”."
    return None


def _replaced(line: str, source: list[Word], unsaid: list[Word], so_far: list[Word]) -> list[Word]:
    """The unsaid phrase of the line that follows the last word which the claim has taken from it."""
    keys = {word.key for word in source}
    last = next((word.key for word in reversed(so_far) if word.key in keys), None)
    following = list(takewhile(unsaid.__contains__, list(dropwhile(lambda word: word.key != last, source))[1:]))
    return [word for word in following if not re.search(",|;| and ", line[following[0].start : word.start])]


def _count_unsaid(case: ClaimInContext) -> int:
    """How many telling words of its main line the claim has no word for, and may have put in other words."""
    pieces, claimed = case.pieces.get(case.home(case.words) or "", ()), vocabulary_of(case.text)
    words = (word for piece in pieces if piece.standing in HELD for word in located_words(piece.text))
    return sum(word.is_specific and word.text.islower() and not claimed.echoes(word) for word in words)


def _asserted(case: ClaimInContext, words: list[Word] | tuple[Word, ...]) -> list[Word]:
    """Without a letter's aside on why a fact matters to the reader, which is for the fact-checker to judge."""
    if (case.proposal.place, case.proposal.kind) != ("letter", "fact"):
        return list(words)
    clauses = re.finditer(r"[,;:][^,;:]+", case.text)
    asides = [range(*clause.span()) for clause in clauses if _is_aside(clause[0])]
    return [word for word in words if not any(word.start in aside for aside in asides)]


def _is_aside(clause: str) -> bool:
    return bool(pattern("addresses_reader").search(clause)) and not PAST_DEED.search(clause)
