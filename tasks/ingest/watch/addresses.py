"""Recognise a company's job board by any of its public addresses, alone or in a careers page."""

import html
import re
from urllib.parse import quote, unquote

from vouched.schemas.boards import Board, Vendor
from vouched.schemas.errors import UnreadableDocument

APIS: dict[Vendor, tuple[str, str]] = {
    "greenhouse": ("https://boards-api.greenhouse.io", "/v1/boards/{name}/jobs?content=true"),
    "lever": ("https://api.{region}lever.co", "/v0/postings/{name}?mode=json"),
    "ashby": ("https://api.ashbyhq.com", "/posting-api/job-board/{name}?includeCompensation=true"),
    "workable": ("https://apply.workable.com", "/api/v1/widget/accounts/{name}?details=true"),
    "personio": ("https://{name}.jobs.personio.de", "/xml?language=en"),
}
NAME = r"(?P<name>[\w%-](?:[\w.%-]*[\w%-])?)"
# The path of a vendor's API says what the reply will be, whichever host serves it.
ANY_HOST = r"(?P<host>[\w.-]+(?::\d+)?)"
ADDRESSES: list[tuple[Vendor, str]] = [
    ("greenhouse", rf"(?:job-)?boards\.(?:eu\.)?greenhouse\.io/embed/[\w/]+\?(?:[^\s\"'<>]{{0,200}}&)?for={NAME}"),
    ("greenhouse", rf"(?:job-)?boards\.(?:eu\.)?greenhouse\.io/(?!embed\b){NAME}"),
    ("greenhouse", rf"(?:boards-)?api\.(?:eu\.)?greenhouse\.io/v1/boards/{NAME}"),
    ("greenhouse", rf"{ANY_HOST}/v1/boards/{NAME}/jobs"),
    ("lever", rf"(?:jobs|api)\.(?P<region>(?:eu\.)?)lever\.co/(?:v0/postings/)?(?!v\d/){NAME}"),
    ("lever", rf"{ANY_HOST}/v0/postings/{NAME}"),
    ("ashby", rf"jobs\.ashbyhq\.com/(?!api/){NAME}"),
    ("ashby", rf"{ANY_HOST}/posting-api/job-board/{NAME}"),
    ("workable", rf"(?:apply|www)\.workable\.com/api/(?:v\d/)?(?:widget/)?accounts/{NAME}"),
    ("workable", rf"apply\.workable\.com/(?!(?:j|api)/){NAME}"),
    ("workable", r"(?!(?:www|apply|jobs|help|resources)\.)(?P<name>[\w-]+)\.workable\.com(?![\w.-])"),
    ("workable", rf"{ANY_HOST}/api/v1/widget/accounts/{NAME}"),
    ("personio", r"(?P<name>[\w-]+)\.jobs\.personio\.(?:de|com)(?![\w.-])"),
]
PATTERNS = [(vendor, re.compile(rf"(?P<scheme>https?:)?//{address}", re.IGNORECASE)) for vendor, address in ADDRESSES]
ADDRESS_IN_PAGE = re.compile(r"(?:https?:)?//[^\s\"'<>]{1,500}")
WORKABLE_WIDGET = re.compile(r"whr_embed\(\s*(\d+)")
NOT_WATCHED = {
    "smartrecruiters.com": "SmartRecruiters forbids programs to read its lists of jobs",
    "recruitee.com": "Recruitee gives its lists of jobs only to those who have the employer's key",
}
INSTEAD = "Save the postings that interest you into jobs/"


def board_at(address: str) -> Board | None:
    for vendor, pattern in PATTERNS:
        if found := pattern.match(address):
            parts = found.groupdict()
            # Only Lever tells capitals from small letters.
            name = unquote(parts["name"]) if vendor == "lever" else unquote(parts["name"]).lower()
            origin, path = APIS[vendor]
            if (host := parts.get("host", "").lower()) and not origin.endswith(f"//{host}"):
                origin = f"{parts['scheme'] or 'https:'}//{host}"
            api = (origin + path).format(name=quote(name, safe=""), region=parts.get("region", "").lower())
            return Board(vendor=vendor, name=name, api=api)
    return None


def boards_in_page(markup: str) -> tuple[Board, ...]:
    """Those that its links, frames and scripts name. If there is none, the error says why."""
    addresses = ADDRESS_IN_PAGE.findall(html.unescape(markup).replace("\\/", "/").replace("\\u0026", "&"))
    addresses += [f"//apply.workable.com/{account}" for account in WORKABLE_WIDGET.findall(markup)]
    if boards := tuple(dict.fromkeys(filter(None, map(board_at, addresses)))):
        return boards
    for address in addresses:
        refuse_unwatchable(address)
    raise UnreadableDocument(
        "it is not a feed, and names no board on Greenhouse, Lever, Ashby, Workable or Personio. If one of its jobs "
        "leads to such a board, watch that address"
    )


def refuse_unwatchable(address: str) -> None:
    for domain, reason in NOT_WATCHED.items():
        if re.match(rf"(?:https?:)?//(?:[\w-]+\.)*{re.escape(domain)}(?![\w.-])", address, re.IGNORECASE):
            raise UnreadableDocument(f"{reason}, so Vouched does not watch it. {INSTEAD}")
