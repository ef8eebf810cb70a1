"""Campaigns written by release 1.0.0, each in the middle of one kind of step.

Beside each, a `.jsonl` file holds lines that undo and redo its whole history and then finish its
action, with what the release showed after each.
"""

import json
from pathlib import Path
from typing import get_args

import pytest

from tests.support import do, within
from tracker.campaign import Campaign
from tracker.rules.model.commands import AgendaStep
from tracker.rules.queries.report import report
from tracker.store.file import read_campaign

SAVES = Path(__file__).parents[2] / "saves"
UNFINISHED = sorted(SAVES.glob("format-1-*.winded"))


@pytest.mark.parametrize("save", UNFINISHED, ids=lambda save: save.stem)
def test_an_unfinished_action_goes_on_as_in_the_release(save, path):
    path.write_bytes(save.read_bytes())
    for text in save.with_suffix(".jsonl").read_text(encoding="utf-8").splitlines():
        step = json.loads(text)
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
