from datetime import UTC, date, datetime

import pytest
from playwright.sync_api import expect

from tests.samples import POSTING, TODAY, applicant_from, brief_from, write_files
from vouched.reports.stages import with_stages
from vouched.schemas.documents import Quote
from vouched.schemas.drafts import Draft
from vouched.schemas.findings import Finding
from vouched.schemas.folder import PassedOver
from vouched.schemas.matches import Match, ScorePart
from vouched.schemas.results import Application, Batch, Call, Run
from vouched.schemas.summaries import Summary, slim
from vouched.schemas.tracking import Tracked
from vouched.tasks.advise.gaps import common_gaps
from vouched.tasks.match.screen.decide import match_all
from vouched.tasks.match.screen.profile import build_profile
from vouched.tasks.publish.pages import index_page

NOW = datetime(2027, 1, 15, 12, tzinfo=UTC)
RUN = Run(run_id="second", started_at=NOW, version="0")
WRITTEN = {"status": "tailored", "drafts": (Draft(document="cv", blocks=()),)}


def asked(text, status, reason="", evidence=None):
    lines = (Quote(document="cv.pdf", page=2, text=evidence),) if evidence else ()
    source = Quote(document="job.md", text=text)
    return Match(text=text, priority="must", source=source, status=status, reason=reason, evidence=lines, credit=0)


def pair(name, title, score, **changes):
    return Application(
        application_id=f"{name}--{title}",
        run_id="first",
        arrived_in="first",
        applicant=f"cvs/{name}.md",
        applicant_name=name,
        brief=f"jobs/{title}.md",
        title=title,
        setting="job",
        status="screened",
        score=score,
        verdict=None if score is None else "strong" if score >= 75 else "partial" if score >= 50 else "weak",
    ).having(**changes)


def batch_of(*pairs, **changes):
    return Batch(run=RUN, applications=pairs, calls=()).having(**changes)


PAIRS = (
    pair("Ada", "Engineer #1", 88, deadline=date(2027, 2, 10), run_id="second", **WRITTEN),
    pair("Bo", "Café Manager", 71, organisation="Harbor", deadline=date(2027, 1, 18)),
    pair(
        "Ada",
        "Analyst",
        55,
        run_id="second",
        arrived_in="second",
        requirements=(
            asked("SQL", "met", evidence="Wrote stock reports in SQL."),
            asked("Terraform in production", "missing", "The CV does not name Terraform."),
        ),
        working=(ScorePart(name="Requirements", value=0.5, weight=40, working="1 of 2 met"),),
    ),
    pair("Bo", "Driver", 20, status="closed", deadline=date(2027, 1, 2)),
)


@pytest.fixture
def show(page, tmp_path):
    def open_report(batch):
        page.clock.set_fixed_time(NOW)
        page.goto((write_files(tmp_path, {"index.html": index_page(batch)}) / "index.html").as_uri())

    return open_report


def titles(page):
    return page.locator("#pairs .opener").all_text_contents()


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def choose(page, name, label):
    page.locator(f"select[name={name}]").select_option(label=label)


def test_a_stage_is_shown_in_its_row_and_can_be_searched_for(page, tmp_path):
    marked = Tracked.model_construct(applicant="cvs/Ada.md", brief="jobs/Analyst.md", stage="applied", in_folder=True)
    index = with_stages(index_page(batch_of(*PAIRS)).encode(), [marked])
    page.goto((write_files(tmp_path, {"index.html": index}) / "index.html").as_uri())
    page.locator("input[name=search]").fill("applied")
    assert (titles(page), page.locator("#pairs .tag.applied").count()) == (["Analyst"], 1)


def test_pairs_are_sorted_by_any_heading_with_blanks_last(page, show):
    show(batch_of(*PAIRS))
    assert titles(page) == ["Engineer #1", "Café Manager", "Analyst", "Driver"]

    press(page, "Posting")
    assert titles(page) == ["Analyst", "Café Manager", "Driver", "Engineer #1"]
    press(page, "Deadline")
    assert titles(page) == ["Café Manager", "Engineer #1", "Driver", "Analyst"]
    press(page, "Deadline")
    assert titles(page) == ["Driver", "Engineer #1", "Café Manager", "Analyst"]
    expect(page.locator("th[aria-sort=descending]")).to_have_text("Deadline")


