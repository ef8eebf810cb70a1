"""The open campaign and the selection: what every part of the window looks at."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import Any, NamedTuple, cast

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from tracker.campaign import Campaign
from tracker.rules.engine import Outcome, new_world, possible_verbs
from tracker.rules.model import (
    Character,
    ContinueAfterHalt,
    Ids,
    Progress,
    Request,
    World,
    ignore_progress,
)
from tracker.rules.queries import CharacterSummary, summarize
from tracker.rules.text import Refused
from tracker.rules.wording import entry_sentence, say
from tracker.store import Journal, SaveFailed, Snapshot, Undo, undo_title
from ui.changes import EVERYTHING, NOTHING, Change, Changed, change_between

_MOST_ALARMS = 3

Complain = Callable[[str], None]
"""Shows a refusal where the GM is looking."""


Sender = Callable[[Callable[[], bool]], bool]
"""Calls a function that sends a request, and returns whether the request was taken."""

Choices = tuple[tuple[str, Callable[[], object]], ...]
"""Buttons, each with its label and what it does."""


@contextmanager
def refusals_to(complain: Complain) -> Iterator[None]:
    """Leave the block at a refusal, and show the refusal instead of raising it."""
    try:
        yield
    except Refused as refusal:
        complain(str(refusal))


class Notice(NamedTuple):
    """A message for a card under the journal."""

    text: str
    grave: bool = False
    choices: Choices = ()
    is_alarm: bool = False
    """Whether it tells of what the latest action brought about, as the result's card does."""
    remarks: str = ""
    """The part of an alarm that is not in the journal, and so not on the result's card."""


class Question(NamedTuple):
    """Something that the GM is asked to type."""

    text: str
    answers: tuple[tuple[str, Callable[[str], Request]], ...]
    """Each button's label, and the request that it makes of the text. Enter presses the first."""
    typed: str = ""
    hint: str = ""
    detail: str = ""
    """More about the question, in small type."""
    offers: Sequence[str] = ()
    preview: Callable[[str, Progress], str] | None = None
    still_applies: Callable[[], bool] = lambda: True
    other_choices: Choices = ()
    sender: Sender = lambda send: send()


