from itertools import pairwise, product

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QAccessible, QColor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSlider,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QScrollBar,
    QWidget,
)

from ui.kit import ChoiceRow, Panes, RichText, theme
from ui.kit.themes import colours_of

CONTROLS = (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
)
DIALOGS = [
    *("add", "library", "edit", "house_rules", "stores", "travel", "recap", "print", "restore"),
    *("shortcuts", "afflict", "timer", "downtime", "new"),
]


def luminance(colour):
    parts = [
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
        for c in QColor(colour).getRgbF()[:3]
    ]
    return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2]


def contrast(*colours):
    dark, light = sorted(luminance(each) + 0.05 for each in colours)
    return light / dark


def controls(root):
    return [
        each
        for each in root.findChildren(QWidget)
        if isinstance(each, CONTROLS)
        and each.isVisible()
        and not isinstance(each, QHeaderView | QScrollBar)
        and not isinstance(each.parent(), QLineEdit)
    ]


@pytest.mark.parametrize("name", ["light", "dark"])
def test_text_has_enough_contrast_on_every_ground(name):
    colours = colours_of(name)
    inks, grounds = (
        ("text", "muted", "accent", "good", "warn", "bad", "deep"),
        ("window", "panel", "raised", "selection", "alarm"),
    )
    for ink, ground in (
        *product(inks, grounds),
        ("on_fill", "fill"),
        ("on_amber", "amber"),
        ("panel", "bad"),
    ):
        assert contrast(colours[ink], colours[ground]) >= 4.5, (ink, ground)
    assert all(contrast(colours["outline"], colours[each]) >= 3 for each in grounds)


def test_theme_and_zoom_are_remembered(party, path):
    party.choose("theme_dark").press("Ctrl++", "Ctrl++", "Ctrl+-").close()
    theme.apply("light", 100)
    party.start(path)
    assert party.window.palette().window().color().name() == colours_of("dark")["window"]
    assert theme.zoom == 110


def test_nineteen_rows_fit_even_with_a_roll_awaited(gm):
    roster = gm.given(
        "add Porter rt count=19", "option dice=table", 'exert "Porter 1"'
    ).window.roster
    assert roster.viewport().rect().contains(roster.visualRect(gm.row_indexes[18]))
    assert not roster.horizontalScrollBar().isVisible()


@pytest.mark.parametrize("zoom", [100, 200])
@pytest.mark.parametrize("dialog", ["", *DIALOGS])
def test_no_control_is_clipped(party, zoom, dialog):
    theme.apply("light", zoom)
    root = (
        party.choose(dialog).dialog()
        if dialog
        else party.given("option dice=table", "rest Boric 1h").window
    )
    party.qtbot.wait(10)
    assert root.minimumSizeHint().boundedTo(QSize(1366, 748)) == root.minimumSizeHint()
    assert dialog or (party.window.width(), party.window.height()) == (1366, 748)
    for area in root.findChildren(QAbstractScrollArea):
        may_scroll = dialog or (zoom > 100 and isinstance(area, Panes))
        assert may_scroll or not (area.isVisible() and area.horizontalScrollBar().maximum()), area
    for text in root.findChildren(RichText):
        assert not text.isVisible() or text.geometry().bottom() <= text.parentWidget().height()
    for control in controls(root):
        if not isinstance(control, QAbstractItemView | QPlainTextEdit):
            assert control.height() >= control.minimumSizeHint().height(), control.accessibleName()
        if isinstance(control, QAbstractButton):
            assert control.width() >= control.minimumSizeHint().width(), control.accessibleName()
        assert control.parentWidget().rect().contains(control.geometry()), control.accessibleName()


@pytest.mark.parametrize("dialog", ["", *DIALOGS])
def test_every_control_has_a_name_and_is_reached_by_tab(party, dialog):
    root = party.choose(dialog).dialog() if dialog else party.click_row(2).window
    reached = {party.press("Tab").focus for _ in range(90)}
    for control in controls(root):
        assert control.accessibleName(), control
        # Tab stops once in a row of buttons, and the arrows reach the others.
        is_in_a_row = (
            isinstance(control.parent(), ChoiceRow) and control.parent().focusProxy() in reached
        )
        assert control in reached or is_in_a_row or not control.isEnabled(), (
            control.accessibleName()
        )


