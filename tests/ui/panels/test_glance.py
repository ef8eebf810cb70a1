"""What the window says without being asked."""

import importlib
import os
import re
import time

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QGuiApplication

from tests.support import play
from tracker.language import parse_line
from tracker.rules.engine import write_line
from tracker.rules.queries import badges, summarize
from tracker.rules.systems import all_options
from tracker.rules.wording import entry_text
from ui.dialogs.base import Dialog
from ui.dialogs.help import Help
from ui.main import main


def summary(*lines):
    world = play(*lines)
    return summarize(world, world.characters[0])


def entries(menu):
    return [
        each.iconText() for each in menu.actions() if each.isVisible() and not each.isSeparator()
    ]


@pytest.mark.parametrize(
    ("character", "gauges"),
    [
        ("d6", [("Fatigue: Fresh", 0), ("Wounds: Healthy", 0)]),
        ("d6 fatigue=heavy wound=wounded", [("Fatigue: Heavy", 3), ("Wounds: Wounded", 1)]),
        ("d6 kind=droid", [("Wounds: Undamaged", 0)]),
        ("rt", [("Fatigue: 0 / 3", 0), ("Wounds: 10 / 10", 10)]),
        ("rt damage=3 temporary=3", [("Fatigue: 3 / 3", 3), ("Wounds: 7 / 10", 7)]),
        ("rt damage=12 temporary=4", [("Fatigue: Exhausted", 4), ("Wounds: 0 / 10", -2)]),
        ("aif damage=13", [("Stamina: −3 / 10", -3)]),
    ],
)
def test_a_level_fills_and_a_pool_drains_as_its_label_says(character, gauges):
    shown = summary(f"add Ana {character}").status.gauges
    assert [(str(each), each.value) for each in shown] == gauges
    for place, gauge in enumerate(shown):
        edit = " ".join(map("=".join, gauge.set_to(1).items()))
        assert summary(f"add Ana {character}", f"set Ana {edit}").status.gauges[place].value == 1


@pytest.mark.parametrize(
    ("game", "headings"),
    [
        ("d6", ["Name", "and state", "Fatigue", "Wounds", "Penalty"]),
        ("rt", ["Name", "and state", "Fatigue", "Wounds", "Penalty"]),
        ("aif", ["Name", "and state", "Stamina"]),
    ],
)
def test_the_columns_are_the_games_own(gm, game, headings):
    buttons = gm.given(f"add Ana {game}").parts.headings.buttons.values()
    shown = sorted((each for each in buttons if each.isVisible()), key=lambda each: each.x())
    assert [each.text() for each in shown] == headings


def test_the_gauges_show_what_typed_damage_would_take(party):
    assert (
        party.type("38").parts.panel.health.expected,
        party.window.roster.delegate.expected,
    ) == (
        5,
        (1, 5),
    )
    assert party.press("Esc").parts.panel.health.expected is None


def test_a_vehicles_skills_are_shown(gm):
    gm.given('add Tie d6 kind=vehicle skills="starship gunnery 4D"')
    assert "Starship gunnery 4D" in gm.open_form("Sheet").parts.panel.sheet.traits.text()


@pytest.mark.parametrize(
    ("lines", "timer"),
    [
        (("stores water=9", "wait 5h"), ""),
        (("stores water=0.5", "wait 5h"), "Out of water in 19 h"),
        (
            ("stores water=9", "tire Ana", "rest Ana", "wait 4m"),
            "Loses a level of fatigue in 56 min",
        ),
        (("option dice=table", "set Ana water=no", "wait 1d"), "Thirst test now"),
    ],
)
def test_a_rows_timer_is_the_one_that_matters_and_never_looks_like_a_time_of_day(lines, timer):
    shown = summary("add Ana rt", *lines)
    assert str(shown.timer or "") == timer
    assert not re.search(r"\d:\d\d", " ".join(map(str, shown.countdowns)))


def test_what_is_gravest_comes_first():
    shown = summary(
        "add Ana rt temporary=1 damage=12", "afflict Ana nausea", "afflict Ana blood-loss"
    )
    assert [each.text for each in badges(shown)] == ["2 critical damage", "Blood loss", "Nausea"]


@pytest.mark.parametrize(
    "lines",
    [
        ("add Ana aif", "hit Ana 21"),
        ("add Ana d6 wound=incapacitated strength=1D", "option wild-die=off", "hit Ana 10"),
    ],
)
def test_someone_dying_is_announced_as_dying(gm, lines):
    gm.given(*lines)
    assert "Ana is dying." in gm.notice
    assert gm.session.summary(1).state_words.startswith("Dying, ")


def test_penalties_add_up_as_they_are_told():
    shown = summary("add Ana rt temporary=1", "afflict Ana fevered", "afflict Ana curse mod=-70")
    assert shown.penalty_sum == "−60 in all: −10 fatigued, −70 curse, +20 to stay within the limit"
    assert shown.status.narrow_penalties[0][1].startswith("fevered")


def test_vehicles_do_not_sleep(gm):
    gm.given("add Skiff d6 kind=vehicle", "add Ana d6", "sleep all")
    assert [gm.session.summary(key).activity for key in (1, 2)] == ["", "sleeping"]
    assert entry_text(gm.session.journal[len(gm.session.journal) - 1]) == "Ana sleeps."
    assert "Sleep" not in entries(gm.parts.menus.row_menu())


def test_a_one_game_campaign_shows_that_games_actions_only(gm):
    def shown():
        names = ("verb_stim", "verb_bacta", "verb_forage")
        return [name for name in names if gm.parts.menus.actions[name].isVisible()]

    assert (gm.given("option game=d6", "add Ana d6"), shown()) == (gm, ["verb_bacta"])
    assert (gm.given("add Kael rt"), shown()) == (gm, ["verb_stim", "verb_bacta", "verb_forage"])


