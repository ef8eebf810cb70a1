"""Campaigns written by each release, each in the middle of one kind of step.

Beside each, a `.jsonl` file holds lines that undo and redo its whole history and then finish its
action, with what the release showed after each. From format 2 on, only what changed is listed.
"""

import json
import re
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from tests.random_play import recent_rolls, to_its_own_total
from tests.support import do, flattened_report, shown, within
from tracker.amending import amend
from tracker.campaign import Campaign
from tracker.rules.engine.core.handlers import saved_step_types
from tracker.rules.model import DAY, HOUR
from tracker.rules.queries import report, report_identity
from tracker.rules.wording import describe_sum, entry_text
from tracker.store import Library, picture_of, read_campaign

SAVES = Path(__file__).parents[3] / "saves"
UNFINISHED = sorted(SAVES.glob("format-1-*.winded"))
OLD_HEAT = (".conditions", ".effects.heat", ".next_in")
CORRECTED = {
    "format-3-ambush": ("Dee.state", "Dee.next_in"),
    **{f"format-3-{name}": OLD_HEAT for name in ("heat", "heat-stopped", "heat-awaited")},
}
"""Parts of the keys whose values a corrected fault has changed."""
PLAYED_ON_BY_NEW_RULES = ("format-3-heat", "format-3-heat-awaited", "format-3-trip")
REWORDED = {
    " is due in ": ": due in ",
    **{
        f"Who rolls: {who}.": f'The house rule "Who rolls" is now "{who}".'
        for who in ("Roll everything for me", "Players' rolls are typed", "Every roll is typed")
    },
    "The house rules are set. ": "",
    "ends the effort": "stops working hard",
    "faces exertion, with a test": "starts working hard, with a test against exertion",
    "a Stamina check, and does not tire": "a Stamina check",
    "gains the condition bleeding": "is bleeding",
    "gains the condition jammed": "is holding a jammed weapon",
    **{
        f"{verb} the condition {name}": f"{verb} {name.capitalize()}"
        for verb in ("gains", "no longer has")
        for name in ("heat", "nausea", "sore", "toxin", "vertigo")
    },
}


def in_todays_words(text):
    for released, today in REWORDED.items():
        text = text.replace(released, today)
    text = re.sub(r"(now has|and) ([A-Z][A-Za-z ]+) at (\d+)", r"\1 \3 \2", text)
    return re.sub(r"(\d+) shots? for ", r"\1 ", text)


@pytest.mark.parametrize("save", UNFINISHED, ids=lambda save: save.stem)
def test_an_unfinished_action_goes_on_as_in_the_release(save, path):
    path.write_bytes(save.read_bytes())
    for text in save.with_suffix(".jsonl").read_text(encoding="utf-8").splitlines():
        step = json.loads(text)
        for character in step["shown"]["characters"]:
            if character.get("critical", 0) >= 10:  # The release did not kill at this total (F13).
                character |= {"state": "dead", "next_in": None}
                step["entries"] += 1
        with Campaign(path) as campaign:
            do(campaign, *filter(None, [step["line"]]))
            assert within(report(campaign.world), step["shown"]) == step["shown"], step["line"]
            assert len(campaign.snapshot.journal) == step["entries"]
    assert not campaign.world.agenda


def test_every_released_tag_is_in_a_save_and_still_has_its_step():
    released = {
        *("Add", "Edit", "Remove", "Duplicate", "Reorder", "Group", "SetAside", "SetOptions"),
        *("SetStores", "Note", "Act", "Wait", "NextEvent", "SetActivity", "Recover", "Travel"),
        *("Turn", "Move"),
    }
    saved = {step for save in UNFINISHED for step in map(type, read_campaign(save).world.agenda)}
    assert {step.__struct_config__.tag for step in saved} == released
    assert saved <= set(saved_step_types())


@pytest.mark.parametrize(
    "save", sorted(SAVES.glob("format-[2-9]-*.winded")), ids=lambda it: it.stem
)
def test_a_released_campaign_keeps_its_journal_history_and_awaited_roll(save, path):
    path.write_bytes(save.read_bytes())
    released, journal = {}, []
    for text in save.with_suffix(".jsonl").read_text(encoding="utf-8").splitlines():
        step = json.loads(text)
        if save.stem in PLAYED_ON_BY_NEW_RULES and step["line"] not in (None, "undo", "redo"):
            return
        released |= step["changed"]
        with Campaign(path) as campaign:
            now = flattened_report(do(campaign, *filter(None, [step["line"]])).world)
        corrected = CORRECTED.get(
            save.stem, ("Cart.activity",)
        )  # Release 2.0.0 had vehicles sleep.
        expected = {
            key: value
            for key, value in released.items()
            if value is not None and not any(each in key for each in corrected)
        }
        assert {key: now.get(key) for key in expected} == expected, step["line"]
        if "entries_kept" in step:
            journal[step["entries_kept"] :] = step["entries_added"]
            texts = map(entry_text, campaign.snapshot.journal)
            assert list(map(in_todays_words, texts)) == list(map(in_todays_words, journal))
    assert not campaign.world.agenda


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_released_library_opens_whole(home, number):
    home.mkdir()
    (home / "library.json").write_bytes((SAVES / f"library-{number}.json").read_bytes())
    released = json.loads((SAVES / f"library-{number}.shown.json").read_bytes())
    assert within([report_identity(each.sheet) for each in Library().all()], released) == released


