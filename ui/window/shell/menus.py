"""One action for each verb, in the native menus."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow

from ui.window.verbs import Menu, Offers, Verb

ROLES = {
    Verb.SETTINGS: QAction.MenuRole.PreferencesRole,
    Verb.ABOUT: QAction.MenuRole.AboutRole,
    Verb.QUIT: QAction.MenuRole.QuitRole,
}
STARTS_A_SECTION = {
    Verb.SYNC,
    Verb.EXPORT,
    Verb.RELEASE,
    Verb.CLOSE,
    Verb.CUT,
    Verb.PALETTE,
    Verb.NEXT,
    Verb.FOLLOW_UP,
    Verb.OPEN_ORIGINAL,
    Verb.START_CASE,
    Verb.NEVER_CHASE,
    Verb.BRIEF,
    Verb.EDIT,
    Verb.NEXT_CLAIM,
    Verb.DECLINE,
}


class Menus:
    """A verb's action is enabled while the verb is on offer, which is how keys can be shared."""

    def __init__(self, window: QMainWindow, offers: Callable[[], Offers]) -> None:
        self._offers = offers
        self.actions: dict[Verb, QAction] = {}
        menus = {name: window.menuBar().addMenu(name) for name in Menu}
        for verb in Verb:
            if verb in STARTS_A_SECTION:
                menus[verb.menu].addSeparator()
            action = QAction(verb.title, window)
            action.setShortcuts([QKeySequence(key) for key in verb.keys])
            action.setMenuRole(ROLES.get(verb, QAction.MenuRole.NoRole))
            # Holding a key may move through a list, but never decides one thing after another.
            action.setAutoRepeat(verb in (Verb.NEXT, Verb.PREVIOUS))
            action.triggered.connect(partial(self._do, verb))
            menus[verb.menu].addAction(action)
            window.addAction(action)
            self.actions[verb] = action

    def update(self) -> None:
        offers = self._offers()
        for verb, action in self.actions.items():
            action.setEnabled(verb in offers)

    def _do(self, verb: Verb, _checked: bool = False) -> None:
        if do := self._offers().get(verb):
            do()
