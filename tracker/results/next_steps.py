"""Works out what the GM can change on a card, and may want to do next."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, islice

from tracker.amending import PastRoll, can_spend_on, hit_of_entry, past_rolls
from tracker.results.card import CardCell, NextStep, ResultCard
from tracker.results.reading import RECENT_ENTRIES, OrderEntries
from tracker.rules.model import Entry, Fact, Ids, Purpose, World, fact
from tracker.rules.queries import encounters_due, help_needed
from tracker.rules.spec import ReadContext
from tracker.rules.systems import SYSTEMS
from tracker.rules.wording import say
from tracker.store import Snapshot

_MOST_STEPS, _MOST_TESTERS, _MOST_IN_AN_ATTACK, _RECENT_ROLLS = 3, 6, 3, 20


def with_next_steps(
    card: ResultCard, order: OrderEntries, snapshot: Snapshot, roll: PastRoll | None
) -> ResultCard:
    if card.kind == "attack":
        card = _after_an_attack(card, order, snapshot)
    elif card.kind == "test":
        card = _after_a_test(card, order, snapshot)._replace(rolls=_rolls_on(card))
    else:
        card = _after_other_news(card, order, snapshot, roll)
    steps = [each for each in card.next_steps if each != NextStep(each.key)]
    return card._replace(next_steps=tuple(steps[:_MOST_STEPS]))


def _after_an_attack(card: ResultCard, order: OrderEntries, snapshot: Snapshot) -> ResultCard:
    """Offer a point on the rolls that went badly, and what the game offers for its victims."""
    steps = {at: each for at, each in order.entries.items() if each.in_attack}
    rolls = tuple(roll for at in steps for roll in order.changeable[at])
    pending = snapshot.world.pending
    struck = {each.subjects[0].id for each in steps.values() if each.fact.values.get("harm")}
    struck |= {pending.roll.character_id} if pending and not pending.roll.optional else set()
    went_badly = (
        each
        for each in reversed(rolls)
        if each.record.passed is False
        or (each.record.passed is None and each.record.character_id in struck)
    )
    damage = (each for each in reversed(rolls) if each.record.roll.purpose == Purpose.WEAPON)
    spend = _spend(snapshot, islice(chain(went_badly, damage), _RECENT_ROLLS), _MOST_IN_AN_ATTACK)
    offers = _offers(snapshot.world, () if pending else order.entries.values())
    return card._replace(rolls=rolls, next_steps=(spend, offers, _help(snapshot.world, order)))


def _after_a_test(card: ResultCard, order: OrderEntries, snapshot: Snapshot) -> ResultCard:
    failed = {who.id: record for who, record in order.tests.items() if not record.passed}
    recent = max(0, len(snapshot.journal) - RECENT_ENTRIES)
    rolls = (each for each in past_rolls(snapshot, recent) if each.record in failed.values())
    present = {each.id for each in snapshot.world.characters}
    steps = (
        _spend(snapshot, rolls, _MOST_TESTERS),
        _begin(snapshot.world, snapshot.journal.since(max(recent, min(order.entries)))),
        NextStep("select-failed", ids=tuple(each for each in failed if each in present)),
    )
    return card._replace(next_steps=steps)


def _after_other_news(
    card: ResultCard, order: OrderEntries, snapshot: Snapshot, roll: PastRoll | None
) -> ResultCard:
    world, entries = snapshot.world, order.recent
    first = min(entries)
    hit, target = hit_of_entry(snapshot, first), entries[first].subject
    heading = say(fact("result.damage"))
    if hit and len(card.rows) == 1 and heading not in card.columns:
        cell = CardCell(str(hit.damage), dice=f"{heading} {hit.damage}", is_typed=True)
        row = card.rows[0]._replace(cells=((cell,), *card.rows[0].cells))
        card = card._replace(columns=(heading, *card.columns), rows=(row,))
    return card._replace(
        rolls=_rolls_on(card),
        typed_hit=(target.id, hit) if hit and target else None,
        next_steps=(
            _begin(world, entries.values()),
            _offers(world, entries.values()),
            _help(world, order),
            _spend(snapshot, [roll] if roll and roll.entry in entries else [], 1),
            NextStep("keep-foes", ids=_new_foe_ids(world, entries.values())),
        ),
    )


def _rolls_on(card: ResultCard) -> tuple[PastRoll, ...]:
    """Return the rolls that the card shows, and that can still be changed."""
    drawn = (line for row in card.rows for line in row.drawn)
    cells = [cell for line in (card.headline, *card.notes, *drawn) for cell in line.rolls]
    cells += (cell for row in card.rows for column in row.cells for cell in column)
    return tuple(each.roll for each in cells if each.roll)


def _spend(snapshot: Snapshot, rolls: Iterable[PastRoll], most: int) -> NextStep:
    allowed = (each for each in rolls if can_spend_on(snapshot, each))
    return NextStep("spend", rolls=tuple(islice(allowed, most)))


def _begin(world: World, entries: Iterable[Entry]) -> NextStep:
    return NextStep("begin", encounters=tuple(encounters_due(world, entries)))


def _help(world: World, order: OrderEntries) -> NextStep:
    """Return the allies whom a blow has just put in danger, and who can be given first aid."""
    if world.pending or order.kind not in ("attack", "hit"):
        return NextStep("help")
    alarms = (each for each in order.entries.values() if each.kind == "alarm")
    ids = {who.id for each in alarms for who in each.subjects if who.role != "foe"}
    in_danger = (each for each in world.characters if each.id in ids)
    return NextStep("help", ids=tuple(each.id for each in in_danger if help_needed([each])))


def _offers(world: World, entries: Iterable[Entry]) -> NextStep:
    """Return what each one's game offers after these entries, like a critical hit's effects."""
    facts: dict[int, list[Fact]] = defaultdict(list)
    for entry in entries:
        if entry.subject:
            facts[entry.subject.id].append(entry.fact)
    offers = (
        (each.id, list(offer(ReadContext(world, each), each, facts[each.id])))
        for each in world.characters
        if each.id in facts and (offer := SYSTEMS[each.system].offers)
    )
    return NextStep("offers", offers=tuple((key, each) for key, each in offers if each))


def _new_foe_ids(world: World, entries: Iterable[Entry]) -> Ids:
    arrivals = (each.subject for each in entries if each.fact.kind in ("joins", "joins-by-import"))
    first = next((each.id for each in arrivals if each), None)
    foes = [it for it in world.characters if it.role == "foe" and not it.is_set_aside]
    if not (first and any(it.id >= first for it in foes)):
        return ()
    # Outside a fight, those who were added just before are part of the same preparation.
    return tuple(
        it.id
        for it in foes
        if it.id >= first or (not world.fight and it.epoch == world.elapsed and not it.this_round)
    )
