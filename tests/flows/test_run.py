"""The main job with no model."""

import os
import shutil
import stat

import duckdb
import pytest

from tests.samples import CV, EXAMPLE, POSTING, write_files

NURSING = "# Ward Nurse\n\nElm Hospital\n\n## Requirements\n\n- Wound care\n- Triage of patients\n"


def statuses(vouched):
    return dict(vouched.sql("select brief, status from applications"))


def test_the_example_ranks_each_applicants_own_field_first(vouched):
    shutil.rmtree(vouched.folder)
    shutil.copytree(EXAMPLE, vouched.folder, ignore=shutil.ignore_patterns("results"))

    output = vouched.run().output

    best = vouched.sql(
        "select applicant_name, arg_max(title, score) from applications "
        "where status = 'tailored' and setting = 'job' group by all order by 1"
    )
    assert best == [("Desmond Arriaga", "Warehouse Shift Supervisor"), ("Noor Halvorsen", "Analytics Engineer")]
    assert "18 pairs:" in output
    assert str(vouched.results / "index.html") in output
    assert vouched.sql("from passed_over") == []


def test_without_a_model_there_are_scores_evidence_and_gaps_and_nothing_is_sent(vouched, model):
    vouched.run()

    assert model.requests == []
    assert vouched.sql("select text, status, evidence from requirements") == [
        (
            "Python and PostgreSQL",
            "met",
            "Built the invoicing service in Python and Postgres, cutting failed runs by 40%.",
        ),
        ("Experience with Kubernetes", "met", "Contributed to the migration of 17 services to k8s."),
        ("Terraform", "missing", None),
        ("A calm manner with customers", "unclear", None),
    ]
    assert vouched.sql("select summary from findings where source = 'gap'") == [("Missing: Terraform",)]
    assert vouched.sql("select status, score = screen_score, review_score, cost_usd from applications") == [
        ("tailored", True, None, 0)
    ]
    assert vouched.sql("select distinct status from claims") == [("verbatim",)]
    assert vouched.read("letter.md").startswith("> Letter outline, not a finished letter.")
    cv = vouched.read("cv.md")
    assert cv.index("Built the invoicing") < cv.index("book club") < cv.index("Birch Retail")
    assert "No model was used" in vouched.read("report.html")


def test_new_postings_get_their_turn_and_old_ones_keep_their_place(vouched):
    write_files(vouched.folder, {"jobs/elm.md": NURSING})
    vouched.run("--top", "1")
    assert statuses(vouched) == {"jobs/harbor.md": "tailored", "jobs/elm.md": "screened"}

    write_files(vouched.folder, {"jobs/new.md": POSTING.replace("Python and PostgreSQL", "Rust")})
    (vouched.folder / "jobs/harbor.md").unlink()
    vouched.run("--top", "1", "--min-score", "0")

    assert statuses(vouched) == {"jobs/new.md": "tailored", "jobs/elm.md": "screened"}
    assert vouched.sql("select count(*) from draft_history where application_id like '%harbor%'") == [(2,)]


def test_closed_and_unscored_briefs_take_no_place_unless_picked_by_hand(vouched):
    closed = f"{POSTING}\nApplications close on 3 March 2020.\n"
    write_files(vouched.folder, {"jobs/closed.md": closed, "jobs/vague.md": "# Helper\n\nCome and join us.\n"})
    vouched.run()
    assert vouched.sql("select brief, status, score is null from applications order by 1") == [
        ("jobs/closed.md", "closed", False),
        ("jobs/harbor.md", "tailored", False),
        ("jobs/vague.md", "screened", True),
    ]
    assert vouched.sql("select count(distinct application_id) from drafts") == [(1,)]

    vouched.run("--only", "closed*")
    assert "this posting has closed" in vouched.read("report.html", brief="closed")


def test_an_unreadable_file_fails_only_its_own_applications(vouched):
    write_files(vouched.folder, {"jobs/broken.pdf": b"%PDF-1.7 and nothing more"})

    output = vouched.run(status=1).output

    ((error,),) = vouched.sql("select error from applications where status = 'failed'")
    assert error.startswith("jobs/broken.pdf: it is damaged")
    assert error in output
    assert error in (vouched.results / "index.html").read_text(encoding="utf-8")
    assert statuses(vouched)["jobs/harbor.md"] == "tailored"
    assert vouched.sql("select status from runs") == [("partial",)]


def test_an_edited_document_survives_and_the_new_version_goes_beside_it(vouched):
    vouched.run()
    vouched.file("cv.md").write_text("My own words")
    assert "new version" not in vouched.run().output

    write_files(vouched.folder, {"cv.md": CV.replace("12 shops", "13 shops")})
    output = vouched.run().output

    assert vouched.read("cv.md") == "My own words"
    assert "13 shops" in vouched.read("cv.v2.md")
    assert "so its new version is cv.v2.md" in output


def test_an_unchanged_folder_adds_only_its_run_to_the_record(vouched):
    vouched.run()
    history = vouched.sql("from application_history")
    vouched.run()
    assert vouched.sql("from application_history") == history
    assert vouched.sql("select status from runs") == [("completed",), ("completed",)]


@pytest.mark.database
def test_the_database_has_real_tables_and_keeps_the_users_own(vouched):
    vouched.run()
    with duckdb.connect(vouched.results / "results.duckdb") as database:
        database.execute("create table sent as select application_id from applications")
    write_files(vouched.folder, {"jobs/elm.md": NURSING})
    vouched.run()

    with duckdb.connect(vouched.results / "results.duckdb") as database:
        assert database.sql("select count(*) from sent").fetchall() == [(1,)]
        assert database.sql("select count(*) from applications").fetchall() == [(2,)]
        assert database.sql("select distinct table_type from information_schema.tables").fetchall() == [("BASE TABLE",)]


def test_hostile_text_stays_text(vouched):
    bullet = "Cut errors to <1% in C# & <script>alert(1)</script>"
    cv = CV.replace("Wrote stock reports", bullet).replace("https://example.com/ada", "vbscript:run")
    write_files(vouched.folder, {"cv.md": cv, "jobs/harbor.md": POSTING.replace("Backend", "[bold]<script>x</script>")})

    output = vouched.run().output

    assert "[bold]<script>x</script> Engineer" in output
    for page in (vouched.read("report.html"), (vouched.results / "index.html").read_text(encoding="utf-8")):
        assert "&lt;script&gt;" in page
        assert "<script>x" not in page
        assert "<script>alert" not in page
        assert 'href="vbscript' not in page


@pytest.mark.database
def test_a_folder_name_may_hold_quotes_brackets_and_any_script(vouched):
    vouched.folder = vouched.folder.rename(vouched.folder.with_name("张伟's [2027] a=b"))
    vouched.run()
    assert statuses(vouched) == {"jobs/harbor.md": "tailored"}
    assert (vouched.results / "results.duckdb").is_file()


@pytest.mark.skipif(os.name == "nt", reason="POSIX permissions")
def test_results_are_private(vouched):
    vouched.run("--top", "0")
    assert stat.S_IMODE(vouched.results.stat().st_mode) == 0o700
    assert statuses(vouched) == {"jobs/harbor.md": "screened"}


def test_two_postings_with_the_same_company_and_title_keep_their_own_files(vouched):
    write_files(vouched.folder, {"jobs/Harbor/posting.md": POSTING.replace("We move parcels", "We sort parcels")})

    vouched.run()

    assert vouched.sql("select count(distinct (title, organisation)), count(*) from applications") == [(1, 2)]
    assert len(list(vouched.results.glob("applications/*/cv.pdf"))) == 2
