"""What an evening of A.I.F. must say plainly, and what it must leave out."""

import pytest

from tracker.rules.queries import coming_up, death_warning
from tracker.rules.wording import describe_sum


@pytest.mark.parametrize(
    ("damage", "wounds", "text"),
    [
        (5, 1, "Vera: bleeding, 1 damage"),
        (36, 1, "Vera: bleeding, 1 damage"),
        (36, 2, "Vera could die: bleeding, 1 damage"),
        (37, 1, "Vera could die: bleeding, 1 damage"),
    ],
)
def test_bleeding_is_called_deadly_only_when_the_next_round_could_be(gm, damage, wounds, text):
    gm.given(f"add Vera aif base=27 damage={damage}", *["afflict Vera bleeding"] * wounds)
    assert coming_up(gm.world, 5)[0].text.replace(" and 1 more", "") == text
    assert death_warning(gm.world, 3600) == "Vera could die in that time."


def test_the_roll_to_stay_conscious_says_where_the_hit_leaves_them(gm):
    gm.given("option dice=table", "add Brak aif base=4", "hit Brak 8")
    assert "Stamina −4 with this hit, willpower 8" in describe_sum(gm.world.pending.roll)


def test_a_rest_says_how_stamina_returns_and_is_never_until_fresh(gm):
    dialog = gm.given("option game=aif", "add Vera aif damage=3").choose("pass_time").dialog()
    gm.click(dialog.form.way.buttons["rest"])
    assert not dialog.form.lengths["rest"].buttons["until fresh"].isVisible()
    assert dialog.form.about.text().startswith("Stamina returns by the day")


def adding(gm, **choices):
    dialog = gm.given("option game=aif").press("a").dialog()
    gm.type("Warbot")
    for name, value in choices.items():
        gm.click(dialog.fields.by_name[name].widget.buttons[value])
    return dialog


def test_a_small_character_has_no_choice_of_unit_and_one_total(gm):
    table = adding(gm).fields.growth
    assert [each.isVisible() for each in (table.unit, *table.totals[0])] == [False, True, False]


def test_a_new_machine_starts_with_stamina_in_its_own_scale(gm):
    dialog = adding(gm, scale="medium", kind="robot")
    assert dialog.fields.working.text() == "Maximum stamina: 10 (medium scale)"
    assert gm.click(dialog.buttons["Add"])["Warbot"]["maximum"] == 10


def test_editing_a_machine_keeps_its_stamina(gm):
    dialog = gm.given("add Warbot aif kind=robot scale=medium base=50").press("e").dialog()
    assert dialog.fields.working.text() == "Maximum stamina: 5 (medium scale)"


def test_after_healing_the_bar_foretells_no_more_until_something_is_typed(gm):
    tabs, expected = gm.given("add Vera aif damage=8").parts.panel.tabs, []
    tabs.expected.connect(expected.append)
    tabs.begin("heal", "3")
    assert ("2 → 5" in gm.preview, expected[-1]) == (True, 5)
    assert ("5 → 6" in gm.go().preview, expected[-1]) == (True, None)
    tabs.begin("heal", "2")
    assert ("5 → 7" in gm.preview, expected[-1]) == (True, 7)


def test_a_squad_member_who_is_awake_below_zero_shows_their_stamina(gm):
    gm.given("add Raider aif role=foe count=2", 'set "Raider 1" damage=12').click_row(0)
    assert "−2 left" in gm.parts.panel.members.accessibleDescription()


@pytest.mark.parametrize(("role", "maximum"), [("foe", 10), ("pc", 1)])
def test_only_a_pcs_species_starts_in_small_points(gm, role, maximum):
    dialog = adding(gm, scale="medium", role=role)
    assert gm.click(dialog.buttons["Add"])["Warbot"]["maximum"] == maximum


@pytest.mark.parametrize(("parts", "is_told"), [("1D", True), ("1D, small", False)])
def test_the_form_says_that_a_big_creatures_weapon_is_small_unless_it_says(gm, parts, is_told):
    dialog = gm.given(f'add Worm aif scale=medium weapons="bite ({parts})"').press("e").dialog()
    assert ("unless you add “medium”" in dialog.fields.working.text()) == is_told


def test_the_scale_stays_under_the_name_on_their_turn(gm):
    gm.given("add Worm aif scale=medium", "fight")
    assert gm.parts.panel.header.subtitle.text() == "Medium scale · Their turn"


def test_someone_unconscious_is_not_up_and_about(gm):
    gm.given("option dice=table", "add Doc aif", "hit Doc 19", "roll 12")
    assert not gm.parts.panel.tabs.bar.has("Fatigue")
    assert gm.parts.panel.tabs.fatigue.doing().activity == ""


@pytest.mark.parametrize(("kind", "is_offered"), [("robot", True), ("vehicle", False)])
def test_a_vehicle_has_no_willpower_check(gm, kind, is_offered):
    tabs = gm.given(f"add Mule aif kind={kind}").parts.panel.tabs
    tabs.bar.open("Sheet")
    assert ("check" in tabs.others.links) == is_offered
