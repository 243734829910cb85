"""Recognise the briefs of earlier runs, even if they were renamed or edited."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from vouched.schemas.results import Application
from vouched.tasks.ingest.read.files import fingerprint
from vouched.tasks.match.identify.signatures import BriefSignature


@dataclass(eq=False)
class KnownBrief:
    """A brief as the record has it. Applications that left the folder at different times saw different versions."""

    brief_id: str
    path: str
    is_in_folder: bool = False
    is_written_for: bool = False
    signatures: set[BriefSignature] = field(default_factory=set)


def brief_id_of(row: Application) -> str:
    return row.brief_id or fingerprint([row.brief])


def recognise_briefs(
    current: Mapping[str, BriefSignature], stays: Callable[[str], bool], rows: Iterable[Application]
) -> dict[str, str]:
    """The id for each path in `current`. No two get the same.

    `stays` is true for a path that is the same brief whatever it says now, as an address is.
    """
    known = _known_briefs(rows)
    index: dict[tuple[str, str], list[KnownBrief]] = {}
    for brief in known.values():
        hashes = {("hash", text) for signature in brief.signatures for text in signature.hashes}
        for key in {("path", brief.path), *hashes, *(("title", signature.title) for signature in brief.signatures)}:
            index.setdefault(key, []).append(brief)

    def same_text(path: str) -> list[KnownBrief]:
        return [brief for text in current[path].hashes for brief in index.get(("hash", text), ())]

    def unchanged(path: str) -> list[KnownBrief]:
        return [brief for brief in same_text(path) if brief.path == path]

    def edited_in_place(path: str) -> list[KnownBrief]:
        here = index.get(("path", path), ())
        return [brief for brief in here if stays(path) or not all(map(current[path].is_plainly_not, brief.signatures))]

    def edited_and_moved(path: str) -> list[KnownBrief]:
        alike = (brief for brief in index.get(("title", current[path].title), ()) if brief not in taken)
        return [brief for brief in alike if any(map(current[path].is_revision_of, brief.signatures))]

    found: dict[str, KnownBrief] = {}
    taken: set[KnownBrief] = set()
    for candidates in (unchanged, same_text, edited_in_place, edited_and_moved):
        for path in current:
            if path not in found and (free := [brief for brief in candidates(path) if brief not in taken]):
                found[path] = max(free, key=lambda brief: (brief.is_in_folder, brief.is_written_for))
                taken.add(found[path])
    # A posting that was copied, and whose original has gone since, takes over the documents written for that.
    for path, brief in found.items():
        written = [twin for twin in same_text(path) if twin.is_written_for and twin not in taken]
        if written and not brief.is_written_for:
            found[path] = written[0]
            taken.add(written[0])
    return {path: found[path].brief_id if path in found else _new_id(path, known) for path in current}


def _known_briefs(rows: Iterable[Application]) -> dict[str, KnownBrief]:
    known: dict[str, KnownBrief] = {}
    for row in rows:
        brief = known.setdefault(brief_id := brief_id_of(row), KnownBrief(brief_id, row.brief))
        if row.in_folder:
            brief.path, brief.is_in_folder = row.brief, True
        brief.is_written_for |= bool(row.drafts)
        brief.signatures.add(BriefSignature.recorded_in(row))
    return known


def _new_id(path: str, known: Mapping[str, KnownBrief]) -> str:
    brief_id = path
    while (brief_id := fingerprint([brief_id])) in known:
        pass
    return brief_id
