"""The Players page: turns phones on, shows the code for joining, and lists the phones."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QMenu

from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.kit import (
    ENTER,
    GAP,
    STRETCH,
    ActionButton,
    Flow,
    Label,
    above_a_foot,
    announce,
    button,
    column,
    frame,
    menu_text,
    page_body,
    page_head,
    play_button,
    popup_menu,
    row,
    scrolling,
    set_look,
    with_icon,
)
from ui.panels.players.advice import AdviceCard
from ui.panels.qr_code import QrCode

if TYPE_CHECKING:
    from ui.panels.players.phone_row import PhoneRow

_INTRODUCTION = (
    "Players can see their characters and answer their own rolls on their phones. "
    "They need only the room's Wi-Fi, with no app or internet."
)


class PlayersPage(QFrame):
    def __init__(self, control: Controllers, screen: QAction, close: Callable[[], None]) -> None:
        super().__init__()
        self.setAccessibleName("Players")
        self._control, self._session, self._hosting = control, control.session, control.hosting
        self.introduction = Label(_INTRODUCTION, wrap=True)
        self.advice, self.code = AdviceCard(self._hosting), QrCode()
        self.caption = Label(look="muted", wrap=True)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.copy = play_button("Copy the link", self._copy_the_link, "link")
        self.address = play_button("", self.show_addresses, "link", "Use another address")
        self.rows: dict[int, PhoneRow] = {}
        self.remove_all = play_button("Remove all", self._remove_all, "link")
        self.players_screen = with_icon(ActionButton(screen, look="bar"), "monitor")
        self.turn_on = button("Turn phones on", self._hosting.turn_on, "primary")
        self.turn_on.setProperty("isMain", True)
        self.stop = play_button("Stop", self._hosting.stop, "", "Turn phones off")
        self._arrange(close)
        self._hosting.changed.connect(self._refresh)
        self._session.watch(Changed.ROSTER | Changed.AGENDA, self._refresh)

    def _arrange(self, close: Callable[[], None]) -> None:
        self._list = column(spacing=GAP)
        heading = row(Label("Phones", "heading"), STRETCH, self.remove_all)
        self._phones = frame(column(heading, self._list))
        links = Flow(self.copy, self.address, gap=2 * GAP)
        body = page_body(
            page_head(Label("Players", "title"), close),
            *(self.introduction, column(self.code, self.caption, spacing=4), links),
            *(self.advice, self._phones),
        )
        self._area = scrolling(body)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        foot = Flow(self.players_screen, self.stop, gap=GAP)
        self.setLayout(above_a_foot(self._area, foot, self.turn_on))

    def begin(self) -> None:
        """Have Enter press the blue button, if there is one."""
        if self.turn_on.isVisible() and self.turn_on.property("look") == "primary":
            self.turn_on.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() in ENTER and isinstance(focused, QAbstractButton):
            focused.click()
        else:
            super().keyPressEvent(event)

    def show_addresses(self) -> QMenu:
        menu, phones = popup_menu(self), self._control.phones
        for each in self._hosting.look_for_adapters():
            text = menu_text(f"{each.address} ({each.description})")
            action = menu.addAction(text, partial(self._hosting.pick, each))
            action.setCheckable(True)
            action.setChecked(phones.is_on and each.address == phones.address)
        if menu.isEmpty():
            menu.addAction("No other address").setEnabled(False)
        menu.popup(self.address.mapToGlobal(self.address.rect().bottomLeft()))
        return menu

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        hosting, world = self._hosting, self._session.world
        is_on, link, advice = hosting.is_on, hosting.link, hosting.advice
        if is_on and self.turn_on.hasFocus():
            self._session.settled.emit()  # Or else Qt would hand the keyboard to the next button.
        for each in (self.introduction, self.turn_on):
            each.setVisible(not is_on)
        for part in (self.code, self.caption, self.copy, self.stop):
            part.setVisible(is_on)
        set_look(self.turn_on, "main" if world.pending or world.halted else "primary")
        if link != self.code.link:
            self.copy.relabel("Copy the link")
        self.code.show_link(link)
        self.copy.setEnabled(bool(link))
        self.caption.setText("Scan this with a phone's camera" if link else "Starting…")
        has_failed = advice is not None and advice.topic == "cannot_start"
        self.address.setVisible(is_on or (has_failed and bool(hosting.adapters)))
        self.address.relabel(
            f"Address: {self._control.phones.address}" if is_on else "Choose an address…"
        )
        # The blue button already offers to turn phones on.
        self.advice.show_advice(advice if is_on or has_failed else None)
        self.advice.choices.setVisible(is_on and bool(advice and advice.choices))
        self._list_phones()

    def _list_phones(self) -> None:
        """Keep each row where it is, so that no button moves under the pointer as phones join."""
        present = {each.id: each for each in self._hosting.present}
        for key in self.rows.keys() - present.keys():
            self._list.removeWidget(gone := self.rows.pop(key))
            gone.hide()
            gone.deleteLater()
        for key, phone in present.items():
            if key not in self.rows:
                from ui.panels.players.phone_row import PhoneRow

                self.rows[key] = PhoneRow(self._control, phone)
                self._list.addWidget(self.rows[key])
            self.rows[key].show_phone(phone)
        self._phones.setVisible(bool(present))

    def _copy_the_link(self) -> None:
        QGuiApplication.clipboard().setText(self._hosting.link)
        self.copy.relabel("Link copied")
        announce(self.copy, "The link is copied.")

    def _remove_all(self) -> None:
        self._control.phones.remove_all()
