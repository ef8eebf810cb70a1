"""The top of the character pane: the token, the name, the line under it, and two buttons."""

from collections.abc import Callable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QMenu

from tracker.rules.engine import names_of
from tracker.rules.queries import CharacterSummary, hindrances
from ui.controllers.bundle import Controllers
from ui.kit import GAP, STRETCH, Label, column, play_button, row, with_icon
from ui.models.rows import Row
from ui.models.tokens import token_of
from ui.panels.character.back_to_turn import BackToTurn
from ui.panels.character.crew_menu import add_rides
from ui.panels.portraits import PortraitButton


class CharacterHeader(QFrame):
    def __init__(self, control: Controllers, edit: QAction, menu: Callable[[], QMenu]) -> None:
        """`menu` returns a menu of what can be done to the selection."""
        super().__init__()
        self._control, self._session, self._menu = control, control.session, menu
        self.token = PortraitButton(control)
        self.title, self.subtitle = Label(look="title", wrap=True), Label(look="caption", wrap=True)
        self.edit = with_icon(play_button("", edit.trigger, "icon"), "pencil", "muted")
        self.edit.setAccessibleName("Edit")
        self.edit.setToolTip(edit.toolTip())
        self.more = with_icon(play_button("", self.open_menu, "icon", "More"), "ellipsis", "muted")
        self.more.setAccessibleName("More for this character")
        self.back = BackToTurn(control)
        words = column(
            STRETCH, self.title, self.subtitle, row(self.back, STRETCH), STRETCH, spacing=0
        )
        buttons = row(self.edit, self.more, spacing=0)
        self.setLayout(row(self.token, (words, 1), buttons, spacing=GAP + 4))

    def show_for(self, shown: CharacterSummary | None, group_row: Row | None) -> None:
        selected, fight = self._session.selected, self._session.world.fight
        if shown:
            title, parts = shown.character.name, [shown.about]
            if fight and fight.turn == shown.character.id:
                parts = [shown.character.about, *shown.status.tags, "Their turn"]
                parts += hindrances(shown)
        elif group_row:
            title = group_row.title
            parts = ["Their turn" if fight and fight.turn in group_row.ids else ""]
            if group_row.kind == "squad":
                standing = self._control.selection.rows.group(group_row).standing_ids
                tags = self._session.summary(selected[0].id).status.tags
                parts = [selected[0].about, *tags, *parts, f"{len(standing)} standing"]
        elif selected:
            title, parts = f"{len(selected)} selected", [names_of(selected)]
        else:
            title, parts = "Nobody is selected", []
        self.title.setText(title)
        self.subtitle.say(" · ".join(filter(None, parts)))
        for each in (self.token, self.edit, self.more):
            each.setVisible(bool(selected))
        if selected:
            token = token_of(selected[0], is_a_squad=len(selected) > 1)
            are_alike = len({each.portrait for each in selected}) == 1
            self.token.show_token(token if are_alike else token._replace(portrait=b""))

    def open_menu(self) -> QMenu:
        menu = self._menu()
        add_rides(menu, self._control)
        menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))
        return menu
