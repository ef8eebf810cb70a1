import json
from pathlib import Path

import pytest
from msgspec import Struct
from msgspec.structs import replace

from tests.saved_shape import names_in, recorded, saved_names
from tests.support import do
from tracker.campaign import Campaign
from tracker.language import parse_line
from tracker.recap import chapter, write_recap
from tracker.rules.engine import apply
from tracker.rules.wording import describe_roll
from tracker.store import SaveFailed, read_campaign
from tracker.store.migrations.converting import MIGRATIONS, Migration, current_format
from tracker.store.migrations.from_format_2 import _convert_parts

SAVES = Path(__file__).parents[3] / "saves"
RELEASED = (SAVES / "format-1-action.winded").read_bytes()


def format_of(path):
    return json.loads(path.read_bytes())["campaign"]["1"]["format"]


def test_nothing_is_added_to_a_format_unnoticed():
    assert saved_names() == recorded(current_format()).read_text(encoding="utf-8").splitlines(), (
        "A saved field, choice or option has changed. If this format is released, add a "
        "migration, which raises it. Then run: python -m tests.saved_shape"
    )


def test_the_fields_of_what_is_saved_as_an_array_are_noticed_in_their_order():
    class Pair(Struct, array_like=True):
        second: int
        first: int = 0

    assert names_in([Pair]) == ["second first"]


def test_an_older_file_is_left_alone_until_it_changes_and_then_a_copy_is_kept_for_good(path):
    path.write_bytes(RELEASED)
    Campaign(path).close()
    assert path.read_bytes() == RELEASED
    with Campaign(path) as campaign:
        do(campaign, "roll")
        for number in range(30):
            campaign.backups.keep(bytes(number))
    assert format_of(path) == current_format()
    assert read_campaign(path) == campaign.snapshot
    (kept,) = campaign.backups.folder.glob("Dust (format 1*")
    assert kept.read_bytes() == RELEASED


def test_the_copy_goes_beside_the_campaign_where_there_is_no_data_folder(path, home):
    path.write_bytes(RELEASED)
    home.write_text("a file where the folder should be")
    with Campaign(path) as campaign:
        do(campaign, "roll")
    assert [each.read_bytes() for each in path.parent.glob("Dust (format 1*")] == [RELEASED]


def test_with_no_copy_there_is_no_migration(path, monkeypatch):
    def full(path, content):
        raise OSError(28, "No space left on device")

    path.write_bytes(RELEASED)
    monkeypatch.setattr("tracker.store.backups.replace_file", full)
    with Campaign(path) as campaign, pytest.raises(SaveFailed, match="no copy of it"):
        do(campaign, "roll")
    assert path.read_bytes() == RELEASED


@pytest.mark.parametrize("save", sorted(SAVES.glob("format-1-*.winded")), ids=lambda it: it.stem)
def test_each_awaited_roll_of_a_history_says_what_it_is_as_a_new_one_would(save):
    snapshot = read_campaign(save).redone()
    while snapshot.undo:
        before = snapshot.undone()
        if (awaited := snapshot.world.pending) and snapshot.undo[-1].label.startswith("roll "):
            again = apply(before.world, parse_line(before.world, snapshot.undo[-1].label))
            old, new = awaited.roll, again.world.pending.roll
            # A saved roll keeps the reason that its release gave it, in that release's words.
            assert describe_roll(replace(old, reason=new.reason), 1) == describe_roll(new, 1)
            assert (old.character_id, old.purpose, old.trait) == (
                new.character_id,
                new.purpose,
                new.trait,
            )
            assert [it.total for it in awaited.made] == [
                it.total for it in again.world.pending.made
            ]
        snapshot = before
    assert snapshot.world.characters == ()


def test_a_chain_converts_every_state_of_the_history_though_a_step_holds_only_a_part(
    path, monkeypatch
):
    """The made-up format counts damage with the armour, which no one step mentions with it."""
    with Campaign.new(path) as campaign:
        do(campaign, "add Ana rt armour=1", "add Bo rt damage=2", "set Ana damage=3", "remove Bo")
        do(campaign, "set Ana armour=5", "set Ana damage=4", "undo", "undo")
    first = current_format()
    with_armour = Migration(character=lambda who: who | {"damage": who["damage"] + who["armour"]})
    later = Migration(head=lambda head: head | {"elapsed": head["elapsed"] + head["next_id"]})
    monkeypatch.setattr(
        "tracker.store.migrations.converting.MIGRATIONS",
        MIGRATIONS | {first: with_armour, first + 1: later},
    )

    def after(line):
        with Campaign(path) as campaign:
            world = do(campaign, line).world
        return [world.elapsed, *(who.damage for who in world.characters)]

    assert [after("redo"), after("redo")] == [[3, 8], [3, 9]]
    assert [after("undo") for _ in range(6)] == [[3, 8], [3, 4], [3, 4, 2], [3, 1, 2], [2, 1], [1]]
    assert format_of(path) == first + 2


def test_an_older_campaign_keeps_the_rules_that_it_was_played_under():
    for name in ("format-1.winded", "format-2-roll.winded"):
        options = read_campaign(SAVES / name).world.options
        settings = [
            options[each] for each in ("stuns", "vehicles", "natural-healing", "sleep-break")
        ]
        assert settings == ["simple", "simple", "no", "0s"]


def test_a_chapter_of_format_2_still_has_its_recap():
    snapshot = read_campaign(SAVES / "format-2-fight.winded")
    assert "Bo is unconscious and mortally wounded" in write_recap(
        "Dust", snapshot, chapter(snapshot, 0)
    )
    for_players = write_recap("Dust", snapshot, chapter(snapshot), for_players=True)
    assert "The fight is not over yet." in for_players
    assert "were paid" not in for_players


def test_only_the_options_of_the_systems_in_use_are_saved(campaign):
    def saved():
        return json.loads(campaign.path.read_bytes())["campaign"]["1"]["options"].keys()

    do(campaign, "add Ana d6", "option weather=bad")
    assert saved() >= {"dice", "stuns", "weather"}
    assert not saved() & {"strict-coma", "dying-time"}
    assert read_campaign(campaign.path).world == campaign.world


def test_a_saved_time_that_now_looks_like_dice_keeps_its_length():
    parts = {"lasts": "1d10m", "then": "afflict sore lasts=2d30m mod=-5", "every": "1d5h"}
    assert _convert_parts(parts) == parts | {
        "lasts": "1d0h10m",
        "then": "afflict sore lasts=2d0h30m mod=-5",
    }
