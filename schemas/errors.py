"""Problems that a user can act on. Any other exception is a bug."""

import traceback
from pathlib import Path

RESUMES = "Finished work is kept, and the same command goes on from there."


class VouchedError(Exception):
    """A problem to show to the user, described in `message`.

    Prefect stores `str(error)` in its database, and the message may name a person or quote a
    document, so `str(error)` says only what kind of problem it is.
    """

    def __init__(self, message: str) -> None:
        super().__init__("the cause is in the terminal and in the results")
        self.message = message


class CannotRun(VouchedError):
    """The command as a whole cannot go on: exit status 2."""


class DamagedRecord(CannotRun):
    """A file of the record cannot be read. `vouched repair` mends it."""


class UnreadableDocument(VouchedError):
    """One file cannot be read. The applications that need it fail."""


class NotAPosting(UnreadableDocument):
    """The file was read, but it is a login or cookie page, a list of jobs or an empty page."""


class MissingGlyph(VouchedError):
    """No font can draw a character, so a PDF is not written."""


class ModelFailure(VouchedError):
    """One call to a model failed. Its application fails."""


class InvalidAnswer(ModelFailure):
    """The model kept answering in the wrong form."""


class Outage(ModelFailure):
    """The model cannot be used for now. A later run may do better."""


class TransientModelFailure(Outage):
    """A failure that is worth another try in this run."""


class OutOfBudget(VouchedError):
    """The money for an application has run out. It is deferred, and its answers so far are kept."""

    def __init__(self) -> None:
        super().__init__("The budget is used up.")


def cannot_write(error: OSError) -> CannotRun:
    return CannotRun(f"The results could not be written ({error.strerror}). {RESUMES}")


def message_of(error: Exception) -> str:
    """For the places where even a bug must fail one input and not the run."""
    if isinstance(error, VouchedError):
        return error.message
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"Vouched has a bug here: {type(error).__name__} in {Path(place.filename).name}, line {place.lineno}."
