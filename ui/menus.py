"""The declared actions as Qt's own: in menus, on keys, and enabled when they apply."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from tracker.rules.model.commands import Move
from ui.actions import menus
from ui.actions.desk import RECENT
from ui.actions.spec import Menu, Spec
from ui.theme import theme
from ui.widgets.basics import menu_text, tooltip

if TYPE_CHECKING:
    from ui.window import Window

_ROW_MENU = (
    ("fatigue", "rest", "recover", "sleep"),
    ("edit", "duplicate", "group", "aside", "remove"),
)


class Menus(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self.specs: dict[str, Spec] = {}
        self.actions: dict[str, QAction] = {}
        self._fill(window.menuBar(), menus())
        self.verbs = {
            name.removeprefix("verb_"): action
            for name, action in self.actions.items()
            if name.startswith("verb_")
        }
        window.session.refreshed.connect(self.refresh)
        window.clock.toggled.connect(self._show_icons)
        theme.changed.connect(self._show_icons)
        self._show_icons()

    def keyed(self) -> Iterator[tuple[str, str, str]]:
        """Each action that has a key: its keys, words and line. Those of play come first."""
        for spec in sorted(self.specs.values(), key=lambda spec: not spec.line):
            if spec.keys:
                yield _keys(self.actions[spec.name]), _words(spec), spec.line

    def row_menu(self) -> QMenu:
        """What can be done to the selection just now."""
        menu = QMenu(self._window)
        menu.aboutToHide.connect(menu.deleteLater)
        possible = self._window.session.possible_verbs
        for group in ([f"verb_{verb}" for verb in self.verbs if verb in possible], *_ROW_MENU):
            for name in group:
                if self.actions[name].isEnabled():
                    menu.addAction(self.actions[name])
            menu.addSeparator()
        return menu

    def refresh(self) -> None:
        session = self._window.session
        world, history = session.world, session.snapshot
        holds = {
            "nothing": True,
            "campaign": session.campaign is not None,
            "selection": bool(session.selection),
            "roll": world.pending is not None,
            "halt": world.halted,
            "move": world.halted or any(isinstance(step, Move) for step in world.agenda[:1]),
            "undo": bool(history.undo),
            "redo": bool(history.redo),
        }
        for name, spec in self.specs.items():
            action = self.actions[name]
            action.setEnabled(
                holds.get(spec.needs, name.removeprefix("verb_") in session.possible_verbs)
            )
            if spec.checked:
                action.setChecked(spec.checked(self._window))
        for name, steps in (("undo", history.undo), ("redo", history.redo)):
            spec, action, label = (
                self.specs[name],
                self.actions[name],
                steps[-1].label if steps else "",
            )
            action.setText(f"{spec.text} {menu_text(label)}".strip())
            action.setToolTip(tooltip(f"{_words(spec)} {label} ({_keys(action)})"))

    def _fill(self, parent: QMenu | QMenuBar, contents: Menu) -> None:
        for title, items in contents.items():
            menu = QMenu(title, parent, toolTipsVisible=True)
            parent.addMenu(menu)
            if title == RECENT:
                menu.aboutToShow.connect(partial(self._window.files.fill_recent, menu))
            for item in items:
                if item is None:
                    menu.addSeparator()
                elif isinstance(item, Spec):
                    menu.addAction(self._action(item))
                else:
                    self._fill(menu, item)

    def _action(self, spec: Spec) -> QAction:
        action = QAction(spec.text, self._window, checkable=spec.checked is not None)
        keys = [
            each
            for key in spec.keys
            for each in (
                [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
            )
        ]
        # A key that is given twice is ambiguous to Qt, and then does nothing.
        action.setShortcuts(list({key.toString(): key for key in keys}.values()))
        action.setIconText(spec.short or _words(spec))
        heading = f"{_words(spec)} ({_keys(action)})" if keys else _words(spec)
        action.setToolTip(tooltip(heading, spec.help, spec.line and f"Command: {spec.line}"))
        action.triggered.connect(partial(self._trigger, spec))
        self.specs[spec.name], self.actions[spec.name] = spec, action
        return action

    def _trigger(self, spec: Spec, checked: bool = False) -> None:
        spec.do(self._window)
        if spec.checked:
            self.refresh()

    def _show_icons(self) -> None:
        for name, spec in self.specs.items():
            if spec.icon:
                running = name == "run_clock" and self._window.clock.running
                self.actions[name].setIcon(theme.icon("pause" if running else spec.icon))
        self.actions["run_clock"].setChecked(self._window.clock.running)


def _words(spec: Spec) -> str:
    return spec.text.replace("&", "").rstrip("…")


def _keys(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
