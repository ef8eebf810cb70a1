"""The status page, the table of twenty, and what holds for every kind of page."""

import io

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QImage

from tests.parties import ASH_WASTE, SALT_FLATS
from tests.support import play
from tracker.demo import demo_for
from tracker.paper.choices import SheetChoices, paper_of_country
from tracker.paper.sheets import set_sheets
from tracker.paper.status import page_head, status_page
from tracker.paper.typesetter import PagesOfAKind, typeset
from tracker.rules.engine import apply
from tracker.rules.model import Edit
from tracker.rules.queries import summarize, trait_groups
from tracker.views.gm import gm_view
from tracker.views.players import players_view

SIX = (
    'add "<b>Zoë & Co</b>" rt wounds=300 water=no food=no bed=no notes="An affluent officer"',
    f'add "{"Longname " * 11}" rt notes="{"A long story. " * 700}"',
    "add Boric d6 fatigue=heavy wound=wounded",
    "add Walker d6 kind=vehicle role=npc",
    "add Robot aif scale=medium stamina=8 role=npc",
    "add Base aif scale=large stamina=900000",
    "stores food=12",
    "rest Boric",
)
BATTERED = {
    "rt": (
        *ASH_WASTE,
        "option dice=auto",
        "add Sixth rt fate=2",
        'define venom mod=-10 every=1h test="toughness -10" fail="hit 1 direct" pass=cure',
        *("set party water=no", "tire allies", "set allies damage=7", "afflict party venom"),
        *('set "Dorran Strake" damage=18', 'afflict "Dorran Strake" blood-loss'),
        *('afflict "Nives Callow" nausea', 'kill "Armsman 7"', "counter party Boltgun 20"),
        *("stores food=90 water=45", 'party-counter "Profit Factor" 41', "timer Rescue 9d"),
    ),
    "d6": (
        *SALT_FLATS,
        "option dice=auto",
        "add Guest d6 count=2 character-points=12 force-points=1",
        "add Trooper d6 role=npc count=10",
        *("set allies wound=wounded", 'tire "Marit Okonne",Orrawuk,"Guest 1","Trooper 2" 2'),
        *("afflict party blinded", 'afflict "Patient Heron" ionized', "counter party Blaster 20"),
    ),
    "aif": (
        *demo_for("aif").party.splitlines(),
        "add Guest aif count=2 base=45",
        "add Porter aif role=npc count=10",
        *("set party damage=3", "afflict party bleeding"),
    ),
}


def pages(world, view=gm_view, **choices):
    return PdfReader(io.BytesIO(set_sheets("Dust", view(world), SheetChoices(**choices)).pdf)).pages


def words(*pages):
    return " ".join(word for page in pages for word in page.extract_text().split())


def pieces(page):
    """Return each piece of text, with its size in points."""
    found = []
    page.extract_text(
        visitor_text=lambda text, cm, tm, _, size: found.append((text, size * abs(cm[0] * tm[0])))
    )
    return [(text, size) for text, size in found if text.strip()]


def picture(world, **choices):
    document = set_sheets("Dust", gm_view(world), SheetChoices(**choices))
    return QImage.fromData(document.pictures([1], 72)[0])


def ink(image, lefts, tops):
    return sum(255 - image.pixelColor(x, y).value() for x in lefts for y in tops)


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_six_characters_of_any_systems_fit_one_searchable_page(paper, width):
    (page,) = pages(play(*SIX), paper=paper)
    assert round(page.mediabox.width) == width
    assert not page.images
    for text in (
        *("Dust", "Day 1 · 08:00", "Food 12 person-days", "<b>Zoë & Co</b>", "300 left"),
        *("Heavy", "−3D", "No more than 1 move", "Recovery check in 10 min", "8 left"),
    ):
        assert text in words(page)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("game", BATTERED)
def test_six_battered_pcs_and_a_squad_fit_one_page(game, paper):
    world = play(*filter(None, BATTERED[game]))
    (page,) = pages(world, paper=paper)
    pcs = [each.name for each in world.characters if each.role == "pc"]
    assert len(pcs) >= 6 and all(each in words(page) for each in (*pcs, "× 10"))


def test_boxes_stand_under_one_another_however_long_their_labels():
    (page,) = pages(play("add Ana d6 character-points=4 force-points=1"))
    lefts = []

    def note_a_group_of_boxes(operator, _, cm, __):
        if operator == b"h":  # It closes the outline of a box.
            lefts.append((round(cm[4]), round(cm[5])))

    page.extract_text(visitor_operand_before=note_a_group_of_boxes)
    *_, stuns, character_points, force_points = (x for x, _ in dict.fromkeys(lefts))
    assert stuns == character_points == force_points


