"""What belongs to the whole campaign: options, stores and the GM's notes."""

from tracker.rules.engine.roster import restock
from tracker.rules.engine.transaction import Transaction
from tracker.rules.model import limits
from tracker.rules.model.commands import Chapter, Note, SetDate, SetOptions, SetStores
from tracker.rules.model.world import Stock, Topic
from tracker.rules.spec.fields import Field, find_field
from tracker.rules.spec.kinds import Amount, Text
from tracker.rules.systems import NOTES, SYSTEMS, all_options, store_names
from tracker.rules.text.refusal import Refused, near_miss, quoted
from tracker.rules.text.words import capital, counted, keyword, listed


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
    transaction.update(options=transaction.kept.options | chosen)
    settings = listed([f"{name}={value}" for name, value in chosen.items()])
    transaction.announce("action", f"The house rules are set: {settings}.")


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
        transaction.announce("action", f"{capital(store)} in the stores: {held}.")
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
    for who in transaction.characters.values():
        if points := SYSTEMS[who.system].points:
            transaction.characters[who.id] = points.renewed(who)


def _amount(transaction: Transaction, store: str, text: str) -> float:
    """`50%` is half of what is there."""
    amount: float = Field(store, capital(store), Amount()).read(text.strip().removesuffix("%"))
    if not text.strip().endswith("%"):
        return amount
    if store not in transaction.context.stores:
        raise Refused(f"The {store} is not counted, so there is nothing to take {text} of.")
    return min(limits.NUMBER, round(transaction.context.stores[store].amount * amount / 100, 6))


def _count(transaction: Transaction, store: str, amount: float | None) -> None:
    was_counted = store in transaction.context.stores
    transaction.catch_everyone_up()
    others = {name: held for name, held in transaction.context.stores.items() if name != store}
    transaction.context.stores = others if amount is None else others | {store: Stock(amount)}
    for who in transaction.each(list(transaction.characters.values())):
        restock(transaction, who, store, was_counted=was_counted)
