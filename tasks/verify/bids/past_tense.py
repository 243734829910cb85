"""Find where a bid's sentence tells of the past without saying whose past it is, as in "600 visits were made"."""

import re
from collections.abc import Iterator

from vouched.tasks.text.dictionary import is_plain_verb
from vouched.tasks.text.lists import word_set
from vouched.tasks.verify.bids.clauses import ADVERB, CONDITION, FUTURE, PROMISES, Clause, is_past

WAS = re.compile(r"\b(?:was|were|ha(?:s|ve|d) (?:\w+ )?been)\b")
PAST_TIME = re.compile(r"\b(?:had|did|ago|[Pp]reviously|[Ss]o far|[Ll]ast (?:year|month|winter|summer))\b")
# A word such as "trained" may be an adjective, so it counts only where a verb stands.
AS_A_VERB = (
    re.compile(rf"\bha(?:s|ve) {ADVERB}(\w+)"),
    re.compile(
        r"(?<!\b[Tt]he )(?<!\b[Aa]n )(?<!\b[Aa] )(?<!\byour )(?<!\bmy )"
        r"\b(\w+)(?= (?:[\d£$€]|(?:an?|the|all|over|some|about|nearly|more than)\b))"
    ),
)
PRESENT_PASSIVE = re.compile(rf"\b(?:is|are|be|being) {ADVERB}(?:always |first |never |not )?\w+(?: (?:and|or) \w+)?")
AFTER_ITS_SUBJECT = re.compile(r"(?:^|, )(?:(?:[Tt]he|[Tt]his|[Mm]y) (\w+)|\w+s|[Ii]t|[Tt]hey) (\w+) (\w+)")
IF = re.compile(rf"(?:{CONDITION}|\b[Ww]hether)\b")


def parts_in_the_past(clauses: list[Clause], buyer: str | None) -> Iterator[str]:
    """Without conditions, such as "once 600 visits have been made", and what the buyer is said to have done."""
    for text, subject in _whole_phrases(clauses):
        if subject == "promise":
            yield from filter(_looks_back, re.split(r"(?<=[,;:]) ", text))
        elif is_in_the_past(text) and not _is_the_buyers_act(text, buyer):
            is_a_condition = IF.match(text) and not re.search(r"\b(?:was|were|had)\b", text)
            yield from [text] * (not is_a_condition)


def is_in_the_past(text: str) -> bool:
    verbs = [verb for place in AS_A_VERB for verb in place.findall(PRESENT_PASSIVE.sub("is", text))]
    for noun, verb, after in AFTER_ITS_SUBJECT.findall(text):  # "The service reached", unlike "the six trained".
        is_a_noun = not noun or noun.endswith("s") or is_plain_verb(noun)
        verbs += [verb] * (is_a_noun and word_set("function_words").isdisjoint([noun, after]))
    return bool(WAS.search(text) or PAST_TIME.search(text)) or any(map(_is_a_past_form, verbs))


def _whole_phrases(clauses: list[Clause]) -> list[Clause]:
    """Joins "600 of" and "your tenants were helped", which are two clauses since they speak of different parties."""
    joined: list[Clause] = []
    for clause in clauses:
        last = joined[-1] if joined else None
        if last and {last.subject, clause.subject} == {"unclear", "buyer"} and last.text[-1:].isalnum():
            joined[-1] = Clause(f"{last.text} {clause.text}", last.subject)
        else:
            joined.append(clause)
    return joined


def _looks_back(part: str) -> bool:
    """For a part of a promise, such as "advisers made 600 visits and will make more"."""
    promise = PROMISES.search(part) or FUTURE.search(part)
    before = part[: promise.start()].rpartition(" and ")[0] if promise else part
    return not IF.search(part) and bool(WAS.search(part) or is_in_the_past(before))


def _is_a_past_form(word: str) -> bool:
    """The irregular forms also hold spellings such as "programme" and "analysis"."""
    word = word.lower()
    return is_past(word) and (word.endswith("ed") or not (word.endswith(("s", "ing")) or is_plain_verb(word)))


def _is_the_buyers_act(text: str, buyer: str | None) -> bool:
    """True for "The Council has asked for", and not for "The Council was given" or "You had 600 visits from me"."""
    names = "|".join(["you", "government", "council", "fund", re.escape((buyer or "you").removeprefix("The "))])
    is_subject = re.match(rf"(?:\w+ )?(?:the )?(?:{names}) ", text, re.IGNORECASE) and not re.match("(?i)for|to", text)
    return bool(is_subject) and not (WAS.search(text) or re.search(r"\b(?:me|my)\b", text))
