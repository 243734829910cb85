"""Send a run's digest through Apprise. The address holds a token or a password, so it is never stored or shown."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from vouched.reports.digest import Digest, digest_of, failure_digest
from vouched.schemas.errors import CannotRun, message_of
from vouched.schemas.results import Batch

NOTIFY_VARIABLE = "VOUCHED_NOTIFY"
UNKNOWN_ADDRESS = (
    f"The address in --notify or {NOTIFY_VARIABLE} is not one that Apprise knows. "
    "It looks like ntfys://HOST/TOPIC or mailtos://USER:PASSWORD@HOST."
)
NOT_SENT = f"The digest could not be sent. Check the network, and the address in --notify or {NOTIFY_VARIABLE}."


class Notifier:
    """Tells one address how a run went. With no address it does nothing."""

    def __init__(self, address: str | None) -> None:
        self._apprise = None
        if address:
            from apprise import Apprise  # It loads a plugin for each of a hundred services.

            with _no_logging():
                self._apprise = Apprise()
                if not self._apprise.add(address):
                    raise CannotRun(UNKNOWN_ADDRESS)

    @contextmanager
    def reporting_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._send(failure_digest(message_of(error)))
            raise

    def report(self, batch: Batch, results: Path) -> None:
        if self._apprise and (digest := digest_of(batch, str(results / "index.html"))):
            self._send(digest)

    def _send(self, digest: Digest) -> None:
        """The run is recorded by now, so a failure to send is only mentioned."""
        if not self._apprise:
            return
        kind = "failure" if digest.is_failure else "info"
        with _no_logging():
            is_sent = self._apprise.notify(digest.body, digest.title, notify_type=kind, body_format="text")
        if not is_sent:
            print(NOT_SENT, file=sys.stderr)


@contextmanager
def _no_logging() -> Iterator[None]:
    """Apprise, and the libraries below it, log the address."""
    before = logging.root.manager.disable
    logging.disable()
    try:
        yield
    finally:
        logging.disable(before)
