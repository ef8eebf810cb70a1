"""The recap reads as a story."""

import re
from collections import Counter

import pytest

from tests.random_play import after_line
from tests.support import play
from tracker.recap import Recap, chapter, everything, tell_recap
from tracker.recap.recap import Paragraph, RecapChapter
from tracker.store import Snapshot

PARTY = ("option halts=no", 'add "Dorran Strake" rt', 'add "Nives Callow" rt', "add Bo rt")
A_FIGHT = ("add Ork rt role=foe count=3", "fight", "kill foes", "peace", "remove foes")


def recap_of(*lines, players=False):
    snapshot = Snapshot(play())
    for line in lines:
        snapshot = after_line(snapshot, line)
    return tell_recap("Dust", snapshot, everything(snapshot), for_players=players)


def text_of(*lines, players=False):
    chapters = recap_of(*lines, players=players).chapters
    return "\n".join(it.text for each in chapters for it in each.paragraphs)


def test_a_hot_crossing_tells_the_days_the_heat_and_the_thirst():
    text = text_of(
        *PARTY, "stores water=3", "travel all 2d climate=heat", "travel all 3d climate=heat"
    )
    assert text.startswith("The party travelled for five days through the heat. On the ")
    assert "day the water ran out." in text and "hirst" in text
    assert text.endswith("There is no water left.")


def test_a_mild_trip_is_not_told_as_a_hot_one():
    text = text_of(*PARTY, "travel all 1d climate=heat", "travel all 2d")
    assert "travelled for a day through the heat. They pressed on for two days." in text


def test_a_fight_is_placed_by_its_day_and_hour():
    text = text_of(*PARTY, "travel all 1d", "wait 18h", *A_FIGHT)
    assert "In the small hours of the third day, they fought three Orks." in text


def test_a_character_has_the_same_name_throughout():
    text = text_of(*PARTY, 'kill "Dorran Strake"')
    assert re.findall(r"(?:Dorran )?Strake", text) == ["Dorran Strake"] * 2


@pytest.mark.parametrize("players", [False, True])
def test_a_fight_tells_a_critical_hit_and_the_death_of_a_named_foe(players):
    foes = "add Ork rt role=foe count=3", "add Skarzag rt role=foe"
    fight = "set Bo wounds=5 toughness=30", "fight", "hit Bo 10", "kill foes", "peace"
    text = text_of(*PARTY, *foes, *fight, players=players)
    assert "Bo took a critical hit." in text and "Skarzag met an end." in text


@pytest.mark.parametrize("players", [False, True])
def test_a_point_is_told_even_when_its_fight_is_one_of_many(players):
    first = "add Ork rt role=foe", "fight", "force Jo", "kill foes", "peace", "remove foes"
    text = text_of(*PARTY, "add Jo d6 fp=2", *first, *A_FIGHT * 5, players=players)
    assert "Jo spent a Force Point." in text


def test_all_the_heroes_means_every_one_of_them():
    lines = *PARTY, "add Cy rt", 'afflict Bo,"Dorran Strake","Nives Callow" knocked-out'
    assert "ll the heroes" not in text_of(*lines, "note Later", "kill Cy")
    assert "All the heroes collapsed." in text_of(*lines, "afflict Cy knocked-out")


def test_someone_who_is_alive_after_all_is_not_said_to_have_died():
    assert "Bo was left for dead." in text_of(*PARTY, "kill Bo", "set Bo dead=no")


def test_a_force_point_is_spent_and_is_no_condition():
    text = text_of("add Tovin d6 force-points=1", "add Ork d6 role=foe", "fight", "force Tovin")
    assert "Tovin spent a Force Point." in text and "condition" not in text


def test_notes_are_woven_in_at_their_places_and_secrets_stand_apart():
    lines = *PARTY, "note Dawn", *A_FIGHT[:2], "note A horn sounds!", "secret A trap", *A_FIGHT[2:]
    assert recap_of(*lines).chapters[0].paragraphs[:2] == (
        Paragraph(
            "Dawn. The party fought three Orks. A horn sounds! "
            "In the end, no foe was left standing."
        ),
        Paragraph("A trap.", secret=True),
    )
    assert "trap" not in text_of(*lines, players=True)