def test_a_gauge_gives_a_screen_reader_its_name_and_value(party):
    gauge = QAccessible.queryAccessibleInterface(party.click_row(1).parts.panel.fatigue)
    texts = QAccessible.Text
    assert [gauge.text(each) for each in (texts.Name, texts.Value, texts.Description)] == [
        "Fatigue",
        "3",
        "Heavy. −2D to all actions · 1 move a round",
    ]


def test_the_player_screen_follows_changes_and_shows_only_pcs(party):
    screen = party.press("F5").parts.players.screen
    party.back().given("hit Robot 38", "set Kael notes=Secret", "rest Boric")
    assert [each.name for each in screen.party.values()] == ["Robot", "Boric", "Kael"]
    assert "Robot: Damaged" in screen.accessibleDescription()
    assert not any(word in screen.accessibleDescription() for word in ("Porter", "Secret", "%"))
    assert not screen.grab().isNull()
    assert party.press("F5").parts.players.screen is None


@pytest.mark.parametrize(("game", "more"), [(0, False), (1, False), (1, True), (2, True)])
def test_tab_goes_through_a_form_in_reading_order(party, game, more):
    dialog = party.click_row(game).press("e").dialog()
    if more:
        party.click(dialog.fields.more)
    dialog.editors[0].widget.setFocus()
    places = []
    while dialog.fields.isAncestorOf(party.press("Tab").focus) and len(places) < 99:
        middle = party.focus.mapTo(dialog.fields, party.focus.rect().center())
        places.append(middle.toTuple())
    assert len(places) > 8
    assert all(y2 > y + 8 or (abs(y2 - y) <= 8 and x2 > x) for (x, y), (x2, y2) in pairwise(places))


@pytest.mark.parametrize("dialog", DIALOGS)
def test_a_dialog_opens_on_the_screen_even_if_the_window_is_half_off_it(party, dialog):
    party.window.move(-600, -300)
    shown = party.choose(dialog).dialog()
    assert shown.screen().availableGeometry().adjusted(0, 20, 0, 0).contains(shown.geometry())


@pytest.mark.parametrize("game", ["d6", "rt", "aif"])
def test_an_ordinary_characters_notes_need_no_scrolling(stranger, game):
    name = stranger.start(demo=game).world.characters[0].name
    panel = stranger.given(f'set "{name}" notes="Owes a debt."').open_form("Sheet").parts.panel
    stranger.qtbot.wait(10)
    notes = panel.sheet.notes
    assert notes.text()
    assert notes.mapTo(panel, notes.rect().bottomLeft()).y() < panel.scroller.height()


def test_the_journal_keeps_three_lines_under_an_awaited_roll(party):
    view = party.given("option dice=table", "hit Boric 5D", "roll 20").parts.journal.view
    assert view.viewport().height() >= 3 * view.verticalHeader().defaultSectionSize()


def test_the_tabs_show_once_an_empty_campaign_has_its_first_character(stranger, path):
    gm = stranger.start()
    gm.parts.control.files.start(path, demo=None)
    gm.given("option game=d6").qtbot.wait(20)
    bar = gm.given("add Boric d6").parts.panel.tabs.bar
    gm.qtbot.wait(20)
    assert bar.isVisible()
    assert bar.height() >= 30
    assert bar.tabRect(4).right() > bar.width() * 0.9


def test_the_bar_at_the_top_keeps_to_one_row(stranger):
    gm = stranger.start(demo="rt")
    for lines in (
        ("timer Bell 2h", "travel all 2d"),
        ("stop", "sleep party", "fight Dorran,Armsman,Nives"),
        ("peace",),
    ):
        gm.given(*lines).qtbot.wait(20)
        gm.qtbot.waitUntil(lambda: gm.parts.toolbar.height() < 60)
