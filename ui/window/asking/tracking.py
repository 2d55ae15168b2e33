"""Make a loose end of a sentence that was missed."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from app.corrections import changes
from app.values.evidence import Chunk, Reading
from app.values.items import Kind
from ui.window.asking.picker import Option, pick
from ui.window.rows.row import Line
from ui.window.session import Session

MEANINGS = {
    Kind.COMMITMENT: Line("I promised this", icon="arrow-up-right"),
    Kind.ASKED_OF_ME: Line("I was asked for this", icon="chat-circle-text"),
    Kind.WAITING_ON: Line("I am waiting for this", icon="hourglass-medium"),
    Kind.DECISION: Line("This was decided", icon="handshake"),
}


def choose_sentence(
    session: Session, over: QWidget, reading: Reading, first: Sequence[Chunk] = ()
) -> None:
    chunks = [chunk for chunk in dict.fromkeys([*first, *reading.chunks]) if not chunk.hostile]
    options = [
        Option(Line(chunk.text), partial(track_sentence, session, over, reading, chunk))
        for chunk in chunks
    ]
    pick(over, "Which sentence?", options)


def track_sentence(session: Session, over: QWidget, reading: Reading, chunk: Chunk) -> None:
    def track(kind: Kind) -> None:
        if session.correct("Now tracked", partial(changes.track, session.ws, chunk.anchor, kind)):
            session.sync()

    owed = Kind.COMMITMENT if reading.mine else Kind.ASKED_OF_ME
    kinds = (owed, Kind.WAITING_ON, Kind.DECISION)
    options = [Option(MEANINGS[kind], partial(track, kind)) for kind in kinds]
    pick(over, f"“{chunk.text[:200]}”", options, "What is it?")
