"""Take out of a page whatever its own styles hide. Style sheets at other addresses are never loaded."""

import re
from dataclasses import dataclass, replace

import css_inline
import tinycss2
from bs4 import BeautifulSoup, Comment, Tag
from tinycss2.color4 import Color, parse_color

from vouched.tasks.ingest.read.common.contrast import BLACK, SMALLEST_POINTS, WHITE, Colour, is_faint

NEVER_SHOWN = "script, style, svg, link, iframe, object, canvas"
SPOKEN_ATTRIBUTES = ("alt", "title", "aria-label", "content", "value", "placeholder")
BACKGROUNDS = ("background", "background-color", "background-image")
POINTS_IN = {"px": 0.75, "pt": 1.0, "rem": 12.0, "": 0.75}
FONT_SIZE = re.compile(r"(\d+(?:\.\d+)?|\.\d+)(px|pt|rem|em|%|)(?![\w.])")
SIZE_IN_SHORTHAND = re.compile(r"(?<![\w./])(\d+(?:\.\d+)?|\.\d+)(px|pt|rem|em|%|(?=/))")
FAR_OFF = re.compile(r"-(?:\d{4,}|[5-9]\d\d|\d{2,}(?:\.\d+)?(?=r?em|vw|vh))")
NO_SIZE = re.compile(r"(?:0|0?\.\d+|1)(?:px|pt)?|0\w*%?")
CLIPPED = re.compile(r"rect\((?:[01](?:px)?[, ]*){4}\)|inset\((?:50|100)%\)|circle\(0")
# The common frameworks' classes, whose style sheets a saved page does not have.
HIDING_CLASS = re.compile(r"(?<!\S)(?:hidden|d-none|sr-only|visually-hidden|screen-reader-text)(?!\S)")
SHOWN_ON_WIDE_SCREENS = re.compile(r"\b(?:sm|md|lg|xl)[:-](?:block|flex|grid|inline|table)")
# Page builders start a section at zero opacity and fade it in with a script.
FADES_IN = ("data-w-id", "data-aos", "data-framer-appear-id")


@dataclass(frozen=True)
class TextAppearance:
    """The colours and size that an element's text inherits. None is a colour that cannot be known."""

    ink: Colour | None = None
    ink_opacity: float = 1.0
    paper: Colour | None = WHITE
    points: float = 12.0
    is_invisible: bool = False

    @property
    def is_unreadable(self) -> bool:
        if self.is_invisible or self.points < SMALLEST_POINTS or self.ink_opacity < 0.1:
            return True
        return self.ink is not None and self.paper is not None and is_faint(self.ink, self.paper, self.ink_opacity)


@dataclass
class VisiblePage:
    """A page's visible body, and the text that was taken out of it."""

    body: Tag
    hidden: list[str]
    asides: list[str]
    """Comments and attributes."""


def visible_page(markup: str) -> VisiblePage:
    # A style sheet that is not loaded, or a rule for some screens only, may colour any text.
    root = TextAppearance(ink=None if re.search("stylesheet|@media|@import", markup, re.IGNORECASE) else BLACK)
    if re.search("<style", markup, re.IGNORECASE):
        markup = css_inline.inline(markup, load_remote_stylesheets=False, resolve_css_variables=True)
    soup = BeautifulSoup(markup, "lxml")
    for element in soup.select(NEVER_SHOWN):
        element.extract()
    _end_the_head(soup)
    asides = [str(comment) for comment in soup.find_all(string=lambda text: isinstance(text, Comment))]
    asides += [
        str(value)
        for element in soup.find_all(True)
        for name, value in element.attrs.items()
        if (name in SPOKEN_ATTRIBUTES or name.startswith("data-")) and " " in value
    ]
    asides += [element.extract().get_text(" ") for element in soup.select("head, noscript")]
    page = VisiblePage(soup.body or soup, [], asides)
    # Sites hide the whole body until a script has run, so only its colours count.
    for element in filter(None, [soup.html, soup.body]):
        root = replace(_appearance_of(element, _declarations(element), root), is_invisible=False)
    _prune(page.body, root, page.hidden)
    return page


def _end_the_head(soup: BeautifulSoup) -> None:
    """A page may leave out `</head>` and `<body>`. A browser then starts the body at the first element that cannot be
    in a head, but lxml does so only for the elements of HTML 4, and not for `<main>` or `<header>`."""
    first = soup.select_one("head > :not(title, meta, base, noscript, template)")
    if first and soup.head:
        body = soup.body or soup.new_tag("body")
        soup.head.insert_after(body)
        body.insert(0, first, *first.next_siblings)


