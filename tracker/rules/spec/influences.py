"""Works out what a character's abilities and conditions do to them (G1 to G8)."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, TypeVar

from tracker.rules.model import NAMED_EFFECT, PIPS_PER_DIE, Character, Occasion, Parts, Term
from tracker.rules.spec.abilities import ability_definition, name_and_remark
from tracker.rules.spec.clauses import (
    ANY_PART_OF_THE_REMARK,
    BEING_HIT,
    INABILITIES,
    OTHER_MOMENTS,
    ROLL_MOMENTS,
    Clause,
    ClauseRules,
    hazard_key,
    read_clauses,
    read_rolls,
    read_words,
)
from tracker.rules.spec.kinds import YesNo
from tracker.rules.text import Refused, capitalized, keyword, unhyphenated

T = TypeVar("T")

CLAUSE_RULES: dict[str, ClauseRules] = {}
"""The rules of each game, by its key. A game adds its own as it is declared."""
_MOST_REMEMBERED = 2_000


class Influence(NamedTuple):
    """What one ability, or one copy of a condition, does to whoever has it."""

    clauses: tuple[Clause, ...] = ()
    grants: frozenset[str] = frozenset()
    cannot: frozenset[str] = frozenset()
    when: frozenset[str] = frozenset()
    note: str = ""
    name: str = ""
    remark: str = ""
    secret: bool = False
    is_ability: bool = False

    @property
    def full_name(self) -> str:
        return f"{self.name} ({self.remark})" if self.remark else self.name

    @property
    def title(self) -> str:
        """What leads its reminder, such as `Iron Jaw` or `On fire`."""
        return self.full_name if self.is_ability else capitalized(unhyphenated(self.full_name))

    @property
    def only_helps(self) -> bool:
        amounts = [each.amount for each in self.clauses if BEING_HIT not in each.rolls]
        gains = (each.name or each.whole * PIPS_PER_DIE + each.pips > 0 for each in amounts)
        return bool(amounts or self.grants) and all(gains) and not self.cannot

    def is_named(self, name: str) -> bool:
        return keyword(name) in (keyword(self.full_name), keyword(name_and_remark(self.name)[0]))


def read_influence(system: str, parts: Parts) -> Influence:
    """Return what these parts do under a game's rules, or refuse them."""
    return _read_influence(system, tuple(parts.items()))


@lru_cache(maxsize=1024)
def _read_influence(system: str, items: tuple[tuple[str, str], ...]) -> Influence:
    parts, rules = dict(items), CLAUSE_RULES[system]

    def read(name: str, label: str, reader: Callable[[str], T], default: T) -> T:
        try:
            return reader(parts[name]) if name in parts else default
        except Refused as refusal:
            raise Refused(f"{label}: {refusal}") from None

    no_rolls = tuple[str, ...]()
    clauses = read("mod", "Modifier", lambda text: read_clauses(rules, text), tuple[Clause, ...]())
    if rolls := read("on", "Only on", lambda text: read_rolls(rules, text), no_rolls):
        if len(clauses) > 1 or any(each.rolls for each in clauses):
            raise Refused("Only on (on=) goes with one plain amount. Put it in the clause instead.")
        clauses = tuple(each._replace(rolls=rolls) for each in clauses)
    moments = ROLL_MOMENTS + OTHER_MOMENTS
    return Influence(
        clauses,
        read("grants", "Grants", lambda text: read_words(text, rules.grants), frozenset()),
        read("cannot", "Cannot", lambda text: read_words(text, INABILITIES), frozenset()),
        frozenset(
            read("when", "Remind me", lambda text: read_rolls(rules, text, moments), no_rolls)
        ),
        parts.get("note", ""),
    )


