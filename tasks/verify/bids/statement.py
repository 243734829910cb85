"""A sentence, bullet or table row of a bid, in the form that its checks compare."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from vouched.schemas.drafts import PLACEHOLDER, ClaimKind
from vouched.tasks.text.dictionary import is_common_word, is_proper_noun
from vouched.tasks.text.lists import word_set
from vouched.tasks.text.quantities import Figure, plain_digits
from vouched.tasks.text.skills import is_skill
from vouched.tasks.verify.bids.clauses import Clause, clauses_of
from vouched.tasks.verify.claims.arithmetic import figures_in
from vouched.tasks.verify.claims.case import ClaimInContext
from vouched.tasks.verify.claims.names import ABSTRACT, has_name, names_in
from vouched.tasks.verify.claims.sources import cited
from vouched.tasks.verify.claims.voice import singular

NO_NAMES = "CV CVs VAT GST GBP USD EUR FTE KPI"
PART = r"\b(?i:phase|stage|step|sprint|year|objective|goal|risk|project|table|attachment|appendix)s?"
NUMBERED_PART, NUMBERING = re.compile(rf"{PART}(?= \d)"), re.compile(rf"{PART} (?:\d+\D{{1,5}})?$")
OWN_COUNT = re.compile(
    r" (?:[a-z]+ )?(?:phases|stages|steps|strands|parts|ways|things|risks|principles|reasons|aims|goals)\b"
)
COUNTS_A_LIST = re.compile(r"(?: [a-z-]+){1,3}:")


@dataclass(frozen=True)
class Statement(ClaimInContext):
    """Its `lines` are all that it cites: the bidder's, the buyer's and the notes. Placeholders are left out."""

    @cached_property
    def lines(self) -> dict[str, str]:
        lines = {key: line.text for key, line in self.sources.rests_on(self.proposal).items()}
        titles = {"B0": f"{self.sources.brief.heading}, {self.sources.applicant.name or ''}"}
        return {key: plain_digits(text) for key, text in (lines | titles).items()}

    @cached_property
    def clauses(self) -> list[Clause]:
        is_own = {key[0] for key in self.proposal.cites} == {"C"}
        text = PLACEHOLDER.sub("…", self.proposal.text)
        return clauses_of(text, self.sources.brief.organisation, cites_only_the_bidder=is_own)

    @cached_property
    def records(self) -> list[ClaimInContext]:
        """What it says of the bidder's past or present, as facts that only the bidder's own lines may bear out."""
        own = tuple(cited(self.proposal, self.sources.evidence))
        facts = (clause.text for clause in self.clauses if clause.subject == "record")
        return [ClaimInContext(replace(self.proposal, kind="fact", text=it, cites=own), self.sources) for it in facts]

    @cached_property
    def rest(self) -> list[Clause]:
        """The clauses that are no record, spelled as `text` is."""
        others = (clause for clause in self.clauses if clause.subject != "record")
        return [Clause(self.part(clause.text).text, clause.subject) for clause in others]

    def part(self, text: str) -> "Statement":
        return Statement(replace(self.proposal, text=text), self.sources)

    def lines_from(self, *letters: str) -> list[str]:
        """C for the bidder's, B for the buyer's and N for the notes."""
        return [text for key, text in self.lines.items() if key.startswith(letters)]

    def names(self, text: str) -> list[str]:
        """Without ordinary words for a method, such as "user research", which anyone may propose."""
        found = names_in(self, NUMBERED_PART.sub(lambda part: part[0].lower(), text))
        return [
            name for name in found if not (_is_a_method(name) or has_name(NO_NAMES, name) or self._is_title_case(name))
        ]

    def _is_title_case(self, name: str) -> bool:
        """Ordinary words with capitals, which name an activity or stand in a heading."""
        is_ordinary = all(it.istitle() and is_common_word(it) and not is_proper_noun(it) for it in name.split())
        return is_ordinary and not is_skill(name) and (self.proposal.kind == "intent" or bool(ABSTRACT.search(name)))


def stated_figures(text: str) -> list[Figure]:
    """Without those that only order the bid's own text, as in "Phase 2" and "three stages"."""

    def orders_the_text(figure: Figure) -> bool:
        if figure.spelling.lower() in ("one", "second", "third"):
            return True
        is_small = not figure.unit and not isinstance(figure.value, str) and figure.value <= 12
        is_listed = figure.spelling.isalpha() and COUNTS_A_LIST.match(text, figure.end)
        is_listed = is_listed or re.fullmatch(r"\d+[.)]|[A-Z][a-z]+ \d+:", text[: figure.end + 1])
        return is_small and bool(
            is_listed or NUMBERING.search(text, 0, figure.start) or OWN_COUNT.match(text, figure.end)
        )

    return [figure for figure in figures_in(text) if not orders_the_text(figure)]


def kind_in_a_bid(text: str, cites: tuple[str, ...], bidder: str | None, buyer: str | None) -> ClaimKind:
    """Whatever is neither the bidder's record nor plainly about the buyer is a commitment, for the team to approve.

    The kind decides how the report shows a sentence. No kind lets one escape a check.
    """
    if not re.search(r"\w", PLACEHOLDER.sub("", text)):
        return "placeholder"
    subjects = {clause.subject for clause in clauses_of(singular(text, bidder), buyer)}
    letters = {key[0] for key in cites}
    if "promise" in subjects:
        return "commitment"
    if "C" in letters:
        return "fact"
    return "brief" if subjects == {"buyer"} and "B" in letters else "commitment"


def _is_a_method(name: str) -> bool:
    words = re.split(r"[ -]", name)
    is_plain = name[1:].islower() and all(is_common_word(it) or it in word_set("function_words") for it in words)
    return is_plain and is_skill(name) and bool(name.islower() or words[1:] or ABSTRACT.search(name))
