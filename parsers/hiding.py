"""Text that a message holds and does not show."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborNode, SelectolaxError

MAX_RULES = 200
MAX_PAPERS = 50
WHITE = (255, 255, 255)
UNKNOWN = (-999, -999, -999)
NAMED_COLOURS = {"white": WHITE, "black": (0, 0, 0)}

GONE = re.compile(
    r";(?:display:none|visibility:(?:hidden|collapse)|opacity:0?(?:\.0\d*|0)(?![.\d])"
    r"|color:(?:transparent|rgba\([\d,]+,0\))|(?:left|top|text-indent|margin-left):-\d{4}"
    r"|(?:max-)?(?:height|width):[01](?:px)?[;!](?=.*overflow:hidden)"
    r"|overflow:hidden(?=.*;(?:max-)?(?:height|width):[01](?:px)?[;!]))"
)
TINY = re.compile(r"(?:[0-2](?:\.\d+)?p[xt]|0?\.[01]\d*r?em|0[a-z%]*)$")
HINTS = (b"none", b"hidden", b"opacity", b"white", b"#f", b"255", b"transparent", b"background")
NUMBER_HINT = re.compile(rb": ?(?:-\d{4}|[0-2](?:\.\d+)?p[xt]|0?\.[01]\d*r?em)|size: ?0")
# Longer than the run in a flag emoji.
TAG_RUN = re.compile("[\U000e0020-\U000e007e]{7,}")
TAG_BASE = 0xE0000
MEDIA_QUERY = re.compile(r"@media[^{}]*+\{(?:[^{}]*+\{[^{}]*+\})*+[^{}]*+\}")

type Colour = tuple[int, ...]


class Look(NamedTuple):
    """None where an element leaves it to its parent."""

    gone: bool = False
    tiny: bool | None = None
    ink: Colour | None = None
    paper: Colour | None = None

    def within(self, outer: Look) -> Look:
        tiny = outer.tiny if self.tiny is None else self.tiny
        return Look(self.gone or outer.gone, tiny, self.ink or outer.ink, self.paper or outer.paper)

    def hides_on(self, paper: Colour | None) -> bool:
        faint = self.ink is not None and _alike(self.ink, paper or WHITE)
        return self.gone or bool(self.tiny) or faint


def may_hide(html: bytes) -> bool:
    """A quick test that spares most pages from being parsed."""
    lowered = html.lower()
    return any(hint in lowered for hint in HINTS) or NUMBER_HINT.search(lowered) is not None


def take_hidden(body: LexborNode, sheets: str) -> list[str]:
    """Remove the hidden text from the page, and return it."""
    _apply_rules(body, sheets)
    styled = body.css("[style],[hidden],[bgcolor],[background],font[color]")
    distinct = set(map(_look_of, styled))
    papers = [WHITE, *{look.paper for look in distinct if look.paper}][:MAX_PAPERS]
    if not any(look.hides_on(paper) for look in distinct for paper in papers):
        return []
    looks = {element.mem_id: _look_of(element) for element in styled}
    hidden: list[LexborNode] = []
    inherited = {body.mem_id: _look_of(body)}
    for node in body.traverse(include_text=True):
        if node.parent is None or (look := inherited.get(node.parent.mem_id)) is None:
            continue
        if not node.is_text_node:
            own = looks.get(node.mem_id)
            inherited[node.mem_id] = own.within(look) if own else look
        elif not node.is_empty_text_node and look.hides_on(look.paper):
            hidden.append(node)
    texts = [node.text_content or "" for node in hidden]
    for node in hidden:
        node.decompose()
    return texts


def take_invisible(text: str) -> tuple[str, str]:
    """The text without Unicode's tag characters, and what they spell. Only software sees them."""
    spelled = ("".join(chr(ord(tag) - TAG_BASE) for tag in run) for run in TAG_RUN.findall(text))
    return TAG_RUN.sub("", text), " ".join(spelled)


def _apply_rules(body: LexborNode, sheets: str) -> None:
    """Rules for other screen sizes are left out: they hide a second copy of what is shown."""
    rules = MEDIA_QUERY.sub("", sheets).split("}")[:MAX_RULES]
    for selector, _, style in (rule.replace("<!--", "").rpartition("{") for rule in rules):
        look = _look(style)
        if selector.strip() and (look.paper or look.hides_on(WHITE)):
            with suppress(SelectolaxError):
                for node in body.css(selector.strip()):
                    node.attrs["style"] = f"{style};{node.attrs.sget('style')}"[-2000:]


def _look_of(element: LexborNode) -> Look:
    get = (attributes := element.attributes).get
    if "hidden" in attributes:
        return Look(gone=True)
    return _look(get("style") or "", get("color"), get("bgcolor") or get("background"))


@lru_cache(maxsize=4096)
def _look(style: str, colour: str | None = None, background: str | None = None) -> Look:
    style = "".join(style[:2000].lower().split()).replace("!important", "")
    values = dict(rule.partition(":")[::2] for rule in style.split(";"))
    size = values.get("font-size")
    behind = values.get("background-color") or values.get("background") or background
    return Look(
        gone=GONE.search(f";{style};") is not None,
        tiny=None if size is None else TINY.match(size) is not None,
        ink=_colour(values.get("color") or colour),
        paper=UNKNOWN if "url(" in style else _colour(behind),
    )


def _colour(value: str | None) -> Colour | None:
    if not value or (value := value.lower()) in ("transparent", "inherit", "initial", "none"):
        return None
    if code := re.match(r"#([\da-f]{6}|[\da-f]{3})\b", value):
        digits = code[1] if len(code[1]) == 6 else "".join(2 * digit for digit in code[1])
        return tuple(bytes.fromhex(digits))
    if channels := re.match(r"rgba?\((\d{1,3}),(\d{1,3}),(\d{1,3})(,0\))?", value):
        return None if channels[4] else tuple(map(int, channels.groups()[:3]))
    return NAMED_COLOURS.get(value, UNKNOWN)


def _alike(ink: Colour, paper: Colour) -> bool:
    return ink != UNKNOWN and all(abs(a - b) < 12 for a, b in zip(ink, paper, strict=True))
