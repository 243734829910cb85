"""What a CV or a posting is recognised by in a later run, and how two are compared.

Signatures are stored in the record as JSON, so their fields and hashes are a stored format.
"""

import re
import unicodedata
import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Self

from vouched.schemas.applicants import Applicant
from vouched.schemas.base import FrozenModel
from vouched.schemas.briefs import Brief
from vouched.schemas.results import Application
from vouched.tasks.ingest.read.files import fingerprint
from vouched.tasks.understand.cv.contact import EMAIL, TOP

SAMPLE_SIZE = 48
PHONE_NUMBER = re.compile(r"\d(?:[ ()./-]{0,2}\d){8,}")
# The share of their text that two documents must have in common to be taken for versions of one.
SOME, MOST, NEARLY_ALL = 0.3, 0.6, 0.8


class Signature(FrozenModel):
    """The part that CVs and postings have in common."""

    hashes: tuple[str, ...] = ()
    """Of its bytes and of its words. Two documents that share one are the same document."""
    sample: tuple[int, ...] = ()
    """The smallest hashes of its three-word phrases, from which the overlap of two texts is estimated."""

    def is_same_text(self, other: Self) -> bool:
        return not set(self.hashes).isdisjoint(other.hashes)

    def overlap(self, other: Self) -> float:
        """From 0 to 1."""
        smallest = sorted({*self.sample, *other.sample})[:SAMPLE_SIZE]
        return len(set(smallest).intersection(self.sample, other.sample)) / max(len(smallest), 1)

    def as_json(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


class CvSignature(Signature):
    """Who a CV is of: a name, contact details and a sample of its text."""

    name: str | None = None
    email: str | None = None
    phone: str | None = None

    @classmethod
    def of(cls, applicant: Applicant) -> "CvSignature":
        texts = [item.line.text for item in applicant.cv]
        return _of_cv_text(applicant.name, texts, (applicant.cv_hash, applicant.fingerprint))

    @classmethod
    def recorded_in(cls, row: Application) -> "CvSignature":
        """A row from before signatures has the name and a fingerprint and, if it was written for, the CV's text."""
        if row.applicant_signature:
            return _parsed_cv(row.applicant_signature)
        original = next((draft.original for draft in row.drafts if draft.original), ())
        hashes = (row.inputs.partition("-")[0],) if row.inputs else ()
        return _of_cv_text(row.applicant_name, [quote.text for quote in original], hashes)

    def is_same_person(self, other: "CvSignature") -> bool:
        """False wherever there is doubt, since joining two people would show one the other's documents."""
        if self.is_same_text(other):
            return True
        if are_different_names(self.name, other.name):
            return False
        # People who live together share a phone, so it counts only where the emails cannot be compared.
        contacts = ((self.email, other.email), (self.phone, other.phone))
        has_same_contact = next((mine == theirs for mine, theirs in contacts if mine and theirs), None)
        if not (self.name and other.name):
            return has_same_contact is not False and self.overlap(other) >= NEARLY_ALL
        return has_same_contact or self.overlap(other) >= (SOME if has_same_contact is None else MOST)


class BriefSignature(Signature):
    """Which posting or call a brief is: its title, employer and towns, and a sample of its text."""

    title: str = ""
    organisation: str = ""
    towns: tuple[str, ...] = ()

    @classmethod
    def of(cls, brief: Brief) -> "BriefSignature":
        texts = [line.text for line in brief.lines if line.states != "deadline"]
        return cls(
            hashes=(brief.public_hash, fingerprint(plain_words(" ".join(texts))), brief.fingerprint),
            sample=_sample(texts),
            title=" ".join(plain_words(brief.title)),
            organisation=" ".join(plain_words(brief.organisation or "")),
            towns=tuple(sorted({f"{town.name}, {town.region}, {town.country}" for town in brief.towns})),
        )

    @classmethod
    def recorded_in(cls, row: Application) -> "BriefSignature":
        if row.brief_signature:
            return _parsed_brief(row.brief_signature)
        return cls(hashes=(row.inputs.partition("-")[2],) if row.inputs else ())

    def is_revision_of(self, other: "BriefSignature") -> bool:
        is_same_job = (self.title, self.organisation) == (other.title, other.organisation)
        return is_same_job and not self.is_elsewhere_than(other) and self.overlap(other) >= NEARLY_ALL

    def is_elsewhere_than(self, other: "BriefSignature") -> bool:
        """The same words for another town are another job, which must not take over this one's marks."""
        return bool(self.towns and other.towns) and set(self.towns).isdisjoint(other.towns)

    def is_plainly_not(self, other: "BriefSignature") -> bool:
        if not (self.sample and other.sample):
            return False
        mine, theirs = set(self.organisation.split()), set(other.organisation.split())
        is_other_employer = bool(mine and theirs) and not (mine <= theirs or theirs <= mine)
        return is_other_employer or (self.title != other.title and self.overlap(other) < MOST)


def are_different_names(first: str | None, second: str | None) -> bool:
    """A middle name, a title or letters after the name make no difference. An unknown name differs from none."""
    shorter, longer = sorted((_name_words(first or ""), _name_words(second or "")), key=len)
    return bool(shorter) and not (shorter == longer or (len(shorter) > 1 and shorter <= longer))


def plain_words(text: str) -> list[str]:
    """In lower case and without accents. `JaneDoe` and `jane_doe` give the same two words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|(?<=[a-z])(?=CV)", " ", text)
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spaced))
    return re.findall(r"[^\W_]+", bare.casefold())


@lru_cache(maxsize=20_000)
def _name_words(name: str) -> frozenset[str]:
    return frozenset(plain_words(name.lower()))


def _of_cv_text(name: str | None, texts: Sequence[str], hashes: tuple[str, ...]) -> CvSignature:
    email, phone = EMAIL.search("\n".join(texts)), PHONE_NUMBER.search("\n".join(texts[:TOP]))
    return CvSignature(
        hashes=hashes,
        sample=_sample(texts),
        name=name,
        email=fingerprint([email[0].lower()]) if email else None,
        phone=fingerprint(re.findall(r"\d", phone[0])[-9:]) if phone else None,  # With or without a country's code.
    )


def _sample(texts: Sequence[str]) -> tuple[int, ...]:
    words = re.findall(r"\w+", " ".join(texts).casefold())
    phrases = map(" ".join, zip(words, words[1:], words[2:], strict=False))
    return tuple(sorted({zlib.crc32(phrase.encode(errors="replace")) >> 8 for phrase in phrases})[:SAMPLE_SIZE])


_parsed_cv = lru_cache(maxsize=20_000)(CvSignature.model_validate_json)
_parsed_brief = lru_cache(maxsize=20_000)(BriefSignature.model_validate_json)
