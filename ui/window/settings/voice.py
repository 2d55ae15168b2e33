"""What was learned of how the person writes, and their own say in it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QPlainTextEdit

from app.values.evidence import Reading
from app.values.voice import NAME, THING, Phrases, Voice, VoiceChoices
from app.voice import choices as voice
from app.wording import count
from app.workspace import Workspace
from ui.window import wording
from ui.window.forms.editor import Editor
from ui.window.forms.groups import group, line, line_button, remark
from ui.window.forms.inputs import text_field
from ui.window.forms.tabs import Tab
from ui.window.look.layouts import Part
from ui.window.look.plain import one_line
from ui.window.look.theme import em
from ui.window.look.widgets import Button, Look

PHRASES = {
    "greeting": ("Greeting", f"{NAME} stands for what you call them."),
    "nudge": ("Asking again", f"{THING} stands for what you are waiting for."),
    "apology": ("Being late", "What you say when something of yours is overdue."),
    "sign_off": ("Sign-off", "The closing, and your name beneath it."),
}
SAMPLES_AT_FIRST = 5
EXCERPT = 160


@dataclass(frozen=True, slots=True)
class Learned:
    voices: list[Voice]
    choices: VoiceChoices
    samples: list[Reading]
    shown: int


class VoiceTab(Tab[Learned]):
    slow = True
    _samples_shown = SAMPLES_AT_FIRST

    def read(self, ws: Workspace) -> Learned:
        samples = voice.sample_replies(ws)
        return Learned(voice.learned_voices(ws), voice.choices(ws), samples, self._samples_shown)

    def build(self, learned: Learned) -> Iterable[Part]:
        for one in learned.voices:
            yield self._phrases(one, learned.choices.phrases.get(one.language, Phrases()))
        pinned = [s for s in learned.samples if s.message.id in learned.choices.pinned]
        recent = [s for s in learned.samples if s.message.id not in learned.choices.pinned]
        yield group(
            "Pinned samples",
            f"Up to {voice.MOST_PINNED} of your messages that drafts should sound most like.",
            *([self._sample(sample, pinned=True) for sample in pinned] or [remark("None yet.")]),
        )
        if recent:
            more = [Button("Show more", self._show_more, Look.QUIET)]
            yield group(
                "Your recent mail",
                "",
                *(self._sample(sample, pinned=False) for sample in recent[: learned.shown]),
                controls=more if len(recent) > learned.shown else [],
            )

    def _phrases(self, one: Voice, typed: Phrases) -> Part:
        language = QLocale.languageToString(QLocale(one.language).language())
        basis = "Nothing of yours has been read in it yet, so drafts use plain phrases."
        if one.samples:
            manner = "formal" if one.formal else "informal"
            basis = (
                f"Learned from {count(one.samples, 'message')} that you sent: {manner},"
                f" about {count(one.words, 'word')} each. It adapts to each person."
            )
        lines = [
            line(
                name if getattr(typed, key) is None else f"{name} (yours)",
                _phrase(one, key) or "None found in your mail",
                line_button("Edit", name, partial(self._edit, one, typed, key)),
            )
            for key, (name, _) in PHRASES.items()
        ]
        return group(f"How you write in {language}", basis, *lines)

    def _edit(self, one: Voice, typed: Phrases, key: str) -> None:
        name, hint = PHRASES[key]
        if key == "sign_off":
            box = QPlainTextEdit(one.sign_off, tabChangesFocus=True)
            box.setFixedHeight(em(5.5))
            field, text = box, box.toPlainText
        else:
            single = text_field(_phrase(one, key))
            field, text = single, single.text  # type: ignore[assignment]

        def save(phrase: str | None) -> None:
            voice.set_phrases(self.session.ws, one.language, replace(typed, **{key: phrase}))
            self.session.refresh()

        editor = Editor(self, name, "Save", lambda: save(text()))
        editor.add_field(key, name, hint, field, titled=False)
        if getattr(typed, key) is not None:
            editor.add_way_out("Use the learned one", lambda: save(None))
        editor.open()

    def _sample(self, sample: Reading, pinned: bool) -> Part:
        message, ws = sample.message, self.session.ws
        to = message.envelope.to[0].label if message.envelope.to else "nobody"
        name = wording.dotted(f"To {to}", wording.day_of(message.date, ws.clock))
        change = partial(voice.unpin if pinned else voice.pin, ws, message.id)
        button = line_button(
            "Unpin" if pinned else "Pin", name, lambda: self.session.act("", change)
        )
        cut = "…" if len(sample.authored) > EXCERPT else ""
        return line(name, one_line(sample.authored, EXCERPT) + cut, button)

    def _show_more(self) -> None:
        self._samples_shown *= 3
        self.refresh()


def _phrase(one: Voice, key: str) -> str:
    return next(iter(one.nudges), "") if key == "nudge" else str(getattr(one, key))
