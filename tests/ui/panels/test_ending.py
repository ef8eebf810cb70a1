"""The end of an evening: awards, then the recap, then print."""

import pytest
from pypdf import PdfReader

from ui.main import main


@pytest.fixture
def heroes(gm):
    """Tavi has spent two Force Points, Oru one, and Ren none. So has a foe spent one."""
    return gm.given(
        *(f"add {name} d6 force-points=2" for name in ("Tavi", "Oru", "Ren")),
        "add Vader d6 role=foe force-points=2",
        *("force Tavi", "force Oru", "force Vader", "wait 1m", "force Tavi", "wait 1m"),
    )


def awards_page(gm):
    return gm.click(gm.parts.journal.buttons["awards"]).parts.awards


def points(gm, name):
    return [int(gm[each]["fields"][name] or 0) for each in ("Tavi", "Oru", "Ren")]


def listed(page):
    return [(each.character_id, each.amount) for each in page.returns]


def test_spent_force_points_come_back_with_the_awards_in_one_step(heroes):
    page, before = awards_page(heroes), heroes.world
    assert listed(page) == [(1, 2), (2, 1)]
    heroes.type("5").click(list(page.returns.values())[1].buttons["2"]).click(page.go)
    assert points(heroes, "force-points") == [2, 3, 2]
    assert points(heroes, "character-points") == [5, 5, 5]
    heroes.click(heroes.dialog().buttons["Close"]).back()
    assert heroes.choose("undo").world.characters == before.characters


def test_a_lost_force_point_is_not_offered_again_on_the_next_evening(heroes):
    page = awards_page(heroes)
    heroes.click(next(iter(page.returns.values())).buttons["0"]).click(page.go)
    assert points(heroes, "force-points") == [0, 2, 2]
    heroes.click(heroes.dialog().buttons["Close"]).back().given("force Ren")
    assert listed(awards_page(heroes)) == [(3, 1)]


def test_force_points_of_an_earlier_chapter_are_not_listed(heroes):
    assert listed(awards_page(heroes.given("chapter Two", "force Oru"))) == [(2, 1)]


def test_a_force_point_that_is_undone_leaves_the_open_page(heroes):
    page = awards_page(heroes.given("force Ren"))
    heroes.type("5").choose("undo")
    assert (listed(page), page.everyone.text()) == ([(1, 2), (2, 1)], "5")


def test_skipping_the_awards_changes_nothing_and_shows_the_recap(heroes):
    page, before = awards_page(heroes), heroes.world
    heroes.type("5").click(page.skip)
    assert (heroes.world, heroes.dialog().windowTitle()) == (before, "Recap")


def test_a_return_that_is_no_number_is_refused_and_nothing_is_awarded(heroes):
    page, before = awards_page(heroes), heroes.world
    heroes.type("5").click(next(iter(page.returns.values())).other).type("lots").click(page.go)
    assert "lots" in page.fault.text()
    assert heroes.world == before


def test_the_chapter_that_was_read_is_the_one_that_is_printed(party, save_as, tmp_path):
    party.given("chapter One", "note Ford", "chapter Two", "note Summit")
    recap, out = party.choose("recap").dialog(), save_as(tmp_path / "out.pdf")
    recap.chapter.setCurrentText("Chapter 1: One")
    sheets = party.click(recap.buttons["Print with the status page…"]).dialog()
    assert (sheets.recap.isChecked(), sheets.copy.text()) == (True, "players")
    party.click(sheets.buttons["Save as PDF…"])
    text = PdfReader(out).pages[0].extract_text()
    assert ("Ford" in text, "Summit" in text) == (True, False)


@pytest.mark.parametrize("flags", [(), ("--players",)])
def test_the_command_line_puts_the_recap_before_the_sheets(path, tmp_path, flags):
    main(["do", str(path), "add Tavi d6", "note Ford", "secret Plot"])
    out = tmp_path / "out.pdf"
    assert main(["sheet", str(path), str(out), "--recap", *flags]) == 0
    recap, status = (page.extract_text() for page in PdfReader(out).pages)
    assert ("Ford" in recap, "Plot" in recap, "Tavi" in status) == (True, not flags, True)


def test_each_counter_keeps_what_was_typed_for_it_and_all_are_awarded(gm):
    page = awards_page(gm.given("add Kell rt", "add Voss rt"))
    gm.type("500").click(page.amounts[2]).type("450")
    page.name.setText("Insanity")
    assert (page.everyone.text(), page.amounts[2].text()) == ("", "")
    gm.click(page.everyone).type("3").click(page.others.buttons["XP, an amount each"])
    assert (page.everyone.text(), list(page.others.buttons)) == ("500", ["3 Insanity"])
    gm.click(page.go)
    assert gm["Kell"]["counters"] == {"xp": 500, "insanity": 3}
    assert gm["Voss"]["counters"] == {"xp": 450, "insanity": 3}


def test_a_name_that_is_typed_letter_by_letter_gets_only_its_own_amount(gm):
    page = awards_page(gm.given("add Kell rt"))
    gm.type("500").click(page.name).press("Backspace")
    assert not page.everyone.isEnabled()
    gm.type("Fame").click(page.everyone).type("2").click(page.go)
    assert gm["Kell"]["counters"] == {"xp": 500, "fame": 2}


def test_the_awards_stay_open_while_a_roll_is_answered(gm):
    page = awards_page(gm.given("add Tavi d6", "option dice=players", "check Tavi dodge"))
    gm.click(gm.parts.cards.roll.roll).type("12")
    assert (page.isVisible(), page.everyone.text()) == (True, "12")
