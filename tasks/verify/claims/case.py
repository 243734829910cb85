"""A claim beside its lines, in the form that the checks compare."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from vouched.tasks.text.languages import language_of
from vouched.tasks.text.links import without_addresses
from vouched.tasks.text.quantities import plain_digits
from vouched.tasks.text.standing import Piece, pieces
from vouched.tasks.text.vocabulary import Vocabulary, Word, located_words, vocabulary_of
from vouched.tasks.verify.claims.aliases import respelled
from vouched.tasks.verify.claims.letters import MOVING_TO, employer_parts, is_personal, may_look_ahead, towns_to_move_to
from vouched.tasks.verify.claims.proposals import IN_A_BID, Proposal
from vouched.tasks.verify.claims.sources import PHONE, Sources, cited
from vouched.tasks.verify.claims.voice import singular
from vouched.tasks.verify.claims.years import with_full_years

# "Eleven years in the trade, the last six in food plants" leaves out the second "years".
OF_THOSE_YEARS = re.compile(
    r"(\byears\b[^.;]{0,80}?(?:,|\band|\bwith|\bincluding|\bafter|\bplus) "
    r"(?:(?:the|last|past|first|about|nearly|over) )*"
    r"(?:\d\d?|two|three|four|five|ten|twelve|six|seven|eight|nine|eleven))"
    r"(?: of (?:them|those|which)\b|(?= (?:in|as|at|with|on|\w+ing)\b))"
)
MADE = re.compile(r"\b(?:came up with|put together|drew up|dreamed up)\b", re.IGNORECASE)


@dataclass(frozen=True)
class ClaimInContext:
    proposal: Proposal
    sources: Sources

    @cached_property
    def lines(self) -> dict[str, str]:
        """The texts that can bear it out, by id."""
        lines = {line_id: plain_digits(line.text) for line_id, line in self.sources.support(self.proposal).items()}
        lines = {line_id: with_full_years(text, self.sources.today) for line_id, text in lines.items()}
        if self.proposal.place not in IN_A_BID:
            return lines
        return {line_id: singular(text, self.sources.applicant.name) for line_id, text in lines.items()}

    @cached_property
    def body(self) -> dict[str, str]:
        """Its lines without the headings of roles."""
        job_of, applicant = self.sources.job_of, self.sources.applicant
        return {key: text for key, text in self.lines.items() if key not in job_of or applicant.part(key) != "entry"}

    @cached_property
    def headings(self) -> list[str]:
        return [text for line_id, text in self.lines.items() if line_id not in self.body]

    @cached_property
    def text(self) -> str:
        """What it says of the applicant, with each name spelled as its lines spell it, and without addresses."""
        text = self.proposal.text
        for start, end in reversed(self._employer_spans):
            text = f"{text[:start]}you{text[end:]}"
        text = PHONE.sub(lambda found: "" if self.sources.is_own_phone(found[0]) else found[0], text)
        text = MADE.sub(lambda found: "Created" if found[0][0].isupper() else "created", text)
        if self.proposal.place == "letter":  # Where the applicant went afterwards is no part of the fact.
            for job in (job for job in self.sources.jobs if job.employer):
                first, _, rest = map(re.escape, job.employer.partition(" "))
                text = re.sub(rf"^(Before|After)(?: joining| leaving)? {first}(?: {rest})?,", r"\1 that,", text)
        text = OF_THOSE_YEARS.sub(r"\1 years", with_full_years(text, self.sources.today))
        return respelled(without_addresses(plain_digits(text)), list(self.lines.values()))

    @cached_property
    def of_employer(self) -> list[str]:
        """The parts of a letter's sentence that speak of the employer or the job, and that `text` leaves out."""
        return [self.proposal.text[start:end] for start, end in self._employer_spans]

    @cached_property
    def _employer_spans(self) -> list[tuple[int, int]]:
        if self.proposal.place == "summary":
            return towns_to_move_to(self.proposal.text, self.sources)
        return employer_parts(self.proposal, self.sources) if self.proposal.place == "letter" else []

    def may_be_the_postings(self, position: int) -> bool:
        """Whether a document whose sentences code had to sort may speak of the employer at this place of `text`."""
        if not self.proposal.is_found:
            return False
        is_letter = self.proposal.place == "letter"
        return bool(MOVING_TO.search(self.text, 0, position)) or (is_letter and may_look_ahead(self.text, position))

    def notes_at(self, position: int) -> list[str]:
        """The notes that it cites, if its text there tells of something that a note can bear out."""
        notes = cited(self.proposal, self.sources.plans) if self.proposal.place == "letter" else {}
        return [plain_digits(note.text) for note in notes.values() if is_personal(self.text, position)]

    @cached_property
    def words(self) -> tuple[Word, ...]:
        return located_words(self.text)

    @cached_property
    def said(self) -> Vocabulary:
        return vocabulary_of(*self.lines.values())

    @cached_property
    def context(self) -> Vocabulary:
        """What its lines and the rest of their entries say."""
        evidence = self.sources.evidence
        around = (other for line_id in self.lines if line_id in evidence for other in self.sources.context_of(line_id))
        return vocabulary_of(*self.lines.values(), *(evidence[line_id].text for line_id in dict.fromkeys(around)))

    @cached_property
    def pieces(self) -> dict[str, tuple[Piece, ...]]:
        return {line_id: pieces(text) for line_id, text in self.body.items()}

    @cached_property
    def is_german(self) -> bool:
        """German gives every noun a capital, so there a capital does not mark a name."""
        return self.sources.language == "de" and language_of(self.proposal.text) != "en"

    def texts(self, *standings: str) -> list[str]:
        """The pieces of its lines that have one of these standings."""
        return [piece.text for pieces in self.pieces.values() for piece in pieces if piece.standing in standings]

    def words_in(self, start: int, end: int) -> list[Word]:
        return [word for word in self.words if start <= word.start < end]

    def home(self, words: Sequence[Word]) -> str | None:
        """The line that says most of these words."""
        best = max(self.body, key=lambda line_id: overlap(words, self.body[line_id]), default=None)
        return best if best and overlap(words, self.body[best]) else None


def overlap(words: Iterable[Word], text: str) -> float:
    """A word counts for less if it is a common one, and for half if it is there only in other words."""
    said = vocabulary_of(text)
    distinct = {word.key: word for word in words}.values()
    return sum(
        (1 if word.is_specific else 0.5) * (1 if said.holds_root(word) else 0.5 if said.echoes(word) else 0)
        for word in distinct
    )


def quoted(items: Iterable[str]) -> str:
    return ", ".join(f"“{item}”" for item in dict.fromkeys(items))
