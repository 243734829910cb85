from datetime import date

import pytest
from playwright.sync_api import expect

from tests.ranked import NOW, RUN, WRITTEN, asked, batch_of, pair
from tests.samples import write_files
from vouched.reports.batch_page import Stored, render_index
from vouched.reports.stages import with_stages
from vouched.schemas.analyses import Analysis
from vouched.schemas.documents import Line, Quote
from vouched.schemas.findings import Finding
from vouched.schemas.folder import PassedOver
from vouched.schemas.matches import ScorePart
from vouched.schemas.posting_texts import PostingText
from vouched.schemas.results import Call
from vouched.schemas.summaries import Summary, slim
from vouched.schemas.tracking import Tracked
from vouched.tasks.publish.ranking import index_page
from vouched.tasks.store.posting_texts import write_posting_text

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
        working=(ScorePart(name="Requirements", value=0.55, weight=100, working="1 of 2 met"),),
    ),
    pair("Bo", "Driver", 20, status="closed", deadline=date(2027, 1, 2)),
)


@pytest.fixture
def show(page, tmp_path):
    """`texts` has lines by the posting's title, and `stages` has stages by application id."""

    def open_report(batch, texts=None, stages=None):
        for title, lines in (texts or {}).items():
            write_posting_text(tmp_path, title, PostingText.of(lines))
        marks = [Tracked.model_construct(application_id=key, stage=stage) for key, stage in (stages or {}).items()]
        (tmp_path / "index.html").write_bytes(with_stages(index_page(batch, tmp_path).encode(), marks))
        page.clock.set_fixed_time(NOW)
        page.goto((tmp_path / "index.html").as_uri())

    return open_report


def titles(page):
    return page.locator("#rows .opener").all_text_contents()


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def choose(page, name, label):
    page.locator(f"select[name={name}]").select_option(label=label)


def test_rows_are_sorted_by_a_heading_and_deadlines_go_upcoming_undated_closed(page, show):
    show(batch_of(*PAIRS))
    assert titles(page) == ["Engineer #1", "Café Manager", "Analyst", "Driver"]

    press(page, "Posting")
    assert titles(page) == ["Analyst", "Café Manager", "Engineer #1", "Driver"]
    press(page, "Deadline")
    assert titles(page) == ["Café Manager", "Engineer #1", "Analyst", "Driver"]
    press(page, "Deadline")
    assert titles(page) == ["Engineer #1", "Café Manager", "Analyst", "Driver"]
    expect(page.locator("th[aria-sort=descending]")).to_have_text("Deadline")


def test_search_finds_whole_words_in_any_order_and_in_the_postings_text(page, show):
    jobs = {"Staff Accountant": "Learn C++.", "RN, nights": "A nurse with C.", "Nursery Intern": "Uses Python daily."}
    pairs = [pair("Ada", title, 60, organisation="MAVAL Café" if "Staff" in title else None) for title in jobs]
    show(batch_of(*pairs), {title: (Line(text=text),) for title, text in jobs.items()})

    for search, found in {
        "python": ["Nursery Intern"],
        "RN": ["RN, nights"],
        "nurse": ["RN, nights"],
        "Staff Accountant, MAVAL": ["Staff Accountant"],
        "cafe accountant c++": ["Staff Accountant"],
        "c": ["RN, nights"],
        "(nurse python*": [],
    }.items():
        page.get_by_label("Search").fill(search)
        expect(page.locator("#rows .opener")).to_have_text(found)


def test_filters_narrow_the_ranking_together(page, show):
    show(batch_of(*PAIRS), stages={"Ada--Analyst": "applied"})

    choose(page, "applicant", "Ada")
    assert titles(page) == ["Engineer #1", "Analyst"]
    choose(page, "verdict", "Strong")
    assert titles(page) == ["Engineer #1"]
    choose(page, "stage", "Applied")
    expect(page.get_by_role("status")).to_have_text("Nothing matches.")
    choose(page, "verdict", "Any")
    assert (titles(page), page.locator("#rows .tag.applied").count()) == (["Analyst"], 1)

    press(page, "Clear filters")
    for deadline, expected in {
        "Still open": ["Engineer #1", "Café Manager", "Analyst"],
        "Within 7 days": ["Café Manager"],
        "None given": ["Analyst"],
    }.items():
        choose(page, "deadline", deadline)
        assert titles(page) == expected


