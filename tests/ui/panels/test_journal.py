from PySide6.QtCore import QPoint

from tests.support import do


def texts(gm):
    """Return every line, after putting the latest result's card away."""
    gm.parts.cards.close_result()
    model = gm.parts.journal.model
    gm.qtbot.waitUntil(lambda: not model.reading)
    return [model.text(row) for row in range(model.rowCount())]


def test_the_newest_entry_is_in_view(party):
    view = party.given(*["hit Robot 1"] * 30, "note The end").parts.journal.view
    party.qtbot.wait(1)
    assert view.rowAt(view.viewport().height() - 8) == view.model().rowCount() - 1
    assert texts(party)[-1] == "The end"


def test_a_move_is_one_line_that_opens_as_a_card_with_its_routine_rolls(gm):
    gm.given("add Kael rt", "travel Kael 2d", "note Camp")
    assert texts(gm)[1:] == ["Kael travels for 2 days, sleeping each night.", "Camp"]
    view = gm.parts.journal.view
    assert gm.click_line(view, 1).cards.startswith("2 days passed")
    assert gm.take("Details").cards.count("Kael has a full sleep.") == 2
    assert gm.press("Esc").cards == ""
    view.setFocus()
    view.selectRow(2)
    assert gm.press("Return").cards == "Camp"


def test_the_open_result_is_not_a_line_as_well(gm):
    model = gm.given("note Dawn", "note Dusk").parts.journal.model
    assert ([model.text(row) for row in range(model.rowCount())], gm.cards) == (["Dawn"], "Dusk")


def test_a_rest_is_one_line_that_says_how_it_ended(gm):
    gm.given("add Boric d6 stamina=4D fatigue=heavy", "recover Boric")
    (line,) = texts(gm)[1:]
    assert line.startswith("Boric is fresh after")


def test_a_short_journal_stands_just_above_the_open_card(gm):
    view, cards = gm.given("note Dawn", "note Dusk").parts.journal.view, gm.parts.cards
    gm.qtbot.waitUntil(lambda: view.height() == view.rowHeight(0))
    gm.qtbot.wait(10)
    assert 0 < cards.mapToGlobal(QPoint()).y() - view.mapToGlobal(view.rect().bottomLeft()).y() < 24


def test_a_groups_test_is_one_line(gm):
    gm.given("add Ana rt count=3", "option dice=table", "test all agility")
    assert texts(gm.given("roll 1", "roll 99", "roll 98"))[-1] == "Test of Agility: 2 of 3 fail."


def test_filters_by_character_and_kind(party):
    journal = party.given("hit Robot 10", "tire Kael", "note Dusk").parts.journal
    journal.who.setCurrentText("Robot")
    assert [text.split(",")[0].split(":")[0] for text in texts(party)] == [
        "Robot is added",
        "Robot is hit",
    ]
    journal.who.setCurrentText("Everyone")
    journal.kind.setCurrentText("Notes")
    assert texts(party) == ["Dusk"]


def test_search_reaches_the_oldest_sealed_entry(party):
    party.press("j").type("The needle").press("Return").given("travel all 1500d").press(
        "Ctrl+J"
    ).type("NEEDLE")
    assert texts(party) == ["The needle"]


def test_scrolling_up_brings_in_the_rest_and_keeps_the_place(gm):
    with gm.session.campaign.all_or_nothing():
        do(gm.session.campaign, *(f"note {number}" for number in range(899)))
    gm.given("note The last but one", "note The last")
    view = gm.parts.journal.view
    gm.qtbot.wait(1)
    view.verticalScrollBar().setValue(5)
    top = view.model().text(view.rowAt(0))
    gm.qtbot.waitUntil(lambda: not view.model().reading)
    assert view.model().rowCount() == 900
    assert view.model().text(view.rowAt(0)) == top


def test_undo_takes_its_entries_with_it(party):
    before = texts(party.given("wait 1m"))
    assert texts(party.press("Space", "Ctrl+Z")) == before


def test_waits_in_a_row_are_one_line_and_turns_are_left_out(gm):
    gm.given("add Kael rt", "wait 1m", "wait 10m", "wait 1h", "note Dusk", "wait 1m")
    assert texts(gm)[1:] == ["Time passes: 1 hour 11 minutes.", "Dusk", "Time passes: 1 minute."]
    assert not any("the turn" in each for each in texts(gm.given("fight", "turn", "turn")))


def test_a_rest_opens_with_each_of_its_checks(gm):
    gm.given(
        "add Ana d6 stamina=1D fatigue=heavy", "option wild-die=off", "rest Ana 20m", "wait 1s"
    )
    gm.click_line(gm.parts.journal.view, -1).take("Details")
    assert len(gm.parts.cards.result.body.boxes) == 2


def test_the_same_thing_happening_to_several_is_one_line_that_opens(gm):
    gm.given("add Ork rt count=9", "note Dusk")
    assert texts(gm) == ["Ork 1 to 9 are added, under Rogue Trader rules.", "Dusk"]
    assert gm.click_line(gm.parts.journal.view, 0).cards.startswith("Ork 1 to 9 are added")


