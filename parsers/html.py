"""HTML as the plain text that a reader sees, and the text that it keeps from them."""

import re
from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser, LexborNode

from parsers.hiding import take_hidden

# Deep nesting takes the parser quadratic time. New text is at the top, so the rest is left out.
MAX_TAGS = 30_000
MAX_QUOTE_MARKS = 10

UNSHOWN = ["head", "script", "style", "title", "template", "noscript", "xml"]
LINES = {"div", "tr", "li", "dt", "dd", "caption", "center", "address", "figure", "form"}
SECTIONS = {"article", "aside", "footer", "header", "main", "nav", "section", "table", "ul", "ol"}
PARAGRAPHS = {"p", "h1", "h2", "h3", "h4", "h5", "h6", "pre"}
BLOCKS = LINES | SECTIONS | PARAGRAPHS | {"blockquote"}
INVISIBLE = re.compile("[\u00ad\u034f\u200b\u2060\ufeff]|\u200c(?=\\s|$)")
RULE = "_" * 32


@dataclass(frozen=True, slots=True)
class Page:
    text: str
    hidden: str
    cut: bool = False


def to_text(html: str) -> str:
    return read(html).text


def read(html: str) -> Page:
    """Quoted lines begin with `> `, and the cells of a row have ` | ` between them."""
    if cut := len(html) > 3 * MAX_TAGS and html.count("<") > MAX_TAGS:
        html = "<".join(html.split("<", MAX_TAGS)[:-1])
    tree = LexborHTMLParser(html)
    sheets = " ".join(sheet.text() for sheet in tree.tags("style"))
    tree.strip_tags(UNSHOWN, recursive=True)
    if tree.body is None:
        return Page("", "", cut)
    hidden = _visible(" ".join(take_hidden(tree.body, sheets))).split()
    # Help desks hide a ticket's code, and one word can give no order.
    return Page(_visible(_Writer().write(tree.body)), " ".join(hidden) if hidden[1:] else "", cut)


def _visible(text: str) -> str:
    return text if text.isascii() else INVISIBLE.sub("", text)


class _Writer:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.pending = ""
        self.lead = ""
        self.quotes = 0
        self.preformatted = 0
        self.list_counts: list[int | None] = []

    def write(self, body: LexborNode) -> str:
        """A loop, as a long thread nests its quotes deeper than Python recurses."""
        ancestors: list[tuple[LexborNode, str | None]] = []
        node = body.first_child
        while node is not None or ancestors:
            if node is None:
                parent, block = ancestors.pop()
                if block:
                    self.close(block)
                node = parent.next
            elif (tag := node.tag) == "-text":
                if (text := node.text_content or "") != "\n" or self.pending or self.preformatted:
                    self.text(text)
                node = node.next
            else:
                ancestors.append((node, self.open(node, tag)))
                node = node.first_child
        self.end_line()
        return "\n".join(self.lines).strip()

    def text(self, text: str) -> None:
        if self.preformatted:
            *whole, text = text.split("\n")
            for line in whole:
                self.pending += line
                self.end_line(keep_blank=True)
        self.pending += text

    def open(self, node: LexborNode, tag: str | None) -> str | None:
        """Return what to close when the element ends."""
        if tag in ("td", "th"):
            if self.pending and (cells := self.pending.strip()):
                self.pending = cells + (" " if cells.endswith((":", "|")) else " | ")
            return None
        if tag in ("br", "hr"):
            self.end_line(keep_blank=tag == "br")
            if tag == "hr":
                self.pending = RULE
                self.end_line()
        if tag not in BLOCKS:
            return None
        if self.pending:
            self.end_line()
        if tag in ("tr", "table"):
            return tag
        return self.open_block(node, tag)

    def open_block(self, node: LexborNode, tag: str) -> str:
        attributes = node.attributes
        style = (attributes.get("style") or "").replace(" ", "")
        if tag == "pre" or "white-space:pre" in style:
            self.preformatted += 1
            return "pre"
        if tag == "blockquote":
            # Gmail indents with a blockquote that has no line beside it.
            if "40px;border:none" in style and attributes.get("type") != "cite":
                return "div"
            self.quotes += 1
        elif tag in ("ol", "ul"):
            self.list_counts.append(0 if tag == "ol" else None)
        elif tag == "li":
            count = self.list_counts[-1] if self.list_counts else None
            self.lead = "- " if count is None else f"{count + 1}. "
            if count is not None:
                self.list_counts[-1] = count + 1
        elif tag == "p" and ("Mso" in (attributes.get("class") or "") or "margin:0" in style):
            return "div"
        elif tag in PARAGRAPHS:
            self.end_line(keep_blank=True)
        return tag

    def close(self, block: str) -> None:
        if self.pending:
            self.end_line()
        if block in PARAGRAPHS:
            self.preformatted -= block == "pre"
            self.end_line(keep_blank=True)
        elif block == "blockquote":
            self.quotes -= 1
        elif block in ("ol", "ul"):
            self.list_counts.pop()
        elif block == "li":
            self.lead = ""

    def end_line(self, keep_blank: bool = False) -> None:
        pending, self.pending = self.pending, ""
        if words := pending.split():
            line = self.lead + " ".join(words).removesuffix(" |")
            self.lead = ""
        elif (keep_blank or "\xa0" in pending) and self.lines and self.lines[-1].strip("> "):
            line = ""
        else:
            return
        self.lines.append("> " * min(self.quotes, MAX_QUOTE_MARKS) + line)
