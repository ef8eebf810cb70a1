"""Attacks in the window, by mouse and by keyboard."""

import re

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QApplication

from tracker.rules.wording import entry_text
from ui.models.roster import RosterColumn
from ui.panels.character.attack_preview import spent_words
from ui.panels.roster.wording import phrases_of

SHOOTA = "Shoota (60m; S/3/10; 1d10+4 I; Recharge), Choppa (1d10+5 R), Frag (9m; 2d10 X; Blast)"


@pytest.fixture
def ambush(gm):
    gm.given(
        f'add Ork rt role=foe bs=60 weapons="{SHOOTA}"',
        'add Kell rt wounds=60 fate=2 weapons="Lasgun (100m; S/3/-; 1d10+3 E)"',
        "add Voss rt wounds=60",
        *("fight", "initiative Ork 30", "initiative Kell 20", "initiative Voss 10"),
    )
    gm.session.select([1])
    return gm


def form(gm):
    return gm.parts.panel.tabs.form


def attacks(gm):
    return [entry_text(each) for each in gm.session.journal if each.topic == "attack"]


def test_a_turn_opens_the_attack_tab_only_for_the_armed(ambush):
    titles = [form(ambush.press("Space")).title.verb for _ in range(3)]
    assert titles == ["attack", "hit", "attack"]


def test_an_attack_is_three_keys_and_two_the_next_round(ambush):
    ambush.press("q", "2", "Return")
    assert (attacks(ambush), ambush.gestures) == (["Ork attacks Voss (Shoota)."], 3)
    ambush.press("Space", "Space", "Space").gestures = 0
    ambush.press("q", "Return")
    assert (attacks(ambush), ambush.gestures) == (["Ork attacks Voss (Shoota)."] * 2, 2)


def test_an_attack_is_three_clicks_and_keeps_the_attacker_selected(ambush):
    ambush.click(form(ambush).weapons.rows["Choppa"]).click_row(1)
    assert ambush.selected == ["Ork"]
    assert (attacks(ambush.go()), ambush.gestures) == (["Ork attacks Kell (Choppa)."], 3)
    assert ambush.click_token(2).selected == ["Voss"]


def test_the_arrows_choose_the_weapon_and_the_target_and_escape_cancels(ambush):
    ambush.press("q", "Right", "Down", "Down")
    assert (form(ambush).weapon.name, list(form(ambush).chips.chips)) == ("Choppa", ["Voss"])
    assert ambush.press("Esc", "Down").selected == ["Kell"]
    assert not attacks(ambush)


def test_the_range_and_the_mode_are_remembered_but_not_the_modifier(ambush):
    ambush.press("q", "1")
    for name, value in (("mode", "full"), ("range", "long"), ("mod", "-20")):
        ambush.click(form(ambush).by_name[name].widget.buttons[value])
    ambush.go().press("Space", "Space", "Space")
    assert form(ambush).order().named == {"with": "Shoota", "mode": "full", "range": "long"}


def test_the_form_shows_the_sum_the_chance_of_each_mode_and_the_likely_harm(ambush):
    ambush.given("tire Ork", "afflict Ork jammed").press("q", "1")
    modes = form(ambush).by_name["mode"].widget.buttons.values()
    for each in modes:
        QApplication.sendEvent(each, QEnterEvent(QPointF(), QPointF(), QPointF()))
    shown = [each.toolTip() for each in modes if each.isVisible()]
    assert shown == [f"{each}% chance to hit" for each in (50, 60, 70)]
    assert "50% to hit Ballistic Skill 60, −10 fatigued: 50" in ambush.preview
    assert re.search("Kell: hurt 4[23]%", ambush.parts.panel.tabs.preview.toolTip())
    assert "jammed" in ambush.parts.panel.subtitle.text()
    assert form(ambush).links.reminder.text() == "Also: Recharge"


