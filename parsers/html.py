"""HTML as the plain text that a reader sees, and the text that it keeps from them."""

import re
from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser, LexborNode

UNSHOWN = ["head", "script", "style", "title", "template", "noscript", "xml"]
LINES = frozenset(
    [
        "address",
        "article",
        "aside",
        "caption",
        "center",
        "dd",
        "div",
        "dl",
        "dt",
        "fieldset",
        "figure",
        "footer",
        "form",
        "header",
        "li",
        "main",
        "nav",
        "section",
        "tr",
    ]
)
PARAGRAPHS = frozenset(
    ["p", "h1", "h2", "h3", "h4", "h5", "h6", "pre", "table", "ol", "ul", "hr", "blockquote"]
)
HIDING_STYLE = re.compile(
    r"display\s?:\s*none|visibility\s?:\s*hidden|(?<![\w-])opacity\s?:\s*0(?![.\d]*[1-9])"
    r"|(?:left|top|text-indent)\s?:\s*-\d{4}",
    re.IGNORECASE,
)
INVISIBLE = re.compile("[\u00ad\u034f\u200b\u2060\ufeff]")


@dataclass(frozen=True, slots=True)
class Page:
    text: str
    hidden: str


def to_text(html: str) -> str:
    return read(html).text


def may_hide(html: bytes) -> bool:
    """A quick test that is never false of a page with hidden text."""
    lowered = html.lower()
    return b"none" in lowered or b"hidden" in lowered


def read(html: str) -> Page:
    tree = LexborHTMLParser(html)
    tree.strip_tags(UNSHOWN, recursive=True)
    hidden = []
    for node in tree.css("[style]"):
        if HIDING_STYLE.search(node.attrs.sget("style")):
            hidden.append(node.text())
            node.remove(recursive=False)
    writer = _Writer()
    if tree.body:
        writer.write(tree.body)
    return Page(writer.result(), " ".join(" ".join(hidden).split()))


class _Writer:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.words: list[str] = []
        self.depth = 0

    def end_line(self, always: bool = False) -> None:
        line = " ".join("".join(self.words).split())
        self.words = []
        if line or (always and self.lines and self.lines[-1].strip("> ")):
            self.lines.append("> " * self.depth + line)

    def write(self, parent: LexborNode) -> None:
        for node in parent.iter(include_text=True):
            tag = node.tag
            if tag == "-text":
                self.words.append(node.text_content or "")
            elif tag == "br":
                self.end_line(always=True)
            elif tag in LINES or tag in PARAGRAPHS:
                self.end_line()
                self.depth += tag == "blockquote"
                self.write(node)
                self.end_line()
                self.depth -= tag == "blockquote"
                if tag in PARAGRAPHS:
                    self.end_line(always=True)
            else:
                self.write(node)

    def result(self) -> str:
        self.end_line()
        return "\n".join(self.lines).strip()
