"""How the person writes."""

from dataclasses import dataclass, field

NAME = "{name}"
THING = "{thing}"


@dataclass(frozen=True, slots=True)
class Voice:
    """The habits of one language, overall or towards one correspondent.

    Attributes:
        greeting: Such as "Hi {name},". It ends in a space if the text follows on the same line.
        name: What the person calls this correspondent, if their mail shows it.
        titles: They mostly write "Ms. Grant" and not "Paula".
        sign_off: The closing and the name beneath it.
        words: The usual length of a message.
        nudges: Their own ways to chase, the commonest first, some with a place for "{thing}".
        samples: How many messages it rests on.
    """

    language: str
    greeting: str = ""
    name: str = ""
    titles: bool = False
    sign_off: str = ""
    signature: str = ""
    words: int = 0
    contractions: bool = True
    formal: bool = False
    day_first: bool = False
    nudges: tuple[str, ...] = ()
    apology: str = ""
    samples: int = 0


@dataclass(frozen=True, slots=True)
class Phrases:
    """What the person typed in Settings for one language. None leaves the learned phrase."""

    greeting: str | None = None
    sign_off: str | None = None
    nudge: str | None = None
    apology: str | None = None


@dataclass(frozen=True, slots=True)
class VoiceChoices:
    """`pinned` holds the ids of sample replies, and `phrases` goes by language."""

    pinned: tuple[str, ...] = ()
    phrases: dict[str, Phrases] = field(default_factory=dict)
