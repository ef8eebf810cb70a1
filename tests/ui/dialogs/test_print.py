"""The Print dialog: its choices, its preview, and what it sends to a file or a printer."""

import re
import threading
from io import BytesIO

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QPageLayout, QPageRanges, QPageSize
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtTest import QTest
from shiboken6 import isValid

from tracker.paper.sheets import set_sheets
from tracker.rules.text import Cancelled
from tracker.store import read_campaign
from ui.kit import wait_for

CROWD = (
    "add Guard rt role=npc count=3",
    "add Ork rt role=foe count=4",
    "add Sniper rt role=foe",
    "prepare Ambush Sniper",
)


def words(page):
    return " ".join(page.extract_text().split())


def previewed(dialog):
    return [words(each) for each in PdfReader(BytesIO(dialog.preview.document.pdf)).pages]


def ticks(dialog):
    lines = dialog.people.lines
    return {it.text(): it.checkState().value for it in map(lines.item, range(lines.count()))}


def click_line(dialog, start):
    lines = dialog.people.lines
    (item,) = lines.findItems(start, Qt.MatchFlag.MatchStartsWith)
    lines.scrollToItem(item)
    place = lines.visualItemRect(item).center()
    QTest.mouseClick(lines.viewport(), Qt.MouseButton.LeftButton, pos=place)


def test_the_selection_is_exported_from_the_window(party, save_as, tmp_path):
    out = save_as(tmp_path / "out.pdf")
    dialog = party.click_row(2).choose("print").dialog()
    dialog.people.who.setCurrentText("Those who are selected")
    party.click(dialog.buttons["Save as PDF…"])
    assert "Kael" in words(PdfReader(out).pages[0])
    assert "Boric" not in words(PdfReader(out).pages[0])


def test_the_preview_follows_the_choices_and_the_campaign(party):
    dialog = party.choose("print").dialog()
    assert dialog.preview.page_count == 1
    party.given("add Ork rt count=15")
    assert dialog.preview.page_count > 1
    party.click(dialog.form.buttons["table"])
    assert (dialog.preview.page_count, dialog.about.text()) == (1, "It takes 1 page.")


def test_a_squad_and_a_waiting_encounter_are_each_ticked_as_one_line(gm):
    dialog = gm.given("add Ana rt", *CROWD).choose("print").dialog()
    assert ticks(dialog) == {
        "Ana": 2,
        "Guard × 3": 2,
        "Ork × 4 · foes": 0,
        "Ambush (1) · waiting": 0,
    }
    for start in ("Guard", "Ork", "Ambush"):
        click_line(dialog, start)
    text = " ".join(previewed(dialog))
    assert [name in text for name in ("Ana", "Guard", "Ork", "Sniper")] == [True, False, True, True]
    assert dialog.people.who.currentText() == "Those who are ticked"


def test_space_changes_a_tick(gm):
    dialog = gm.given("add Ana rt", "add Bo rt").choose("print").dialog()
    dialog.people.lines.setCurrentRow(1)
    QTest.keyClick(dialog.people.lines, Qt.Key.Key_Space)
    assert ticks(dialog) == {"Ana": 2, "Bo": 0}


def test_a_part_of_a_squad_can_be_printed_by_selecting_it(gm):
    gm.given(*CROWD).parts.control.session.select([2])
    dialog = gm.choose("print").dialog()
    dialog.people.who.setCurrentText("Those who are selected")
    assert (ticks(dialog)["Guard × 3 · 1 of them"], dialog.choices().character_ids) == (1, (2,))


def test_the_players_copy_has_no_foe_or_secret_whoever_was_ticked(gm):
    gm.given("add Ana rt", "afflict Ana curse mod=-5 secret=yes", *CROWD)
    dialog = gm.choose("print").dialog()
    dialog.people.who.setCurrentText("Everyone, with foes")
    assert all(each in previewed(dialog)[0] for each in ("Curse", "Ork"))
    gm.click(dialog.copy.buttons["players"])
    assert not any(each in previewed(dialog)[0] for each in ("Curse", "Ork"))
    assert ticks(dialog) == {"Ana": 2}


def test_the_choices_are_remembered_and_a_newcomer_is_ticked(gm):
    dialog = gm.given("add Ana rt", "add Bo rt").choose("print").dialog()
    click_line(dialog, "Bo")
    gm.click(dialog.form.buttons["table"]).click(dialog.paper.buttons["letter"])
    dialog.reference.setChecked(True)
    chosen = dialog.choices()
    dialog.reject()
    assert gm.given("add Cy rt").choose("print").dialog().choices() == chosen._replace(
        character_ids=(1, 3)
    )


