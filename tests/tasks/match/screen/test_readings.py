from datetime import UTC, date, datetime

from tests.samples import CV, POSTING, write_files
from vouched.schemas.documents import Page
from vouched.schemas.folder import ApplicantFiles, BriefFiles
from vouched.schemas.settings import Settings
from vouched.tasks.match.screen import reading_cache as readings
from vouched.tasks.match.screen.reading_cache import InputReader, ReadingCache

URL = "https://example.com/job"
APPLICANT = ApplicantFiles(path="cv.md", cv="cv.md", sources=("source.md",))
BRIEF = BriefFiles(path="job", public=("job.md", "a.url"), reviewer=("r.md",), notes=("n.md",), links={"a.url": URL})
FILES = {"cv.md": CV, "job.md": POSTING} | dict.fromkeys(["source.md", "r.md", "n.md"], "Some words.")
PAGE = Page(kind=".txt", body=POSTING.encode(), fetched_at=datetime(2027, 1, 1, tzinfo=UTC))


def test_a_key_changes_with_all_that_a_reading_is_made_from(tmp_path, monkeypatch):
    reader = InputReader(write_files(tmp_path, FILES), Settings())

    def keys(brief=BRIEF, page=PAGE):
        return reader.key(APPLICANT, {}), reader.key(brief, {URL: page})

    assert keys() == keys(page=PAGE.having(fetched_at=datetime.now(UTC)))
    seen = [keys(), keys(BRIEF.having(setting="grant")), keys(page="it is gone")]
    seen += [keys(page=PAGE.having(body=b"Other")), keys(page=PAGE.having(warning="closed"))]
    for name, text in FILES.items():
        write_files(tmp_path, {name: text.replace("o", "u", 1)})
        seen.append(keys())
    for part in ("code_version", "_libraries"):
        monkeypatch.setattr(f"vouched.tasks.store.content_cache.{part}", lambda: "another")
        seen.append(keys())
    assert len(set(seen)) == len(seen)


def test_a_file_that_is_saved_while_it_is_read_is_read_again(tmp_path, monkeypatch):
    reader, read_input = InputReader(write_files(tmp_path, FILES), Settings()), readings.read_input

    def save_and_read(*given):
        write_files(tmp_path, {"source.md": "Other words."})
        return read_input(*given)

    monkeypatch.setattr(readings, "read_input", save_and_read)
    kept = ReadingCache(tmp_path / "results", reader, date.today())
    kept.take_new([reader.read(APPLICANT, {})])

    write_files(tmp_path, FILES)
    assert kept.take_known([APPLICANT], {}) == [APPLICANT]


def test_a_reading_that_cannot_be_stored_is_still_used(tmp_path):
    cv = r'{"basics": {"name": "Ada Quill", "profiles": [{"network": "Blog", "url": "https://example.com/\ud800"}]}}'
    reader = InputReader(write_files(tmp_path, {"cv.json": cv}), Settings())
    kept = ReadingCache(tmp_path / "results", reader, date.today())

    kept.take_new([reader.read(ApplicantFiles(path="cv.json", cv="cv.json"), {})])

    assert kept.library.applicants["cv.json"].name == "Ada Quill"
    assert not (tmp_path / "results").exists()
