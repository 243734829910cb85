"""Preferences and the digest, through whole runs."""

import asyncio
import json

import pytest

from tests.samples import CV, POSTING, write_files
from tests.web_server import LoopbackServer, QuietHandler
from vouched.schemas.errors import CannotRun

SECRET = "s3cr3t-t0ken"


class Inbox(QuietHandler):
    def do_POST(self):
        self.server.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.reply(self.server.status, b"", {})


@pytest.fixture
def inbox(monkeypatch):
    with LoopbackServer(Inbox) as server:
        server.status = 200
        monkeypatch.setenv("VOUCHED_NOTIFY", f"json://{server.host}/{SECRET}")
        yield server


def test_only_what_is_wanted_is_paid_for_and_only_news_is_sent(vouched, folder, model, inbox):
    other = POSTING.replace("Backend Engineer", "Platform Engineer @everyone").replace("Harbor Freightways", "Globex")
    rows = f'title,url,description\n,https://example.com/1,"{other}"'
    write_files(folder, {"jobs/saved.csv": rows, "search.toml": 'avoid = ["Harbor", "zebras"]\nmin_pay = "77777 GBP"'})
    state = "select status, unwanted, url, unconfirmed from applications order by brief"

    assert "(avoid: the employer is Harbor Freightways)" in vouched.run_with_model("--top", 1).output
    assert vouched.sql(state) == [
        ("screened", "avoid: the employer is Harbor Freightways", None, []),
        ("tailored", None, "https://example.com/1", ["min_pay: it does not say what it pays"]),
    ]
    assert "the employer is Harbor Freightways" in (vouched.results / "index.html").read_text(encoding="utf-8")
    assert not model.who_saw("(zebras|77,?777|min_pay|Harbor)")
    (digest,) = inbox.requests
    assert digest["title"] == "Vouched: 1 application written"
    assert "Platform Engineer ＠everyone" in digest["message"]
    assert "\n  https://example.com/1\n" in digest["message"]

    sent = len(model.requests)
    write_files(folder, {"search.toml": 'avoid = ["Harbor", "Globex"]\ntitles = ["Backend"]'})
    vouched.run_with_model("--top", 1)
    assert (len(model.requests), len(inbox.requests)) == (sent, 1)
    assert vouched.sql("select stale, unwanted from applications where url is not null") == [
        (False, "avoid: the employer is Globex")
    ]

    inbox.status = 500
    (folder / "search.toml").unlink()
    output = vouched.run().output
    assert vouched.sql("select distinct status, unwanted from applications") == [("tailored", None)]
    assert "The digest could not be sent" in output
    assert SECRET not in output
    assert not [file for file in vouched.results.rglob("*") if file.is_file() and SECRET.encode() in file.read_bytes()]


def test_a_broken_file_stops_only_its_own_applicant(vouched, folder, inbox):
    bo = {"cvs/bo/cv.md": CV.replace("Ada Quill", "Bo Reed").replace("ada", "bo"), "cvs/bo/search.toml": "\nremot = 1"}
    write_files(folder, bo)

    assert "cvs/bo/search.toml, line 2" in vouched.run(status=1).output
    assert vouched.sql("select applicant, status, score > 0 from applications") == [
        ("cv.md", "tailored", True),
        ("cvs/bo", "failed", True),
    ]
    assert inbox.requests[0]["title"] == "Vouched: 1 application written, 1 failure"


def test_a_refusal_is_sent_and_a_wrong_address_is_not_shown(vouched, folder, inbox):
    from vouched.flows.deployed import run_deployed

    write_files(folder, {"search.toml": "remote = 1"})
    assert "search.toml, line 1" in vouched.run(status=2).output
    write_files(folder, {"vouched.toml": f'notify = "json://{inbox.host}/other"'})
    with pytest.raises(CannotRun):
        asyncio.run(run_deployed(str(folder)))
    assert [(sent["title"], sent["type"]) for sent in inbox.requests] == [("Vouched: the run failed", "failure")] * 2
    assert "cannot set notify" in inbox.requests[1]["message"]

    output = vouched.run("--notify", f"nonesuch://{SECRET}", status=2).output
    assert ("not one that Apprise knows" in output, SECRET in output) == (True, False)
