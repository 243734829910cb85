import json

import pytest

from tests.samples import CV, applicant_from, brief_from, write_files
from tests.written import documents, unchanged_cv
from vouched.reports.markdown import render_markdown
from vouched.schemas.folder import ApplicantFiles
from vouched.schemas.sheets import PageStyle
from vouched.tasks.draft.job.original import OriginalCv
from vouched.tasks.publish.json_resume import render_json_resume
from vouched.tasks.publish.sheet import lay_out
from vouched.tasks.understand.cv.applicant import read_applicant

ROLES = ["## Experience", "### {Tallow}", "- {Built the}", "### {Birch}", "- {stock reports}"]
SHAPED = [
    "# Senior Engineer | Invoicing in Python [{Tallow} {Built the}]",
    "## Profile",
    "Backend engineer who built an invoicing service. [{likes} {Built the}]",
    "## Technical Skills",
    "- **Languages:** Python, SQL [{Built the} {stock reports}]",
    "## Experience",
    "### {Tallow}",
    "- Built the invoicing service and trained 20 staff on the runbook. [{Built the} {20 staff}]",
    "### {Birch}",
    "## Education",
    "- {BSc}",
]


@pytest.fixture
def cv_from(tmp_path):
    return lambda lines, text=CV, **more: documents(
        applicant_from(tmp_path, text), brief_from(tmp_path), lines, **more
    )[0]


def test_without_changes_nothing_is_lost(tmp_path):
    assert render_markdown(unchanged_cv(OriginalCv(applicant_from(tmp_path)))).split() == CV.split()


def test_the_writer_shapes_the_whole_cv_and_code_copies_who_and_where(cv_from):
    assert [line for line in render_markdown(cv_from(SHAPED)).splitlines() if line] == [
        "# Ada Quill",
        "**Senior Engineer | Invoicing in Python**",
        "Leeds | ada@example.com | [GitHub](https://example.com/ada)",
        "## Profile",
        "Backend engineer who built an invoicing service.",
        "## Technical Skills",
        "- **Languages:** Python, SQL",
        "## Experience",
        "### Senior Engineer | Tallow Systems",
        "March 2019 – March 2024",
        "- Built the invoicing service and trained 20 staff on the [runbook](https://example.com/runbook).",
        "### Developer | Birch Retail | 2015 – 2019",
        "## Education",
        "- BSc in Computer Science, Aire University, 2015",
    ]


def test_the_page_and_json_resume_follow_the_new_shape(cv_from):
    cv = cv_from(SHAPED)

    rows, resume = lay_out(cv, PageStyle()).rows, json.loads(render_json_resume(cv))

    assert [row.kind for row in rows[:6]] == ["name", "headline", "contact", "section", "text", "section"]
    assert [span.text for row in rows for span in row.spans if span.bold] == ["Languages:"]
    assert resume["basics"]["label"].startswith("Senior Engineer | Invoicing in Python")
    assert resume["skills"] == [{"name": "Languages", "keywords": ["Python", "SQL"]}]
    assert [job["name"] for job in resume["work"]] == ["Tallow Systems", "Birch Retail"]


def test_a_forgotten_role_and_degree_come_back_and_an_unfinished_degree_may_go(cv_from):
    text = cv_from(["## Experience", "### {Birch}", "- {stock reports}"]).text
    assert text.index("Tallow") < text.index("book club") < text.index("Birch") < text.index("Education\n- BSc")
    assert "MBA" not in text


def test_a_rejected_bullet_gives_way_to_its_own_lines(cv_from):
    cv = cv_from([*ROLES[:2], "- Built invoicing and trained 45 staff. [{Built the} {20 staff}]", *ROLES[3:]])
    assert "by 40%.\n- Trained 20 staff on the runbook.\nDeveloper" in cv.text
    assert [claim.text for claim in cv.rejected] == ["Built invoicing and trained 45 staff."]


def test_a_summary_that_lost_its_opening_gives_way_to_the_applicants(cv_from):
    cv = cv_from(["## Summary", "Famous engineer. [{likes}] Trained 20 staff. [{20 staff}]", *ROLES], refused="Famous")
    assert "Summary\nBackend engineer who likes billing systems.\nExperience" in cv.text


def test_what_stood_under_a_rejected_heading_returns_to_its_own(cv_from):
    cv = cv_from([*ROLES, "## World titles", "- {chess}"], refused="World titles")
    assert "Awards\n- Regional chess champion" in cv.text
    assert "World" not in cv.text


