"""The cards under the journal: the open result, a notice, and whatever awaits an answer."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QWidget

from tracker.results import CardCell, entries_in_full
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.controllers.pointing import NextThing
from ui.kit import ActionButton, Flow, announce, column, frame, play_button, theme, with_icon
from ui.panels.choices import ChoiceButtons
from ui.panels.journal.card import ResultCardView
from ui.panels.journal.latest import OpenResult
from ui.panels.journal.notices import NoticeCard, halt_text
from ui.panels.journal.panel import JournalPanel
from ui.panels.questions.question import QuestionForm
from ui.panels.questions.roll import RollControls
from ui.session import Notice

_MOST_BOXES_UNDER_A_TABLE = 4


class Cards(QFrame):
    """One thing awaits an answer at a time, at the bottom. Only the result gives up room."""

    def __init__(
        self, control: Controllers, actions: Mapping[str, QAction], journal: JournalPanel
    ) -> None:
        super().__init__()
        self.setAccessibleName("What just happened")
        self._session, self._pointing, self._journal = control.session, control.pointing, journal
        self._questions = control.questions
        self.notice: Notice | None = None
        self._announced: dict[QWidget, object] = {}
        self._open = OpenResult(control, self)
        self.result = ResultCardView(self.close_result)
        self.choices = ChoiceButtons(self._choose)
        close = with_icon(play_button("Close", self._close_notice, "icon", "Close"), "x", "muted")
        close.setText("")
        self.message = NoticeCard("Message", self.choices, close)
        self.go_on, self.stop = (ActionButton(actions[name]) for name in ("continue", "stop"))
        self.halt = NoticeCard("The clock is paused", frame(Flow(self.go_on, self.stop)))
        self.question, self.roll = QuestionForm(control), RollControls(control, actions)
        note = play_button("Write a note", actions["note"].trigger, "note-box", "Or press J.")
        self.note = with_icon(note, "pencil", "muted")
        cards = (self.message, self.halt, self.question, self.roll)
        self.setLayout(column((self.result, 1), *cards, self.note))
        self._open.changed.connect(self._follow_the_result)
        self.result.body.number_chosen.connect(self._change)
        self.question.changed.connect(self._refresh)
        self.roll.grew.connect(self._refresh)
        journal.opened.connect(self._open.open)
        self._session.asked.connect(self.question.ask)
        self._session.noticed.connect(self._show_notice)
        self._session.watch(Changed.AGENDA, self._drop_an_offer)
        theme.changed.connect(self._refresh)
        self._refresh()

    def dismiss(self) -> None:
        """Drop the question, the notice and an older result, if there are any."""
        self.question.cancel()
        self._session.noticed.emit(None)
        self._open.return_to_latest()

    def close_result(self) -> None:
        self._open.close()
        self._close_notice()

    def take_first_choice(self) -> bool:
        """Press the first button of the notice, and return whether there was one."""
        choices = self.notice.choices if self.notice else ()
        if choices:
            self._choose(choices[0][1])
        return bool(choices)

    def _change(self, cell: CardCell) -> None:
        if cell.roll:
            self._questions.change_roll(cell.roll)
        elif hit := self._open.card.typed_hit:
            self._questions.change_damage(*hit)

    def _close_notice(self) -> None:
        self._session.noticed.emit(None)
        self._session.settled.emit()

    def _choose(self, action: Callable[[], object]) -> None:
        self.dismiss()
        self._session.settled.emit()
        action()

    def _show_notice(self, notice: Notice | None) -> None:
        if notice != self.notice:
            self.notice = notice
            self.choices.offer(notice.choices if notice else (), look="small")
            self._refresh()

    def _drop_an_offer(self) -> None:
        """Keep an offer from hiding a roll that has just come up."""
        if self.notice and not self.notice.grave and self._session.acting_player is None:
            self._session.noticed.emit(None)

    def _follow_the_result(self) -> None:
        entries, is_older = self._open.entries, self._open.is_older
        self._journal.model.end_at(entries[0][0] if entries and not is_older else None)
        if not is_older:
            self._journal.view.clearSelection()
        self._refresh()

    def _refresh(self) -> None:
        world, question = self._session.world, self.question.question
        has_choices = bool(self.notice and self.notice.choices)
        is_covered = bool(question) or has_choices
        self.roll.follow(world)
        self.question.setVisible(bool(question))
        self.roll.setVisible(bool(world.pending) and not is_covered)
        is_asking = is_covered or bool(world.pending) or world.halted
        self.note.setVisible(not is_asking)
        self._show_result(is_brief=is_asking)
        is_halted = world.halted and not (is_covered or world.pending)
        told = self.result.text() if is_halted and not self.result.isHidden() else ""
        if told and self._open.card.kind == "trip":  # Its notes are below a long table.
            told = self._open.card.headline.text
        self.halt.say(halt_text(world, told) if is_halted else "", "circle-pause")
        self._show_message(None if question else self.notice)
        self._announce(self.result, self.result.text(), self._open.card.headline)
        for card in (self.message, self.halt):
            self._announce(card, card.words.text(), card.words.text())

    def _show_message(self, notice: Notice | None) -> None:
        text, is_grave = (notice.text, notice.grave) if notice else ("", False)
        is_told = self._open.is_older or any(it.kind == "alarm" for _, it in self._open.entries)
        if notice and notice.is_alarm and is_told:
            text, is_grave = notice.remarks, False
        self.choices.setVisible(bool(notice and notice.choices))
        self.message.say(text, *(("circle-alert", "warn") if is_grave else ("info", "accent")))

    def _show_result(self, *, is_brief: bool) -> None:
        card, entries, snapshot = self._open.card, self._open.entries, self._session.snapshot
        if self._open.snapshot is not snapshot:
            return
        if not card.headline.text or self.roll.needs_all_the_room:
            self.result.hide()
            return
        has_moved = card.kind in ("time", "trip") and not (
            self._open.is_older or snapshot.world.fight
        )
        now = snapshot.world.calendar.hour(snapshot.world.elapsed, seconds=False)
        things: list[NextThing] = []
        if self._open.is_older:
            things += (
                NextThing(*it) for it in self._pointing.past_choices(entries[-1][0], card.rolls)
            )
        elif not self.question.question:
            things = self._pointing.next_things(card, self._open.follow_up)
        self.result.show_card(
            card,
            self._journal.model.time_of(entries[-1][0]) if entries and not has_moved else now,
            things,
            self._pointing.changes(card.rolls, card.typed_hit),
            partial(entries_in_full, entries, snapshot),
            is_brief=is_brief,
            is_crowded=len(self.roll.group.rows) > _MOST_BOXES_UNDER_A_TABLE,
        )
        self.result.show()

    def _announce(self, card: QWidget, text: str, identity: object) -> None:
        """Tell a screen reader of a card, unless it has been told of the same one."""
        identity = None if card.isHidden() else identity
        if identity and identity != self._announced.get(card):
            announce(card, text)
        self._announced[card] = identity
