"""A character on a phone is asked for their rolls, even where Winded rolls everything."""

import pytest

from tests.support import do
from tracker.campaign import Campaign
from tracker.rules.queries import rolls_owed

PARTY = (
    'add Ann rt bs=40 weapons="Pistol (30m; S/-/-; 1d10 E)"',
    "add Bob rt",
    "add Ork rt role=foe wounds=40",
)
MISS = ("attack Ann Ork react=no", "roll 90")


@pytest.fixture
def ann(campaign):
    """A campaign with the default setting, in which a phone holds Ann."""
    do(campaign, *PARTY)
    campaign.held_ids = (1,)
    return campaign


def owing(campaign, *lines):
    do(campaign, *lines)
    return [each.character_id for each in rolls_owed(campaign.world)]


def test_only_the_held_character_is_asked(ann):
    assert owing(ann, "test all ws") == [1]
    assert owing(ann, "roll 50", "hit Ann 1d10") == []
    assert ann.world.options["dice"] == "auto"


@pytest.mark.parametrize("change", ["hidden=yes", "role=foe"])
def test_winded_rolls_for_a_held_character_who_is_off_the_phone(ann, change):
    assert owing(ann, f"set Ann {change}", "test Ann ws") == []


def test_an_undone_answer_is_asked_for_again(ann):
    assert owing(ann, "test Ann ws", "roll 50", "undo") == [1]


def test_a_roll_that_waits_as_the_phones_go_off_is_the_last_to_be_asked_for(ann):
    do(ann, "attack Ann Ork react=no")
    ann.held_ids = ()
    assert owing(ann, "roll 5") == []
    assert ann.world.character(3).damage


def test_an_amendment_asks_for_new_rolls_only_while_the_phone_holds_them(ann):
    assert owing(ann, *MISS, "amend Ann 5") == [1]
    do(ann, "undo")
    ann.held_ids = ()
    assert owing(ann, "amend Ann 5") == []


@pytest.mark.parametrize("line", ["test Ann ws", "amend Ann 5"])
def test_after_a_restart_the_setting_holds(tmp_path, line):
    with Campaign(path := tmp_path / "Dust.winded", create=True) as campaign:
        campaign.held_ids = (1,)
        do(campaign, *PARTY, *MISS)
    with Campaign(path) as campaign:
        assert owing(campaign, line) == []


def test_a_trip_can_still_roll_its_routine_tests(ann):
    do(ann, 'afflict Ann ague every=1h test="toughness +0"')
    assert owing(ann, "travel party 1d") == [1]
    assert owing(ann, "undo", "travel party 1d rolls=auto") == []