def test_a_copy_under_another_role_is_refused(cv_from):
    assert "invoicing" not in cv_from([*ROLES[:2], *ROLES[3:], "- {Built the}"]).text


def test_a_line_that_does_not_name_the_degree_does_not_stand_for_it(cv_from):
    text = cv_from([*ROLES, "## Education", "- Studies at Aire University [{BSc}]"]).text
    assert text.endswith("Aire University\n- BSc in Computer Science, Aire University, 2015")


@pytest.mark.parametrize("remark", ["In progress", "Withdrew after one term"])
def test_a_degree_is_never_shown_without_the_remark_under_it(cv_from, remark):
    text = CV.replace("- MBA, Aire University (in progress)", f"\n### MBA, Ouse College\n2024 – 2025\n\n- {remark}")
    assert remark in cv_from([*ROLES, "## Education", "### {Ouse}"], text).text


def test_a_sentence_copied_without_the_rest_of_its_paragraph_needs_a_verdict(cv_from):
    text = CV.replace("## Awards", "## Skills\n\nI write Rust. Only a little so far.\n\n## Awards")
    cv = cv_from([*ROLES, "## Skills", "{I write Rust}"], text, refused="Rust")
    assert "I write Rust. Only a little so far." in cv.text


def test_roles_stay_under_the_employer_that_stands_above_them(cv_from):
    text = CV.replace(
        "### Senior Engineer, Tallow Systems",
        "### Tallow Systems\n\n#### Lead Engineer\n2024 – 2026\n\n- Ran the rota.\n\n#### Senior Engineer",
    )
    lines = ["## Experience", "### {Birch}", "## Other Experience", "### {Senior Engineer}", "- {Built the}"]
    shown = cv_from(lines, text).text
    assert "Lead Engineer | Tallow Systems\n2024 – 2026\n- Ran the rota.\nSenior Engineer | Tallow Systems\n" in shown


def test_roles_that_code_cannot_tell_apart_are_copied_whole(cv_from):
    jobs = "- Porter at the depot in 2020\n- Trained 20 staff\n- Cook at the inn in 2018\n- Baked bread"
    text = f"# Ada Quill\n\nada@example.com\n\n## Experience\n\n{jobs}\n"
    assert cv_from(["## Experience", "- {Cook}", "- {20 staff}"], text).text.endswith(jobs)


def test_a_dated_line_that_was_not_taken_for_a_role_is_never_lost(tmp_path):
    applicant = applicant_from(tmp_path)
    cv = tuple(
        it.having(part="text", entry=5)
        if "Birch" in it.line.text or "2015 –" in it.line.text
        else it.having(entry=it.entry and 5)
        for it in applicant.cv
    )
    text = documents(applicant.having(cv=cv), brief_from(tmp_path), [*ROLES, "- Wrote SQL. [{stock}]"])[0].text
    assert (text.count("SQL for"), "Wrote SQL." in text) == (1, False)
    assert "Developer, Birch Retail\n2015 – 2019\n- Wrote stock reports" in text


def test_a_line_that_the_writer_takes_for_a_heading_stays_in_its_entry(cv_from):
    text = cv_from(["## Experience", "### {Tallow}", "### {book club}", "- {Built the}", *ROLES[3:]]).text
    assert "March 2024\nOrganised the office book club.\n- Built the invoicing" in text


def test_certificates_in_one_paragraph_with_a_degree_are_neither_nested_nor_doubled(cv_from, tmp_path):
    papers = (
        "BSc in Physics, Aire University, 2015. Forklift certificate, current. First aid certificate, expired 2020."
    )
    text = CV[: CV.index("- BSc")] + papers
    lines = [*ROLES, "## Certificates", "- {Forklift}", "## Education", "- {BSc}"]
    assert cv_from(lines, text).text.endswith(
        "Certificates\n- Forklift certificate, current.\nEducation\n- BSc in Physics, Aire University, 2015."
    )
    assert " ".join(unchanged_cv(OriginalCv(applicant_from(tmp_path, text))).text.split()).endswith(papers)


@pytest.mark.parametrize("written", [[], ["- {Ouse}"], ["- {Ouse}", "- {In progress}"]])
def test_a_degree_is_never_parted_from_the_sentence_that_says_it_is_unfinished(cv_from, written):
    text = (
        CV[: CV.index("- BSc")]
        + "MSc in Physics, Ouse College, online. In progress, 3 of 8 units.\n\nBSc, Aire University, 2015.\n"
    )
    shown = cv_from([*ROLES, "## Education", *written], text).text
    assert ("MSc" in shown) == bool(written) == ("online.\n- In progress, 3 of 8 units.\n" in f"{shown}\n")


