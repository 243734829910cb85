"""Scripted answers about the sample CV and posting. They test the plumbing and the guards, not a model."""

import re

from tests.scripted_specialists import SPECIALIST_MARKS, SPECIALISTS

ROLE_MARKS = {
    "quality_gate": "You rate another agent",  # First, since its prompt holds the other agent's.
    "parser": "You mark up the structure",
    "analyst": "You analyse a brief",
    "matcher": "You judge whether",
    "writer": "You tailor a CV",
    "fact_checker": "You check claims",
    "reviewer": "You are the hiring manager",
    "coordinator": "You advise an applicant",
    "compressor": "You condense the feedback",
    **SPECIALIST_MARKS,
}


def line(prompt, words):
    return re.search(rf"^([BC]\d+) .*{re.escape(words)}", prompt, re.MULTILINE)[1]


def ids(prompt, letter):
    return list(dict.fromkeys(re.findall(rf"^({letter}\d+) ", prompt, re.MULTILINE)))


def sentence(kind, text, *lines):
    return {"kind": kind, "text": text, "lines": list(lines)}


def in_turn(*scripts):
    """An agent that answers by each script once, and by the last from then on. A script may be its answer."""
    remaining = list(scripts)

    def agent(prompt):
        script = remaining.pop(0) if remaining[1:] else remaining[0]
        return script(prompt) if callable(script) else script

    return agent


def parser(prompt):
    return {"sections": [], "entry_lines": [], "skills": ["Python", "Fortran"]}


def analyst(prompt):
    asked = re.findall(r"^(B\d+) - (?!Health)", prompt, re.MULTILINE)
    particulars = {"organisation": "", "place": "", "pay": "", "deadline": None}
    return {
        "knockout": [],
        "nice": [],
        "must": asked,
        "key_terms": ["Python", "invoicing"],
        "chrome": [],
        **particulars,
    }


def matcher(prompt):
    calm = re.search(r"^(R\d+) A calm", prompt, re.MULTILINE)[1]
    met = {"status": "met", "lines": [line(prompt, "Trained 20 staff")]}
    missing = {"status": "missing", "lines": [], "reason": "No line shows it."}
    judged = {calm: met}
    for key, text in re.findall(r"^(R\d+) (.*) \[met]$", prompt, re.MULTILINE):
        judged[key] = {"status": "met", "lines": [line(prompt, "k8s" if "Kubernetes" in text else "invoicing service")]}
    return {"judgements": [{"requirement": key, **judged.get(key, missing)} for key in ids(prompt, "R")]}


def writer(prompt):
    invoicing, staff = line(prompt, "Built the invoicing"), line(prompt, "Trained 20 staff")
    opening = [
        sentence("intent", "I am applying for the Backend Engineer role."),
        sentence("brief", "You move parcels for small shops.", line(prompt, "We move parcels")),
    ]
    evidence = [sentence("fact", "At Tallow Systems I built the invoicing service in Python.", invoicing)]
    return {
        "order": [invoicing, staff],
        "leave_out": [line(prompt, "book club")],
        "reword": [{"line": staff, "text": "Trained twenty staff on the runbook."}],
        "summary": [
            {"text": "Engineer who built an invoicing service in Python and PostgreSQL.", "lines": [invoicing]}
        ],
        "letter": [{"sentences": opening}, {"sentences": evidence}],
    }


def writer_closing_with(text, kind="intent", *cited):
    def closing(prompt):
        answer = writer(prompt)
        answer["letter"].append({"sentences": [sentence(kind, text, *(line(prompt, words) for words in cited))]})
        return answer

    return closing


def writer_echoing_notes(prompt):
    answer, notes = writer(prompt), re.search(r"<notes>\n(.*)\n</notes>", prompt, re.DOTALL)
    echoes = [sentence("intent", note) for note in notes[1].splitlines()] if notes else []
    answer["summary"] = []
    answer["letter"].append({"sentences": echoes})
    return answer


def inventing_writer(prompt):
    invoicing, staff = line(prompt, "Built the invoicing"), line(prompt, "Trained 20 staff")
    terraform = line(prompt, "Terraform")
    answer = writer(prompt)
    answer["reword"] = [
        {"line": invoicing, "text": "Built the invoicing service in Python and Postgres, saving $2M."},
        {"line": staff, "text": "Trained forty-five staff on the runbook."},
        {"line": line(prompt, "Senior Engineer, Tallow"), "text": "Chief Engineer, Globex"},
    ]
    answer["leave_out"] = [invoicing]
    answer["summary"] = [{"text": "Engineer who built the invoicing service at Globex.", "lines": [invoicing]}]
    lies = [
        sentence("fact", "I built the invoicing service, described at https://invented.example/me.", invoicing),
        sentence("fact", "I built the invoicing service with Terraform.", invoicing, terraform),
        sentence("intent", "I would bring my Terraform mastery.", terraform),
        sentence("fact", "I trained staff at Globex.", "C999"),
    ]
    answer["letter"].append({"sentences": lies})
    return answer


def approving_fact_checker(prompt):
    return {"verdicts": [{"claim": key, "supported": True, "reason": ""} for key in ids(prompt, "K")]}


def reviewer(prompt):
    return {"score": 88, "criticism": ["The letter is thin on customers."]}


def coordinator(prompt):
    return {
        "assessment": "Worth sending. Most applicants earn 999 a day.",
        "concerns": [{"text": "Terraform is not in your CV.", "findings": ["GAP-001"]}],
        "next_steps": ["Add any infrastructure work."],
    }


HONEST = {
    "parser": parser,
    "analyst": analyst,
    "matcher": matcher,
    "writer": writer,
    "fact_checker": approving_fact_checker,
    "reviewer": reviewer,
    "coordinator": coordinator,
    "compressor": lambda _: {"points": ["Be brief."]},
    "quality_gate": lambda _: {"score": 8, "improvements": []},
    **SPECIALISTS,
}
