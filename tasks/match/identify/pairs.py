"""Give each pair in the folder the id of its earlier application, and only the files that are its applicant's."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import count
from pathlib import Path

from vouched.schemas.folder import ApplicantFiles, Inventory, Pair, PassedOver
from vouched.schemas.results import Application
from vouched.tasks.ingest.read.files import fingerprint
from vouched.tasks.match.identify.ownership import LEFT_BEHIND, NOT_THEIRS, FileOwners, share_out_notes
from vouched.tasks.match.identify.people import People, applicant_id_of
from vouched.tasks.match.identify.postings import brief_id_of, recognise_briefs
from vouched.tasks.match.identify.signatures import BriefSignature, CvSignature
from vouched.tasks.match.identify.upgrades import as_read_now, with_paths
from vouched.tasks.match.screen.library import DocumentLibrary
from vouched.tasks.store.content_cache import cached_together
from vouched.tasks.store.current_results import CurrentResults
from vouched.tasks.understand.inputs import files_named

Identity = dict[str, str | None]
"""The fields of a row that say whose and which application it is."""


class PairIdentifier:
    """Matches the folder's pairs to the record's applications. Call `share_out_files` and then `identify`."""

    def __init__(self, inventory: Inventory, library: DocumentLibrary, current_results: CurrentResults) -> None:
        self.inventory, self.library, self.earlier = inventory, library, current_results.earlier
        self._results = current_results.record.results
        self._people = People(self.earlier.values())
        self._cvs = {path: CvSignature.of(applicant) for path, applicant in library.applicants.items()}
        texts = {path: " ".join(item.line.text for item in read.cv) for path, read in library.applicants.items()}
        paths = (one.path for one in inventory.applicants)
        found = {path: self._people.recognise(path, self._cvs.get(path), texts.get(path, "")) for path in paths}
        self._person_at = {path: self._people.main_id(person) for path, person in found.items()}
        self._beside = {path: applicant.file_hashes for path, applicant in library.applicants.items()}
        self._owners = FileOwners(
            ((self._person_of(row), row.own_files) for row in self.earlier.values()),
            ((self._person_at[path], applicant) for path, applicant in library.applicants.items()),
            current_results.record.results,
        )

    def share_out_files(self, read_again: Callable[[ApplicantFiles], None]) -> list[PassedOver]:
        """Leaves in the library, for each pair, only the notes and sources that are that person's."""
        readings, passed_over = self.library.applicants, []
        for files in self.inventory.applicants:
            person, beside = self._person_at[files.path], self._beside.get(files.path, {})
            if others := [path for path, content in beside.items() if self._owners.withholds(person, path, content)]:
                passed_over += [PassedOver(path=path, reason=LEFT_BEHIND) for path in others]
                read_again(files.without(others))
        applying: dict[str, list[ApplicantFiles]] = {}
        for pair in self.inventory.pairs:
            if pair.brief.notes and pair.brief.path in self.library.briefs:
                applying.setdefault(pair.brief.path, []).append(pair.applicant)
        for brief, group in applying.items():
            read = {one.path: (self._person_at[one.path], readings[one.path]) for one in group if one.path in readings}
            is_group = any(one.is_in_a_group for one in group)
            given, unused = share_out_notes(self.library.briefs[brief], read, is_group, self._owners)
            self.library.notes |= {(applicant, brief): notes for applicant, notes in given.items()}
            passed_over += unused if read else []
        return list(dict.fromkeys(passed_over))

    def identify(self, folder: Path) -> list[Pair]:
        """Returns the pairs with their ids. The earlier results that they continue are brought up to date."""
        rows: dict[tuple[str, str], list[Application]] = {}
        for row in self.earlier.values():
            rows.setdefault((self._person_of(row), brief_id_of(row)), []).append(row)
        groups: dict[tuple[str, str], list[Pair]] = {}
        for pair in self.inventory.pairs:
            groups.setdefault((self._person_at[pair.applicant.path], self._brief_ids[pair.brief.path]), []).append(pair)
        identified = []
        for key, pairs in groups.items():
            for pair, before in self._continued(pairs, rows.get(key, [])):
                if before:
                    self.earlier[before.application_id] = self._carried_over(before, pair, folder)
                unused = (new for attempt in count() if (new := pair.id_from_paths(attempt)) not in self.earlier)
                identified.append(pair.having(application_id=before.application_id if before else next(unused)))
        return identified

    def identity_of(self, pair: Pair) -> Identity:
        """What cannot be read now keeps the signature that it had."""
        applicant, brief, row = pair.applicant.path, pair.brief.path, self.earlier.get(pair.application_id)
        before = vars(row) if row else {}
        is_read = applicant in self.library.applicants and brief in self.library.briefs
        return {
            "applicant_id": self._person_at[applicant],
            "brief_id": self._brief_ids[brief],
            "applicant_signature": self._as_json.get(applicant) or before.get("applicant_signature"),
            "brief_signature": self._as_json.get(brief) or before.get("brief_signature"),
            "own_files": self._own_files(applicant, brief, before.get("own_files")),
            "files_hash": self._files_hash(applicant, brief) if is_read else before.get("files_hash"),
        }

    @cached_property
    def _briefs(self) -> dict[str, BriefSignature]:
        briefs = self.library.briefs
        keys = {path: self.library.keys.get(path) for path in briefs}
        return cached_together(
            self._results, "signatures", BriefSignature, keys, lambda path: BriefSignature.of(briefs[path])
        )

    @cached_property
    def _as_json(self) -> Mapping[str, str]:
        return {path: signature.as_json() for path, signature in (*self._cvs.items(), *self._briefs.items())}

    @cached_property
    def _brief_ids(self) -> dict[str, str]:
        briefs = self.inventory.briefs
        # A page that is fetched or saved again may say no more than that the job has gone.
        closed = {path for path, brief in self.library.briefs.items() if brief.says_it_is_closed}
        staying = closed | {files.path for files in briefs if files.watched or files.path in files.links}
        current = {files.path: self._briefs.get(files.path, BriefSignature()) for files in briefs}
        return recognise_briefs(current, staying.__contains__, self.earlier.values())

    def _person_of(self, row: Application) -> str:
        return self._people.main_id(applicant_id_of(row))

    def _continued(self, pairs: Sequence[Pair], rows: list[Application]) -> Iterator[tuple[Pair, Application | None]]:
        """Of one person and one brief. There are several only if the person applies with more than one CV."""

        def closeness(pair: Pair, row: Application) -> tuple[bool, ...]:
            cv = self._cvs.get(pair.applicant.path, CvSignature())
            is_same_cv = cv.is_same_text(CvSignature.recorded_in(row))
            return bool(row.drafts), is_same_cv, row.applicant == pair.applicant.path, row.in_folder

        waiting = list(pairs)
        while waiting and rows:
            ways = [(pair, row) for pair in waiting for row in rows]
            pair, row = max(ways, key=lambda way: closeness(*way)) if ways[1:] else ways[0]
            yield pair, row
            waiting, rows = [other for other in waiting if other is not pair], [one for one in rows if one is not row]
        yield from ((pair, None) for pair in waiting)

    def _carried_over(self, before: Application, pair: Pair, folder: Path) -> Application:
        applicant, brief = pair.applicant.path, pair.brief.path
        before = with_paths(before, applicant, brief)
        if applicant not in self.library.applicants or brief not in self.library.briefs:
            return before
        sides = (pair.applicant, pair.brief.having(questionnaire=None))
        files = (folder / path for side in sides for path in files_named(side))
        return as_read_now(before, self.library.inputs_of(applicant, brief), self._files_hash(applicant, brief), files)

    def _own_files(self, applicant: str, brief: str, before: str | None) -> str | None:
        """Earlier marks stay, so that a file which is deleted and put back has the same owner."""
        person, given = self._person_at[applicant], self.library.notes.get((applicant, brief), ())
        own = {*self._beside.get(applicant, {}).values(), *(one.file_hash for one in given if not one.is_for_everyone)}
        near = (one.file_hash for one in self.library.briefs[brief].note_files) if brief in self.library.briefs else ()
        others = {content for content in (*own, *near) if (person, content) in self._owners.withheld}
        marks = {*(before or "").split(), *(own - others), *(NOT_THEIRS + content for content in others)}
        return " ".join(sorted(marks - {""})) or None

    def _files_hash(self, applicant: str, brief: str) -> str:
        """Of the bytes of the pair's files and the use of each, whatever their names and order."""
        person, posting = self.library.applicants[applicant], self.library.briefs[brief]
        notes = {note.path: note.file_hash for note in self.library.notes_for(applicant, brief)}
        sources = (content for path, content in person.file_hashes.items() if path not in notes)
        fixed = [person.cv_hash, posting.public_hash, posting.reviewer_hash]
        return fingerprint(fixed, sorted(sources), sorted(notes.values()))
