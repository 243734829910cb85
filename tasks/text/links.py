"""Find web and email addresses in running text."""

import re
from urllib.parse import urlsplit

from vouched.tasks.text.skills import is_skill, skill_names

ADDRESS = re.compile(
    r"(?:(?<![\w+.-])[a-z][a-z0-9+.-]{0,20}://|mailto:|javascript:)\S+|[\w.+-]{1,64}@\S+"
    r"|\b[\w-]{2,63}(?:\.[\w-]+){0,8}\.[a-z]{2,}\b(?:/\S*)?|\b[a-z]\.(?:com\b|[a-z]{2,}(?=/))\S*|(?<!\w)@\w{2,}",
    re.IGNORECASE,
)


def addresses(text: str) -> dict[str, str]:
    """Each address as it is written, by a form that is the same for all ways to write it. "Node.js" is none."""
    written = (found for found in ADDRESS.findall(text) if not _is_only_skills(found))
    return {
        re.sub(r"^(?:https?://|mailto:)?(?:www\.)?", "", found.lower()).rstrip(".,;:)/"): found for found in written
    }


def _is_only_skills(found: str) -> bool:
    """As "Node.js" and "Node.js/Express" are."""
    first, *rest = found.rstrip(".,;:)").split("/")
    return not re.search("[@:]", first) and bool(skill_names(first)) and all(map(is_skill, rest))


def without_addresses(text: str) -> str:
    for written in addresses(text).values():
        text = text.replace(written, "")
    return text


def web_address(text: str | None) -> str | None:
    """The text, if it is one http or https address with no password in it. Any other is unsafe to store as a link."""
    address = (text or "").strip()
    try:
        parts = urlsplit(address)
    except ValueError:
        return None
    is_plain = address.isprintable() and " " not in address and "@" not in parts.netloc
    return address if is_plain and parts.scheme in ("http", "https") and parts.hostname else None
