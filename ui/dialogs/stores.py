"""Counting the stores."""

from PySide6.QtWidgets import QWidget

from tracker.rules.model.commands import SetStores
from tracker.rules.queries.supplies import supplies
from tracker.rules.spec.fields import Field
from tracker.rules.spec.kinds import Amount
from tracker.rules.systems import store_names
from tracker.rules.text.words import capital, figure, listed
from ui.controllers.session import Session
from ui.dialogs.base import Dialog
from ui.widgets.basics import STRETCH, Label, LineEdit, column, row
from ui.widgets.editors import Editor, changes


class StoresDialog(Dialog):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window, session, "Stores")
        stores = session.world.stores
        self.editors = [
            Editor(
                Field(name, capital(name), Amount(), unset="not counted"),
                Amount().write(stores[name].amount) if name in stores else "",
            )
            for name in store_names()
        ]
        uses = (f"{figure(each.daily)} {each.name}" for each in supplies(session.world))
        daily = f" The party draws {use} a day." if (use := listed(list(uses))) else ""
        about = f"In person-days; 50% keeps half. A blank one is not counted.{daily}"
        body = column(
            Label(about, "muted", wrap=True),
            row(*(each.labelled() for each in self.editors)),
            STRETCH,
        )
        self.arrange(body, (380, 190), ("Save", self._save))
        first = self.editors[0].widget
        first.setFocus()
        if isinstance(first, LineEdit):
            first.selectAll()

    def _save(self) -> None:
        amounts = {name: text or "off" for name, text in changes(self.editors).items()}
        self.finish(not amounts or self.session.send(SetStores(amounts), complain=self.fault.say))