def test_a_blast_takes_each_target_that_is_clicked(ambush):
    ambush.click(form(ambush).weapons.rows["Frag"]).click_row(1).click_row(2).go()
    assert attacks(ambush) == ["Ork attacks Kell and Voss (Frag)."]


def test_a_player_is_asked_only_for_their_dodge_and_one_key_declines(ambush):
    ambush.given("option dice=players", "set Ork ws=200").press("q", "Right", "1", "Return")
    assert "Kell, dodge?" in ambush.cards
    assert "15% chance" in ambush.cards
    ambush.press("n")
    assert (ambush.world.pending, ambush.world.elapsed) == (None, 0)
    assert ambush["Kell"]["wounds"] < 60
    assert "Damage" in ambush.cards


def test_the_question_warns_of_a_dodge_that_makes_them_easier_to_hit(gm):
    gm.given("option dice=players", "add Ana d6", 'add Gun d6 role=foe weapons="rifle (5D)"')
    assert "easier to hit" in gm.given("attack Gun Ana range=long").cards
    assert (
        "easier to hit" not in gm.given("undo", 'set Ana skills="dodge 7D"', "attack Gun Ana").cards
    )


def test_any_roll_of_the_attack_can_be_changed_from_its_card(ambush):
    ambush.given("option dice=table", "attack Ork Kell", "roll 35", "roll 90", "roll 9")
    assert "Kell: Wounds 60 → 54" in ambush.cards
    assert "Kell, body: 9 − TB 3 = 6 wounds." in ambush.take("Details").cards
    assert "Reaction used" in ambush.cell(1, RosterColumn.CONDITIONS)
    ambush.take("Summary").click(ambush.parts.cards.result.body.boxes[-1])
    assert ambush.type("14").press("Return")["Kell"]["wounds"] == 49
    ambush.take("Change…").take("Ork's attack (35)…").type("90").press("Return")
    assert (ambush["Kell"]["wounds"], ambush.cards[:15]) == (60, "Ork misses Kell")


def test_typed_damage_can_be_changed_from_its_card(ambush):
    ambush.click_row(2).type("41").press("Return")
    ambush.click(ambush.parts.cards.result.body.boxes[0])
    assert ambush.type("14").press("Return")["Voss"]["wounds"] == 49


def test_a_foe_can_spend_a_point_on_a_miss(ambush):
    ambush.given("set Ork fate=1", "option dice=table", "attack Ork Kell", "roll 80")
    ambush.take("Ork: Fate Point (1 left)")
    assert ambush.type("20").press("Return").world.roller == "Kell"


def test_a_critical_hit_offers_its_results_one_after_another_and_then_fate(ambush):
    offers = ambush.given("hit Kell 66").parts.cards.result.offers
    assert "Critical damage 3: body" in ambush.cards
    effect = "Kell: Critical effect…"
    ambush.take(effect).take("+1 fatigue").take(effect).take("Stunned…").press("Return")
    ambush.take(effect).take("Lasting penalty…").press("Return")
    assert (ambush["Kell"]["conditions"], ambush["Kell"]["penalty"]) == (["stunned"], -20)
    ambush.take(effect).take("Dead").take("Kell: Burn a Fate Point (2)")
    assert ambush["Kell"]["state"] == "unconscious"
    assert list(offers.buttons) == ["Kell: First aid…"]


def test_the_journal_has_one_line_for_an_attack_which_opens_as_its_card(ambush):
    model, view = ambush.parts.journal.model, ambush.parts.journal.view
    ambush.given("option dice=table", "attack Ork Kell react=no", "roll 35", "roll 9", "note Dusk")
    assert model.text(model.rowCount() - 1) == "Ork hits Kell."
    assert "Kell: Wounds 60 → 54, Damage 9" in ambush.click_line(view, -1).cards


