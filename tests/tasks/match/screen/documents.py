"""Small fictional CVs and postings for the tests of screening."""

from tests.samples import CV


def posting(wanted, title="Backend Engineer", more=""):
    asked = "".join(f"- {text}\n" for text in wanted)
    return f"# {title}\n\nCity of Aire\n\n## Requirements\n\n{asked}\n{more}"


def cv_with(*bullets, title="Supervisor", since=2015, top="", more=""):
    work = "".join(f"- {text}\n" for text in bullets)
    role = f"### {title}, Ferrow Ltd\nJan {since} – Present\n\n{work}"
    return f"# Pia Norrgard\n\npia@example.org\n\n{top}\n\n## Experience\n\n{role}\n{more}"


def with_licences(*lines):
    return f"{CV}\n## Licenses\n\n" + "".join(f"- {line}\n" for line in lines)


def statuses(application):
    return [match.status for match in application.requirements]
