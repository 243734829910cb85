"""A job application's part in the writing loop."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.drafts import Draft
from vouched.schemas.matches import Match
from vouched.schemas.results import Application
from vouched.schemas.settings import Settings
from vouched.tasks.draft.common.attempts import Attempt, best_attempt, with_rejected
from vouched.tasks.draft.common.citable_notes import citable_notes
from vouched.tasks.draft.common.feedback import Feedback
from vouched.tasks.draft.job.arrangement import Arrangement
from vouched.tasks.draft.job.checked_cv import checked_cv
from vouched.tasks.draft.job.letter import checked_letter, letter_proposals
from vouched.tasks.draft.job.manuscript import Manuscript
from vouched.tasks.draft.job.original import OriginalCv
from vouched.tasks.draft.job.suggested_terms import with_suggested_terms
from vouched.tasks.draft.job.without_model import outline_letter, reordered_cv
from vouched.tasks.draft.job.writer import Patch, WriterQuestions, Writing, manuscript_of
from vouched.tasks.draft.review.reviewer import Review, reviewer_question
from vouched.tasks.llm.question import Question
from vouched.tasks.llm.views import ReviewerView, WriterView
from vouched.tasks.verify.claims.proposals import Proposal
from vouched.tasks.verify.claims.sources import Sources
from vouched.tasks.verify.fact_checker import NO_VERDICT

IN_A_CV = ("headline", "summary", "heading", "bullet", "line")


class JobForm:
    """Asks for a CV and a letter, and makes the two documents of what passed."""

    def __init__(
        self, applicant: Applicant, brief: Brief, matches: tuple[Match, ...], settings: Settings, today: date
    ) -> None:
        view, notes = WriterView.of(applicant, brief, settings.source_tokens), citable_notes(brief)
        self.brief, self.matches, self.original = brief, matches, OriginalCv.for_the_writer(applicant)
        self.sources = Sources(applicant, view.brief, today, view.notes, notes, brief.shared_notes)
        self.reviewer_view = ReviewerView.of(brief)
        is_own = settings.style in (None, "own") and self.original.is_word_file
        pages = self.original.pages if settings.pages is None else settings.pages
        self.questions = WriterQuestions(view, self.sources, matches, pages, is_own_design=is_own)

    def writer_question(self, last: Attempt[Manuscript] | None, feedback: Feedback | None) -> Question[Any]:
        if last is None:
            return self.questions.to_write()
        keys, faulted = self._keys(last.writing), last.faulted
        reasons = {keys[item]: claim.reason for item, claim in last.claims.items() if claim in faulted}
        if feedback is None:
            return self.questions.to_mend(last.writing, reasons)
        return self.questions.to_revise(last.writing, reasons, feedback)

    def writing_from(self, answer: Writing | Patch, last: Attempt[Manuscript] | None) -> Manuscript:
        if isinstance(answer, Writing):
            return manuscript_of(answer)
        assert last is not None, "Only a question about a draft is answered with a patch."
        return last.writing.patched({change.passage: change.text for change in answer.changes})

    def proposals(self, writing: Manuscript) -> tuple[Proposal, ...]:
        return tuple(self._keys(writing))

    def assemble(self, attempts: Sequence[Attempt[Manuscript]]) -> tuple[Draft, ...]:
        """The CV and the letter of the best attempt, each with what was rejected in any attempt. Where the writer
        or the fact-checker has failed as a whole, the document is the one that code makes alone."""
        best, applicant = best_attempt(attempts), self.original.applicant
        arrangement = self._arranged(best.writing)
        is_placed = any(section.entries for section in arrangement.sections) or not self.original.entries
        is_checked = best.has_prose or all(claim.reason != NO_VERDICT for claim in best.rejected)
        if best.writing.cv and is_placed and is_checked:
            cv = checked_cv(self.original, arrangement.sections, best.placed(*IN_A_CV))
        else:
            cv = reordered_cv(applicant, self.brief, self.matches)
        if best.has_prose:
            letter = checked_letter(best.writing, best.placed("letter"), self.sources)
        else:
            letter = outline_letter(applicant, self.brief, self.matches)
        return with_rejected(cv, attempts, *IN_A_CV), with_rejected(letter, attempts, "letter")

    def reviewer_question(self, drafts: tuple[Draft, ...]) -> Question[Review]:
        return reviewer_question(self.reviewer_view, drafts)

    def with_questions(self, application: Application, writing: Manuscript) -> Application:
        return with_suggested_terms(application, writing.terms, self.sources)

    def _arranged(self, writing: Manuscript) -> Arrangement:
        arrangement = Arrangement(self.original, self.questions.evidence)
        arrangement.add(writing.cv)
        return arrangement

    def _keys(self, writing: Manuscript) -> dict[Proposal, str]:
        return self._arranged(writing).keys | letter_proposals(writing)
