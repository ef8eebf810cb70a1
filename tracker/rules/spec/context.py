"""Defines the contexts through which a rule reads the campaign and acts on it.

A rule can read any sheet, roll dice, draw on the stores and record facts. It changes only the sheet
that it is given, and never sees the agenda.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from tracker.rules.model import (
    NO_OCCASION,
    ActionStep,
    Attack,
    Character,
    Effect,
    EntryKind,
    Fact,
    Fight,
    Occasion,
    Options,
    Parts,
    Purpose,
    Roll,
    RollRecord,
    RollResult,
    Stock,
    Table,
    Term,
    ThisRound,
    Topic,
    Value,
    World,
    fact,
    limits,
)
from tracker.rules.spec.abilities import USING
from tracker.rules.spec.adjusting import tested_traits, with_adjustment
from tracker.rules.spec.influences import CLAUSE_RULES, Influences, influences_of
from tracker.rules.spec.recorder import Recorder, Scope
from tracker.rules.spec.roller import Roller
from tracker.rules.text import unhyphenated

Sheet = TypeVar("Sheet", bound=Character)


class ReadContext:
    """The campaign as one character sees it: `now` is on their own clock."""

    __slots__ = (
        "_actor",
        "definitions",
        "elapsed",
        "fight",
        "now",
        "options",
        "party_counters",
        "sheet",
        "stores",
        "tables",
    )

    def __init__(
        self, world: World, character: Character | None = None, actor: Character | None = None
    ) -> None:
        self._actor = actor
        self.now = character.own_time(world.elapsed) if character else world.elapsed
        self.options = Options(world.options)
        self.stores: Mapping[str, Stock] = world.stores
        self.party_counters = world.party_counters
        self.definitions: Mapping[str, Parts] = world.definitions
        self.tables: Mapping[str, Table] = world.tables
        self.fight = world.fight
        self.elapsed = world.elapsed
        """The present second on the campaign's clock."""
        self.sheet: Callable[[int], Any] = world.character
        """Returns the sheet of the character with an id."""

    @property
    def effect(self) -> Effect | None:
        """The effect whose line or test is running, if there is one."""
        return None

    def actor_on(self, target: Sheet) -> Sheet:
        """Return the sheet of whoever acts on the target, which may be the target's own."""
        return cast(Sheet, self._actor or target)

    def this_round(self, character: Character) -> ThisRound:
        held = character.this_round
        return held if held and held.at == self.elapsed else ThisRound(self.elapsed)

    def with_this_round(self, character: Sheet, **changes: object) -> Sheet:
        return replace(character, this_round=replace(self.this_round(character), **changes))

    def actions_left(self, character: Character, fight: Fight | None = None) -> int:
        """Return how many of their declared actions are left, in this fight or the present (H3)."""
        this_round, fight = self.this_round(character), fight or self.fight
        turns = fight.turns_had(character.id, self.elapsed) if fight else 0
        used = max(turns, this_round.attacks) + this_round.declared_reactions
        return 0 if this_round.is_down else max(0, this_round.actions - used)

    def cannot(self, character: Character, inability: str) -> bool:
        """Return whether something keeps them from `act`, `react` or `recover` (G7)."""
        has_any = character.effects or character.abilities
        return bool(has_any) and inability in self.influences(character).cannot

    def why_cannot(self, character: Character, inability: str) -> str | None:
        """Return what keeps them from it, for the GM's eyes, as the end of `Kael ...`."""
        cause = self.influences(character).preventing(inability)
        return f"cannot {inability} ({unhyphenated(cause.name)})" if cause else None

    def vehicle_of(self, character: Sheet) -> Sheet | None:
        """Return the vehicle that the character is aboard, if it is in play."""
        vehicle = self.sheet(character.aboard) if character.aboard else None
        return vehicle if vehicle and not vehicle.is_set_aside else None

    def crew_of(self, vehicle: Sheet) -> list[Sheet]:
        """Return those aboard who are in play, in the order of boarding."""
        return [each for each in map(self.sheet, vehicle.crew) if not each.is_set_aside]

    def influences(self, character: Character) -> Influences:
        """Return what the character's abilities and conditions do to them."""
        return influences_of(self.definitions, character)

    def modifiers(
        self,
        character: Character,
        purpose: Purpose,
        trait: str = "",
        occasion: Occasion = NO_OCCASION,
    ) -> list[Term]:
        """Return the modifiers of one roll. Sums, odds and forecasts all use this, and so agree.

        With no trait and no occasion, return those that apply to every roll of that purpose.
        """
        carried = character.modifiers(self.options)
        if character.this_round and character.this_round.at == self.elapsed:
            carried = (*carried, *character.round_modifiers(character.this_round))
        terms = []
        for each in carried:
            if purpose in each.purposes and not (
                each.traits and character.counts_as(trait).isdisjoint(each.traits)
            ):
                terms.append(Term(each.amount, each.key, each.secret, each.detail))
        if character.effects or character.abilities:
            traits = tested_traits(character, purpose, trait)
            terms += self.influences(character).terms(character, traits, occasion)
        return terms

    def bonuses(self, character: Character, occasion: Occasion) -> list[Term]:
        """Return only the clauses that name one of the occasion's moments, such as `damage`."""
        return self.influences(character).terms(character, None, occasion)

    def bonuses_against(self, target: Character, occasion: Occasion) -> list[Term]:
        """Return a target's clauses on an attack against them. A foe's abilities are secret."""
        terms = self.bonuses(target, occasion)
        if not terms or target.role != "foe":
            return terms
        return [
            it if target.has_effect(str(it.detail)) else replace(it, secret=True) for it in terms
        ]

    def with_adjustments(self, roll: Roll, adjustments: tuple[str, ...]) -> Roll:
        character = self.sheet(roll.character_id)
        words = CLAUSE_RULES[character.system].roll_words
        for text in adjustments:
            if text not in words:
                roll = with_adjustment(roll, text, character, self.influences(character))
            elif not words[text].why_not(self, roll):
                roll = replace(words[text].apply(self, roll), adjustments=(*roll.adjustments, text))
        return replace(roll, is_unwise=False)


