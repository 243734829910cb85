"""What one server serves, and the secrets that admit its user."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path

from vouched.schemas.settings import Settings
from vouched.schemas.tables import APPLICATIONS
from vouched.tasks.store.parts import is_empty
from vouched.tasks.store.results_folder import has_record

LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Site:
    """One folder, served on one port. Each start has new secrets."""

    folder: Path
    settings: Settings
    port: int
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    """In the printed address. Every change must bear it."""
    cookie: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    """Given in exchange for the token, and only good for reading."""
    ticket: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    """Leads to the token, once. It is for starting a browser, since other users can see a program's arguments."""
    root: str = field(default_factory=lambda: f"/{secrets.token_hex(6)}/")
    """The path of all pages. A browser sends a cookie to every port of a host, but only to the cookie's own path."""

    @property
    def results(self) -> Path:
        return self.settings.results_folder(self.folder)

    @property
    def is_ranked(self) -> bool:
        return has_record(self.results) and not is_empty(self.results, APPLICATIONS.name)

    @property
    def address(self) -> str:
        return f"http://{LOOPBACK}:{self.port}{self.root}?token={self.token}"

    @property
    def address_for_once(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/?ticket={self.ticket}"
