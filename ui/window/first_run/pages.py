"""The pages of the first run that only explain and offer."""

from collections.abc import Callable, Sequence

from ui.window.first_run.access import LOST, TITLE, WHY, AccessGuide
from ui.window.first_run.step import Step
from ui.window.forms.accounts import EXPORT_KINDS
from ui.window.forms.groups import card, line
from ui.window.look.widgets import Button, Look

type Do = Callable[[], object]

EXPORT_FROM_MAIL = (
    "In Mail, select your Inbox and Sent, choose Mailbox > Export Mailbox, and drop the folders"
    " here. An export needs no permission, but it does not see later mail."
)
THUNDERBIRD_STEPS = (
    (
        "Install Thunderbird and add your account",
        "It is free, at thunderbird.net, and works with Gmail, Outlook and most others. You can go"
        " on reading your mail wherever you do now.",
    ),
    (
        "Keep your folders offline",
        "Under Account Settings > Synchronization & Storage, tick “Keep messages in all folders"
        " for this account on this computer”.",
    ),
    (
        "Open Inbox and Sent, and let them download",
        "Sent matters most, as that is where your promises are.",
    ),
)


def welcome(begin: Do, demo: Do) -> Step:
    points = (
        (
            "check-square-offset",
            "See what you owe, and what you are owed",
            "Promises and open questions are found in your mail, and close when the answer comes.",
        ),
        (
            "note-pencil",
            "Follow up in your own words",
            "Each follow-up is drafted with a source for every claim. You approve it, and send it"
            " from your own mail client.",
        ),
        (
            "lock-simple",
            "It all stays on this computer",
            "Loose Ends reads what Thunderbird or Apple Mail keeps here. It needs no password,"
            " never changes your mail and cannot send.",
        ),
    )
    return Step(
        "",
        "Welcome to Loose Ends",
        "Setting up takes about a minute.",
        card(line(name, text, icon=icon, tone="accent") for icon, name, text in points),
        buttons=(Button("Try the demo", demo), Button("Find my mail", begin, Look.PRIMARY)),
    )


def nothing_found(
    adders: Sequence[Button], look_again: Do, demo: Do, back: Do, has_apple_mail: bool
) -> Step:
    steps = zip(("one", "two", "three"), THUNDERBIRD_STEPS, strict=True)
    text = "Loose Ends reads the copy that a mail client keeps on this computer."
    if has_apple_mail:
        text += " Add your account to Mail and let it download, or set up Thunderbird."
    return Step(
        "magnifying-glass",
        "No mail was found here",
        text,
        card(line(*step, icon=f"number-circle-{n}", tone="accent") for n, step in steps),
        card([line("Or drop an export here", EXPORT_KINDS, *adders, icon="archive")]),
        back=back,
        buttons=(Button("Try the demo", demo), Button("Look again", look_again, Look.PRIMARY)),
    )


def access_needed(guide: AccessGuide, add_folder: Button, other: Button, back: Do) -> Step:
    page = Step(
        "lock-key-open",
        TITLE,
        WHY,
        guide,
        card([line("Or export your mailboxes", EXPORT_FROM_MAIL, add_folder, icon="archive")]),
        back=back,
        buttons=(other,),
    )
    page.setFocusProxy(guide.open_settings)
    return page


def access_lost(guide: AccessGuide, later: Do) -> Step:
    page = Step(
        "lock-key",
        "Loose Ends has lost access to Apple Mail",
        LOST,
        guide,
        buttons=(Button("Not now", later),),
    )
    page.setFocusProxy(guide.open_settings)
    return page
