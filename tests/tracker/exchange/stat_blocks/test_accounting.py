"""Every part of a block is read or goes to the notes, and no number is lost in silence."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.exchange.pointer import Pointer
from tracker.exchange.sources import ImportChoices, read_source
from tracker.rules.engine import new_world
from tracker.rules.queries import report_identity
from tracker.rules.text import Refused
from tracker.store import read_campaign
from ui.main import main

HEADER = "WS BS S T Ag Int Per WP Fel"
RAT = f"Rat\n{HEADER}\n31 32 33 44 35 36 37 38 39\nWounds: 9\n"
EEL = "Eel\nDEXTERITY 2D\nSTRENGTH 3D\n"
WORLD = new_world(1)


def pasted(text, **choices):
    return read_source(text, WORLD, ImportChoices(**choices))


def test_harmless_numbers_make_one_line_and_no_doubt():
    result = pasted(f"{EEL}Move: 10\nCost: 1,500\nSensors: Passive 20/0D\nGear: 2 ropes, a hat")
    assert result.noted == ["Eel: Move 10, Cost 1,500, Sensors Passive 20/0D, 2 ropes."]
    assert result.unused + result.assumed == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{EEL}Move: 10, or 4D when it dives", "or 4D when it dives"),
        (f"{EEL}Move: 10\nGrit: 14", "14"),
        (f"{RAT}Gear: a lucky coin (Toughness 55)", "a lucky coin (Toughness 55)"),
        (f"{RAT}Gear: a purse of 2d10 buttons", "a purse of 2d10 buttons"),
        (RAT.replace("Wounds: 9", "Wounds: 9 (14 when fed)"), "(14 when fed)"),
    ],
)
def test_an_unread_die_code_or_score_is_a_doubt_at_its_words(text, words):
    (candidate,) = pasted(text).candidates
    (doubt,) = candidate.sheet.doubts
    assert candidate.sheet.text[slice(*doubt.span)] == words
    assert words in doubt.text
    assert words in candidate.character.notes


def test_what_was_read_is_not_repeated_in_the_notes():
    text = f"{RAT}Skills: Dodge +10\nArmour: All 3\nGear: rope, knife (1d5+3 R), chalk\nMove: 3"
    assert pasted(text).characters[0].notes == "Gear: rope, chalk\nMove: 3"


def test_only_the_words_around_a_number_are_quoted_from_a_long_sentence():
    story = "Capsule: " + "it sleeps and " * 20 + "wakes with 4D of temper at dawn" + " again" * 20
    assert pasted(EEL + story).unused == ['Eel: "and wakes with 4D of temper at" was not read.']


def test_what_the_gm_calls_nothing_is_no_doubt():
    text = f"{EEL}Move: 10\nRoll 3D on the table"
    pointer = Pointer((text.index("Roll"), len(text)), "nothing")
    assert pasted(text).unused
    assert not pasted(text, pointers=(pointer,)).unused


@pytest.mark.parametrize("missed", ["Bo: Gunplay 4D, Wits 3D, Brawn 2D", "Bo 31 32 33 34 35 36"])
def test_dice_or_scores_between_blocks_may_be_a_missed_character(missed):
    result = pasted(f"{EEL}\n# Others\n\n{missed}\n\n# Vermin\n\n{RAT}")
    (remark,) = result.general_remarks
    assert result.unused == [remark.text]
    assert "may be a character whom Winded missed" in remark.text
    assert result.text[slice(*remark.span)].startswith(missed[:15])


def test_a_die_code_in_the_sentence_that_ends_a_block_is_mentioned():
    result = pasted(
        f"{EEL}Move: 10\nThey say that it is shy of people. It bites for 4D if cornered."
    )
    assert "It bites for 4D" in " ".join(result.unused)


def test_one_die_code_in_the_prose_between_blocks_is_no_character():
    assert not pasted(f"{EEL}\n# Doors\n\nA door has 3D to resist.\n\n# Vermin\n\n{RAT}").unused


def test_each_block_knows_its_place_and_its_doubts():
    result = pasted(f"{EEL}\n{RAT}Gear: 2d10 buttons")
    assert [each.character.name for each in result.candidates if each.sheet.doubts] == ["Rat"]
    assert all(result.text[slice(*it.sheet.span)] == it.sheet.text for it in result.candidates)


def imported(tmp_path, capsys, text, *options):
    (source := tmp_path / "foes.txt").write_text(text, encoding="utf-8")
    path = tmp_path / "Game.winded"
    assert main(["import", str(path), str(source), *options]) == 0
    return read_campaign(path).world.characters, capsys.readouterr().out.splitlines()


def test_strict_takes_a_block_with_leftovers_and_says_what_they_are(tmp_path, capsys):
    text = f"{EEL}Move: 10\nGear: 2d10 buttons, 3d10 pins"
    characters, lines = imported(tmp_path, capsys, text, "--strict")
    assert len(characters) == 1
    assert lines[1:] == [
        "To the notes: Eel: Move 10.",
        'Not used: Eel: "2d10 buttons" and "3d10 pins" were not read.',
    ]


def test_the_leftovers_of_200_characters_are_summed_up(tmp_path, capsys):
    blocks = (f"Eel {n}\nDEXTERITY 2D\nSTRENGTH 3D\nMove: 10\nCost: {n}\n" for n in range(200))
    characters, lines = imported(tmp_path, capsys, "\n".join(blocks))
    assert len(characters) == 200
    assert [each for each in lines if each.startswith(("To the notes", "Not used"))] == [
        "To the notes: 200 characters: Move 10, Cost 0, Cost 1, Cost 2, Cost 3 and 196 others."
    ]


def test_many_names_that_are_taken_make_one_line(tmp_path, capsys):
    _, lines = imported(tmp_path, capsys, f"{EEL}\n" * 30)
    assert lines[-1] == "Assumed: 29 names are taken, so each gets a number."


@pytest.mark.parametrize(
    "text",
    [f"{EEL}Gear: 2 knives (STR+1D), 3 grenades (5D)", f"{RAT}Weapons: 2 knives (1d5+3 R)"],
)
def test_the_number_of_a_weapon_is_kept_if_no_counter_holds_it(text):
    result = pasted(f"{text}\nMove: 4")
    (line,) = result.noted
    assert sorted(line[len("Eel: ") : -1].split(", ")) == ["Move 4", "knives ×2"]
    assert sorted(result.characters[0].notes.splitlines()) == ["Move: 4", "knives ×2"]


def test_a_long_text_is_read_only_if_it_has_the_words_of_a_stat_block():
    prose = "The keepers will take a bribe of 5 crowns.\n" * 6000
    assert [each.name for each in pasted(f"{prose}\n{RAT}").characters] == ["Rat"]
    assert [each.name for each in pasted(f"{prose}\n{EEL}").characters] == ["Eel"]
    with pytest.raises(Refused, match="no stat block"):
        pasted(prose, may_find_nothing=True)


ANY_GAME = ["Move: #", "Cost: # crowns", "Grit: #", "# more", "Gear: # ropes, lamp (#m)", "(#)"]
RT_SCORES = [
    f"{HEADER}\n# # # # # # # # #",
    f"{HEADER} Inf\n# # # # # # # # # #",
    f"| {HEADER.replace(' ', ' | ')} | Luck |\n{'|---' * 10}|\n{'| # ' * 10}|",
    "WS #, BS #, S #, T # (or # when fed), Ag #, Int #",
]
RT_LINES = [
    *("Wounds: #", "Wounds: # (#)", "Wounds: #/#", "Fate Points: #/#", "Insanity: # (was #)"),
    *("Armour: Coat (Body #, Arms #)", "Armour: Mk # plate (All #; # against fire)", "AP: #"),
    *("Weapons: Gun (#m; S/-/-; 1d10+# I; Pen #; Clip #), # knives (1d5+# R)", "Weapons: Net (#)"),
    *("Weapons: Axe (1d10+# R; Pen #; #kg) or club (#)", "Skills: Dodge +#, Juggling +#"),
    *("Talents: Quick Draw (#), Lucky #", "Traits: Fear #, Machine (#)"),
]
D6_SCORES = [
    "DEXTERITY #D\nDodge #D, blaster #D (#D at night)\nSTRENGTH #D",
    "Dex #D (#D in armor), Kno #D, Str #D",
    "All stats #D except: dodge #D, dodge #D",
    "Scale: Speeder\nCrew: #\nManeuverability: #D (#D in air)\nHull: #D",
]
D6_LINES = [
    *("Force Points: # (#)", "Character Points: #-#", "Dark Side Points: #", "Shields: #D/#D"),
    *("Equipment: pistol (#D, ammo #), # knives (STR+#D), # credits", "Skills: search #D, con #"),
    *("Armor: vest (+#D physical, +#D energy), helmet (+#D physical)", "Crew Skill: gunnery #D"),
    "Special Abilities:\nBite: STR+#D damage, # times a day\nKeen: +#D to search",
    "Weapons:\n# Lasers\nCrew: #\nFire Control: #D (#D by night)\nRange: #/#\nDamage: #D",
]


@st.composite
def blocks(draw):
    """Draw a block in which no number comes twice, so that each can be traced."""
    scores, lines = draw(st.sampled_from([(RT_SCORES, RT_LINES), (D6_SCORES, D6_LINES)]))
    lines = draw(st.lists(st.sampled_from(lines + ANY_GAME), max_size=6, unique=True))
    separator = draw(st.sampled_from(["\n", " ", "; ", " · ", ". ", "\n- "]))
    form = f"Odo Marr\n{draw(st.sampled_from(scores))}\n{separator.join(lines)}"
    numbers = draw(st.permutations(range(11, 100)))[: form.count("#")]
    return form.replace("#", "{}").format(*numbers), numbers


@settings(max_examples=300)
@given(blocks())
def test_no_number_in_a_block_goes_both_unread_and_unmentioned(block):
    text, numbers = block
    result = pasted(text)
    if result.faults:
        assert result.faults[0].startswith("Odo Marr")
        return
    said = [*result.assumed, *result.unused, *result.noted]
    for candidate in result.candidates:
        values = report_identity(candidate.character)["fields"]
        said += (values[name] for name in candidate.sheet.fields if name != "notes")
    assert set(numbers) <= set(map(int, re.findall("[0-9]+", " ".join(said)))), text
