"""Make PDFs of Word files with LibreOffice, where it is installed."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

VARIABLE = "VOUCHED_LIBREOFFICE"
SECONDS = 180


class ConversionFailed(Exception):
    """LibreOffice is there, but made no PDF."""


def find_libreoffice() -> str | None:
    """The program that the variable names, or one in the usual places of Linux, macOS and Windows."""
    if named := os.environ.get(VARIABLE):
        return None if named.lower() == "off" else shutil.which(named) or named
    on_macos = (
        Path(root).expanduser() / "LibreOffice.app/Contents/MacOS" for root in ("/Applications", "~/Applications")
    )
    roots = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)")))
    folders = [
        *on_macos,
        *(Path(root) / "LibreOffice/program" for root in roots),
        *Path("/opt").glob("libreoffice*/program"),
    ]
    path = os.pathsep.join([*os.get_exec_path(), *map(str, folders)])
    return shutil.which("soffice", path=path) or shutil.which("libreoffice", path=path)


def to_pdfs(program: str, documents: list[bytes]) -> list[bytes]:
    """All in one call, since starting takes most of the time. A profile of its own keeps it from handing the work
    to a LibreOffice that the user has open."""
    with TemporaryDirectory(prefix="vouched-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        files = [folder / f"{number}.docx" for number in range(len(documents))]
        for file, document in zip(files, documents, strict=True):
            file.write_bytes(document)
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = [program, profile, "--headless", "--convert-to", "pdf", "--outdir", name, *map(str, files)]
        try:
            _run(command)
            return [file.with_suffix(".pdf").read_bytes() for file in files]
        except subprocess.TimeoutExpired:
            raise ConversionFailed(f"{program} took more than {SECONDS} seconds") from None
        except OSError:
            raise ConversionFailed(f"{program} made no PDF. It needs LibreOffice Writer") from None


def _run(command: list[str]) -> None:
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True) as process:
        try:
            process.wait(SECONDS)
        except BaseException:  # The command only starts the real program, which would live on.
            if sys.platform != "win32":
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            raise
