"""A bid's part in the writing loop."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import get_args

from vouched.schemas.analyses import Survey
from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.drafts import Block, Claim, DocumentKind, Draft, SeparateKind
from vouched.schemas.folder import OUTLINE_FILE
from vouched.schemas.matches import Match
from vouched.schemas.results import Application
from vouched.tasks.draft.bid.cover import cover, covering_letter, has_a_cover_page, heading_block, rest_of_cover_page
from vouched.tasks.draft.bid.excerpts import what_a_response_needs
from vouched.tasks.draft.bid.limits import TOO_LONG, past_the_limits
from vouched.tasks.draft.bid.outline_file import without_outline_file
from vouched.tasks.draft.bid.section import MAIN_DOCUMENT
from vouched.tasks.draft.bid.section_text import TABLE_ROW, SectionText, is_table_header, parse, patched, written
from vouched.tasks.draft.bid.sections import left_out_by_the_user, sections_to_write
from vouched.tasks.draft.bid.subjects import subject_of
from vouched.tasks.draft.bid.with_model import section_blocks, without_idle_citations
from vouched.tasks.draft.bid.without_model import outline_bid
from vouched.tasks.draft.bid.writer import BidPatch, WriterQuestions, WrittenSection
from vouched.tasks.draft.common.attempts import Attempt, best_attempt, is_faulted, with_rejected
from vouched.tasks.draft.common.citable_notes import citable_notes
from vouched.tasks.draft.common.feedback import Feedback
from vouched.tasks.draft.common.orphans import without_orphans
from vouched.tasks.draft.review.reviewer import WITHHELD, Review, bid_reviewer_question
from vouched.tasks.llm.question import Question
from vouched.tasks.llm.views import PublicView, ReviewerView
from vouched.tasks.match.screen.findings import with_finding
from vouched.tasks.text.words import terms
from vouched.tasks.verify.bids.checks import unnoted_money
from vouched.tasks.verify.bids.statement import Statement, kind_in_a_bid
from vouched.tasks.verify.claims.proposals import Place, Proposal
from vouched.tasks.verify.claims.sources import Sources
from vouched.tasks.verify.doubts.kinds import stays_in_role

PLACES: dict[DocumentKind | None, Place] = {"letter": "covering_letter", "executive_summary": "overview"}


@dataclass(frozen=True)
class Bid:
    """What the writer wrote, before any check. Each of its parts is by the section's index."""

    texts: Mapping[int, SectionText] = field(default_factory=dict)
    weak: Mapping[int, Sequence[str]] = field(default_factory=dict)
    """The ids of the buyer's lines that the writer had too little evidence for."""
    failures: Mapping[int, str] = field(default_factory=dict)
    """Why a section was not written."""