@pytest.mark.parametrize(("locale", "paper"), [("en_US", "letter"), ("en_GB", "a4")])
def test_the_first_paper_is_that_of_the_country(party, locale, paper):
    usual = QLocale()
    QLocale.setDefault(QLocale(locale))
    try:
        assert party.choose("print").dialog().paper.text() == paper
    finally:
        QLocale.setDefault(usual)


def test_with_no_page_chosen_nothing_is_saved(party, save_as, tmp_path):
    out, dialog = save_as(tmp_path / "out.pdf"), party.choose("print").dialog()
    party.click(dialog.form.buttons["none"]).click(dialog.buttons["Save as PDF…"])
    assert ("nothing to print" in dialog.fault.text(), out.exists()) == (True, False)
    assert dialog.preview.page_count == 0


def test_pages_for_nobody_are_not_a_blank_sheet(gm):
    dialog = gm.given("add Ana rt").choose("print").dialog()
    gm.click(dialog.form.buttons["none"])
    dialog.full.setChecked(True)
    click_line(dialog, "Ana")
    assert (dialog.preview.page_count, "nothing to print" in dialog.about.text()) == (0, True)


def test_only_the_pages_in_sight_are_drawn_and_afresh_for_each_zoom(party):
    dialog = party.given("add Ork rt count=60").choose("print").dialog()
    preview = dialog.preview
    whole = preview.pictures[0].width()
    assert len(preview.pictures) <= 2 < preview.page_count
    party.click(dialog.larger).click(dialog.larger)
    assert preview.pictures[0].width() == pytest.approx(2 * whole, abs=2)
    preview.verticalScrollBar().setValue(preview.verticalScrollBar().maximum())
    assert list(preview.pictures) == [preview.page_count - 1]


def test_a_slow_preview_shows_progress_and_can_be_cancelled_and_asked_for_again(party, monkeypatch):
    go_on = threading.Event()

    def held_up(*arguments):
        go_on.wait(30)
        return set_sheets(*arguments)

    monkeypatch.setattr("ui.kit.background.PAUSE_MILLISECONDS", 1)
    monkeypatch.setattr("ui.dialogs.sheets.set_sheets", held_up)
    dialog = party.choose("print").dialog()
    try:
        party.qtbot.waitUntil(dialog.bar.isVisible)
        party.click(dialog.stop)
    finally:
        go_on.set()
    assert ("cancelled" in dialog.about.text(), dialog.setting.working) == (True, False)
    party.click(dialog.again)
    party.qtbot.waitUntil(lambda: bool(dialog.preview.pictures), timeout=30_000)
    assert (dialog.about.text(), dialog.bar.isVisible()) == ("It takes 1 page.", False)


def test_work_that_reports_nothing_can_still_be_cancelled():
    go_on, reports = threading.Event(), []

    def give_up(share):
        reports.append(share)
        if len(reports) > 1:
            raise Cancelled("No more.")

    with pytest.raises(Cancelled):
        wait_for(lambda _: go_on.wait(30), give_up)
    go_on.set()


@pytest.fixture
def print_with(party, monkeypatch, tmp_path):
    """Prints several pages to a file, after choosing in the system's dialog."""

    def print_with(choose, out=tmp_path / "printed.pdf"):
        def chosen(dialog):
            dialog.printer().setOutputFormat(QPrinter.OutputFormat.PdfFormat)
            dialog.printer().setOutputFileName(str(out))
            choose(dialog.printer())
            return True

        monkeypatch.setattr("PySide6.QtPrintSupport.QPrintDialog.exec", chosen)
        dialog = party.given("add Ork rt count=40").choose("print").dialog()
        print_with.count = dialog.preview.page_count
        party.click(dialog.buttons["Print…"])
        refused = isValid(dialog) and dialog.isVisible()
        return dialog.fault.text() if refused else PdfReader(out).pages

    return print_with


@pytest.mark.parametrize(
    ("pages", "copies", "collated", "backwards", "numbers"),
    [
        ("2-3", 1, True, False, "23"),
        ("1,3", 2, True, False, "1313"),
        ("1-2", 2, False, False, "1122"),
        ("1-3", 1, True, True, "321"),
    ],
)
def test_the_print_dialogs_pages_copies_and_order_are_honoured(
    print_with, pages, copies, collated, backwards, numbers
):
    def choose(printer):
        printer.setPageRanges(QPageRanges.fromString(pages))
        printer.setCopyCount(copies)
        printer.setCollateCopies(collated)
        printer.setPageOrder(list(QPrinter.PageOrder)[backwards])

    printed = map(words, print_with(choose))
    assert "".join(re.search(r"Page (\d)", page)[1] for page in printed) == numbers


