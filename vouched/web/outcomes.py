"""Say how a run went: which scores it changed, or what it wrote and cost."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from vouched.background.messages import RunEnd
from vouched.reports.wording import counted, dollars
from vouched.schemas.results import Application, Spend
from vouched.schemas.tracking import Tracked
from vouched.tasks.store.record import Record, latest_applications
from vouched.tasks.store.results_folder import has_record
from vouched.tasks.store.tracked import tracked_applications

MOST_LINES = 5
NO_CHANGE = "Ranked. No score has changed."


@dataclass(frozen=True)
class Outcome:
    """How one run went, for the user to read."""

    message: str
    lines: tuple[str, ...] = ()
    is_error: bool = False
    report: str | None = None
    """The address of the report that it wrote."""
    can_rank_again: bool = False


def scores_now(results: Path) -> dict[str, Tracked]:
    found = tracked_applications(results, "in_folder") if has_record(results) else []
    return {item.application_id: item for item in found}


def of_ranking(results: Path, ending: RunEnd, before: dict[str, Tracked]) -> Outcome:
    if ending.error:
        message = "Your changes are saved, but the postings could not be ranked."
        return Outcome(message, (ending.error,), is_error=True, can_rank_again=True)
    now = scores_now(results)
    if not before:
        return Outcome("Your postings are ranked, at no cost.")
    has_several = len({item.applicant for item in now.values()}) > 1
    changes = [
        f"{item.label}{f', for {item.applicant_name or item.applicant}' * has_several}: {change}"
        for key, item in now.items()
        if (change := _change(before.get(key), item))
    ]
    lines = changes[:MOST_LINES] + [f"and {len(changes) - MOST_LINES:,} more"] * (len(changes) > MOST_LINES)
    if stale := [item for item in tracked_applications(results, "in_folder AND stale") if item.is_worth_applying]:
        lines.append(f"Not scored again until you have it written again: {counted(len(stale), 'application')}.")
    return Outcome("Ranked, at no cost." if changes else NO_CHANGE, tuple(lines))


def of_writing(results: Path, ending: RunEnd, before: Application) -> Outcome:
    title = before.title or before.brief
    if ending.error:
        return Outcome(f"{title} was not written.", (ending.error,), is_error=True)
    record, (now,) = Record(results), latest_applications(results, [before.application_id])
    spend = Spend.of([call for call in record.calls() if call.run_id == ending.run_id])
    cost = f"It cost {dollars(spend.cost_usd)}." if spend.calls else "It cost nothing."
    remarks = tuple(remark for remark in ending.remarks if now.application_id in remark)
    deferral = record.last_run().deferral
    if why := now.error or (deferral.message if deferral and now.deferred_in else None):
        return Outcome(f"{title} was not written. {cost}", (why,), is_error=True)
    if now.run_id != ending.run_id or not now.drafts:
        return Outcome(f"{title} was left as it is. {cost}", remarks)
    report = f"applications/{quote(now.application_id)}/report.html"
    return Outcome(f"{title} is written. {cost}", remarks, report=report)


def _change(before: Tracked | None, now: Tracked) -> str | None:
    if before is None:
        return f"new, {_standing(now)}"
    if bool(before.unwanted) != bool(now.unwanted):
        return "now unwanted" if now.unwanted else f"wanted again, {_standing(now)}"
    return f"from {_standing(before)} to {_standing(now)}" if _standing(before) != _standing(now) else None


def _standing(item: Tracked) -> str:
    word = "unwanted" if item.unwanted else item.verdict
    return "not scored" if item.score is None else f"{int(item.score)}{f' ({word})' * bool(word)}"
