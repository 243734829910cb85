"""Check an edited file in code, and say what that found of one of its sentences."""

import re
from collections.abc import Sequence

from vouched.schemas.documents import Lines
from vouched.schemas.drafts import CheckedClaim
from vouched.tasks.verify.any_document import DocumentCheck
from vouched.tasks.verify.bids.placeholders import without_placeholders
from vouched.tasks.verify.claims.sources import Sources
from vouched.tasks.verify.doubts.kinds import stays_in_role
from vouched.tasks.verify.given_files import LONGEST_CLAIM, MOST_CLAIMS

NOTHING_TO_CHECK = "It reads as a heading, a date, a blank or a courtesy, so it was not checked."
NO_EVIDENCE = "Your CV is not where the last run found it, so this was not checked."
TOO_LONG = "The file is too long to be checked."
WORST_FIRST = ("unsupported", "unchecked", "supported")


class FileCheck:
    """The check of one file. `otherwise` is the reason to give for a sentence that it has no claim for."""

    def __init__(self, claims: Sequence[CheckedClaim], otherwise: str = NOTHING_TO_CHECK) -> None:
        self.claims, self.otherwise = tuple(claims), otherwise
        self._words = [(_words(claim.text), claim) for claim in claims]

    def of(self, text: str) -> CheckedClaim:
        """The check joins the lines of a role's heading, and splits a sentence at a blank. The worst finding counts."""
        words = _words(text)
        same = [claim for other, claim in self._words if other == words]
        wholes = [claim for other, claim in self._words if words.strip() and words in other and " | " in claim.text]
        parts = [claim for other, claim in self._words if other.strip() and other in words]
        if not (found := same or wholes or parts):
            return CheckedClaim(text=text, status="unchecked", reason=self.otherwise, evidence=())
        worst = min(found, key=lambda claim: WORST_FIRST.index(claim.status))
        if worst.status == "supported" and not (same or wholes):  # That a part is borne out says nothing of the rest.
            return CheckedClaim(text=text, status="unchecked", reason=self.otherwise, evidence=())
        return worst.having(text=text)


def check_in_code(lines: Lines, new: set[str], sources: Sources, verdicts: Sequence[CheckedClaim]) -> FileCheck:
    """Of the `new` sentences among the lines. A fact-checker's verdict holds while a sentence and its lines stay."""
    if len(lines) > MOST_CLAIMS or max(len(line.text) for line in lines) > LONGEST_CLAIM:
        return FileCheck((), TOO_LONG)
    # "There I trained 20 staff" is held to the role of the sentences before it, so those are needed too.
    parts, needs_all = without_placeholders(lines), any(map(stays_in_role, new))
    settled = {part.text for part in parts if not (needs_all or any(part.text in text for text in new))}
    check = DocumentCheck(sources)
    check.add(parts, settled)
    decided = {(claim.text, claim.evidence): claim for claim in verdicts}
    claims = (decided.get((it.text, it.evidence), it) if it.status == "unchecked" else it for it in check.claims)
    return FileCheck(list(claims))


def _words(text: str) -> str:
    return " " + " ".join(re.findall(r"[\w%$€£+#]+", text.casefold())) + " "
