"""The letter: its sentences as claims, and the letterhead, date, address and courtesies that code puts around them."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from itertools import groupby

from vouched.schemas.applicants import Applicant
from vouched.schemas.documents import Line
from vouched.schemas.drafts import Block, Claim, Draft
from vouched.tasks.draft.common.courtesies import AMERICAN_DATE, courtesies_for
from vouched.tasks.draft.common.orphans import without_orphans
from vouched.tasks.draft.job.letterhead import contact_claim, with_short_lines_joined
from vouched.tasks.draft.job.manuscript import Manuscript
from vouched.tasks.draft.job.original import OriginalCv
from vouched.tasks.text.cleaning import clean
from vouched.tasks.text.lists import label_of
from vouched.tasks.understand.cv.region import is_north_american
from vouched.tasks.verify.claims.proposals import Proposal, kind_for
from vouched.tasks.verify.claims.sources import Sources
from vouched.tasks.verify.doubts.kinds import stays_in_role

GROUPS = ("Hiring Manager", "Hiring Team", "Search Committee")
LETTERS = re.compile(r"(?:, [A-Z][\w.-]{1,7}){1,5}")
"""After a name, as in "Jane Doe, BSN, RN"."""
NAME = re.compile(r"(?:[^\W\d_][\w'’.-]*(?: |$)){1,6}")


def letter_proposals(manuscript: Manuscript) -> dict[Proposal, str]:
    """Each sentence once, with the key of its passage. A greeting or a farewell is code's to write."""
    found: dict[str, tuple[Proposal, str]] = {}
    last_cited = None
    for number, row in enumerate(manuscript.letter):
        for item in row.passages:
            is_frame = len(row.passages) == 1 and label_of("letter_courtesies", item.text, whole=True)
            if item.text and not is_frame:
                under = last_cited if stays_in_role(item.text) else None
                proposal = Proposal("letter", kind_for(item.text, item.cites), item.text, item.cites, under, number)
                found.setdefault(item.text, (proposal, item.key))
                last_cited = next((key for key in item.cites if key.startswith("C")), last_cited)
    return dict(found.values())


def checked_letter(manuscript: Manuscript, sentences: Mapping[Proposal, Claim], sources: Sources) -> Draft:
    applicant, employer = sources.applicant, sources.brief.organisation
    addressee = _addressee(manuscript.addressee, [*sources.plans.values(), *sources.brief.lines.values()])
    above = [_date_line(applicant, sources.today), *filter(None, dict.fromkeys([addressee, employer]))]
    body = _body(applicant, sources.brief.title, without_orphans(sentences))
    if courtesies_for(applicant).language == "English":
        # Code may have misread the title. The writer's use of it in a checked sentence bears it out.
        above += [f"Re: {sources.brief.title}"] * (sources.brief.title.casefold() in body[0].text.casefold())
        addressee = addressee or next((it for it in GROUPS if it.casefold() in manuscript.addressee.casefold()), "")
    has_headline = any(row.kind == "headline" for row in manuscript.cv)
    return Draft(document="letter", blocks=as_letter(applicant, body, above, addressee, has_headline))


def as_letter(
    applicant: Applicant,
    body: Iterable[Block],
    above: Iterable[str] = (),
    addressee: str = "",
    has_headline: bool = False,
) -> tuple[Block, ...]:
    """`above` is what stands between the letterhead and the greeting."""
    original, courtesies = OriginalCv(applicant), courtesies_for(applicant)
    ids = [key for key in original.letterhead if original.lines[key].part in ("text", "bullet")]
    claims = filter(None, (contact_claim(original, key, has_headline) for key in ids))
    contact = [Block(kind="paragraph", claims=(claim,)) for claim in claims if not claim.is_flagged]
    name = [applicant.name.title() if applicant.name.isupper() else applicant.name] if applicant.name else []
    named = (item.line.text for item in applicant.cv if item.part == "name" and not item.line.is_flagged)
    with_letters = [
        text for text in named if name and text.startswith(name[0]) and LETTERS.fullmatch(text, len(name[0]))
    ]
    greeting = (addressee and courtesies.named_greeting.format(name=addressee)) or courtesies.greeting
    return (
        *(Block(kind="title", fixed=text) for text in with_letters or name),
        *with_short_lines_joined(contact),
        *(Block(kind="paragraph", fixed=text) for text in [*above, greeting] if text),
        *body,
        *(Block(kind="paragraph", fixed=text) for text in [courtesies.farewell, *(with_letters or name)] if text),
    )


def _addressee(written: str, lines: list[Line]) -> str:
    """Only a name that stands, letter for letter, in the posting or the applicant's own notes."""
    name = LETTERS.sub("", clean(re.sub(r"\[.*", "", written))).strip(" ,")
    is_name = NAME.fullmatch(name) and not name[0].islower() and not name.split()[-1][0].islower()
    is_name = is_name and not any(group in name for group in GROUPS)
    return name if is_name and any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", it.text) for it in lines) else ""


def _date_line(applicant: Applicant, today: date) -> str:
    courtesies = courtesies_for(applicant)
    contact = " | ".join(item.line.text for item in applicant.cv if item.section == "contact")
    is_american = courtesies.language == "English" and is_north_american(contact)
    return (AMERICAN_DATE if is_american else courtesies.date).format(date=today)


def _body(applicant: Applicant, title: str, sentences: dict[Proposal, Claim]) -> list[Block]:
    """The sentences that passed, in their paragraphs, with a plain opening or close where the writer's was lost."""
    passed = [proposal for proposal, claim in sentences.items() if claim.status != "rejected"]
    body = [
        Block(kind="paragraph", claims=tuple(sentences[proposal] for proposal in run))
        for _, run in groupby(passed, lambda proposal: proposal.paragraph)
    ]
    courtesies, (first, *_, last) = courtesies_for(applicant), sentences
    if courtesies.opening and passed[0] != first and not re.search("apply|bewerb", body[0].text):
        opening = Block(kind="paragraph", fixed=courtesies.opening.format(title=title))
        is_same_paragraph = passed[0].paragraph == first.paragraph
        body[:1] = [body[0].having(fixed=opening.fixed)] if is_same_paragraph else [opening, body[0]]
    if courtesies.close and passed[-1] != last:
        body.append(Block(kind="paragraph", fixed=courtesies.close))
    return body
