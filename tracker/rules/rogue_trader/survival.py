"""Living off the land (R17)."""

from functools import partial

from msgspec.structs import replace

from tracker.rules.rogue_trader.checks import test_of
from tracker.rules.rogue_trader.needs import meet
from tracker.rules.rogue_trader.sheet import RtSheet
from tracker.rules.rogue_trader.tables import FOOD, PER_PERSON_MODIFIER, WATER
from tracker.rules.scene import Scene


def forage(scene: Scene, who: RtSheet, modifier: int, others: tuple[int, ...]) -> RtSheet:
    if not _survival_test(scene, who, "Foraging", modifier, others):
        scene.tell(who, "finds nothing to eat or drink")
        return who
    scene.tell(who, f"finds food and water for {_people(others)}")
    for other in others:
        scene.also(other, partial(_feed, finder=who.name))
    return meet(scene, meet(scene, who, WATER), FOOD)


def shelter(scene: Scene, who: RtSheet, modifier: int, others: tuple[int, ...]) -> RtSheet:
    if not _survival_test(scene, who, "Finding shelter", modifier, others):
        scene.tell(who, "finds no shelter")
        return who
    scene.tell(who, f"finds a night's shelter for {_people(others)}")
    for other in others:
        scene.also(other, partial(_take_in, finder=who.name))
    return replace(who, sheltered=True)


def _people(others: tuple[int, ...]) -> str:
    return f"{len(others) + 1} people" if others else "one"


def _survival_test(
    scene: Scene, who: RtSheet, why: str, modifier: int, others: tuple[int, ...]
) -> bool:
    sharing = (PER_PERSON_MODIFIER * len(others), f"for {len(others)} more")
    return scene.check(who, test_of(who, why, "survival", (modifier, "the land"), sharing))


def _feed(scene: Scene, who: RtSheet, finder: str) -> RtSheet:
    scene.tell(who, f"eats and drinks what {finder} found")
    return meet(scene, meet(scene, who, WATER), FOOD)


def _take_in(scene: Scene, who: RtSheet, finder: str) -> RtSheet:
    scene.tell(who, f"shares the shelter that {finder} found")
    return replace(who, sheltered=True)
