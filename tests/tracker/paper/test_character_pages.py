"""A character's own printed page, and the reference page."""

from io import BytesIO

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QBuffer, QRect
from PySide6.QtGui import QColor, QImage

from tests.parties import ASH_WASTE, SALT_FLATS
from tests.support import play
from tracker.demo import demo_for
from tracker.paper.choices import SheetChoices
from tracker.paper.sheets import set_sheets
from tracker.rules.engine import SetPortrait, all_counters, apply
from tracker.rules.model import limits
from tracker.rules.queries import summarize
from tracker.rules.spec import without_number
from tracker.store import add_picture
from tracker.views.gm import gm_view
from tracker.views.players import players_view

VAULT = demo_for("aif").party.splitlines()
SHIP = (
    'add Mira d6 mechanical=3D skills="starship gunnery 5D+2"',
    "add Spy d6 role=npc",
    "add Skiff d6 kind=vehicle scale=starfighter strength=4D"
    ' weapons="Cannon (5D, fire control 2D)"',
    "board Mira,Spy Skiff",
)


def printed(world, view=gm_view, **choices):
    everyone = tuple(each.id for each in world.characters)
    choices = {"status": False, "full": True} | choices
    return set_sheets("Trial", view(world), SheetChoices(everyone, **choices))


def squeezed(text):
    return "".join(text.split()).casefold()


def pages_of(document):
    return [squeezed(each.extract_text()) for each in PdfReader(BytesIO(document.pdf)).pages]


def missing(text, *wanted):
    return [each for each in wanted if squeezed(each) not in text]


def has_clear_margins(document):
    """Whether the sides and the top of every page are blank for 11 mm, and its foot for 6."""
    for picture in document.pictures(range(1, document.page_count + 1), 25.4 * 2):
        page = QImage.fromData(picture).convertToFormat(QImage.Format.Format_RGB32)
        width, height = page.width(), page.height()
        edges = ((0, 0, 22, height), (width - 22, 0, 22, height), (0, 0, width, 22))
        for edge in (*edges, (0, height - 12, width, 12)):
            strip = page.copy(QRect(*edge))
            if set(bytes(strip.constBits())) != {255}:
                return False
    return True


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("party", [SALT_FLATS, ASH_WASTE, VAULT], ids=["d6", "rt", "aif"])
def test_everything_that_a_character_has_is_on_their_one_page(party, paper):
    world = play(*party, "counter all Rope 7")
    document = printed(world, paper=paper)
    pages, names = pages_of(document), [without_number(each.name) for each in world.characters]
    assert len(pages) == len(set(names))
    for name, character in zip(names, world.characters, strict=True):
        page, summary = pages[list(dict.fromkeys(names)).index(name)], summarize(world, character)
        assert not missing(
            page,
            name,
            *(
                each.label + each.value
                for each in (*summary.status.skills, *summary.status.numbers)
            ),
            *(each.name + each.damage for each in summary.weapons),
            *character.abilities,
            *(f"{it.name} {it.value}" for it in all_counters(character) if it.value),
        )
    assert has_clear_margins(document)


def test_a_weapons_table_has_the_games_columns_and_the_shots_that_are_left():
    page = pages_of(printed(play(*ASH_WASTE, 'counter "Dorran Strake" Boltgun 20 max=24')))[1]
    assert not missing(
        page,
        "WS 46 BS 51",
        "Damage Pen Rate Range Clip Qualities Shots fired",
        "Boltgun 1d10+5 X 4 S/2/4 90m 24 Tearing 20 left",
        "Mighty Shot: +2 to ranged damage.",
    )
    assert page.count("boltgun") == 1


def test_skills_stand_under_their_attribute_and_specializations_under_their_skill():
    skills = "blaster artillery 4D, con 5D, blaster: pistol 6D, blaster 5D"
    world = play(f'add Mira d6 dexterity=3D skills="{skills}" weapons="Old pistol (4D)"')
    assert not missing(
        pages_of(printed(world))[0],
        "Dexterity 3D Blaster 5D Blaster: pistol 6D Blaster artillery 4D",
        "Perception 2D Con 5D",
        "Old pistol 4D energy Blaster: pistol 6D",
    )


def test_a_ships_page_has_its_crew_and_guns():
    mira, _, skiff = pages_of(printed(play(*SHIP)))
    assert "aboardskiff" in mira
    assert not missing(
        skiff,
        "Hull 4D",
        "Cannon 5D energy Starship gunnery 2D Starfighter",
        "Mira Starfighter piloting 3D · Starship gunnery 5D+2",
    )


def test_the_players_see_nobody_hidden_among_a_crew_and_no_hidden_ship():
    pages = pages_of(printed(play(*SHIP, "set Spy hidden=yes"), players_view))
    assert "mira" in pages[-1]
    assert "spy" not in "".join(pages)
    assert "skiff" not in "".join(
        pages_of(printed(play(*SHIP, "set Skiff hidden=yes"), players_view))
    )


def test_stages_and_scale_are_tables():
    page = pages_of(printed(play(*VAULT)))[1]
    assert not missing(page, "At the start 15 1 Infantry +17 32 3", "Small ÷ 10 Medium × 1")
    assert page.count("atthestart") == 1


def test_copies_share_a_page_unless_they_differ():
    world = play("add Ork rt role=foe count=3 wounds=12 toughness=30", 'hit "Ork 2" 8')
    (page,) = pages_of(printed(world))
    assert not missing(page, "Ork × 3", "1 12 left", "2 7 left", "3 12 left")
    armed = play('set "Ork 3" weapons="Axe (1d10 R)"', world=world)
    assert ["axe" in each for each in pages_of(printed(armed))] == [False, True]