def test_with_no_range_every_page_is_printed_and_on_the_printers_paper(print_with):
    pages = print_with(lambda printer: printer.setPageSize(QPageSize(QPageSize.PageSizeId.A4)))
    assert f"of {len(pages)}" in words(pages[-1])
    assert round(pages[0].mediabox.width) == 595


def test_a_page_range_past_the_end_is_refused(print_with):
    refusal = print_with(lambda printer: printer.setFromTo(17, 19))
    assert refusal == f"There is no page 17: it is {print_with.count} pages long."


def test_printing_to_a_file_never_replaces_a_campaign(print_with, path):
    assert "campaign" in print_with(lambda printer: None, path)
    assert len(read_campaign(path).world.characters) == 44


def on_its_side(printer, paper=QPageSize.PageSizeId.A5):
    printer.setPageSize(QPageSize(paper))
    printer.setPageOrientation(QPageLayout.Orientation.Landscape)
    printer.setResolution(240)
    printer.setFromTo(1, 2)


@pytest.mark.parametrize("paper", [QPageSize.PageSizeId.A4, QPageSize.PageSizeId.A5])
def test_landscape_and_small_paper_get_the_whole_of_each_page(print_with, paper):
    pages = print_with(lambda printer: on_its_side(printer, paper))
    assert len(pages) == 2
    for page in pages:
        bands = []
        page.extract_text(
            visitor_operand_before=lambda name, _, cm, tm, bands=bands: (
                name == b"Do" and bands.append(cm)
            )
        )
        across = [x for cm in bands for x in (cm[4], cm[4] + cm[0])]
        down = [y for cm in bands for y in (cm[5], cm[5] + cm[3])]
        assert 0 <= min(across) < max(across) <= page.mediabox.width
        assert -1 <= min(down) < 20
        assert -1 <= page.mediabox.height - max(down) < 20


def test_printing_that_is_cancelled_midway_leaves_the_old_file(print_with, monkeypatch, tmp_path):
    def cancel(*arguments):
        raise Cancelled("It is cancelled.")

    monkeypatch.setattr("ui.printing.printer._paint", cancel)
    (tmp_path / "printed.pdf").write_bytes(b"Last week")
    assert print_with(on_its_side) == "It is cancelled."
    assert (tmp_path / "printed.pdf").read_bytes() == b"Last week"


def test_the_recap_comes_first_and_is_told_afresh_for_the_players(party):
    party.given("note The well was dry", "secret The guide is a spy")
    dialog = party.choose("print").dialog()
    dialog.recap.setChecked(True)
    assert all(each in previewed(dialog)[0] for each in ("well was dry", "spy"))
    party.click(dialog.copy.buttons["players"])
    assert "well was dry" in previewed(dialog)[0]
    assert "spy" not in " ".join(previewed(dialog))


def test_a_recap_that_came_from_its_dialog_is_ticked_only_that_once(party):
    party.click(party.choose("recap").dialog().buttons["Print with the status page…"])
    dialog = party.dialog()
    assert (dialog.recap.isChecked(), dialog.copy.text()) == (True, "players")
    dialog.reject()
    dialog = party.choose("print").dialog()
    assert (dialog.recap.isChecked(), dialog.copy.text()) == (False, "gm")


def test_each_character_gets_a_page_and_the_rules_come_last(gm):
    dialog = gm.given("add Ana rt", "add Bo rt").choose("print").dialog()
    gm.click(dialog.form.buttons["none"])
    dialog.full.setChecked(True)
    dialog.reference.setChecked(True)
    ana, bo, *rules = previewed(dialog)
    assert ("Ana" in ana, "Bo" in bo, "Ana" in bo, "Starvation" in rules[0]) == (
        True,
        True,
        False,
        True,
    )


def test_a_long_name_in_the_list_wraps(gm):
    gm.given('add "Lady-Commodore Perpetua Vance the Younger" rt', "add Kell rt")
    lines = gm.choose("print").dialog().people.lines
    long, short = (lines.visualItemRect(lines.item(at)).height() for at in (0, 1))
    assert long > 1.5 * short


def test_an_encounters_foes_have_no_lines_of_their_own(gm):
    gm.given("add Ana rt", "add Ork rt role=foe", "add Grot rt role=foe", "prepare Raid Ork,Grot")
    assert list(ticks(gm.choose("print").dialog())) == ["Ana", "Raid (2) · waiting"]
