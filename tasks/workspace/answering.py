"""Write the user's answer to a question, or to a suggested term, into their `sources/answers.md`."""

from pathlib import Path

from vouched.schemas.folder import ApplicantFiles
from vouched.schemas.workspaces import Refused
from vouched.tasks.ingest.read.files import read_document
from vouched.tasks.understand.cv.answers import QUESTION, question_key, without_questions
from vouched.tasks.understand.cv.confirmed_terms import TERM_QUESTION, with_confirmed_terms
from vouched.tasks.workspace.changes import turn
from vouched.tasks.workspace.own_files import on_trial, own_folder_of, subfolder, with_paragraphs

ANSWERS = "answers.md"


def answer_question(folder: Path, applicant: ApplicantFiles, question: str, reply: str) -> str:
    """`question` is in a report's own words. Returns the file's path.

    A question is made of a posting's words, so the file is read back, lest some of them pass for the user's reply.
    """
    term = TERM_QUESTION.fullmatch(question)
    if not (term or question.startswith(QUESTION)):
        raise Refused("That is not one of Vouched's questions. Reload the page.")
    wanted = question_key(term["term"] if term else question.removeprefix(QUESTION))
    with turn(folder):
        file = subfolder(folder / own_folder_of(applicant, "Answers"), "sources") / ANSWERS
        path = file.relative_to(folder).as_posix()
        before = _questions_answered(folder, path) if file.is_file() and file.read_bytes().strip() else []
        with on_trial(file, with_paragraphs(file, question, reply)):
            if _questions_answered(folder, path).count(wanted) <= before.count(wanted):
                raise Refused(
                    f"That was not saved, since at the end of {path} it would not be read as your answer to this "
                    "question. Write it as a sentence of your own, in any file in that folder."
                )
    return path


def _questions_answered(folder: Path, path: str) -> list[str]:
    lines, on_terms = with_confirmed_terms(read_document(folder, path, may_be_all_private=True).lines)
    others = (answer for answer in without_questions(lines)[1] if answer.reply.text)
    return [question_key(answer.question) for answer in (*others, *on_terms)]