def test_a_full_stop_in_a_heading_does_not_break_its_line(tmp_path):
    heading = "Law Clerk to the Hon. Peter Aldous, Superior Court (August 2022 to August 2023)"
    text = f"# Ada Quill\n\n## Experience\n\n**{heading}**\n\nWrote 70 memoranda. Ran the calendar.\n"
    assert heading in unchanged_cv(OriginalCv(applicant_from(tmp_path, text))).text.splitlines()


def test_new_bullets_end_as_the_copied_ones_do(cv_from):
    lines = [*ROLES, "- Had an agency build the kiosk. [{kiosk}]"]
    assert "12 shops\n- Had an agency build the kiosk\n" in cv_from(lines, CV.replace(".\n", "\n")).text


def test_a_fact_from_the_sources_enters_under_its_role(tmp_path):
    files = {"cv.md": CV, "sources/answers.md": "At Birch Retail I ran Terraform for 3 years.\n"}
    own = ApplicantFiles(path="cv.md", cv="cv.md", sources=("sources/answers.md",))
    applicant = read_applicant(write_files(tmp_path, files), own)

    cv, _ = documents(applicant, brief_from(tmp_path), [*ROLES, "- Ran Terraform for 3 years. [{I ran Terraform}]"])

    assert "12 shops.\n- Ran Terraform for 3 years." in cv.text


@pytest.mark.parametrize("after", ["\n\n", " • ", ", ", " | Billing, audit and reports\n\n"])
def test_a_headline_replaces_the_tagline_and_nothing_else(cv_from, after):
    text = CV.replace("Leeds |", f"Software Developer{after}Mason, OH |")
    assert "Software Developer" in cv_from(ROLES, text).text
    assert cv_from(SHAPED, text).text.startswith("Ada Quill\nSenior Engineer | Invoicing in Python\nMason, OH | ada")
    assert "Mason, OH" in cv_from(SHAPED, CV.replace("Leeds", "Mason, OH")).text


def test_a_tagline_that_names_no_job_gives_way_to_the_headline_too(cv_from):
    assert "People" not in cv_from(SHAPED, CV.replace("Leeds |", "### Showrooms | People Person\n\nLeeds |")).text
    assert (
        "\nFrench, Dutch\n" in cv_from(SHAPED, CV.replace("Leeds |", "Web Developer | French, Dutch\n\nLeeds |")).text
    )
    assert "Citizen" in cv_from(SHAPED, CV.replace("Leeds |", "### US Citizen | Own Car\n\nLeeds |")).text


def test_a_column_of_contact_details_becomes_one_line(cv_from):
    text = CV.replace("Leeds | ada@example.com |", "Mason, OH\n\nPhone: 513-555-0101\n\nEmail: ada@example.com /")
    assert "\nMason, OH | 513-555-0101 | ada@example.com | GitHub\n" in cv_from(ROLES, text).text


def test_a_summary_is_one_paragraph(cv_from):
    lines = ["## Summary", "Engineer of billing systems. [{likes}]", "Trained 20 staff. [{20 staff}]", *ROLES]
    assert "Engineer of billing systems. Trained 20 staff.\n" in cv_from(lines).text


@pytest.mark.parametrize(
    ("heading", "dates"),
    [
        ("**Birch Retail, Dayton, OH - Developer (Oct 2015 - now)**", "Oct 2015 – Present"),
        ("### 2015-03 → 2019-02 · Developer · Birch Retail (Dayton, OH)", "2015-03 – 2019-02"),
        ("### Developer @ Birch Retail, Dayton, OH\n\n_2015 to 2019, part time_", "2015 – 2019, part time"),
        ("### Birch Retail, Dayton, OH\n\nDeveloper. May 2015 - Current", "May 2015 – Present"),
        ("### 2015-present Developer, Birch Retail, Dayton, OH", "2015 – Present"),
        ("### Developer at Birch Retail, Dayton, OH (high school through 2019)", "high school through 2019"),
        ("### Developer, Birch Retail, Dayton, OH\n\nsince May 2015", "May 2015 – Present"),
        ("### May 2015 to date: Developer, Birch Retail, Dayton, OH", "May 2015 – Present"),
    ],
)
def test_every_role_is_headed_alike_in_its_own_words(cv_from, heading, dates):
    cv = cv_from(ROLES, CV.replace("### Developer, Birch Retail\n2015 – 2019", heading))
    assert f"\nDeveloper | Birch Retail, Dayton, OH\n{dates}\n- Wrote stock" in cv.text
    assert json.loads(render_json_resume(cv))["work"][1]["position"] == "Developer"


