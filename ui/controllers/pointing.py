"""Works out what the GM can do about a card, a line of the journal or a coming event."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from tracker.amending import PastRoll, TypedHit, can_spend_on, hit_of_entry, steps_after_entry
from tracker.results import ResultCard, short_names
from tracker.rules.engine import Begin
from tracker.rules.model import countdown
from tracker.rules.queries import UpcomingEvent, help_label, help_needed
from tracker.rules.spec import Offer, short_name
from tracker.rules.systems import SYSTEMS
from tracker.rules.text import count_with_noun, shortened
from tracker.rules.wording import roll_name
from ui.controllers.play import Play
from ui.controllers.questions import Questions
from ui.controllers.selection import Selection
from ui.session import Choices, Sender, Session

_MOST_LISTED = 24


class NextThing(NamedTuple):
    """Something to do that a card offers at its foot."""

    label: str
    action: Callable[[], object] | Choices
    """What a click does, or the entries of the menu that it opens."""
    tip: str = ""


class Pointing(QObject):
    help_wanted = Signal()
    """Asks for the form that helps the selected character, such as first aid."""

    def __init__(
        self, session: Session, play: Play, selection: Selection, questions: Questions
    ) -> None:
        super().__init__()
        self._session, self._play = session, play
        self._selection, self._questions = selection, questions

    def entry_choices(self, number: int, rolls: Sequence[PastRoll]) -> Choices:
        """Return what can be done about a journal entry: change its rolls, or rewind to it."""
        snapshot = self._session.snapshot
        hit, subject = hit_of_entry(snapshot, number), snapshot.journal[number].subject
        changes = self.changes(rolls, (subject.id, hit) if hit and subject else None)
        return (*changes, *self.past_choices(number, rolls))

    def past_choices(self, number: int, rolls: Sequence[PastRoll]) -> Choices:
        """Return the choices to spend a point on an older result, and to rewind to it."""
        snapshot, choices = self._session.snapshot, list[tuple[str, Callable[[], object]]]()
        if roll := next((it for it in rolls[:_MOST_LISTED] if can_spend_on(snapshot, it)), None):
            choices.append(("Spend a point on it", partial(self._questions.spend_on, roll)))
        if steps := steps_after_entry(snapshot, number):
            choices.append(("Rewind to here", partial(self._rewind, steps)))
        return tuple(choices)

    def changes(self, rolls: Sequence[PastRoll], hit: tuple[int, TypedHit] | None) -> Choices:
        """Return a choice for each number of a result that can be changed."""
        return (*self._damage_change(hit), *self._changes(rolls[:_MOST_LISTED]))

    def next_things(self, card: ResultCard, sender: Sender) -> list[NextThing]:
        """Return what the GM may do after a result, the most pressing first."""
        things = [
            NextThing(f"Begin {shortened(each, 30)}", partial(self._play.submit, Begin(each)))
            for each in card.next_step("begin").encounters
        ]
        characters = self._session.characters
        offers = card.next_step("offers").offers
        for key, offered in sorted(offers, key=lambda it: characters[it[0]].role != "pc"):
            name = self._name(key)
            choices = tuple((it.label, partial(self._take, key, it, sender)) for it in offered)
            if menu := offered[0].menu:
                things.append(NextThing(f"{name}: {menu}…", choices, offered[0].introduction))
            else:
                things += (NextThing(f"{name}: {label}", action) for label, action in choices)
        if failed := card.next_step("select-failed").ids:
            label = f"Select the {len(failed)} who failed" if failed[1:] else "Select who failed"
            things.append(NextThing(label, partial(self._selection.choose, failed)))
        things += self._spending(card.next_step("spend").rolls)
        for key in card.next_step("help").ids:
            if action := help_needed([characters[key]]):
                label = f"{self._name(key)}: {help_label(action, [characters[key]])}"
                things.append(NextThing(label, partial(self._help, key)))
        if foes := card.next_step("keep-foes").ids:
            keep = partial(self._questions.prepare, foes)
            things.append(NextThing("Keep them for an encounter…", keep))
        return things

    def _spending(self, rolls: Sequence[PastRoll]) -> Iterator[NextThing]:
        """Yield a link for each roller. It opens a menu if they made several of the rolls."""
        for key in dict.fromkeys(each.record.character_id for each in rolls):
            character = self._session.characters[key]
            if points := SYSTEMS[character.system].points:
                label = f"{self._name(key)}: {points.name} ({points.left(character)} left)"
                choices = tuple(
                    (
                        f"On the {roll_name(it.record.roll).lower()} of {it.record.total}",
                        partial(self._questions.spend_on, it),
                    )
                    for it in rolls
                    if it.record.character_id == key
                )
                (first, spend), *others = choices
                yield NextThing(f"{label}…", choices) if others else NextThing(label, spend, first)

    def _name(self, character_id: int) -> str:
        name = self._session.characters[character_id].name
        return short_name(short_names(self._session.world).get(name, name), 24)

    def _help(self, patient_id: int) -> None:
        self._selection.choose([patient_id])
        self.help_wanted.emit()

    def _take(self, character_id: int, offer: Offer, sender: Sender) -> None:
        if offer.question:
            self._questions.offer(character_id, offer, sender)
        elif offer.is_final:
            self._session.send(offer.order(""))
        else:
            sender(partial(self._session.send, offer.order("")))

    def _damage_change(self, hit: tuple[int, TypedHit] | None) -> Choices:
        if hit is None:
            return ()
        return (
            (f"Change the damage ({hit[1].damage})…", partial(self._questions.change_damage, *hit)),
        )

    def _changes(self, rolls: Sequence[PastRoll]) -> Choices:
        change = self._questions.change_roll
        return tuple((self._change_label(each, rolls), partial(change, each)) for each in rolls)

    def show_event(self, event: UpcomingEvent) -> None:
        """Select those whom the event happens to, and offer to move the clock to it."""
        world = self._session.world
        self._selection.choose(key for key, _ in event.characters)
        moment = world.calendar.moment(world.elapsed + event.left)
        when = f"in {countdown(event.left, world.fight is not None)}, at {moment}"
        self._session.offer(
            f"{event.text}, {when}.", ("Skip to it", partial(self._play.wait, event.left))
        )

    def _change_label(self, roll: PastRoll, rolls: Sequence[PastRoll]) -> str:
        record = roll.record
        if len(rolls) == 1:
            return "Change the roll…"
        name = self._name(record.character_id)
        is_shared = len({each.record.character_id for each in rolls}) > 1
        what = f"{shortened(roll_name(record.roll).lower(), 20)} ({record.total})…"
        return f"{name}'s {what}" if is_shared else f"Change {what}"

    def _rewind(self, steps: int) -> None:
        self._play.undo(steps)
        text = f"The campaign went back {count_with_noun(steps, 'step')}."
        self._session.offer(text, ("Go forward again", partial(self._play.redo, steps)))
