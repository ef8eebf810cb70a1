import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from tests.ui.always import broken_rules
from tracker.rules.systems import SYSTEMS, fields_of

SCORES = "DEXTERITY 3D\nDodge 4D\nSTRENGTH 2D\nMove: 10\n"
QUIET = "Quiet Clerk\nDEXTERITY 2D\nSTRENGTH 2D\n\n"


def thug(name, line):
    return f"{name}\n{SCORES}{line}\n\n"


GANG = "".join(
    thug(name, f"Favours: {gift}")
    for name, gift in (("Ana", "Iron Will"), ("Bo", "Keen Nose"), ("Cy", "Night Eyes"))
)


@pytest.fixture
def paste(gm):
    gm.elided = []

    def pasted(text):
        QGuiApplication.clipboard().setText(text)
        dialog = gm.press("Ctrl+V").dialog()
        dialog.resize(1340, 720)
        assert broken_rules(gm, dialog) == []
        return dialog

    return pasted


def look_at(text, offset):
    return text._looks[offset - text._start]


def offset_of(dialog, words):
    text = dialog.pointing.text
    return text.span[0] + text.toPlainText().index(words)


def drag_over(dialog, words):
    text, start = dialog.pointing.text, offset_of(dialog, words)
    first, last = (
        text.cursorRect(text.cursor_at(each)).center() for each in (start, start + len(words))
    )
    QTest.mousePress(text.viewport(), Qt.MouseButton.LeftButton, pos=first)
    QTest.mouseMove(text.viewport(), last)
    QTest.mouseRelease(text.viewport(), Qt.MouseButton.LeftButton, pos=last)


def point(gm, dialog, words, meaning):
    drag_over(dialog, words)
    gm.click(dialog.pointing.meanings[meaning])
    assert broken_rules(gm, dialog) == []
    return dialog.pointing.outcome.text()


def names(dialog):
    return [dialog.table.item(row, 0).text() for row in range(dialog.table.rowCount())]


def imported(gm, dialog):
    return gm.click(dialog.buttons["Import"]).back()


def test_doubts_come_first_and_stand_beside_their_text(gm, paste):
    dialog = paste(QUIET + thug("Ana", "Mood: sour\nOdds: 7D"))
    text = dialog.pointing.text
    (note,) = (each for each in text.notes if each.note.is_doubt)
    line = text.cursorRect(text.cursor_at(offset_of(dialog, "7D")))
    assert names(dialog) == ["Ana", "Quiet Clerk"]
    assert abs(note.y() - line.top()) < 8 and note.x() > line.right()
    looks = [look_at(text, offset_of(dialog, each)) for each in ("Dodge", "sour", "7D")]
    assert looks == ["read", "notes", "doubt"]
    assert "7D" in gm.click(note).focus.textCursor().selectedText()
    assert imported(gm, dialog).rows == ["Quiet Clerk", "Ana"]


def test_a_link_brings_each_doubt_into_view_in_turn(gm, paste):
    dialog = paste(thug("Ana", "Odds: 7D\n" + "Mood: sour\n" * 30 + "Stakes: 9D"))
    text, selected = dialog.pointing.text, []
    for _ in range(3):
        gm.click(dialog.pointing.next_doubt)
        assert text.viewport().rect().contains(text.cursorRect())
        selected.append(text.textCursor().selectedText()[-2:])
    assert selected == ["7D", "9D", "7D"]


def test_read_noted_doubted_and_left_out_text_differ_in_more_than_colour(paste):
    dialog = paste("They are all waiting at the docks.\n\n" + thug("Ana", "Mood: sour\nOdds: 7D"))
    text = dialog.pointing.text
    formats = [
        text.cursor_at(offset_of(dialog, each) + 1).charFormat()
        for each in ("Dodge", "sour", "7D", "waiting")
    ]
    assert (
        len({(it.fontItalic(), it.underlineStyle(), it.font().pixelSize()) for it in formats}) == 4
    )


