"""How far a party can go before a PC's death becomes likely enough to matter."""

from msgspec.structs import replace

from tracker.forecast.plans import on_other_dice
from tracker.progress import ignore_progress
from tracker.rules.engine.agenda import apply
from tracker.rules.model.commands import Travel
from tracker.rules.model.gametime import DAY
from tracker.rules.model.progress import Progress
from tracker.rules.model.world import World

HORIZON_DAYS = 60
RISK = 0.05
_RUNS = 200
# With no death in this many runs, the chance is under 5% with 95% confidence.
_RUNS_TO_BE_SURE = 60


def longest_trip(world: World, trip: Travel, progress: Progress = ignore_progress) -> int:
    """In days, up to the horizon. The same world always gives the same answer."""
    party = {character.id for character in world.characters if character.role == "pc"}.intersection(
        trip.character_ids
    )
    allowed, days = round(_RUNS * RISK) - 1, HORIZON_DAYS
    survived: list[int] = []
    for run in range(_RUNS):
        progress(run / _RUNS)
        outcome = apply(
            on_other_dice(world, run),
            replace(trip, seconds=days * DAY),
            unattended=True,
            progress=lambda share, run=run: progress(run / _RUNS),  # type: ignore[misc]
        )
        deaths = [each.at for each in outcome.falls if each.dead and each.character_id in party]
        survived += [max(0, at - world.elapsed - 1) // DAY for at in deaths[:1]]
        # Later runs need go no further than the trip that is already too dangerous.
        days = sorted(survived)[allowed] if len(survived) > allowed else days
        if not (days and outcome.world.counter) or (run + 1 == _RUNS_TO_BE_SURE and not survived):
            return min(days, *survived) if survived and not outcome.world.counter else days
    return days
