"""Everything that can be done, named once for the menus, the palette, the keys and the buttons."""

from collections.abc import Callable
from enum import Enum, StrEnum

from ui.window.look.widgets import Button, Look


class Menu(StrEnum):
    FILE = "File"
    EDIT = "Edit"
    GO = "Go"
    ROW = "Loose End"
    DRAFT = "Draft"
    VIEW = "View"
    HELP = "Help"


class Verb(Enum):
    """Verbs may share a key if no view offers them together."""

    ADD = (Menu.FILE, "Add a loose end or note", "plus", "N", "Ctrl+N")
    SYNC = (Menu.FILE, "Check the mail now", "arrows-clockwise", "Ctrl+R")
    CANCEL_SYNC = (Menu.FILE, "Stop checking", "x-circle")
    EXPORT = (Menu.FILE, "Export the packet", "export", "Ctrl+E")
    EXPORT_DATES = (Menu.FILE, "Export due dates as a calendar", "calendar-plus", "Ctrl+Shift+E")
    RELEASE = (Menu.FILE, "Release the hold", "lock-open")
    SETTINGS = (Menu.FILE, "Settings", "gear-six", "Ctrl+,")
    CLOSE = (Menu.FILE, "Close the window", "x", "Ctrl+W")
    QUIT = (Menu.FILE, "Quit", "sign-out", "Ctrl+Q")

    UNDO = (Menu.EDIT, "Undo", "arrow-counter-clockwise", "Z", "Ctrl+Z")
    CUT = (Menu.EDIT, "Cut", "scissors", "Ctrl+X")
    COPY = (Menu.EDIT, "Copy", "copy", "Ctrl+C")
    PASTE = (Menu.EDIT, "Paste", "clipboard", "Ctrl+V")
    SELECT_ALL = (Menu.EDIT, "Select all", "selection-all", "Ctrl+A")
    PALETTE = (Menu.EDIT, "Find a command", "command", "Ctrl+K")

    TODAY = (Menu.GO, "Today", "sun", "Ctrl+1")
    OWE = (Menu.GO, "I owe", "arrow-up-right", "Ctrl+2")
    WAITING = (Menu.GO, "Waiting on", "hourglass-medium", "Ctrl+3")
    DRAFTS = (Menu.GO, "Drafts", "pencil-simple", "Ctrl+4")
    REVIEW = (Menu.GO, "Review", "question", "Ctrl+5")
    PEOPLE = (Menu.GO, "People", "users", "Ctrl+6")
    SEARCH = (Menu.GO, "Search", "magnifying-glass", "/", "Ctrl+7", "Ctrl+F")
    ACTIVITY = (Menu.GO, "Activity", "activity", "Ctrl+8")
    NEXT = (Menu.GO, "Next", "caret-down", "J")
    PREVIOUS = (Menu.GO, "Previous", "caret-up", "K")

    DONE = (Menu.ROW, "Done", "check", "E")
    DISMISS = (Menu.ROW, "Not a loose end", "x", "X")
    KEEP = (Menu.ROW, "Keep", "push-pin", "Y")
    REOPEN = (Menu.ROW, "Reopen", "arrow-u-up-left", "U")
    SNOOZE = (Menu.ROW, "Snooze", "moon", "S")
    WAKE = (Menu.ROW, "End the snooze", "sun-horizon", "U")
    FOLLOW_UP = (Menu.ROW, "Draft a follow-up", "pencil-simple", "R")
    SET_DUE = (Menu.ROW, "Change the date", "calendar-blank", "D")
    SET_PERSON = (Menu.ROW, "Change the person", "user", "P")
    MERGE = (Menu.ROW, "Merge", "git-merge", "M")
    NOTE = (Menu.ROW, "Add a note", "note-pencil", "A")
    OPEN_ORIGINAL = (Menu.ROW, "Open in the mail client", "arrow-square-out", "O")
    OPEN_PERSON = (Menu.ROW, "Go to the person", "user-circle", "G")
    TRACK = (Menu.ROW, "Track a sentence", "crosshair-simple", "T")
    JUDGE = (Menu.ROW, "Look for loose ends in this thread", "sparkle", "L")
    START_CASE = (Menu.ROW, "Start a dispute from this message", "scales")
    CASE_FILE = (Menu.ROW, "Add a file to the case", "paperclip")
    EXPORT_CASE = (Menu.ROW, "Export the case", "printer")
    NEVER_CHASE = (Menu.ROW, "Track this person, never chase", "bell-slash")
    MUTE_SENDER = (Menu.ROW, "Never from this sender", "prohibit")
    MUTE_FOLDER = (Menu.ROW, "Never from this folder", "folder-minus")
    BRIEF = (Menu.ROW, "Copy as a brief", "copy", "B")
    THEIR_MAIL = (Menu.ROW, "Search their mail", "magnifying-glass")
    SPLIT = (Menu.ROW, "Split off an address", "scissors")
    EXPORT_PERSON = (Menu.ROW, "Export this person’s packet", "export")

    APPROVE = (Menu.DRAFT, "Approve", "check", "Ctrl+Return", "Ctrl+Enter")
    EDIT = (Menu.DRAFT, "Edit the text", "pencil-simple", "E")
    HEADERS = (Menu.DRAFT, "Change the recipients or subject", "at", "H")
    TONE = (Menu.DRAFT, "Change the tone", "faders-horizontal", "T")
    VARIANT = (Menu.DRAFT, "Change what it says", "swap", "V")
    ATTACH = (Menu.DRAFT, "Attach a file", "paperclip", "A")
    NEXT_CLAIM = (Menu.DRAFT, "Show the next claim’s source", "quotes", "C")
    CONFIRM_CLAIM = (Menu.DRAFT, "Confirm the claim", "check-circle", "Y")
    QUESTION_CLAIM = (Menu.DRAFT, "Turn the claim into a question", "question", "Q")
    DECLINE = (Menu.DRAFT, "Decline", "x", "X")
    HAND_OVER = (Menu.DRAFT, "Open it again", "arrow-square-out", "R")
    MARK_SENT = (Menu.DRAFT, "I sent it", "paper-plane-tilt", "M")
    ABANDON = (Menu.DRAFT, "Let it go", "trash-simple")

    NEXT_TAB = (Menu.VIEW, "Next tab", "columns", "V")
    FILTER = (Menu.VIEW, "Filter", "funnel-simple", "F")
    SORT = (Menu.VIEW, "Sort", "arrows-down-up", "Shift+F")
    NEXT_AGE = (Menu.VIEW, "Show the next age in the chart", "chart-bar", "]")
    SWEEP = (Menu.VIEW, "Sweep the older rows", "wind", "W")

    SHORTCUTS = (Menu.HELP, "Keyboard shortcuts", "keyboard", "?")
    DIAGNOSTICS = (Menu.HELP, "Copy diagnostics", "clipboard-text")
    ABOUT = (Menu.HELP, "About Loose Ends", "info")

    def __init__(self, menu: Menu, title: str, icon: str, *keys: str) -> None:
        self.menu, self.title, self.icon, self.keys = menu, title, icon, keys
        self.key = keys[0] if keys else ""


# Every program has these, so only the menus list them.
STANDARD = (Verb.CUT, Verb.COPY, Verb.PASTE, Verb.SELECT_ALL, Verb.CLOSE, Verb.QUIT)

type Offers = dict[Verb, Callable[[], object]]


def buttons(offers: Offers, *verbs: Verb, look: Look = Look.PLAIN) -> list[Button]:
    """A button for each of `verbs` that is on offer."""
    return [
        Button(verb.title, offers[verb], look, key=verb.key) for verb in verbs if verb in offers
    ]