@pytest.mark.parametrize(
    ("words", "meaning", "field", "value"),
    [
        ("cudgel (STR+1D)", "weapon", "weapons", "cudgel"),
        ("+2D", "armour", "armour", "2D"),
        ("juggling 5D", "skills", "skills", "juggling 5D"),
        ("Iron Will", "abilities", "abilities", "Iron Will"),
        ("Grudges 4", "counter", "counters", "Grudges (4)"),
    ],
)
def test_text_is_read_as_what_the_gm_says_it_is(gm, paste, words, meaning, field, value):
    dialog = paste(thug("Ana", f"Story: she is known for {words} in these parts"))
    assert point(gm, dialog, words, meaning).startswith("Read as")
    assert look_at(dialog.pointing.text, offset_of(dialog, words) + 1) == "read"
    (character,) = imported(gm, dialog).world.characters
    texts = {each.name: each.text_of(character) for each in fields_of(SYSTEMS["d6"])}
    assert value.casefold() in texts[field].casefold()


def test_what_cannot_be_read_so_is_refused_and_changes_nothing(gm, paste):
    dialog = paste(thug("Ana", "Mood: sour and tired"))
    before = dialog.sheet.summary.text()
    assert point(gm, dialog, "sour and", "weapon").startswith("That cannot be read as a weapon.")
    assert (dialog.sheet.summary.text(), dialog.pointing.take_back.isVisible()) == (before, False)


def test_nothing_keeps_text_out_of_the_notes_until_it_is_taken_back(gm, paste):
    dialog = paste(thug("Ana", "Mood: sour"))
    point(gm, dialog, "Mood: sour", "nothing")
    assert "sour" not in dialog.sheet.summary.text()
    (link,) = (each.link for each in dialog.pointing.text.notes if each.link)
    gm.click(link)
    assert "sour" in dialog.sheet.summary.text()


def test_the_keyboard_selects_and_points(gm, paste):
    dialog = paste(thug("Ana", "Iron Will"))
    dialog.pointing.text.setFocus()
    gm.press("Ctrl+End", "Shift+Home")
    while gm.focus is not dialog.pointing.meanings["abilities"] and gm.gestures < 40:
        gm.press("Tab")
    gm.press("Space", "Return").back()
    assert gm["Ana"]["fields"]["abilities"] == "Iron Will"


def test_the_same_is_done_for_blocks_of_the_same_shape_and_taken_back_at_once(gm, paste):
    dialog = paste(GANG + QUIET)
    point(gm, dialog, "Iron Will", "abilities")
    assert dialog.pointing.same.text() == "Do the same for 2 others"
    gm.click(dialog.pointing.same)
    assert (dialog.pointing.outcome.text(), dialog.sheet.name.text) == ("Done for 2 others.", "Ana")
    gm.click_line(dialog.table, 2)
    assert "Abilities\nNight Eyes" in dialog.sheet.summary.text()
    point(gm, dialog, "Dodge 4D", "nothing")
    gm.click(dialog.pointing.same).click(dialog.pointing.take_back)
    imported(gm, dialog)
    assert [bool(gm[each]["fields"]["skills"]) for each in ("Ana", "Bo", "Cy")] == [1, 1, 0]
    assert gm["Bo"]["fields"]["abilities"] == "Keen Nose"


def test_corrections_roles_counts_and_ticks_survive_a_new_reading(gm, paste):
    dialog = paste(GANG)
    gm.press("3").click(dialog.sheet.role.widget.buttons["npc"]).click(dialog.sheet.fold)
    assert broken_rules(gm, dialog) == []
    fields = dialog.sheet.holder.form.by_name
    fields["strength"].text, fields["abilities"].text = "5D", "Lucky"
    dialog.table.item(2, 0).setCheckState(Qt.CheckState.Unchecked)
    point(gm, dialog, "Iron Will", "abilities")
    gm.click(dialog.pointing.same)
    assert imported(gm, dialog).rows == ["Ana × 3", "Bo"]
    ana = gm["Ana 3"]
    assert (ana["role"], ana["strength"]) == ("npc", "5D")
    assert ana["fields"]["abilities"] == "Lucky, Iron Will"


def test_a_spreadsheets_corrections_survive_another_choice(gm, paste):
    dialog = paste("Name,System,T,Player\nKael,rt,41,Sam\n")
    gm.press("2").click(dialog.notes, QPoint(6, 12))
    assert imported(gm, dialog)["Kael 2"]["fields"]["notes"] == "Player: Sam"


