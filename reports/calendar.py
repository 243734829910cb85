"""Render deadlines as an iCalendar file, with an all-day event for each."""

import hashlib
from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta

from icalendar import Calendar, Event

from vouched.schemas.tracking import Tracked


def render_calendar(applications: Sequence[Tracked]) -> bytes:
    """The same applications give the same bytes. An event keeps its UID, so importing again makes no second one."""
    calendar = Calendar()
    calendar.add("prodid", "-//Vouched//Deadlines//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", "Application deadlines")
    has_applicants = len({item.applicant for item in applications}) > 1
    for item in sorted(applications, key=lambda item: item.application_id):
        if not item.deadline:
            continue
        who = f" ({item.applicant_name or item.applicant})" if has_applicants else ""
        fit = None if item.score is None else f"Fit: {int(item.score)} of 100"
        event = Event()
        event.add("uid", f"{hashlib.sha256(item.application_id.encode()).hexdigest()[:32]}@vouched")
        event.add("dtstamp", item.arrived_at or datetime.combine(item.deadline, time(), UTC))
        event.add("dtstart", item.deadline)
        event.add("dtend", item.deadline + timedelta(days=1))
        event.add("summary", _one_line(f"Deadline: {item.label}{who}"))
        event.add("description", "\n".join(map(_one_line, filter(None, [fit, item.place, item.brief]))))
        event.add("transp", "TRANSPARENT")  # A deadline does not make the day busy.
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _one_line(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))
