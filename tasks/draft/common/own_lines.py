"""Quote some of the applicant's lines as a list."""

from collections.abc import Iterable
from itertools import groupby

from vouched.schemas.applicants import Applicant, cv_index
from vouched.schemas.drafts import Block, Claim


def under_their_roles(applicant: Applicant, ids: Iterable[str]) -> list[Block]:
    """In the CV's order, each under the first line of its role's heading, if it has one."""
    evidence, blocks = applicant.evidence, []
    for role, run in groupby(sorted(ids, key=cv_index), lambda key: applicant.entry_heading(key)[:1]):
        levels = dict.fromkeys(run, 1 + len(role)) | dict.fromkeys(role, 1)
        for key in sorted(levels, key=cv_index):
            blocks.append(Block(kind="bullet", level=levels[key], claims=(Claim.verbatim(evidence[key]),)))
    return blocks