class Session(QObject):
    changing = Signal(object)
    """Brings the `Change` to the roster's rows and the selection, before any view hears of it."""
    acted = Signal(object, object)
    """Brings a request that the GM or a player made, and the world as it was before."""
    recorded = Signal(object)
    """Brings the entries that a request of the GM's wrote, just after `acted`."""
    player_acting = Signal()
    player_acted = Signal(int)
    """These come just before and after what a player does on a phone, the latter with their id."""
    settled = Signal()
    """Says that an entry is finished, so the keyboard may go back to the roster."""
    noticed = Signal(object)
    """Brings a `Notice` to show, or None to clear the last one."""
    asked = Signal(object)
    """Brings a `Question` to ask."""
    save_failed = Signal(object, object)
    """Brings the fault, and a function that tries again."""
    phones_built = Signal(object)
    """Brings the controller of the players' phones, when it is first used."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._watchers: list[tuple[int, QObject, Callable[[], object]]] = []
        self._summaries: dict[int, CharacterSummary] = {}
        self._changing = False
        self._shown_selection: Ids = ()
        self.show_progress: Callable[[str], AbstractContextManager[Progress]]
        self.show_progress = lambda label: nullcontext(ignore_progress)
        self.half_typed: Callable[[], bool] = lambda: False
        """Whether the keyboard is in the middle of an entry, and so must be left there."""
        self.with_the_fallen: Callable[[], Ids] = lambda: self.selection
        """Returns the selection, and the fallen members of any squad whose row is selected."""
        self.campaign: Campaign | None = None
        self.snapshot = Snapshot(new_world(0))
        self.change = Change(EVERYTHING, self.snapshot)
        """The change that the views are being told of."""
        self.characters: dict[int, Character] = {}
        self.selection: Ids = ()
        self.selected: list[Character] = []
        self.possible_verbs: set[str] = set()
        self.busy = False
        self.acting_player: int | None = None
        """The id of the character whose player is making the present change, on a phone."""
        self._notice: Notice | None = None
        self.noticed.connect(self._remember_notice)

    @property
    def name(self) -> str:
        return self.campaign.name if self.campaign else ""

    @property
    def world(self) -> World:
        return self.snapshot.world

    @property
    def held_ids(self) -> Ids:
        """Whom the players' phones hold now."""
        return self.campaign.held_ids if self.campaign else ()

    @property
    def journal(self) -> Journal:
        return self.snapshot.journal

    def are_present(self, character_ids: Ids) -> bool:
        return self.characters.keys() >= set(character_ids)

    def summary(self, character_id: int) -> CharacterSummary:
        """Return a character's summary, which all views share until something changes it."""
        if character_id not in self._summaries:
            self._summaries[character_id] = summarize(self.world, self.characters[character_id])
        return self._summaries[character_id]

    def watch(self, shown: Changed, refresh: Callable[[], object]) -> None:
        """Call a view's method after each change to what it shows, for as long as it lives."""
        self._watchers.append((shown.value, cast(Any, refresh).__self__, refresh))

    def forget(self, view: QWidget) -> None:
        """Stop telling a closed view and its parts of changes, including the present one."""
        self._watchers = [
            (shown, owner, refresh)
            for shown, owner, refresh in self._watchers
            if not (isValid(owner) and isinstance(owner, QWidget) and view.isAncestorOf(owner))
        ]

    def set_campaign(self, campaign: Campaign | None) -> None:
        """Show this campaign, and close the one before."""
        if self.campaign and self.campaign is not campaign:
            self.campaign.close()
        before, self.campaign, self.selection = self.snapshot, campaign, ()
        self.snapshot = campaign.snapshot if campaign else Snapshot(new_world(0))
        self._publish(Change(EVERYTHING, before))
        self.noticed.emit(None)
        if campaign and campaign.backup_fault:
            self.complain(campaign.backup_fault)
        self.settled.emit()

    def select(self, ids: Iterable[int]) -> None:
        wanted = set(ids)
        selection = tuple(key for key in self.characters if key in wanted)
        if selection != self.selection:
            self.selection = selection
            if not self._changing:
                self._publish(Change(NOTHING, self.snapshot))

    def send(self, request: Request, label: str = "", *, complain: Complain | None = None) -> bool:
        """Do what the GM asked. A refusal goes to `complain`, or else to a notice."""
        before = self.world
        # Going on after a halt is still the same trip, and so the same step to undo.
        outcome = self.attempt(
            request, label, joined=isinstance(request, ContinueAfterHalt), complain=complain
        )
        if outcome:
            self.acted.emit(request, before)
            self.recorded.emit(outcome.entries)
            self.settled.emit()
        return outcome is not None

    def attempt(
        self,
        request: Request,
        label: str = "",
        *,
        joined: bool = False,
        complain: Complain | None = None,
        quiet: bool = False,
    ) -> Outcome | None:
        """Do as `send` does, but leave the keyboard alone. If `quiet`, keep any notice too."""
        if self.campaign is None or self.busy:
            return None
        try:
            return self._carry_out(request, label, joined=joined, quiet=quiet)
        except SaveFailed as fault:
            if complain:
                complain(str(fault))
            self.save_failed.emit(fault, partial(self.send, request, label))
        except Refused as refusal:
            (complain or self.complain)(str(refusal))
        return None

    def send_for_a_player(
        self, character_id: int, request: Request, label: str, retry: Callable[[], object]
    ) -> None:
        """Do what a player asked, and leave the GM's keyboard and notice alone.

        It raises any refusal. If the save fails, the GM is also offered `retry`.
        """
        assert not self.busy
        before = self.world
        # An alarm's notice belongs to the result that this one replaces.
        keeps_the_notice = not (self._notice and self._notice.is_alarm)
        with self.for_a_player(character_id):
            try:
                self._carry_out(request, label, quiet=keeps_the_notice)
            except SaveFailed as fault:
                self.save_failed.emit(fault, retry)
                raise
            self.acted.emit(request, before)

    def _carry_out(
        self, request: Request, label: str, *, joined: bool = False, quiet: bool
    ) -> Outcome:
        assert self.campaign is not None
        backup_fault = self.campaign.backup_fault
        with self.long_work("Playing it out") as progress:
            outcome = self.campaign.do(request, label, joined=joined, progress=progress)
        before, self.snapshot = self.snapshot, self.campaign.snapshot
        self._publish(change_between(before, self.snapshot))
        alarms = [each for each in outcome.entries if each.kind == "alarm"]
        if alarms and not self.world.halted:  # A halt has a card of its own.
            more = len(alarms) - _MOST_ALARMS
            remarks = " ".join(map(say, outcome.remarks))
            text = " ".join([*map(entry_sentence, alarms[-_MOST_ALARMS:]), remarks]).strip()
            text += f" There are {more} more in the journal." if more > 0 else ""
            self._show_notice(Notice(text, grave=True, is_alarm=True, remarks=remarks))
        elif self.campaign.backup_fault not in ("", backup_fault):
            self.complain(self.campaign.backup_fault)
        elif isinstance(request, Undo):
            self.inform(f"Undone: {undo_title(before)}")
        elif outcome.remarks:
            self.inform(" ".join(map(say, outcome.remarks)))
        elif not quiet:
            self.noticed.emit(None)
        return outcome

    @contextmanager
    def for_a_player(self, character_id: int) -> Iterator[None]:
        """Mark the block's changes as a player's, so that they disturb nothing of the GM's."""
        self.player_acting.emit()
        self.acting_player = character_id
        try:
            yield
        finally:
            self.acting_player = None
            self.player_acted.emit(character_id)

    @contextmanager
    def long_work(self, label: str) -> Iterator[Progress]:
        """Show progress for some work, and keep any other request from starting meanwhile."""
        was, self.busy = self.busy, True
        try:
            with self.show_progress(label) as progress:
                yield progress
        finally:
            self.busy = was

    def inform(self, message: str) -> None:
        self._show_notice(Notice(message))

    def offer(
        self, message: str, *choices: tuple[str, Callable[[], object]], grave: bool = False
    ) -> None:
        """Show a message with a button for each choice."""
        self._show_notice(Notice(message, grave, choices))

    def complain(self, message: str) -> None:
        self._show_notice(Notice(message, grave=True))

    def _show_notice(self, notice: Notice) -> None:
        """Show a notice. What a player brings about is added to any offer that is still open."""
        if self.acting_player is not None and (offer := self._notice) and offer.choices:
            if notice.text in offer.text:
                return
            text, choices = f"{offer.text} {notice.text}", dict(offer.choices + notice.choices)
            notice = Notice(text, offer.grave or notice.grave, tuple(choices.items()))
        self.noticed.emit(notice)

    def _remember_notice(self, notice: Notice | None) -> None:
        self._notice = notice

    def _publish(self, change: Change) -> None:
        self.characters = {character.id: character for character in self.world.characters}
        are_all_stale = change.what & Changed.MOMENT
        for character_id in list(self._summaries) if are_all_stale else change.sheets:
            self._summaries.pop(character_id, None)
            if (character := self.characters.get(character_id)) and character.aboard:
                self._summaries.pop(character.aboard, None)  # It shows its pilot's skill.
        self._changing = True
        try:
            self.changing.emit(change)
            self.select(self.selection)
        finally:
            self._changing = False
        change = change._replace(what=change.what | self._follow_selection(change))
        bits = change.what.value
        watchers = self._watchers = [each for each in self._watchers if isValid(each[1])]
        for each in watchers:
            if each[0] & bits and (self._watchers is watchers or each in self._watchers):
                self.change = change
                each[2]()

    def _follow_selection(self, change: Change) -> Changed:
        what = Changed.SELECTED
        if self.selection != self._shown_selection:
            what |= Changed.SELECTION
        elif change.sheets.isdisjoint(self.selection) and Changed.CAMPAIGN not in change.what:
            return NOTHING
        self._shown_selection = self.selection
        self.selected = [self.characters[key] for key in self.selection]
        self.possible_verbs = possible_verbs(self.characters[key] for key in self.with_the_fallen())
        return what
