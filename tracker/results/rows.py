"""Gathers what happened to one character into a row of a card."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from tracker.results.attacks import MOST_NAMED, harm_in_all
from tracker.results.card import CardCell, CardLine, CardRow
from tracker.results.draws import latest_lines
from tracker.results.reading import is_a_fall
from tracker.rules.model import Entry, Fact, RollRecord, fact
from tracker.rules.spec import counted_names
from tracker.rules.text import capitalized, plural
from tracker.rules.wording import say

GRAVE_TRENDS = {"dead": "result.dies", "dying": "result.is-dying", "down": "result.goes-down"}
HARMFUL_TRENDS = GRAVE_TRENDS | {"hurt": "result.is-hurt"}
TRENDS = HARMFUL_TRENDS | {
    "tired": "result.is-more-tired",
    "fresh": "result.is-fresh",
    "rested": "result.is-less-tired",
    "healed": "result.is-better",
}
"""What can become of a character, the gravest first, with the phrase that says it in a headline."""
NIGHTS = ("rt.full-sleep", "rt.poor-night")


def who_is(kind: str, names: Sequence[str]) -> str:
    """Say a phrase of these characters, or of their number if they are many: `3 go down`."""
    # The players know several foes by the same name.
    counts = Counter(names)
    named = counted_names(
        [f"{count} {plural(it)}" if count > 1 else it for it, count in counts.items()]
    )
    if len(named) > 1 and len(names) > MOST_NAMED:
        named = (str(len(names)),)
    return say(fact(kind, names=named), plural=len(names) > 1)


def _eases_fatigue(entry: Entry) -> bool:
    return bool(entry.vitals and entry.vitals_before and entry.vitals[0] < entry.vitals_before[0])


def _heals_critical_damage(entry: Entry) -> bool:
    """Healing that leaves someone at 0 wounds does not show in their vitals."""
    return entry.fact.kind == "rt.healed" and bool(entry.vitals and not entry.vitals[1])


class RowDraft:
    def __init__(self, name: str, *, is_pc: bool) -> None:
        self.name, self.is_pc = name, is_pc
        self.cells: dict[str, list[CardCell]] = defaultdict(list)
        """The cells so far, by the kind of fact that words their column's heading."""
        self.entries: dict[int, Entry] = {}
        """The entries that the row stands for."""
        self.vitals: list[tuple[tuple[float, float], Entry]] = []
        """The character's fatigue and health before and after each entry that changed them."""
        self.verdict: CardCell | None = None
        """What leads the outcome, such as how a test went."""
        self.remarks: list[CardCell] = []
        """What closes the outcome, such as which test the row's roll was for."""
        self.needs: list[Fact] = []
        """What each roll in the column of tests needed."""
        self.is_awaited = False
        """Whether the order has stopped for a roll of this character's."""
        self.drawn: list[CardLine] = []
        self.hits = self.avoided = 0
        """How many hits were aimed true, and how many of them a dodge or a parry cancelled."""
        self.reacted_to = 0
        """How many hits a dodge or a parry met, if it cancelled only some of them."""
        self.attack = -1
        """The number of the latest attack on the character, counted from 0."""
        self.is_grazed = False
        self.failure = 0
        """How badly the character failed a group's test, or 0."""

    def changes(self) -> dict[str, CardCell]:
        """Return what became of the character, the gravest first, by its key in `TRENDS`."""
        entries, found = self.entries.values(), {}
        if falls := list(filter(is_a_fall, entries)):
            fall = falls[-1].fact
            if fall.kind == "falls-unconscious":
                fall = Fact("result.unconscious", fall.values)
            found["down"] = CardCell(say(fall), is_harm=True)
            if falls[-1].topic == "death":
                return {"dead": found["down"]}
            if falls[-1].fact.kind == "is-dying":
                found["dying"] = found.pop("down")
        if any(harms := [each.fact.values.get("harm") for each in entries]):
            found["hurt"] = CardCell(
                say(fact("result.harm", harm=harm_in_all(harms))), is_harm=True
            )
        if self.vitals:
            fatigue_before, health_before = self.vitals[0][0]
            fatigue, health = self.vitals[-1][0]
            if health < health_before:
                found.setdefault("hurt", CardCell(say(fact("result.hurt")), is_harm=True))
            if fatigue > fatigue_before:
                found["tired"] = CardCell(self._fatigue("result.more-tired"), is_harm=True)
            elif fatigue < fatigue_before and fatigue:
                found["rested"] = CardCell(self._fatigue("result.less-tired"))
            elif fatigue < fatigue_before:
                found["fresh"] = CardCell(say(fact("result.fresh")))
            if health > health_before:
                found["healed"] = CardCell(say(fact("result.healed", partly=health < 1)))
        if not found.keys() & {"hurt", "healed"} and any(map(_heals_critical_damage, entries)):
            found["healed"] = CardCell(say(fact("result.healed", partly=True)))
        for key in found.keys() & {"rested", "fresh"} if falls else ():
            if self.vitals[-1][1].elapsed > falls[-1].elapsed:
                found[key] = CardCell(say(fact("result.later", text=found[key].text)))
            else:
                del found[key]
        return found

    def _fatigue(self, kind: str) -> str:
        """Word a change of fatigue, with the level if the entry that last changed it names one."""
        pairs = pairwise(self.vitals)
        values = [entry for (was, _), (now, entry) in pairs if was[0] != now[0]][-1].fact.values
        level = values.get("after") if isinstance(values.get("after"), Fact) else None
        levels, capacity = values.get("levels"), values.get("capacity")
        if isinstance(levels, int) and isinstance(capacity, int) and levels > capacity:
            return say(fact(kind, level=fact("result.exhausted")))
        return say(Fact(kind, values | {"level": level}))

    def _why_still_tired(self) -> tuple[CardCell, ...]:
        """Return why the latest sleep left fatigue behind, if it did."""
        nights = [each.fact.values for each in self.entries.values() if each.fact.kind in NIGHTS]
        if not (nights and (nights[-1].get("why") or nights[-1].get("lasting"))):
            return ()
        return (CardCell(say(Fact("result.still-tired", nights[-1]))),)

    def _costly_defences(self) -> tuple[CardCell, ...]:
        """Return a word on each dodge or parry that cost the character an action."""
        made = (
            each.fact.values for each in self.entries.values() if each.fact.kind == "d6.defends"
        )
        return tuple(CardCell(say(Fact("result.defended", it))) for it in made if not it["full"])

    def _halvings(self) -> Iterator[CardCell]:
        """Yield, once each, what made the harm less than the damage that was rolled."""
        told = [each.fact for each in self.entries.values()]
        if self.is_grazed:
            yield CardCell(say(fact("result.grazed")))
        sums = (each.values.get("result") for each in told)
        names = (each.values.get("halved") for each in sums if isinstance(each, Fact))
        for name in dict.fromkeys(map(say, filter(None, names))):
            yield CardCell(say(fact("result.halved", name=name)))

    def _conversions(self) -> Iterator[CardCell]:
        """Yield what each hit from another scale came to."""
        for hit in (each.fact.values.get("result") for each in self.entries.values()):
            if not isinstance(hit, Fact):
                continue
            if hit.kind == "aif.hit-lands" and hit.values.get("target_scale"):
                yield CardCell(say(Fact("result.scaled", hit.values)))
            elif hit.kind == "aif.hit-glances" and hit.values["damage"]:
                yield CardCell(say(Fact("result.too-little", hit.values)))

    def choose_test(self, made: Sequence[tuple[int, RollRecord]]) -> tuple[int, RollRecord]:
        """Return which roll of a repeated test to show, and add a remark that explains it.

        That is the last, unless they failed it and are less tired for an earlier one.
        """
        shown = made[-1]
        if not shown[1].passed and self.changes().keys() & {"rested", "fresh"}:
            helped = {at for at, each in self.entries.items() if _eases_fatigue(each)}
            if not (passed := [it for it in made if it[1].passed and it[0] in helped]):
                self.remarks.append(CardCell(say(fact("result.despite-failing"))))
                return shown
            remark = fact("result.some-passed", passed=len(passed), count=len(made))
            self.remarks.append(CardCell(say(remark)))
            return passed[-1]
        if len(made) > 1:
            self.remarks.append(CardCell(say(fact("result.last-roll", count=len(made)))))
        return shown

    def drop_attack_rolls(self) -> None:
        """Leave out the attack rolls, so that the other numbers need no line for each attack."""
        self.cells["result.roll"].clear()
        for cells in self.cells.values():
            cells[:] = [each._replace(attack=0) for each in cells]

    def has_fallen(self) -> bool:
        return any(map(is_a_fall, self.entries.values()))

    def _was_hit(self) -> bool:
        harms = ("harm" in each.fact.values for each in self.entries.values())
        return bool(self.hits or self.reacted_to) or any(harms)

    def gravity(self) -> tuple[int, float, int, bool, bool]:
        """Return a key that sorts the gravest row first, and a PC before others who fared alike."""
        last = len(TRENDS) - 1 if self._why_still_tired() else len(TRENDS)
        trend = min(map(list(TRENDS).index, self.changes()), default=last)
        lost = self.vitals[0][0][1] - self.vitals[-1][0][1] if self.vitals else 0
        is_spared = trend == len(TRENDS) and not (self._was_hit() or self.drawn)
        return trend, -max(lost, 0), -self.failure, is_spared, not self.is_pc

    def precedence(self) -> tuple[bool, bool, bool]:
        """Return a key that sorts the fallen first, and then the PCs of whom there is news."""
        has_news = self.changes() or self._why_still_tired() or self._was_hit() or self.drawn
        return not self.has_fallen(), not has_news, not self.is_pc

    def finished(self, columns: Iterable[str], nothing: str) -> CardRow:
        """Return the row, whose outcome is the phrase `nothing` if nothing happened."""
        changes = (*self.changes().values(), *self._why_still_tired())
        outcome = (self.verdict, *changes) if self.verdict else changes
        nothing = "result.to-roll" if self.is_awaited else nothing
        out_of = self.hits if self.hits > self.avoided else self.reacted_to
        if not (outcome or self.drawn or (self.avoided and not out_of)):
            outcome = (CardCell(say(fact(nothing))),)
        if self.avoided:
            outcome += (CardCell(say(fact("result.avoids", count=self.avoided, of=out_of))),)
        needs = (
            CardCell(say(fact("result.test-needed", target=each, several=len(self.needs) > 1)))
            for each in self.needs
        )
        outcome += (*self._conversions(), *self._halvings(), *self._costly_defences())
        outcome += tuple(dict.fromkeys((*self.remarks, *needs)))
        # A blast hits everyone in it, so that alone is news only for a PC.
        was_struck = self._was_hit() and (self.is_pc or not self.cells["result.zone"])
        return CardRow(
            self.name,
            tuple(tuple(self.cells[each]) for each in columns),
            tuple(each._replace(text=capitalized(each.text)) for each in outcome),
            is_quiet=not (changes or self.failure or was_struck or self.drawn),
            entries=tuple(self.entries),
            drawn=latest_lines(self.drawn),
        )
