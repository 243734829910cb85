"""What the writer may not do to a document, whether or not it is true."""

import re

from vouched.tasks.text.links import addresses
from vouched.tasks.text.lists import pattern
from vouched.tasks.text.quantities import figures
from vouched.tasks.text.vocabulary import located_words, vocabulary_of
from vouched.tasks.text.words import irregular_forms, terms, word_runs
from vouched.tasks.verify.claims.case import ClaimInContext, quoted
from vouched.tasks.verify.doubts.kinds import FIRST_PERSON
from vouched.tasks.verify.exact.names import is_unknown

LEAST_KEPT = 0.4
MARKUP = re.compile(r"[\[\]{}<>|`#*]")


def private_note(case: ClaimInContext) -> str | None:
    sources, cues = case.sources, pattern("private_notes")
    private = {term for note in sources.notes if cues.search(note.text) for term in terms(cues.sub(" ", note.text))}
    if private := private & terms(case.proposal.text):
        private -= {term for line in (sources.evidence | sources.brief.lines).values() for term in terms(line.text)}
    return "It draws on a note that is marked as private." if private else None


def shared_note(case: ClaimInContext) -> str | None:
    """A note that several people's writers see may guide each of them, but none may quote it."""
    sources = case.sources
    if quoted_runs := word_runs(" ".join(note.text for note in sources.shared_notes)) & word_runs(case.proposal.text):
        known = {term for line in (sources.evidence | sources.brief.lines).values() for term in terms(line.text)}
        if any(terms(run) - known for run in quoted_runs):
            return "It quotes a note that several applicants share."
    return None


def cliche(case: ClaimInContext) -> str | None:
    own = [*(case.lines.values() if case.proposal.kind == "fact" else []), case.sources.brief.heading]
    used = {found.lower() for text in own for found in pattern("cliches").findall(text)}
    new = [found for found in pattern("cliches").findall(case.proposal.text) if found.lower() not in used]
    return f"It adds the cliché {quoted(new)}. Say it plainly." if new else None


def malformed(case: ClaimInContext) -> str | None:
    proposal, sources = case.proposal, case.sources
    text = proposal.text
    if set(MARKUP.findall(text)) - set(" ".join(case.lines.values())):
        return "It holds markup or a placeholder."
    if proposal.place == "bullet":
        return None
    if len(text.split()) < 3 or not text.rstrip('"”’)').endswith((".", "!", "?")):
        return "It is not a whole sentence."
    copied = any(text.rstrip(".") in line.text for line in (sources.evidence | sources.brief.lines).values())
    if copied and not (proposal.kind == "fact" and FIRST_PERSON.search(text)):
        return "It is a line copied out of its place."
    return None


def doubtful_opening(case: ClaimInContext) -> str | None:
    """The check of names gives a first word the benefit of the doubt. The writer can start with another."""
    first = re.search(r"[^\W_]+", case.text)
    if not first or case.is_german or len(first[0]) == 1:
        return None
    following = re.match(r" (\w+)( (?:the|an?|my|our)\b)?", case.text[first.end() :])
    is_subject = (
        following and following[2] and (following[1].endswith(("s", "ed")) or following[1] in irregular_forms())
    )
    if re.fullmatch(r"\w{4,}(?:ed|ing)", first[0]) and not is_subject:
        return None
    if first[0].istitle() and is_unknown(case, first[0]) and not figures(first[0]):
        return f"It starts with “{first[0]}”, which may be a name and is not in its lines."
    return None


def spoils_the_bullet(case: ClaimInContext) -> str | None:
    if case.proposal.place != "bullet":
        return None
    text, original = case.proposal.text, case.sources.evidence[case.proposal.cites[0]]
    lost = [link.anchor for link in original.links if link.anchor not in text]
    lost += [written for address, written in addresses(original.text).items() if address not in addresses(text)]
    if lost:
        return f"It drops the linked words {quoted(lost)}."
    located = located_words(original.text)
    if sum(map(vocabulary_of(text).echoes, located)) < LEAST_KEPT * len(located):
        return "It leaves out most of the line that it rewords."
    return None
