"""What a report says of one sentence: its status, and the lines behind it, each under its own role."""

import re
from typing import Literal, NamedTuple

from vouched.schemas.documents import Quote
from vouched.schemas.drafts import Claim, Draft
from vouched.schemas.results import Application
from vouched.schemas.versions import EditedClaim

Standing = Literal["own", "checked", "plain", "blank", "unproven", "refused"]
LONGEST_HEADING = 4
"""In words."""
# A check words its reasons for the writer, which is a model. These make them speak to the applicant.
FOR_THE_APPLICANT = {
    r"^Fact-checker: ": "",
    r"^Its lines lack": "Your lines for it do not have",
    r"^Its lines": "Your lines for it",
    r"^In its lines": "In your documents",
    r"its lines of the posting do not": "the posting does not",
    r"its lines": "your lines",
    r"\bThe (?:applicant's|CV's own)": "Your",
    r"\bthe applicant's": "your",
    r"\bgive (?:them|the applicant)\b": "give you",
    r"\bline of the applicant\b": "line of yours",
    r"^The CV\b": "Your CV",
    r"\bthe brief\b": "the posting",
}
QUOTATION = re.compile("(“[^”]*”)")


class Lines(NamedTuple):
    """Lines from one place. `title` is a role's heading, or else names the document."""

    title: str
    quotes: list[Quote]


class SourceNote(NamedTuple):
    """What opens when a sentence is selected."""

    standing: Standing
    title: str
    reason: str
    groups: list[Lines]


class SourceNotes:
    """Makes the notes of one application. It knows the roles of the CV from the tailored one."""

    def __init__(self, application: Application) -> None:
        self._brief = application.brief.partition("#")[0]
        cv = next((it for it in application.shipped if it.document == "cv"), Draft(document="cv", blocks=()))
        self._original, self.section_headings = cv.original, _section_headings(cv)
        self._roles = _role_headings(cv)

    def of(self, claim: Claim) -> SourceNote:
        if isinstance(claim, EditedClaim):
            return self._of_edit(claim)
        standing, title = _title(claim)
        return SourceNote(standing, title, "", self.grouped(claim.evidence))

    def grouped(self, evidence: tuple[Quote, ...]) -> list[Lines]:
        """A role's heading is the title of its lines, so it is quoted only if none of them is."""
        groups: dict[str, list[Quote]] = {}
        for quote in evidence:
            heading = self._heading_over(quote, evidence)
            own = groups.setdefault(" · ".join(line.text for line in heading) or self._name_of(quote), [])
            own += [quote] * (quote not in heading)
        return [Lines(title, quotes) for title, quotes in groups.items()]

    def _of_edit(self, claim: EditedClaim) -> SourceNote:
        check, groups = claim.check, self.grouped(claim.check.evidence)
        if check.status == "unsupported":
            return SourceNote("refused", "The check objects to this", in_plain_words(check.reason), groups)
        if check.status == "supported":
            return SourceNote("own", "Your documents bear this out", "", groups)
        if check.doubt:
            return SourceNote("unproven", "This may say more than your lines do", in_plain_words(check.doubt), groups)
        if check.evidence:
            reason = "No figure, name or title is wrong. Whether the words mean the same is for you to judge."
            return SourceNote("unproven", "No objection, but no proof", reason, groups)
        return SourceNote("unproven", "Not checked", in_plain_words(check.reason), groups)

    def _heading_over(self, quote: Quote, evidence: tuple[Quote, ...]) -> tuple[Quote, ...]:
        """Of two lines with the same words, it is the one whose role is cited too."""
        found = []
        for index in (index for index, line in enumerate(self._original) if line == quote):
            start = max((start for start in self._roles if start <= index), default=None)
            if start is not None and not self.section_headings.intersection(self._original[start + 1 : index + 1]):
                found.append(self._roles[start])
        if len(found) > 1:
            found = [heading for heading in found if set(heading) <= set(evidence)]
        return found[0] if len(found) == 1 else ()

    def _name_of(self, quote: Quote) -> str:
        if self._original and quote.document == self._original[0].document:
            return "Your CV"
        return "The posting" if quote.document.partition("#")[0] == self._brief else quote.document


def in_plain_words(reason: str) -> str:
    """What the reason quotes stays as it is."""
    parts = QUOTATION.split(reason)
    for pattern, plain in FOR_THE_APPLICANT.items():
        parts[::2] = [re.sub(pattern, plain, part) for part in parts[::2]]
    return "".join(parts)


def _title(claim: Claim) -> tuple[Standing, str]:
    if claim.status == "verbatim":
        return "own", "The buyer's own words" if claim.kind == "brief" else "Your own words"
    if claim.kind == "placeholder":
        return "blank", "Only you can supply this"
    if claim.kind in ("commitment", "note"):
        return "checked", "A commitment, for you to approve" if claim.kind == "commitment" else "From your notes"
    if not claim.evidence:
        return "plain", "It states no fact about you, so it has no source"
    return "checked", f"Checked against {'these lines' if claim.evidence[1:] else 'this line'}"


def _section_headings(cv: Draft) -> set[Quote]:
    """Those that the tailored CV has or renames, and those that it drops, which `left_out` does not list."""
    used = {quote for block in cv.blocks for claim in block.claims for quote in claim.evidence}
    firsts = (quote for it in cv.blocks if it.kind == "heading" for claim in it.claims for quote in claim.evidence)
    in_the_body = {quote for it in cv.blocks if it.kind != "heading" for c in it.claims for quote in c.evidence}
    kept = {quote for quote in firsts if len(quote.text.split()) <= LONGEST_HEADING and quote not in in_the_body}
    copied = {c.evidence[0] for it in cv.blocks if it.kind == "heading" for c in it.claims if c.status == "verbatim"}
    return kept | copied | (set(cv.original) - used - set(cv.left_out))


def _role_headings(cv: Draft) -> dict[int, tuple[Quote, ...]]:
    """By the index of the role's first line in the original."""
    roles: dict[int, tuple[Quote, ...]] = {}
    for at, block in enumerate(cv.blocks):
        if block.kind == "subheading":
            rest = (it for it in cv.blocks[at + 1 :] if it.part == "entry" and it.entry == block.entry)
            heading = dict.fromkeys(quote for it in (block, *rest) for claim in it.claims for quote in claim.evidence)
            places = (index for index, line in enumerate(cv.original) if line in heading and index not in roles)
            if (start := next(places, None) if block.entry is None else block.entry) is not None:
                roles[start] = tuple(heading)
    return roles
