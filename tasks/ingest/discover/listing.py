"""Which entries of a folder count as input, with a reason for each one that does not."""

import codecs
from collections.abc import Callable, Collection, Container
from pathlib import Path

from vouched.schemas.folder import PassedOver, is_outline_file
from vouched.schemas.preferences import is_search_file
from vouched.schemas.settings import is_settings_file
from vouched.tasks.ingest.discover.copied_drafts import CopiedDrafts
from vouched.tasks.ingest.discover.own_output import is_adopted, is_own_output, own_output_reason
from vouched.tasks.ingest.discover.saved_pages import folders_of_saved_pages
from vouched.tasks.ingest.read.archives import SYSTEM_PREFIXES
from vouched.tasks.ingest.read.files import CV_SUFFIXES, LIST_SUFFIXES, TEXT_SUFFIXES
from vouched.tasks.store.results_folder import is_results_folder


class Listing:
    """Lists the folders under a root, and remembers each entry that it passes over."""

    def __init__(self, root: Path, results: Path) -> None:
        self.root = root
        self.real_root = root.resolve()
        self.passed_over: list[PassedOver] = []
        self.search_files: dict[Path, str] = {}
        """The path of each `search.toml` that was seen, by its folder. `entries` does not list them."""
        self._copies = CopiedDrafts(root, results)

    def relative(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def pass_over(self, path: Path, reason: str, *, is_error: bool = False) -> None:
        name = self.relative(path).encode(errors="replace").decode()
        self.passed_over.append(PassedOver(path=name, reason=reason, is_error=is_error))

    def entries(self, folder: Path, also: Collection[str] = ()) -> tuple[list[Path], dict[str, Path]]:
        """The documents in a folder, and its subfolders by lower-case name. `also` has further suffixes."""
        files: list[Path] = []
        folders: dict[str, Path] = {}
        try:
            paths = sorted(folder.iterdir())
        except OSError as error:
            self.pass_over(folder, f"the folder cannot be listed ({error.strerror})", is_error=True)
            return files, folders
        for path in paths:
            name = path.name.lower()
            if name.startswith(SYSTEM_PREFIXES) or is_results_folder(path):
                continue
            if is_settings_file(path):
                if folder != self.root:
                    self.pass_over(path, "settings are read only at the top of the folder that is run")
            elif reason := self._why_not(path, also):
                self.pass_over(path, reason)
            elif is_search_file(path) and path.is_file():
                self.search_files.setdefault(folder, self.relative(path))
            elif not path.is_dir():
                files.append(path)
            elif folders.setdefault(name, path) != path:
                self.pass_over(path, "another folder has this name in other letter case", is_error=True)
        of_pages = folders_of_saved_pages(files, folders.values())
        return files, {name: path for name, path in folders.items() if path not in of_pages}

    def without_own_output(self, files: list[Path], only_cv: Path | None = None) -> list[Path]:
        """Passes over the files that Vouched wrote. `only_cv` is never passed over for its text alone."""
        kept = []
        for file in files:
            if is_outline_file(file.name):  # Vouched offers it to be copied here.
                kept.append(file)
            elif is_own_output(file) or (file != only_cv and not is_adopted(file) and self._copies.is_copy(file)):
                self.pass_over(file, own_output_reason(file))
            else:
                kept.append(file)
        return kept

    def with_text(self, files: list[Path]) -> tuple[str, ...]:
        """The paths of the files that can serve as sources or notes. The rest are passed over."""
        empty = set(filter(_is_empty, files))
        for file in empty:
            self.pass_over(file, "it is empty")
        return tuple(map(self.relative, self.of_kind([file for file in files if file not in empty], TEXT_SUFFIXES)))

    def of_kind(self, files: list[Path], suffixes: Container[str]) -> list[Path]:
        """The files that can serve in this place. The rest are passed over."""
        for file in files:
            if file.suffix.lower() not in suffixes:
                self.pass_over(file, f"{file.suffix} files are not read in this place")
        return [file for file in files if file.suffix.lower() in suffixes]

    def files_under(self, folder: Path | None, is_known: Callable[[Path], bool] = lambda _: False) -> tuple[str, ...]:
        """Those that are known already are left out without a word."""
        if folder is None:
            return ()
        files, folders = self.entries(folder)
        files = self.without_own_output([file for file in files if not is_known(file)])
        nested = (path for subfolder in folders.values() for path in self.files_under(subfolder, is_known))
        return (*self.with_text(files), *nested)

    def _why_not(self, path: Path, also: Collection[str]) -> str | None:
        if path.name != path.name.encode(errors="replace").decode():
            return "its name is not valid Unicode: rename it"
        # The folder may be someone else's, and a link could send any file of this machine to a model.
        if path.is_symlink() and not (path.is_file() and path.resolve().is_relative_to(self.real_root)):
            return "it is a link, and only links to files within the folder are followed"
        if path.is_dir() or (path.is_file() and path.suffix.lower() in (*CV_SUFFIXES, *LIST_SUFFIXES, *also)):
            return None
        if path.is_file() and is_search_file(path):
            return None
        if path.is_file() and is_own_output(path):
            return own_output_reason(path)
        advice = f". Save it as {'XLSX' if '.xlsx' in also else 'CSV'}" * ("xls" in path.suffix.lower())
        return f"{path.suffix or 'such'} files are not read{advice}"


def _is_empty(file: Path) -> bool:
    """A file that cannot be opened is not empty. Reading it says what is wrong."""
    try:
        return file.stat().st_size < 64 and not file.read_bytes().removeprefix(codecs.BOM_UTF8).strip()
    except OSError:
        return False
