"""Keeps the players' screen up to date, without letting it see the campaign."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from tracker.views.content import CampaignView
from tracker.views.players import players_view
from ui.changes import Changed
from ui.session import Session


class PlayersFeed(QObject):
    """Calls `show` with the players' view now and after each change, for as long as it lives."""

    def __init__(
        self, parent: QObject, session: Session, show: Callable[[CampaignView], None]
    ) -> None:
        super().__init__(parent)
        self._session, self._show = session, show
        session.watch(Changed.WORLD, self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._show(players_view(self._session.world))
