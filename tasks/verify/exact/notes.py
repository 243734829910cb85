"""What is private in the notes, or shared between applicants, stays out of the documents."""

from vouched.tasks.text.lists import pattern
from vouched.tasks.text.words import terms, word_runs
from vouched.tasks.verify.claims.case import ClaimInContext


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
