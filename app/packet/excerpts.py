"""The sentences that a packet quotes. It holds no mail but these."""

from app.guard.sources import Source, UnfitSourceError, source_of
from app.packet.markdown import inline, one_line
from app.values.anchors import Anchor, cite
from app.values.messages import Message
from app.workspace import Workspace

LONGEST = 600


class Excerpts:
    """Remembers each source that it is asked for, and the files that asked."""

    def __init__(self, ws: Workspace) -> None:
        self._ws = ws
        self._sources: dict[Anchor, Source] = {}
        self._users: dict[Anchor, set[str]] = {}

    def text(self, anchor: Anchor | None, file: str) -> str:
        """Empty if there is no such source, as when the mail has been deleted."""
        if anchor is None:
            return ""
        try:
            source = self._sources.get(anchor) or source_of(self._ws, anchor)
        except UnfitSourceError:
            return ""
        self._sources[anchor] = source
        self._users.setdefault(anchor, set()).add(file)
        return _shortened(source.text)

    def quotation(self, anchor: Anchor | None, file: str) -> str:
        """As Markdown: who wrote it and when, then their words with the citation."""
        if not (text := self.text(anchor, file)) or anchor is None:
            return ""
        source = self._sources[anchor]
        chunk, sender = source.chunk, source.reading.message.envelope.sender
        where = f", in {chunk.file}, {chunk.place}" if chunk.file else ""
        origin = inline(f"{sender.label}, {source.local_day}{where}")
        return f"Source: {origin}\n\n> {inline(text)} {cite(anchor)}"

    def citation_map(self) -> dict[Anchor, dict[str, object]]:
        return {
            anchor: {
                "text": _shortened(source.text),
                "message_id": source.reading.message.id,
                "from": one_line(str(source.reading.message.envelope.sender)),
                "date": source.reading.message.date.isoformat(),
                "file": one_line(source.chunk.file) or None,
                "place": source.chunk.place or None,
                "cited_in": sorted(self._users[anchor]),
            }
            for anchor, source in sorted(self._sources.items())
        }

    def messages(self) -> list[Message]:
        cited = {s.reading.message.id: s.reading.message for s in self._sources.values()}
        return sorted(cited.values(), key=lambda message: (message.date, message.id))


def _shortened(text: str) -> str:
    text = one_line(text)
    return text if len(text) <= LONGEST else f"{text[:LONGEST].rpartition(' ')[0]} …"