class BidForm:
    """Asks for the sections of a response to a tender or a grant call, and makes the documents of what passed."""

    def __init__(
        self,
        applicant: Applicant,
        brief: Brief,
        matches: tuple[Match, ...],
        survey: Survey,
        source_tokens: int,
        today: date,
    ) -> None:
        self.applicant, self.brief, self.matches, self.survey = applicant, brief, matches, survey
        self.sections = sections_to_write(survey, brief.setting, brief.notes)
        noted, public = (
            without_outline_file(brief),
            PublicView(brief.title, survey.buyer or brief.organisation, brief.numbered),
        )
        self.sources = Sources(applicant, public, today, noted.notes, citable_notes(noted), brief.shared_notes)
        self.reviewer_view = ReviewerView(what_a_response_needs(brief, survey), brief.reviewer_lines)
        self.questions = WriterQuestions(self.sources, brief, survey, self.sections, matches, source_tokens)
        self._obligations = {item.source for item in survey.obligations}

    def section_questions(
        self, last: Attempt[Bid] | None, feedback: Feedback | None
    ) -> dict[int, Question[WrittenSection]]:
        """For every section at first. After a review, for those that it criticises or that are still unwritten."""
        texts = last.writing.texts if last else {}
        questions = {at: self.questions.to_write(at) for at in range(len(self.sections)) if at not in texts}
        points = [point for point in feedback.latest if point != WITHHELD] if feedback else []
        for at, text in texts.items():
            if feedback and (own := [point for point in points if self._section_named_by(point, texts) == at]):
                draft = [" ".join(written(row, item) for item in row.passages) for row in text]
                questions[at] = self.questions.to_write(at, draft, own, feedback.earlier)
        return questions

    def with_sections(self, bid: Bid, answers: Mapping[int, WrittenSection], failures: Mapping[int, str]) -> Bid:
        new = {at: parse(answer.lines, at, self.sources.evidence) for at, answer in answers.items()}
        texts = dict(sorted({**bid.texts, **{at: text for at, text in new.items() if text}}.items()))
        weak = {**bid.weak, **{at: answer.weak for at, answer in answers.items()}}
        return Bid(texts, weak, {at: reason for at, reason in failures.items() if at not in texts})

    def writer_question(self, last: Attempt[Bid] | None, feedback: Feedback | None) -> Question[BidPatch]:
        assert last is not None, "A bid's sections are asked for by `section_questions`. This only mends them."
        claims = {key: last.claims[item] for key, item in self._keyed(last.writing).items()}
        return self.questions.to_mend(
            last.writing.texts, {key: it.reason for key, it in claims.items() if is_faulted(it)}
        )

    def writing_from(self, answer: BidPatch, last: Attempt[Bid] | None) -> Bid:
        assert last is not None, "Only a question about a draft is answered with a patch."
        changes, evidence = {change.passage: change.text for change in answer.changes}, self.sources.evidence
        return replace(
            last.writing, texts={at: patched(text, changes, at, evidence) for at, text in last.writing.texts.items()}
        )

    def proposals(self, writing: Bid) -> tuple[Proposal, ...]:
        return tuple(dict.fromkeys(self._keyed(writing).values()))

    def attempt(self, writing: Bid, claims: Mapping[Proposal, Claim]) -> Attempt[Bid]:
        """Rejects, beyond the checks, a sum that would be read as the price, and the passages that pass a limit."""
        judged, keyed = dict(claims), self._keyed(writing)
        for at, text in writing.texts.items():
            for _, proposal in self._proposed(at, text) if subject_of(self.sections[at].heading) == "price" else ():
                if reason := unnoted_money(Statement(proposal, self.sources)):
                    judged[proposal] = claims[proposal].having(status="rejected", reason=reason)
        # A passage that has no verdict yet takes up room too, so that one request mends both kinds of fault.
        gone = {key for key, proposal in keyed.items() if is_faulted(judged[proposal])}
        cited = {
            key: self._obligations.intersection(judged[it].evidence) for key, it in keyed.items() if key not in gone
        }
        answers = Counter(quote for quotes in cited.values() for quote in quotes)
        needed = {key for key, quotes in cited.items() if any(answers[quote] == 1 for quote in quotes)}
        for key in past_the_limits(self.sections, writing.texts, self.survey.limit, gone, needed):
            judged[keyed[key]] = claims[keyed[key]].having(status="rejected", reason=TOO_LONG)
        return Attempt(writing, judged)

    def assemble(self, attempts: Sequence[Attempt[Bid]]) -> tuple[Draft, ...]:
        best = best_attempt(attempts)
        drafts = (
            self._documents(best)
            if best.has_prose
            else outline_bid(self.applicant, self.brief, self.matches, self.survey)
        )
        # The main document lists what was rejected in the separate ones too.
        return tuple(
            draft
            if draft.document in get_args(SeparateKind)
            else with_rejected(draft, attempts, PLACES.get(draft.document, "section"))
            for draft in drafts
        )

    def reviewer_question(self, drafts: tuple[Draft, ...]) -> Question[Review]:
        """An outline quotes the notes, which are not for the reviewer."""

        def is_sent(block: Block) -> bool:
            return all(claim.kind != "commitment" for claim in block.claims)

        sent = (it.having(blocks=tuple(filter(is_sent, it.blocks))) if it.is_outline else it for it in drafts)
        return bid_reviewer_question(self.reviewer_view, tuple(sent), self.survey)

    def with_questions(self, application: Application, writing: Bid) -> Application:
        """A bid's questions are its placeholders, so this only warns of the sections that it lacks."""
        warnings = [
            f"“{self.sections[at].heading}” was not written. {reason}" for at, reason in writing.failures.items()
        ]
        warnings += [
            f"The buyer asks for “{it}”, which your {OUTLINE_FILE} lacks."
            for it in left_out_by_the_user(self.survey, self.sections)
        ]
        for warning in warnings:
            application = application.having(findings=with_finding(application.findings, "warning", "high", warning))
        return application

    def context_of(self, writing: Bid, proposals: Sequence[Proposal]) -> Iterator[str]:
        """For the fact-checker, who calls these claims K1, K2 and so on: each one's section, and each row's header."""
        ids = {proposal: f"K{number}" for number, proposal in enumerate(proposals, start=1)}
        keyed, places = self._keyed(writing), dict[str, list[str]]()
        for at, text in writing.texts.items():
            header = ""
            for index, row in enumerate(text):
                first = row.passages[0].text
                header = first if is_table_header(text, index) else header if first.startswith(TABLE_ROW) else ""
                place = self.sections[at].heading + f", in the table {header}" * bool(header)
                places.setdefault(place, []).extend(ids[keyed[it.key]] for it in row.passages if keyed[it.key] in ids)
        return (f"{' '.join(claims)}: {place}" for place, claims in places.items() if claims and place)

    def _keyed(self, writing: Bid) -> dict[str, Proposal]:
        return {key: item for at, text in writing.texts.items() for key, item in self._proposed(at, text)}

    def _proposed(self, at: int, text: SectionText) -> Iterator[tuple[str, Proposal]]:
        place, last_cited = PLACES.get(self.sections[at].document, "section"), None
        for index, row in enumerate(text):
            is_heading = row.kind == "entry" or is_table_header(text, index)
            for item in row.passages:
                words = item.text.removeprefix(TABLE_ROW)
                kind = kind_in_a_bid(words, item.cites, self.applicant.name, self.sources.brief.organisation)
                under = last_cited if stays_in_role(words) else None
                yield item.key, Proposal(place, "intent" if is_heading else kind, words, item.cites, under)
                last_cited = next((key for key in item.cites if key.startswith("C")), last_cited)

    def _section_named_by(self, point: str, texts: Mapping[int, SectionText]) -> int:
        """By the heading that it begins with, or else by the words that it shares with a section."""
        named = point.partition(":")[0]

        def likeness(at: int) -> tuple[bool, int, int]:
            heading, text = self.sections[at].heading, " ".join(it.text for row in texts[at] for it in row.passages)
            is_named = point.lower().startswith(f"{heading.lower()}:")
            return is_named, len(terms(heading) & terms(named)), len(terms(text) & terms(point))

        return max(texts, key=likeness)

    def _documents(self, attempt: Attempt[Bid]) -> tuple[Draft, ...]:
        """The main one comes last."""
        bid, about = attempt.writing, (self.applicant, self.brief, self.survey)
        document, others, on_the_cover, body = MAIN_DOCUMENT[self.brief.setting], [], [], []
        separate: dict[DocumentKind, list[Block]] = {}
        for at, section in enumerate(self.sections):
            text = bid.texts.get(at, ())
            keyed = dict(self._proposed(at, text))
            claims = without_orphans({proposal: attempt.claims[proposal] for proposal in keyed.values()})
            shown = {key: without_idle_citations(claims[it], self._obligations) for key, it in keyed.items()}
            blocks = section_blocks(section, text, shown)
            if section.document == "letter":
                others.append(covering_letter(blocks, *about))
            elif section.document and section.document in get_args(SeparateKind):
                separate.setdefault(section.document, []).extend([heading_block(section), *blocks])
            elif section.document:
                others.append(Draft(document=section.document, blocks=(*cover(section.document, *about), *blocks)))
            elif section.is_cover:
                on_the_cover += [heading_block(section).having(kind="subheading"), *blocks]
            else:
                body += [heading_block(section), *blocks] if section.heading else blocks
        front, limit, lines = cover(document, *about), self.survey.limit, self.sources.brief.lines
        if has_own_page := bool(on_the_cover or (has_a_cover_page(self.brief) and self.sections[0].heading)):
            front += rest_of_cover_page(self.applicant, on_the_cover, (it for it in self.sections if it.is_counted))
        main = Draft(
            document=document,
            blocks=(*front, *body),
            most_pages=limit.most + has_own_page if limit and limit.unit == "pages" else None,
            weak_points=tuple(
                dict.fromkeys(lines[key].quote() for keys in bid.weak.values() for key in keys if key in lines)
            ),
        )
        apart = (Draft(document=kind, blocks=(*cover(kind, *about), *blocks)) for kind, blocks in separate.items())
        return (*reversed(others), *apart, main)
