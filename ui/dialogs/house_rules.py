"""The campaign's options, each with where it comes from and why its default is so."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from tracker.rules.spec.fields import Option
from tracker.rules.spec.kinds import Choice
from tracker.rules.systems import SYSTEMS, TABLE_OPTIONS
from ui.controllers.bundle import Controllers
from ui.dialogs.base import Dialog
from ui.kit.controls import Label
from ui.kit.editors import Editor, changes
from ui.kit.layouts import column
from ui.kit.markup import marked_up
from ui.kit.theme import GAP, theme


class HouseRules(Dialog):
    def __init__(self, window: QWidget, control: Controllers) -> None:
        super().__init__(window, control, "House rules")
        self.editors: list[Editor] = []
        grid = QGridLayout()
        grid.setHorizontalSpacing(2 * GAP)
        grid.setColumnStretch(0, 1)
        in_use = {who.system for who in self.session.world.characters}
        systems = sorted(SYSTEMS.values(), key=lambda system: system.key not in in_use)
        for title, options in (
            ("The table", TABLE_OPTIONS),
            *((s.label, s.options) for s in systems),
        ):
            heading = Label(title, "title")
            heading.setContentsMargins(0, GAP, 0, 0)
            grid.addWidget(heading, grid.rowCount(), 0)
            for option in options:
                # A box to tick would need a label of its own, so yes and no are a choice here.
                kind = Choice(option.kind.choices) if option.kind.choices else option.kind
                editor = Editor(replace(option, kind=kind), self.session.world.options[option.name])
                editor.widget.setMinimumWidth(theme.px(150))
                self.editors.append(editor)
                place = grid.rowCount()
                grid.addWidget(Label(_about(option), wrap=True, rich=True), place, 0)
                grid.addWidget(editor.widget, place, 1, Qt.AlignmentFlag.AlignTop)
        about = "A ruling is Winded's own decision, where the house rule or the game is silent."
        self.arrange(
            column(Label(about, "muted", wrap=True), grid), (820, 660), ("Save", self._save)
        )

    def _save(self) -> None:
        self.finish(self.control.bookkeeping.set_options(changes(self.editors), self.fault.say))


def _about(option: Option[Any]) -> str:
    origin = (
        marked_up(f"Ruling, {option.rule}", "warn")
        if option.ruling
        else marked_up(option.rule, "muted")
    )
    command = marked_up(f"· option {option.name}", "muted")
    letter = f" To the letter of the house rule: {option.letter}." if option.letter else ""
    why = marked_up(f"Default: {option.default}. {option.help}{letter}", "muted")
    return f"<b>{marked_up(option.label)}</b> &nbsp;{origin} {command}<br>{why}"