def test_search_and_filters_narrow_the_ranking_together(page, show):
    show(batch_of(*PAIRS))

    page.get_by_label("Search").fill("harbor CAFE")
    assert titles(page) == ["Café Manager"]
    choose(page, "applicant", "Ada")
    expect(page.get_by_role("status")).to_have_text("No pair matches.")
    page.get_by_label("Search").fill("")
    assert titles(page) == ["Engineer #1", "Analyst"]
    choose(page, "verdict", "Partial")
    assert titles(page) == ["Analyst"]

    press(page, "Clear filters")
    for deadline, expected in {
        "Still open": ["Engineer #1", "Café Manager", "Analyst"],
        "Within 7 days": ["Café Manager"],
        "Within 30 days": ["Engineer #1", "Café Manager"],
        "None given": ["Analyst"],
        "Closed": ["Driver"],
    }.items():
        choose(page, "deadline", deadline)
        assert titles(page) == expected


def test_past_the_best_pairs_the_page_has_counts_and_points_to_sql_for_the_evidence(page, show, monkeypatch):
    monkeypatch.setattr("vouched.reports.batch_page.MOST_EXPLAINED", 2)
    show(batch_of(*PAIRS[:2], Summary.of(PAIRS[2])))

    press(page, "Analyst")

    expect(page.locator("tr.pair").last).to_contain_text("1 of 2")
    expect(page.locator(".why")).to_contain_text("evidence of the best 2 pairs")
    expect(page.locator("#unexplained")).to_contain_text("vouched sql")


def test_summaries_give_the_same_page_as_whole_pairs():
    summaries = batch_of(*map(slim, PAIRS))
    page = index_page(summaries, lambda ids: (item for item in PAIRS if item.application_id in ids))
    assert page == index_page(batch_of(*PAIRS))


def test_a_screened_pair_shows_its_working_by_keyboard_and_fits_a_phone(page, show):
    page.set_viewport_size({"width": 390, "height": 800})
    show(batch_of(*PAIRS))

    page.get_by_role("button", name="Analyst").press("Enter")
    for text in ("20 of 40", "1 of 2 met", "Wrote stock reports in SQL.", "cv.pdf, page 2", "not name Terraform"):
        expect(page.locator(".why")).to_contain_text(text)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.keyboard.press("Enter")
    expect(page.locator(".why")).to_have_count(0)


def test_a_link_leads_to_the_application_and_back_to_the_same_rows(page, show, tmp_path):
    write_files(tmp_path, {"applications/Ada--Engineer #1/report.html": "<h1>The application</h1>"})
    show(batch_of(*PAIRS))
    choose(page, "applicant", "Ada")

    page.get_by_role("link", name="Documents").click()
    expect(page.get_by_role("heading")).to_have_text("The application")
    page.go_back()
    assert titles(page) == ["Engineer #1", "Analyst"]


def test_what_is_new_is_listed_and_can_be_shown_alone(page, show):
    show(batch_of(*PAIRS))

    expect(page.locator("#news")).to_contain_text("1 pair added, and 1 application written")
    page.get_by_role("link", name="Show only what is new").click()
    assert titles(page) == ["Engineer #1", "Analyst"]


def test_a_first_run_and_an_idle_one_say_so():
    assert "Everything here is new" in index_page(batch_of(pair("Ada", "Analyst", 55, arrived_in="second")))
    assert "Nothing is new since the last run" in index_page(batch_of(pair("Ada", "Analyst", 55, **WRITTEN)))