def test_a_shared_page_says_what_holds_for_all_and_what_anyones_condition_does():
    world = play("add Bot aif role=foe scale=medium count=2", 'afflict "Bot 2" rust mod=-2')
    (page,) = pages_of(printed(world))
    assert not missing(page, "fewer than 10 small points does nothing", "Rust: −2")
    assert "modifiers" not in page


def test_the_players_page_has_no_secrets_and_the_gms_marks_them():
    world = play(
        'define Cursed mod="-10 on willpower" secret=yes',
        'define Keen mod="+10 on perception" note="Zebra"',
        'add Kael rt about=Seneschal notes=Traitor abilities="Cursed, Keen"',
        "counter Kael Taint 4 secret=yes",
        "afflict Kael plague mod=-20 secret=yes",
    )
    (gms,), (players,) = (pages_of(printed(world, each)) for each in (gm_view, players_view))
    marked = ("Notes (secret) Traitor", "Taint (secret)", "Plague (secret)", "it is secret")
    assert not missing(gms, *marked, "Zebra")
    secrets = ["Traitor", "Taint", "Plague", "Cursed", "Zebra", "secret", "−20"]
    assert missing(players, *secrets, "Seneschal", "Keen: +10 to Perception") == secrets


def test_the_longest_sheet_prints_whole_and_inside_the_margins():
    words = [f"note{number:05}" for number in range(969)] + ["W" * 300]
    long_notes = " ".join(words).ljust(limits.NOTES_LENGTH, "x")
    weapons = [f"Gun{number:02}" + "w" * number for number in range(limits.WEAPONS)]
    abilities = [f"Gift{number:03}" for number in range(limits.ABILITIES)]
    counters = [f"Count{number:02}" for number in range(limits.COUNTERS)]
    parts = f"100m; S/3/10; 1d10+3 E; Pen 2; Clip 30; Reload 2 Full; Tearing; {'M' * 19}"
    world = play(
        *(f'define {each} mod="+10 on agility" note="Why {each}"' for each in abilities[:60]),
        f'add {"N" * limits.NAME_LENGTH} rt notes="{long_notes}"'
        f' weapons="{", ".join(f"{each} ({parts})" for each in weapons)}"'
        f' abilities="{", ".join(abilities)}"'
        f' counters="{", ".join(f"{each} (3; max 30)" for each in counters)}"',
    )
    document = printed(world, paper="letter")
    text, notes = "".join(pages_of(document)), (f"Why {each}" for each in abilities[:60])
    assert not missing(text, "N" * 100, *words, *weapons, *abilities, *notes, *counters)
    assert has_clear_margins(document)


def test_what_looks_like_markup_prints_as_it_was_typed():
    markup = "#panic() *a* _b_ $c$ <d> @e `f` // g /* ] = h -- ~"
    world = play(
        f'add Kael rt about="{markup}" notes="{markup}" weapons="#x *y* (1d10 I; $z$)"'
        ' abilities="#eval _it_"'
    )
    (page,) = pages_of(printed(world))
    assert page.count(squeezed(markup)) == 2
    assert not missing(page, "#x *y*", "$z$", "#eval _it_")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "damaged"])
def test_a_portrait_is_printed_and_a_damaged_one_stops_nothing(kind):
    face, file = QImage(64, 64, QImage.Format.Format_RGB32), QBuffer()
    face.fill(QColor("red"))
    assert kind == "damaged" or face.save(file, kind)
    key = add_picture(bytes(file.data()) or b"no picture")
    document = printed(apply(play("add Kael rt"), SetPortrait((1,), key)).world)
    middle = QImage.fromData(document.pictures([1], 72)[0]).pixelColor(55, 55)
    assert (middle.green() < 50) == (kind != "damaged")


def test_progress_is_reported_while_the_pages_are_made():
    shares = []
    set_sheets(
        "Trial", gm_view(play("add Kael rt count=9")), SheetChoices(full=True), shares.append
    )
    assert shares == sorted(shares)
    assert len(set(shares)) >= 9


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_each_game_in_use_has_a_reference_page_with_the_house_rules(paper):
    world = play("add Kael rt", "add Mira d6", "add Bot aif", "option dying-time=7m")
    document = printed(world, full=False, reference=True, paper=paper)
    pages = pages_of(document)
    assert [squeezed("This campaign's house rules") in each for each in pages] == [True] * 3
    assert not missing("".join(pages), "They die after 7 minutes", "Fatigue and recovery")
    assert has_clear_margins(document)


def test_a_page_has_plain_damage_under_a_force_point():
    lines = ('add Bo d6 strength=3D force-points=1 weapons="Knife (STR+1D)"', "force Bo")
    before, after = (gm_view(play(*each)).members[0].particulars() for each in (lines[:1], lines))
    assert before.weapons == after.weapons


def test_a_page_says_how_many_points_are_left_and_marks_the_hidden():
    (page,) = pages_of(printed(play("add Spy rt role=foe hidden=yes fate=3")))
    assert not missing(page, "Fate Points 3 left", "Hidden (secret)")


def test_stages_are_not_on_the_status_page():
    assert "atthestart" not in "".join(pages_of(printed(play(*VAULT), status=True, full=False)))


@pytest.mark.parametrize("sheet", ["aif base=27 damage=9", "rt wounds=27 damage=9"])
def test_a_page_says_what_is_left_of_how_much(sheet):
    assert not missing(pages_of(printed(play(f"add Vera {sheet}")))[0], "18 left of 27")