def _prune(body: Tag, body_appearance: TextAppearance, hidden: list[str]) -> None:
    """Move hidden text from the page to `hidden`. Unclosed tags nest without limit, so this does not recurse."""
    pending = [(node, body_appearance) for node in reversed(body.contents)]
    while pending:
        node, appearance = pending.pop()
        if isinstance(node, Tag):
            style = _declarations(node)
            if _is_removed(node, style):
                hidden.append(" ".join(node.extract().find_all(string=True)))
            else:
                inherited = _appearance_of(node, style, appearance)
                pending += [(child, inherited) for child in reversed(node.contents)]
        elif appearance.is_unreadable and str(node).strip():
            hidden.append(str(node.extract()))


def _declarations(element: Tag) -> dict[str, str]:
    parsed = tinycss2.parse_declaration_list(str(element.get("style", "")), True, True)
    in_force = sorted((item for item in parsed if item.type == "declaration"), key=lambda item: item.important)
    return {item.lower_name: tinycss2.serialize(item.value).strip().lower() for item in in_force}


def _is_removed(element: Tag, style: dict[str, str]) -> bool:
    def has(pattern: re.Pattern[str], *names: str) -> bool:
        return any(pattern.match(style.get(name, "")) for name in names)

    fades_in = any(element.has_attr(name) for name in FADES_IN) or "animation" in style
    has_no_size = any(NO_SIZE.fullmatch(style.get(name, "")) for name in ("width", "height", "max-width", "max-height"))
    return (
        element.has_attr("hidden")
        or _has_hiding_class(element)
        or element.name == "template"
        or style.get("display") == "none"
        or (bool(re.fullmatch(r"0*(?:\.0\d*)?|\d%", style.get("opacity", "1"))) and not fades_in)
        or has(FAR_OFF, "left", "top", "right", "text-indent", "margin-left", "margin-top")
        or has(CLIPPED, "clip", "clip-path")
        or bool(re.search(r"scale\(0\)|translate[xy]?\(-\d{4}", style.get("transform", "")))
        or (has_no_size and style.get("overflow") in ("hidden", "clip"))
    )


def _has_hiding_class(element: Tag) -> bool:
    classes = " ".join(element.get_attribute_list("class"))
    return bool(HIDING_CLASS.search(classes)) and not SHOWN_ON_WIDE_SCREENS.search(classes)


def _appearance_of(element: Tag, style: dict[str, str], appearance: TextAppearance) -> TextAppearance:
    if ink := style.get("color") or str(element.get("color") or element.get("text") or ""):
        colour = parse_color(ink)
        if isinstance(colour, Color):
            appearance = replace(appearance, ink=_rgb(colour), ink_opacity=colour.alpha)
        elif ink not in ("inherit", "currentcolor", "unset"):
            appearance = replace(appearance, ink=None, ink_opacity=1.0)
    for paper in filter(None, [str(element.get("bgcolor", "")), *(v for k, v in style.items() if k in BACKGROUNDS)]):
        if re.search(r"url\(|gradient\(|var\(", paper):
            appearance = replace(
                appearance,
                paper=None,
                ink_opacity=1.0 if "text" in style.get("background-clip", "") else appearance.ink_opacity,
            )
            break
        colours = map(parse_color, tinycss2.parse_component_value_list(paper))
        if fill := next((found for found in colours if isinstance(found, Color) and found.alpha > 0.5), None):
            appearance = replace(appearance, paper=_rgb(fill))
    if size := FONT_SIZE.match(style.get("font-size", "")) or SIZE_IN_SHORTHAND.search(style.get("font", "")):
        unit = {"em": appearance.points, "%": appearance.points / 100}.get(size[2]) or POINTS_IN.get(size[2], 0)
        appearance = replace(appearance, points=float(size[1]) * unit)
    elif "font-size" in style:
        appearance = replace(appearance, points=TextAppearance.points)
    if "visibility" in style:
        appearance = replace(appearance, is_invisible=style["visibility"] in ("hidden", "collapse"))
    return appearance


def _rgb(colour: Color) -> Colour | None:
    try:
        red, green, blue = colour.to("srgb").coordinates
    except NotImplementedError:
        return None
    return 255 * (red or 0), 255 * (green or 0), 255 * (blue or 0)
