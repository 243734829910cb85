"""A whole search, lived through against boards on loopback. Each run stands for a night on which something happened."""

from datetime import date, timedelta

from tests.job_boards import JobBoards
from tests.samples import CV, POSTING
from vouched.tasks.workspace.status import status_of

DUTIES = {
    "ledger": "You will look after the ledger that prices every parcel, answer the pager one week in six, and pair "
    "with the finance team whenever a month closes. Most days bring a release before lunch and a review after it.",
    "lockers": "Our lockers stand outside four hundred corner shops. The software that opens their doors needs a "
    "keeper who enjoys flaky radios, cold weather and field trips with a laptop in a van.",
    "customs": "Customs forms arrive by the thousand each night, and somebody has to teach a queue to sort them "
    "before the first lorry leaves the yard at five.",
    "routes": "Each van's round is planned overnight by a solver that nobody has dared to touch since spring, and "
    "we would like that to change.",
}
NURSING = "## Requirements\n\n- Five years of intensive care nursing\n- Phlebotomy\n- Wound care\n- Triage\n"


def text(duties):
    about = POSTING.partition("Harbor Freightways")[2]
    return about.replace("## Requirements", f"## Responsibilities\n\n{DUTIES[duties]}\n\n## Requirements")


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_only_what_is_wanted_new_and_good_costs_anything_and_what_was_sent_never_changes(vouched, model, monkeypatch):
    monkeypatch.setattr("vouched.tasks.ingest.fetch.client.SECONDS_BETWEEN_PAGES", 0)
    (vouched.folder / "jobs/harbor.md").unlink()

    def night(status=0):
        """The titles that the night's calls were paid for."""
        before = len(vouched.sql("SELECT 1 FROM calls")) if vouched.results.exists() else 0
        vouched.run_with_model("--allow-private", boards.host, status=status)
        paid = "SELECT title FROM calls c LEFT JOIN applications USING (application_id) ORDER BY c.started_at"
        return {title for (title,) in vouched.sql(paid)[before:]} - {None}

    def mark(words, stage):
        assert vouched.command("mark", words, stage, "--out", vouched.results).exit_code == 0

    with JobBoards() as boards:
        harbor, pier = boards.add("greenhouse", "harbor"), boards.add("lever", "pier")
        search = f'places = ["Leeds, UK"]\navoid = ["night shifts"]\nwatch = ["{harbor.url}", "{pier.url}"]'
        (vouched.folder / "search.toml").write_text(search)

        # Week one: two good jobs, one far away, one to avoid and one for a nurse.
        ledger = harbor.post("Backend Engineer", text("ledger"), place="Leeds, UK")
        lockers = pier.post("Locker Developer", text("lockers"), place="Bradford, UK")
        harbor.post("Customs Programmer", text("customs"), place="Plymouth, UK")
        pier.post("Routing Engineer", text("routes") + "\nYou will work night shifts.", place="Leeds, UK")
        harbor.post("Staff Nurse", NURSING, place="Leeds, UK")
        assert night() == {"Backend Engineer", "Locker Developer"}

        (letter,) = vouched.results.glob("applications/*backend-engineer*/letter.md")
        letter.write_text(letter.read_text().replace("Sincerely,", "Yours in haste,"))
        mark("backend engineer", "applied")
        mark("locker developer", "dismissed")
        as_sent, documents = files_in(letter.parent / "sent"), {"cv.md", "cv.pdf", "letter.md", "letter.pdf"}
        assert b"Yours in haste" in as_sent["letter.md"]

        # Week two: the job that she applied to closes, and the other board is down.
        harbor.close(ledger)
        pier.failure = (500, b"", {})
        assert night(status=1) == set()
        states = "SELECT title, status, stage FROM applications WHERE stage IS NOT NULL ORDER BY title, status"
        assert vouched.sql(states) == [
            ("Backend Engineer", "closed", "applied"),
            ("Locker Developer", "tailored", "dismissed"),
        ]

        # Week three: both are posted again, her CV changes, and one job is really new.
        pier.failure = None
        harbor.repost(ledger)
        pier.repost(lockers, html=f"<p>Reference 2027-14</p>{lockers.html}")
        pier.post("Solver Engineer", text("routes"), place="Leeds, UK")
        (vouched.folder / "cv.md").write_text(CV + "- Prize for punctuality, 2026\n")
        assert night() == {"Solver Engineer"}

    assert not any(model.who_saw(words) for words in ("Customs forms", "night shifts", "Phlebotomy"))
    assert files_in(letter.parent / "sent") == as_sent
    assert all((letter.parent / name).read_bytes() == as_sent[name] for name in documents)
    (status,) = status_of(vouched.results, date.today() + timedelta(days=15)).applicants
    assert [item.title for item in status.no_word] == ["Backend Engineer"]
