"""Scripted answers of the specialists and their coordinator, which are valid for any brief."""

import re

SPECIALIST_MARKS = {
    "technical": "You are the technical specialist",
    "risk": "You are the risk specialist",
    "cost": "You are the cost specialist",
    "timeline": "You are the timeline specialist",
    "bid_coordinator": "You coordinate four specialists",
}


def finding(summary, *lines, severity="high", category="other", **aspects):
    return {"lines": list(lines), "category": category, "summary": summary, "severity": severity, **aspects}


def specialist(summary, category, **aspects):
    """Cites the last line that it was given to read."""

    def agent(prompt):
        document = re.search(r"<document>\n(.*?)</document>", prompt, re.DOTALL)[1]
        last = re.findall(r"^(B\d+) ", document, re.MULTILINE)[-1]
        return {"findings": [finding(summary, last, category=category, **aspects)]}

    return agent


def bid_coordinator(prompt):
    cited = re.findall(r"^([A-Z]{4}-\d+) ", prompt, re.MULTILINE)[:2]
    return {
        "concerns": [{"text": "The scope is too open to price.", "findings": cited}] if cited else [],
        "recommendation": "clarify",
        "assessment": "The work suits a bid once the buyer has settled the scope.",
        "next_steps": ["Ask the buyer for the volumes."],
    }


SPECIALISTS = {
    "technical": specialist("No volumes are stated.", "unstated volume"),
    "risk": specialist(
        "The terms favour the buyer.", "liability", likelihood="medium", impact="Losses.", mitigation="Ask for a cap."
    ),
    "cost": specialist(
        "Support is unpriced.",
        "hidden cost",
        cost_type="recurring",
        estimated_impact="It erodes the margin.",
        questions=["Who pays for support?"],
    ),
    "timeline": specialist(
        "The schedule has no slack.", "tight schedule", dependencies="The award.", schedule_impact="A late start."
    ),
    "bid_coordinator": bid_coordinator,
}
