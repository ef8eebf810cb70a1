"""Conditions, timers, dates and house rules, by keyboard and by mouse."""

from pypdf import PdfReader
from PySide6.QtWidgets import QApplication

from tracker.paper.choices import SheetChoices
from tracker.paper.sheets import set_sheets
from tracker.views.gm import gm_view
from tracker.views.players import players_view
from ui.models.roster import RosterColumn


def pick(line, offer):
    """From the list behind an entry's arrow."""
    menu = line.show_offers()
    next(each for each in menu.actions() if each.text() == offer).trigger()
    menu.close()
    QApplication.processEvents()
    line.window().activateWindow()
    QApplication.processEvents()


def deed(picker, part, label, place=0):
    combo, value = picker.parts[part].widget.lines[place]
    combo.setCurrentText(label)
    assert combo.currentText() == label
    return value


def condition_menu(gm, entry):
    return gm.click(gm.parts.panel.badges).pick(QApplication.activePopupWidget(), entry)


def picker_by_mouse(gm, name):
    picker = gm.click(gm.parts.panel.add_condition).dialog()
    gm.type(name).click(picker.more)
    return picker


def test_a_known_condition_on_eight_targets_is_a_key_a_few_letters_and_enter(gm):
    gm.given("add Ork rt count=8").press("Ctrl+A", "i").dialog()
    gm.type("fir").press("Return")
    assert [gm[f"Ork {n + 1}"]["conditions"] for n in range(8)] == [["on-fire"]] * 8


def test_a_new_condition_is_three_values_and_enter(gm):
    gm.given("add Kael rt").press("i").dialog()
    gm.type("poisoned").press("Tab").type("-10").press("Tab").type("3 hours").press("Return").back()
    assert (gm["Kael"]["penalty"], gm["Kael"]["next_in"]) == (-10, 10800)
    assert gm.cell(0, RosterColumn.CONDITIONS) == "Poisoned · 3 h"
    gm.press("i").dialog()
    gm.type("sore, -5, 1d5 rounds").press("Return")
    assert gm["Kael"]["penalty"] == -15
    assert 0 < gm["Kael"]["effects"]["sore"]["left"] <= 25


def test_a_definition_passed_on_the_way_to_a_new_name_leaves_nothing_behind(gm):
    gm.given("add Kael rt").press("i").dialog()
    gm.type("blood oath").press("Return")
    assert (gm["Kael"]["conditions"], gm["Kael"]["next_in"]) == (["blood oath"], 32 * 3600)


def test_each_system_gets_its_own_condition_of_that_name(party):
    party.press("Ctrl+A", "i").dialog()
    party.type("stun").press("Return")
    assert [party[name]["conditions"] for name in ("Boric", "Kael", "Robot")] == [["stunned"]] * 3
    assert (party["Boric"]["penalty"], party["Kael"]["effects"]["stunned"]["left"]) == (-3, 5)


def test_bad_input_is_refused_in_place(gm):
    picker = gm.given("add Kael rt").press("i").dialog()
    gm.type("poisoned").press("Tab").type("-1D").press("Return")
    assert picker.isVisible()
    assert "Modifier" in picker.fault.text()
    assert gm["Kael"]["conditions"] == []


def test_a_toxin_that_is_tested_hourly_is_made_of_choices_and_kept(gm):
    picker = picker_by_mouse(gm.given("add Kael rt toughness=35"), "toxin")
    pick(picker.parts["every"].widget, "1 hour")
    picker.parts["test"].widget.trait.setCurrentText("Toughness")
    pick(picker.parts["test"].widget.value, "-10")
    deed(picker, "fail", "damage, past all armour")
    deed(picker, "pass", "it ends")
    assert "Fails 75% of the time; lasts 4 hours on average" in picker.preview.text()
    gm.click(picker.buttons["Save for later"]).click(picker.buttons["Give"])
    parts = {"every": "1 hour", "test": "toughness -10", "pass": "cure", "fail": "hit 1 direct"}
    assert gm.world.definitions == {"toxin": parts}
    assert gm.world.characters[0].effects[0].parts == parts


def test_a_drug_has_a_crash_after_it(gm):
    picker = picker_by_mouse(gm.given("add Kael rt"), "crash")
    gm.click(picker.form.clauses.rows[0].amount.buttons["-20"])
    picker.name.setFocus()
    gm.click(picker.buttons["Save for later"]).type("rush")
    pick(picker.parts["lasts"].widget, "1 hour")
    deed(picker, "then", "levels of fatigue")
    pick(deed(picker, "then", "another condition", 1), "crash")
    gm.click(picker.buttons["Give"]).back()
    assert gm["Kael"]["penalty"] == 0
    gm.click(gm.parts.toolbar.buttons["hour"])
    assert (gm["Kael"]["conditions"], gm["Kael"]["penalty"]) == (["crash"], -30)


def test_the_panel_changes_and_ends_a_condition(gm):
    gm.given("add Kael rt", "afflict Kael lame mod=-10 on=agility lasts=3h", "wait 1h")
    assert gm.open_form("Sheet").parts.panel.sheet.reasons.text().split() == [
        "Lame",
        "2",
        "h",
        "−10",
        "to",
        "Agility",
    ]
    picker = condition_menu(gm, "Change lame…").dialog()
    gm.click(picker.form.clauses.rows[0].rolls.button).pick(
        QApplication.activePopupWidget(), "All tests"
    )
    gm.click(picker.buttons["Change"]).back()
    assert (gm["Kael"]["penalty"], gm["Kael"]["effects"]["lame"]["left"]) == (-10, 7200)
    assert condition_menu(gm, "End lame")["Kael"]["conditions"] == []