def test_a_crew_boards_fires_the_ships_gun_and_is_offered_its_damage(gm):
    gm.given(
        "add Ace d6",
        'add Ship d6 kind=vehicle scale=starfighter weapons="laser (5D, fire control 2D)"',
        "add Drone d6 role=foe kind=vehicle scale=starfighter reacts=no",
    )
    gm.pick(gm.parts.panel.header.open_menu(), "Ride in Ship").back()
    assert gm.cell(1, RosterColumn.CONDITIONS) == "Aboard: Ace"
    gm.press("q", "1")
    assert "Starship gunnery and fire control 4D" in gm.preview
    gm.press("Esc").given("option dice=table", "hit Ship 9 scale=starfighter", "roll 4")
    gm.take("Ship: 1D damage to those aboard")
    assert (gm.world.roller, str(gm.world.pending.roll.dice)) == ("Ace", "1D")


def test_zones_actions_and_a_full_dodge_by_mouse(gm):
    gm.given(
        'add Ana d6 weapons="mine (5D/3D)"', "add Foe d6 role=foe count=2", "option dice=table"
    )
    gm.open_form("Attack").click(form(gm).round.count.buttons["2"])
    gm.click(form(gm).links.more).click(form(gm).round.full_defences["dodge"])
    gm.type("7").press("Return")
    assert gm.cell(0, RosterColumn.CONDITIONS) == "Full dodge 7, 2 actions"
    gm.press("q", "1", "2").click(form(gm).zones.rows[3].buttons["2"])
    assert form(gm).order().named["zone"] == "1,2"


def test_the_roll_tab_rolls_a_skill_with_a_modifier_and_any_dice(ambush):
    ambush.given("option dice=table").open_form("Sheet", "dice")
    ambush.click(form(ambush).dice.widget.buttons["2d10"]).go()
    assert ambush.cards.startswith("2d10 comes to")
    ambush.open_form("Sheet", "test").click(form(ambush).by_name["modifier"].widget.buttons["+20"])
    ambush.pick(form(ambush).editors[0].widget.show_offers(), "Awareness").back().go()
    assert ambush.world.pending.roll.target == 35


def test_a_pasted_list_of_weapons_fills_the_editors_table(ambush):
    ambush.click_token(2).open_form("Attack")
    dialog = ambush.click(form(ambush).links.add_weapon).dialog()
    QApplication.clipboard().setText("Sword (1d10 R; Balanced), Stub (30m; S/-/-; 1d10+3)")
    rows = ambush.press("Ctrl+V") and dialog.fields.by_name["weapons"].widget.rows
    assert [name.text() for name, _ in rows] == ["Sword", "Stub", ""]
    ambush.click(dialog.buttons["Save"]).back()
    assert list(form(ambush).weapons.rows) == ["Sword", "Stub", "unarmed"]


def test_the_attackers_dodge_is_put_away_and_the_target_is_promised_their_own(gm):
    gm.given('add Ana d6 weapons="blaster (4D)"', "add Foe d6 role=foe")
    gm.open_form("Attack").press("q", "1")
    assert form(gm).may_react.isVisible()
    assert not form(gm).round.defences["dodge"].isVisible()
    assert form(gm).go_to("dodge")
    assert not form(gm).by_name["react"].widget.isVisible()


def test_a_weapons_reminders_are_in_its_tip_and_with_the_rare_options(ambush):
    assert "Recharge" in form(ambush).weapons.rows["Shoota"].toolTip()
    assert not form(ambush).links.reminder.isVisible()
    assert form(ambush.click(form(ambush).links.more)).links.reminder.isVisible()


def test_a_fighter_with_no_attack_left_is_pointed_to_the_next_turn(ambush):
    ambush.press("Space", "Space", "Space")
    assert "Click an enemy's row" in ambush.preview
    ambush.press("q", "2", "Return")
    assert "No attack left. Click Next turn" in ambush.preview
    assert "%" not in ambush.preview
    assert ambush.parts.panel.tabs.foot.go.text() == "Attack again"


def test_a_weapons_dice_are_named_as_its_damage(ambush):
    assert form(ambush).weapons.rows["Shoota"].numbers(0) == "Damage 1d10+4"


