import pytest

from tests.tasks.match.screen.documents import cv_with, statuses


@pytest.mark.parametrize(
    ("wanted", "line"),
    [
        ("Experience with QuickBooks Time", "Kept the books in QuickBooks Online, on time each month."),
        ("Experience with QuickBooks Desktop", "Kept the books in QuickBooks Online."),
        ("Experience With Sage 100", "Moved 100 vendors to Sage Intacct."),
        ("Salesforce Marketing Cloud", "Logged marketing calls in Salesforce."),
        ("Familiarity with Open Dental", "Opened the dental clinic each morning."),
        ("Knowledge of AWS security", "Deployed the shop to AWS."),
        ("Two years of experience conducting performance, compliance or financial audits", "Compliance: was audited."),
        ("Experience conducting financial audits", "Prepared schedules for the financial audit."),
        ("Experience managing budgets", "Typed up the budget."),
        ("Project management experience", "Joined a project to tidy the stores."),
        ("Excellent written and verbal communication skills", "Posted journal entries for 25 clients."),
        ("Experience in pressure inspection", "Assembled the boiler logs for the outside pressure inspector."),
        ("Accounting experience", "Sent the receipts to our accountant."),
        ("Three years in a pediatric or neonatal ICU", "Saw pediatric patients."),
        ("Experience managing a team of 20", "Managed a team of four."),
        ("Ability to handle complex legal cases", "Packed the cases."),
        ("Ferrow pump repair (any brand of boiler)", "Cleaned each brand of boiler."),
        ("Experience with welding", "Took an evening course in welding."),
        ("Customer retention", "Answered customer letters, filed the post daily and set the document retention rules."),
    ],
)
def test_shared_words_are_not_the_same_thing(screened, wanted, line):
    assert statuses(screened([wanted], cv_with(line))) in (["unclear"], ["partial"])


@pytest.mark.parametrize(
    ("wanted", "line"),
    [
        ("Experience with QuickBooks Online", "Kept the books in QuickBooks Online."),
        ("Experience with QuickBooks", "Kept the books in QuickBooks Online."),
        ("Advanced Excel Skills", "Built models in Excel."),
        ("Production experience in Go", "Wrote the billing service in Go."),
        ("Two years of experience conducting compliance or financial audits", "Performed financial audits of banks."),
        ("Budget management", "Oversaw a $2M budget."),
        ("Project management experience", "Managed six fit-out projects."),
        ("Excellent communication skills", "Explained the results to the board."),
        ("Experience teaching machine operators", "Trained 45 machine operators."),
        ("Experience managing a team of 20", "Managed a team of 24."),
    ],
)
def test_the_same_product_or_activity_is_met(screened, wanted, line):
    assert statuses(screened([wanted], cv_with(line))) == ["met"]


def test_what_is_unclear_comes_with_its_lines(screened):
    line = "Assembled the boiler logs for the outside pressure inspector."
    [match] = screened(["Experience in pressure inspection"], cv_with(line)).requirements

    assert (match.status, [quote.text for quote in match.evidence]) == ("unclear", [line])


@pytest.mark.parametrize("line", ["Kept samples at 4 °C", "Served the C wing", "Briefed the C-suite"])
def test_a_letter_is_no_programming_language(screened, line):
    assert statuses(screened(["Experience programming in C"], cv_with(line))) == ["missing"]


@pytest.mark.parametrize(("language", "status"), [("C++", "partial"), ("C", "missing")])
def test_years_of_a_language_whose_name_was_escaped(screened, language, status):
    cv = cv_with(f"Wrote drivers in {language}", title="Developer", since=2019)

    assert statuses(screened([r"10\+ years of C\+\+ development"], cv)) == [status]


@pytest.mark.parametrize("degree", ["B.E.", "B.Sc.", "BEng (Hons)"])
def test_a_bachelors_degree_in_any_spelling(screened, degree):
    cv = cv_with("Checked drawings", more=f"## Education\n\n{degree} Civil Engineering, Nandi College, 2018")

    assert statuses(screened(["Bachelor's degree in civil engineering"], cv)) == ["met"]


def test_a_wish_after_a_degree_leaves_the_degree_a_must(screened):
    cv = cv_with("Closed the books", more="## Education\n\nB.B.A., Accounting, Wayne State University, 2012")
    wanted = "Bachelor’s Degree in accounting, business administration or finance; MBA or CPA desired"
    degree = screened([wanted], cv).requirements[0]

    assert (degree.priority, degree.status) == ("must", "met")
