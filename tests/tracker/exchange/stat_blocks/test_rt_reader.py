from pathlib import Path

import pytest

from tests.support import play
from tracker.rules.engine import apply
from tracker.rules.queries import report_identity
from tracker.rules.systems.rogue_trader.weapons import weapon_of

PARTY = (Path(__file__).parents[1] / "samples" / "rt_party.txt").read_text(encoding="utf-8")
HEADER = "WS BS S T Ag Int Per WP Fel"
ROW = f"{HEADER}\n35 31 42 44 33 34 35 36 37"
BARS = f"|{HEADER.replace(' ', '|')}|\n{'|---' * 9}|"
WHOLE_PARTY = {
    "Captain Maren Tolliver": {
        "about": "Rogue Trader, Rank 3",
        "fellowship": "55",
        "wounds": "14",
        "fate": "3",
        "sound-constitution": "1",
        "armour": "6",
        "skills": "Awareness, Charm +20, Command +10, Commerce (Fel), Dodge, "
        "Speak Language (High Gothic, Trader's Cant) (Int)",
        "abilities": "Air of Authority, Peer (Nobility, Navy), Counter Attack, Sound Constitution",
        "weapons": ["Inferno pistol", "Sabre"],
        "counters": {"Insanity": 12, "Corruption": 2, "XP": 1250, "Stims": 3, "Thrones": 340},
    },
    "Hesk Oduya": {
        "about": "Arch-Militant, Rank 3",
        "toughness": "47",
        "wounds": "17",
        "damage": "6",
        "fate": "2",
        "fate-spent": "1",
        "sound-constitution": "2",
        "survival": "39",
        "armour-head": "4",
        "armour-body": "6",
        "armour-legs": "5",
        "skills": "Dodge +10, Common Lore (War) (Int) +10, Common Lore (Imperial Guard) (Int)",
        "abilities": "Crushing Blow, True Grit, Sound Constitution x2",
        "weapons": ["Storm bolter", "Boarding maul", "frag grenades", "Boot knife"],
        "counters": {"Insanity": 7, "Frag grenades": 4},
    },
    "Mother Ansa Quill": {
        "about": "Missionary, Rank 3",
        "willpower": "50",
        "fate": "4",
        "medicae": "57",
        "armour-head": "0",
        "armour-arms": "3",
        "primitive-armour": "yes",
        "skills": "Charm, Forbidden Lore (Heresy, Daemonology) (Int) +10",
        "abilities": "Pure Faith, Resistance (Fear, Heat), Hatred (Mutants)",
        "weapons": ["Hand flamer"],
        "counters": {"Corruption": 0, "Krak grenades": 2},
    },
    "Enginseer Rho-Twelve": {
        "strength": "41",
        "unnatural-strength": "2",
        "unnatural": "1",
        "wounds": "15",
        "fate": "2",
        "armour": "4",
        "weapons": ["Servo-arm"],
    },
    "Ilyas Venn": {
        "armour": "0",
        "skills": "Awareness +10, Psyniscience (Per) +20, Invocation (WP)",
        "abilities": "Heightened Senses (Sound), Strong Minded, Mind Link, Compel, Psy Rating 3",
        "counters": {"Insanity": 21, "Thrones": 85},
    },
    "Deck Hound": {"bs": "0", "armour": "2", "skills": "Awareness +20, Tracking (Int) +10"},
}


def fields_of(character):
    return report_identity(character)["fields"] | {
        "weapons": [name for name, _ in character.weapons],
        "counters": {each.name: each.value for each in character.counters},
    }


def part_of(character, expected):
    fields = fields_of(character)
    return {key: fields[key] for key in expected}


def test_a_party_in_a_gms_notes_comes_in_whole(read):
    result = read(PARTY, "party.txt")
    assert (result.faults, result.unused) == ([], [])
    assert [each.name for each in result.characters] == list(WHOLE_PARTY)
    assert [each.role for each in result.characters] == [*["pc"] * 5, "foe"]
    for character in result.characters:
        expected = WHOLE_PARTY[character.name]
        assert part_of(character, expected) == expected


