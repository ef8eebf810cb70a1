"""Handles the turn order, and the offers that begin and end a fight."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from PySide6.QtCore import QObject

from tracker.amending import PastRoll, can_spend_on, fresh_rolls
from tracker.rules.engine import (
    AttackAtRandom,
    JoinFight,
    Peace,
    PlaceInFight,
    PlayOut,
    Remove,
    Reorder,
    SetActivity,
    Surprise,
    Withdraw,
    names_of,
    out_of_play,
)
from tracker.rules.model import Act, Ids, InitiativeStep, Plan, Request, World
from tracker.rules.queries import (
    beaten_foes,
    fight_report,
    fighters_by_side,
    latecomers,
    opening_orders,
    sleeping_fighters,
    switches_left_on,
    turns_in_order,
)
from tracker.rules.text import count_with_noun, join_words
from ui.session import Session


class Fighting(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        session.acted.connect(self._offer_to_clear_away)
        session.acted.connect(self._report_a_played_fight)
        session.acted.connect(self._name_those_without_a_turn)

    def move(self, to: Literal["up", "down"]) -> None:
        """Move the selection in the turn order if it is in a fight, and otherwise in the roster."""
        fight, chosen = self._session.world.fight, self._session.selection
        if not fight or not set(chosen) <= set(fight.ids):
            self._session.send(Reorder(chosen, to))
            return
        turns = [[each.id for each in turn] for turn in turns_in_order(self._session.world)]
        turns = turns if to == "up" else turns[::-1]
        if first := next(at for at, turn in enumerate(turns) if set(turn) & set(chosen)):
            self.place(chosen, turns[first - 1][0], "before" if to == "up" else "after")

    def place(self, character_ids: Ids, beside: int, side: Literal["before", "after"]) -> None:
        self._session.send(PlaceInFight(character_ids, beside, side))

    def roll_to_offer(self) -> PastRoll | None:
        """Return the latest roll to show.

        Of several, prefer the selected character's, then a failure that a point could mend.
        """
        snapshot, selection = self._session.snapshot, self._session.selection
        if len(rolls := fresh_rolls(snapshot)) < 2:
            return rolls[0] if rolls else None
        return max(
            rolls,
            key=lambda each: (
                selection == (each.record.character_id,),
                not each.record.passed and can_spend_on(snapshot, each),
                self._session.characters[each.record.character_id].role == "pc",
            ),
        )

    @property
    def selected_encounter(self) -> str:
        return next((each.encounter for each in self._session.selected if each.encounter), "")

    def start(self, question: str = "Who is in the fight?") -> None:
        """Start a fight or add the latecomers. Ask first if NPCs or vehicles might stay out."""
        session = self._session
        joining = latecomers(session.world)
        without_npcs = tuple(each.id for each in joining if each.role != "npc")
        on_foot = tuple(each.id for each in joining if not each.is_vehicle)
        has_vehicles = len(on_foot) < len(joining)  # A plain `fight` leaves them out.
        choices = {"Everyone": tuple(each.id for each in joining) if has_vehicles else ()}
        if 0 < len(without_npcs) < len(joining):
            choices["Without the NPCs"] = without_npcs
        if has_vehicles and any(each.role == "foe" and not each.is_vehicle for each in joining):
            choices["Without the vehicles"] = on_foot
        if session.world.fight or len(choices) == 1:
            session.send(JoinFight(choices["Everyone"]))
            return
        session.offer(
            question,
            *((label, partial(session.send, JoinFight(ids))) for label, ids in choices.items()),
            ("Only the selected", self._start_with_the_selected),
        )

    def _start_with_the_selected(self) -> None:
        if len(self._session.selection) > 1:
            self._session.send(JoinFight(self._session.selection))
        else:
            self.start("Who is in the fight? To select several, hold Ctrl and click their rows.")

    @property
    def are_the_selected_fighting(self) -> bool:
        """Those whose initiative has yet to be rolled count as fighting too."""
        world, selection = self._session.world, self._session.selection
        if not (world.fight and selection):
            return False
        steps = (each for each in world.agenda if isinstance(each, InitiativeStep))
        to_roll = (key for it in steps for key in (it.character_id, *it.side, *it.squad))
        return set(selection) <= {*world.fight.ids, *to_roll}

    def join_or_withdraw(self) -> None:
        order = Withdraw if self.are_the_selected_fighting else JoinFight
        self._session.send(order(self._session.with_the_fallen()))

    def begin(self, encounter: str, left_out: Ids = (), surprised: str = "") -> None:
        """Begin an encounter. The foes who are left out wait as an encounter of their own."""
        orders = opening_orders(self._session.world, encounter, left_out, surprised)
        self._session.send(Plan(tuple(orders)) if left_out else orders[0])

    def surprise_choices(self) -> list[tuple[str, Callable[[], object]]]:
        """Return each group of fighters that the GM may want surprised, and what does that."""
        session, sides = self._session, fighters_by_side(self._session.world)
        groups = {
            "The foes are surprised": sides["foes"],
            "The party is surprised": sides["allies"],
        }
        if self.are_the_selected_fighting:
            groups["The selected are surprised"] = session.selection
        return [(it, partial(session.send, Surprise(ids))) for it, ids in groups.items() if ids]

    def attack_at_random(self, chosen: dict[str, str]) -> bool:
        return self._session.send(AttackAtRandom(self._session.selection, chosen))

    def wake_sleepers(self) -> None:
        self._session.send(SetActivity(sleeping_fighters(self._session.world), "active"))

    def _name_those_without_a_turn(self, request: Request, before: World) -> None:
        """Once initiative has been rolled, say who is asleep and which vehicles have no turn."""
        world, characters = self._session.world, self._session.characters
        if not (world.fight and world.fight.round) or (before.fight and before.fight.round):
            return
        fighter_ids = set(world.fight.ids)
        vehicles = (each for each in world.characters if each.is_vehicle and not out_of_play(each))
        idle = [each for each in vehicles if not (each.id in fighter_ids or each.crew)]
        told, choices = [], list[tuple[str, Callable[[], object]]]()
        if asleep := [characters[key] for key in sleeping_fighters(world)]:
            told.append(f"These are asleep, and have no turn until they wake: {names_of(asleep)}.")
            choices.append(("Wake them all", self.wake_sleepers))
        if idle:
            told.append(f"These vehicles have no turns of their own: {names_of(idle)}.")
            join = JoinFight(tuple(each.id for each in idle))
            choices.append(("Give them turns", partial(self._session.send, join)))
        if told:
            self._session.offer(" ".join(told), *choices)

    def _report_a_played_fight(self, request: Request, before: World) -> None:
        if isinstance(request, PlayOut):
            report = fight_report(before, self._session.world)
            self._session.offer(report, ("End the fight", partial(self._session.send, Peace())))

    def _offer_to_clear_away(self, request: Request, before: World) -> None:
        """Once a fight is ended, offer to remove its fallen foes, and to switch abilities off."""
        if not isinstance(request, Peace):
            return
        world, send = self._session.world, self._session.send
        told, choices = [], list[tuple[str, Callable[[], object]]]()
        if fallen := beaten_foes(world):
            told.append("Fallen foes stay in the roster until you remove them.")
            label = f"Remove {count_with_noun(len(fallen), 'fallen foe')}"
            choices.append((label, partial(send, Remove(fallen))))
        if switches := switches_left_on(world):
            listed = (f"{name} ({names_of(who)})" for name, who in switches.items())
            told.append(f"Still switched on: {join_words(list(listed), most=4)}.")
            cures = tuple(
                Act("cure", tuple(each.id for each in who), (name,))
                for name, who in switches.items()
            )
            choices.append(("Switch off", partial(send, Plan(cures) if cures[1:] else cures[0])))
        if told:
            self._session.offer(" ".join(told), *choices)
