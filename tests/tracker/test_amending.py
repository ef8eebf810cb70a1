"""Second thoughts, beyond what the scenarios can say."""

import random
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from tests.random_play import ACTIONS, DEFINING, NEWER_ACTIONS, PARTY, TARGETS
from tests.support import do, play
from tracker.amending import amend, preview_amendment
from tracker.campaign import Campaign
from tracker.language.parsing import parse_line
from tracker.rules.engine.agenda import apply
from tracker.rules.model.commands import Answer, Wait
from tracker.rules.model.dice import throw
from tracker.rules.model.gametime import DAY
from tracker.rules.queries.report import report
from tracker.rules.text.refusal import Cancelled, Refused
from tracker.store.file import read_campaign
from tracker.store.history import STEPS, Snapshot
from tracker.store.past_rolls import Amend, Spend

SAVES = Path(__file__).parents[1] / "saves"


def played(lines, totals):
    """With these totals typed in turn, and then each roll's middle. Also gives what was asked."""
    snapshot, asked = Snapshot(play(*PARTY, *DEFINING, "option dice=table halts=no")), []
    for line in lines:
        with suppress(Refused):
            snapshot = snapshot.after(apply(snapshot.world, parse_line(snapshot.world, line)), line)
        while pending := snapshot.world.pending:
            roll = pending.roll
            asked.append((roll.character_id, roll.why, roll.dice, snapshot.world.elapsed))
            total = totals.get(len(asked) - 1, throw(roll.dice, 7, 9 * len(asked))[0])
            snapshot = snapshot.after(apply(snapshot.world, Answer(total)), "roll")
    return snapshot, asked


def test_amending_is_as_if_that_total_had_been_rolled_whenever_the_same_rolls_are_asked_for():
    alike = differing = 0
    for seed in range(150):
        chance = random.Random(seed)
        lines = [
            chance.choice([*ACTIONS, *NEWER_ACTIONS]).format(chance.choice(TARGETS))
            for _ in range(12)
        ]
        # A line that was refused is not in the history, and so cannot come back.
        first, asked = played(lines, {})
        if not (rolls := [it for it in enumerate(asked) if it[1][0] in (1, 3, 4, 5, 6)]):
            continue
        place, (who, _, dice, _) = chance.choice(rolls)
        total = throw(dice, seed, 0)[0]
        second, asked_again = played(lines, {place: total})
        labels = [[step.label for step in each.undo] for each in (first, second)]
        if (
            asked == asked_again
            and labels[0] == labels[1]
            and first.world.elapsed == second.world.elapsed
        ):
            back = sum(each[0] == who for each in asked[place:])
            assert report(amend(first, Amend(who, str(total), back)).snapshot.world) == report(
                second.world
            ), seed
            alike += 1
            differing += report(first.world) != report(second.world)
    assert alike > 40
    assert differing > 10


def test_the_journal_tells_what_holds_now_with_one_entry_for_the_amendment(campaign):
    do(
        campaign,
        "option dice=table",
        "add Kael rt",
        "exert Kael",
        "roll 81",
        "note Later",
        "amend Kael 18",
    )
    texts = [entry.text for entry in campaign.snapshot.journal]
    assert not any("temporary level" in text for text in texts)
    assert texts[-2:] == [
        "Later",
        "Kael amends a roll. Exertion: 81 → 18. Kael: Fatigue 1 → 0.",
    ]
    assert read_campaign(campaign.path) == campaign.snapshot


def test_a_note_written_while_a_roll_was_awaited_outlasts_a_replay(campaign):
    do(
        campaign,
        "option dice=table",
        "add Kael rt water=no",
        "travel Kael 2d",
        "roll 9",
        "note Dry",
    )
    do(campaign, "roll 9", "amend Kael 90 back=2")
    assert [entry.elapsed for entry in campaign.snapshot.journal if entry.kind == "note"] == [
        2 * DAY
    ]


def test_it_reaches_as_far_as_undo_does(campaign):
    with campaign.all_or_nothing():
        do(
            campaign,
            "add Kael rt",
            "exert Kael",
            *["note Then"] * (STEPS - 1),
            "amend Kael 1",
            "undo",
        )
        do(campaign, "note Too far")
        with pytest.raises(Refused, match="no roll"):
            do(campaign, "amend Kael 1")


def test_it_does_not_reach_into_format_1(path):
    shutil.copy(SAVES / "format-1-travel.winded", path)
    with Campaign(path) as campaign:
        name = campaign.world.roller
        with pytest.raises(Refused, match="no roll"):
            do(campaign, "roll", f"amend {name} 5")


def test_a_running_clock_is_kept_as_one_wait(campaign):
    do(campaign, "add Kael rt", "exert Kael")
    for _ in range(30):
        campaign.do(Wait(60, "later"), joined=True)
    assert len(campaign.snapshot.undo[-1].orders()) == 2
    assert do(campaign, "amend Kael 99").world.elapsed == 1800


def test_a_cancelled_replay_changes_nothing(campaign):
    def cancel(share):
        raise Cancelled

    before = do(campaign, "add Kael rt", "exert Kael", "travel Kael 9d").snapshot
    with pytest.raises(Cancelled):
        campaign.do(Amend(1, "1"), progress=cancel)
    assert campaign.snapshot == before


def test_a_preview_does_not_give_away_the_die_that_a_point_would_buy(campaign):
    do(campaign, "option dice=table", "add Kael rt fate=1", "exert Kael", "roll 81")
    assert (
        preview_amendment(campaign.snapshot, Spend(1))
        == "Winded rolls, to better the 81 of: Exertion."
    )
