import pytest

from ui.kit import theme


def hint(gm):
    return gm.parts.toolbar.command.hint.text()


def test_it_says_what_a_line_will_do_and_does_it_to_the_selection(party):
    party.press("Ctrl+K").type("hit 38")
    assert "Robot: 38 small → 3 medium, stamina 8 → 5" in hint(party)
    party.press("Return")
    assert (party["Robot"]["stamina"], party.focus) == (5, party.window.roster)


def test_it_says_where_a_move_will_end(party):
    party.press("Ctrl+K").type("sleep party 8h")
    assert "It will be Day 1 · 16:00" in hint(party)


def test_tab_completes_verbs_names_fields_and_values(party):
    party.press("Ctrl+K").type("set").press("Tab").type("bor").press("Tab").type("fat").press("Tab")
    party.type("m").press("Tab", "Tab")
    assert party.focus.text() == "set Boric fatigue=mortal"


def test_a_typo_gets_the_near_miss_and_stays_to_be_mended(party):
    party.press("Ctrl+K").type("tire Kale").press("Return")
    assert 'Did you mean "Kael"' in hint(party)
    assert party.focus.text() == "tire Kale"


def test_a_refused_total_stays_to_be_mended(party):
    party.given("option dice=table", "exert Kael").press("Ctrl+K").type("roll 101").press("Return")
    assert "cannot show 101" in hint(party)
    assert party.press("Backspace", "Return").world.pending is None


def test_its_history_outlasts_a_restart(party, path):
    party.press("Ctrl+K").type("tire Kael").press("Return")
    party.start(path).press("Ctrl+K", "Up", "Return")
    assert party["Kael"]["temporary"] == 4


def test_spend_takes_the_name_of_the_selected_character(gm):
    gm.given("add Harkov rt fate=2 agility=1", "test Harkov agility -60")
    gm.press("Ctrl+K").type("spend Harkov").press("Return")
    assert gm["Harkov"]["fields"]["fate-spent"] == "1"


def test_a_few_letters_find_a_character(party):
    assert party.press("Ctrl+K").type("port").press("Return").selected == ["Porter"]
    assert party.focus is party.window.roster


def test_a_few_letters_find_an_action_and_the_arrows_choose_another(party):
    party.press("Ctrl+K").type("hou rul").press("Return")
    assert party.dialog().windowTitle() == "House rules"
    field = party.press("Esc").back().press("Ctrl+K").type("theme").parts.toolbar.command
    assert [each.label for each in field.matches][:2] == ["Dark theme", "Light theme"]
    party.press("Down", "Return")
    assert theme.choice == "light"


def test_a_whole_command_is_not_taken_for_an_action_with_the_same_letters(party):
    party.click_row(2).press("Ctrl+K").type("rest").press("Return")
    assert party.session.snapshot.undo[-1].label == "rest Kael"


def test_a_new_command_replaces_one_that_was_refused(party):
    party.press("Ctrl+K").type("tire Kale").press("Return")
    party.press("Ctrl+K").type("tire Kael").press("Return")
    assert party["Kael"]["temporary"] == 3


@pytest.mark.parametrize(
    ("word", "label"),
    [
        ("talent", "Edit…"),
        ("reload", "Attack…"),
        ("ammo", "Attack…"),
        ("fear", "Give a condition…"),
    ],
)
def test_an_action_is_found_by_other_words(party, word, label):
    assert party.press("Ctrl+K").type(word).parts.toolbar.command.matches[0].label == label


@pytest.mark.parametrize(("words", "name"), [("initiative", "initiative"), ("scale", "scale-dice")])
def test_a_house_rule_is_found_and_shown(gm, words, name):
    gm.given("add Ana d6").press("Ctrl+K").type(words).press("Return")
    assert not gm.dialog().links[name].visibleRegion().isEmpty()
