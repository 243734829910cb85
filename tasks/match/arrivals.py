"""Pair each applicant with the postings on the boards that they watch, less those that they do not want."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from vouched.reports.wording import counted
from vouched.schemas.boards import WATCHED, Checked, LeftOut, WatchedJob
from vouched.schemas.folder import ApplicantFiles, BriefFiles, Inventory, Pair, PassedOver
from vouched.schemas.preferences import BrokenPreferences, Preferences
from vouched.schemas.results import Application
from vouched.tasks.ingest.watch.stored import LEFT_OUT, StoredSources, write_left_out
from vouched.tasks.match.preferences.listed import UnwantedJobs
from vouched.tasks.match.preferences.pairs import AllPreferences
from vouched.tasks.store.stages import current_stages


class Arrivals:
    """Adds watched postings to a folder's pairs. Call `pair` once the boards are checked, and `finish` after reading.

    A posting that an applicant has had stays theirs when it closes or becomes unwanted, since they may have applied.
    """

    def __init__(
        self, inventory: Inventory, preferences: AllPreferences, results: Path, earlier: Iterable[Application]
    ) -> None:
        self.inventory, self.results, self.stored = inventory, results, StoredSources(results)
        rows = [row for row in earlier if row.brief.startswith(WATCHED)]
        marked = current_stages(results)
        self.needed = {row.brief for row in rows if row.drafts or row.application_id in marked}
        """The paths of the postings that are kept however long they have been closed."""
        self._had = {one.path: _paths_had(one, rows, inventory) for one in inventory.watchers}
        self._problems: list[PassedOver] = []
        self._left_out: list[LeftOut] = []
        self._jobs: dict[str, WatchedJob] = {}
        own = ((one.path, preferences[one.path]) for one in inventory.watchers)
        self._wanted = {path: wanted for path, wanted in own if isinstance(wanted, Preferences)}
        self._preferences = preferences

    @property
    def addresses(self) -> list[str]:
        return list(dict.fromkeys(address for wanted in self._wanted.values() for address in wanted.watch))

    def pair(self, checked: Mapping[str, list[Checked]]) -> Inventory:
        """The folder's pairs, and the watched ones that are worth reading."""
        unwanted, pairs = UnwantedJobs(self.results), list(self.inventory.pairs)
        briefs: dict[str, BriefFiles] = {}
        for applicant in self.inventory.watchers:
            for job in self._jobs_of(applicant, checked, unwanted):
                if job.path not in briefs:
                    self._jobs[job.path] = job
                    briefs[job.path] = BriefFiles(path=job.path, public=(job.path,), watched=job.as_page(), url=job.url)
                pairs.append(Pair(applicant=applicant, brief=briefs[job.path]))
        unwanted.clear_unused()
        if len(self._wanted) == len(self.inventory.watchers):
            self.stored.remove_unused([one.source.address for found in checked.values() for one in found], self.needed)
        return self.inventory.having(pairs=tuple(pairs))

    def finish(self, paired: Inventory, errors: Mapping[str, str]) -> Inventory:
        """Leaves out what could not be read, which the user cannot mend, and lists all that was left out."""
        pairs = []
        for pair in paired.pairs:
            path = pair.brief.path
            if pair.brief.watched and path in errors and path not in self._had[pair.applicant.path]:
                reason = f"unreadable: {errors[path].removeprefix(f'{path}: ')}"
                self._left_out.append(LeftOut(pair.applicant.path, self._jobs[path], reason))
            else:
                pairs.append(pair)
        write_left_out(self.results, self._left_out)
        # A mistake in the preferences fails the applicant's jobs. One who has none needs to hear of it too.
        with_jobs = {pair.applicant.path for pair in pairs if pair.brief.setting == "job"}
        for applicant in self.inventory.watchers:
            error = self._preferences[applicant.path]
            if isinstance(error, BrokenPreferences) and applicant.path not in with_jobs:
                reason = f"no board was checked. {error.message.removesuffix('.')}"
                self._problems.append(PassedOver(path=str(applicant.search), reason=reason, is_error=True))
        counts = filter(None, map(self._count_left_out, self.inventory.watchers))
        return paired.having(pairs=tuple(pairs), passed_over=(*self._problems, *counts, *paired.passed_over))

    def _jobs_of(
        self, applicant: ApplicantFiles, checked: Mapping[str, list[Checked]], unwanted: UnwantedJobs
    ) -> list[WatchedJob]:
        had = self._had[applicant.path]
        if not (wanted := self._wanted.get(applicant.path)):
            return [job for source in self.stored.load_all() for job in source.jobs if job.path in had]
        jobs = {job.path: job for address in wanted.watch for one in checked[address] for job in one.source.jobs}
        self._problems += [
            _failure(applicant, address, one) for address in wanted.watch for one in checked[address] if one.problem
        ]
        reasons = unwanted.among([job for job in jobs.values() if job.path not in had and not job.closed_on], wanted)
        self._left_out += [LeftOut(applicant.path, jobs[path], reason) for path, reason in reasons.items()]
        return [job for path, job in jobs.items() if path in had or not (job.closed_on or path in reasons)]

    def _count_left_out(self, applicant: ApplicantFiles) -> PassedOver | None:
        keys = Counter(item.reason.partition(":")[0] for item in self._left_out if item.applicant == applicant.path)
        by_key = ", ".join(f"{key}: {count:,}" for key, count in keys.most_common())
        reason = f"{counted(keys.total(), 'watched posting')} left out ({by_key}). {LEFT_OUT} in the results says why"
        return PassedOver(path=str(applicant.search), reason=reason) if keys else None


def _paths_had(applicant: ApplicantFiles, rows: Collection[Application], inventory: Inventory) -> set[str]:
    """People are recognised only after reading. Until then, a CV with no past may be one that has been renamed."""
    present = {one.path for one in (*inventory.applicants, *inventory.watchers)}
    own = [row for row in rows if row.applicant == applicant.path]
    if not any(row.in_folder for row in own):
        own += [row for row in rows if row.applicant not in present]
    return {row.brief for row in own if row.in_folder or row.drafts}


def _failure(applicant: ApplicantFiles, address: str, checked: Checked) -> PassedOver:
    outcome = (
        "Its postings stay as they were" if checked.source.jobs or checked.source.boards else "It gave no postings"
    )
    reason = f"it could not be checked: {checked.problem}. {outcome}"
    shown, has_query, _ = address.partition("?")  # A feed's query may hold a private key, and failures are sent on.
    return PassedOver(path=f"{applicant.search}#{shown}{has_query and '?…'}", reason=reason, is_error=True)
