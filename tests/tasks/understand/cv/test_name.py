import pytest

from tests.pdfs import Pdf
from tests.samples import applicant_from
from tests.written import unchanged_cv
from vouched.schemas.folder import ApplicantFiles
from vouched.tasks.draft.job.letter import as_letter
from vouched.tasks.draft.job.original import OriginalCv
from vouched.tasks.understand.cv.applicant import read_applicant

BODY = "\n\nExperience\n\nShift Leader, Crumb Ltd, 2019 - 2024\n\n- Ran the night shift.\n"


def read(folder, top):
    return applicant_from(folder, top + BODY, "cv.md" if "#" in top else "cv.txt")


@pytest.mark.parametrize(
    ("top", "name"),
    [
        ("Sam Ortega-Lune they/them\npost@example.org", "Sam Ortega-Lune"),
        ("# Wanjiru Kamau RN BSN CCRN (she/her/hers)", "Wanjiru Kamau"),
        ("Dr. Amara N'Diaye, PhD, FHEA\nSenior Lecturer", "Dr. Amara N'Diaye"),
        ("Claire DUPONT\n06 12 34 56 78", "Claire DUPONT"),
        ("Mary Ann McKay MBA", "Mary Ann McKay"),
        ("Berg, Maria\nLeeds", "Berg, Maria"),
        ("Íñigo de la Peña", "Íñigo de la Peña"),
        ("CURRICULUM VITAE\nJane Cook\nYork", "Jane Cook"),
        ("Mark Price\n07700 900123", "Mark Price"),
        ("Sofia Santiago\nNew Malden", "Sofia Santiago"),
        ("Ann Driver\nann.driver@example.org", "Ann Driver"),
        ("Depot Manager | Maria Berg", "Maria Berg"),
        ("# Senior Data Scientist\nPriya Nair · Bengaluru · pn20@example.org", "Priya Nair"),
        ("# Turning Data Into Growth\n## Tomas Reyk\ntr@example.org", "Tomas Reyk"),
        ("# Inspiring Young Minds\nRosa Quintero\npost@example.org", "Rosa Quintero"),
        ("Marketing Maven\nJo Reyk\njo.marketing@example.org", "Jo Reyk"),
        ("Hays Talentwerk\nMaria Berg\nmberg@example.org", "Maria Berg"),
        ("J O N A S K E W\njon.askew@example.org", "JON ASKEW"),
        ("A O I F E    O ' B R I E N", "AOIFE O'BRIEN"),
        ("KOFI\nLINDQVIST\nkofi@example.org", "KOFI LINDQVIST"),
        ("Vorname: Jörg\nNachname: Maier", "Jörg Maier"),
        ("Contact\nmina.holm@example.org\n\nSkills\nExcel\n\nMina Holm\nChemist", "Mina Holm"),
        ("Name: Will Driver\nKelder Vantongeren", "Will Driver"),
    ],
)
def test_the_name_is_found(tmp_path, top, name):
    applicant = read(tmp_path, top)
    assert (applicant.name, applicant.warnings) == (name, ())
    assert not any(name in line.text for line in applicant.evidence.values())


@pytest.mark.parametrize(
    "top",
    [
        "# Warehouse Operations Manager\nmk84@example.org",
        "Kelder Vantongeren\nBo Lind\npost@example.org",
        "Will Power\nNether Poppleton\npost@example.org",
        "# [Your name]\npost@example.org",
        "M A R I T O Y E L A R A N\npost@example.org",
        "# Quality Solutions\nmaria.berg@example.org",
        "post@example.org",
    ],
)
def test_an_uncertain_name_signs_nothing_and_the_top_lines_stay(tmp_path, top):
    applicant = read(tmp_path, top)

    cv, letter = unchanged_cv(OriginalCv(applicant)), as_letter(applicant, ())

    assert (applicant.name, [warning.code for warning in applicant.warnings]) == (None, ["unclear_name"])
    assert cv.text.startswith(top.removeprefix("# "))
    assert "title" not in {block.kind for block in (*cv.blocks, *letter)}
    assert next(iter(applicant.evidence.values())).text == "Experience"


def test_a_tagline_that_is_set_larger_is_not_the_name(tmp_path):
    pdf = Pdf().text(50, 60, "Safe Sites, On Time", size=30).text(50, 90, "Henrik Aas", size=14)
    pdf.text(50, 120, "post@example.org").text(50, 160, "Experience", bold=True)
    (tmp_path / "cv.pdf").write_bytes(pdf.text(50, 180, "Site Manager, Nordbygg, 2016 - 2024").bytes())
    assert read_applicant(tmp_path, ApplicantFiles(path="cv.pdf", cv="cv.pdf")).name == "Henrik Aas"