def test_the_journal_is_filtered_by_chapter(gm):
    journal = gm.given("note A", "chapter One", "note B", "chapter Two", "note C").parts.journal
    gm.choose("search")
    journal.chapter.setCurrentText("Chapter 1: One")
    assert texts(gm.given("note D")) == ["One", "B"]
    journal.chapter.setCurrentText("Chapter 2: Two")
    assert texts(gm.given("note E")) == ["Two", "C", "D", "E"]


def test_a_long_move_is_one_line(gm):
    assert len(texts(gm.given("add Kael rt", "travel Kael 30d"))) == 2


def test_entries_from_the_second_before_a_fight_are_in_no_round(gm):
    gm.given("add Kael rt", "fight", "peace", "note Before", "fight", "note During")
    model = gm.parts.journal.model
    times = [model.time(row) for row in range(len(texts(gm)))]
    before = texts(gm).index("Before")
    assert set(times[: before + 1]) == {"08:00"}
    assert set(times[before + 1 :]) == {"Round 1"}


def test_a_wait_that_halts_is_not_added_to_the_wait_before_it(gm):
    gm.given("add Kael rt", "timer Air 15m", "wait 5m", "wait 1h")
    assert "Time passes: 5 minutes." in " ".join(texts(gm))


def test_a_changed_roll_is_one_short_line(gm):
    gm.given("add Kell rt", "option dice=table", "test Kell agility", "roll 90", "amend Kell 12")
    assert texts(gm)[-1] == "Kell has a roll changed."


def test_a_fold_that_holds_only_notes_says_what_it_opens(gm):
    gm.given(*(f"add {each} rt" for each in ("Ana", "Bo", "Cy", "Di", "Ed")), "fight")
    shown, left = gm.cards.count("\n"), len(gm.parts.cards.result.card.notes)
    assert gm.take(f"{left - shown} other events ›").cards.count("\n") == left


def test_after_each_undo_the_lines_are_those_that_were_there_before(party):
    lines = ("wait 1m", "wait 2m", "tire all", "hit Robot 9", "travel all 1d", "wait 1h", "fight")
    earlier = []
    party.given("wait 1r", "note Dawn")
    for line in lines:
        earlier.append(texts(party))
        party.given(line)
    while earlier:
        assert texts(party.press("Ctrl+Z")) == earlier.pop()


def test_a_line_that_takes_an_undone_ones_place_has_its_own_words(gm):
    assert texts(gm.given("note Dawn", "note Dusk")) == ["Dawn", "Dusk"]
    assert texts(gm.press("Ctrl+Z").given("note Noon")) == ["Dawn", "Noon"]


def test_what_a_party_has_or_lacks_is_said_once_and_plainly(gm):
    gm.given("add Vale rt", "add Ames rt", "set party bed=no water=no", "feed party", "note End")
    assert texts(gm)[-4:-1] == [
        "Vale and Ames have no bed and no water.",
        "Vale and Ames have a meal.",
        "Vale and Ames have a drink.",
    ]


def test_lines_that_are_added_in_play_are_those_of_a_journal_that_is_read_anew(gm):
    gm.given("add Kael rt bed=no count=3", "wait 1m", "wait 2m", "test all agility", "note Dusk")
    gm.given("travel all 2d", "recover all", "tire all", "wait 1h", "wait 3h", "fight")
    in_play, search = texts(gm), gm.parts.journal.search
    search.setText("nothing like this")
    assert texts(gm) == []
    search.clear()
    assert texts(gm) == in_play


def test_a_trip_that_ends_in_thirst_does_not_say_that_they_are_fresh(gm):
    gm.given("add Kael rt toughness=10", "tire Kael", "stores water=2", "travel all 9d")
    assert not any("fresh" in each for each in texts(gm.given("note Dusk")))


def test_a_force_point_is_one_line(gm):
    gm.given("add Tov d6 force-points=2", "force Tov", "wait 1m")
    (line,) = [each for each in texts(gm) if "Force Point" in each]
    assert line.startswith("Tov spends a Force Point")


def test_a_force_point_that_is_given_and_ended_by_hand_keeps_its_lines(gm):
    gm.given("add Tov d6", "afflict Tov force-point mod=+1D", "cure Tov force-point")
    assert sum("using a Force Point" in each for each in texts(gm)) == 2


def test_the_alarm_stands_for_the_halt_and_the_move_keeps_what_came_after_it(gm):
    gm.given("add Kael rt", "timer Horn 1h", "travel Kael 2d", "continue", "note Camp")
    lines = texts(gm)
    assert lines[-3:] == [
        "Kael sets out to travel for 2 days, sleeping each night.",
        "It is time: Horn.",
        "Camp",
    ]
    gm.click_line(gm.parts.journal.view, len(lines) - 3)
    assert gm.take("Details").cards.count("Kael has a full sleep.") == 2
    assert texts(gm.press("Esc").given("undo"))[-1] == "It is time: Horn."


def test_older_lines_show_above_a_card_that_covers_hundreds_of_entries(gm, qtbot):
    gm.given("note Dawn", "add Ana rt count=400", "option dice=auto", "hit all 1d100 direct")
    model = gm.parts.journal.model
    qtbot.waitUntil(lambda: not model.reading)
    assert model.text(0) == "Dawn"