def test_format_4_keeps_a_portrait_an_ability_a_table_and_a_roll_from_a_phone():
    snapshot = read_campaign(SAVES / "format-4-talents.winded")
    world, kael = snapshot.world, snapshot.world.characters[0]
    assert QImage.fromData(picture_of(kael.portrait)).pixelColor(0, 0).blue() > 150
    assert "Desert born" in kael.abilities
    assert world.definitions["Desert born"]["mod"] == "+10 against heat"
    assert sorted(world.tables) == ["shock", "weather"]
    rolls = [roll for entry in snapshot.journal for roll in entry.rolls]
    assert [each.total for each in rolls if each.result.from_phone] == [12]
    assert world.pending.roll.adjustments == ("-10",)


def opened(name, path):
    path.write_bytes((SAVES / f"format-3-{name}.winded").read_bytes())
    return Campaign(path)


@pytest.mark.parametrize(("name", "line"), [("heat", "continue"), ("heat-stopped", "resume")])
def test_a_released_trip_in_heat_is_tested_only_on_its_marches(name, line, path):
    with opened(name, path) as campaign:
        start, written = campaign.world.elapsed - 30 * HOUR, len(campaign.snapshot.journal)
        do(campaign, line)
        tests = [
            ((entry.elapsed - start) // HOUR, each.roll.terms[-1].amount)
            for entry in campaign.snapshot.journal.since(written)
            for each in entry.rolls
            if each.roll.reason.kind == "rt.climate" and each.character_id == 1
        ]
    assert tests == [(hour, -10) for hour in (32, 36, 40, 52, 56, 60, 64, 76)]
    assert not any(
        each.effects or each.journey or each.exerting for each in campaign.world.characters
    )


def test_a_released_trips_heat_and_effort_stay_out_of_a_downtime(path):
    with opened("heat", path) as campaign:
        do(campaign, "option dice=table", "downtime party 2w")
    assert (campaign.world.pending, campaign.world.elapsed) == (None, 30 * HOUR + 14 * DAY)


def test_a_released_test_against_the_heat_is_still_awaited_and_is_the_last_in_camp(path):
    with opened("heat-awaited", path) as campaign:
        assert (campaign.world.elapsed, campaign.world.roller) == (18 * HOUR, "Kael")
        do(campaign, "roll 99")
        assert shown(campaign.world, "Kael")["permanent"] == 0  # The night's sleep has cleared it.
        assert "Kael gains a permanent level" in " ".join(
            map(entry_text, campaign.snapshot.journal)
        )
    assert (campaign.world.elapsed, campaign.world.roller) == (30 * HOUR, "Kael")


def test_a_released_droid_stops_dying_and_the_ambush_still_comes(path):
    with opened("ambush", path) as campaign:
        do(campaign, "roll 9", "wait 3h")
        assert campaign.world.alarms[0].fact.values["begins"] == "Ambush"
        do(campaign, "begin Ambush", "roll all")
    assert shown(campaign.world, "Dee")["state"] == "disabled"
    assert len(campaign.world.fight.order) == 5


def test_a_released_robot_goes_on_healing(path):
    with opened("amended", path) as campaign:
        assert shown(campaign.world, "Drone")["fields"]["healing"] == "daily"


def test_a_released_roll_that_was_saved_in_words_reads_the_same_and_can_be_amended(path):
    with opened("amended", path) as campaign:
        awaited = describe_sum(campaign.world.pending.roll)
        assert awaited == "2D, +2 weapon; needs 6 or more (a tie does half)"
        do(campaign, "roll 7")
        snapshot = campaign.snapshot
        amended = 0
        for roll in recent_rolls(snapshot, 20):
            after = amend(snapshot, to_its_own_total(snapshot, roll), "amend").snapshot
            assert after.world.characters == snapshot.world.characters
            assert "Nothing else changes" in entry_text(after.journal[len(after.journal) - 1])
            amended += 1
    assert amended > 3
