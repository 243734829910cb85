from vouched.tasks.ingest.read.spreadsheet import read_rows


def postings(text):
    return [row.posting for row in read_rows(text)]


def test_the_columns_other_dates_show_whether_the_day_comes_first():
    rows = "title,deadline,description\nA,{},Must know Python.\nB,03.02.2027,Must know Go.\n"
    others = ("14.03.2027", "03.14.2027", "04.05.2027")
    assert [postings(rows.format(other))[1].deadline for other in others] == ["2027-02-03", "2027-03-02", "03.02.2027"]


def test_of_two_header_rows_the_one_that_names_more_columns_is_the_header():
    text = "Details,,Values\ntitle,company,description\nNurse,Aire Clinic,Must know triage.\n"
    assert [(row.title, row.organisation) for row in postings(text)] == [("Nurse", "Aire Clinic")]


def test_backslashes_that_a_writer_doubled_are_single_again():
    assert postings('title,description\nA,"10\\\\+ years of C\\\\+\\\\+"')[0].description == r"10\+ years of C\+\+"
    assert postings("title,description\nA,Knows \\\\server\\share")[0].description == r"Knows \\server\share"
