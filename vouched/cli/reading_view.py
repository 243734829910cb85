"""What `vouched read` shows a person."""

from datetime import date
from typing import Any

from rich.console import Console
from rich.table import Table

from vouched.cli.terminal import plain
from vouched.reports.wording import counted
from vouched.schemas.documents import MEANINGS

STYLES = {"name": "bold", "section": "bold cyan", "entry": "bold", "heading": "bold"}
FACTS = ("name", "email", "title", "organisation", "place", "work_mode", "pay", "deadline", "how_to_apply")


def show_reading(console: Console, reading: dict[str, Any]) -> None:
    """The lines first, so that what was made of them is what stays on the screen."""
    lines = _grid(console, counted(len(reading["lines"]), "line"))
    for line in reading["lines"]:
        label = "flagged" if line["flagged"] else line["section"] if line.get("part") == "section" else ""
        text = plain("• " * (line["kind"] == "bullet") + line["text"], STYLES.get(line.get("part", line["kind"]), ""))
        text += plain("".join(f" <{link['url']}>" for link in line["links"]), "dim not bold")
        lines.add_row(label or (f"page {line['page']}" if line["page"] else ""), text)
    console.print(lines)

    facts = _grid(console, "Understood")
    for name in (name for name in FACTS if name in reading):
        facts.add_row(name.replace("_", " "), plain(reading[name]) if reading[name] else plain("not found", "dim"))
    if (reading.get("deadline") or "9999") < date.today().isoformat():
        facts.add_row("closed", plain("the deadline has passed, so it would be scored but not shortlisted", "yellow"))
    for number, role in enumerate(reading.get("experience", []), 1):
        said = " · ".join(role[key] or f"no {key} found" for key in ("title", "organisation", "dates"))
        bullets = plain(f" ({counted(len(role['bullets']), 'bullet')})", "dim")
        doubts = " and ".join(doubt["about"] for doubt in reading["doubts"] if doubt["role"] == number)
        check = plain(f" Check the {doubts}." if doubts else "", "yellow")
        facts.add_row(f"role {number}", plain(said) + bullets + check)
    for requirement in reading.get("requirements", []):
        facts.add_row(requirement["priority"], plain(requirement["text"]))
    if reading.get("requirements") == []:
        facts.add_row("requirements", plain("none found, so this brief would not be scored", "yellow"))
    for name in (name for name in ("skills", "key_terms") if reading.get(name)):
        facts.add_row(name.replace("_", " "), plain(", ".join(reading[name])))
    for code in reading["warnings"]:
        facts.add_row("warning", plain(f"{code}: {MEANINGS[code]}", "yellow"))
    console.print(facts)


def _grid(console: Console, title: str) -> Table:
    console.print()
    console.print(plain(title, "bold underline"))
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", min_width=12, no_wrap=True)
    grid.add_column(overflow="fold")
    return grid
