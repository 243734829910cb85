"""Recognise which person each CV belongs to."""

from collections.abc import Iterable

from vouched.schemas.results import Application
from vouched.tasks.ingest.read.files import fingerprint
from vouched.tasks.match.identify.signatures import NEARLY_ALL, SOME, CvSignature, are_different_names, plain_words


def applicant_id_of(row: Application) -> str:
    return row.applicant_id or id_from_path(row.applicant.removesuffix(f"#{row.brief}"), row.applicant_name)


def id_from_path(cv: str, name: str | None) -> str:
    """For a row from before applicants had ids. Two people may have had the same path, one after the other."""
    return fingerprint([cv, name or ""])


class People:
    """Everyone whom the record knows, by id. Ids that turn out to be of one person are joined."""

    def __init__(self, rows: Iterable[Application]) -> None:
        self._signatures: dict[str, set[CvSignature]] = {}
        self._at_path: dict[str, set[str]] = {}
        """Who had each path in the last run."""
        self._joined_to: dict[str, str] = {}
        for row in rows:
            person = applicant_id_of(row)
            self._signatures.setdefault(person, set()).add(CvSignature.recorded_in(row))
            if row.in_folder:
                self._at_path.setdefault(row.applicant, set()).add(person)

    def recognise(self, path: str, cv: CvSignature | None, text: str = "") -> str:
        """The id of the CV's person, or a new one. `cv` is None for a file that cannot be read. `text` is the CV's."""
        here = sorted(self._at_path.get(path, ()))
        if cv is None:  # Nothing is written for it, so whoever was there keeps their results.
            return here[0] if here else fingerprint([path])
        same = [person for person, known in self._signatures.items() if any(map(cv.is_same_person, known))]
        same += [person for person in here if self._could_be(person, cv) or self._was_misnamed(person, cv, text)]
        person = self.join(same) if same else fingerprint(cv.hashes)
        self._signatures.setdefault(person, set()).add(cv)
        return person

    def join_look_alikes(self) -> None:
        """A run does this only for the CVs in the folder. Forgetting someone needs it for those that have left too."""
        for person, signatures in list(self._signatures.items()):
            for cv in list(signatures):
                self.join([person, self.recognise("", cv)] if cv.hashes else [person])

    def join(self, ids: Iterable[str]) -> str:
        first, *others = sorted({self.main_id(person) for person in ids})
        self._joined_to |= dict.fromkeys(others, first)
        return first

    def main_id(self, person: str) -> str:
        while person in self._joined_to:
            person = self._joined_to[person]
        return person

    def _could_be(self, person: str, cv: CvSignature) -> bool:
        """For someone of whom the record has no text to compare: their CV was unreadable, or is from an old row."""
        return not any(known.sample or are_different_names(known.name, cv.name) for known in self._signatures[person])

    def _was_misnamed(self, person: str, cv: CvSignature, text: str) -> bool:
        """An earlier reading may have found no name, or taken other words of this very CV for it, such as a title."""
        letters = "".join(plain_words(text))
        return any(
            "".join(plain_words(known.name or "")) in letters
            and known.email == cv.email
            and known.overlap(cv) >= (SOME if cv.email else NEARLY_ALL)
            for known in self._signatures[person]
        )