@pytest.mark.parametrize("link", [" – ", " - ", " — ", "-", ": - ", " ..... ", " = "])
def test_a_dash_between_label_and_score_is_no_score(read, link):
    scores = ", ".join(f"{it}{link}{41 + at}" for at, it in enumerate(HEADER.split()))
    (rat,) = read(f"Rat\n{scores}\nWounds: 4", "a.txt").characters
    assert (rat.ws, rat.toughness, rat.fellowship) == (41, 44, 49)


@pytest.mark.parametrize(
    "scores",
    [
        f"{HEADER}\n35 31 42 (8)44 33 34 35 36 37",
        f"{HEADER}\n35 31 42 44(8) 33 34 35 36 37",
        f"{HEADER} Inf\n8\n35 31 42 44 33 34 35 36 07 - -\nTraits: Unnatural Toughness (+4)",
        f"{BARS}\n| | | |8| | | | | |\n|35|31|42|44|33|34|35|36|37|",
        f"{BARS}\n|35|31|42|8 44|33|34|35|36|37|",
        "WS: 35 (Bonus: 3)\nS: 42 (Bonus: 4)\nTG: 44 (Bonus: 8)",
    ],
)
def test_a_bonus_is_never_more_digits(read, scores):
    result = read(f"Rat\n{scores}\nWounds: 4", "a.txt")
    (rat,) = result.characters
    assert (rat.toughness, rat.toughness_bonus, rat.strength_bonus) == (44, 8, 4)
    assert result.unused == []


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Wounds - 12\nFate Points 2", {"wounds": "12", "fate": "2", "role": "foe"}),
        ("Fate – 2\nInsanity – 5", {"counters": {"Insanity": 5}, "role": "pc"}),
        ("Current Wounds: 8\nTotal Wounds: 11", {"wounds": "11", "damage": "3"}),
        (
            "Armour: Forelegs 4, Hindlegs 3",
            {"armour-arms": "4", "armour-legs": "3"},
        ),
        ("Armour: Hides (3, Primitive)", {"armour": "3", "primitive-armour": "yes"}),
        ("Armour: Carapace, AP 5", {"armour": "5", "primitive-armour": "no"}),
        ("Traits: Natural Armour 2\nArmour: Hide (All 2)", {"armour": "2"}),
        ("Traits: Unnatural Strength (+4)", {"unnatural-strength": "2"}),
        ("Total TB: 8 (Unnatural Toughness ×2)\nTraits: Sturdy", {"unnatural": "2"}),
        ("Traits: Make It Work", {"abilities": "Make It Work"}),
        ("Skills: Pilot (Ag) (Flyers) +10", {"skills": "Pilot (Flyers) (Ag) +10"}),
        ("XP to spend: 300\nXP spent: 5000", {"counters": {"XP": 300, "XP spent": 5000}}),
        ("Gear: de-tox (3 doses)", {"counters": {"De-tox": 3}}),
        *(
            (text, {"weapons": ["Frag grenade"], "counters": {"Frag grenade": 3}})
            for text in (
                "Weapons: Frag grenade x3 (9m; S/-/-; 2d10 X)",
                "Weapons: Frag grenade (9m; S/-/-; 2d10 X) x3",
                "Weapons: Frag grenade (9m; S/-/-; 2d10 X)\nGear: 3 frag grenades",
            )
        ),
    ],
)
def test_each_kind_of_line_is_read(read, lines, expected):
    result = read(f"Rat\n{ROW}\n{lines}", "a.txt")
    assert (part_of(result.characters[0], expected), result.unused) == (expected, [])


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        (ROW.replace("44", "44(1)"), "taken as a footnote"),
        (ROW.replace("44", "44 (8)"), "taken to be for Agility"),
        (f"{ROW}\nWounds: 9/13", "9 left of 13"),
        (f"{ROW}\nSkills: Dodge 45", "Its bonus cannot be read"),
        (f"{ROW}\nArmour: Coat (Body 3, Tail 1)", "Not every number"),
        (f"{ROW}\nArmour: Coat (Left Arm 3, Right Arm 2, Body 3)", "Not every number"),
        (f"{ROW}\nArmour: Furs (Body 3, Primitive), helm (Head 4)", "All its armour"),
        (f"{ROW}\nWeapons: Lasgun (1d10+3 E)", "so it is a melee weapon"),
        (f"{ROW}\nTalents: Mighty Shot\nWeapons: Gun (S/-/-; 1d10 I)", "Mighty Shot adds 2"),
        (f"{ROW}\nTraits: Unnatural Strength", "taken as ×2"),
        (f"{ROW}\nTraits: Unnatural Strength (+3)", "it is 4 and not 7"),
    ],
)
def test_a_doubt_is_pointed_out(read, text, remark):
    result = read(f"Rat\n{text}", "a.txt")
    assert remark in " ".join(result.assumed + result.unused)


