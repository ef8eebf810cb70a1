"""Campaigns of a given size, filled by real play."""

from itertools import cycle, islice

from tests.support import do, play
from tracker.campaign import Campaign
from tracker.language.parsing import parse_line
from tracker.rules.engine.agenda import apply
from tracker.store.history import STEPS, Snapshot
from tracker.store.journal import Journal


def mixed_party(size):
    third = size // 3
    return play(
        f"add Explorer rt toughness=40 wounds=9000 bed=no count={size - 2 * third}",
        f"add Rebel d6 stamina=4D count={third}",
        f"add Robot aif kind=robot scale=medium stamina=40 count={third}",
        "option halts=no",
    )


def aged_campaign(path, characters, entries):
    """With so many journal entries, and a full undo history."""
    world, written = mixed_party(characters), []
    days = (
        "stores food=9000 water=9000",
        "tire all",
        'hit "Robot 1" 9',
        "recover all",
        "travel all 1d",
    )
    for line in cycle(days):
        if len(written) >= entries:
            break
        outcome = apply(world, parse_line(world, line))
        world = outcome.world
        written += outcome.entries
    journal = Journal().extended(written[: entries - STEPS])
    with Campaign.new(path, Snapshot(world, journal)) as campaign, campaign.all_or_nothing():
        do(campaign, *islice(cycle(('hit "Explorer 1" 9', 'heal "Explorer 1" 5')), STEPS))
    return path
