"""The gestures of play, as commands on the selection and the clock."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject

from tracker.language.verbs import Request
from tracker.language.writing import write_line
from tracker.rules.engine.action_table import action_for
from tracker.rules.engine.eligibility import out_of_play
from tracker.rules.model.commands import (
    Act,
    Activity,
    Answer,
    Downtime,
    Edit,
    Ids,
    NextEvent,
    NextTurn,
    Order,
    Plan,
    SetActivity,
    SetAside,
    Travel,
    Wait,
)
from tracker.rules.model.gametime import DAY, ROUND, full_duration, read_time
from tracker.rules.queries.perils import in_peril, risks
from tracker.rules.queries.preview import move_length
from tracker.rules.queries.supplies import supply_notes
from tracker.rules.spec.names import allies
from tracker.rules.spec.status import Gauge
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.refusal import Refused
from tracker.store.history import Redo, Undo
from ui.session import Complain, Notice, Session

EVERYDAY_VERBS = ("hit", "heal")
"""They ask for a number even where they do not apply, or it would be taken for damage."""


class Play(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session

    def submit(self, request: Request, complain: Complain | None = None, label: str = "") -> bool:
        """Send a request, unless it moves the clock so far that it needs asking about."""
        world = self._session.world
        moves = not isinstance(request, Undo | Redo | Act | NextTurn) and any(in_peril(world))
        if moves and (told := risks(world, move_length(world, request))):
            choices = (
                ("One round instead", partial(self._session.send, Wait(ROUND))),
                ("Go on", partial(self._go_on, request, None, label)),
            )
            self._session.noticed.emit(Notice(" ".join(told), True, choices))
            return True
        return self._go_on(request, complain, label)

    def _go_on(self, request: Request, complain: Complain | None, label: str) -> bool:
        if isinstance(request, Wait | NextEvent) and self._offer_ordinary_days(request):
            return True
        return self._session.send(request, label, complain=complain)

    def undo(self, steps: int = 1) -> None:
        self._session.send(Undo(steps))

    def redo(self, steps: int = 1) -> None:
        self._session.send(Redo(steps))

    def roll_trait(self, trait: str) -> None:
        """For the one who is selected."""
        if rules := SYSTEMS[self._session.selected[0].system].traits:
            self.on_selection(lambda ids: Act(rules.action.verb, ids, (trait,)))

    def for_selection(self, make: Callable[[Ids], Order]) -> Order:
        return make(self._session.selection)

    def on_selection(self, make: Callable[[Ids], Order]) -> None:
        self.submit(self.for_selection(make))

    def on_party(self, make: Callable[[Ids], Order]) -> None:
        """With its NPCs, who would otherwise stand about all night."""
        self.submit(make(allies(self._session.world.characters)))

    def act(self, order: Act, complain: Complain) -> bool:
        return self._session.send(order, complain=complain)

    def act_unless_it_asks(self, verb: str) -> bool:
        """Do it at once if there is nothing to enter or weigh, or if it can only be refused."""
        session = self._session
        actions = (action_for(character.system, verb) for character in session.selected)
        to_weigh = any(action.signature.accepted or action.odds for action in actions if action)
        offered = verb in session.possible_verbs or verb in EVERYDAY_VERBS
        if to_weigh and offered and not session.world.pending:
            return False
        session.send(Act(verb, session.selection))
        return True

    def ease(self, character_id: int) -> None:
        self._session.send(Act("ease", (character_id,)))

    def set_gauge(self, gauge: Gauge, value: int) -> None:
        self.on_selection(lambda ids: Edit(ids, gauge.set_to(value)))

    def answer(self, typed: str, complain: Complain) -> None:
        """The awaited roll's total as it was typed, or nothing to have it rolled."""
        if self._session.world.pending:
            self._session.send(Answer(typed.strip() or None), complain=complain)

    def wait(self, seconds: int) -> None:
        self.submit(Wait(seconds))

    def wait_as_typed(self, typed: str) -> bool:
        try:
            seconds = read_time(typed)
        except Refused as refusal:
            self._session.complain(str(refusal))
            return False
        self.wait(seconds)
        return True

    def toggle_activity(self, activity: Activity) -> None:
        """Start it, or end it if everyone selected is already at it. Rest also ends a sleep."""
        able = [it for it in self._session.selected if not (out_of_play(it) or it.is_vehicle)]
        ending = bool(able) and all(
            character.activity in (activity, "sleeping") for character in able
        )
        self.on_selection(lambda ids: SetActivity(ids, "active" if ending else activity))

    def toggle_aside(self) -> None:
        aside = not all(character.is_set_aside for character in self._session.selected)
        self.on_selection(lambda ids: SetAside(ids, aside))

    def _offer_ordinary_days(self, request: Wait | NextEvent) -> bool:
        session = self._session
        seconds = move_length(session.world, request)
        awake = tuple(
            character.id
            for character in session.world.characters
            if not out_of_play(character)
            and character.activity != "sleeping"
            and character.role != "foe"
        )
        if seconds < DAY or not awake:
            return False
        whole, hours = seconds - seconds % DAY, seconds % DAY

        def in_days(days: Travel | Downtime) -> None:
            plan = Plan((days, Wait(hours))) if hours else days
            session.send(plan, write_line(session.world, days))

        party = tuple(
            key for key in allies(session.world.characters) if not session.characters[key].dead
        )
        choices = (
            ("Downtime", partial(in_days, Downtime(party, whole))),
            ("On the road", partial(in_days, Travel(party, whole))),
            ("Nobody sleeps", partial(session.send, request)),
        )
        question = (
            f"How do {full_duration(seconds)} pass? In downtime everyone is fed and has a bed."
        )
        lacking = supply_notes(session.world, session.world.elapsed + seconds)
        warnings = [each.text for each in lacking if each.grave]
        otherwise = ["Otherwise:", *warnings] if warnings else []
        session.noticed.emit(Notice(" ".join([question, *otherwise]), choices=choices))
        return True
