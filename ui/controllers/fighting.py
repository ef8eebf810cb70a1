"""The gestures of a fight, and second thoughts about a roll."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from PySide6.QtCore import QObject

from tracker.language.verbs import Request
from tracker.rules.engine.eligibility import names_of, out_of_play
from tracker.rules.model.commands import (
    Ids,
    JoinFight,
    Peace,
    PlaceInFight,
    Remove,
    Reorder,
    SetActivity,
)
from tracker.rules.model.world import World
from tracker.rules.text.words import count_with_noun
from tracker.store.past_rolls import (
    Amend,
    PastRoll,
    Spend,
    can_spend_on,
    count_back_to,
    fresh_rolls,
)
from ui.session import Complain, Notice, Session


class Fighting(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        session.acted.connect(self._offer_to_clear_away)
        session.acted.connect(self._name_those_without_a_turn)

    def move(self, to: Literal["up", "down"]) -> None:
        """In the turn order while the selection is in a fight, and else in the roster."""
        fight, chosen = self._session.world.fight, self._session.selection
        if not fight or not set(chosen) <= set(fight.ids):
            self._session.send(Reorder(chosen, to))
            return
        ids = fight.ids if to == "up" else fight.ids[::-1]
        if first := min(map(ids.index, chosen)):
            self.place(chosen, ids[first - 1], "before" if to == "up" else "after")

    def place(self, character_ids: Ids, beside: int, side: Literal["before", "after"]) -> None:
        self._session.send(PlaceInFight(character_ids, beside, side))

    def roll_to_offer(self) -> PastRoll | None:
        """Of several PCs' it is the selected one's, or else a failure that a point could mend."""
        snapshot, selection = self._session.snapshot, self._session.selection
        if len(rolls := fresh_rolls(snapshot)) < 2:
            return rolls[0] if rolls else None
        return max(
            rolls,
            key=lambda each: (
                selection == (each.record.character_id,),
                not each.record.passed and can_spend_on(snapshot, each),
            ),
        )

    def amendment(self, roll: PastRoll, total: str) -> Amend:
        return Amend(roll.record.character_id, total, count_back_to(self._session.snapshot, roll))

    def revise(self, request: Amend | Spend, complain: Complain | None = None) -> bool:
        return self._session.send(request, complain=complain)

    def _name_those_without_a_turn(self, request: Request, before: World) -> None:
        """Once initiative is rolled."""
        fight, send = self._session.world.fight, self._session.send
        if not (fight and fight.round) or (before.fight and before.fight.round):
            return
        roster = [
            character for character in self._session.world.characters if not out_of_play(character)
        ]
        asleep = [
            character
            for character in roster
            if character.activity == "sleeping" and not character.is_vehicle
        ]
        idle = [
            character
            for character in roster
            if character.is_vehicle and character.id not in fight.ids
        ]
        told, choices = [], list[tuple[str, Callable[[], object]]]()
        if asleep:
            told.append(f"Asleep, and so without a turn: {names_of(asleep)}.")
            choices.append(
                (
                    "Rouse them all",
                    partial(
                        send, SetActivity(tuple(character.id for character in asleep), "active")
                    ),
                )
            )
        if idle:
            told.append(f"Vehicles have no turns of their own: {names_of(idle)}.")
            choices.append(
                (
                    "Give them turns",
                    partial(send, JoinFight(tuple(character.id for character in idle))),
                )
            )
        if told:
            self._session.noticed.emit(Notice(" ".join(told), choices=tuple(choices)))

    def _offer_to_clear_away(self, request: Request, before: World) -> None:
        roster = self._session.world.characters
        dead = tuple(
            character.id
            for character in roster
            if isinstance(request, Peace) and character.role == "foe" and character.dead
        )
        if dead:
            clear = f"Clear away {count_with_noun(len(dead), 'dead foe')}"
            choices = ((clear, partial(self._session.send, Remove(dead))),)
            self._session.noticed.emit(Notice("The fight is over.", choices=choices))
