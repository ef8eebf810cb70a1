"""What the window shows while no campaign is open."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QLabel

from ui.kit.controls import Label, button
from ui.kit.layouts import STRETCH, column, row
from ui.kit.painting import CENTRE
from ui.kit.theme import GAP, application_icon
from ui.panels.bars.notice import NoticeBar
from ui.session import Session


class Welcome(QFrame):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        picture = QLabel()
        picture.setPixmap(application_icon().pixmap(96, 96))
        labels = (
            picture,
            Label("Winded", "banner"),
            Label("Fatigue, survival and stamina for your whole party, on one clock.", wrap=True),
            Label("Star Wars D6 · Rogue Trader · A.I.F.", "muted"),
        )
        for label in labels:
            label.setAlignment(CENTRE)
        self.buttons = {
            "new": button("New campaign…", actions["new"].trigger, "primary"),
            "demo": button("Try the demo", actions["demo"].trigger),
            "open": button("Open…", actions["open"].trigger),
        }
        for each in self.buttons.values():
            each.setAutoDefault(True)
        self.notice = NoticeBar(session)
        choices = row(STRETCH, *self.buttons.values(), STRETCH, margin=2 * GAP)
        self.setLayout(column(STRETCH, *labels, choices, STRETCH, self.notice, margin=2 * GAP))
        self.setFocusProxy(self.buttons["new"])
