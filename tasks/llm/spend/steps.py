"""One kind of request that an application will make, as the budget counts it."""

from typing import NamedTuple, get_args

from vouched.schemas.findings import Domain
from vouched.schemas.settings import Tier

# The length of a capable model's answer, in tokens. A model's own lengths replace these once it has answered.
USUAL_ANSWER: dict[str, int] = {
    **{"parser": 170, "analyst": 150, "matcher": 150, "writer": 1200, "fact_checker": 100, "reviewer": 160},
    **{"coordinator": 320, "compressor": 200, "quality_gate": 100, "surveyor": 400},
    **{str(domain): 700 for domain in get_args(Domain)},
}


class Step(NamedTuple):
    """One agent's part in an application: how large its requests are, and how many."""

    role: str
    tier: Tier
    tokens_in: int
    tokens_out: int
    calls: int = 1
    is_repeated: bool = False
    """True for the steps that are taken again in each pass of the writing loop."""
    shared_by: str | None = None
    """The applicant or brief, if all of its pairs use the one answer."""