def test_text_between_blocks_can_be_pointed_at(gm, paste):
    dialog = paste("They all call her Old Marrow, and she is feared.\n\n" + thug("Ana", ""))
    assert look_at(dialog.pointing.text, offset_of(dialog, "Marrow")) == "outside"
    point(gm, dialog, "Old Marrow", "name")
    assert imported(gm, dialog).rows == ["Old Marrow"]


def test_the_preview_says_so_when_a_pointer_makes_or_changes_another_character(gm, paste):
    dialog = paste(thug("Ana", "Story: her friend Grub has dodge 5D and search 4D") + QUIET)
    assert point(gm, dialog, "Grub", "name") == "Read as the name, for a new character."
    assert dialog.sheet.name.text == "Grub"
    gm.click(dialog.pointing.take_back)
    assert (names(dialog), dialog.sheet.name.text) == (["Ana", "Quiet Clerk"], "Ana")
    assert point(gm, dialog, "search", "name") == "Read as the name, for Quiet Clerk."


def test_a_character_is_made_by_pointing_at_a_paste_in_which_nothing_was_found(gm, paste):
    dialog = paste("Old Marrow\nShe fights with a cudgel (STR+1D).")
    assert dialog.title.text() == "No character was found in the pasted text"
    assert dialog.pointing.outcome.text() == "Select a character's name, and click Name."
    assert not dialog.buttons["Import"].isEnabled()
    point(gm, dialog, "Old Marrow", "name")
    point(gm, dialog, "cudgel (STR+1D)", "weapon")
    assert "cudgel" in imported(gm, dialog)["Old Marrow"]["fields"]["weapons"]


def test_letters_that_qt_counts_twice_do_not_shift_a_selection(gm, paste):
    dialog = paste(thug("Ana", "Mood: 🐀🐀🐀 Iron Will and more"))
    text = dialog.pointing.text
    drag_over(dialog, "Iron Will")
    start = offset_of(dialog, "Iron Will")
    assert text.textCursor().selectedText() == "Iron Will"
    assert text.selected_span() == (start, start + len("Iron Will"))


ROW = "WS BS S T Ag Int Per WP Fel\n31 32 33 34 35 36 37 38 39\n"
CREW = "".join(
    f"{name}\n{ROW}Can take {wounds}\nCarries - Hook (1d10+5 R)\n\n"
    for name, wounds in (("Ana", 17), ("Bo", 9))
)


@pytest.mark.parametrize("words", ["17", "Can take 17"])
def test_wounds_can_be_pointed_at(gm, paste, words):
    dialog = paste(CREW)
    assert point(gm, dialog, words, "wounds") == "Read as wounds."
    gm.click(dialog.pointing.same)
    imported(gm, dialog)
    assert [gm[each]["fields"]["wounds"] for each in ("Ana", "Bo")] == ["17", "9"]


def test_a_game_with_no_number_of_wounds_has_no_button_for_them(paste):
    assert not paste(GANG).pointing.meanings["wounds"].isVisible()


def test_the_buttons_stay_still_when_a_remark_appears(gm, paste):
    dialog = paste(thug("Ana", "") + thug("Bo", ""))
    button = dialog.pointing.meanings["name"]
    before = button.mapTo(dialog, QPoint())
    dialog.sheet.name.text = "Bo"
    gm.click_line(dialog.table, 1)
    assert broken_rules(gm, dialog) == [] and dialog.remarks.isVisible()
    assert button.mapTo(dialog, QPoint()) == before


def test_the_margin_gives_way_to_the_form_and_a_doubt_can_still_be_read(gm, paste):
    dialog = paste(thug("Ana", "Odds: 7D") + QUIET)
    gm.click(dialog.sheet.fold).click(dialog.pointing.next_doubt)
    assert not any(each.isVisible() for each in dialog.pointing.text.notes)
    assert "7D" in dialog.pointing.outcome.text()
    gm.click(dialog.sheet.fold)
    assert all(each.isVisible() for each in dialog.pointing.text.notes)
