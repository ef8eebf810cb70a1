"""Campaigns written by each release, each in the middle of one kind of step.

Beside each, a `.jsonl` file holds lines that undo and redo its whole history and then finish its
action, with what the release showed after each. From format 2 on, only what changed is listed.
"""

import json
from pathlib import Path
from typing import get_args

import pytest

from tests.support import do, flattened_report, within
from tracker.campaign import Campaign
from tracker.rules.model.commands import AgendaStep
from tracker.rules.queries.report import report, report_identity
from tracker.rules.wording.entries import entry_text
from tracker.store.file import read_campaign
from tracker.store.library import Library

SAVES = Path(__file__).parents[2] / "saves"
UNFINISHED = sorted(SAVES.glob("format-1-*.winded"))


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
    assert saved <= set(get_args(AgendaStep))


@pytest.mark.parametrize(
    "save", sorted(SAVES.glob("format-[2-9]-*.winded")), ids=lambda it: it.stem
)
def test_a_released_campaign_keeps_its_journal_history_and_awaited_roll(save, path):
    path.write_bytes(save.read_bytes())
    released, journal = {}, []
    for text in save.with_suffix(".jsonl").read_text(encoding="utf-8").splitlines():
        step = json.loads(text)
        released |= step["changed"]
        with Campaign(path) as campaign:
            shown = flattened_report(do(campaign, *filter(None, [step["line"]])).world)
        expected = {key: value for key, value in released.items() if value is not None}
        expected.pop("Cart.activity", None)  # Release 2.0.0 had vehicles sleep.
        assert {key: shown.get(key) for key in expected} == expected, step["line"]
        if "entries_kept" in step:
            journal[step["entries_kept"] :] = step["entries_added"]
            assert [entry_text(entry) for entry in campaign.snapshot.journal] == journal
    assert not campaign.world.agenda


@pytest.mark.parametrize("number", [1, 2])
def test_a_released_library_opens_whole(home, number):
    home.mkdir()
    (home / "library.json").write_bytes((SAVES / f"library-{number}.json").read_bytes())
    released = json.loads((SAVES / f"library-{number}.shown.json").read_bytes())
    assert within([report_identity(each.sheet) for each in Library().all()], released) == released
