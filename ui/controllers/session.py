"""The open campaign and the selection: what every part of the window looks at, and speaks to."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from tracker.campaign import Campaign
from tracker.language import Request
from tracker.rules import Outcome, Refused, new_world
from tracker.rules.engine.actions import obstacle
from tracker.rules.model.commands import Continue, Ids
from tracker.rules.model.world import Character, World
from tracker.rules.systems import SYSTEMS
from tracker.store.faults import SaveFailed
from tracker.store.history import Snapshot
from tracker.store.journal import Journal
from ui.dialogs.long_move import long_move

_MOST_ALARMS = 3


class Notice(NamedTuple):
    text: str
    grave: bool = False
    choices: tuple[tuple[str, Callable[[], object]], ...] = ()


class Session(QObject):
    opened = Signal()
    changed = Signal(object)
    """With the snapshot before."""
    selection_changed = Signal()
    refreshed = Signal()
    """After any of those three."""
    acted = Signal(object, object)
    """The GM did something: the request, and the world before it."""
    settled = Signal()
    """The keyboard may go back to its home."""
    noticed = Signal(object)
    save_failed = Signal(object, object)
    """The fault, and a way to try again."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._publishing = False
        self.campaign: Campaign | None = None
        self.snapshot = Snapshot(new_world(0))
        self.selection: Ids = ()
        self.selected: list[Character] = []
        self.possible_verbs: set[str] = set()
        self.busy = False

    @property
    def name(self) -> str:
        return self.campaign.name if self.campaign else ""

    @property
    def world(self) -> World:
        return self.snapshot.world

    @property
    def journal(self) -> Journal:
        return self.snapshot.journal

    def take_up(self, campaign: Campaign | None) -> None:
        """Show this campaign, and close the one before."""
        if self.campaign and self.campaign is not campaign:
            self.campaign.close()
        self.campaign = campaign
        self.snapshot = campaign.snapshot if campaign else Snapshot(new_world(0))
        self.selection = ()
        self._publish(self.opened.emit)
        self.noticed.emit(None)
        if campaign and campaign.backup_fault:
            self.complain(campaign.backup_fault)
        self.settled.emit()

    def select(self, ids: Iterable[int]) -> None:
        wanted = set(ids)
        selection = tuple(who.id for who in self.world.characters if who.id in wanted)
        if selection != self.selection:
            self.selection = selection
            self._publish(self.selection_changed.emit)

    def send(
        self, request: Request, label: str = "", *, complain: Callable[[str], None] | None = None
    ) -> bool:
        """Do what the GM asked. A refusal goes to `complain`, or else to the notice bar."""
        before = self.world
        # Going on after a halt is still the same trip, and so the same step to undo.
        outcome = self.attempt(
            request, label, joined=isinstance(request, Continue), complain=complain
        )
        if outcome:
            self.acted.emit(request, before)
            self.settled.emit()
        return outcome is not None

    def attempt(
        self,
        request: Request,
        label: str = "",
        *,
        joined: bool = False,
        complain: Callable[[str], None] | None = None,
        quiet: bool = False,
    ) -> Outcome | None:
        """Like `send`, but it leaves the keyboard alone, and if `quiet` the notice bar too."""
        if self.campaign is None or self.busy:
            return None
        self.busy, backup_fault = True, self.campaign.backup_fault
        try:
            with long_move(self._window) as observer:
                outcome = self.campaign.do(request, label, joined=joined, observer=observer)
        except SaveFailed as fault:
            if complain:
                complain(str(fault))
            self.save_failed.emit(fault, partial(self.send, request, label))
            return None
        except Refused as refusal:
            (complain or self.complain)(str(refusal))
            return None
        finally:
            self.busy = False
        before, self.snapshot = self.snapshot, self.campaign.snapshot
        self._publish(partial(self.changed.emit, before))
        alarms = [each.text for each in outcome.entries if each.kind == "alarm"]
        if alarms and not self.world.halted:  # A halt has a bar of its own.
            more = len(alarms) - _MOST_ALARMS
            self.complain(
                " ".join(alarms[-_MOST_ALARMS:])
                + (f" ({more} more in the journal.)" if more > 0 else "")
            )
        elif self.campaign.backup_fault not in ("", backup_fault):
            self.complain(self.campaign.backup_fault)
        elif not quiet:
            self.noticed.emit(None)
        return outcome

    def complain(self, message: str) -> None:
        self.noticed.emit(Notice(message, grave=True))

    def _publish(self, announce: Callable[[], None]) -> None:
        """The roster may mend the selection on hearing of a change. One refresh covers both."""
        nested, self._publishing = self._publishing, True
        try:
            announce()
        finally:
            self._publishing = nested
        if nested:
            return
        wanted = set(self.selection)
        self.selected = [who for who in self.world.characters if who.id in wanted]
        self.possible_verbs = {
            action.verb
            for key in {who.system for who in self.selected}
            for action in SYSTEMS[key].actions
            if any(obstacle(who, action.verb) is None for who in self.selected)
        }
        self.refreshed.emit()
