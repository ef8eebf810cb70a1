"""What belongs to the whole campaign: options, stores and the GM's notes."""

import re
from typing import Any

import msgspec
from msgspec.structs import replace

from tracker.rules.engine.transaction import Transaction
from tracker.rules.model import limits
from tracker.rules.model.commands import Chapter, Note, SetDate, SetOptions, SetStores
from tracker.rules.model.gametime import DAY, read_time
from tracker.rules.model.world import Character, PartyState, Stock, Topic
from tracker.rules.spec.fields import Field, find_field
from tracker.rules.spec.kinds import Amount, Text
from tracker.rules.systems import NOTES, SYSTEMS, all_options, store_names
from tracker.rules.text.refusal import Refused, near_miss, quoted
from tracker.rules.text.words import capitalized, counted, keyword, listed, without_typography


def set_options(transaction: Transaction, order: SetOptions) -> None:
    if not order.options:
        raise Refused("Say which option to set, like: option dice=table")
    chosen = {}
    for name, text in order.options.items():
        if (option := find_field(all_options(), name)) is None:
            hint = near_miss(name, transaction.kept.options)
            raise Refused(f"There is no option {quoted(name)}.{hint}")
        chosen[option.name] = option.kind.write(option.read(text))
    # An option can wake an event that lay idle, and its past beats are not owed.
    transaction.catch_everyone_up()
    changed = {name for name, text in chosen.items() if text != transaction.kept.options[name]}
    transaction.update(options=transaction.kept.options | chosen)
    for character in transaction.characters.values():
        transaction.characters[character.id] = SYSTEMS[character.system].reruled(character, changed)
    settings = (
        f"{it.label}: {it.words(chosen[it.name])}." for it in all_options() if it.name in chosen
    )
    transaction.announce("action", f"The house rules are set. {' '.join(settings)}")


def set_stores(transaction: Transaction, order: SetStores) -> None:
    amounts: dict[str, float | None] = {}
    for name, text in order.amounts.items():
        store = keyword(name)
        if store not in store_names():
            raise Refused(f"The stores are {listed(store_names())}, not {quoted(name)}.")
        amounts[store] = None if keyword(text) == "off" else _amount(transaction, store, text)
    for store in amounts or store_names():
        amount = amounts.get(
            store,
            transaction.context.stores[store].amount
            if store in transaction.context.stores
            else None,
        )
        held = "not counted" if amount is None else counted(amount, "person-day")
        transaction.announce("action", f"{capitalized(store)} in the stores: {held}.")
        if store in amounts:
            _count(transaction, store, amount)


def set_date(transaction: Transaction, order: SetDate) -> None:
    now = transaction.elapsed
    calendar = transaction.kept.calendar.renamed(now, order.text)
    transaction.update(origin=calendar.origin, drift=calendar.drift)
    transaction.announce("action", f"The present is called {calendar.moment(now)}.")


def note(transaction: Transaction, order: Note, topic: Topic = "") -> None:
    if not (text := NOTES.read(order.text)):
        raise Refused("The note is empty.")
    transaction.announce("note", text, secret=order.secret, topic=topic)


def begin_chapter(transaction: Transaction, order: Chapter) -> None:
    if not (title := Text().read(order.title)):
        raise Refused("A chapter needs a title.")
    transaction.announce("chapter", title)
    if entries := transaction.recorder.entries:
        entries[-1] = replace(entries[-1], standing=_standing(transaction))
    transaction.update(chapters=(*transaction.kept.chapters, (title, transaction.elapsed)))
    for character in transaction.characters.values():
        if points := SYSTEMS[character.system].points:
            transaction.characters[character.id] = points.renewed(character)


def _standing(transaction: Transaction) -> PartyState:
    def document(character: Character) -> dict[str, Any]:
        own, blank = (
            msgspec.json.decode(msgspec.json.encode(it))
            for it in (character, SYSTEMS[character.system].blank())
        )
        differing = {
            key: value for key, value in own.items() if value != blank[key] and key != "notes"
        }
        return differing | {"system": character.system}

    party = (character for character in transaction.characters.values() if character.role != "foe")
    return PartyState(
        tuple(map(document, party)), dict(transaction.context.stores), transaction.kept.timers
    )


def _amount(transaction: Transaction, store: str, text: str) -> float:
    """`50%` is half of what is there, `+20` more of it, and `4d` four days for everyone."""
    typed, held = without_typography(text), transaction.context.stores.get(store)
    sign = {"+": 1, "-": -1}.get(typed[:1], 0)
    typed = typed[abs(sign) :].strip()
    if held is None and (sign or typed.endswith("%")):
        raise Refused(f"The {store} is not counted, so there is nothing for {text} to change.")
    there, read = held.amount if held else 0, Field(store, capitalized(store), Amount()).read
    if re.fullmatch(r"(?i)[0-9.]+ *(d|days?|w|weeks?)", typed):
        draws = (next_draw(character, store) for character in transaction.characters.values())
        amount = read_time(typed) / DAY * sum(draw[1] for draw in draws if draw)
    else:
        amount = there * read(typed[:-1]) / 100 if typed.endswith("%") else read(typed)
    return max(0, min(limits.NUMBER, round(there + sign * amount if sign else amount, 6)))


def next_draw(character: Character, store: str) -> tuple[int, float] | None:
    """When they next draw on it, on their own clock, and how much a day."""
    rules = SYSTEMS[character.system].stores
    if rules is None or store not in rules.names or character.dead or character.aside:
        return None
    return rules.draws(character, store)


def _count(transaction: Transaction, store: str, amount: float | None) -> None:
    was_counted = store in transaction.context.stores
    transaction.catch_everyone_up()
    others = {name: held for name, held in transaction.context.stores.items() if name != store}
    transaction.context.stores = others if amount is None else others | {store: Stock(amount)}
    transaction.offer(store, was_counted=was_counted)
