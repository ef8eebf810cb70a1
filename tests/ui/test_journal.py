from PySide6.QtGui import QGuiApplication


def texts(gm):
    model = gm.parts.journal.model
    gm.qtbot.waitUntil(lambda: not model.reading)
    return [model.text(row) for row in range(model.rowCount())]


def test_the_newest_entry_is_in_view(party):
    view = party.given(*["hit Robot 1"] * 30, "note The end").parts.journal.view
    assert view.rowAt(view.viewport().height() - 8) == view.model().rowCount() - 1
    assert texts(party)[-1] == "The end"


def test_routine_rolls_fold_under_their_move_once_another_comes(gm):
    gm.given("add Kael rt", "travel Kael 2d", "note Camp")
    assert texts(gm).count("Kael has a full sleep.") == 2
    folded = texts(gm.given("wait 1m"))
    assert folded[1:3] == ["▸ Kael travels for 2 days, sleeping each night. (+2 routine)", "Camp"]
    view = gm.parts.journal.view
    move = view.visualRect(view.model().index(1, 1)).center()
    assert texts(gm.click(view.viewport(), move))[2:4] == ["Kael has a full sleep."] * 2
    view.setFocus()
    assert texts(gm.press("Return")) == folded


def test_filters_by_character_and_kind(party):
    journal = party.given("hit Robot 10", "tire Kael", "note Dusk").parts.journal
    journal.who.setCurrentText("Robot")
    assert [text.split(",")[0].split(":")[0] for text in texts(party)] == [
        "Robot joins",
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
    gm.given("add Porter rt count=900")
    view = gm.parts.journal.view
    view.verticalScrollBar().setValue(5)
    top = view.model().text(view.rowAt(0))
    assert len(texts(gm)) == 900
    assert view.model().text(view.rowAt(0)) == top


def test_undo_takes_its_entries_with_it(party):
    before = texts(party)
    assert texts(party.press("Space", "Ctrl+Z")) == before


def test_the_chart_follows_fatigue_and_health(party):
    journal = party.given("rest Kael 1h", "hit Kael 13").click_row(2).parts.journal
    party.click(journal.tabs, journal.tabs.tabRect(1).center())
    assert not journal.chart.grab().isNull()
    assert journal.chart.readings[3] == [(0, (0.5, 1)), (3600, (0.25, 1)), (3600, (0.25, 0.5))]
    assert len(party.given("undo").parts.journal.chart.readings[3]) == 2


def test_a_recap_goes_to_the_clipboard_or_a_file(party, save_as, tmp_path):
    dialog = party.given("travel all 1d", "note Dawn").choose("recap").dialog()
    dialog.first.text = "2"
    party.click(dialog.buttons["Copy"])
    copied = QGuiApplication.clipboard().text()
    assert "## Day 1" not in copied
    assert "*Note:* Dawn" in copied
    saved = save_as(tmp_path / "recap.md")
    party.click(party.choose("recap").dialog().buttons["Save…"])
    assert "## Day 1" in saved.read_text(encoding="utf-8")


def test_a_long_move_folds_at_once(gm):
    assert texts(gm.given("add Kael rt", "travel Kael 30d"))[-1].endswith("(+30 routine)")
