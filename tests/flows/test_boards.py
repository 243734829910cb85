from tests.job_boards import JobBoards
from tests.samples import POSTING

TEXT = POSTING.partition("Harbor Freightways")[2].replace(
    "- Terraform",
    """\
- Experience of building and running an invoicing service that thousands of small shops rely on every day
- Experience of writing stock reports in SQL, and of explaining them to the people who run the shops
- Experience of training staff to use a runbook, and of keeping that runbook up to date""",
)


def test_a_cv_and_a_board_are_enough_and_a_repost_is_not_written_again(vouched):
    (vouched.folder / "jobs/harbor.md").unlink()
    pairs = "SELECT application_id, status, copy_of IS NOT NULL, url FROM applications ORDER BY brief"
    with JobBoards() as boards:
        harbor = boards.add("greenhouse", "harbor")
        job = harbor.post("Backend Engineer", TEXT)
        harbor.post("Baker", "")
        (vouched.folder / "search.toml").write_text(f'watch = ["{harbor.url}"]')

        output = vouched.run("--allow-private", boards.host, "--only", "*backend*").output
        (first,) = vouched.sql(pairs)
        assert first[0].startswith("cv--harbor-backend-engineer-1001--")
        assert first[1:] == ("tailored", False, job.url)
        assert "1 watched posting left out (unreadable: 1)" in output

        repost = harbor.repost(job, html=f"<p>Reference 2027-14</p>{job.html}")
        stored = [file.read_bytes() for file in vouched.results.glob("boards/*")]
        assert "2 pairs. A run would write for 0." in vouched.run("--allow-private", boards.host, "--dry-run").output
        assert [file.read_bytes() for file in vouched.results.glob("boards/*")] == stored

        vouched.run("--allow-private", boards.host)
    assert [row[1:] for row in vouched.sql(pairs)] == [("closed", False, job.url), ("screened", True, repost.url)]
    (written,) = vouched.results.glob("applications/*")
    assert written.name == first[0]

    assert vouched.command("forget", "cv.md", "--out", vouched.results, "--yes").exit_code == 0
    assert [*vouched.results.glob("boards/*"), *vouched.results.glob("left-out.csv")] == []
