"""Whom the server refuses, and which files it keeps to itself."""

import http.client
import socket

import httpx
import pytest

from tests.conftest import Vouched
from vouched.tasks.store.marks import read_marks
from vouched.web.guard import TOKEN_HEADER


@pytest.fixture
def client():
    with httpx.Client(trust_env=False) as client:
        yield client


def test_only_the_users_own_pages_may_read_or_change_anything(served, client):
    mark, token = {"application_id": served.id_of("harbor"), "stage": "saved"}, {TOKEN_HEADER: served.site.token}
    url, own = served.url("actions/mark"), f"http://127.0.0.1:{served.site.port}"

    strangers = [served.url(), served.url("?token=guess"), served.url("?token=é"), served.url("static/marks.js"), own]
    refused = [client.get(address) for address in strangers]
    assert [(reply.status_code, served.site.root in reply.text) for reply in refused] == [(403, False)] * 5
    assert not client.cookies

    opened = client.get(served.address("board"))
    assert opened.headers["Set-Cookie"] == (
        f"vouched-{served.site.port}={served.site.cookie}; Path={served.site.root}; HttpOnly; SameSite=Strict"
    )
    assert "frame-ancestors 'none'" in opened.headers["Content-Security-Policy"]
    assert served.site.token not in opened.text
    assert client.get(served.url("board")).status_code == 200

    # The client has the cookie from here on.
    for headers in (
        {},
        {TOKEN_HEADER: served.site.cookie},
        token | {"Origin": "https://example.com"},
        token | {"Origin": f"http://127.0.0.1:{served.site.port + 1}"},
        token | {"Origin": "null"},
        token | {"Host": f"example.com:{served.site.port}"},
    ):
        assert client.post(url, json=mark, headers=headers).status_code == 403, headers
    assert client.post(served.address("actions/mark"), json=mark).status_code == 403
    assert client.get(served.address(), headers={"Host": "example.com"}).status_code == 403
    assert client.get(served.address(), headers={"Origin": "https://example.com"}).status_code == 403
    assert read_marks(served.results) == []

    assert client.post(url, json=mark, headers=token | {"Origin": own}).status_code == 200
    assert [one.stage for one in read_marks(served.results)] == ["saved"]


def test_the_address_that_starts_the_browser_works_once(served, client):
    assert client.get(served.site.address_for_once).headers["Location"] == served.site.address
    assert client.get(served.site.address_for_once).status_code == 403


def test_only_documents_are_given_out_and_no_link_is_followed(served, tmp_path):
    application = served.report().removesuffix("/report.html")
    (outside := tmp_path / "outside").mkdir()
    (outside / "secret.md").write_text("secret")
    (served.results / application / "linked.md").symlink_to(outside / "secret.md")
    (served.results / "applications" / "linked").symlink_to(outside)

    def status_of(path):  # httpx would tidy the path.
        connection = http.client.HTTPConnection("127.0.0.1", served.site.port)
        connection.request("GET", f"{served.site.root}{path}?token={served.site.token}")
        with connection.getresponse() as reply:
            return reply.status

    assert status_of(f"{application}/cv.pdf") == 200
    kept = [
        *("record/FORMAT", "results.duckdb", "cache/", f"{application}/.written.json", "../cv.md", "%2e%2e/cv.md"),
        *(f"{application}/../../../cv.md", f"{application}/..%2f..%2f..%2fcv.md", f"/{outside}/secret.md"),
        *(f"{application}/linked.md", "applications/linked/secret.md", "applications/../report.html"),
        *("static/../guard.py", f"{application}/cv%00.md", f"{application}/{'x' * 300}.md"),
    ]
    assert {path: status_of(path) for path in kept} == dict.fromkeys(kept, 404)


def test_a_bad_request_gets_a_message_and_changes_nothing(served):
    assert "stage: Input should be" in served.post("mark", application_id="x", stage="hired").json()["error"]
    assert "no application" in served.post("mark", application_id="../x", stage="saved").json()["error"]
    answer = {"question": "Do you meet this requirement: “Go”?", "reply": "Yes."}
    assert "no longer in the folder" in served.post("answer", applicant="../cv.md", **answer).json()["error"]
    assert read_marks(served.results) == []
    assert not (served.folder.parent / "sources").exists()


def test_the_command_names_what_keeps_it_from_starting(ranked_folder):
    command = Vouched(ranked_folder).command
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Name another with --port" in command("open", ranked_folder, "--port", taken.getsockname()[1]).output
    assert "holds results" in command("open", ranked_folder / "results").output
    assert "is not a folder" in command("open", ranked_folder / "absent").output


def test_a_page_that_is_a_file_has_no_controls_and_says_how_to_get_them(ranked_folder):
    for file in [ranked_folder / "results/index.html", *ranked_folder.glob("results/applications/*/report.html")]:
        page = file.read_text(encoding="utf-8")
        assert "<code>vouched open</code>" in page
        assert "static/" not in page
        assert 'class="answer"' not in page