def test_a_condition_that_several_have_is_explained_once():
    text = words(*pages(play("add Ana d6", "add Bo d6", "afflict party blinded")))
    assert (text.count("Blinded"), text.count("Cannot see")) == (3, 1)


def test_a_squad_is_one_block_that_tells_its_members_apart():
    squad = ("add Porter rt role=npc count=4", 'tire "Porter 2" 2', 'kill "Porter 4"')
    text = words(*pages(play("add Ana rt", *squad, "add Ork rt role=foe")))
    assert (text.count("Porter"), "Ork" in text) == (1, False)
    assert "Porter × 4 3 of 4 up 1 2 Fatigue 2 of 3 · −10 3 4 Dead" in text


def test_those_aboard_name_their_ship():
    ship = "add Heron d6 kind=vehicle role=npc scale=starfighter shields=2D"
    text = words(*pages(play("add Ana d6", ship, "board Ana Heron")))
    assert all(each in text for each in ("Aboard Heron", "Wrecked", "Shield dice lost 0 of 2"))


def test_the_heading_has_the_trip_and_what_the_party_has():
    trip = ("option dice=players", "add Ana rt water=no", "travel Ana 9d")
    text = words(*pages(play("party-counter Credits 1500", "timer Rescue 20d", *trip)))
    assert all(each in text for each in ("Trip ", " day of 9", "Credits 1,500", "Rescue in"))


def test_the_heading_tells_a_shortage_to_come_from_one_that_has_begun():
    world = play("option dice=auto halts=no", "add Ana rt", "stores water=0")
    assert "Someone will go without in 1 day" in words(*pages(world))
    assert "Someone is going without" in words(*pages(play("wait 25h", world=world)))


def test_no_block_splits_across_pages():
    texts = list(map(words, pages(play("add Porter rt count=19"))))
    assert all(each.count("Porter") == each.count("Fatigue") for each in texts)
    assert (len(texts) > 1, sum(each.count("Porter") for each in texts)) == (True, 19)


@pytest.mark.parametrize("table", [False, True])
def test_what_is_longer_than_a_page_flows_on_and_stays_inside_the_margins(table):
    counters = (f'counter Ana "{"Ш" * 30}{number}" 1' for number in range(30))
    effects = (f"afflict Ana {'M' * 20}{number} note={'Ж' * 200}" for number in range(30))
    world = play("add Ana rt", *counters, *effects, f"add {'Q' * 100} d6")
    letters = "".join(words(*pages(world, table=table)).split())
    assert (letters.count("Ш"), letters.count("Q")) == (30 * 30, 100)
    assert table or letters.count("Ж") == 30 * 200
    image = picture(world, table=table)
    assert ink(image, range(565, 595), range(842)) == ink(image, range(595), range(822, 842)) == 0


@pytest.mark.parametrize("table", [False, True])
def test_no_type_is_under_nine_points(table):
    assert min(size for _, size in pieces(pages(play(*SIX), table=table)[0])) == pytest.approx(9)


def test_bold_is_really_bold():
    def ink_of_a_remark(label, text):
        data = status_page("Dust", gm_view(play()), []) | {"shared": [(label, text)]}
        document = typeset("Dust", "a4", [PagesOfAKind("status", data)])
        return ink(QImage.fromData(document.pictures([1], 72)[0]), range(595), range(65, 77))

    assert ink_of_a_remark("Winded " * 9, "") > 1.3 * ink_of_a_remark("", "Winded " * 9) > 0


@pytest.mark.parametrize(("stamina", "damage"), [(5, 2), (45, 11), (97, 0)])
def test_a_pool_has_exactly_one_box_for_each_point(stamina, damage):
    (page,) = pages(play(f"add Gro aif base={stamina} damage={damage}"))
    strokes = b" ".join(operator for _, operator in page.get_contents().operations)
    boxes = strokes.count(b"m l l l h") - strokes.count(b"m l l l h f")
    ticks = strokes.count(b"h m l") - strokes.count(b"h m l l")
    assert (boxes, ticks, f"{stamina - damage} left" in words(page)) == (stamina, damage, True)


