"""Whole CVs, each laid out in a way that was once misread."""

from pathlib import Path

import pytest

from vouched.schemas.folder import ApplicantFiles
from vouched.tasks.understand.cv.applicant import read_applicant
from vouched.tasks.understand.cv.roles import find_roles

LAYOUTS = Path(__file__).parent / "layouts"
DEPOT = "Depot Manager | Tolliver Freight Ltd | 2019 – 2024 | 1"
LAB = "Lab Technician | Ferrow Assays | 2021 – 2025 | 1"
# The name, and each role's title, employer, dates and number of lines.
EXPECTED = {
    "name-with-pronouns.md": ["Maria Berg", DEPOT],
    "letter-spaced.txt": ["MARIT OYELARAN", DEPOT],
    "writer.odt": ["KOFI LINDQVIST", LAB],
    "writer.rtf": ["KOFI LINDQVIST", LAB],
    "employer-banner.txt": [
        "Marit Oyelaran",
        "Planning Manager, Northern Network | Tolliver Freight Ltd | Mar 2023 – Present | 1",
        "Senior Planner, Parcel Operations | Tolliver Freight Ltd | Jan 2020 – Feb 2023 | 1",
        "Planner, Customer Accounts | Tolliver Freight Ltd | Sep 2017 – Dec 2019 | 1",
    ],
    "linkedin-export.pdf": [
        "Ottilie Brandvold",
        "Supply Planning Lead | Kelderby Foods | March 2023 - Present | 1",
        "Demand Planner | Kelderby Foods | September 2019 - February 2023 | 1",
        "Buyer | Norrland Paper | June 2016 - August 2019 | 1",
        "Intern | Target | May 2015 - August 2015 | 0",
    ],
    "date-above-role.txt": [
        "Marit Oyelaran",
        "Depot Manager | Tolliver Freight Ltd | Apr 2022 - Present | 1",
        "Shift Leader | Brackwater Foods | Feb 2018 - Mar 2022 | 1",
    ],
    "no-break-space.md": [
        "Ada Quill",
        "Senior Engineer | Tallow Systems | March 2019 – March 2024 | 4",
        "Developer | Birch Retail | 2015 – 2019 | 2",
    ],
    "german-degree.txt": [
        "Jördis Weißhaupt",
        "Teamleiterin Einkauf | Nordwerk GmbH | seit 04/2021 | 1",
        "Einkäuferin | Hansa Metall AG | 09/2016 – 03/2021 | 1",
    ],
    "french.txt": [
        "Éloïse Marchetti",
        "Responsable des achats | Groupe Valmont | janv. 2021 – aujourd'hui | 1",
        "Acheteuse | Ferronnerie Lasserre | févr. 2016 – déc. 2020 | 1",
    ],
    "sidebar.docx": [
        "Dana Okafor",
        "Accounting Manager | Lakeshore Components, Inc. | Mar 2023 – Present | 6",
        "Senior Accountant | Lakeshore Components, Inc. | Jun 2021 – Feb 2023 | 3",
        "Senior Accountant | Motor City Food Alliance | Jan 2016 – Aug 2019 | 4",
        "Staff Accountant | Brandt & Lowe CPAs | Jul 2012 – Dec 2015 | 2",
    ],
}


def read(name):
    return read_applicant(LAYOUTS, ApplicantFiles(path=name, cv=name))


@pytest.mark.parametrize("name", EXPECTED)
def test_the_name_and_every_role_are_read_with_no_doubt(name):
    applicant = read(name)

    roles = [f"{role.title} | {role.organisation} | {role.dates} | {len(role.body)}" for role in find_roles(applicant)]

    assert [applicant.name, *roles] == EXPECTED[name]
    assert {warning.code for warning in applicant.warnings} <= {"other_language"}


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("letter-spaced.txt", "experience education"),
        ("german-degree.txt", "contact experience education skills"),
        ("french.txt", "experience education skills"),
        ("sidebar.docx", "contact skills education credentials skills summary experience other"),
    ],
)
def test_every_section_is_found(name, kinds):
    assert [item.section for item in read(name).cv if item.part == "section"] == kinds.split()
