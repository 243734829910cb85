"""A claim beside its lines, in the form that the checks compare."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from vouched.tasks.check.aliases import respelled
from vouched.tasks.check.proposals import Proposal
from vouched.tasks.check.sources import Sources
from vouched.tasks.language.languages import language_of
from vouched.tasks.language.links import without_addresses
from vouched.tasks.language.quantities import plain_digits
from vouched.tasks.language.standing import Piece, pieces
from vouched.tasks.language.vocabulary import Vocabulary, Word, located_words, vocabulary_of

BRINGS_TO = r"\b(?:would|will|could|can|to) (?:bring|offer|contribute)\b[^.;]{1,120}? (?:to|at) (?:your team at )?"
MADE = re.compile(r"\b(?:came up with|put together|drew up|dreamed up)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Case:
    proposal: Proposal
    sources: Sources

    @cached_property
    def lines(self) -> dict[str, str]:
        """The texts that it rests on, by id. The brief's heading stands behind whatever is not a fact."""
        lines = {line_id: plain_digits(line.text) for line_id, line in self.sources.support(self.proposal).items()}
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
        if self.proposal.place == "letter":  # Where the applicant would bring something is no fact about them.
            employer = self.sources.brief.organisation
            anyone = r"(?:[A-Z][\w&'’-]*(?: (?=[A-Z]))?)+" if not self.sources.brief.lines else "(?!)"
            text = re.sub(rf"({BRINGS_TO})(?:{re.escape(employer) if employer else anyone})", r"\1you", text)
        return respelled(without_addresses(plain_digits(text)), list(self.lines.values()))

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
