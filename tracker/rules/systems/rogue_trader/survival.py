"""Living off the land (R17)."""

from functools import partial

from msgspec.structs import replace

from tracker.rules.model.rolls import Purpose
from tracker.rules.spec.context import RuleContext
from tracker.rules.systems.rogue_trader.checks import test_of
from tracker.rules.systems.rogue_trader.needs import meet, on_half, share_of, want_of
from tracker.rules.systems.rogue_trader.sheet import RtSheet
from tracker.rules.systems.rogue_trader.tables import NEEDS, PER_PERSON_MODIFIER
from tracker.rules.text.words import figure


def forage(
    context: RuleContext, who: RtSheet, modifier: int, others: tuple[int, ...], stock: bool
) -> RtSheet:
    if not _survival_test(context, who, "Foraging", modifier, others):
        context.tell(who, "finds nothing to eat or drink")
        return who
    context.tell(who, f"finds food and water for {_people(others)}")
    for other in others:
        context.also(other, partial(_feed, finder=who.name, stock=stock))
    return _share(context, who, stock)


def shelter(context: RuleContext, who: RtSheet, modifier: int, others: tuple[int, ...]) -> RtSheet:
    if not _survival_test(context, who, "Finding shelter", modifier, others):
        context.tell(who, "finds no shelter")
        return who
    context.tell(who, f"finds a night's shelter for {_people(others)}")
    for other in others:
        context.also(other, partial(_take_in, finder=who.name))
    return replace(who, sheltered=True)


def _people(others: tuple[int, ...]) -> str:
    return f"{len(others) + 1} people" if others else "one"


def _survival_test(
    context: RuleContext, who: RtSheet, why: str, modifier: int, others: tuple[int, ...]
) -> bool:
    sharing = (PER_PERSON_MODIFIER * len(others), f"for {len(others)} more")
    land = (modifier, "the land")
    return context.check(test_of(context, who, Purpose.TEST, why, "survival", land, sharing))


def _feed(context: RuleContext, who: RtSheet, finder: str, stock: bool) -> RtSheet:
    context.tell(who, f"has a share of what {finder} found")
    return _share(context, who, stock)


def _share(context: RuleContext, who: RtSheet, stock: bool) -> RtSheet:
    for need in NEEDS.values():
        if not stock or want_of(who, need).without or on_half(who, need):
            who = meet(context, who, need)
        elif need.store in context.stores and (share := share_of(who, need)):
            context.stock(need.store, share)
            context.tell(who, f"puts {figure(share)} {need.store} in the stores")
    return who


def _take_in(context: RuleContext, who: RtSheet, finder: str) -> RtSheet:
    context.tell(who, f"shares the shelter that {finder} found")
    return replace(who, sheltered=True)
