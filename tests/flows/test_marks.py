"""What runs do about the user's marks."""

from tests.samples import CV, POSTING, write_files
from vouched.tasks.workspace.marking import mark

DUTIES = {
    "harbor": "You will look after the ledger that prices every parcel, answer the pager one week in six, and pair "
    "with the finance team whenever a month closes. Most days bring a release before lunch and a review after it.",
    "pier": "Our lockers stand outside four hundred corner shops. The software that opens their doors needs a keeper "
    "who enjoys flaky radios, cold weather and field trips with a laptop in a van.",
    "quay": "Customs forms arrive by the thousand each night, and somebody has to teach a queue to sort them.",
}


def posting(key, title="Backend Engineer", place="Leeds, UK"):
    text = POSTING.replace("Harbor Freightways", f"{key.title()} Freightways\n\nLocation: {place}")
    text = text.replace("## Requirements", f"## Responsibilities\n\n{DUTIES[key]}\n\n## Requirements")
    return text.replace("Backend Engineer", title)


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_what_is_sent_or_dismissed_is_left_alone_and_so_is_its_repost(vouched):
    jobs, titles = vouched.folder / "jobs", {"harbor": "Backend Engineer", "pier": "Developer", "quay": "Programmer"}
    write_files(jobs, {f"{key}.md": posting(key, title) for key, title in titles.items()})
    vouched.run("--only", "harbor.md")
    for which, stage in (("harbor.md", "applied"), ("pier developer", "dismissed")):
        assert f"Marked as {stage}" in vouched.command("mark", which, stage, "--out", vouched.results).output
    assert '": "dismissed"' in (vouched.results / "index.html").read_text()
    harbor = vouched.file("sent").parent
    as_sent = files_of(harbor)

    (jobs / "harbor.md").rename(jobs / "moved.md")
    (jobs / "pier.md").unlink()
    reposts = {
        "repost.md": posting("pier", "Urgent: Developer"),
        "twin.md": posting("harbor"),
        "elsewhere.md": posting("pier", "Developer", "Bristol, UK"),
    }
    write_files(jobs, reposts)
    write_files(vouched.folder, {"cv.md": CV + "- Prize for punctuality\n"})
    output = vouched.run("--only", "*", "--rewrite", "--style", "classic").output

    assert "so it was not written, nor were 2 more" in output
    assert files_of(harbor) == as_sent
    assert vouched.sql("select brief, status, stage from applications order by brief") == [
        ("jobs/elsewhere.md", "tailored", None),
        ("jobs/moved.md", "tailored", "applied"),
        ("jobs/pier.md", "closed", "dismissed"),
        ("jobs/quay.md", "tailored", None),
        ("jobs/repost.md", "screened", "dismissed"),
        ("jobs/twin.md", "screened", "applied"),
    ]


def test_a_mark_that_is_set_while_the_pair_is_being_written_is_honoured(vouched, model):
    vouched.run()
    folder, writer = vouched.file("cv.md").parent, model.agents["writer"]
    before = files_of(folder)

    def marking_first(*arguments):
        mark(vouched.results, folder.name, "applied")
        return writer(*arguments)

    model.agents["writer"] = marking_first
    vouched.run_with_model("--rounds", 1, "--write-attempts", 1, "--style", "classic")

    assert before.items() < files_of(folder).items()
    assert vouched.sql("select model, stage from applications") == [(None, "applied")]
