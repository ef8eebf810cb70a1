"""Turns the gestures of play into commands on the selection and the clock."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from tracker.rules.engine import (
    Downtime,
    NextEvent,
    NextTurn,
    Recover,
    SetActivity,
    SetAside,
    Travel,
    Wait,
    out_of_play,
    write_line,
)
from tracker.rules.model import (
    DAY,
    LONG_WAIT,
    MINUTE,
    ROUND,
    Act,
    Activity,
    Answer,
    Edit,
    Ids,
    Order,
    Plan,
    Request,
    duration_in_brief,
)
from tracker.rules.queries import in_peril, move_length, risks, supply_notes
from tracker.rules.spec import Gauge, allies
from tracker.rules.systems import SYSTEMS
from tracker.store import Redo, Undo
from tracker.trips import rest_until_fresh
from ui.session import Complain, Session, refusals_to


class Play:
    def __init__(self, session: Session) -> None:
        self._session = session

    def submit(self, request: Request, complain: Complain | None = None, label: str = "") -> bool:
        """Send a request, unless it moves the clock so far that it needs asking about."""
        world = self._session.world
        moves = not isinstance(request, Undo | Redo | Act | NextTurn) and any(in_peril(world))
        if moves and (told := risks(world, move_length(world, request))):
            self._session.offer(
                " ".join(told),
                ("Pass one round instead", partial(self._session.send, Wait(ROUND))),
                ("Go on anyway", partial(self._go_on, request, None, label)),
                grave=True,
            )
            return True
        return self._go_on(request, complain, label)

    def submit_by_key(self, request: Request) -> None:
        """Send what one key asks for. In a fight, only offer a move of more than a minute."""
        world = self._session.world
        seconds = move_length(world, request) if world.fight else 0
        if seconds <= MINUTE:
            self.submit(request)
            return
        length = "a long time" if isinstance(request, Recover) else duration_in_brief(seconds)
        text = f"That would move the clock by {length}, in the middle of the fight."
        if seconds >= LONG_WAIT:
            text = f"That would end the fight, and move the clock by {length}."
        self._session.offer(text, ("Move the clock", partial(self.submit, request)))

    def answer_question(
        self, make: Callable[[str], Request], text: str, complain: Complain
    ) -> bool:
        with refusals_to(complain):
            return self.act(make(text.strip()), complain)
        return False

    def _go_on(self, request: Request, complain: Complain | None, label: str) -> bool:
        if isinstance(request, Wait | NextEvent) and self._offer_ordinary_days(request):
            return True
        return self._session.send(request, label, complain=complain)

    def undo(self, steps: int = 1) -> None:
        self._session.send(Undo(steps))

    def redo(self, steps: int = 1) -> None:
        self._session.send(Redo(steps))

    def roll_trait(self, trait: str) -> None:
        """Roll a characteristic or skill for the selected character."""
        if rules := SYSTEMS[self._session.selected[0].system].traits:
            self.submit(Act(rules.action.verb, self._session.selection, (trait,)))

    def on_selection(self, make: Callable[[Ids], Order]) -> None:
        self.submit_by_key(make(self._session.with_the_fallen()))

    def on_party(self, make: Callable[[Ids], Order]) -> None:
        """Act on the PCs and their NPCs, who would otherwise stand about all night."""
        self.submit_by_key(make(allies(self._session.world.characters)))

    def set_activity(self, activity: Activity) -> None:
        self.submit(SetActivity(self._session.with_the_fallen(), activity))

    def rest_until_fresh(self) -> None:
        """Rest the selection. If that takes a night's sleep, ask whether the others sleep too."""
        session = self._session
        order = rest_until_fresh(session.world, chosen := session.with_the_fallen())
        others = (session.characters[key] for key in allies(session.world.characters))
        awake = [
            each.id
            for each in others
            if each.id not in chosen
            and not (each.dead or each.is_vehicle or each.activity == "sleeping")
        ]
        if not (isinstance(order, SetActivity) and awake):
            self.submit_by_key(order)
            return
        together = replace(order, character_ids=(*chosen, *awake))
        session.offer(
            f"That takes {duration_in_brief(order.seconds or 0)} of sleep. What do the others do?",
            ("The whole party sleeps", partial(self.submit, together)),
            ("The others stay up", partial(self.submit, order)),
        )

    def act(self, request: Request, complain: Complain | None = None) -> bool:
        """Send a request as it is, without asking about the clock."""
        return self._session.send(request, complain=complain)

    def set_gauge(self, gauge: Gauge, value: int) -> None:
        self.submit(Edit(self._session.selection, gauge.set_to(value)))

    def answer_early(self, answer: Answer, complain: Complain) -> bool:
        """Save an answer for a roll whose turn has yet to come, and leave the keyboard alone."""
        assert answer.early is not None
        name = self._session.characters[answer.early.character_id].name
        label = f"{write_line(self._session.world, answer)} for {name}"
        return self._session.attempt(answer, label, complain=complain) is not None

    def wait(self, seconds: int) -> None:
        self.submit(Wait(seconds))

    def toggle_activity(self, activity: Activity) -> None:
        """Start a rest or a sleep, or end it if everyone selected is resting already."""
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
            ("As downtime", partial(in_days, Downtime(party, whole))),
            ("On the road", partial(in_days, Travel(party, whole))),
            ("Nobody sleeps", partial(session.send, request)),
        )
        question = (
            f"How do {duration_in_brief(seconds)} pass? In downtime everyone is fed and has a bed."
        )
        lacking = supply_notes(session.world, session.world.elapsed + seconds)
        warnings = [each.text for each in lacking if each.grave]
        otherwise = ["Otherwise:", *warnings] if warnings else []
        session.offer(" ".join([question, *otherwise]), *choices)
        return True