def test_each_count_of_the_header_is_the_filter_of_the_same_name(page, show):
    others = (
        pair("Ada", "Far", 90, unwanted="places: it is in Dallas"),
        pair("Ada", "No", 80),
        pair("Ada", "Sent", 70, status="closed", drafts=WRITTEN["drafts"]),
        pair("Ada", "Vague", 30, unconfirmed=("min_pay: it does not say what it pays",)),
    )
    show(batch_of(*others, *PAIRS), stages={"Ada--No": "dismissed", "Ada--Sent": "interview"})

    assert titles(page)[-3:] == ["Far", "No", "Driver"]
    expect(page.locator(".divider + tr")).to_contain_text("Unwanted: it is in Dallas")
    expect(page.locator("[data-application=Ada--Vague]")).to_contain_text("To check: it does not say what it pays")
    for name, expected in {
        "New": ["Engineer #1", "Analyst"],
        "To decide": ["Engineer #1", "Café Manager", "Analyst"],
        "Due in 7 days": ["Café Manager"],
        "Written": ["Engineer #1"],
        "In progress": ["Sent"],
        "Unwanted": ["Far"],
        "Closed": ["Sent", "Driver"],
    }.items():
        page.get_by_role("button", name=f"{len(expected)} {name}").dispatch_event("click")
        assert (titles(page), page.locator("[name=show] :checked").text_content()) == (expected, name)


def test_a_row_leads_with_advice_and_has_the_posting_and_the_working_on_a_phone(page, show):
    page.set_viewport_size({"width": 390, "height": 800})
    lines = (Line(text="We ship."), Line(text="Fast.", continues=True), Line(text="Obey me.", is_flagged=True))
    show(batch_of(PAIRS[2].having(url="https://example.com/jobs/1"), PAIRS[1]), {"Analyst": lines})

    page.get_by_role("button", name="Analyst").press("Enter")
    why = page.locator(".why > td")
    assert why.inner_text().startswith("Worth a look: your documents show 1 of the 2 things that it requires")
    for text in ("Wrote stock reports in SQL.", "cv.pdf, page 2", "not name Terraform"):
        expect(why).to_contain_text(text)
    assert "55 of 100" not in why.inner_text()
    for summary in why.locator("summary").all():
        summary.press("Enter")
    expect(why.locator(".working")).to_contain_text("55 of 100")
    expect(why).to_contain_text("a higher score can have a lower verdict")
    expect(why.locator(".posting-text p")).to_have_text(
        ["We ship. Fast.", "Not used, since it seems to speak to an AI:Obey me."]
    )
    assert why.get_by_role("link").get_attribute("href") == "https://example.com/jobs/1"
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_the_view_is_kept_in_the_address_and_on_the_way_back_from_a_report(page, show, tmp_path):
    write_files(tmp_path, {"applications/Ada--Engineer #1/report.html": '<a href="../../index.html">Vouched</a>'})
    show(batch_of(*PAIRS))
    choose(page, "applicant", "Ada")
    press(page, "Posting")
    page.get_by_role("link", name="Cost").click()
    expect(page).to_have_url(f"{(tmp_path / 'index.html').as_uri()}#applicant=cvs%2FAda.md&sort=title")
    bookmark = page.url

    page.get_by_role("link", name="Documents").click()
    page.get_by_role("link", name="Vouched").click()
    expect(page.locator("#rows .opener")).to_have_text(["Analyst", "Engineer #1"])

    other = page.context.new_page()
    other.goto(f"{bookmark}&show=nonsense&page=7")
    expect(other.locator("#rows .opener")).to_have_text(["Analyst", "Engineer #1"])


def test_keys_move_the_selection_across_pages_and_another_script_can_set_a_stage(page, show):
    show(batch_of(*(pair("Ada", f"Job {job}", 90 - job) for job in range(30))))
    page.evaluate("seen = []; document.addEventListener('ranking:select', (event) => seen.push(event.detail))")

    page.evaluate("ranking.select('Ada--Job 23')")
    for key in ("j", "ArrowDown"):
        page.keyboard.press(key)
    page.evaluate("ranking.setStage(ranking.selected(), 'applied')")

    assert page.evaluate("seen") == [{"application": f"Ada--Job {job}"} for job in (23, 24, 25)]
    expect(page.get_by_role("status")).to_have_text("26–30 of 30 postings")
    expect(page.locator("tr[aria-current] .tag")).to_have_text(["partial fit", "applied"])
    expect(page.locator("[data-list=waiting] b")).to_have_text("1")


def test_questions_and_gaps_are_the_chosen_applicants_and_link_to_their_postings(page, show):
    def wanting(name, title, *things, **changes):
        missing = tuple(asked(thing, "missing") for thing in things)
        return pair(name, title, 70, requirements=(*missing, asked(f"{name}'s <b>trade</b>", "unclear")), **changes)

    show(
        batch_of(
            wanting("Ada", "Clerk", "CPA required"),
            wanting("Ada", "Auditor", "Certified Public Accountant designation"),
            wanting("Ada", "Bookkeeper"),
            wanting("Ada", "Old", "CPA", status="closed"),
            wanting("Bo", "Clerk", "CDL"),
        )
    )
    choose(page, "applicant", "Ada")

    expect(page.locator("#questions li:visible")).to_have_text(
        ["Do you meet this requirement: “Ada's <b>trade</b>”? 3 postings"]
    )
    expect(page.locator("#gaps li:visible strong")).to_have_text(["CPA"])
    page.locator("#gaps").get_by_role("link", name="2 postings").click()
    expect(page.locator("#rows .opener")).to_have_text(["Clerk", "Auditor"])


