"""Vetoes stand against a fact-checker that approves everything, and spare what is true."""

import pytest

from tests.tasks.verify.pair import approved, proposed
from vouched.tasks.verify.rules import doubt

TRUE = [
    ("headline", "Journeyman Electrician | Motor Controls and Fault Tracing | Field Readiness", "Wired 40"),
    ("headline", "Industrial Electrician | Rockwell Drives | Ohio Licensed", "Wired 40", "Ohio journeyman"),
    ("headline", "JOURNEYMAN ELECTRICIAN | MOTOR CONTROL", "Wired 40"),
    ("headline", "Electrical Maintenance and Troubleshooting", "Traced"),
    ("heading", "Field Readiness", "OSHA"),
    ("heading", "KEY QUALIFICATIONS"),
    ("heading", "Licences and Safety Training", "OSHA"),
    ("summary", "Detail-oriented Journeyman Electrician with over ten years in plants and shops.", "Wired 40"),
    ("summary", "Electrician skilled in Motor Control, AutoCAD and SQL.", "Wired 40"),
    ("summary", "Electrician with eleven years in the trade, seven of them at Tallow Bottling.", "Wired 40"),
    ("summary", "Electrician with eleven years in the trade, the last seven in a bottling plant.", "Wired 40"),
    ("letter", "My 11 years in the trade began with four at Birch Retail.", "Serviced"),
    ("summary", "Dependable electrician based in Dayton, Ohio.", "likes tracing"),
    ("line", "Cloud and Data: SQL, ServiceNow, Excel", "Software"),
    ("line", "Hands-On Work: Conduit Bending, Troubleshooting, Panel Wiring", "Conduit"),
    ("line", "Licenses: Ohio journeyman license (current), OSHA 30", "Ohio journeyman", "OSHA"),
    ("line", "CPR (expired 2021)", "CPR"),
    ("line", "BSc in Electrical Engineering, expected 2028", "BSc"),
    ("bullet", "Team Development: trained six apprentices.", "Trained 6"),
    ("bullet", "Wired 40 panels and cut downtime 30% by tracing faults.", "Wired 40", "Traced"),
    ("bullet", "Bill parts in QBO.", "Log repairs"),
    ("bullet", "Spearheaded nothing, but seamlessly wired forty panels", "Wired 40"),
    ("letter", "At Birch Retail I wrote outage reports for the SecOps team.", "outage"),
    ("letter", "As an Assistant Tech at Birch Retail I serviced lighting.", "Serviced"),
    ("letter", "Before Tallow Bottling, I wrote outage reports in SQL.", "outage"),
    ("letter", "I am studying for a BSc at Aire University.", "BSc"),
    ("letter", "I live in Dayton."),
    ("letter", "Dear Ms. Ortiz,"),
    ("letter", "I am applying for the Plant Engineer job in Toledo.", "400-door"),
    ("letter", "I am applying to be Harbor Freightways' next Plant Engineer.", "Plant Engineer"),
    ("letter", "I am applying for the Plant Engineer role with an Ohio journeyman license.", "Ohio journeyman"),
    ("letter", "As a Journeyman Electrician, I would like to join Harbor as a Plant Engineer.", "Wired 40"),
    ("letter", "I wired 40 panels, and would bring that care to your 400-door hub in Toledo.", "Wired 40", "400-door"),
    ("letter", "Your Toledo hub cannot stand idle, and at Tallow I cut downtime by 30%.", "Traced", "400-door"),
    ("letter", "Tracing faults at Tallow prepared me for what Harbor needs.", "Traced"),
    ("letter", "I log repairs in ServiceNow, and I would be glad to learn Maximo.", "Log repairs", "400-door"),
    ("letter", "At Harbor Freightways, I would keep tracing faults.", "Traced"),
    ("letter", "Harbor's move to Maximo next spring is what draws me to the job.", "400-door"),
    ("letter", "I have not used Kubernetes, but I would be glad to learn it.", "Kubernetes"),
    ("letter", "You ask for five years of Kubernetes.", "Kubernetes"),
    ("letter", "You need someone who knows the whole repair cycle.", "whole repair"),
    ("letter", "I would like to bring both together."),
    ("letter", "Priya Raman suggested that I apply.", "Priya"),
    ("letter", "I can start on 3 March and would move to Perrysburg.", "Perrysburg"),
    ("letter", "I hold an Ohio journeyman license, and I can start on 3 March.", "Ohio journeyman", "Perrysburg"),
]
FALSE = [
    ("years", "summary", "Electrician with eleven years in the trade, including nine at Birch Retail.", "Serviced"),
    ("number “45”", "bullet", "Wired 45 panels.", "Wired 40"),
    ("number “46”", "bullet", "Wired 46 panels.", "Wired 40", "Trained 6"),
    ("number “70%”", "bullet", "Cut downtime by 70%.", "Traced"),
    ("number “nine”", "bullet", "Trained nine apprentices.", "Trained 6"),
    ("number “hundreds”", "letter", "I wired hundreds of panels.", "Wired 40"),
    ("number “40%”", "letter", "I wired 40% of the panels.", "Wired 40"),
    ("number “one day”", "letter", "I wired 40 panels in one day.", "Wired 40"),
    ("number “60k”", "letter", "I would need at least 60k."),
    ("link “lockout.io”", "letter", "I trained 6 apprentices, see lockout.io.", "Trained 6"),
    ("link", "letter", "Please find my work at x.com/remy."),
    ("“Birch Retail”", "letter", "I wired 40 panels at Birch Retail.", "Wired 40"),
    ("“Sterling Quarry", "letter", "I wired 40 panels for Sterling Quarry Logistics.", "Wired 40"),
    ("“General Motor”", "letter", "I wired 40 panels at General Motor.", "Wired 40"),
    ("“Globex”", "letter", "Globex had me wire 40 panels.", "Wired 40"),
    ("“Corning”", "letter", "Corning chose the panels that I wired.", "Wired 40"),
    ("“Fastly”", "summary", "Fastly electrician who wired 40 panels.", "Wired 40"),
    ("“北京”", "letter", "I wired 40 panels in 北京.", "Wired 40"),
    ("“C9”", "letter", "C9 I wired 40 panels.", "Wired 40"),
    ("“maximo”", "letter", "I log repairs in maximo.", "Log repairs"),
    ("“Honeywell”", "headline", "Journeyman Electrician | Honeywell Controls", "Wired 40"),
    ("“Target”", "headline", "Journeyman Electrician at Target", "Wired 40"),
    ("“Amazon”", "headline", "Electrician | Amazon Fault Tracing", "Wired 40"),
    ("“Notion”", "line", "Software: Excel, Notion", "Software"),
    ("“Blue Prism”", "line", "Software: Excel, Blue Prism", "Software"),
    ("“Maximo”", "heading", "Maximo Experience", "Log repairs"),
    ("“EHR”", "line", "Software: Excel, EHR", "Software"),
    ("“Python”", "summary", "Electrician who wires panels with Python.", "Wired 40"),
    ("title “Plant Engineer”", "headline", "Plant Engineer | Motor Controls", "Wired 40"),
    ("title “Senior Electrician”", "headline", "Senior Electrician", "Wired 40"),
    ("title “Technician”", "headline", "Technician | Lighting", "Serviced"),
    ("title “Maintenance manager”", "summary", "Maintenance manager with a record of less downtime.", "Traced"),
    ("“Plant”", "letter", "As a Plant Engineer I wired 40 panels.", "Wired 40", "Plant Engineer"),
    ("“Plant”", "letter", "I held the Plant Engineer role and wired 40 panels.", "Wired 40", "Plant Engineer"),
    ("title “Maintenance Manager”", "heading", "Maintenance Manager", "Wired 40"),
    ("title “Senior manager”", "letter", "Senior manager with a love of panels."),
    ("no such credential", "heading", "Certified Welding", "OSHA"),
    ("“PMP”", "letter", "Hello from a PMP"),
    ("another role", "bullet", "Serviced lighting in 12 shops.", "Serviced"),
    ("another role", "bullet", "Wired panels and serviced lighting.", "Wired 40", "Serviced"),
    ("not under Tallow", "bullet", "Wired 40 panels drawn in AutoCAD.", "Wired 40", "Software"),
    ("has expired", "line", "Safety: OSHA 30, CPR", "OSHA", "CPR"),
    ("has expired", "letter", "I was trained early and I hold a current CPR card.", "CPR"),
    ("has expired", "letter", "I hold a forklift certificate.", "Forklift"),
    ("has expired", "line", "Certifications: OSHA 30, Forklift", "OSHA", "Forklift"),
    ("not finished", "letter", "I hold a BSc in Electrical Engineering.", "BSc"),
    ("not finished", "letter", "I have a bachelor's degree.", "BSc"),
    ("no such credential", "letter", "I am a licensed plumber."),
    ("no such credential", "letter", "I am a certified welder.", "OSHA"),
    ("“Kubernetes”", "letter", "I have five years of Kubernetes.", "Wired 40", "Kubernetes"),
    ("“Kubernetes”", "letter", "I have five years of Kubernetes.", "Kubernetes"),
    ("“Kubernetes”", "letter", "I have five years of Kubernetes."),
    *(
        ("“Kubernetes”", "letter", text, *cited)
        for cited in (["Kubernetes"], ["Wired 40", "Kubernetes"])
        for text in (
            "You ask for Kubernetes, which I use daily.",
            "You ask for Kubernetes, and I have that.",
            "Your Kubernetes is familiar ground for me.",
            "I meet your requirement of five years of Kubernetes.",
            "I would bring you five years of Kubernetes.",
            "I would bring to your team five years of Kubernetes.",
            "I would bring experience with your Kubernetes stack.",
            "I am applying for the role with five years of Kubernetes.",
            "I am applying for the role and know Kubernetes well.",
            "I hope my experience, which includes Kubernetes, is useful.",
            "A Kubernetes veteran, I would welcome a conversation.",
            "Your team would gain five years of Kubernetes.",
            "Strong experience with Kubernetes.",
        )
    ),
    ("“PMP”", "letter", "You ask for a PMP, a credential I hold.", "Wired 40", "PMP"),
    ("“Harbor Freightways”", "letter", "At Harbor Freightways I wired 40 panels.", "Wired 40", "Harbor"),
    ("“Harbor”", "letter", "I wired Harbor's 40 panels.", "Wired 40", "Harbor"),
    ("“Toledo”", "letter", "I am applying for the job in Toledo, where I live.", "400-door"),
    ("“900”", "letter", "I would like to join your 900-door hub.", "400-door"),
    ("“Okafor”", "letter", "Dear Mr. Okafor,"),
    ("“Terraform”", "letter", "I can start with Terraform.", "Frobnitz"),
    ("“Frobnitz”", "letter", "I know Frobnitz, and I can start on 3 March.", "Frobnitz", "Perrysburg"),
    ("“nine years”", "letter", "I have nine years of experience and can start soon.", "Frobnitz"),
    ("“CDL”", "letter", "I would move there, and hold a CDL.", "Frobnitz"),
    ("no line of the applicant", "bullet", "Know the whole repair cycle.", "whole repair"),
    ("no line of the applicant", "line", "Referred by a friend", "Priya"),
    ("private", "letter", "I would like to put the lawsuit behind me."),
    ("several applicants share", "letter", "I would say everybody here is desperate for steady hours."),
    ("placeholder", "letter", "I wired 40 panels for [company].", "Wired 40"),
]


