"""Keeping tables, and drawing from them, by mouse."""

import pytest
from PySide6.QtGui import QGuiApplication

from tests.support import do
from tracker.campaign import Campaign

SHOCK = 'table "Bad shock" 1d10 "1+ Shaken. => afflict prone"'


@pytest.fixture
def crew(gm):
    gm.given("option dice=players", "add Isa rt willpower=1", "add Jory rt willpower=1")
    gm.session.select([1, 2])
    return gm


def pasted(gm, text):
    QGuiApplication.clipboard().setText(text)
    gm.click(gm.open_form("Sheet", "dice").parts.panel.tabs.form.keep)
    dialog = gm.dialog()
    gm.click(dialog.tables.paste)
    return dialog, dialog.tables


def pick(combo, text):
    assert combo.findText(text) >= 0
    combo.setCurrentIndex(combo.findText(text))


def test_pasted_tables_are_edited_saved_and_undone_in_one_step(crew):
    dialog, page = pasted(crew, "Shock\n01-50 Pale.\n51+ Cold.\nImpact Critical: Leg\n1+ Ow.")
    page.per_degree.setText("+10")
    page.rows.choose(1)
    page.text.setPlainText("Frozen.")
    pick(page.lines.lines[0][0], "stunned for")
    assert page.rows.item(1, 1).text().endswith("stunned for 1 round")
    page.rows.choose(0)
    assert page.lines.text() == ""
    crew.click(dialog.buttons["Save"])
    shock = crew.world.tables["shock"]
    assert (shock.rows[1].lines, shock.per_degree) == ('afflict stunned lasts="1 round"', 10)
    assert list(crew.world.tables) == ["shock", "impact-legs"]
    assert not crew.back().choose("undo").world.tables


def test_a_gap_is_shown_and_nothing_is_saved_until_it_is_mended(crew):
    dialog, page = pasted(crew, "Sky\n1-4 Hot.\n7-10 Cold.")
    crew.click(dialog.buttons["Save"])
    assert "5-6" in page.faults.text()
    assert ("5-6" in dialog.fault.text(), crew.world.tables) == (True, {})
    crew.click(page.add_row).type("Mild.").click(dialog.buttons["Save"])
    assert str(crew.world.tables["sky"].rows[1]) == "5-6 Mild."


def test_a_table_is_renamed_and_another_removed(crew):
    crew.given(SHOCK, 'table Sky 1d10 "1+ Hot."').parts.dialogs.house_rules(at_the_tables=True)
    dialog = crew.dialog()
    crew.click(dialog.tables.remove)
    dialog.tables.name.setText("Weather")
    crew.click(dialog.buttons["Save"])
    assert list(crew.world.tables) == ["weather"]


@pytest.mark.parametrize(("who", "count"), [("", 2), ("nobody", 0)])
def test_the_sheet_tab_draws_for_the_selection_or_for_nobody_with_a_modifier(crew, who, count):
    crew.given('table Loot 1d10 "1-10 Dust." "11+ A trap. => afflict prone"')
    form = crew.open_form("Sheet", "dice").parts.panel.tabs.form
    pick(form.table, "Loot")
    crew.click(form.who.widget.buttons[who]).click(form.mod.widget.buttons["+10"]).go()
    assert sum(len(each.effects) for each in crew.world.characters) == count
    assert who == "" or "A trap." in crew.last_entry


def test_a_row_is_chosen_without_a_roll(crew):
    crew.given('table Loot 1d10 "1-10 Dust." "11+ A trap. => afflict prone"')
    form = crew.open_form("Sheet", "dice").parts.panel.tabs.form
    pick(form.table, "Loot")
    pick(form.chosen_row, "11+: A trap.")
    assert not form.mod.widget.isVisible()
    assert sum(len(each.effects) for each in crew.go().world.characters) == 2