def test_a_secret_counter_and_a_secret_timer_are_in_secret_paragraphs():
    lines = "counter Bo Taint 0 secret=yes", "counter Bo Taint +3", "timer Doom 1h secret=yes"
    paragraphs = recap_of(*PARTY, *lines, "wait 2h").chapters[0].paragraphs
    assert [it.secret for it in paragraphs if "Taint" in it.text or "Doom" in it.text] == [1, 1]


def test_thirty_fights_are_summed_up_and_every_death_is_told():
    day = "travel allies 1d", *A_FIGHT
    text = text_of(*PARTY, *day * 10, *day[:3], "kill Bo", *day[3:], *day * 19)
    assert "fought ten times, against Orks. Every one was a victory." in text
    assert "Bo was killed." in text and "Eighteen more fights" in text
    assert len(text.split()) < 150
    assert max(Counter(re.split(r"(?<=\.)\s", text)).values()) == 1


def test_the_whole_campaign_has_a_chapter_for_each_and_ends_with_how_things_stand():
    first, last = recap_of(
        *PARTY, "chapter One", "note A", "wait 1d", "chapter Two", "note B"
    ).chapters
    assert first == RecapChapter("Chapter 1: One", "Day 1 to Day 2", (Paragraph("A."),))
    assert [each.text for each in last.paragraphs] == [
        "B.",
        "As things stand, all the heroes are unhurt.",
    ]


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("- a", r"\- a"),
        ("+ a", r"\+ a"),
        ("12. a", r"12\. a"),
        ("# *a*", r"\# \*a\*"),
        ("1 a", "1 a"),
    ],
)
def test_a_note_is_never_taken_for_markdown(text, escaped):
    recap = Recap("Dust", (RecapChapter("", "Day 1", (Paragraph(text),)),))
    assert recap.markdown().splitlines()[-1] == escaped


@pytest.mark.parametrize("players", [False, True])
def test_the_shots_in_a_weapon_are_left_out(players):
    lines = 'add Kell rt weapons="Autogun (S/3/10; 1d10+3 I)"', "counter Kell Autogun 1"
    text = text_of(*lines, "add Ork rt role=foe", "attack Kell Ork", players=players)
    assert "Autogun" not in text


def test_an_award_for_all_comes_before_anyones_extra():
    text = text_of(*PARTY, "counter all XP 0", "counter all XP +300", "counter Bo XP +100")
    assert "Each of the heroes gained 300 XP, and Bo gained another 100 XP." in text


def test_the_tired_are_counted_with_those_who_are_also_hurt():
    text = text_of("add Guard rt role=npc count=3", "tire all", 'set "Guard 1" damage=9')
    assert "Three Guards are tired." in text


def test_a_wound_that_the_game_calls_light_is_not_told_as_a_bad_one():
    text = text_of("add Bo rt wounds=10 toughness=30", "fight", "hit Bo 8", "peace")
    assert "Bo was hurt" in text and "Bo is lightly wounded" in text


def test_a_point_that_was_spent_after_tiring_is_told_after_it():
    text = text_of("add Bo d6 force-points=1", *["tire Bo"] * 3, "force Bo")
    assert "Bo grew weary. Bo spent a Force Point." in text


def test_nobody_grows_weary_who_ends_less_tired_than_they_began():
    lines = ("add Bo rt toughness=20", "tire Bo", "tire Bo", "chapter Dawn", "sleep Bo 8h")
    assert text_of(*lines, "tire Bo").count("weary") == 1


def test_a_secret_in_a_fight_waits_for_its_end():
    text = text_of("add Bo rt", "add Ork rt role=foe", "fight", "secret A spy looks on", "peace")
    assert "Bo fought an Ork. It ended with no clear victor.\nA spy looks on." in text


def test_a_chapter_with_the_campaigns_name_does_not_repeat_it():
    snapshot = after_line(Snapshot(play()), "chapter Dust")
    assert tell_recap("Dust", snapshot, chapter(snapshot)).title == "Dust · Chapter 1"


def test_the_hardships_of_a_trip_are_told_before_the_downtime_after_it():
    text = text_of(*PARTY, "stores water=3", "travel all 4d", "downtime all 7d")
    assert text.index("hirst") < text.index("seven days")
