"""Mark second copies of a posting, so that it is tailored only once."""

from collections.abc import Mapping

from vouched.schemas.results import Application
from vouched.tasks.match.screen.findings import with_finding
from vouched.tasks.match.screen.library import DocumentLibrary


def with_copies_marked(
    screened: list[Application], library: DocumentLibrary, earlier: Mapping[str, Application]
) -> list[Application]:
    """The original is the open one that has been written for, else the one that came first."""

    def precedence(application: Application) -> tuple[bool, bool, str, str]:
        before = earlier.get(application.application_id, application)
        return application.status == "closed", not before.drafts, before.arrived_in, application.brief

    originals: dict[tuple[str, ...], str] = {}
    marked = []
    for application in sorted(screened, key=precedence):
        if application.status != "failed":
            notes = library.notes.get((application.applicant, application.brief), ())
            key = (
                application.applicant,
                library.briefs[application.brief].wording,
                *(note.file_hash for note in notes),
            )
            if (original := originals.setdefault(key, application.brief)) != application.brief:
                summary = f"This is the same posting as {original}, so it takes no place on the shortlist."
                findings = with_finding(application.findings, "warning", "low", summary)
                application = application.having(copy_of=original, findings=findings)
        marked.append(application)
    return marked
