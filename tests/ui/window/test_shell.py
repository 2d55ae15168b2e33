import sqlite3
from contextlib import closing
from itertools import combinations

import pytest
from PySide6.QtCore import QDate, QLocale, Qt
from PySide6.QtGui import QColor, QTextDocument
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QLabel,
    QTextEdit,
    QWidget,
)

from app.check import hold
from app.first_run import finding
from tests.mailbox import NOW
from ui.window import wording
from ui.window.look import avatar, theme
from ui.window.rows.row_list import RowList
from ui.window.shell.desk import VIEWS
from ui.window.shell.main_window import SMALLEST
from ui.window.verbs import STANDARD, Verb

GO = [f"Ctrl+{number}" for number in range(1, 8)]


def test_first_run_reaches_today_by_keyboard(open_window, mailbox, monkeypatch):
    mailbox.sent("06-03", "Hi Priya,\n\nCould you send me the signed lease?\n\nRobin")
    mailbox.received("06-01", "Lovely weather.", sender="al@else.example")
    monkeypatch.setattr(finding, "find_stores", lambda: [mailbox.root])
    keys = open_window(mailbox.workspace)
    assert keys.window.desk is None
    keys.press("Return", "Return", "Return")
    assert keys.titles == ["Priya owes you the signed lease"]
    keys.press("E")
    assert keys.titles == []


def save_as(keys, path):
    (dialog,) = keys.showing(QFileDialog)
    keys.qtbot.waitUntil(lambda: dialog.isAncestorOf(QApplication.focusWidget() or keys.window))
    keys.press("Ctrl+A")
    keys.type(str(path))
    keys.press("Return")


def test_the_packet_is_exported_by_keyboard(demo, tmp_path):
    demo.press("Ctrl+E")
    save_as(demo, tmp_path / "packet")
    assert (tmp_path / "packet" / "commitments-ledger.csv").is_file()
    assert "nothing was sent" in demo.on_screen


def test_due_dates_are_exported_by_keyboard(demo, tmp_path):
    demo.press("Ctrl+Shift+E")
    save_as(demo, tmp_path / "due.ics")
    assert "kitchen layout" in (tmp_path / "due.ics").read_text("utf-8")


def test_a_hold_shows_in_every_view_until_it_is_released_with_a_note(demo):
    with closing(sqlite3.connect(demo.ws.home / "record.db")) as record, record:
        for (name,) in record.execute(
            "SELECT name FROM sqlite_master WHERE type = 'trigger'"
        ).fetchall():
            record.execute(f"DROP TRIGGER {name}")
        record.execute("DELETE FROM events WHERE number = 1")
    demo.press("Ctrl+R")
    for verb in VIEWS:
        demo.press(next(key for key in verb.keys if "+" in key))
        assert "A hold is open" in demo.on_screen
    demo.command("release the hold")
    demo.press("Return")
    assert hold.current(demo.ws)
    demo.type("I was testing")
    demo.press("Return")
    assert hold.current(demo.ws) is None and "A hold is open" not in demo.on_screen


def test_an_empty_list_is_not_called_good_news_while_mail_is_unread(open_window, mailbox):
    from app.importing.sources import add_sources

    mailbox.sent("06-03", "Thanks!")
    mailbox.received("06-01", "Lovely weather.")
    add_sources(mailbox.workspace, [mailbox.root])
    keys = open_window(mailbox.workspace)
    assert "Reading your mail" in keys.on_screen
    for key in GO[1:3]:
        keys.press(key)
        assert "Not all of your mail has been read" in keys.on_screen
    keys.press("Ctrl+R", "Ctrl+1")
    assert "No loose ends" in keys.on_screen


