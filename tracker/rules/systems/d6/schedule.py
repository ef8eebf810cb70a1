"""What falls due for a D6 character, in D13's order."""

from tracker.rules.model.gametime import ROUND
from tracker.rules.spec.context import ReadContext, RuleContext
from tracker.rules.spec.exertion import exertion_dues, stop, stop_if_resting, time_is_up
from tracker.rules.spec.system import Due, Event
from tracker.rules.systems.d6 import fatigue, recovery, wounds
from tracker.rules.systems.d6.mending import mend_naturally
from tracker.rules.systems.d6.options import NATURAL_HEALING, REST_PERIODS
from tracker.rules.systems.d6.sheet import D6Sheet, band_name
from tracker.rules.systems.d6.tables import MENDING, STUN_ROUNDS

_STUN_ENDS = Event[D6Sheet](0, wounds.shake_off_stun, lambda context, who: "stun ends")
_MORTAL_WOUND = Event[D6Sheet](
    1,
    wounds.cling_to_life,
    lambda context, who: "roll against death",
    peril="is mortally wounded",
)
_COLLAPSE_ENDS = Event[D6Sheet](
    2, fatigue.come_round, lambda context, who: "comes round", restful=True
)
_KNOCKOUT_ENDS = Event[D6Sheet](3, wounds.wake, lambda context, who: "wakes")
_RECOVERY = Event[D6Sheet](
    recovery.RANK,
    recovery.recover,
    lambda context, who: f"{band_name(recovery.next_band(who))} check",
    restful=True,
)
_EXERTION = Event[D6Sheet](
    5, fatigue.keep_exerting, lambda context, who: "exertion check", endless=fatigue.never_tires
)


_STUN_FORGOTTEN = Event[D6Sheet](
    7, wounds.forget_a_stun, lambda context, who: "a stun less", restful=True
)


_EFFORT_ENDS = time_is_up(6)
_HEALING = Event[D6Sheet](8, mend_naturally, lambda context, who: "healing roll")


def schedule(context: ReadContext, who: D6Sheet) -> list[Due[D6Sheet]]:
    dues: list[Due[D6Sheet]] = []
    if who.stunned_at is not None and not who.bears("stunned"):
        dues.append((who.stunned_at + STUN_ROUNDS * ROUND, STUN_ROUNDS * ROUND, _STUN_ENDS))
    if who.bleeding_since is not None:
        dues.append((who.beat(who.bleeding_since, ROUND, _MORTAL_WOUND.rank), ROUND, _MORTAL_WOUND))
    if who.collapse:
        dues.append((who.collapse.ends, who.collapse.length, _COLLAPSE_ENDS))
    if who.knockout:
        dues.append((who.knockout.ends, who.knockout.length, _KNOCKOUT_ENDS))
    if period := context.options[REST_PERIODS].get(who.fatigue):
        at = recovery.next_check(who, period)
        if who.rest.reaches(at):
            dues.append((at, period, _RECOVERY))
    if who.exertion:
        dues += exertion_dues(who, who.exertion, _EXERTION, _EFFORT_ENDS)
    if who.stuns:
        at = wounds.oldest_stun_ends(who)
        dues.append((at, at - who.stuns[0], _STUN_FORGOTTEN))
    if who.wound in MENDING and who.kind == "being" and context.options[NATURAL_HEALING]:
        period = MENDING[who.wound].period
        dues.append((who.beat(who.mending_since, period, _HEALING.rank), period, _HEALING))
    return dues


def settle(context: RuleContext, who: D6Sheet) -> D6Sheet:
    if who.exertion and who.kind != "being":
        return stop(f"being a {who.kind}", context, who)
    return stop_if_resting(context, who)