@pytest.mark.parametrize(
    ("weapon", "is_thrown"),
    [
        ("Knife (3m; 1d5+3 R)", True),
        ("Spear (SBx3; 1d10+3 R; Primitive)", True),
        ("Slugga (20m; 1d10+4 I)", False),
        ("Hand crossbow (15m; 1d10 R)", False),
        ("Frag grenade (9m; 2d10 X)", False),
    ],
)
def test_a_short_range_with_no_rate_of_fire_is_a_throw(read, weapon, is_thrown):
    (rat,) = read(f"Rat\n{ROW}\nWeapons: {weapon}", "a.txt").characters
    assert weapon_of(rat, rat.weapons[0]).can_be_thrown == is_thrown


@pytest.mark.parametrize(("weapon", "plus"), [("axe", 7), ("maul", 1 + 4 + 2), ("unarmed", 1 + 2)])
def test_crushing_blow_is_added_only_to_damage_that_is_not_a_printed_sum(read, weapon, plus):
    lines = "Talents: Crushing Blow\nWeapons: Axe (1d10+7 R), Maul (1d10+1+SB I)"
    world = play("option dice=table", "add Post rt reacts=no")
    result = read(f"Rat\n{ROW}\nWounds: 9\n{lines}", "a.txt", world=world)
    assert 'Crushing Blow is not added to "Axe"' in result.assumed[0]
    world = apply(world, result.plan_import(world).additions).world
    world = play(f"attack Rat Post with={weapon}", "roll 11", world=world)
    assert world.pending.roll.dice.plus == plus


def test_a_strength_bonus_that_is_no_multiple_still_gives_full_damage(read):
    lines = "Traits: Unnatural Strength (+3)\nWeapons: Fist (1d10+SB I), Horn (1d10+7 R)"
    (rat,) = read(f"Rat\n{ROW}\n{lines}", "a.txt").characters
    assert [weapon_of(rat, each).damage for each in rat.weapons] == ["1d10+7", "1d10+7"]


def test_a_dash_in_the_column_of_wounds_is_not_the_weapon_skill(read):
    result = read(f"Rat\n{HEADER} Wounds\n35 31 42 44 33 34 35 36 37 —", "a.txt")
    assert "No wounds could be read" in result.assumed[0]


def test_headings_with_no_scores_under_them_are_refused_with_the_likely_cause(read):
    (fault,) = read(f"Rat\n{HEADER}\nas the other column says. 35 31 42", "a.txt").faults
    assert "two columns" in fault


@pytest.mark.parametrize(
    ("printed", "kept"), [("Fear 1 (Disturbing)", "Fear (1, Disturbing)"), ("Fear 2", "Fear (2)")]
)
def test_a_rating_of_fear_goes_in_brackets_so_that_its_reminder_is_found(read, printed, kept):
    (rat,) = read(f"Rat\n{ROW}\nTraits: {printed}, Sturdy", "a.txt").characters
    assert rat.abilities == (kept, "Sturdy")


def test_a_bonus_from_gear_is_reported_as_not_counted(read):
    result = read(f"Rat\n{ROW}\nWounds: 9\nGear: rope, medikit (+20 Medicae)", "a.txt")
    (remark,) = result.unused
    assert 'The bonus of "medikit" is not counted' in remark
