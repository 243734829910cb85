"""The writer agent for a bid: proposes sections of sentences, each with its kind and its lines."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from vouched.tasks.llm.question import Phrase, Sentence
from vouched.tasks.text.cleaning import clean
from vouched.tasks.verify.bids.placeholders import bracketed, label_in
from vouched.tasks.verify.claims.proposals import Place, Proposal
from vouched.tasks.verify.doubts.kinds import stays_in_role

CitedId = Annotated[str, Field(pattern=r"^[BCN][0-9]{1,5}$")]


class BidSentence(BaseModel):
    kind: Literal["fact", "commitment", "brief", "placeholder"]
    lines: list[CitedId] = Field(max_length=8)
    text: Sentence


class BidParagraph(BaseModel):
    sentences: list[BidSentence] = Field(max_length=8)


class Section(BaseModel):
    heading: Phrase
    paragraphs: list[BidParagraph] = Field(max_length=6)


class BidWriting(BaseModel):
    executive_summary: list[BidParagraph] = Field(max_length=4)
    sections: list[Section] = Field(max_length=24)


def proposed(place: Place, paragraphs: list[BidParagraph]) -> list[list[Proposal]]:
    """For each paragraph, its sentences as claims to check."""
    found: list[list[Proposal]] = []
    last_cited = None
    for paragraph in paragraphs:
        found.append([])
        for item in paragraph.sentences:
            if text := clean(item.text):
                text = bracketed(label_in(text)) if item.kind == "placeholder" else text
                under = last_cited if item.kind == "fact" and stays_in_role(text) else None
                found[-1].append(Proposal(place, item.kind, text, tuple(item.lines), under))
                last_cited = item.lines[0] if item.kind == "fact" and item.lines else last_cited
    return found
