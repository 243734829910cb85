"""Expand a file that lists many briefs: a spreadsheet's rows, or a list of links."""

from pathlib import Path

from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.folder import BriefFiles, Setting
from vouched.tasks.ingest.discover.file_cache import until_file_changes
from vouched.tasks.ingest.read.common.plain import decode
from vouched.tasks.ingest.read.files import naming, read_bytes
from vouched.tasks.ingest.read.links import listed_links
from vouched.tasks.ingest.read.spreadsheet import PostingRow, read_rows


def briefs_in_file(folder: Path, path: str, setting: Setting) -> list[BriefFiles]:
    whole = BriefFiles(path=path, setting=setting, public=(path,))
    try:
        with naming(path):
            if Path(path).suffix.lower() in (".csv", ".tsv"):
                return [_row(whole, listed) for listed in read_rows(decode(read_bytes(folder / path)))]
            urls = links_in_file(folder / path)
    except UnreadableDocument as error:
        return [whole.having(problem=error.message)]
    if len(urls) == 1 and path.lower().endswith(".url"):
        return [whole.having(links={path: urls[0]})]
    return [_item(whole, url, url) for url in urls] or [whole]


def with_links(folder: Path, brief: BriefFiles) -> BriefFiles:
    """In a brief's own folder, each link is one more of its documents, after those that are saved there."""
    public: list[str] = []
    links: dict[str, str] = {}
    try:
        for path in brief.public:
            with naming(path):
                found = {f"{path}#{url}": url for url in links_in_file(folder / path)}
            public += [] if found else [path]
            links |= found
    except UnreadableDocument as error:
        return brief.having(problem=error.message)
    return brief.having(public=(*public, *links), links=links)


@until_file_changes
def links_in_file(file: Path) -> list[str]:
    suffix = file.suffix.lower()
    if suffix not in (".url", ".txt", ".md"):
        return []
    data = read_bytes(file)
    # Finding a text's encoding takes longer than all the rest. UTF-16 has a zero byte beside each letter.
    urls = listed_links(decode(data)) if b"://" in data.replace(b"\0", b"") else []
    if suffix == ".url" and not urls:
        raise UnreadableDocument("it holds no address. Put the posting's link in it, starting with https://.")
    return urls


def _row(whole: BriefFiles, listed: PostingRow) -> BriefFiles:
    if listed.problem:
        return _item(whole, listed.key, "").having(problem=f"{whole.path}: {listed.problem}")
    to_fetch = "" if listed.posting.description else listed.url
    return _item(whole, listed.key, to_fetch).having(row=listed.posting, url=listed.url or None)


def _item(whole: BriefFiles, key: str, url: str) -> BriefFiles:
    path = f"{whole.path}#{key}"
    return whole.having(path=path, public=(path,), links={path: url} if url else {})