class RuleContext(ReadContext):
    """A rule takes this and a sheet, and returns the sheet as it is afterwards."""

    __slots__ = (
        "_afflict",
        "_recorder",
        "_roller",
        "emptied",
        "queued",
        "recording",
        "runaway_draws",
    )

    def __init__(
        self,
        world: World,
        roller: Roller,
        recorder: Recorder,
        afflict: Callable[["RuleContext", Character, str, Parts], Character],
    ) -> None:
        super().__init__(world)
        self._roller, self._recorder, self._afflict = roller, recorder, afflict
        self.recording = recorder.recording
        """Whether a journal is kept. A forecast keeps none."""
        self.emptied: dict[str, int] = {}
        """The second at which each counter of the party or an ally first ran out."""
        self.queued: list[ActionStep] = []
        """The steps that the running rule has queued."""
        self.runaway_draws = 0
        """How often this command has had to cut short tables that draw each other."""

    @property
    def effect(self) -> Effect | None:
        return self._recorder.scope.effect

    @property
    def is_secret(self) -> bool:
        return self._recorder.scope.secret

    @property
    def last_roll(self) -> RollRecord:
        """The roll that the running rule has just made."""
        return self._roller.made[-1]

    def actor_on(self, target: Sheet) -> Sheet:
        return cast(Sheet, self._recorder.scope.actor or target)

    def queue(
        self,
        verb: str,
        actor_id: int,
        target_id: int,
        arguments: Mapping[str, str] = {},
        effect: Effect | None = None,
    ) -> None:
        """Have an action or a follow-up happen after this rule, before anything else does."""
        self.queued.append(ActionStep(verb, actor_id, target_id, dict(arguments), effect))

    def pass_on(self, attack: Attack, verb: str, character_id: int) -> None:
        """Queue the next step of an attack, which may change this character's sheet."""
        if self._roller.adjustments:
            attack = self._with_chosen_clauses(attack)
        self.queued.append(ActionStep(verb, attack.attacker_id, character_id, attack=attack))

    def _with_chosen_clauses(self, attack: Attack) -> Attack:
        """Let the clauses that were added to an attack's roll count in its damage too (G4)."""
        for roll in (each.roll for each in self._roller.made):
            if roll.adjustments and roll.occasion.using and "attack" in roll.occasion.moments:
                chosen = {USING.name: USING.kind.write(roll.occasion.using)}
                attack = replace(attack, arguments=tuple((dict(attack.arguments) | chosen).items()))
        return attack

    @contextmanager
    def scope(
        self,
        source: str = "",
        *,
        secret: bool = False,
        effect: Effect | None = None,
        actor: Character | None = None,
    ) -> Iterator[None]:
        """Mark the entries and rolls that are made within. See `Scope` for the arguments."""
        outer = self._recorder.scope
        self._recorder.scope = Scope(
            "/".join(filter(None, (outer.source, source))),
            secret or outer.secret,
            effect or outer.effect,
            actor or outer.actor,
        )
        try:
            yield
        finally:
            self._recorder.scope = outer

    def roll(self, roll: Roll) -> int:
        """Make the roll and return its total. It is recorded with the next entry."""
        if self.recording or self._roller.adjustments:
            return self.result_of(roll).total
        return self._roller.make(roll).total

    def adjusted(self, roll: Roll) -> Roll:
        """Return the roll with what the GM has added to it (H1).

        Making a roll does this too. A rule that then reads the roll's target must call it first.
        """
        known = self._roller.adjustments
        if known and not roll.adjustments and (adjustments := known.of(self._in_scope(roll))):
            return self.with_adjustments(roll, adjustments)
        return roll

    def _in_scope(self, roll: Roll) -> Roll:
        scope = self._recorder.scope
        if not (scope.source or scope.secret):
            return roll
        source = "/".join(filter(None, (scope.source, roll.source)))
        return replace(roll, source=source, secret=scope.secret or roll.secret)

    def result_of(self, roll: Roll) -> RollResult:
        if self._roller.adjustments:
            roll = self.adjusted(roll)
        if not self.recording:
            return self._roller.make(roll)
        result = self._roller.make(self._in_scope(roll))
        self._recorder.unrecorded_rolls.append(self._roller.made[-1])
        return result

    def check(self, roll: Roll) -> bool:
        """Make the roll and return whether it passes."""
        if self._roller.adjustments:
            roll = self.adjusted(roll)
        return roll.passes(self.roll(roll))

    def afflict(self, character: Sheet, condition: str, **parts: str) -> Sheet:
        """Return the sheet with this condition added, as the GM's `afflict` would add it."""
        return cast(Sheet, self._afflict(self, character, condition, parts))

    def record(
        self, character: Character, kind: str, /, *, routine: bool = False, **values: Value
    ) -> None:
        """Write a fact about the character. The journal folds routine ones under their move."""
        if self.recording:
            folds = routine and self._recorder.kind == "change"
            self._recorder.record(Fact(kind, values), (character,), "routine" if folds else None)

    def alarm(self, character: Character, kind: str, /, **values: Value) -> None:
        """Write a fact that must not be missed. If it is about a PC, the clock halts (C5)."""
        topic: Topic = "death" if character.dead else ""
        self._recorder.record(Fact(kind, values), (character,), "alarm", topic=topic)
        if character.role == "pc":
            self._recorder.halt()

    def announce(
        self,
        news: Fact,
        owner: Character | None,
        kind: EntryKind | None = None,
        *,
        secret: bool = False,
    ) -> None:
        """Write a fact about a character's counters, or with no owner about the party's."""
        self._recorder.record(news, (owner,) if owner else (), kind, secret=secret)

    def draw(self, store: str, amount: float) -> bool:
        """Take the whole amount from a counted store, or nothing. Return whether it was taken."""
        held = self.stores[store]
        if held.amount < amount:
            return False
        self.stores = {**self.stores, store: Stock(round(held.amount - amount, 6), held.short_at)}
        return True

    def stock(self, store: str, amount: float) -> None:
        held = min(limits.NUMBER, round(self.stores[store].amount + amount, 6))
        self.stores = {**self.stores, store: Stock(held)}

    def report_shortage(self, store: str) -> None:
        held = self.stores[store]
        if held.short_at is None:
            self.stores = {**self.stores, store: Stock(held.amount, self.elapsed)}
            self._recorder.record(fact("store-falls-short", store=store), kind="alarm")
            self._recorder.halt()


Rule = Callable[[RuleContext, Any], Character]
