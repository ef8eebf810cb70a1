"""This module answers a click on the journal or on Coming up, with an offer in the strip."""

from collections.abc import Sequence
from functools import partial

from tracker.rules.model.gametime import countdown
from tracker.rules.model.journal import Entry
from tracker.rules.queries.upcoming import UpcomingEvent
from tracker.rules.text.words import count_with_noun, shortened
from tracker.rules.wording.entries import entry_text
from tracker.rules.wording.phrases import say
from tracker.store.past_rolls import PastRoll, can_spend_on, steps_after_entry
from ui.controllers.play import Play
from ui.controllers.questions import Questions
from ui.controllers.selection import Selection
from ui.session import Choices, Notice, Session

_MOST_ROLLS = 3


class Pointing:
    def __init__(
        self, session: Session, play: Play, selection: Selection, questions: Questions
    ) -> None:
        self._session, self._play = session, play
        self._selection, self._questions = selection, questions

    def entry_choices(self, number: int, rolls: Sequence[PastRoll]) -> Choices:
        """Return what can be done about a journal entry: change its rolls, or rewind to it."""
        snapshot, choices = self._session.snapshot, list(self._changes(rolls))
        if roll := next((each for each in rolls if can_spend_on(snapshot, each)), None):
            choices.append(("Spend a point on it", partial(self._questions.spend_on, roll)))
        if steps := steps_after_entry(snapshot, number):
            choices.append(("Rewind to here", partial(self._rewind, steps)))
        return tuple(choices)

    def change_one_of(self, rolls: Sequence[PastRoll]) -> None:
        if len(rolls) == 1:
            self._questions.change_roll(rolls[0])
        else:
            self._session.noticed.emit(
                Notice("Which roll should change?", choices=self._changes(rolls))
            )

    def _changes(self, rolls: Sequence[PastRoll]) -> Choices:
        change = self._questions.change_roll
        return tuple((self._change_label(each, rolls), partial(change, each)) for each in rolls)

    def show_entry(self, number: int, entry: Entry, rolls: Sequence[PastRoll]) -> None:
        choices = self.entry_choices(number, rolls[:_MOST_ROLLS])
        self._session.noticed.emit(Notice(entry_text(entry), choices=choices))

    def show_event(self, event: UpcomingEvent) -> None:
        """Select those whom the event happens to, and offer to move the clock to it."""
        world = self._session.world
        self._selection.choose(key for key, _ in event.characters)
        moment = world.calendar.moment(world.elapsed + event.left)
        when = f"in {countdown(event.left, world.fight is not None)}, at {moment}"
        choices = (("Skip to it", partial(self._play.wait, event.left)),)
        self._session.noticed.emit(Notice(f"{event.text}, {when}.", choices=choices))

    def _change_label(self, roll: PastRoll, rolls: Sequence[PastRoll]) -> str:
        record = roll.record
        if len(rolls) == 1:
            return "Change the roll…"
        is_shared = len({each.record.character_id for each in rolls}) > 1
        name = self._session.characters[record.character_id].name
        what = name if is_shared else say(record.roll.reason).lower()
        return f"Change {shortened(what, 20)} ({record.total})…"

    def _rewind(self, steps: int) -> None:
        self._play.undo(steps)
        text = f"The campaign went back {count_with_noun(steps, 'step')}."
        choices = (("Go forward again", partial(self._play.redo, steps)),)
        self._session.noticed.emit(Notice(text, choices=choices))
