"""Hand every applicant their results at once, each in a folder of their own, under names that a person can read."""

from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path, PurePosixPath
from unicodedata import normalize

from vouched.schemas.errors import CannotRun
from vouched.schemas.results import Application, Batch
from vouched.tasks.publish.edits.versions import NOT_IN_A_FILE_NAME, download_name
from vouched.tasks.publish.hand_over import people_matching, refuse_unless_empty, write_hand_over
from vouched.tasks.publish.ranking import with_departed
from vouched.tasks.store.posting_texts import FOLDER as POSTING_TEXTS
from vouched.tasks.store.results_folder import remove

LONGEST_NAME = 60
TO_SEND = (".pdf", ".docx")


def make_packs(batch: Batch, results: Path, who: str, target: Path) -> dict[Path, Batch]:
    """One for each applicant whom the glob `who` matches. Returns each folder with what it holds."""
    batch = with_departed(batch, results)
    if not (people := people_matching(batch, who)):
        raise CannotRun(f"No applicant in {results} matches {who!r}.")
    refuse_unless_empty(target)
    target.mkdir(mode=0o700, parents=True, exist_ok=True)
    names = distinct_names({key: _name_of(own) for key, own in people.items()})
    return {target / names[key]: _make_pack(batch, results, own, target / names[key]) for key, own in people.items()}


def distinct_names(wanted: Mapping[str, str]) -> dict[str, str]:
    """Each as a folder's name, numbered where two would be one folder on a disk that ignores case."""
    names: dict[str, str] = {}
    taken: set[str] = set()
    for key, text in wanted.items():
        name = " ".join(NOT_IN_A_FILE_NAME.sub(" ", normalize("NFC", text)).split())[:LONGEST_NAME].strip(" .-")
        numbered = (f"{name or 'Unnamed'}{f' ({number})' * (number > 1)}" for number in count(1))
        names[key] = next(name for name in numbered if name.casefold() not in taken)
        taken.add(names[key].casefold())
    return names


def _name_of(own: Iterable[Application]) -> str:
    best = max(own, key=lambda pair: bool(pair.applicant_name))
    name = best.applicant_name or PurePosixPath(best.applicant).stem
    return name.title() if name.isupper() else name


def _make_pack(batch: Batch, results: Path, own: list[Application], pack: Path) -> Batch:
    written = (pair for pair in own if pair.drafts)
    folders = distinct_names(
        {pair.application_id: " - ".join(filter(None, [pair.organisation, pair.title])) for pair in written}
    )
    theirs = write_hand_over(batch, results, own, pack, folders)
    for pair in theirs.applications:
        _rename_documents(pair, pack / "applications" / pair.application_id)
    remove(pack / POSTING_TEXTS)  # The reports have them by now.
    return theirs


def _rename_documents(application: Application, folder: Path) -> None:
    """`cv.plain.pdf` becomes `Jane Doe - CV - Acme.plain.pdf`. Markdown keeps the name that `vouched render` knows."""
    for draft in application.shipped:
        for file in list(folder.glob(f"{draft.document}.*")):
            if file.suffix in TO_SEND:
                file.rename(folder / (download_name(application, draft) + file.name.removeprefix(draft.document)))
