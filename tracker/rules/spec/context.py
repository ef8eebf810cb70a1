"""All that a rule may look at, roll, draw and record. It never sees the roster or the agenda."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from tracker.rules.model import limits
from tracker.rules.model.effects import Parts
from tracker.rules.model.options import Options
from tracker.rules.model.rolls import UNDER_EFFECTS, Modifier, Purpose, Roll, Term
from tracker.rules.model.world import Character, Stock, World
from tracker.rules.spec.recorder import Recorder
from tracker.rules.spec.roller import Roller
from tracker.rules.text.words import unhyphenated

AnyCharacter = TypeVar("AnyCharacter", bound=Character)


class ReadContext:
    """The campaign as one character sees it: `now` is on their own clock."""

    __slots__ = ("definitions", "now", "options", "stores")

    def __init__(self, world: World, character: Character | None = None) -> None:
        self.now = character.own_time(world.elapsed) if character else world.elapsed
        self.options = Options(world.options)
        self.stores: Mapping[str, Stock] = world.stores
        self.definitions: Mapping[str, Parts] = world.definitions

    def modifiers(self, character: Character, purpose: Purpose, trait: str = "") -> list[Term]:
        """All that bears on one roll. Sums, odds and forecasts get it from here, and so agree.

        With no trait, it is what bears on every roll of that purpose.
        """
        carried = character.modifiers(self.options)
        if character.effects:
            given = (
                Modifier(each.amount, unhyphenated(each.name), UNDER_EFFECTS, each.traits)
                for each in character.effects
                if each.amount
            )
            carried = (*carried, *given)
        return [
            (each.amount, each.cause)
            for each in carried
            if purpose in each.purposes
            and (not each.traits or not character.counts_as(trait).isdisjoint(each.traits))
        ]


class RuleContext(ReadContext):
    """A rule takes this and a sheet, and returns the sheet as it is afterwards."""

    __slots__ = ("_afflict", "_recorder", "_roller", "also", "fight", "recording")

    def __init__(
        self,
        world: World,
        roller: Roller,
        recorder: Recorder,
        also: Callable[[int, "Rule"], None],
        afflict: Callable[["RuleContext", Character, Parts], Character],
    ) -> None:
        super().__init__(world)
        self._roller, self._recorder, self._afflict = roller, recorder, afflict
        self.fight = world.fight
        self.recording = recorder.recording
        """Whether anyone will read what is told. A forecast does not."""
        self.also = also
        """Has a rule that rolls nothing happen to the character with this id, afterwards."""

    def roll(self, roll: Roll) -> int:
        """The total. The roll is told with whatever is said next."""
        made = self._roller.make(roll)
        if self.recording:
            self._recorder.untold.append((roll, made))
        return made.total

    def afflict(self, character: AnyCharacter, condition: str, **parts: str) -> AnyCharacter:
        """With an effect, just as the GM could give it."""
        return cast(AnyCharacter, self._afflict(self, character, {"condition": condition, **parts}))

    def has_had_turn(self, character: Character) -> bool:
        return self.fight is not None and self.fight.has_reached(
            character.id, self._recorder.elapsed
        )

    def check(self, roll: Roll) -> bool:
        return roll.passes(self.roll(roll))

    def tell(self, character: Character, deed: str, *, routine: bool = False) -> None:
        """Write that `who` does this. Routine entries of a move fold away in the journal."""
        if self.recording:
            folds = routine and self._recorder.kind == "change"
            self._recorder.tell(character, deed, "routine" if folds else None)

    @contextmanager
    def telling(self, *, cause: str = "", secret: bool = False) -> Iterator[None]:
        """Whatever is told within has this cause, and may be kept from the players."""
        recorder = self._recorder
        before = recorder.cause, recorder.secret
        recorder.cause, recorder.secret = cause or recorder.cause, secret or recorder.secret
        try:
            yield
        finally:
            recorder.cause, recorder.secret = before

    def alarm(self, character: Character, deed: str) -> None:
        """Tell something that must not be missed. For a PC it halts a move (C5)."""
        self._recorder.tell(character, deed, "alarm", "death" if character.dead else "")
        if character.role == "pc":
            self._recorder.halt(f"{character.name} {deed}.")

    def draw(self, store: str, amount: float) -> bool:
        """Take a full share from a counted store, or nothing."""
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
            self.stores = {**self.stores, store: Stock(held.amount, self._recorder.elapsed)}
            self._recorder.announce("alarm", f"The {store} falls short.")
            self._recorder.halt(f"The {store} falls short.")


Rule = Callable[[RuleContext, Any], Character]
