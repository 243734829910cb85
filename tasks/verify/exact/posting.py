"""What a letter says of the employer or the job may take its names and figures from the posting."""

from vouched.tasks.text.links import without_addresses
from vouched.tasks.text.quantities import plain_digits
from vouched.tasks.verify.claims.aliases import respelled
from vouched.tasks.verify.claims.arithmetic import figures_in, stating
from vouched.tasks.verify.claims.case import ClaimInContext, quoted
from vouched.tasks.verify.claims.names import has_name, names_in

FORMS_OF_ADDRESS = "Mr Mrs Ms Mx Dr Sir Madam Hiring Manager Team Committee"


def not_in_posting(case: ClaimInContext) -> str | None:
    if new := unknown_of_employer(case):
        return f"It says {quoted(new)} of the employer or the job, which its lines of the posting do not."
    return None


def unknown_of_employer(case: ClaimInContext) -> list[str]:
    """The names and figures in those parts that none of its lines has."""
    cited = [line.text for line in case.sources.rests_on(case.proposal).values()]
    lines = [plain_digits(text) for text in (*cited, case.sources.brief.heading)]
    new = []
    for part in case.of_employer:
        text = respelled(without_addresses(plain_digits(part)), lines)
        names = names_in(case, text if case.proposal.text.startswith(part) else f"of {text}")
        new += [name for name in names if not any(has_name(f"{line} {FORMS_OF_ADDRESS}", name) for line in lines)]
        numbers = (figure for figure in figures_in(text) if figure.spelling.lower() != "one")
        new += [figure.spelling for figure in numbers if not any(stating(figure, text, line) for line in lines)]
    return new
