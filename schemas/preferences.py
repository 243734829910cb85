"""What an applicant is looking for, as their `search.toml` says, and how a posting measures up to it."""

from pathlib import Path
from typing import Literal

from vouched.schemas.base import FrozenModel
from vouched.schemas.briefs import Area, PayRange, Town, WorkMode
from vouched.schemas.errors import VouchedError

SEARCH_FILE = "search.toml"

RemoteWish = Literal["only", "ok", "no"]


class Preferences(FrozenModel):
    """One applicant's `search.toml`, with its places looked up and its pay read. The defaults rule nothing out."""

    places: tuple[Town | Area, ...] = ()
    within_km: float = 50
    """Of any town in `places`, in a straight line."""
    remote: RemoteWish = "ok"
    min_pay: PayRange | None = None
    """It has a `low`, a currency and a period."""
    needs_sponsorship: bool = False
    titles: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()
    """Employers and phrases."""
    watch: tuple[str, ...] = ()
    """The http or https addresses of job boards and feeds."""


class BrokenPreferences(VouchedError):
    """A `search.toml` has mistakes. The message gives each with its line."""


class JobFacts(FrozenModel):
    """What preferences are compared with. Whatever is not known is left at its default."""

    title: str = ""
    employer: str = ""
    place: str = ""
    """In the posting's words, such as "Leeds or York" or "Remote (US)"."""
    towns: tuple[Town, ...] = ()
    """If there are none, they are looked for in `place`."""
    work_mode: WorkMode | None = None
    pay: PayRange | None = None
    text: str = ""
    """Plain text, with a line for each paragraph or sentence."""


class PreferenceCheck(FrozenModel):
    """How one posting measures up to one applicant's preferences."""

    unwanted: str | None = None
    """The first preference that it breaks, as its key and the reason: "min_pay: it pays at most …"."""
    unconfirmed: tuple[str, ...] = ()
    """The preferences that the posting does not settle, in the same form."""
    wanted_title: str | None = None
    """The one of `titles` that its title has."""


def is_search_file(file: Path) -> bool:
    """In any letter case, and also with the .txt that Notepad adds to a name."""
    return file.name.lower().removesuffix(".txt") == SEARCH_FILE
