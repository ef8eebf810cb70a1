"""What the window says without being asked."""

import os
import re
import time

import pytest
from PySide6.QtGui import QGuiApplication

from tests.support import play
from tracker.language.parsing import parse_line
from tracker.language.writing import write_line
from tracker.rules.queries.summary import summarize
from tracker.rules.wording.entries import entry_text
from ui.main import main
from ui.panels.roster.cells import fitting


def summary(*lines):
    world = play(*lines)
    return summarize(world, world.characters[0])


def entries(menu):
    return [
        each.iconText() for each in menu.actions() if each.isVisible() and not each.isSeparator()
    ]


@pytest.mark.parametrize(
    ("system", "harm", "left"),
    [("rt", "damage=3", 7), ("d6", "wound=wounded", 4), ("aif", "damage=3", 7)],
)
def test_every_gauge_is_empty_when_all_is_well_and_fills_with_harm(system, harm, left):
    assert {each.value for each in summary(f"add Ana {system}").status.gauges} == {0}
    gauge = summary(f"add Ana {system} {harm}").status.gauges[-1]
    assert (gauge.left, gauge.value + left) == (left, gauge.limit)
    assert gauge.set_to(gauge.value) == dict([harm.split("=")])


@pytest.mark.parametrize(
    ("lines", "timer"),
    [
        (("stores water=9", "wait 5h"), ""),
        (("stores water=0.5", "wait 5h"), "Out of water in 19 h"),
        (("stores water=9", "tire Ana", "rest Ana", "wait 4m"), "A level less in 56 min"),
        (("option dice=table", "set Ana water=no", "wait 1d"), "Thirst test now"),
    ],
)
def test_a_rows_timer_is_the_one_that_matters_and_never_looks_like_a_time_of_day(lines, timer):
    shown = summary("add Ana rt", *lines)
    assert str(shown.timer or "") == timer
    assert not re.search(r"\d:\d\d", " ".join(map(str, shown.countdowns)))


def test_what_is_gravest_comes_first_and_always_fits():
    shown = summary(
        "add Ana rt temporary=1 damage=12", "afflict Ana nausea", "afflict Ana blood-loss"
    )
    assert shown.troubles == ["blood loss", "2 critical", "fatigued", "nausea"]
    assert fitting(shown.troubles, lambda text: len(text) < 27) == "Blood loss, 2 critical +2"
    assert fitting(shown.troubles, lambda text: False) == "Blood loss"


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
        names = ("verb_stim", "verb_bacta", "verb_stage", "stores")
        return [name for name in names if gm.parts.menus.actions[name].isVisible()]

    assert (gm.given("option game=d6", "add Ana d6"), shown()) == (gm, ["verb_bacta"])
    assert not gm.parts.up_next.stores.isVisible()
    assert (gm.given("add Kael rt"), shown()) == (gm, ["verb_stim", "verb_bacta", "stores"])


def test_the_rows_menu_is_short(party):
    assert len(entries(party.click_row(2).parts.menus.row_menu())) <= 11


def test_the_player_screen_calls_for_a_players_roll_and_keeps_secrets(party):
    screen = party.press("F5").parts.player_screen
    party.back().given(
        "option dice=table", "stores water=3", "set Kael food=no", "test Kael toughness 20"
    )
    assert screen.call == "Kael: roll Toughness, 45 or less"
    assert all(each in screen.accessibleDescription() for each in ("Water 3", "No food"))
    party.given("roll", "afflict Kael curse mod=-10 secret=yes", "test Kael toughness")
    assert screen.call == "Kael: roll Toughness"
    assert (party.given("roll", "test Porter toughness"), screen.call) == (party, "")


@pytest.mark.parametrize(("hours", "shown"), [(1, False), (9, True)])
def test_after_some_hours_away_a_panel_says_where_the_party_was(party, path, hours, shown):
    party.given("note We camp at the ford").close()
    os.utime(path, (then := time.time() - hours * 3600, then))
    panel = party.start(path).parts.resumption
    assert (panel.isVisible(), party.focus) == (shown, party.window.roster)
    if shown:
        assert "We camp at the ford" in panel.story.toPlainText()
        assert party.click(panel.begin).world.chapters == (("Session 1", 0),)
        assert party.parts.inspector.isVisible()


def test_a_recap_goes_to_the_clipboard_or_a_file(party, save_as, tmp_path):
    dialog = (
        party.given("note Night", "chapter Two", "note Dawn", "secret Plot")
        .choose("recap")
        .dialog()
    )
    party.click(dialog.buttons["Copy"])
    copied = QGuiApplication.clipboard().text()
    assert [each in copied for each in ("Night", "Dawn", "Plot")] == [False, True, False]
    saved, dialog = save_as(tmp_path / "recap.md"), party.choose("recap").dialog()
    dialog.chapter.setCurrentText("The whole campaign")
    dialog.detail.setCurrentText("The full record")
    party.click(dialog.buttons["Save…"])
    assert "Night" in saved.read_text(encoding="utf-8")


def test_the_command_line_prints_a_recap_of_a_chapter_that_there_is(path, capsys):
    main(["do", str(path), "chapter One", "note Ford", "chapter Two"])
    capsys.readouterr()
    assert main(["recap", str(path), "--chapter", "1", "--players"]) == 0
    assert "Ford" in capsys.readouterr().out
    assert main(["recap", str(path), "--chapter", "3"]) == 1
    assert "it has 2 chapters" in capsys.readouterr().err


def test_enter_takes_the_choice_in_an_open_list(party):
    role = party.press("e").dialog().fields.by_name["role"].widget
    role.showPopup()
    party.qtbot.wait(10)
    party.press("Down", "Return")
    assert (role.currentData(), role.view().isVisible()) == ("npc", False)


def test_a_vehicle_that_a_fight_leaves_out_is_named_and_can_be_given_turns(gm):
    gm.given("add Ana d6", "add Walker d6 kind=vehicle").press("v")
    assert "Walker" in gm.notice
    assert len(gm.click(gm.parts.notice.choices[0]).world.fight.order) == 2


def test_a_sure_outcome_is_told_before_the_hit(gm):
    assert "Dying" in gm.given("add Ana aif").type("21").parts.inspector.preview.text()


def test_a_march_of_some_hours_is_told_as_travel_and_can_be_forecast(party):
    dialog = party.press("t").dialog()
    dialog.form.length.setText("5 hours")
    (line,) = (write_line(party.world, order) for order in dialog.form.orders())
    assert parse_line(party.world, line) == dialog.form.orders()[0]
    party.press("Return").back()
    assert "travel for 5 hours" in party.choose("recap").dialog().preview.toPlainText()
