"""What the Fatigue tab says before anything is done."""

import pytest


def tabs_for(gm, *lines):
    return gm.given(*lines).open_form("Fatigue").parts.panel.tabs


def test_fatigue_is_previewed_only_once_it_is_asked_for_and_the_form_then_closes(gm):
    tabs = tabs_for(gm, "add Ana d6")
    assert (tabs.form, tabs.preview.isVisible(), tabs.go.text()) == (None, False, "Add fatigue…")
    assert gm.go()["Ana"]["fatigue"] == "none"
    assert "Fresh → light fatigue" in gm.preview
    assert tabs.preview.lead.text() == "If you press the button:"
    assert (gm.go()["Ana"]["fatigue"], tabs.form) == ("light", None)


def test_the_form_for_adding_fatigue_does_not_follow_to_someone_else(gm):
    tabs = tabs_for(gm, "add Ana d6", "add Bo d6")
    gm.click_row(0).go().click_row(1)
    assert tabs.form is None


@pytest.mark.parametrize(
    ("fatigue", "every", "warning"),
    [("severe", "1h", "Bo could die in that time."), ("severe", "2h", ""), ("light", "1h", "")],
)
def test_the_clock_button_names_whoever_could_die_meanwhile(gm, fatigue, every, warning):
    gm.given("add Ana d6", f"add Bo d6 fatigue={fatigue}", f"exert Bo every={every}")
    tabs = tabs_for(gm.click_row(0), "exert Ana every=1h")
    assert (tabs.go.text(), tabs.foot.warning.text()) == ("Move the clock 1 hour", warning)


@pytest.mark.parametrize("word", ["work", "dig"])
def test_a_search_finds_hard_work(gm, word):
    gm.given("add Ana d6").press("Ctrl+K").type(word)
    assert gm.parts.toolbar.command.matches[0].label.startswith("Work hard")


def test_a_slim_chance_keeps_within_its_step_of_the_rest(gm):
    tabs = tabs_for(gm, "add Ana d6 strength=2D fatigue=light", "rest Ana")
    assert tabs.form.ladder.steps[0].note == "under 1%"