def test_changing_a_stacked_condition_keeps_each_copy_as_it_was(gm):
    give = "afflict Kael ache mod=-5 stacks=yes every=2h each=tire lasts="
    gm.given("add Kael rt", f"{give}5h", "wait 1h", f"{give}9h")
    before = gm.world
    picker = condition_menu(gm, "Change ache…").dialog()
    assert gm.click(picker.buttons["Change"]).back().world == before
    picker = condition_menu(gm, "Change ache…").dialog()
    gm.click(picker.form.clauses.rows[0].amount.buttons["-10"])
    gm.click(picker.buttons["Change"]).back()
    old, new = ([(it.since, it.ends) for it in w.characters[0].effects] for w in (before, gm.world))
    assert (new, gm["Kael"]["penalty"]) == (old, -20)


def test_a_rescue_in_nine_days_on_the_imperial_calendar(gm):
    question = gm.given("add Kael rt").click(gm.parts.toolbar.clock).parts.cards.question
    rules = gm.click(question.choices.buttons["Change the calendar…"]).dialog()
    next(each for each in rules.editors if each.field.name == "calendar").text = "imperial"
    gm.click(rules.buttons["Save"]).back().click(gm.parts.toolbar.clock)
    gm.type("456.816.M41").press("Return")
    assert gm.parts.toolbar.clock.text() == "456.816.M41 · 08:00"
    timer = gm.click(gm.parts.coming_up.add_timer).dialog()
    gm.type("Rescue").press("Tab").type("9 days")
    assert "480.816.M41" in timer.outlook.text()
    gm.click(timer.buttons["Add"]).back()
    assert ("9 days", "Rescue") in gm.coming_up
    place = gm.coming_up.index(("9 days", "Rescue"))
    timer = gm.click_line(gm.parts.coming_up.table, place).dialog()
    assert gm.click(timer.buttons["Delete"]).world.timers == ()


def test_pass_time_waits_until_an_hour(gm):
    gm.click(gm.parts.toolbar.buttons["pass_time"]).dialog()
    assert gm.type("18:30").press("Return").world.elapsed == 37800


def test_a_long_move_says_what_it_risks_and_offers_a_round(gm):
    gm.given("add Kael rt", "afflict Kael blood-loss pass=heal fail=tire", "option dice=table")
    gm.given("afflict Kael blood-loss").press("m")
    assert "72% chance to die in 1 minute" in gm.notice
    assert gm.world.elapsed == 0
    gm.press("Return").type("1").press("Return")
    assert (gm.world.elapsed, gm.world.pending) == (5, None)
    gm.press("s").take(1)
    assert (gm.world.elapsed, gm["Kael"]["activity"]) == (10, "sleeping")


def test_secrets_reach_neither_the_players_screen_nor_their_sheet_nor_the_recap(gm, tmp_path):
    gm.given(
        *("add Kael rt", "afflict Kael curse mod=-5 secret=yes lasts=1h", "afflict Kael blinded"),
        *("timer Ambush 1h secret=yes", "timer Rescue 2h"),
    )
    gm.parts.players.toggle_screen()
    QApplication.processEvents()
    texts = [gm.parts.players.screen.accessibleDescription()]
    gm.parts.players.toggle_screen()
    for view in (players_view, gm_view):
        (tmp_path / "s.pdf").write_bytes(set_sheets("", view(gm.world), SheetChoices()).pdf)
        texts.append(PdfReader(tmp_path / "s.pdf").pages[0].extract_text())
    texts.insert(1, gm.choose("recap").dialog().preview.toPlainText())
    shown = [
        [word in text.lower() for word in ("blinded", "rescue", "curse", "ambush")]
        for text in texts
    ]
    assert shown.pop(1) == [False, True, False, False]  # A recap tells no passing condition.
    assert shown == [[True, True, False, False]] * 2 + [[True] * 4]


def test_a_table_of_the_house_rules_has_headings_and_a_way_back(gm):
    rules = gm.given("add Dex d6 fatigue=light").choose("house_rules").dialog()
    editors = {editor.field.name: editor for editor in rules.editors}
    editors["fatigue-dice"].widget.cells["Light"].setText("2")
    editors["rest-periods"].widget.cells["Heavy"].setText("1 hour")
    editors["calendar"].text = "Thaw 30, Sowing 35"
    gm.click(rules.defaults["rest-periods"]).click(rules.buttons["Save"])
    assert (gm["Dex"]["penalty"], gm.world.options["rest-periods"]) == (-2, "1m,1m,10m,1h")
    assert gm.parts.toolbar.clock.text() == "1 Thaw 1 · 08:00"


def test_a_new_campaign_takes_a_game_and_anothers_rules(gm, path, save_as):
    gm.given("option weather=bad dice=players", "define toxin mod=-10")
    form = gm.choose("new").dialog()
    save_as(path)
    gm.type("Dust").click(form.copy).click(form.buttons["Create"])
    assert "already there" in form.fault.text()
    form.name.setText("Embers")
    form.game.text, form.calendar.text = "rt", "imperial"
    form.date.setText("100.820.M41")
    gm.click(form.buttons["Create"]).back()
    assert gm.session.campaign.path == path.with_name("Embers.winded")
    assert (gm.world.options["weather"], gm.world.options["dice"]) == ("bad", "players")
    assert (list(gm.world.definitions), gm.parts.toolbar.clock.text()) == (
        ["toxin"],
        "100.820.M41 · 08:00",
    )
    assert gm.press("a").dialog().system.currentData() == "rt"