def test_mail_stays_text_in_labels_rows_and_tooltips(open_window, mailbox):
    markup = "<img src=a.png><b>bold</b>"
    sender = f'"{markup} & Co" <al@else.example>'
    text = f"Hi Robin,\n\nCould you send me the {markup} report by June 12?\n\n\u202eAl"
    mailbox.received("06-10", text, sender=sender, subject=markup, files={f"{markup}.txt": "x"})
    mailbox.sent("06-09", "Thanks!", to=sender)
    mailbox.sync()
    keys = open_window(mailbox.workspace)
    assert markup in keys.on_screen and "\u202e" not in keys.on_screen
    tips = []
    for key in GO:
        keys.press(key)
        keys.type("report" if key == GO[-1] else "")
        assert {label.textFormat() for label in keys.showing(QLabel)} == {Qt.TextFormat.PlainText}
        assert not any("<img" in text.toHtml() for text in keys.showing(QTextEdit))
        tips += [widget.toolTip() for widget in keys.showing(QWidget)]
        for model in (each.model() for each in keys.showing(RowList)):
            rows = range(model.rowCount())
            tips += [model.index(n, 0).data(Qt.ItemDataRole.ToolTipRole) for n in rows]
    with_mail = [tip for tip in tips if tip and "bold" in tip]
    assert with_mail
    for tip in with_mail:
        shown = QTextDocument()
        shown.setHtml(tip)
        assert markup in shown.toPlainText()


def test_every_view_fits_the_smallest_window_and_names_its_controls(demo):
    demo.window.resize(*SMALLEST)
    for key in GO:
        demo.press(key)
        assert demo.window.desk.minimumSizeHint().width() <= SMALLEST[0]
        stops = [w for w in demo.showing(QWidget) if w.focusPolicy() & Qt.FocusPolicy.TabFocus]
        assert [type(w) for w in stops if not w.accessibleName()] == []
        assert all(b.width() >= b.sizeHint().width() for b in demo.showing(QAbstractButton))
        offered = demo.window.offers()
        assert not any(set(a.keys) & set(b.keys) for a, b in combinations(offered, 2))


def test_the_list_model_keeps_qts_rules(demo, qtmodeltester):
    qtmodeltester.check(demo.view.list.model(), force_py=True)


def test_the_size_is_remembered(demo, open_window):
    demo.window.resize(*SMALLEST)
    demo.window.close()
    assert open_window(demo.ws).window.height() == SMALLEST[1]


def test_the_docs_list_every_key(pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "daily-routine.md").read_text("utf-8")
    assert [
        verb for verb in Verb if verb.key and verb not in STANDARD and f"`{verb.key}`" not in page
    ] == []


@pytest.mark.parametrize(("locale", "written"), [("en_US", "Mar 4"), ("de_DE", "4 März")])
def test_dates_follow_the_locale(locale, written):
    before = QLocale()
    QLocale.setDefault(QLocale(locale))
    try:
        assert wording.short_day(QDate(2026, 3, 4).toPython(), NOW.date()) == written
    finally:
        QLocale.setDefault(before)


def contrast(first, second):
    def luminance(colour):
        channels = QColor(colour).getRgbF()[:3]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK])
def test_colours_meet_wcag_aa(colours):
    surfaces = ("canvas", "panel", "sidebar", "card")
    washes = ("accent_wash", "danger_wash", "warning_wash", "good_wash")
    inks = ("text", "muted", "accent", "danger", "warning", "good")
    pairs = [(ink, under, 4.5) for ink in inks for under in (*surfaces, "hover", "selected")]
    pairs += [(ink, under, 4.5) for ink in inks[:3] for under in (*washes, "current")]
    pairs += [("text", "marker", 4.5), ("on_fill", "fill", 4.5), ("on_fill", "fill_hover", 4.5)]
    pairs += [(outline, under, 3) for outline in ("edge", "accent") for under in surfaces]
    weak = [
        (ink, under)
        for ink, under, least in pairs
        if contrast(getattr(colours, ink), getattr(colours, under)) < least
    ]
    assert weak == []
    assert min(contrast(*avatar.avatar_colours(hue, colours)) for hue in avatar.HUES) >= 4.5
