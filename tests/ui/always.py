"""The rules that the window keeps at every moment, whatever it shows."""

from itertools import combinations

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QScrollBar,
    QTabBar,
    QWidget,
)

from ui.kit import ChoiceRow, RichText, theme
from ui.panels.character.attack_rows import FoldedChoices
from ui.panels.character.attack_targets import BlastZones, TargetChips
from ui.panels.character.weapon_list import WeaponList
from ui.panels.counters.rows import CounterRows

CONTROLS = (
    *(QAbstractButton, QAbstractItemView, QAbstractSlider),
    *(QComboBox, QLineEdit, QPlainTextEdit),
)
_LISTS = (ChoiceRow, FoldedChoices, QTabBar, WeaponList, BlastZones, TargetChips, CounterRows)
MOST_CONTROLS_IN_THE_PANE = 24
_FEWEST_LETTERS = 8
_PASSES_OF_LAYOUT = 6
"""Qt hands a change of size up by one parent in each turn of the event loop."""


def shown(root, kind=QWidget):
    return [each for each in root.findChildren(kind) if each.isVisible()]


def controls(root):
    return [
        each
        for each in shown(root)
        if isinstance(each, CONTROLS)
        and not isinstance(each, QHeaderView | QScrollBar)
        and not isinstance(each.parent(), QLineEdit)
    ]


def broken_rules(gm, dialog=None):
    """Return a sentence for each way in which the window, or a dialog, breaks a rule just now."""
    for _ in range(_PASSES_OF_LAYOUT):
        QApplication.processEvents()
    window = dialog or gm.window
    worded = [it for it in shown(window) if isinstance(it, QLabel | QAbstractButton) and it.text()]
    found = [f"Too small: {it.text()}" for it in worded if it.font().pixelSize() < theme.px(12)]
    found += [f"Clipped: {each.text()}" for each in worded if _is_clipped(each)]
    found += [f"Overlapping parts: {each}" for each in _with_overlaps(window)]
    found += [f"Cut short: {each}" for each in gm.elided]
    gm.elided.clear()
    texts = [each.text() for each in (*worded, *shown(window, RichText))]
    found += [f"Cut short: {each}" for each in _names_cut_short(gm.world, texts)]
    blue = [
        each.text()
        for each in worded
        if each.isEnabled() and each.property("look") in ("primary", "small-primary")
    ]
    if len(blue) > 1:
        found.append(f"Several blue buttons: {blue}")
    if len(counted := _counted_controls(gm.parts.panel)) > MOST_CONTROLS_IN_THE_PANE:
        found.append(f"Too many controls: {[each.accessibleName() for each in counted]}")
    return found


def _with_overlaps(window):
    """A layout with too little room lays its parts over each other, and clips none of them."""
    return [
        each.accessibleName() or type(each).__name__
        for each in shown(window)
        if each.layout()
        and any(a.intersects(b) for a, b in combinations(_places(each.layout()), 2))
    ]


def _places(layout):
    for item in map(layout.itemAt, range(layout.count())):
        if item.layout():
            yield from _places(item.layout())
        elif item.widget() and item.widget().isVisible():
            yield item.widget().geometry().adjusted(1, 1, -1, -1)


def _names_cut_short(world, texts):
    """Some names are cut by their number of letters, before Qt sees them."""
    cut = "\n".join(each for each in texts if "…" in each)
    return [
        each.name
        for each in world.characters
        if any(f"{each.name[:end]}…" in cut for end in range(_FEWEST_LETTERS, len(each.name)))
    ]


def _is_clipped(widget):
    if isinstance(widget, QLabel) and widget.wordWrap():
        if widget.heightForWidth(widget.width()) > widget.height() + 1:
            return True
        if widget.minimumSizeHint().width() > widget.width() + 1:  # Its widest word.
            return True
    elif isinstance(widget, QLabel):
        if widget.sizeHint().width() > widget.width() + 1:
            return True
    elif widget.minimumSizeHint().width() > widget.width() + theme.px(8):
        return True
    for outer in _ancestors(widget):
        place = QRect(widget.mapTo(outer, QPoint()), widget.size())
        if isinstance(outer.parent(), QAbstractScrollArea):  # What is above or below scrolls in.
            return place.right() > outer.width()
        if not outer.rect().adjusted(-1, -1, 1, 1).contains(place):
            return True
    return False


def _ancestors(widget):
    while not widget.isWindow():
        widget = widget.parentWidget()
        yield widget


def _counted_controls(pane):
    """A row of choices counts as one control, and so does a list."""
    counted = set(shown(pane, QTabBar))
    for each in controls(pane):
        counted.add([each, *(it for it in _ancestors(each) if isinstance(it, _LISTS))][-1])
    return counted
