"""Text that an HTML message holds and does not show."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from selectolax.lexbor import LexborNode, SelectolaxError

MAX_RULES = 200
MAX_ANCESTORS = 40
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
MEDIA_QUERY = re.compile(r"@media[^{}]*+\{(?:[^{}]*+\{[^{}]*+\})*+[^{}]*+\}")

type Colour = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Look:
    """None where an element leaves it to its parent."""

    gone: bool = False
    tiny: bool | None = None
    ink: Colour | None = None
    paper: Colour | None = None

    @property
    def suspect(self) -> bool:
        faint = self.ink is not None and _alike(self.ink, self.paper or WHITE)
        return self.gone or bool(self.tiny) or faint


def may_hide(html: bytes) -> bool:
    """A quick test that spares most pages from being parsed."""
    lowered = html.lower()
    return any(hint in lowered for hint in HINTS) or NUMBER_HINT.search(lowered) is not None


def take_hidden(body: LexborNode, sheets: str) -> list[str]:
    """Remove the hidden text from the page, and return it."""
    _apply_rules(body, sheets)
    marked = body.css("[style],[hidden],font[color]")
    hidden: list[LexborNode] = []
    seen: set[int] = set()
    for element in marked:
        if _is_suspect(element) and element.mem_id not in seen:
            gone = _look_of(element).gone
            for node in element.traverse(include_text=True):
                seen.add(node.mem_id)
                if node.is_text_node and not node.is_empty_text_node and (gone or _is_unseen(node)):
                    hidden.append(node)
    texts = [node.text_content or "" for node in hidden]
    for node in hidden:
        node.decompose()
    return texts


def _apply_rules(body: LexborNode, sheets: str) -> None:
    """Rules for other screen sizes are left out: they hide a second copy of what is shown."""
    rules = MEDIA_QUERY.sub("", sheets).split("}")[:MAX_RULES]
    for selector, _, style in (rule.replace("<!--", "").rpartition("{") for rule in rules):
        look = _look(style)
        if selector.strip() and (look.suspect or look.paper):
            with suppress(SelectolaxError):
                for node in body.css(selector.strip()):
                    node.attrs["style"] = f"{style};{node.attrs.sget('style')}"[-2000:]


def _is_suspect(element: LexborNode) -> bool:
    attributes = element.attributes
    return "hidden" in attributes or _suspect_style(
        attributes.get("style") or "", attributes.get("color")
    )


@lru_cache(maxsize=4096)
def _suspect_style(style: str, colour: str | None) -> bool:
    return _look(style, colour).suspect


def _is_unseen(text: LexborNode) -> bool:
    """Size and colours are inherited, and the nearest element that sets each one decides."""
    tiny = ink = paper = None
    element = text.parent
    for _ in range(MAX_ANCESTORS):
        if element is None or not element.is_element_node:
            break
        look = _look_of(element)
        if look.gone:
            return True
        tiny = look.tiny if tiny is None else tiny
        ink, paper, element = ink or look.ink, paper or look.paper, element.parent
    return bool(tiny) or (ink is not None and _alike(ink, paper or WHITE))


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