def test_a_large_batch_is_paged_and_the_heat_map_leads_to_any_pair(page, show):
    show(batch_of(*(pair(name, f"Job {job}", 90 - job) for job in range(60) for name in ("Ada", "Bo"))))

    press(page, "Next")
    expect(page.get_by_role("status")).to_have_text("26–50 of 120 pairs")
    expect(page.locator("#heat")).to_contain_text("best 40 of 60 postings")

    page.locator(".heat tbody tr").nth(30).locator("button").first.focus()
    for key in ("ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".why")).to_contain_text("cvs/Bo.md with jobs/Job 31.md")


def test_one_applicant_has_no_heat_map():
    assert 'id="heat"' not in index_page(batch_of(PAIRS[0], PAIRS[2]))


def test_without_script_the_best_pairs_and_every_application_are_listed(browser):
    pairs = [pair("Ada", f"Job {job}", 90 - job) for job in range(60)]
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.set_content(index_page(batch_of(*pairs, pair("Ada", "Last", 5, **WRITTEN))))

        assert page.locator("#pairs .pair").count() == 26
        assert page.locator("#pairs a").get_attribute("href") == "applications/Ada--Last/report.html"
        assert page.locator("#controls").is_hidden()


def test_text_from_documents_stays_text(page, show):
    text = "</script><!--<script><img src=x onerror=alert(1)>"
    requirements = (asked(text, "partial", text, text),)
    show(batch_of(pair(text, text, 60, organisation=text, requirements=requirements), *PAIRS))

    press(page, text)
    assert titles(page)[0] == text
    expect(page.locator(".why blockquote")).to_contain_text(text)
    expect(page.locator("img")).to_have_count(0)


def test_cost_failures_and_warnings_are_reported(page, show):
    call = Call(
        run_id="second",
        application_id=None,
        applicant=None,
        brief=None,
        role="writer",
        model="large",
        started_at=NOW,
        cost_usd=0.25,
        seconds=1,
        outcome="ok",
    )
    warning = Finding(finding_id="W", source="warning", severity="low", summary="Hidden text.", details="hidden")
    show(
        batch_of(
            pair("Ada", "Analyst", 55, findings=(warning,)),
            pair("Ada", "Broken", None, status="failed", error="It is damaged."),
            run=RUN.having(passed_over=(PassedOver(path="photo.heic", reason="it is a picture"),)),
            calls=(call, call.having(run_id="first")),
            notices=("You edited cv.md.",),
            errors=("A font is missing.",),
        )
    )

    for where, text in {
        "#cost tbody >> nth=0": "$0.25",
        "#cost summary": "All runs: $0.50",
        "#failed": "It is damaged.",
        "#warnings": "Hidden text.",
        "#passed-over": "photo.heic: it is a picture.",
        "main > .notice": "You edited cv.md.",
        "main > .alert": "A font is missing.",
    }.items():
        expect(page.locator(where)).to_contain_text(text)
    choose(page, "kind", "Failed")
    press(page, "Broken")
    expect(page.locator(".why")).to_contain_text("It is damaged.")


def test_gaps_are_grouped_by_the_thing_lacked_among_plausible_pairs(tmp_path):
    profile = build_profile(applicant_from(tmp_path), TODAY)

    def screened(score, requirement):
        brief = brief_from(tmp_path, POSTING.replace("Terraform", requirement))
        return pair("Ada", requirement, score, requirements=match_all(brief, profile))

    gaps = common_gaps(
        [
            screened(80, "Terraform\n- Node.js or Django"),
            screened(70, "Experience with Python and Terraform"),
            screened(60, "A PhD"),
            screened(55, "A doctorate is required"),
            screened(20, "Terraform"),
        ]
    )
    assert gaps.among == 4
    assert {gap.thing: gap.pairs for gap in gaps.commonest} == {"Terraform": 2, "A doctorate": 2, "Node.js, Django": 1}


def test_each_applicant_has_one_list_of_questions(page, show):
    unclear = {"Ada": "Payroll <b>experience</b>", "Bo": "Tax law"}
    pairs = [
        pair(name, title, 70, requirements=(asked(text, "unclear"),))
        for name, text in unclear.items()
        for title in ("Clerk", "Officer")
    ]
    show(batch_of(*pairs))
    page.locator("#questions summary").first.click()

    expect(page.locator("#questions li:visible")).to_have_text(
        ["Can you show this? Payroll <b>experience</b> 2 postings"]
    )
