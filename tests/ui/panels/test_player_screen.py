"""What is painted on the players' screen."""

import pytest

from tests.parties import ASH_WASTE, SALT_FLATS
from ui.panels.player_screen.canvas import SMALL


def painted(gm):
    gm.parts.players.screen.grab()
    return dict(gm.parts.players.screen.written)


def test_the_worst_hurt_pc_shows_fewer_conditions_in_type_of_the_same_size(party):
    party.press("F5").back().given("afflict Kael on-fire")
    size = next(size for text, size in painted(party).items() if text.startswith("On fire"))
    party.given(*(f"afflict Kael lingering-sickness-{it} mod=-1" for it in "abcdefgh"))
    texts = painted(party)
    assert min(texts.values()) == size == SMALL
    assert any(text[:1] == "+" and text[1:].isdigit() for text in texts)
    assert not any("…" in text for text in texts)


def test_a_groups_roll_shows_each_players_dice_and_target_and_then_the_result(party):
    party.press("F5").back().given("option dice=table", "add Ilse rt toughness=41")
    party.given("test Kael,Ilse toughness")
    assert {"Roll Toughness", "1d100", "25 or less", "41 or less"} <= painted(party).keys()
    party.given("roll 90", "roll 40")
    assert {"Test of Toughness: 1 of 2 fails", "Passes"} <= painted(party).keys()


@pytest.mark.parametrize("lines", [SALT_FLATS, ASH_WASTE], ids=["d6", "rt"])
def test_nothing_is_cut_short_with_a_real_party(gm, lines):
    gm.given(*lines).press("F5").back()
    encounter = next(each.encounter for each in gm.session.world.characters if each.encounter)
    for line in ("rest party", f"begin {encounter}", "roll all", "turn", "turn"):
        texts = painted(gm.given(line))
        assert len(texts) > 10 and not [each for each in texts if "…" in each]


def test_a_large_party_keeps_the_size_of_its_type(party):
    party.press("F5").back().given("add Pilgrim rt role=pc count=40")
    texts = painted(party)
    assert min(texts.values()) == SMALL
    assert {"Pilgrim 27", "13 more in the party"} <= texts.keys()


def test_a_volley_shows_only_those_to_whom_something_happened(party):
    party.given(
        "add Pilgrim rt role=npc count=5", 'add Ork rt role=foe count=5 weapons="Axe (1d10)"'
    )
    party.press("F5").back().given("option dice=table", "attack Ork Pilgrim react=no")
    party.given(*["roll 99"] * 4, "roll 1", "roll 9")
    assert [each for each in painted(party) if each.startswith("Pilgrim")] == ["Pilgrim 5"]
