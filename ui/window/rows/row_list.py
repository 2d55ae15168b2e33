"""A list of rows that keeps its place when they change."""

from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from ui.window.look.plain import tooltip
from ui.window.look.theme import em
from ui.window.rows.painting import paint_row
from ui.window.rows.row import Row, Shape

type Index = QModelIndex | QPersistentModelIndex

USABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
Select = QItemSelectionModel.SelectionFlag


class RowModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []

    def swap(self, rows: list[Row]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        usable = index.isValid() and self.rows[index.row()].shape is not Shape.HEADING
        return USABLE if usable else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return self.rows[index.row()].line.spoken
        if (
            role == Qt.ItemDataRole.ToolTipRole
            and (row := self.rows[index.row()]).shape is Shape.ROW
        ):
            return tooltip(f"{row.line.title}\n{row.line.detail}"[:600].strip())
        return None


class RowDelegate(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rows = self.parent()
        assert isinstance(rows, RowList)
        row = rows.rows[index.row()]
        lit = rows.hasFocus() or not rows.selects_only_with_focus
        hovered = "hover" if option.state & QStyle.StateFlag.State_MouseOver else ""
        backdrop = "selected" if lit and option.state & QStyle.StateFlag.State_Selected else hovered
        painter.save()
        paint_row(
            painter,
            option.rect.adjusted(rows.inset, 0, -rows.inset, 0),
            row.line,
            row.shape,
            backdrop,
        )
        painter.restore()


class RowList(QTableView):
    """A table of one column, as a list view would ask every row for its height.

    Signals:
        moved: The selection has changed.
        entered_row(Row): Return or a double click.
    """

    moved = Signal()
    entered_row = Signal(object)

    def __init__(
        self, name: str, shape: Shape = Shape.ROW, *, many: bool = True, inset: int = 0
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._shape, self.inset = shape, inset
        self._model = RowModel()
        self._swapping = False
        self._before: list[Row] = []
        self.selects_only_with_focus = False
        self.setModel(self._model)
        self.setItemDelegate(RowDelegate(self))
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(em(shape.value))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.verticalScrollBar().setSingleStep(em(1.5))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        mode = self.SelectionMode
        self.setSelectionMode(mode.ExtendedSelection if many else mode.SingleSelection)
        self.doubleClicked.connect(self.enter)

    @property
    def rows(self) -> list[Row]:
        return self._model.rows

    @property
    def current(self) -> Row | None:
        index = self.currentIndex()
        return self.rows[index.row()] if index.isValid() else None

    @property
    def selected(self) -> list[Row]:
        selection = self.selectionModel().selection()
        spans = (selection.at(n) for n in range(selection.count()))
        numbers = sorted({n for span in spans for n in range(span.top(), span.bottom() + 1)})
        return [self.rows[n] for n in numbers if self.rows[n].shape is not Shape.HEADING]

    def set_rows(self, rows: list[Row], *, keep_place: bool = True) -> None:
        """If the current row has gone, the next one that is still there takes its place."""
        at = max(self.currentIndex().row(), 0)
        near = self.rows[at:] + self.rows[:at][::-1] if keep_place else []
        chosen = [row.key for row in self.selected] if keep_place else []
        scrolled = self.verticalScrollBar().value() if keep_place else 0
        self._swapping = True
        self._before = self.rows
        # The header keeps its heights through a reset that leaves as many rows.
        for number, row in enumerate(self.rows):
            if row.shape is not self._shape:
                self.setRowHeight(number, em(self._shape.value))
        self._model.swap(rows)
        numbers = {}
        for number, row in enumerate(rows):
            if row.shape is not self._shape:
                self.setRowHeight(number, em(row.shape.value))
            if row.shape is not Shape.HEADING:
                numbers[row.key] = number
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)
        if numbers:
            first = next(iter(numbers.values()))
            current = next((numbers[row.key] for row in near if row.key in numbers), first)
            self._select(current, [numbers[key] for key in chosen if key in numbers])
        self._swapping = False
        self.moved.emit()

    def go_to(self, key: str) -> bool:
        number = next((n for n, row in enumerate(self.rows) if row.key == key), None)
        if number is not None:
            self._select(number, [])
            self.scrollTo(self.currentIndex())
        return number is not None

    def go_to_newcomer(self) -> None:
        """Select the first row that the last change brought."""
        known = {row.key for row in self._before}
        new = (row for row in self.rows if row.key not in known and row.shape is not Shape.HEADING)
        if self.isVisible() and (row := next(new, None)):
            self.go_to(row.key)

    def step(self, by: int) -> None:
        number = self.currentIndex().row() + by
        while 0 <= number < len(self.rows) and self.rows[number].shape is Shape.HEADING:
            number += by
        if 0 <= number < len(self.rows):
            self._select(number, [])
            self.scrollTo(self.currentIndex())
        elif by < 0:
            self.scrollToTop()

    def enter(self) -> None:
        if self.current:
            self.entered_row.emit(self.current)

    def _select(self, current: int, others: list[int]) -> None:
        selection = QItemSelection()
        for number in others or [current]:
            selection.select(self._model.index(number), self._model.index(number))
        self.setAutoScroll(False)
        self.selectionModel().setCurrentIndex(self._model.index(current), Select.NoUpdate)
        self.setAutoScroll(True)
        self.selectionModel().select(selection, Select.ClearAndSelect)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._swapping:
            self.moved.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        plain_key = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        match event.key():
            case Qt.Key.Key_Return | Qt.Key.Key_Enter if plain_key:
                if not event.isAutoRepeat():
                    self.enter()
            case Qt.Key.Key_Down | Qt.Key.Key_Up if plain_key:
                self.step(1 if event.key() == Qt.Key.Key_Down else -1)
            case Qt.Key.Key_Home if plain_key and self.rows:
                self.go_to(next(row.key for row in self.rows if row.shape is not Shape.HEADING))
                self.scrollToTop()
            case Qt.Key.Key_End if plain_key and self.rows:
                self.go_to(self.rows[-1].key)
            case Qt.Key.Key_Left | Qt.Key.Key_Right | Qt.Key.Key_Escape:
                event.ignore()
            case _ if plain_key and event.text():
                event.ignore()
            case _:
                super().keyPressEvent(event)
