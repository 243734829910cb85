"""Look for a word in everything that a folder holds, however it is packed."""

import base64
import io
import re
import zipfile
from functools import lru_cache

import duckdb
import pyarrow.parquet as parquet
import pypdfium2


def files_with(folder, word):
    """By each one's path, its bytes, and its content once it is unpacked."""
    found = set()
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        contents = [name.encode(), *(_contents(path.read_bytes()) if path.is_file() else ())]
        contents += _rows_in_database(path) if path.suffix == ".duckdb" else []
        if any(word.lower().encode() in content.lower() for content in contents):
            found.add(name)
    return found


@lru_cache(maxsize=200)  # A test looks for several words, and after each of several runs.
def _contents(content):
    return list(_unpacked(content))


def _unpacked(content):
    yield content
    if content.startswith(b"PAR1"):
        yield str(parquet.read_table(io.BytesIO(content)).to_pydict()).encode()
    elif content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            yield from map(archive.read, archive.namelist())
    elif content.startswith(b"%PDF"):
        yield " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(content)).encode()
    for encoded in re.findall(rb"data:[\w/.+;=-]*;base64,([\w+/=]+)", content):
        yield from _contents(base64.b64decode(encoded))


def _rows_in_database(file):
    with duckdb.connect(file, read_only=True) as database:
        tables = database.sql("select schema_name || '.' || table_name from duckdb_tables()").fetchall()
        return [str(database.sql(f"from {table}").fetchall()).encode() for (table,) in tables]
