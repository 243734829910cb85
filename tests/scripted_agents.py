"""Scripted answers about the sample CV and posting. They test the plumbing and the guards, not a model."""

import re

from tests.scripted_specialists import SPECIALIST_MARKS, SPECIALISTS

ROLE_MARKS = {
    "quality_gate": "You rate another agent",  # First, since its prompt holds the other agent's.
    "parser": "You mark up the structure",
    "analyst": "You analyse a brief",
    "surveyor": "You survey",
    "matcher": "You judge whether",
    "writer": "You tailor a CV",
    "mender": "You mend sentences",
    "form_writer": "You answer the questions",
    "form_reviewer": "You are the recruiter",
    "questionnaire_writer": "You fill in a buyer's questionnaire",
    "questionnaire_reviewer": "You evaluate one bidder's answers",
    "coach": "You prepare an applicant",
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
    return {"sections": [], "roles": [], "name": "", "skills": ["Python", "Fortran"]}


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
    if "<your_cv>" in prompt:
        return {"changes": []}
    invoicing, staff = line(prompt, "Built the invoicing"), line(prompt, "Trained 20 staff")
    return {
        "cv": [
            "## Summary",
            f"Engineer who built an invoicing service in Python and PostgreSQL. [{invoicing}]",
            "## Experience",
            f"### {line(prompt, 'Senior Engineer, Tallow')}",
            f"- {invoicing}",
            f"- Trained twenty staff on the runbook. [{staff}]",
            f"- {line(prompt, 'migration of 17')}",
        ],
        "letter": [
            "I am applying for the Backend Engineer role. [] "
            f"You move parcels for small shops. [{line(prompt, 'We move parcels')}]",
            f"At Tallow Systems I built the invoicing service in Python. [{invoicing}]",
        ],
    }


def writer_closing_with(text, *cited):
    """Asked to revise, it replaces the letter's last sentence."""

    def closing(prompt):
        written = f"{text} [{' '.join(line(prompt, words) for words in cited)}]"
        if "<your_cv>" in prompt:
            return {"changes": [{"passage": re.findall(r"\((S\d+)\)", prompt)[-1], "text": written}]}
        answer = writer(prompt)
        return answer | {"letter": [*answer["letter"], written]}

    return closing


def mender_writing(text, *cited):
    """Puts one sentence in place of each that was rejected."""

    def mending(prompt):
        written = f"{text} [{' '.join(line(prompt, words) for words in cited)}]"
        return {"changes": [{"passage": key, "text": written} for key in re.findall(r"^(S\d+):", prompt, re.MULTILINE)]}

    return mending


def writer_echoing_notes(prompt):
    answer = writer(prompt)
    if "changes" in answer:
        return answer
    notes = "\n".join(re.findall(r"<(?:other_)?notes>\n(.*?)\n</", prompt, re.DOTALL)).splitlines()
    echoes = [re.sub(r"^(?:(N\d+) )?(.*)", r"\2 [\1]", note) for note in notes]
    return {"cv": answer["cv"][2:], "letter": [*answer["letter"], " ".join(echoes)]}


def inventing_writer(prompt):
    answer = writer(prompt)
    if "changes" in answer:
        return answer
    invoicing, staff = line(prompt, "Built the invoicing"), line(prompt, "Trained 20 staff")
    terraform, role = line(prompt, "Terraform"), line(prompt, "Senior Engineer, Tallow")
    cv = [
        "## Summary",
        f"Engineer who built the invoicing service at Globex. [{invoicing}]",
        "## Experience",
        f"### Chief Engineer, Globex [{role}]",
        f"- Built the invoicing service in Python and Postgres, saving $2M. [{invoicing}]",
        f"- Trained forty-five staff on the runbook. [{staff}]",
    ]
    lies = [
        f"I built the invoicing service, described at https://invented.example/me. [{invoicing}]",
        f"I built the invoicing service with Terraform. [{invoicing} {terraform}]",
        f"I would bring my Terraform mastery. [{terraform}]",
        "I trained staff at Globex. [C999]",
    ]
    return {"cv": cv, "letter": [*answer["letter"], " ".join(lies)]}


def form_writer(*paragraphs):
    """Gives the same answer to every question. Words in braces stand for the id of their line."""

    def writing(prompt):
        cited = [with_ids(prompt, text) for text in paragraphs]
        return {"answers": [{"question": key, "paragraphs": cited} for key in ids(prompt, "Q")]}

    return writing


def with_ids(prompt, text):
    return re.sub(r"\{(.+?)\}", lambda found: re.search(rf"(?m)^([BCNG]\d+) .*{found[1]}", prompt)[1], text)


def coach(prompt):
    """Each part has one honest item, and then inventions."""
    staff, terraform = line(prompt, "Trained 20 staff"), line(prompt, "Terraform")
    likely = ["How did you train 20 staff?", "How did you train 45 staff?", "What did you build at Globex?"]
    said = {
        "Terraform": "I have not used Terraform. [{Terraform}] I contributed to a migration to k8s. [{17 services}]",
        "Cobol": "I have not used Cobol. [{Cobol}] I migrated 99 services. [{17 services}]",
    }
    return {
        "likely": [{"question": text, "posting": [terraform], "evidence": [staff]} for text in likely],
        "gaps": [
            {"gap": key, "say": with_ids(prompt, said[name])}
            for key, name in re.findall(r"(?m)^(G\d) \(\w+\) (Terraform|Cobol)", prompt)
        ],
        "to_ask": [
            {"question": text, "posting": [terraform]}
            for text in ("What do you manage with Terraform?", "Why did you close your 73 depots?")
        ],
    }


def approving_fact_checker(prompt):
    return {"unsupported": [], "supported": ids(prompt, "K")}


def refusing_fact_checker(prompt):
    return {"unsupported": [{"claim": key, "reason": "No."} for key in ids(prompt, "K")], "supported": []}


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
    "surveyor": lambda _: {},
    "matcher": matcher,
    "writer": writer,
    "mender": lambda _: {"changes": []},
    "fact_checker": approving_fact_checker,
    "reviewer": reviewer,
    "form_writer": form_writer("At Tallow Systems I trained 20 staff on the runbook. [{20 staff}]"),
    "form_reviewer": reviewer,
    "coach": coach,
    "coordinator": coordinator,
    "compressor": lambda _: {"points": ["Be brief."]},
    "quality_gate": lambda _: {"score": 8, "improvements": []},
    **SPECIALISTS,
}
