"""`vouched open`: serve a folder's reports to the user's browser, with controls."""

import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, echo

from vouched.cli.options import ALL_FLAGS, settings_for_models, with_flags
from vouched.cli.terminal import silence_parsers
from vouched.schemas.errors import CannotRun
from vouched.tasks.store.results_folder import is_results_folder


@with_flags(*ALL_FLAGS - {"only", "rewrite", "cluster"})
def open_command(
    folder: Annotated[Path, Argument(help="A folder with a CV and postings. It may be empty.", show_default=False)],
    port: Annotated[int, Option(min=0, max=65535, help="The port, on 127.0.0.1.", show_default="a free one")] = 0,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    **flags: Any,
) -> None:
    from vouched.web.serving import listening, server_for  # `--help` need not wait for these.
    from vouched.web.site import Site

    silence_parsers()
    folder = folder.expanduser().absolute()
    if is_results_folder(folder):
        raise CannotRun(f"{folder} holds results. Name the folder with the CV and the postings.")
    if not folder.is_dir():
        raise CannotRun(f"{folder} is not a folder. Name one with a CV and postings, or make an empty one.")
    settings = settings_for_models(folder, flags)
    with listening(port) as listener, suppress(KeyboardInterrupt):
        site = Site(folder, settings, listener.getsockname()[1])
        echo(f"Open {site.address}\nThe address is for you alone, and works until you press Ctrl-C.")
        if not no_browser:  # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(site.address_for_once,), daemon=True).start()
        server_for(site).run([listener])
