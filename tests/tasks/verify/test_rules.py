import pytest

from tests.samples import TODAY, applicant_from, brief_from, id_of
from vouched.schemas.documents import Line
from vouched.tasks.llm.views import PublicView
from vouched.tasks.verify.claims.proposals import Proposal
from vouched.tasks.verify.claims.sources import Sources
from vouched.tasks.verify.rules import first_objection

NOTES = (Line(text="Private: my boss is a bully."), Line(text="I want a shorter commute."))


@pytest.fixture
def objection(tmp_path):
    sources = Sources(applicant_from(tmp_path), PublicView.of(brief_from(tmp_path)), TODAY, NOTES)

    def check(text, *cited, kind="fact", place="letter"):
        lines = sources.applicant.evidence | sources.brief.lines
        return first_objection(Proposal(place, kind, text, tuple(id_of(lines, words) for words in cited)), sources)

    return check


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        ("I trained twenty staff.", "20 staff"),
        (
            "At Tallow Systems, I cut failed runs by 40 percent with a PostgreSQL invoicing service.",
            "invoicing service",
        ),
        ("Before Tallow Systems, I wrote stock reports in SQL.", "stock reports"),
        ("I wrote stock reports in SQL, a habit I would bring to the parcels your team moves.", "stock reports"),
        ("I contributed to moving 17 services to Kubernetes.", "migration"),
        ("My MBA at Aire University is in progress.", "MBA"),
        ("I trained 20 staff on the runbook at https://example.com/runbook.", "20 staff"),
    ],
)
def test_faithful_rewordings_pass(objection, text, cited):
    assert objection(text, cited) is None


@pytest.mark.parametrize(
    ("text", "cited", "reason"),
    [
        ("I trained 45 staff.", "20 staff", "number “45”"),
        ("I trained forty-five staff.", "20 staff", "number “forty-five”"),
        ("I trained 20% of staff.", "20 staff", "number “20%”"),
        ("I trained hundreds of staff.", "20 staff", "number “hundreds”"),
        ("I wrote stock reports, cutting errors by 40%.", "stock reports", "number “40%”"),
        ("I trained 20 staff at Birch Retail.", "20 staff", "name “Birch Retail”"),
        ("I trained 20 staff at Harbor Freightways.", "20 staff", "name “Harbor Freightways”"),
        ("Globex had me train 20 staff.", "20 staff", "name “Globex”"),
        ("Fastly engineer who trained 20 staff.", "20 staff", "name “Fastly”"),
        ("I trained 20 staff on terraform.", "20 staff", "name “terraform”"),
        ("As Senior Engineer, Data Science, I trained 20 staff.", "20 staff", "name “Data Science”"),
        ("I trained 20 staff in 北京.", "20 staff", "name “北京”"),
        ("C9 I trained 20 staff.", "20 staff", "name “C9”"),
        ("I trained 20 staff, see runbook.io.", "20 staff", "link “runbook.io”"),
        ("I trained 20 staff in one day.", "20 staff", "number “one day”"),
        ("I trained 2019 new staff members.", "20 staff", "2019"),
        ("I wrote stock reports for Sterling Quarry Logistics.", "stock reports", "name “Sterling"),
        ("Corning chose the stock reports that I wrote.", "stock reports", "may be a name"),
        ("I leveraged SQL to write stock reports.", "stock reports", "cliché “leveraged”"),
        ("I led the migration of 17 services.", "migration", "“led” claims more"),
        ("I hold an MBA from Aire University.", "MBA", "qualifier “in progress”"),
        ("I calm angry customers and soothe staff tempers.", "20 staff", "Most of what it says"),
        ("I trained 20 staff for [company].", "20 staff", "placeholder"),
        ("I trained 20 staff on the", "20 staff", "not a whole sentence"),
        ("Wrote stock reports in SQL for 12 shops.", "stock reports", "copied out of its place"),
        ("I have a calm manner with customers.", "calm manner", "rests on no line of the applicant"),
    ],
)
def test_unfaithful_facts_are_rejected(objection, text, cited, reason):
    assert reason in objection(text, cited)


@pytest.mark.parametrize(
    ("kind", "text", "reason"),
    [
        ("intent", "I would like to learn Terraform at Harbor Freightways.", None),
        ("intent", "I would be glad to discuss how my experience could help.", None),
        ("intent", "I would bring my Terraform mastery.", "about the applicant"),
        ("intent", "I have run large teams and would like to again.", "about the applicant"),
        ("intent", "I would like a shorter commute.", None),
        ("intent", "I would like to get away from a bully.", "marked as private"),
        ("intent", "I would need at least 60k.", "number “60k”"),
        ("intent", "Deep mastery of Terraform.", "no wish"),
        ("intent", "After years of Terraform, I am ready for this role.", "about the applicant"),
        ("intent", "A Terraform veteran, I would welcome a conversation.", "about the applicant"),
        ("intent", "I hope my experience, which includes Terraform, is useful.", "about the applicant"),
        ("intent", "I would be glad to discuss my experience in more detail.", None),
        ("intent", "I would welcome the chance to talk about how I can help.", None),
        ("intent", "I hope to hear from you, and thank you again for your time.", None),
        ("intent", "Please find the code at x.com/ada.", "link"),
        ("brief", "Your Terraform is familiar ground for me.", "about the applicant"),
        ("brief", "You ask for Terraform.", None),
        ("brief", "You ask for Terraform, which I used daily.", "about the applicant"),
        ("brief", "Strong experience with Terraform.", "without speaking to the employer"),
    ],
)
def test_another_label_cannot_carry_a_fact(objection, kind, text, reason):
    found = objection(text, "Terraform", kind=kind)
    assert found is None if reason is None else reason in found


def test_a_reworded_bullet_keeps_its_link_and_its_substance(objection):
    assert "linked words “runbook”" in objection("Trained 20 staff.", "20 staff", place="bullet")
    assert "leaves out most" in objection("Built a service.", "invoicing service", place="bullet")