def test_the_chance_without_a_dodge_is_shown_and_the_dodge_can_be_forbidden(gm):
    gm.given("add Kira d6", 'add Foe d6 role=foe skills="blaster 4D" weapons="blaster (4D)"')
    gm.session.select([2])
    gm.open_form("Attack").press("q", "1")
    assert "dodge 1D (over 99% without)" in gm.preview
    form(gm).may_react.click()
    assert "dodge" not in gm.preview
    assert form(gm).may_react.isVisible()
    assert form(gm).order().named["react"] == "no"


def test_a_fighter_with_a_further_action_is_told_that_it_comes_in_the_next_pass(gm):
    gm.given('add Teo d6 weapons="blaster (4D)"', "option dice=auto", "fight", "actions Teo 2")
    gm.given("add Droid d6 role=foe", "attack Teo Droid")
    words = spent_words(gm.world, (gm.world.characters[0].id,))
    assert words.startswith("Their next action comes in the next pass.")


@pytest.mark.parametrize("count", [7, 16])
def test_the_targets_stay_in_sight_under_many_weapons(gm, qtbot, count):
    weapons = ", ".join(f"Gun {it} (60m; S/3/10; 1d10+4 I)" for it in "ABCDEFGHIJKLMNOP"[:count])
    gm.window.resize(1366, 768)
    gm.given(f'add Kell rt weapons="{weapons}"', "add Ork rt role=foe")
    gm.session.select([1])
    chips, panel = form(gm.open_form("Attack").press("q", "1")).chips, gm.parts.panel
    qtbot.waitUntil(lambda: not panel.health.isVisible())
    qtbot.waitUntil(lambda: chips.visibleRegion().boundingRect() == chips.rect())
    assert gm.press("Esc").open_form("Damage").parts.panel.health.isVisible()


def test_the_crowd_of_the_last_blast_is_not_targeted_again(gm):
    gm.given('add Ana d6 weapons="mine (1D/1D)"', "add Foe d6 role=foe count=3 strength=9D")
    gm.given('attack Ana "Foe 1","Foe 2","Foe 3" zone=1').session.select([1])
    assert not form(gm.open_form("Attack")).zones.rows


def test_a_force_point_is_spent_from_the_attack_tab_and_keeps_the_target(gm):
    gm.given('add Ana d6 force-points=1 weapons="axe (STR+1D)"', "add Foe d6 role=foe")
    gm.session.select([1])
    link = form(gm.open_form("Attack").press("q", "1")).links.points.links["force"]
    gm.click(link)
    assert (gm.world.character(1).force_points, link.isVisible()) == (0, False)
    assert form(gm).order().target_ids == (2,)


def test_a_target_is_not_kept_for_the_next_fight(ambush):
    ambush.press("Space", "Space", "Space", "q", "Right", "2", "Return").given("peace", "fight")
    ambush.session.select([1])
    assert (form(ambush.open_form("Attack")).weapon.name, form(ambush).order()) == ("Choppa", None)


def test_a_volley_strikes_out_its_misses_and_puts_each_damage_beside_its_hit(ambush):
    ambush.given(f'add Boy rt role=foe count=3 bs=40 weapons="{SHOOTA}"', "option dice=table")
    ambush.given('attack "Boy 1","Boy 2","Boy 3" Voss react=no')
    ambush.given("roll 88", "roll 21", "roll 9", "roll 32", "roll 11")
    boxes = {each.text(): each for each in ambush.parts.cards.result.body.boxes}
    assert boxes["21"].y() == boxes["9"].y() < boxes["32"].y() == boxes["11"].y() < boxes["88"].y()
    assert [text for text, each in boxes.items() if each.property("look") == "missed"] == ["88"]


def test_a_check_that_is_due_has_no_countdown_in_the_roster(gm):
    gm.given("add Ana d6", "option dice=table", "exert Ana every=1h", "wait 1h")
    (doing,) = phrases_of(gm.session.summary(1))
    assert (doing.text, doing.time, doing.goal) == ("Working hard", "", "")
