"""Turns the declared actions into menus and keys, and enables those that apply."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from tracker.rules.queries import fatigue_verb, latecomers, sleeping_fighters
from tracker.rules.spec import RuleSystem
from tracker.rules.systems import systems_in_use
from tracker.store import redo_title, undo_title
from ui.actions.application import (
    RECENT,
    edit_menu,
    file_menu,
    help_menu,
    unlisted_application_actions,
    view_menu,
)
from ui.actions.context import ActionContext
from ui.actions.fight import fight_menu, unlisted_fight_actions
from ui.actions.party import party_menu, unlisted_party_actions
from ui.actions.spec import ActionSpec, Menu
from ui.actions.time import time_menu, unlisted_time_actions
from ui.changes import Changed
from ui.kit import menu_text, popup_menu, theme, tooltip
from ui.session import Session

_ROW_MENU = (
    ("attack", "verb_hit", "verb_heal", "fatigue", "afflict", "initiative", "join"),
    ("rest", "sleep", "rise", "verb_ease"),
    ("edit", "duplicate", "keep", "group", "up", "down", "aside", "prepare", "begin"),
    ("verb_kill", "remove"),
)


def _menu_bar() -> Menu:
    return {
        "&File": file_menu(),
        "&Edit": edit_menu(),
        "&Party": party_menu(),
        "F&ight": fight_menu(),
        "&Time": time_menu(),
        "&View": view_menu(),
        "&Help": help_menu(),
    }


class Menus(QObject):
    def __init__(self, bar: QMenuBar, session: Session, context: ActionContext) -> None:
        super().__init__(bar)
        self._bar, self._session, self._context = bar, session, context
        self.specs: dict[str, ActionSpec] = {}
        self.actions: dict[str, QAction] = {}
        self._games: list[RuleSystem[Any]] = []
        self._fill(bar, _menu_bar())
        for spec in (
            *unlisted_application_actions(),
            *unlisted_party_actions(),
            *unlisted_time_actions(),
            *unlisted_fight_actions(),
        ):
            assert isinstance(spec, ActionSpec)
            bar.window().addAction(self._action(spec))
        session.watch(
            Changed.SELECTION | Changed.AGENDA | Changed.FIGHT | Changed.SHEETS, self.refresh
        )
        session.watch(Changed.ROSTER | Changed.SETTINGS, self._follow_the_games)
        session.watch(Changed.HISTORY, self._offer_history)
        self._history = [self.actions["undo"], self.actions["redo"]]
        for action in self._history:
            action.hovered.connect(self._name_history)
            action.triggered.connect(self._name_history)
        context.control.clock.toggled.connect(self.refresh)
        theme.changed.connect(self._show_icons)
        self._show_icons()

    def keyed(self) -> Iterator[tuple[str, str, str]]:
        """Yield the key, the label and the typed command of each action that has a key."""
        for spec in sorted(self.specs.values(), key=lambda spec: not spec.line):
            if spec.keys and self.actions[spec.name].isVisible():
                yield _keys(self.actions[spec.name]), _plain(spec.text), spec.line

    def row_menu(self) -> QMenu:
        """Return a menu of what can be done to the selection just now."""
        menu, session = popup_menu(self._bar.window()), self._session
        can_tire = fatigue_verb(session.selected) in session.possible_verbs
        left_out = set() if can_tire else {"fatigue"}
        if all(each.is_vehicle or each.activity == "sleeping" for each in session.selected):
            left_out |= {"rest", "sleep"}
        elif all(each.activity == "resting" for each in session.selected):
            left_out.add("rest")
        for group in _ROW_MENU:
            actions = (self.actions[name] for name in group if name not in left_out)
            menu.addActions([each for each in actions if each.isEnabled()])
            menu.addSeparator()
        return menu

    def _follow_the_games(self) -> None:
        if (games := systems_in_use(self._session.world)) == self._games:
            return
        self._games = games
        for name, spec in self.specs.items():
            if spec.used_by:
                self.actions[name].setVisible(any(map(spec.used_by, games)))
        self.refresh()

    def refresh(self) -> None:
        session, world = self._session, self._session.world
        holds = {
            "nothing": True,
            "campaign": session.campaign is not None,
            "selection": bool(session.selection),
            "roll": world.pending is not None,
            "halt": world.halted,
            "fight": world.fight is not None,
            "fighters": world.fight is not None and bool(session.selection),
            "sleepers": bool(sleeping_fighters(world)),
            "resting": any(each.activity != "active" for each in session.selected),
            "encounter": any(each.encounter for each in session.selected),
            "peace": session.campaign is not None and world.fight is None,
            "latecomers": bool(latecomers(world)) and not (world.fight and world.pending),
            "move": world.halted or world.move is not None,
        }
        for name, spec in self.specs.items():
            action = self.actions[name]
            if spec.needs == "verb":
                action.setEnabled(name.removeprefix("verb_") in session.possible_verbs)
            elif spec.needs != "history":
                action.setEnabled(holds[spec.needs])
            if spec.checked:
                action.setChecked(spec.checked(self._context))
            if (
                spec.other_text
                and (text := spec.other_text(self._context) or spec.text) != action.text()
            ):
                action.setText(text)
                action.setIconText(_plain(text))

    def _offer_history(self) -> None:
        history = self._session.snapshot
        for action, steps in zip(self._history, (history.undo, history.redo), strict=True):
            action.setEnabled(bool(steps))

    def _name_history(self) -> None:
        """Name the step in Undo and Redo. It is done late, since it lays the toolbar out again."""
        history = self._session.snapshot
        for name, label in (("undo", undo_title(history)), ("redo", redo_title(history))):
            spec, action = self.specs[name], self.actions[name]
            label = label and f"“{label}”"
            action.setText(f"{spec.text} {menu_text(label)}".strip())
            action.setToolTip(tooltip(f"{_plain(spec.text)} {label} ({_keys(action)})"))

    def _fill(self, parent: QMenu | QMenuBar, contents: Menu) -> None:
        for title, items in contents.items():
            menu = QMenu(title, parent, toolTipsVisible=True)
            parent.addMenu(menu)
            menu.aboutToShow.connect(self._name_history)
            if title == RECENT:
                menu.aboutToShow.connect(partial(self._fill_recent, menu))
            for item in items:
                if item is None:
                    menu.addSeparator()
                elif isinstance(item, ActionSpec):
                    menu.addAction(self._action(item))
                else:
                    self._fill(menu, item)

    def _fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        files = self._context.control.files
        for path in files.recent:
            menu.addAction(menu_text(f"{path.stem}  ({path.parent})"), partial(files.open, path))
        if menu.isEmpty():
            menu.addAction("None yet").setEnabled(False)

    def _action(self, spec: ActionSpec) -> QAction:
        action = QAction(spec.text, self, checkable=spec.checked is not None)
        keys = [
            each
            for key in spec.keys
            for each in (
                [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
            )
        ]
        # A key that is given twice is ambiguous to Qt, and then does nothing.
        action.setShortcuts(list({key.toString(): key for key in keys}.values()))
        action.setAutoRepeat(spec.repeats)
        action.setData(spec.keywords)
        action.setIconText(spec.short or _plain(spec.text))
        heading = f"{_plain(spec.text)} ({_keys(action)})" if keys else _plain(spec.text)
        action.setToolTip(tooltip(heading, spec.help))
        action.triggered.connect(partial(self._trigger, spec))
        self.specs[spec.name], self.actions[spec.name] = spec, action
        return action

    def _trigger(self, spec: ActionSpec, checked: bool = False) -> None:
        spec.do(self._context)
        if spec.checked:
            self.refresh()

    def _show_icons(self) -> None:
        for name, spec in self.specs.items():
            if spec.icon:
                self.actions[name].setIcon(theme.icon(spec.icon))


def _plain(text: str) -> str:
    return text.replace("&", "").rstrip("…")


def _keys(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