def test_the_gms_copy_marks_what_is_secret_and_the_players_has_none_of_it():
    world = play(
        *("add Ana rt notes=Spy", "afflict Ana curse mod=-5 secret=yes"),
        *("timer Raid 1h secret=yes", "party-counter Doom 3 secret=yes"),
    )
    for table in (False, True):
        text = words(*pages(world, table=table)).lower()
        assert all(f"{each} (secret)" in text for each in ("curse", "raid", "doom"))
        text = words(*pages(world, players_view, table=table, full=True)).lower()
        assert not any(each in text for each in ("curse", "raid", "doom", "spy", "secret", "−5"))


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    ("sheet", "texts"),
    [
        ("rt fate=2", ("Fate", "10 left")),
        ("d6 character-points=5 force-points=1", ("Force Points", "Healthy")),
        ("aif base=30", ("Stamina", "30 left")),
    ],
)
def test_a_table_holds_a_party_of_twenty_on_one_page(paper, sheet, texts):
    world = play(f"add Porter {sheet} count=20", "stores food=9 water=9", "timer Rescue 9d")
    (page,) = pages(world, table=True, paper=paper)
    assert [words(page).count(each) for each in ("Porter", *texts)] == [20] * 3


def test_all_that_is_counted_at_the_table_is_on_the_page():
    world = play("add Ana rt fate=2 damage=12 water=no", "add Bo d6 character-points=4")
    counted = ("Critical 2 of 10", "Days without water", "Fate 2 left", "Stuns 0 of")
    assert all(each in words(*pages(world)) for each in (*counted, "Character Points 4 left"))


def test_the_players_version_has_no_npcs_or_notes():
    text = words(*pages(play(*SIX), view=players_view, full=True))
    assert "Boric" in text
    assert not any(each in text for each in ("Walker", "Robot", "affluent"))


def test_a_sheet_with_nobody_on_it_says_so():
    for table in (False, True):
        assert "Nobody is on this sheet." in words(*pages(play(), table=table))


@pytest.mark.parametrize("name", ["Ωμέγα Παπαδάκης", "Жанна Щербакова", "李小龙"])
def test_names_in_other_scripts_print_whole(name):
    document = set_sheets("Dust", gm_view(play(f'add "{name}" rt')), SheetChoices())
    assert document.missing_letters == ""
    assert name in words(*PdfReader(io.BytesIO(document.pdf)).pages)


def test_a_letter_that_no_font_has_is_reported_on_the_page():
    world = play("add Ana rt")
    document = set_sheets("Dust \U0010fffd", gm_view(world), SheetChoices())
    assert document.missing_letters == "\U0010fffd"
    assert "has them (U+10FFFD)" in words(*PdfReader(io.BytesIO(document.pdf)).pages)


def test_a_name_that_looks_like_markup_prints_as_it_is():
    name = "#panic() *a* $x$ @b [c] // d"
    assert name in words(*pages(apply(play("add Ana rt"), Edit((1,), {"name": name})).world))


def test_chosen_pages_become_pictures():
    document = set_sheets("Dust", gm_view(play("add Porter rt count=45")), SheetChoices())
    assert document.page_count == len(PdfReader(io.BytesIO(document.pdf)).pages) > 2
    third, first = document.pictures([3, 1], 36)
    assert ([first], QImage.fromData(third).width()) == (document.pictures([1], 36), 298)
    assert first != third


def test_the_reference_page_is_in_the_gms_words():
    text = words(*pages(play("add Ana rt"), reference=True)[1:])
    assert all(each in text for each in ("Rest and sleep", "Stims", "Starvation", "Weather Fair"))
    assert not any(each in text for each in ("=", "fatigue-hinders", "from-day-one"))


def test_the_reference_page_follows_the_systems_in_use_and_the_options():
    world = play("add Ana d6", "option edition=re difficulties=2,7,12,17,22,32")
    text = words(*pages(world, reference=True)[1:])
    assert ("high speed" in text, "Heroic 32" in text, "Rogue Trader" in text) == (
        True,
        True,
        False,
    )


def test_paper_follows_the_country():
    assert list(map(paper_of_country, ("US", "GB", ""))) == ["letter", "a4", "a4"]


def test_notes_keep_their_line_breaks():
    world = apply(play("add Ana d6"), Edit((1,), {"notes": "Rope\nLamp"})).world
    assert "Rope\nLamp" in pages(world, full=True)[1].extract_text()


def test_a_skill_with_a_short_name_is_not_taken_for_an_attribute():
    world = play('add R2 d6 kind=droid skills="con 5D"')
    assert "Con 5D" in words(pages(world, full=True)[1]).partition("Perception")[2]
    groups = trait_groups(summarize(world, world.characters[0]))
    assert [(it.attribute.label, it.skills[0].label) for it in groups if it.skills] == [
        ("Perception", "Con")
    ]


def test_the_clock_on_a_sheet_has_no_seconds():
    view = gm_view(play("add Ana rt", "wait 5s"))
    assert page_head("Dust", view, ()).moment == "Day 1 · 08:00"
