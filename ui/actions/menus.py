"""The declared actions as Qt's own: in menus, on keys, and enabled when they apply."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from tracker.rules.queries.turns import latecomers
from tracker.rules.spec.system import RuleSystem
from tracker.rules.systems import systems_in_use
from ui.actions.application import RECENT, edit_menu, file_menu, help_menu, view_menu
from ui.actions.context import ActionContext
from ui.actions.play import act_menu, clock_menu, fight_menu, rest_menu, roster_menu
from ui.actions.spec import ActionSpec, Menu
from ui.changes import Changed
from ui.kit.markup import menu_text, tooltip
from ui.kit.theme import theme
from ui.session import Session

_FIRST_IN_THE_ROW_MENU = ("verb_hit", "verb_heal", "verb_afflict", "fatigue")
_MORE_IN_THE_ROW_MENU = ("recover", "duplicate", "group")
_ROW_MENU = (
    ("rest", "sleep"),
    ("edit", "keep", "aside", "remove"),
)


def _declared() -> Menu:
    return {
        "&File": file_menu(),
        "&Edit": edit_menu(),
        "R&oster": roster_menu(),
        "&Act": act_menu(),
        "F&ight": fight_menu(),
        "&Rest": rest_menu(),
        "&Clock": clock_menu(),
        "&View": view_menu(),
        "&Help": help_menu(),
    }


class Menus(QObject):
    def __init__(self, bar: QMenuBar, session: Session, context: ActionContext) -> None:
        super().__init__(bar)
        self._bar, self._session, self._context = bar, session, context
        self.specs: dict[str, ActionSpec] = {}
        self.actions: dict[str, QAction] = {}
        self._submenus: list[QMenu] = []
        self._games: list[RuleSystem[Any]] = []
        self._fill(bar, _declared())
        self.verbs = {
            name.removeprefix("verb_"): action
            for name, action in self.actions.items()
            if name.startswith("verb_")
        }
        session.watch(Changed.SELECTION | Changed.VERBS | Changed.AGENDA, self.refresh)
        session.watch(Changed.FIGHT | Changed.ROSTER, self.refresh)
        session.watch(Changed.ROSTER | Changed.SETTINGS, self._follow_the_games)
        session.watch(Changed.HISTORY, self._offer_history)
        self._history = [self.actions["undo"], self.actions["redo"]]
        for action in self._history:
            action.hovered.connect(self._name_history)
            action.triggered.connect(self._name_history)
        context.clock.toggled.connect(self._show_icons)
        theme.changed.connect(self._show_icons)
        self._show_icons()

    def keyed(self) -> Iterator[tuple[str, str, str]]:
        """Each action that has a key: its keys, words and line. Those of play come first."""
        for spec in sorted(self.specs.values(), key=lambda spec: not spec.line):
            if spec.keys and self.actions[spec.name].isVisible():
                yield _keys(self.actions[spec.name]), _words(spec), spec.line

    def row_menu(self) -> QMenu:
        """What can be done to the selection just now."""
        menu = QMenu(self._bar.window())
        menu.aboutToHide.connect(menu.deleteLater)

        def add(to: QMenu, names: Iterable[str]) -> None:
            to.addActions([self.actions[name] for name in names if self.actions[name].isEnabled()])

        possible = [f"verb_{verb}" for verb in self.verbs if verb in self._session.possible_verbs]
        possible += ["fatigue"] * ("verb_tire" in possible)
        add(menu, (name for name in _FIRST_IN_THE_ROW_MENU if name in possible))
        more = menu.addMenu("More")
        add(more, (name for name in possible if name not in _FIRST_IN_THE_ROW_MENU))
        more.addSeparator()
        add(more, _MORE_IN_THE_ROW_MENU)
        parked = all(character.is_vehicle for character in self._session.selected)
        for group in _ROW_MENU[parked:]:
            menu.addSeparator()
            add(menu, group)
        return menu

    def _follow_the_games(self) -> None:
        if (games := systems_in_use(self._session.world)) == self._games:
            return
        self._games = games
        for name, spec in self.specs.items():
            if spec.used_by:
                self.actions[name].setVisible(any(map(spec.used_by, games)))
        for menu in self._submenus:
            menu.menuAction().setVisible(any(each.isVisible() for each in menu.actions()))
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
            "peace": session.campaign is not None and world.fight is None,
            "latecomers": bool(latecomers(world)),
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

    def _offer_history(self) -> None:
        history = self._session.snapshot
        for action, steps in zip(self._history, (history.undo, history.redo), strict=True):
            action.setEnabled(bool(steps))

    def _name_history(self) -> None:
        """Only as the GM is about to read it, since new words lay the whole toolbar out again."""
        history = self._session.snapshot
        for name, steps in (("undo", history.undo), ("redo", history.redo)):
            spec, action = self.specs[name], self.actions[name]
            label = steps[-1].label if steps else ""
            action.setText(f"{spec.text} {menu_text(label)}".strip())
            action.setToolTip(tooltip(f"{_words(spec)} {label} ({_keys(action)})"))

    def _fill(self, parent: QMenu | QMenuBar, contents: Menu) -> None:
        for title, items in contents.items():
            menu = QMenu(title, parent, toolTipsVisible=True)
            parent.addMenu(menu)
            menu.aboutToShow.connect(self._name_history)
            if title == RECENT:
                menu.aboutToShow.connect(partial(self._fill_recent, menu))
            else:
                self._submenus.append(menu)
            for item in items:
                if item is None:
                    menu.addSeparator()
                elif isinstance(item, ActionSpec):
                    menu.addAction(self._action(item))
                else:
                    self._fill(menu, item)

    def _fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        files = self._context.files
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
        action.setIconText(spec.short or _words(spec))
        heading = f"{_words(spec)} ({_keys(action)})" if keys else _words(spec)
        action.setToolTip(tooltip(heading, spec.help, spec.line and f"Command: {spec.line}"))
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
                running = name == "run_clock" and self._context.clock.running
                self.actions[name].setIcon(theme.icon("pause" if running else spec.icon))
        self.actions["run_clock"].setChecked(self._context.clock.running)


def _words(spec: ActionSpec) -> str:
    return spec.text.replace("&", "").rstrip("…")


def _keys(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
