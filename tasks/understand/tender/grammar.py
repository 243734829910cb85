"""Tell from a sentence's form whether it gives an order, and to whom."""

import re

from vouched.tasks.text.dictionary import is_plain_verb
from vouched.tasks.text.lists import word_set
from vouched.tasks.understand.tender.wording import says, wording

NUMBERING = re.compile(r"^(?:(?:\(?(?:[A-Za-z]|[ivx]+|\d+)[.)]|[A-Z]{0,2}\d+(?:\.\d+)*[.:]?)(?: \|)? +)+")
LABEL = re.compile(r"(?P<label>[A-Z][^.:|?]{1,70}?)(?:[.:]| [-–—|]+) +(?=\S)")
OPENING = re.compile(
    r"(?:(?:In|For|If|To|At|As|When|Where|Upon|After|Before)\b[^,]{1,90}, )?(?:(?:(?!supply|comply)\w{4,}ly|also) )?",
    re.I,
)
FINITE = re.compile(r"\b(?:shall|must|will|would|may|should|can|cannot|is|are|was|were|has|have|does|includes)\b")
SUBORDINATE = re.compile(r"\b(?:that|which|who|whom|how|what|why|whether|when|where|if|as|you|they|we|it)\b|[.;:] |\(")
POLITE = re.compile(r"(?:please,?|do not|be sure to) \w", re.IGNORECASE)
AFTER_A_NOUN = re.compile(
    r" (?:of |[^\w\"“(]|\d[\d.]*(?:[:.] | [-–—A-Z]| of | also )|(?:and|for) [A-Z]|(?:\S+ ){0,4}(?:\||\S+: \d))"
)
ONLY_POINTS = frozenset({"see", "note", "refer", "go", "click", "visit", "learn", "read", "thank", "page", "table"})
FEWEST_WORDS = 3


def without_number(text: str) -> str:
    return NUMBERING.sub("", text.strip("#* "))


def is_imperative(text: str) -> bool:
    """Whether it begins with an order, as "Inspect every vehicle" does. A number or a label may come first."""
    text = without_number(text)
    labelled = LABEL.match(text)
    after = text[labelled.end() :] if labelled else ""
    return _orders(text) or (_orders(after) and not after.istitle() and not says("solicitation", after[:30]))


def _orders(text: str) -> bool:
    opening = OPENING.match(text)
    rest = text[opening.end() :] if opening else text
    if POLITE.match(rest):
        return rest.split()[1].lower() not in ONLY_POINTS
    words = rest.split()
    if len(words) < FEWEST_WORDS or (verb := words[0].lower().rstrip(",")) in ONLY_POINTS or words[0].isupper():
        return False
    if verb in word_set("function_words") or not is_plain_verb(verb) or AFTER_A_NOUN.match(rest, len(words[0])):
        return False
    # In "Travel will be billed" and "Project Manager duties" the first word is a noun.
    is_name = words[1][0].isupper() and not re.search(r" (?:the|an?|to|for|in|with|and) ", " ".join(words[1:8]))
    return not is_name and not FINITE.search(SUBORDINATE.split(" ".join(words[1:]))[0])


def binds(text: str) -> bool:
    """Whether its wording obliges somebody other than the buyer."""
    if says("excludes", text) and says("response", text):
        return True
    for bidder in wording("bidder").finditer(text):
        is_required = re.search(r"\b(?:requires?|expects?) (?:the |that |all )+$", text[: bidder.start()][-30:])
        if is_required or wording("promises").match(text, bidder.end() + 1):
            return True
    start = 0
    for modal in wording("binds").finditer(text):
        is_empty = wording("interprets").match(text, modal.start()) or says("interprets", text[: modal.start()])
        is_same_subject = start and re.search(r"\b(?:and|or|but) $", text[: modal.start()])
        is_aim = modal[0].lower() in ("is to", "are to") and not _is_told_to(text[: modal.start()], text[modal.end() :])
        if not (is_empty or is_same_subject or is_aim or _is_the_buyer(text[start : modal.end()], modal[0])):
            return True
        start = modal.end()
    return False


def is_about_the_buyer(text: str) -> bool:
    """Whether the buyer is the subject of its first verb, as in "The Council will provide"."""
    verb = re.search(rf"{FINITE.pattern}|:$|\b(?:reserves|intends|expects|consider)\b", text)
    return bool(verb and _is_the_buyer(without_number(text[: verb.start()]), ""))


def _is_told_to(subject: str, rest: str) -> bool:
    """True for "Bidders are to sign" and "Forms are to be sent", and false for "The aim is to save"."""
    return rest.startswith(" be ") or says("bidder", " ".join(subject.split()[-2:]))


def _is_the_buyer(subject: str, modal: str) -> bool:
    """The buyer opens the clause, and no bidder follows. "Proposals sent to the City must" is the bidder's."""
    clause = re.split(
        r"[,;:.] (?=(?:the|we)\b)|[,;] (?:and|but) (?=\w)", subject.removesuffix(modal), flags=re.IGNORECASE
    )[-1].strip()
    buyer = wording("buyer").search(clause)
    if not buyer or says("bidder", f"{clause} {modal}"):
        return False
    opening, rest = clause[: buyer.start()].split(), clause[buyer.end() :].split()
    is_object = any(word in ("to", "by", "for", "with", "of", "from", "in", "on") for word in opening)
    return len(opening) <= 4 and not is_object and not (rest and rest[-1].islower() and len(rest) <= 2)
