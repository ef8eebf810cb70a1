"""What belongs to the whole campaign: options, stores and the GM's notes."""

from tracker.rules import limits
from tracker.rules.commands import Note, SetOptions, SetStores
from tracker.rules.fields import Amount, Field, find_field
from tracker.rules.refusal import Refused, near_miss, quoted
from tracker.rules.roster import restock
from tracker.rules.systems import NOTES, all_options, store_names
from tracker.rules.table import Table
from tracker.rules.words import capital, counted, keyword, listed
from tracker.rules.world import Store


def set_options(table: Table, order: SetOptions) -> None:
    if not order.options:
        raise Refused("Say which option to set, like: option dice=table")
    chosen = {}
    for name, text in order.options.items():
        if (option := find_field(all_options(), name)) is None:
            raise Refused(f"There is no option {quoted(name)}.{near_miss(name, table.options)}")
        chosen[option.name] = option.kind.write(option.read(text))
    # An option can wake an event that lay idle, and its past beats are not owed.
    table.characters = {key: table.caught_up(who) for key, who in table.characters.items()}
    table.options = table.options | chosen
    table.follow_options()
    settings = listed([f"{name}={value}" for name, value in chosen.items()])
    table.announce("action", f"The house rules are set: {settings}.")


def set_stores(table: Table, order: SetStores) -> None:
    amounts: dict[str, float | None] = {}
    for name, text in order.amounts.items():
        store = keyword(name)
        if store not in store_names():
            raise Refused(f"The stores are {listed(store_names())}, not {quoted(name)}.")
        amounts[store] = None if keyword(text) == "off" else _amount(table, store, text)
    for store in amounts or store_names():
        amount = amounts.get(store, table.stores[store].amount if store in table.stores else None)
        held = "not counted" if amount is None else counted(amount, "person-day")
        table.announce("action", f"{capital(store)} in the stores: {held}.")
        if store in amounts:
            _count(table, store, amount)


def note(table: Table, order: Note) -> None:
    if not (text := NOTES.read(order.text)):
        raise Refused("The note is empty.")
    table.announce("note", text)


def _amount(table: Table, store: str, text: str) -> float:
    """`50%` is half of what is there."""
    amount: float = Field(store, capital(store), Amount()).read(text.strip().removesuffix("%"))
    if not text.strip().endswith("%"):
        return amount
    if store not in table.stores:
        raise Refused(f"The {store} is not counted, so there is nothing to take {text} of.")
    return min(limits.NUMBER, round(table.stores[store].amount * amount / 100, 6))


def _count(table: Table, store: str, amount: float | None) -> None:
    was_counted = store in table.stores
    table.characters = {key: table.caught_up(who) for key, who in table.characters.items()}
    table.stores = {name: held for name, held in table.stores.items() if name != store}
    if amount is not None:
        table.stores[store] = Store(amount)
    for who in list(table.characters.values()):
        restock(table, who, store, was_counted=was_counted)
