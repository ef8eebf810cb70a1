"""The campaign's options, each with a sentence that explains its choices, and its tables."""

import dataclasses
from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QPushButton, QWidget

from tracker.rules.spec import Choice, Option, TableRow
from tracker.rules.systems import SYSTEMS, TABLE_OPTIONS, systems_in_use
from tracker.rules.text import Refused
from ui.controllers.bundle import Controllers
from ui.dialogs.base import Dialog
from ui.dialogs.help import Help
from ui.dialogs.tables_page import TablesPage
from ui.kit import (
    GAP,
    STRETCH,
    Editor,
    Label,
    TabBar,
    button,
    changes,
    check_box,
    column,
    frame,
    keep_its_place,
    row,
    theme,
)
from ui.session import refusals_to


class HouseRules(Dialog):
    def __init__(
        self, window: QWidget, control: Controllers, *, at_the_tables: bool = False
    ) -> None:
        super().__init__(window, control, "House rules")
        self.editors: list[Editor] = []
        self.defaults: dict[str, QPushButton] = {}
        self.links: dict[str, QPushButton] = {}
        in_use = systems_in_use(self.session.world)
        others = [each for each in SYSTEMS.values() if each not in in_use]
        table = self._section("For every game", TABLE_OPTIONS)
        sections = [self._section(each.label, each.options) for each in in_use]
        unused = frame(column(*(self._section(each.label, each.options) for each in others)))
        self.show_others = check_box("Show the other games' rules")
        self.show_others.toggled.connect(unused.setVisible)

        self._rules = frame(column(table, *sections, self.show_others, unused, STRETCH))
        self.tabs, self._pages = TabBar("Page"), column((self._rules, 1))
        self.tabs.addTab("House rules")
        self.tabs.addTab("Tables")
        self.tables: TablesPage | None = None
        body = column(self.tabs, (self._pages, 1), spacing=GAP + 4)
        self.arrange(body, (960, 660), ("Save", self._save))
        self.show_others.setVisible(bool(others))
        unused.hide()
        self.tabs.currentChanged.connect(self._turn_the_page)
        self.tabs.setCurrentIndex(int(at_the_tables))

    def show_at(self, name: str) -> None:
        """Open with this house rule at the top, and the keyboard on it."""
        self.show()
        next(each for each in self.editors if each.field.name == name).widget.setFocus()
        top = self.links[name].mapTo(self._rules, QPoint()).y() + self._rules.y()
        self.body.verticalScrollBar().setValue(top - 2 * GAP)

    def _turn_the_page(self, place: int) -> None:
        if self.tables is None:
            self.tables = TablesPage(self.session)
            self.tables.complained.connect(self.fault.say)
            self._pages.addWidget(self.tables, 1)
        self._rules.setVisible(not place)
        self.tables.setVisible(bool(place))

    def _section(self, title: str, options: Iterable[Option[Any]]) -> QWidget:
        lines = column(Label(title, "title"), spacing=0)
        lines.addSpacing(GAP)
        lines.setContentsMargins(0, 0, 0, 2 * GAP)
        for option in options:
            # A box to tick would need a label of its own, so yes and no are a choice here.
            kind = option.kind
            kind = (
                Choice({each: kind.label(each) for each in kind.choices}) if kind.choices else kind
            )
            editor = Editor(
                dataclasses.replace(option, kind=kind), self.session.world.options[option.name]
            )
            self.editors.append(editor)
            links = self._link_to_rule(option), self._way_back(editor, option)
            name = row(Label(option.label, "strong"), *links, STRETCH, spacing=GAP + 4)
            about = column(name, Label(option.help, "caption", wrap=True), STRETCH, spacing=2)
            if isinstance(kind, TableRow):
                line = column(about, editor.widget)
            else:
                holder = frame(column(editor.widget, STRETCH))
                holder.setFixedWidth(theme.px(420))
                line = row((about, 1), holder, spacing=3 * GAP)
            line.setContentsMargins(0, GAP + 4, 0, GAP + 4)
            lines.addWidget(frame(line, "setting"))
        return frame(lines)

    def _link_to_rule(self, option: Option[Any]) -> QPushButton:
        def read() -> None:
            Help(self, self.control, "Guide").show_rule(option.rule)

        self.links[option.name] = button("The rule", read, "link", "Read this rule in the manual")
        return self.links[option.name]

    def _way_back(self, editor: Editor, option: Option[Any]) -> QPushButton:
        def restore() -> None:
            editor.text = option.default

        def follow() -> None:
            back.setVisible(editor.text != option.default)

        back = self.defaults[option.name] = button(
            "Reset",
            restore,
            "link",
            f"Go back to the usual setting: {option.words(option.default)}",
        )
        keep_its_place(back).setParent(self)
        editor.on_change(follow)
        follow()
        return back

    def _save(self) -> None:
        with refusals_to(self.fault.say):
            try:
                tables = self.tables.orders() if self.tables else []
            except Refused:
                self.tabs.setCurrentIndex(1)
                raise
            save = self.control.bookkeeping.set_house_rules
            self.finish(save(changes(self.editors), tables, self.fault.say))