def test_the_menus_have_at_most_sixty_entries_and_there_are_at_most_fourteen_dialogs(party):
    def count(menu):
        entries = (each for each in menu.actions() if not each.isSeparator())
        return sum(max(1, count(each.menu())) if each.menu() else 1 for each in entries)

    importlib.import_module("ui.dialogs.import_preview")
    assert count(party.window.menuBar()) <= 60
    assert len(Dialog.__subclasses__()) <= 14


def test_a_menu_entry_names_the_one_verb_that_applies_now(party):
    aside = party.parts.menus.actions["aside"]
    assert (aside.iconText(), party.choose("aside") and aside.iconText()) == (
        "Set aside",
        "Bring back",
    )


def test_help_finds_a_rule_offline(party):
    dialog = party.choose("manual").dialog()
    party.type("bacta tank")
    assert dialog.contents.rowCount() < 4
    assert "bacta" in dialog.text.toPlainText().casefold()
    assert "roll 13" not in dialog.text.toPlainText()


def test_a_link_in_help_opens_its_section(party):
    dialog = party.choose("manual").dialog()
    party.type("bacta tank")
    dialog.text.anchorClicked.emit(QUrl("rogue-trader.md#food-and-water"))
    assert dialog.text.textCursor().block().text() == "Food and water"
    assert dialog.contents.item(dialog.contents.chosen, 0).text().strip() == "Food and water"


@pytest.mark.parametrize("option", all_options(), ids=lambda option: option.name)
def test_a_house_rule_links_to_its_rule_in_the_manual(party, option):
    rules = party.choose("house_rules").dialog()
    rules.links[option.name].click()
    text = rules.findChild(Help).text
    assert option.rule in re.findall(r"\w+", text.textCursor().selectedText())
    assert text.viewport().rect().contains(text.cursorRect())


def test_the_player_screen_calls_for_a_players_roll_and_keeps_secrets(party):
    screen = party.press("F5").parts.players.screen
    party.back().given(
        "option dice=table", "stores water=3", "set Kael food=no", "test Kael toughness 20"
    )
    assert "Kael: roll Toughness, 1d100, 45 or less." in screen.accessibleDescription()
    assert all(each in screen.accessibleDescription() for each in ("Water 3", "No food"))
    party.given("roll", "afflict Kael curse mod=-10 secret=yes", "test Kael toughness")
    assert "Kael: roll Toughness, 1d100." in screen.accessibleDescription()
    assert (party.given("roll", "test Porter toughness"), screen.calls) == (party, ())


@pytest.mark.parametrize(("hours", "shown"), [(1, False), (9, True)])
def test_after_some_hours_away_a_panel_says_where_the_party_was(party, path, hours, shown):
    party.given("note We camp at the ford").close()
    os.utime(path, (then := time.time() - hours * 3600, then))
    panel = party.start(path).parts.resumption
    assert (panel.isVisible(), party.focus) == (shown, party.window.roster)
    if shown:
        assert "We camp at the ford" in panel.story.toPlainText()
        assert party.click(panel.begin).world.chapters == (("Session 1", 0),)
        assert party.parts.panel.isVisible()


def test_a_recap_goes_to_the_clipboard_or_a_file(party, save_as, tmp_path):
    dialog = (
        party.given("note Night", "chapter Two", "note Dawn", "secret Plot")
        .choose("recap")
        .dialog()
    )
    party.click(dialog.buttons["Copy"])
    copied = QGuiApplication.clipboard().text()
    assert [each in copied for each in ("Night", "Dawn", "Plot")] == [False, True, False]
    assert "clipboard" in dialog.done_with.text()
    saved = save_as(tmp_path / "recap.md")
    dialog.chapter.setCurrentText("The whole campaign")
    dialog.detail.setCurrentText("The full record")
    party.click(dialog.buttons["Save as Markdown…"])
    assert "Night" in saved.read_text(encoding="utf-8")


def test_the_command_line_prints_a_recap_of_a_chapter_that_there_is(path, capsys):
    main(["do", str(path), "chapter One", "note Ford", "chapter Two"])
    capsys.readouterr()
    assert main(["recap", str(path), "--chapter", "1", "--players"]) == 0
    assert "Ford" in capsys.readouterr().out
    assert main(["recap", str(path), "--chapter", "3"]) == 1
    assert "it has 2 chapters" in capsys.readouterr().err


def test_enter_takes_the_choice_in_an_open_list(party):
    wound = (
        party.given("set Boric wound=wounded")
        .click_row(1)
        .press("e")
        .dialog()
        .fields.by_name["wound"]
        .widget
    )
    wound.showPopup()
    party.qtbot.wait(10)
    party.press("Down", "Return")
    assert (wound.currentData(), wound.view().isVisible()) == ("wounded-twice", False)


def test_a_vehicle_that_a_fight_leaves_out_is_named_and_can_be_given_turns(gm):
    gm.given("add Ana d6", "add Walker d6 kind=vehicle").press("v")
    assert "Walker" in gm.notice
    assert len(gm.take(0).world.fight.order) == 2


def test_a_sure_outcome_is_told_before_the_hit(gm):
    assert (
        "They will be dying." in gm.given("add Ana aif").type("21").parts.panel.tabs.preview.text()
    )


def test_a_march_of_some_hours_is_told_as_travel_and_can_be_forecast(party):
    dialog = party.press("t").dialog()
    dialog.form.length.setText("5 hours")
    (line,) = (write_line(party.world, order) for order in dialog.form.orders())
    assert parse_line(party.world, line) == dialog.form.orders()[0]
    party.press("Return").back()
    assert "marched for five hours" in party.choose("recap").dialog().preview.toPlainText()
