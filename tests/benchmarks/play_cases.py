"""Amending, expeditions and stat blocks."""

from functools import partial
from pathlib import Path
from statistics import median

from tests.benchmarks.campaigns import aged_campaign
from tests.benchmarks.timing import report, timed
from tests.support import do, play
from tracker.campaign import Campaign
from tracker.exchange.sources import ImportChoices, read_source
from tracker.forecast.endurance import longest_trip
from tracker.language.parsing import parse_line
from tracker.store.history import Snapshot


def amending(folder):
    path = aged_campaign(folder / "amend.winded", 20, 10_000)
    with Campaign(path) as campaign:
        hits, amends = [], []
        for total in range(40):
            hits.append(timed(partial(do, campaign, 'hit "Explorer 1" 1d10')))
            amends.append(timed(partial(do, campaign, f'amend "Explorer 1" {total % 10 + 1}')))
        hit, last = median(hits) * 1000, median(amends) * 1000
        told = f"{last:.1f} ms, {last / hit:.1f}× its {hit:.1f} ms"
        report("Amending the last roll, against a hit, with no window", told, "1×", last <= hit)
        steps = (
            'hit "Rebel 1" 2D',
            'test "Explorer 3" agility',
            'tire "Explorer 4"',
            "wait 1r",
            'hit "Robot 1" 12',
        )
        times = []
        for _ in range(7):
            do(campaign, 'test "Explorer 2" ws', *steps * 10)
            times.append(timed(partial(do, campaign, 'amend "Explorer 2" 1')) * 1000)
            do(campaign, 'set "Rebel 1" wound=healthy', 'set "Explorer 4" temporary=0')
        report(
            "Amending across 50 steps", f"{median(times):.0f} ms", "200 ms", median(times) <= 200
        )

    def hit_after(trips):
        world = play("add Explorer rt count=6 toughness=60 wounds=9000", "option halts=no")
        with Campaign.new(folder / f"{trips} trips.winded", Snapshot(world)) as campaign:
            with campaign.all_or_nothing():
                do(
                    campaign,
                    *["travel all 2d effort=+30 every=4h"] * trips,
                    *["note Then"] * (250 - trips),
                )
            return (
                median(timed(partial(do, campaign, 'hit "Explorer 1" 9')) for _ in range(41)) * 1000
            )

    few, many = hit_after(1), hit_after(250)
    told = f"{many:.1f} ms, {many / few:.1f}× its {few:.1f} ms"
    report(
        "A hit with 250 trips of 48 rolls behind it, against one", told, "1.5×", many <= 1.5 * few
    )


def expeditions(folder):
    def year(number):
        world = play("add Explorer rt count=20", "stores food=999999 water=999999")
        with Campaign.new(folder / f"watches {number}.winded", Snapshot(world)) as campaign:
            return timed(partial(do, campaign, "travel all 365d watch=all shifts=3"))

    taken = median(map(year, range(5)))
    report("A year's travel for 20, in three watches", f"{taken:.2f} s", "2 s", taken <= 2)
    for days in (4, 30):
        full = play("add Explorer rt toughness=35 count=6", f"stores food=60d water={days}d")
        worlds = full, play("set all water-ration=half food-ration=half", world=full)
        trip = parse_line(full, "travel all 1d watch=all shifts=3")
        taken = sum(timed(partial(longest_trip, world, trip)) for world in worlds)
        report(f"How far can six go on {days} days of water", f"{taken:.1f} s", "5 s", taken <= 5)


def stat_blocks(folder):
    seven = Path("tests/tracker/exchange/samples/blocks.txt").read_text(encoding="utf-8")

    def chapter(copies):
        read = partial(read_source, f"{seven}\n" * copies, play(), ImportChoices())
        return median(timed(read) for _ in range(3))

    few, many = chapter(29), chapter(290)
    report("Reading 203 stat blocks among prose", f"{few:.2f} s", "1 s", few <= 1)
    report("Ten times the blocks", f"{many:.2f} s, {many / few:.1f}×", "12×", many <= 12 * few)