def test_one_test_draws_for_each_who_fails(crew):
    crew.given(SHOCK, "set Isa,Jory role=foe").open_form("Sheet", "test")
    tabs = crew.parts.panel.tabs
    failure = tabs.form.by_name["fail"].widget
    assert failure.isVisible()
    pick(failure.lines[0][0], "draw Bad shock")
    crew.given("option dice=table")
    tabs.roll_trait("willpower")
    crew.given("roll 99", "roll 1", "roll 99", "roll 1")
    assert [len(each.effects) for each in crew.world.characters] == [1, 1]


def test_a_gm_without_tables_sees_neither_a_failures_lines_nor_a_damage_type(crew):
    tabs = crew.parts.panel.tabs
    assert (
        not crew.open_form("Sheet", "test").parts.panel.tabs.form.by_name["fail"].widget.isVisible()
    )
    kind = crew.open_form("Damage").parts.panel.tabs.form.by_name["type"].widget
    assert not kind.isVisible()
    crew.given('table "Energy body" 1d10 "1+ Singed."')
    assert tabs.form.by_name["type"].widget.isVisible()


def test_a_timer_draws(crew):
    crew.given(SHOCK).parts.dialogs.timer()
    dialog = crew.dialog()
    pick(dialog.draws, "Bad shock")
    dialog.time.text = "4h"
    crew.click(dialog.buttons["Add"])
    assert [(it.name, it.draw) for it in crew.world.timers] == [("Bad shock", "Bad shock")]


def test_a_conditions_line_draws_from_a_table_made_while_its_form_is_open(crew):
    crew.parts.dialogs.conditions()
    lines = crew.dialog().parts["then"].widget
    lines.setText("kill")
    crew.given(SHOCK)
    pick(lines.lines[1][0], "draw Bad shock")
    assert lines.text() == 'kill; draw "Bad shock"'


@pytest.fixture
def other(tmp_path):
    with Campaign.new(tmp_path / "Other.winded") as campaign:
        do(campaign, "define dizzy lasts=1h", SHOCK)
    return tmp_path / "Other.winded"


def test_importing_a_campaign_offers_its_definitions_and_tables(crew, other):
    crew.parts.dialogs.preview_import(other)
    dialog = crew.dialog()
    assert dialog.with_rules.text() == "Import its 1 definition and 1 table too"
    dialog.with_rules.setChecked(False)
    assert not dialog.buttons["Import"].isEnabled()
    dialog.with_rules.setChecked(True)
    crew.click(dialog.buttons["Import"])
    assert (list(crew.world.definitions), list(crew.world.tables)) == (["dizzy"], ["bad-shock"])


def test_a_new_campaign_starts_from_anothers_tables(gm, other, save_as):
    save_as(other)
    dialog = gm.choose("new").dialog()
    dialog.name.setText("Next")
    gm.click(dialog.copy).click(dialog.buttons["Create"])
    assert (gm.session.name, list(gm.world.tables)) == ("Next", ["bad-shock"])


FRIGHT = "Fright\n1 He gains 2 Insanity Points. He is unconscious for 2 Rounds.\n2+ He is pale."


def test_tables_pasted_in_the_main_window_do_what_was_proposed(crew):
    QGuiApplication.clipboard().setText(FRIGHT)
    assert crew.parts.menus.actions["paste"].text() == "&Paste…"
    dialog = crew.choose("paste").dialog()
    assert "Insanity Points 2; unconscious for 2 rounds" in dialog.tables.rows.item(0, 1).text()
    assert "→" not in dialog.tables.rows.item(1, 1).text()
    crew.click(dialog.buttons["Save"]).given("draw Fright for=Isa at=1")
    isa = crew.world.characters[0]
    assert [(it.name, it.value) for it in isa.counters] == [("Insanity", 2)]
    assert [it.name for it in isa.effects] == ["knocked-out"]


def test_one_click_removes_every_proposal_and_keeps_what_the_gm_chose(crew):
    dialog, page = pasted(crew, f"{FRIGHT}\nHarm\n1 He dies.\n2 He limps.")
    page.rows.choose(1)
    pick(page.lines.lines[0][0], "Corruption Points")
    crew.click(page.withdraw).click(dialog.buttons["Save"])
    lines = [row.lines for table in crew.world.tables.values() for row in table.rows]
    assert lines == ["", "counter Corruption +1", "", ""]
