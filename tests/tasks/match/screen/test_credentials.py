import pytest

from tests.tasks.match.screen.documents import cv_with, statuses, with_licences


@pytest.mark.parametrize(
    ("wanted", "line"),
    [
        ("Valid CDL", "CDL (cancelled 2022)"),
        ("Valid CDL", "CDL - Voluntarily Surrendered"),
        ("Valid CDL", "CDL, not valid"),
        ("Valid CDL", "Former CDL holder"),
        ("Valid CDL", "CDL, 2012 – 2019"),
        ("Valid CDL", "CDL learner's permit"),
        ("Valid CDL; or work as a truck operator", "Forklift operator card, reach truck"),
        ("CISSP", "CISSP (Associate status)"),
        ("ACLS", "ACLS (out of date)"),
        ("ACLS", "ACLS needs renewing"),
        ("BLS certification", "BLS and ACLS (On Hold)"),
        ("BLS certification", "BLS, ACLS, PALS; all overdue"),
        ("Current RN license", "RN license, active, on probation"),
        ("Current RN license", "RN license, valid through 03/2022"),
        ("Current RN license", "RN license\n- Status: encumbered"),
        ("Current nursing license", "Certified Nursing Assistant license, active"),
        ("Current medical license", "Texas RN license, active"),
        ("Active electrician license", "Apprentice Electrician License, current"),
        ("Active real estate license", "Real Estate Certificate, 2020"),
        ("Certification in Medical Assisting", "Certified Emergency Nurse (CEN), current"),
        ("Project management certification", "Certified Food Handler"),
        ("AWS Solutions Architect certification", "AWS Certified Cloud Practitioner"),
        ("Active Secret clearance", "Secret clearance (debriefed 2021)"),
    ],
)
def test_another_credential_or_one_with_an_unknown_remark_is_not_met(screened, wanted, line):
    assert statuses(screened([wanted], with_licences(line))) in (["unclear"], ["partial"], ["missing"])


@pytest.mark.parametrize(
    ("wanted", "line"),
    [
        ("Valid CDL", "Class A CDL, Ohio, with hazmat and tanker endorsements"),
        ("Valid driver's license", "California Class C driver's license, clean record"),
        ("BLS certification", "Basic Life Support, American Heart Association (expires June 2028)"),
        ("BLS", "BLS (current), ACLS (cancelled)"),
        ("Current CPR card", "CPR and First Aid, American Red Cross, 2026"),
        ("Current RN license", "Registered Nurse, Texas Board of Nursing, License No. 884120"),
        ("Current RN license", "Texas RN license, multistate (Nurse Licensure Compact), active"),
        ("PMP certification", "Project Management Professional (PMP), PMI, 2021"),
        ("Active CPA license", "Certified Public Accountant, State of Michigan, since 2016"),
        ("Cyber Essentials certificate", "Cyber Essentials certificate"),
    ],
)
def test_the_same_credential_with_its_issuer_place_and_dates_is_met(screened, wanted, line):
    assert statuses(screened([wanted], with_licences(line))) == ["met"]


def test_the_remark_is_named(screened):
    [match] = screened(["Valid CDL"], with_licences("CDL (cancelled 2022)")).requirements

    assert "“cancelled 2022”" in match.reason


@pytest.mark.parametrize(
    ("more", "status"),
    [
        ("", "unclear"),
        ("## Summary\n\nRegistered nurse who likes home visits.", "unclear"),
        ("## Certifications\n\n- Texas RN license (expired 2022)", "missing"),
        ("## Summary\n\nLicensed RN.\n\n## Certifications\n\n- Texas RN license (expired 2022)", "missing"),
    ],
)
def test_a_job_title_is_no_licence(screened, more, status):
    cv = cv_with("Carried a caseload of 30 patients.", title="RN Case Manager", more=more)

    assert statuses(screened(["Current RN License"], cv)) == [status]


def test_a_lapsed_certificate_in_a_skill_leaves_the_skill(screened):
    cv = cv_with("Ran the shop on AWS.", more="## Certifications\n\n- AWS Certified Solutions Architect (expired 2022)")

    assert statuses(screened(["AWS"], cv)) == ["met"]


def test_work_with_a_card_does_not_outrank_its_entry(screened):
    cv = cv_with("Ran ACLS drills each month.", more="## Certifications\n\n- ACLS (out of date)")

    assert statuses(screened(["ACLS"], cv)) == ["unclear"]
