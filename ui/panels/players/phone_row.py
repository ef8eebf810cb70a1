"""One phone on the Players page: whose it is, and what the GM can do about it."""

from functools import partial

from PySide6.QtWidgets import QFrame, QMenu

from tracker.phones.events import PhoneState
from tracker.rules.text import join_words
from ui.controllers.bundle import Controllers
from ui.kit import (
    Label,
    column,
    frame,
    menu_text,
    named,
    play_button,
    popup_menu,
    row,
    set_look,
    with_icon,
)

_MOST_OFFERED, _MOST_NAMED = 40, 4


class PhoneRow(QFrame):
    def __init__(self, control: Controllers, phone: PhoneState) -> None:
        super().__init__()
        self._session, self._phones, self._phone = control.session, control.phones, phone
        self.names, self.state = Label(look="strong", wrap=True), Label(look="muted")
        self.characters = with_icon(
            play_button("", self.show_characters, "icon", "Give or take away a character"),
            "user-plus",
            "accent",
        )
        self.remove = play_button("Remove", partial(self._phones.remove, phone.id), "link")
        self.asks, self.code = Label(look="strong", wrap=True), Label(wrap=True)
        self.admit = play_button("Admit", partial(self._phones.admit, phone.id), "small")
        self.turn_away = play_button(
            "Turn away", partial(self._phones.turn_away, phone.id), "small"
        )
        who = column(self.names, self.state, spacing=0)
        self._seated = frame(row((who, 1), self.characters, self.remove, spacing=12))
        asker = column(self.asks, self.code, spacing=0)
        self._waiting = frame(row((asker, 1), self.admit, self.turn_away, spacing=4))
        self.setLayout(column(self._seated, self._waiting))

    def show_phone(self, phone: PhoneState) -> None:
        self._phone, everyone = phone, self._session.characters
        held = [everyone[key].name for key in phone.character_ids if key in everyone]
        names = join_words(held, most=_MOST_NAMED) or "No character"
        self._seated.setVisible(bool(phone.character_ids))
        self.names.setText(names)
        self.state.setText("Connected" if phone.is_connected else "Not connected")
        set_look(self.state, "muted" if phone.is_connected else "away")
        named(self.characters, f"Characters on the phone of {names}")
        named(self.remove, f"Remove the phone of {names}")
        self._waiting.setVisible(phone.asks_for is not None)
        if phone.asks_for is not None:
            wanted = everyone[phone.asks_for].name if phone.asks_for in everyone else "Someone"
            self.asks.setText(f"And {wanted}" if held else wanted)
            self.code.setText(f"Waiting · code {phone.code}")
            named(self.admit, f"Admit {wanted}, code {phone.code}")
            named(self.turn_away, f"Turn away {wanted}, code {phone.code}")

    def show_characters(self) -> QMenu:
        """List the party, with a tick beside each character that this phone holds."""
        menu, everyone = popup_menu(self), self._session.characters.values()
        party = [it for it in everyone if it.role != "foe" and not (it.hidden or it.is_set_aside)]
        party.sort(key=lambda each: (each.role != "pc", not each.is_vehicle, bool(each.squad)))
        held = [each for each in everyone if each.id in self._phone.character_ids]
        for each in {it.id: it for it in (*party[:_MOST_OFFERED], *held)}.values():
            action = menu.addAction(menu_text(each.name), partial(self._give_or_take, each.id))
            action.setCheckable(True)
            action.setChecked(each.id in self._phone.character_ids)
            if self._phone.character_ids == (each.id,):
                action.setEnabled(False)
                action.setToolTip("A phone needs one character. Give it another, or remove it.")
        menu.popup(self.characters.mapToGlobal(self.characters.rect().bottomLeft()))
        return menu

    def _give_or_take(self, character_id: int) -> None:
        held = self._phone.character_ids
        others = tuple(key for key in held if key != character_id)
        self._phones.hold(self._phone.id, others if character_id in held else (*held, character_id))
