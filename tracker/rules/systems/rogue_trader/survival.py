"""Living off the land (R17)."""

from functools import partial

from msgspec.structs import replace

from tracker.rules.model.rolls import Purpose
from tracker.rules.spec.context import RuleContext
from tracker.rules.systems.rogue_trader.checks import test_of
from tracker.rules.systems.rogue_trader.needs import meet, on_half, share_of, want_of
from tracker.rules.systems.rogue_trader.sheet import RtSheet
from tracker.rules.systems.rogue_trader.tables import NEEDS, PER_PERSON_MODIFIER
from tracker.rules.text.words import format_number


def forage(
    context: RuleContext, character: RtSheet, modifier: int, others: tuple[int, ...], stock: bool
) -> RtSheet:
    if not _survival_test(context, character, "Foraging", modifier, others):
        context.tell(character, "finds nothing to eat or drink")
        return character
    context.tell(character, f"finds food and water for {_people(others)}")
    for other in others:
        context.also(other, partial(_feed, finder=character.name, stock=stock))
    return _share(context, character, stock)


def shelter(
    context: RuleContext, character: RtSheet, modifier: int, others: tuple[int, ...]
) -> RtSheet:
    if not _survival_test(context, character, "Finding shelter", modifier, others):
        context.tell(character, "finds no shelter")
        return character
    context.tell(character, f"finds a night's shelter for {_people(others)}")
    for other in others:
        context.also(other, partial(_take_in, finder=character.name))
    return replace(character, sheltered=True)


def _people(others: tuple[int, ...]) -> str:
    return f"{len(others) + 1} people" if others else "one"


def _survival_test(
    context: RuleContext, character: RtSheet, why: str, modifier: int, others: tuple[int, ...]
) -> bool:
    sharing = (PER_PERSON_MODIFIER * len(others), f"for {len(others)} more")
    land = (modifier, "the land")
    return context.check(test_of(context, character, Purpose.TEST, why, "survival", land, sharing))


def _feed(context: RuleContext, character: RtSheet, finder: str, stock: bool) -> RtSheet:
    context.tell(character, f"has a share of what {finder} found")
    return _share(context, character, stock)


def _share(context: RuleContext, character: RtSheet, stock: bool) -> RtSheet:
    for need in NEEDS.values():
        if not stock or want_of(character, need).without or on_half(character, need):
            character = meet(context, character, need)
        elif need.store in context.stores and (share := share_of(character, need)):
            context.stock(need.store, share)
            context.tell(character, f"puts {format_number(share)} {need.store} in the stores")
    return character


def _take_in(context: RuleContext, character: RtSheet, finder: str) -> RtSheet:
    context.tell(character, f"shares the shelter that {finder} found")
    return replace(character, sheltered=True)
