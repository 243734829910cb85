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
from vouched.tasks.verify.claims.proposals import IN_A_BID, Proposal
from vouched.tasks.verify.claims.sources import Sources
from vouched.tasks.verify.claims.voice import singular

BRINGS_TO = r"\b(?:would|will|could|can|to) (?:bring|offer|contribute)\b[^.;]{1,120}? (?:to|at) (?:your team at )?"
IN_ASIDE = r", which (?:is|matches)\b[^,.;]{0,60} (?<!\bat )(?<!\bfor )(?<!\bwith )"
MADE = re.compile(r"\b(?:came up with|put together|drew up|dreamed up)\b", re.IGNORECASE)


@dataclass(frozen=True)
class ClaimInContext:
    proposal: Proposal
    sources: Sources

    @cached_property
    def lines(self) -> dict[str, str]:
        """The texts that it rests on, by id. The brief's heading stands behind whatever is not a fact."""
        lines = {line_id: plain_digits(line.text) for line_id, line in self.sources.support(self.proposal).items()}
        if self.proposal.place in IN_A_BID:
            lines = {line_id: singular(text, self.sources.applicant.name) for line_id, text in lines.items()}
        return lines if self.proposal.kind == "fact" else lines | {"B0": plain_digits(self.sources.brief.heading)}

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
        """The claim, with each name spelled as its lines spell it, and without addresses."""
        text = MADE.sub(lambda found: "Created" if found[0][0].isupper() else "created", self.proposal.text)
        if (self.proposal.place, self.proposal.kind) == ("letter", "fact"):
            text = self._without_bystanders(text)
        return respelled(without_addresses(plain_digits(text)), list(self.lines.values()))

    def _without_bystanders(self, text: str) -> str:
        """Where the applicant would bring something, or went afterwards, is no part of the fact."""
        brief = self.sources.brief
        if employer := (brief.organisation or "").split():
            name = rf"{re.escape(employer[0])}(?: {re.escape(' '.join(employer[1:]))})?\b"
            text = re.sub(rf"({BRINGS_TO}|{IN_ASIDE}){name}", r"\1you", text)
        elif not brief.lines:
            text = re.sub(rf"({BRINGS_TO})(?:[A-Z][\w&'’-]*(?: (?=[A-Z]))?)+", r"\1you", text)
        for job in (job for job in self.sources.jobs if job.employer):
            first, _, rest = map(re.escape, job.employer.partition(" "))
            text = re.sub(rf"^(Before|After)(?: joining| leaving)? {first}(?: {rest})?,", r"\1 that,", text)
        return text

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
