"""Levels of fatigue, collapse and waking (R3 to R5, R9, R18)."""

from msgspec.structs import replace

from tracker.rules.gametime import span
from tracker.rules.rogue_trader.checks import toughness_test
from tracker.rules.rogue_trader.sheet import Exertion, RtSheet
from tracker.rules.rogue_trader.tables import FLAGGING_MODIFIER
from tracker.rules.scene import Scene
from tracker.rules.words import signed


def take_level(
    scene: Scene, who: RtSheet, cause: str = "", *, permanent: bool = False, gradual: bool = False
) -> RtSheet:
    """One level. A gradual one, from hunger, thirst or staying awake, has R5's exception."""
    was_exhausted = who.exhausted
    if not was_exhausted:
        result = ""
        if permanent:
            who = replace(who, permanent=who.permanent + 1)
        else:
            who = replace(who, temporary=who.temporary + 1)
    elif permanent and who.temporary:
        result = ", in place of a temporary one"
        who = replace(who, permanent=who.permanent + 1, temporary=who.temporary - 1)
    else:
        result = ", one too many for the exhausted"
    if scene.recording:
        kind = "permanent" if permanent else "temporary"
        state = "exhausted" if who.exhausted else "fatigued"
        scene.tell(
            who,
            f"takes a {kind} level{cause}{result}: {state}, {who.levels} of {who.capacity}",
        )
    spared = gradual and not was_exhausted and scene.options["strict-coma"] == "no"
    if permanent and who.permanent > who.capacity and not spared and who.coma_since is None:
        return replace(who, coma_since=scene.now, unconscious_since=None)
    return pass_out(scene, who) if was_exhausted else who


def pass_out(scene: Scene, who: RtSheet) -> RtSheet:
    return replace(who, unconscious_since=scene.now) if who.state == "awake" else who


def tire(scene: Scene, who: RtSheet, levels: int, permanent: bool) -> RtSheet:
    for _ in range(levels):
        before, who = who, take_level(scene, who, permanent=permanent)
        if who == before:
            break
    return who


def exert(scene: Scene, who: RtSheet, modifier: int, permanent: bool, every: int | None) -> RtSheet:
    who = replace(who, activity="active")
    if every is None:
        return _exertion_test(scene, who, modifier, permanent)
    ordeal = "exposure" if permanent else "exertion"
    scene.tell(who, f"faces {ordeal}, with a test at {signed(modifier)} every {span(every)}")
    return replace(who, exertion=Exertion(scene.now, every, modifier, permanent))


def keep_exerting(scene: Scene, who: RtSheet) -> RtSheet:
    assert who.exertion is not None
    return _exertion_test(scene, who, who.exertion.modifier, who.exertion.permanent)


def stay_awake(scene: Scene, who: RtSheet) -> RtSheet:
    flagging = (FLAGGING_MODIFIER if who.flagging else 0, "flagging")
    passed = scene.check(who, toughness_test(scene, who, "Staying awake", flagging))
    who = replace(who, vigil_at=scene.now, flagging=who.flagging or not passed)
    if passed:
        scene.tell(who, "keeps going without sleep", routine=True)
        return who
    return take_level(scene, who, " from lack of sleep", permanent=True, gradual=True)


def try_to_wake(scene: Scene, who: RtSheet) -> RtSheet:
    if scene.check(who, toughness_test(scene, who, "Waking")):
        return wake(scene, who)
    scene.tell(who, f"stays {who.state}", routine=True)
    return who


def wake(scene: Scene, who: RtSheet) -> RtSheet:
    scene.tell(who, "comes out of the coma" if who.state == "comatose" else "wakes")
    return replace(who, unconscious_since=None, coma_since=None, wasting_coma=False)


def _exertion_test(scene: Scene, who: RtSheet, modifier: int, permanent: bool) -> RtSheet:
    ordeal = "exposure" if permanent else "exertion"
    if scene.check(who, toughness_test(scene, who, ordeal.title(), (modifier, "modifier"))):
        scene.tell(who, f"withstands the {ordeal}", routine=True)
        return who
    return take_level(scene, who, f" from {ordeal}", permanent=permanent)
