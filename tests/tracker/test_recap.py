import pytest

from tests.support import do
from tracker.recap.chapters import chapter
from tracker.recap.writing import write_recap

EXPEDITION = (
    "option halts=no",
    "add Explorer rt count={pcs} toughness=32",
    "add Armsman rt role=npc count={npcs}",
    "stores water=4d food=30d",
    "timer Rescue 12d",
    "timer Betrayal 11d secret=yes",
    "note The lander is lost",
    "secret The pilot did it",
    *("travel all 2d watch=all shifts=3", "note We press on") * 2,
    "add Ork rt role=foe count=3 wounds=77",
    *("fight", 'hit "Ork 1" 44', 'kill "Ork 2"', 'kill "Armsman 1"', "wait 2r", "peace"),
    'afflict "Explorer 1" curse mod=-10 secret=yes',
    "travel allies 6d",
)


def recap(campaign, number=None, players=False, write="digest"):
    snapshot = campaign.snapshot
    return write_recap("Dust", snapshot, chapter(snapshot, number), write, for_players=players)


def played(campaign, pcs=5):
    with campaign.all_or_nothing(seed=3):
        return do(campaign, *(line.format(pcs=pcs, npcs=15 - pcs) for line in EXPEDITION))


@pytest.mark.parametrize("pcs", [5, 14])
def test_ten_days_for_fifteen_take_at_most_forty_lines(campaign, pcs):
    text = recap(played(campaign, pcs))
    assert len(text.splitlines()) <= 40
    assert all(
        f"Explorer {number + 1}" in text.partition("How things stand")[2] for number in range(pcs)
    )
    for told in (
        *(
            "The lander is lost",
            "(Secret) The pilot did it",
            "The water runs out.",
            "dehydrated",
        ),
        "A fight of 3 rounds, against 3 Orks. Armsman 1 dies. Foes down: 1 of 3.",
        *("**Stores:** Food", "Rescue in 1 day 23 h", "Betrayal"),
    ):
        assert told in text
    assert "rolled" not in text


@pytest.mark.parametrize("write", ["digest", "record"])
def test_the_players_get_nothing_secret_and_no_foes_numbers(campaign, write):
    text = recap(do(played(campaign), "remove foes"), players=True, write=write)
    assert "The lander is lost" in text
    assert not [
        each for each in ("pilot", "Betrayal", "curse", "77", "3 Orks", "Ork 1 is") if each in text
    ]


def test_a_past_chapter_ends_as_things_stood_then(campaign):
    do(campaign, "add Kael rt", "chapter Dawn", "hit Kael 7", "timer Rescue 2d", "note First")
    do(campaign, "chapter Dusk", "heal Kael 4", "cancel Rescue", "note Second")
    first, last = recap(campaign, 1), recap(campaign)
    assert first.splitlines()[0] == "# Dust · Chapter 1: Dawn"
    assert [each in first for each in ("First", "6 of 10 wounds", "Rescue", "Second")] == [
        1,
        1,
        1,
        0,
    ]
    assert [each in last for each in ("First", "**Kael:** fresh", "Rescue", "Second")] == [
        0,
        1,
        0,
        1,
    ]


def test_chapters_follow_undo_and_amendments(campaign):
    do(campaign, "add Kael rt", "chapter Dawn", "hit Kael 1d10+3", "chapter Dusk", "amend Kael 5")
    assert "8 of 10 wounds" in recap(campaign, 1)
    assert "Chapter 1: Dawn" in recap(do(campaign, "undo", "undo"))


def test_the_full_record_keeps_names_literal(campaign):
    do(campaign, 'add "*Ana*" rt', "chapter <One>", "note At the <gate>", "travel all 1d")
    assert recap(campaign, write="record").splitlines()[-2:] == [
        r"- 08:00 *Note:* At the \<gate\>",
        r"- 08:00 \*Ana\* travels for 1 day, sleeping each night.",
    ]


def test_what_happens_to_several_is_one_sentence_without_their_rolls(campaign):
    do(campaign, "add Ana rt", "add Bo rt", "option halts=no")
    do(campaign, 'afflict all doom every=1h test=0% fail="afflict knocked-out"', "wait 1h")
    assert "**Day 1.** Ana and Bo fall unconscious.\n" in recap(campaign)


def test_a_trip_is_told_with_the_days_really_travelled(campaign):
    text = recap(do(campaign, "add Ana rt", "timer Raid 1d", "travel Ana 9d", "stop"))
    assert "travels for 1 day" in text
    assert "9 days" not in text


def test_a_recap_says_who_tired_and_what_mattered_in_a_fight(campaign):
    do(campaign, "add Ana rt fate=2", "tire Ana", "add Ork rt role=foe", "fight")
    do(campaign, "afflict Ana prone", "test Ana agility -60", "spend Ana", "peace")
    for words in ("Ana grows tired", "prone", "1 Fate Point"):
        assert words in recap(campaign, players=True)


def test_a_link_in_a_note_still_works(campaign):
    link = "https://example.org/a_b?c=1&d=2#e"
    assert f"<{link}>" in recap(do(campaign, f"note See {link}."))


@pytest.mark.parametrize(("loser", "told"), [("Ork", "The party wins."), ("Kael", "is beaten.")])
def test_a_recap_says_who_won_and_only_the_gms_names_the_encounter(campaign, loser, told):
    do(campaign, "add Kael rt", "add Ork rt role=foe", "prepare Trap Ork", "begin Trap")
    do(campaign, f"hit {loser} 14", "peace")
    assert "Trap: a fight" in recap(campaign) and told in recap(campaign)
    assert "Trap" not in recap(campaign, players=True) and told in recap(campaign, players=True)
