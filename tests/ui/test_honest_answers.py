"""What is ignored, skipped or assumed is said, and what the books print is taken."""

from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication


def test_a_number_is_said_to_be_the_final_total_whatever_the_scale(party):
    party.click_row(1).type("14").press("Tab", "w")
    preview = party.parts.panel.tabs.preview.text()
    assert "A number is final, so it must include the 4D for walker scale." in preview


def test_a_store_that_nobody_draws_on_is_not_called_enough(gm):
    dialog = gm.given("add Ana d6", "stores water=4").press("t").dialog()
    assert "nobody here draws on it" in gm.type("10").dialog().form.outlook.text()
    assert "enough" not in dialog.form.outlook.text()


@pytest.mark.parametrize(
    ("setting", "warning"),
    [("stores water=0", "Water 0 person-days"), ("set Kael water=no", "Without water: Kael")],
)
def test_ordinary_days_and_a_typed_trip_warn_as_travel_does(party, setting, warning):
    assert warning in party.given(setting).press("t").dialog().form.outlook.text()
    party.press("Esc").back().press("Ctrl+K").type("wait 6w").press("Return")
    assert warning in party.notice
    party.press("Esc", "Ctrl+K").type("travel all 9d")
    assert warning in party.parts.toolbar.command.hint.text()


def test_each_figure_names_its_check(party):
    panel = party.given("set Boric fatigue=light", "exert Boric every=1h").click_row(1).parts.panel
    card = party.open_form("Fatigue").parts.panel.tabs.form
    assert card.outlook.text() == "Moderate Stamina check every hour: 52% chance to pass."
    party.given("rest Boric")
    assert panel.tabs.form.ladder.steps[0] == ("Very Difficult", "next", "3% to pass")


@pytest.mark.parametrize("keys", ["Shift+S", "Shift+H"])
def test_the_npcs_sleep_and_rest_with_the_party(party, keys):
    assert party.press(keys)["Porter"]["temporary"] == 0


def test_penalties_sort_by_system_and_then_by_size(party):
    party.given("add Ana d6 fatigue=severe").window.roster.model().sort_by(3)
    assert party.rows == ["Ana", "Boric", "Kael", "Porter", "Robot"]


def test_up_next_gives_the_hour_of_the_coming_beat_not_the_last(gm):
    gm.given("add Ana d6 stamina=9D", "exert Ana very-easy every=1h", "wait 1h")
    assert "10:00" in gm.parts.coming_up.table.item(0, 0).toolTip()


def test_those_whom_an_action_passes_over_are_named(party):
    assert "Robot is under A.I.F. rules" in party.press("Ctrl+A", "f").notice
    editors = party.type("9").parts.panel.tabs.form.editors
    next(each for each in editors if each.field.name == "pen").text = "2"
    assert "Pen does nothing to Robot" in party.parts.panel.tabs.preview.text()


@pytest.mark.parametrize("opening", [(), ("Ctrl+K", *"roll ")], ids=["roll bar", "command bar"])
@pytest.mark.parametrize(("typed", "total"), [("00", 100), ("9+4", 13), ("9 + 4 - 1", 12)])
def test_the_bars_read_a_total_alike(party, opening, typed, total):
    party.given("option dice=table", "exert Kael").press(*opening).type(typed).press("Return")
    assert f"rolled {total}," in party.last_entry


@pytest.mark.parametrize(
    ("f", "z"), [("\u0430", "\u044f"), ("\u03c6", "\u03b6")], ids=["Russian", "Greek"]
)
@pytest.mark.parametrize(
    ("system", "f_codes", "z_codes"),
    [("linux", (41, 0), (52, 0)), ("win32", (33, 0), (44, 0)), ("darwin", (0, 3), (0, 6))],
)
def test_letter_keys_work_on_a_keyboard_with_no_latin_layout(
    party, monkeypatch, f, z, system, f_codes, z_codes
):
    def press(letter, codes, modifiers=Qt.KeyboardModifier.NoModifier):
        """The codes are the key's scan code and virtual key."""
        for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            event = QKeyEvent(kind, ord(letter.upper()), modifiers, *codes, 0, letter)
            QApplication.sendEvent(party.focus, event)

    monkeypatch.setattr("ui.actions.latin.sys", SimpleNamespace(platform=system))
    party.click_row(2)
    press(f, f_codes)
    assert party["Kael"]["temporary"] == 3
    press(z, z_codes, Qt.KeyboardModifier.ControlModifier)
    assert party["Kael"]["temporary"] == 2
    party.press("Ctrl+K")
    press(f, f_codes)
    assert party.focus.text() == f