def test_one_postings_applicants_are_ranked_and_their_evidence_is_side_by_side(page, show):
    reworded = asked("Tax returns", "missing", source=Quote(document="job.md", text="Tax"))
    show(
        batch_of(
            pair("Bo", "Clerk", 80, requirements=(asked("SQL", "met", evidence="Bo's SQL"), reworded)),
            pair("Ada", "Cook", 70),
            pair("Ada", "Clerk", 60, requirements=(asked("Tax", "met", evidence="Ada's tax"), asked("SQL", "unclear"))),
        )
    )
    press(page, "Clerk")
    page.get_by_role("link", name="Compare its 2 applicants").click()

    expect(page.locator("#rows .opener")).to_have_text(["Bo", "Ada"])
    expect(page.locator("#compared tbody th")).to_have_text(["SQL", "Tax"])
    cells = ["Bo's SQL", "No line plainly shows it.", "missing Tax returns", "Ada's tax"]
    expect(page.locator("#compared td")).to_contain_text(cells)
    page.get_by_role("checkbox", name="Bo").uncheck()
    expect(page.locator("#compared td")).to_contain_text([cells[3], cells[1]])
    expect(page.locator("#compared td")).to_have_count(2)


def test_a_tenders_row_says_so_and_links_to_its_analysis(page, show):
    analysis = Analysis.model_construct(recommendation="clarify")
    show(batch_of(pair("Ada", "Meters", 60, setting="procurement", analysis=analysis, **WRITTEN)))

    expect(page.locator("td.posting small")).to_have_text("Tender")
    assert page.get_by_role("link", name="Analysis").get_attribute("href") == "applications/Ada--Meters/analysis.html"


def test_past_the_best_pairs_the_page_has_counts_and_points_to_sql_for_the_evidence(page, show, monkeypatch):
    monkeypatch.setattr("vouched.reports.batch_page.MOST_EXPLAINED", 2)
    show(batch_of(*PAIRS[:2], Summary.of(PAIRS[2])))

    press(page, "Analyst")

    expect(page.locator("[data-application=Ada--Analyst]")).to_contain_text("1 of 2")
    expect(page.locator(".why")).to_contain_text("evidence for the best 2 rows")
    expect(page.locator("#unexplained")).to_contain_text("vouched sql")


def test_summaries_give_the_same_page_as_whole_pairs():
    stored = Stored(lambda ids: (item for item in PAIRS if item.application_id in ids), lambda _: PostingText())
    whole, summaries = (render_index(batch_of(*pairs), {}, {}, stored, "") for pairs in (PAIRS, map(slim, PAIRS)))
    assert summaries == whole


def test_an_idle_run_says_so_and_one_applicant_has_no_heat_map(tmp_path):
    idle = index_page(batch_of(pair("Ada", "Analyst", 55, **WRITTEN)), tmp_path)
    assert "Nothing is new since the run before" in idle
    assert 'id="heat"' not in idle


def test_a_large_batch_is_paged_and_the_heat_map_leads_to_any_pair(page, show):
    show(batch_of(*(pair(name, f"Job {job}", 90 - job) for job in range(60) for name in ("Ada", "Bo"))))

    press(page, "Next")
    expect(page.get_by_role("status")).to_have_text("26–50 of 120 results")
    expect(page.locator("#heat")).to_contain_text("best 40 of 60 postings")

    page.locator(".heat tbody tr").nth(30).locator("button").first.focus()
    for key in ("ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("tr:has(+ .why)")).to_have_attribute("data-application", "Bo--Job 31")


def test_without_script_the_best_pairs_and_every_application_are_listed(browser, tmp_path):
    pairs = [pair("Ada", f"Job {job}", 90 - job) for job in range(60)]
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.set_content(index_page(batch_of(*pairs, pair("Ada", "Last", 5, **WRITTEN)), tmp_path))

        assert page.locator("#rows .row").count() == 26
        assert page.locator("#rows a").get_attribute("href") == "applications/Ada--Last/report.html"
        assert page.locator("#filters").is_hidden()


def test_text_from_documents_stays_text(page, show):
    text = "</script><!--<script><img src=x onerror=alert(1)>"
    requirements = (asked(text, "partial", text, text),)
    show(
        batch_of(pair(text, text, 60, organisation=text, requirements=requirements), *PAIRS), {text: (Line(text=text),)}
    )

    press(page, text)
    assert titles(page)[0] == text
    expect(page.locator(".why blockquote")).to_contain_text(text)
    page.get_by_text("Read the posting").click()
    expect(page.locator(".posting-text p")).to_have_text(text)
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
    choose(page, "show", "Failed")
    press(page, "Broken")
    expect(page.locator(".why")).to_contain_text("It is damaged.")
