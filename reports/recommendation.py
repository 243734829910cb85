"""Say whether to apply and why, in a sentence. The ranking and an application's report both lead with it."""

from typing import Literal, NamedTuple

from vouched.reports.wording import preference_reason
from vouched.schemas.matches import MUSTS_FOR_STRONG, STRONG, Match
from vouched.schemas.results import Application

Tone = Literal["yes", "maybe", "no"]
LONGEST_QUOTE = 90
LEVEL_WORTH_SAYING = 8
"""The points that a job has to lose for its level before the advice mentions it."""


class Recommendation(NamedTuple):
    """Whether to apply, and why. As a string, it is one sentence."""

    tone: Tone
    answer: str
    reason: str

    def __str__(self) -> str:
        return f"{self.answer}: {self.reason}."


CLOSED = Recommendation("no", "Too late to apply", "this posting has closed")
BIDS: dict[str, tuple[Tone, str]] = {
    "bid": ("yes", "Worth a bid"),
    "clarify": ("maybe", "Ask before you bid"),
    "no-bid": ("no", "Better not to bid"),
}


def recommend(application: Application) -> Recommendation:
    """For a whole application, not a `Summary`. What stands in the way comes before how well it fits."""
    if application.status == "closed":
        return CLOSED
    if not application.in_folder:
        return Recommendation("maybe", "Check that it is still open", "this posting is no longer in your folder")
    if application.unwanted:
        return Recommendation("no", "Not what you are looking for", preference_reason(application.unwanted))
    if application.score is None:
        why = "Vouched could not read it or your CV" if application.error else "Vouched found no requirements in it"
        return Recommendation("maybe", "Read it yourself", why)
    if application.verdict is None:
        return Recommendation("maybe", "Read it yourself", "it or your CV is not in English, so the score says little")
    if application.verdict == "ineligible":
        barring = (match for match in application.requirements if _is_firm(match) and match.status == "missing")
        condition = next(map(_quoted, barring), "a condition")
        return Recommendation("no", "Ruled out", f"it insists on {condition}, which your documents do not meet")
    if application.setting != "job" and application.analysis and application.analysis.recommendation:
        return Recommendation(*BIDS[application.analysis.recommendation], "the analysis gives the reasons")
    return _by_fit(application)


def _by_fit(application: Application) -> Recommendation:
    required = [match for match in application.requirements if match.priority != "nice" and not match.is_trait]
    unmet = sorted((match for match in required if match.status != "met"), key=lambda match: not _is_firm(match))
    shown, obstacle = _shown(len(required) - len(unmet), len(required)), _obstacle(application, unmet)
    is_only_unproven = not obstacle and all(match.status in ("unclear", "partial") for match in unmet)
    if application.verdict == "weak" and unmet and is_only_unproven and not _is_other_work(application):
        reason = f"Vouched could not tell whether you meet {len(unmet)} of the {len(required)} things that it requires"
        return Recommendation("maybe", "Read it yourself", reason)
    if application.verdict == "weak":
        return Recommendation("no", "Probably not worth applying", _why_weak(application, obstacle or shown))
    if application.verdict == "strong":
        return Recommendation("yes", "Worth applying", f"{shown}, though {obstacle}" if obstacle else shown)
    is_short_of_proof = len(required) - len(unmet) < MUSTS_FOR_STRONG * len(required)
    if (application.score or 0) >= STRONG and is_short_of_proof and not obstacle:
        return Recommendation("maybe", "Apply if you can show more", f"it is your kind of work, but so far {shown}")
    return Recommendation("maybe", "Worth a look", f"{shown}; the catch is that {obstacle}" if obstacle else shown)


def _shown(met: int, required: int) -> str:
    if not required:
        return "it requires nothing that a CV could prove"
    if required == 1:
        return f"your documents {'show' if met else 'do not show'} the one thing that it requires"
    share = "all" if met == required else met or "none"
    return f"your documents show {share} of the {required} things that it requires"


def _obstacle(application: Application, unmet: list[Match]) -> str:
    """The gravest: a firm condition, the job's level, or something required that is missing. Empty if there is none."""
    if unmet and _is_firm(unmet[0]):
        return f"it insists on {_quoted(unmet[0])}, which is not proven"
    for part in application.working:
        if part.name == "Level" and -part.value * part.weight >= LEVEL_WORTH_SAYING:
            return f"it looks {'above' if 'above' in part.working.partition(':')[0] else 'below'} your level"
    if missing := next((match for match in unmet if match.status == "missing"), None):
        return f"{_quoted(missing)} is missing from your CV"
    return ""


def _why_weak(application: Application, reason: str) -> str:
    return f"it is unlike your work so far, and {reason}" if _is_other_work(application) else reason


def _is_other_work(application: Application) -> bool:
    return any(part.name == "Field" and part.value < 0.5 for part in application.working)


def _is_firm(match: Match) -> bool:
    return match.priority == "knockout"


def _quoted(match: Match) -> str:
    text = match.text.strip(" .;")
    return f"“{text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE].rsplit(' ', 1)[0] + '…'}”"