def test_roles_with_no_bullets_take_a_line_each(cv_from):
    cv = cv_from([*ROLES[:3], "## Additional Experience", "### {Birch}"])
    assert "\n\n**Developer** | Birch Retail | 2015 – 2019\n" in render_markdown(cv)
    assert [(row.text, row.aside) for row in lay_out(cv, PageStyle()).rows if row.kind == "entry"][1][
        1
    ] == "2015 – 2019"


DEGREE = "### Ouse College\n\nMSc in Physics, 2018, GPA 3.1\n\n- {}\n\n## Awards"


MSC = "MSc in Physics, Ouse College, 2018"


@pytest.mark.parametrize(
    ("remark", "written", "sent"),
    [
        ("Coursework: optics", MSC, f"- {MSC}"),
        ("Thesis outstanding", MSC, f"- {MSC}\n- Thesis outstanding"),
        ("Not completed", MSC, f"- {MSC}\n- Not completed"),
        ("Thesis outstanding", f"{MSC} (thesis outstanding)", f"- {MSC} (thesis outstanding)"),
    ],
)
def test_the_writer_may_arrange_a_degree_but_lose_nothing_that_could_limit_it(cv_from, remark, written, sent):
    text = CV[: CV.index("- BSc")] + DEGREE.format(remark)
    shown = cv_from([*ROLES, "## Education", f"- {written} [{{Ouse}} {{MSc}} {{{remark}}}]"], text).text
    assert shown.endswith(f"Education\n{sent}")


def test_titles_that_share_their_bullets_stand_together_under_their_employer(cv_from):
    titles = "### Birch Retail\n\nSenior Developer, 2017 – 2019\n\nDeveloper, 2015 – 2017"
    text = CV.replace("### Developer, Birch Retail\n2015 – 2019", titles)
    cv = cv_from([*ROLES[:4], "### {Developer, 2015}", ROLES[4]], text)
    assert "\nBirch Retail\nSenior Developer | 2017 – 2019\nDeveloper | 2015 – 2017\n- Wrote stock" in cv.text
    assert [job["name"] for job in json.loads(render_json_resume(cv))["work"]][1:] == ["Birch Retail"] * 2


def test_time_between_jobs_does_not_look_like_a_job(cv_from):
    text = CV.replace("### Developer,", "### 2018 to 2019\n\n- Cared for my father.\n\n### Developer,")
    assert "\n\n**2018 – 2019:** Cared for my father.\n\n" in render_markdown(cv_from(ROLES, text))


@pytest.mark.parametrize("limit", ["(thesis outstanding)", "(18 of 36 credits)", "but not awarded"])
def test_a_degree_that_loses_its_own_limit_gives_way_to_its_line(cv_from, limit):
    text = CV[: CV.index("- BSc")] + f"- {MSC} {limit}\n"
    assert cv_from([*ROLES, "## Education", f"- {MSC} [{{MSc}}]"], text).text.endswith(f"Education\n- {MSC} {limit}")


def test_education_whose_names_code_does_not_know_is_never_lost(cv_from):
    text = CV[: CV.index("- BSc")] + "- Insinööri, Aire University, 2015\n"
    assert cv_from(ROLES, text).text.endswith("Education\n- Insinööri, Aire University, 2015")


def test_a_remark_on_other_studies_does_not_limit_the_degree_above_them(cv_from):
    text = CV[: CV.index("- BSc")] + f"{MSC}\n\nTeaching programme, Aire University. Not currently enrolled.\n"
    assert cv_from([*ROLES, "## Education", f"- {MSC} [{{MSc}}]"], text).text.endswith(f"Education\n- {MSC}")


def test_a_shortened_word_does_not_split_an_employers_name(cv_from):
    text = CV.replace("### Developer, Birch Retail\n", "Birch Bros. Retail, Dayton, OH\n\nDeveloper, ")
    assert "Developer | Birch Bros. Retail, Dayton, OH\n2015 – 2019" in cv_from(ROLES[:3], text).text
