"""A bid's part in the writing loop."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from vouched.schemas.analyses import Survey
from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.documents import Line
from vouched.schemas.drafts import Draft
from vouched.schemas.folder import Setting
from vouched.schemas.matches import Match
from vouched.schemas.results import Application
from vouched.tasks.draft.bid.excerpts import what_a_response_needs
from vouched.tasks.draft.bid.limits import WORDS_PER_PAGE
from vouched.tasks.draft.bid.outline import PLAIN_HEADINGS, STANDARD, buyers_outline
from vouched.tasks.draft.bid.with_model import assemble_bid, rejected_headings
from vouched.tasks.draft.bid.without_model import outline_bid
from vouched.tasks.draft.bid.writer import BidWriting, proposed
from vouched.tasks.draft.common.attempts import Attempt, best_attempt, with_rejected
from vouched.tasks.draft.common.citable_notes import citable_notes
from vouched.tasks.draft.common.courtesies import courtesies_for
from vouched.tasks.draft.common.feedback import Feedback, rejections
from vouched.tasks.draft.common.orphans import without_orphans
from vouched.tasks.draft.review.reviewer import Review, bid_reviewer_question
from vouched.tasks.llm.excerpts import narrowed_evidence
from vouched.tasks.llm.question import Question, numbered, tagged, unknown_ids
from vouched.tasks.llm.views import ReviewerView, WriterView
from vouched.tasks.verify.claims.proposals import Proposal
from vouched.tasks.verify.claims.sources import Sources

WANTED: dict[Setting, str] = {
    "grant": "A grant application: an executive summary, and a case for support.",
    "procurement": "A response to a tender.",
    "other": "The document that the notes ask for or, if they ask for none, a short proposal.",
}


@dataclass(frozen=True)
class BidForm:
    """Asks for a response to a tender or a grant call, and makes the documents of what passed."""

    applicant: Applicant
    brief: Brief
    matches: tuple[Match, ...]
    survey: Survey
    source_tokens: int
    today: date

    @cached_property
    def view(self) -> WriterView:
        public = what_a_response_needs(self.brief, self.survey)
        wanted = [line.text for line in (*self.brief.notes, *public.lines.values())]
        evidence = narrowed_evidence(self.applicant, wanted, self.source_tokens)
        return WriterView(public, self.applicant, evidence, self.brief.notes)

    @cached_property
    def reviewer_view(self) -> ReviewerView:
        return ReviewerView(self.view.brief, self.brief.reviewer_lines)

    @cached_property
    def plans(self) -> dict[str, Line]:
        return citable_notes(self.brief)

    @cached_property
    def sources(self) -> Sources:
        view = self.view
        return Sources(self.applicant, view.brief, self.today, view.notes, self.plans, self.brief.shared_notes)

    def writer_question(self, last: Attempt[BidWriting] | None, feedback: Feedback | None) -> Question[BidWriting]:
        view, standard, feedback = self.view, STANDARD[self.brief.setting], feedback or Feedback()
        rejected = rejections([*last.faulted, *rejected_headings(last.writing, self.brief)] if last else ())
        limits = self._stated("limit")
        prompt = tagged(
            wanted=[WANTED[self.brief.setting]],
            applicant=numbered(view.evidence),
            language=[courtesies_for(self.applicant).language],
            brief=numbered(view.brief.lines),
            buyers_outline=numbered(buyers_outline(self.brief)),
            standard_headings=[*standard, *sorted(PLAIN_HEADINGS.difference(standard))],
            criteria=self._stated("criterion"),
            limits=[*limits, f"Count {WORDS_PER_PAGE} words to a page."] if limits else [],
            gaps=(f"{match.status}: {match.text}" for match in self.matches if match.status in ("missing", "partial")),
            notes=numbered(self.plans),
            other_notes=(line.text for line in view.notes if line not in self.plans.values()),
            earlier_feedback=feedback.earlier,
            criticism=feedback.latest,
            your_last_answer=[last.writing.model_dump_json()] if last else [],
            rejected=rejected,
        )
        known = view.evidence | view.brief.lines | self.plans

        def problems(answer: BidWriting) -> list[str]:
            return unknown_ids((line_id for proposal in self.proposals(answer) for line_id in proposal.cites), known)

        most = {"executive_summary": 3, "paragraphs": 4, "sentences": 6, "lines": 5}
        ids, shared = list(known), ("language", "standard_headings")
        return Question("writer", "strong", __package__, prompt, BidWriting, problems, ids, most, shared_up_to=shared)

    def writing_from(self, answer: BidWriting, last: Attempt[BidWriting] | None) -> BidWriting:
        return answer

    def with_questions(self, application: Application, writing: BidWriting) -> Application:
        """A bid's questions are its placeholders."""
        return application

    def proposals(self, writing: BidWriting) -> tuple[Proposal, ...]:
        paragraphs = proposed("overview", writing.executive_summary if self.brief.setting == "grant" else [])
        paragraphs += [items for section in writing.sections for items in proposed("section", section.paragraphs)]
        return tuple(dict.fromkeys(proposal for items in paragraphs for proposal in items))

    def assemble(self, attempts: Sequence[Attempt[BidWriting]]) -> tuple[Draft, ...]:
        attempts = [replace(attempt, claims=without_orphans(attempt.claims)) for attempt in attempts]
        if (best := best_attempt(attempts)).has_prose:
            *summary, main = assemble_bid(best, self.brief, self.applicant.name)
        else:
            *summary, main = outline_bid(self.applicant, self.brief, self.matches, self.survey)
        main = with_rejected(main, attempts, "section")
        main = main.having(rejected=(*main.rejected, *rejected_headings(best.writing, self.brief)))
        return (*(with_rejected(draft, attempts, "overview") for draft in summary), main)

    def reviewer_question(self, drafts: tuple[Draft, ...]) -> Question[Review]:
        """An outline quotes the notes, which are not for the reviewer."""
        sent = tuple(
            draft.having(
                blocks=tuple(
                    block
                    for block in draft.blocks
                    if not draft.is_outline or all(claim.kind != "commitment" for claim in block.claims)
                )
            )
            for draft in drafts
        )
        return bid_reviewer_question(self.reviewer_view, sent, self.survey)

    def _stated(self, kind: str) -> list[str]:
        quotes = {term.source for term in self.survey.terms if term.kind == kind}
        return numbered({key: line for key, line in self.view.brief.lines.items() if line.quote() in quotes})