class Influences:
    """All that is at work on one character. Characters who are alike share one of these."""

    def __init__(self, definitions: Mapping[str, Parts], character: Character) -> None:
        self._definitions = definitions  # While this is held, no other object can take its id.
        self.all = tuple(_at_work(definitions, character))
        self.grants = frozenset[str]().union(*(each.grants for each in self.all))
        self.cannot = frozenset[str]().union(*(each.cannot for each in self.all))
        self._has_clauses = any(each.clauses for each in self.all)
        self._chosen: dict[Hashable, tuple[list[tuple[Influence, Clause]], list[Term] | None]] = {}

    def fitting(
        self, traits: frozenset[str] | None, occasion: Occasion
    ) -> Iterator[tuple[Influence, Clause]]:
        """Yield the clauses that fit a roll, the optional ones included.

        `traits` are all that the roll counts as. With None it is no test, so only moments count.
        """
        names, against = (traits or frozenset()).union(occasion.moments), occasion.against
        for influence in self.all:
            for clause in influence.clauses:
                fits = not names.isdisjoint(clause.rolls) if clause.rolls else traits is not None
                if fits and (not clause.against or _is_against(influence, clause, against)):
                    yield influence, clause

    def terms(
        self, character: Character, traits: frozenset[str] | None, occasion: Occasion
    ) -> list[Term]:
        """Return a term for each clause that counts in a roll."""
        if not self._has_clauses:
            return []
        if (chosen := self._chosen.get(key := (traits, occasion))) is None:
            counted = list(self._counted(traits, occasion))
            varies = any(clause.amount.name for _, clause in counted)
            chosen = self._chosen[key] = counted, None if varies else _terms(character, counted)
        counted, fixed_terms = chosen
        return _terms(character, counted) if fixed_terms is None else fixed_terms.copy()

    def _counted(
        self, traits: frozenset[str] | None, occasion: Occasion
    ) -> Iterator[tuple[Influence, Clause]]:
        """Yield the clauses that count. Copies of a condition add up, but not of an ability."""
        first: dict[tuple[str, Clause], Influence] = {}
        for influence, clause in self.fitting(traits, occasion):
            if not clause.is_optional or any(map(influence.is_named, occasion.using)):
                is_first = first.setdefault((influence.name, clause), influence) is influence
                if is_first or not influence.is_ability:
                    yield influence, clause

    def reminders(self, moments: frozenset[str]) -> list[Influence]:
        """Return those whose note is to be shown at any of these moments or traits (G6)."""
        return [each for each in self.all if each.note and not each.when.isdisjoint(moments)]

    def preventing(self, inability: str) -> Influence | None:
        """Return what keeps them from acting, reacting or recovering, if anything does (G7)."""
        if inability not in self.cannot:
            return None
        causes = (each for each in self.all if inability in each.cannot)
        return min(causes, key=lambda each: each.secret)


def term_of(character: Character, influence: Influence, clause: Clause) -> Term:
    whole, pips, name = clause.amount
    if name:
        whole, pips = character.amount_of(name)
    return Term(whole, NAMED_EFFECT, influence.secret, influence.name, pips)


def _terms(character: Character, clauses: list[tuple[Influence, Clause]]) -> list[Term]:
    terms = [term_of(character, *each) for each in clauses]
    return [each for each in terms if each.amount or each.pips]


def _is_against(influence: Influence, clause: Clause, against: str) -> bool:
    hazards = list(clause.against)
    if ANY_PART_OF_THE_REMARK in hazards:
        hazards += influence.remark.split(",")
    faced = {hazard_key(each) for each in against.split(",") if each.strip()}
    return not faced.isdisjoint(map(hazard_key, hazards))


def _at_work(definitions: Mapping[str, Parts], character: Character) -> Iterator[Influence]:
    """Yield the conditions, and then each ability that is neither one of those nor a switch."""
    abilities, remarks = [], dict[str, list[str]]()
    for ability in character.abilities:
        if definition := ability_definition(definitions, character, ability):
            remark = "" if "(" in definition.name else name_and_remark(ability)[1]
            abilities.append((definition, remark))
            remarks.setdefault(keyword(definition.name), []).append(remark)
    for effect in character.effects:
        remark = ", ".join(filter(None, remarks.get(keyword(effect.name), ())))
        yield read_influence(character.system, effect.parts)._replace(
            name=effect.name, remark=remark, secret=effect.secret
        )
    for definition, remark in abilities:
        name, parts = definition.name, definition.parts
        # A condition only shares its name with an ability that comes with Winded.
        is_a_condition = not definition.is_ability and character.has_effect(name)
        if not (is_yes(parts, "switch") or is_a_condition):
            with suppress(Refused):  # In a mixed campaign, it may be defined for another game.
                yield read_influence(character.system, parts)._replace(
                    name=name, remark=remark, secret=is_yes(parts, "secret"), is_ability=True
                )


def is_yes(parts: Mapping[str, str], name: str) -> bool:
    """Return whether a yes-or-no part is set to yes."""
    return bool(parts.get(name)) and YesNo().read(parts[name])


_REMEMBERED: dict[Hashable, Influences] = {}


def influences_of(definitions: Mapping[str, Parts], character: Character) -> Influences:
    """Return what a character's abilities and conditions do. It is cached for forecasts."""
    key: Hashable = None
    if character.abilities or character.effects:
        effects: Hashable = ()
        if character.effects:
            effects = tuple([(it.name, it.secret, *it.parts.items()) for it in character.effects])
        key = id(definitions), character.system, character.sort, character.abilities, effects
    if (found := _REMEMBERED.get(key)) is None:
        if len(_REMEMBERED) > _MOST_REMEMBERED:
            _REMEMBERED.clear()
        found = _REMEMBERED[key] = Influences(definitions, character)
    return found