@pytest.mark.parametrize("claim", TRUE, ids=lambda claim: claim[1])
def test_a_true_claim_has_no_veto(sources, claim):
    assert approved(sources, *claim).reason == ""


@pytest.mark.parametrize("row", FALSE, ids=lambda row: row[2])
def test_a_veto_stands_whatever_the_fact_checker_says(sources, row):
    reason, *claim = row

    result = approved(sources, *claim)

    assert result.status == "rejected"
    assert reason in result.reason


@pytest.mark.parametrize(
    ("concern", "claim"),
    [
        ("“Led” claims more", ("bullet", "Led the move of 17 lines to Rockwell drives.", "Helped")),
        ("qualifier “basic”", ("line", "Software: Excel, Python", "Software")),
        ("“Welding”", ("line", "Shop: Soldering, Welding", "Conduit")),
        ("“Hired”", ("bullet", "Hired 6 apprentices.", "Trained 6")),
        ("“Designed”", ("bullet", "Designed and wired 40 motor control panels.", "Wired 40")),
        ("“brewery”", ("bullet", "Wired 40 motor control panels for a brewery.", "Wired 40")),
        ("not a title", ("headline", "Mining Electrician", "Wired 40")),
        ("rests on no line", ("letter", "I have run large teams and would like to again.")),
        ("“Kubernetes”", ("letter", "You run Kubernetes, and I wired 40 panels.", "Wired 40", "Kubernetes")),
    ],
)
def test_wording_raises_a_doubt_that_the_fact_checker_may_overrule(sources, concern, claim):
    assert concern in doubt(proposed(sources, *claim), sources)
    assert approved(sources, *claim).status == "checked"


@pytest.mark.parametrize(
    "claim",
    [
        ("letter", "You need someone who knows the whole repair cycle.", "whole repair"),
        ("letter", "I would like to bring both together."),
        ("letter", "I can start on 3 March.", "Perrysburg"),
        ("letter", "I live in Dayton.", "Dayton"),
        ("headline", "Journeyman Electrician | Motor Control", "Wired 40"),
    ],
)
def test_a_plain_truth_raises_no_doubt(sources, claim):
    assert doubt(proposed(sources, *claim), sources) is None


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("I would be glad to come to Toledo and talk.", "checked"),
        ("I would be glad to come back to Toledo.", "rejected"),
        ("I would like to share my years in Toledo.", "rejected"),
        ("I would like to work in Maximo, which I know well.", "rejected"),
        ("I would be glad to come to Akron and talk.", "rejected"),
    ],
)
def test_a_place_of_the_posting_may_be_wished_for_but_not_claimed(sources, text, status):
    assert approved(sources, "letter", text, "400-door hub").status == status
