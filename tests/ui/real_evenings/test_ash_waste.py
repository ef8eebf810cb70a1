"""An evening of Rogue Trader, part by part."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QScrollArea

from tests.parties import ASH_WASTE
from tests.ui.always import shown
from tests.ui.dialogs.test_pass_time import finished
from tracker.results.draws import DRAWN
from tracker.rules.model import DAY

DORRAN, NIVES = "Dorran Strake", "Nives Callow"
RAIDED = (*ASH_WASTE, 'begin "Night raid"', "roll all")


def plan_the_crossing(evening):
    """Nine hot days, with two foragers and three watches."""
    form = evening.click("Pass time", "Travel").front.form
    evening.fill(form.length, "9 days")
    evening.click(form.weather.head, form.weather.climate.buttons["heat"])
    evening.click(form.nights.head, form.nights.shifts.buttons["3"])
    evening.click(form.dice.head, form.dice.rolls.buttons["yes"])
    evening.click(form.supplies.head)
    evening.click(form.supplies.foragers.choose, DORRAN, NIVES)
    QApplication.activePopupWidget().close()
    evening.gm.turn_to(evening.front)
    return form


def test_two_plans_for_the_crossing_are_compared(evening, gm, monkeypatch):
    monkeypatch.setattr("ui.dialogs.pass_time.dialog._RUNS", (10,))
    form, dialog = plan_the_crossing(evening.open(*ASH_WASTE)), evening.front
    evening.click(dialog.compare, form.supplies.rows["water"].buttons["half"])
    finished(dialog)
    evening.check("the odds")
    titles = [dialog.plans.item(row, 0).text() for row in (0, 1)]
    assert titles == ["Plan A: full water", "Plan B: half water"]
    assert dialog.better.text()
    gm.click_line(dialog.plans, 0)
    evening.check("Plan A")
    assert (form.supplies.rows["water"].text(), gm.world.elapsed) == ("full", 0)


def test_the_crossing_is_ambushed_at_night_and_resumed_after_a_restart(evening, gm):
    evening.open(*ASH_WASTE).click(gm.parts.coming_up.add_timer)
    timer = evening.front
    evening.pick(timer.begins, "Night raid").fill(timer.at, "Day 5 02:00").click("Add")
    plan_the_crossing(evening)
    evening.click("Travel for").roll_the_rest()
    while not any(each.fact.kind == "timer-rings" for each in gm.world.alarms):
        evening.click("Continue").roll_the_rest()
    assert gm.world.calendar.moment(gm.world.elapsed).endswith("02:00")
    evening.click("Begin").roll_the_rest().click("Wake sleepers")
    assert gm[DORRAN]["activity"] == "active"
    before = gm.world
    assert evening.restart().gm.world == before
    evening.click("End fight").go_on()
    evening.click(gm.parts.toolbar.trip, "Resume the trip").go_on()
    assert gm.world.elapsed == 9 * DAY
    assert any(each.state == "comatose" for each in gm.world.characters)


def test_three_rounds_with_a_restart_and_a_second_wave(evening, gm):
    evening.open(*ASH_WASTE).begin("Night raid").roll_the_rest().a_round()
    evening.restart().begin("Second wave").roll_the_rest().a_round().a_round()
    assert gm.world.fight.round == 4
    evening.click("End fight").go_on()
    assert gm.world.fight is None


def test_a_fear_test_and_a_fate_point(evening, gm):
    evening.open(*RAIDED).select("Vance").select_too("Dorran", "Thorne", "Kappa", "Nives")
    evening.tab("Sheet", "test").fill(evening.form.editors[0].widget, "willpower").go()
    card = gm.parts.cards.roll
    for box, total in zip(card.entries, (5, 95, 5, 5, 5), strict=True):
        evening.fill(box, str(total))
    evening.click(card.use)
    assert "1 of 5" in gm.cards
    evening.click("Strake: Fate Point").answer("5")
    assert gm[DORRAN]["fields"]["fate-spent"] == "1"


def test_full_auto_into_a_squad_and_a_reload(evening, gm):
    form = evening.open(*RAIDED).select("Dorran").tab("Attack").form
    evening.click(form.links.ammunition.count)
    evening.choose(mode="full").target("Ork Boy").go().rolled(5).roll_the_rest()
    assert any(each.damage for each in gm.world.characters if each.squad == "Ork Boy")
    assert gm[DORRAN]["counters"] == {"boltgun": 20}
    evening.click(form.links.ammunition.reload)
    assert gm[DORRAN]["counters"] == {"boltgun": 24}


def test_a_flamer_catches_several_orks(evening, gm):
    evening.open(*RAIDED).select("Thorne").tab("Attack").target("Ork Boy").go().roll_the_rest()
    assert sum(bool(it.damage) for it in gm.world.characters if it.squad == "Ork Boy") > 1


def test_two_critical_hits_in_one_volley(evening, gm):
    worn_down = (f'set "{NIVES}" damage=10', 'set "Confessor Ysabel Thorne" damage=12')
    evening.open(*RAIDED, *worn_down, "option dice=table").select("Ork Boy").tab("Attack")
    evening.target("Thorne", "Nives").go()
    for _ in range(2):
        evening.rolled(1, 99, 11)
    while gm.world.pending:
        evening.rolled(90)
    evening.click("Critical effect", "Blood loss", "Callow: Critical effect", "On fire")
    assert gm["Confessor Ysabel Thorne"]["conditions"] == ["blood-loss"]
    assert gm[NIVES]["conditions"] == ["on-fire"]


def test_a_stim_from_the_partys_supply_hides_fatigue(evening, gm):
    evening.open(*RAIDED, f'tire "{NIVES}"', "party-counter Stims 2")
    assert gm[NIVES]["fatigue"] == "fatigued"
    evening.select("Nives").tab("Heal", "stim").go().roll_the_rest()
    assert gm.world.party_counters[0].value == 1
    assert gm[NIVES]["penalty"] == 0


def test_first_aid_and_a_hospital(evening, gm):
    evening.open(*ASH_WASTE, f'set "{DORRAN}" damage=6', 'tire "Armsman 3" 9 permanent')
    evening.select("Dorran").tab("Heal", "treat").go()
    assert gm.world.roller == "Confessor Ysabel Thorne"
    assert int(evening.rolled(5).gm[DORRAN]["fields"]["damage"]) < 6
    assert gm["Armsman 3"]["state"] == "comatose"
    evening.select("Armsman").tab("Heal", "hospital").go()
    assert gm["Armsman 3"]["state"] != "comatose"


def test_insanity_experience_the_recap_and_the_sheets(evening, gm, save_as, tmp_path):
    evening.open(*ASH_WASTE, "note They leave the wreck at dawn.", "secret The guide lies.")
    counters = evening.select("Nives").tab("Sheet").gm.parts.panel.counters
    evening.click(counters.add, "Insanity").click(counters.cells[-1].more)
    awards = evening.click("End the evening").gm.parts.awards
    recap = evening.fill(awards.everyone, "500").press_the_blue_button().front
    assert sorted(gm[NIVES]["counters"].values()) == [1, 500]
    assert all(each in recap.preview.toPlainText() for each in ("XP", "500"))
    save_as(tmp_path / "recap.md")
    evening.click(recap.players, "Save as Markdown")
    assert "The recap is exported to recap.md." in gm.notice
    assert "The guide lies" in (tmp_path / "recap.md").read_text(encoding="utf-8")
    story, *sheets = evening.press_the_blue_button().saved_pages(save_as(tmp_path / "out.pdf"))
    assert all(each in story for each in ("leave the wreck", "Secret", "The guide lies"))
    assert NIVES in sheets[0]


def test_an_ability_is_defined_in_the_editor_and_counts_against_heat(evening, gm):
    evening.open(*ASH_WASTE).select("Dorran").tab("Sheet").click(gm.parts.panel.sheet.add_ability)
    picker = evening.front
    gm.type("Desert born")
    clause = picker.form.clauses.rows[0]
    evening.click(clause.amount.buttons["+10"]).pick(clause.against, "heat").click("Give")
    form = evening.tab("Sheet", "test").form
    evening.fill(form.editors[0].widget, "toughness").pick(form.by_name["against"].widget, "eat")
    assert evening.go().gm.world.pending.roll.target == 57


def test_two_tables_are_pasted_and_one_is_drawn_from(evening, gm):
    QGuiApplication.clipboard().setText(
        "Table 2-1: Ash Weather\n01-60 Still air, and a white sun.\n61-90 Grit on the wind gets\n"
        "into every seal.\n91-00 A wall of ash.\nTable 2-2: Rending Critical Effects - Arm\n"
        "1-5 A long cut.\n6+ The hand hangs useless."
    )
    form = evening.open(*ASH_WASTE).select("Nives").tab("Sheet", "dice").form
    evening.click(form.keep, "Paste tables", "Save")
    assert {"ash-weather", "rending-arms"} < set(gm.world.tables)
    evening.pick(form.table, "Ash Weather").go()
    rows = gm.world.tables["ash-weather"].rows
    assert gm.cards.startswith(tuple(each.text.removesuffix(".") for each in rows))


def test_a_fear_test_for_fifteen_and_its_draws_are_one_action(evening, gm):
    evening.open(*RAIDED).select("Vance")
    form = (
        evening.select_too("Dorran", "Thorne", "Kappa", "Nives", "Armsman")
        .tab("Sheet", "test")
        .form
    )
    assert len(gm.session.selection) == 15
    evening.fill(form.editors[0].widget, "willpower").pick(form.by_name["against"].widget, "ear")
    evening.pick(form.by_name["fail"].widget.lines[0][0], "draw Shock")
    card = evening.go().gm.parts.cards.roll
    for box, total in zip(card.entries, (5, 100, 60, 5, 95), strict=True):
        evening.fill(box, str(total))
    evening.click(card.use)
    assert gm.world.pending is None
    assert any(each.text in gm.cards for each in gm.world.tables["shock"].rows)
    drawn = [each.subject.name for each in gm.session.journal if each.fact.kind == DRAWN]
    assert f"{len(drawn)} of 15 fail" in gm.cards
    assert [each for each in drawn if "Armsman" not in each] == [DORRAN, NIVES]


def test_a_critical_hit_looks_itself_up(evening, gm):
    evening.open(*RAIDED, f'set "{NIVES}" damage=10', "option dice=table")
    evening.select("Skarzag").tab("Attack").target("Nives").go()
    evening.rolled(4, 99, 8)
    assert "Thrown into the ash." in gm.cards
    assert gm[NIVES]["conditions"] == ["prone"]


def test_the_sleeping_camp_is_surprised(evening, gm):
    evening.open(*ASH_WASTE).begin("Night raid").roll_the_rest()
    evening.click(gm.parts.toolbar.surprise, "The party is surprised")
    assert gm[DORRAN]["conditions"] == ["surprised"]
    assert gm.world.character(gm.world.fight.turn).role == "foe"


def test_a_burst_is_spread_over_the_mob(evening, gm):
    form = evening.open(*RAIDED, "set foes reacts=no").select("Dorran").tab("Attack").form
    evening.choose(mode="full").click(form.by_name["spread"].widget).target("Ork Boy").go()
    evening.rolled(2)
    while gm.world.pending:
        evening.rolled(17)
    assert sum(bool(it.damage) for it in gm.world.characters if it.squad == "Ork Boy") > 1


def test_spread_widens_a_target_to_their_squad(evening, gm):
    form = evening.open(*RAIDED, 'kill "Ork Boy 1"').select("Dorran").tab("Attack").form
    evening.choose(mode="full").target("Ork Boy").click(form.by_name["spread"].widget)
    targets = [gm.world.character(each).name for each in form.order().target_ids]
    assert targets == [f"Ork Boy {number}" for number in (2, 3, 4, 5)]


def test_an_awaited_roll_takes_a_modifier_and_an_ability(evening, gm):
    evening.open(*ASH_WASTE).select("Vance").tab("Sheet", "test")
    card = evening.fill(evening.form.editors[0].widget, "charm").go().gm.parts.cards.roll
    evening.click(card.modifier, card.modifiers.amounts.buttons["-20"])
    assert gm.world.pending.roll.target == 42
    evening.click(*card.clauses.buttons.values())
    assert gm.world.pending.roll.target == 52
    assert evening.rolled(50).gm.world.pending is None


def test_many_reminders_and_names_wait_behind_a_link_and_the_tab_does_not_scroll(evening, gm):
    talents = "Deadeye Shot, Marksman, Quick Draw, Rapid Reload, Bulging Biceps, Sturdy, Takedown"
    evening.open(*ASH_WASTE, f'set "{DORRAN}" abilities="{talents}"', 'begin "Night raid"')
    evening.roll_the_rest()
    while gm.selected != [DORRAN]:
        evening.click(gm.parts.toolbar.buttons["turn"])
    form = evening.tab("Attack").target("Skarzag").form
    assert not any(it.verticalScrollBar().maximum() for it in shown(gm.parts.panel, QScrollArea))
    assert "Marksman" not in form.notes.text()
    evening.click("2 reminders")
    assert "Marksman" in form.notes.text()
    assert "Takedown" in form.also.text()
