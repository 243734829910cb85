"""`missing` and `met` are said only where code is sure, and plain proof is not passed over."""

import pytest

from tests.tasks.match.screen.documents import cv_with, statuses

ASSOCIATE = "## Education\n\nA.A.S. in Surveying, Nandi College, 2012"
BACHELOR = "## Education\n\nB.S. in Biology, Nandi College, 2012"


@pytest.mark.parametrize(
    ("wanted", "line", "status"),
    [
        ("Experience with PLCs", "Programmed the controllers on two lines.", "unclear"),
        ("Experience with PLCs", "Painted the fence.", "missing"),
        ("Must speak Korean", "Painted the fence.", "unclear"),
        ("Knowledge of QZT and shop rules", "Painted the fence.", "unclear"),
        ("Java, welding, baking, sewing, rigging, roofing and tiling", "Painted the fence.", "unclear"),
        ("Restored 3 or more organs", "Restored the organs of the town.", "unclear"),
        ("Restored 3 or more organs", "Restored 5 organs.", "met"),
        ("Proficient in Oracle products", "Tuned Oracle.", "met"),
        ("Coding in Rust", "Wrote a parser in Rust.", "met"),
        ("Bookbinding, especially of rare atlases", "Did the bookbinding.", "met"),
    ],
)
def test_what_a_line_of_work_settles(screened, wanted, line, status):
    assert statuses(screened([wanted], cv_with(line))) == [status]


@pytest.mark.parametrize(
    ("wanted", "more", "status"),
    [
        ("A two-year degree in surveying", ASSOCIATE, "met"),
        ("A degree in surveying", ASSOCIATE, "unclear"),
        ("Bachelor's degree in surveying", ASSOCIATE, "missing"),
        ("Bachelor's degree in Education", BACHELOR, "unclear"),
        ("Bachelor's degree in Biology 2+ years of experience in beekeeping", BACHELOR, "unclear"),
        ("Bachelor's degree in Biology", "## Education\n\n- 2008–2012: Bachelor's degree in Biology", "met"),
        ("Admission to the Ohio bar", "## Bar Admissions\n\nOhio, 2019", "met"),
        ("Admission to the Ohio bar", "## Bar Admissions\n\nIowa, 2019", "unclear"),
        ("Admission to the Ohio bar", "## Bar Admissions\n\nOhio (pending)", "missing"),
        ("Active Ohio PE license", "## Registration\n\nProfessional Engineer, Ohio, 2019", "met"),
        ("Active Ohio PE license", "## Registration goals\n\nProfessional Engineer, Ohio", "unclear"),
        ("Active Ohio PE license", "## Pending licenses\n\nProfessional Engineer, Ohio", "unclear"),
    ],
)
def test_what_a_degree_or_a_licence_settles(screened, wanted, more, status):
    assert statuses(screened([wanted], cv_with("Painted the fence.", more=more))) == [status]
