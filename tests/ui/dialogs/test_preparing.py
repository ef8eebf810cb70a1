import json

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from tracker.store import Library
from ui.main import main

TROOPER = "SAND TROOPER\nDEXTERITY 2D\nBlaster 4D\nSTRENGTH 2D\nArmor: +2D physical, +1D energy\n\n"
OFFICER = "Deck Officer\nAll stats 2D except Perception 3D.\n\n"
WALKER = "Dune Walker\nCraft: Strider\nScale: Walker\nBody Strength: 3D\n"
RAIDER = "Ash Raider\nWS BS S T Ag Int Per WP Fel\n35 25 35 41 30 20 30 25 15\nWounds: 11\n\n"
CHIEF = "Raid Chief\nWS 45, BS 30, S 44, T 45, Ag 30, Int 25\nWounds: 18\nArmour: (Body 5)\n"
REBELS = "".join(f"{name}\nDEX 3D, STR 3D\nCP/FP: 5/1\n\n" for name in ("Ana", "Bo", "Cy", "Di"))
EXPLORERS = "".join(RAIDER.replace("Ash Raider", name) for name in ("Eli", "Fay", "Gus", "Hal"))


def paste(gm, text):
    QGuiApplication.clipboard().setText(text)
    return gm.press("Ctrl+V").dialog()


def test_a_paste_a_digit_and_enter_bring_eight_foes(gm):
    paste(gm, TROOPER)
    gm.press("8", "Return").back()
    assert (gm.gestures, gm.rows) == (3, ["Sand Trooper × 8"])
    assert (gm["Sand Trooper 8"]["role"], gm["Sand Trooper 8"]["fields"]["armour"]) == ("foe", "2D")
    assert gm.press("Ctrl+Z").rows == []


def test_two_fights_are_prepared_from_text_in_forty_gestures(gm):
    for party, foes, count in (
        (REBELS, TROOPER + OFFICER + WALKER, "8"),
        (EXPLORERS, RAIDER + CHIEF, "6"),
    ):
        dialog = paste(gm, party)
        dialog.role.choose("pc")
        gm.gestures += 2  # Opening the list, and choosing.
        gm.press("Return").back()
        paste(gm, foes)
        gm.press(count, "Return").back()
    roles = [who.role for who in gm.world.characters]
    assert (roles.count("pc"), roles.count("foe"), gm["Dune Walker"]["fields"]["scale"]) == (
        8,
        17,
        "walker",
    )
    assert gm.gestures == 14


def test_the_preview_shows_the_text_takes_corrections_and_leaves_out_the_unticked(gm):
    dialog = paste(gm, TROOPER + OFFICER + WALKER)
    assert dialog.title.text() == "3 Star Wars D6 characters from the pasted text"
    assert "Blaster 4D" in dialog.pointing.text.toPlainText()
    gm.click(dialog.sheet.fold)
    dialog.sheet.count.widget.setFocus()
    dialog.sheet.holder.form.by_name["strength"].text = "lots"
    gm.press("Down")
    assert (dialog.sheet.name.text, "not a die code" in dialog.fault.text()) == (
        "Sand Trooper",
        True,
    )
    dialog.sheet.holder.form.by_name["strength"].text = "3D"
    gm.press("Down", "2")
    dialog.sheet.name.text = "Ensign"
    dialog.table.item(2, 0).setCheckState(Qt.CheckState.Unchecked)
    gm.press("Return").back()
    assert (gm.rows, gm["Sand Trooper"]["strength"]) == (
        ["Sand Trooper", "Ensign × 2"],
        "3D",
    )


def test_an_update_is_shown_first(gm):
    dialog = paste(gm.given('add "Ash Raider" rt role=npc wounds=9 damage=2'), RAIDER)
    gm.click(dialog.update_known, dialog.update_known.rect().topLeft() + QPoint(6, 12))
    assert "Toughness 30 → 41" in dialog.remarks.toPlainText()
    gm.click(dialog.buttons["Import"]).back()
    assert (gm.rows, gm["Ash Raider"]["wounds"], gm["Ash Raider"]["role"]) == (
        ["Ash Raider"],
        9,
        "npc",
    )


def test_what_an_import_keeps_is_added_by_a_few_letters_a_count_and_enter(gm):
    dialog = paste(gm, TROOPER + OFFICER)
    gm.click(dialog.buttons["Save to the library"]).click(dialog.buttons["Cancel"]).back()
    gm.press("a").dialog()
    gm.type("tro").press("Tab", "8", "Return").back()
    assert (len(gm.world.characters), gm["Sand Trooper 8"]["fields"]["armour-energy"]) == (8, "1D")
    gm.press("a").dialog()
    gm.type("Deck").press("Down", "Return").back()
    assert (gm["Deck"]["role"], gm["Deck"]["fields"]["perception"]) == ("pc", "2D")


def test_the_library_dialog_edits_renames_deletes_and_puts_back(party):
    assert party.press("Ctrl+A", "k").notice.startswith("Saved in the library: Robot, Boric")
    dialog = party.press("Shift+A").dialog()
    party.type("kae")
    dialog.name.text, dialog.holder.form.by_name["toughness"].text = "Guard", "55"
    party.click(dialog.buttons["Save"]).click(dialog.buttons["Delete"])
    assert [each.name for each in Library().all()] == ["Boric", "Porter", "Robot"]
    party.click(dialog.buttons["Undo delete"]).click(dialog.buttons["Add to the roster"]).back()
    assert (party["Guard"]["toughness"], party["Guard"]["temporary"]) == (55, 0)


def test_the_editor_shows_the_chief_fields_first_and_works_out_what_follows(gm):
    dialog = gm.press("a").dialog()
    dialog.system.choose("rt")
    fields = dialog.fields.by_name
    fields["toughness"].text = "52"
    assert dialog.fields.working.text().startswith("Toughness Bonus 5. Exhausted above 5 levels")
    assert not fields["water-need"].widget.isVisible()
    assert gm.click(dialog.fields.more) and fields["water-need"].widget.isVisible()


def test_skills_are_a_table_and_several_copies_are_foes_unless_told(gm):
    for role, keys in (("foe", ()), ("npc", ("Tab", "Tab", "n"))):
        dialog = gm.press("a").dialog()
        gm.type(role.upper()).press("Tab", "2", *keys)
        dialog.fields.by_name["skills"].widget.setFocus()
        gm.type("first aid").press("Tab").type("3D").press("Tab").type("con").press("Tab").type(
            "4d"
        )
        added = gm.press("Return").back()[f"{role.upper()} 2"]
        assert (added["role"], added["fields"]["skills"]) == (role, "first aid 3D, con 4D")


def test_the_command_line_imports_updates_and_lists_the_library(path, tmp_path, capsys):
    (source := tmp_path / "foes.txt").write_text(RAIDER)
    assert main(["import", str(path), str(source)]) == 0
    source.write_text(RAIDER.replace("41", "51"))
    assert main(["import", str(path), str(source), "--update"]) == 0
    assert main(["do", str(path), "keep foes"]) == 0
    assert "toughness 51 (was 41)" in capsys.readouterr().out
    assert main(["library", "--json"]) == 0
    (raider,) = json.loads(capsys.readouterr().out)
    assert (raider["name"], raider["role"], raider["fields"]["toughness"]) == (
        "Ash Raider",
        "foe",
        "51",
    )


def test_the_preview_explains_each_weapon_and_applies_an_armours_penalty_in_one_click(gm):
    gear = "knife (STR+1D), club (4D, skill melee combat), armor (+2D physical, -1D Dexterity)"
    dialog = paste(gm, f"Guard\nDEXTERITY 3D\nDodge 4D+1\nSTRENGTH 2D\nEquipment: {gear}")
    knife, club = dialog.sheet.summary.text().split("Weapons\n")[1].splitlines()[:2]
    assert ("Strength is added" in knife, "Strength is not added" in club) == (True, True)
    fields = gm.click(dialog.sheet.offers[0]).click(dialog.buttons["Import"])["Guard"]["fields"]
    assert (fields["dexterity"], fields["skills"]) == ("2D", "Dodge 3D+1")


def test_the_editor_says_how_it_understood_a_weapon(gm):
    form = gm.given("add Kael rt strength=35").press("e").dialog().fields
    form.by_name["weapons"].text = "Sword (1d10+5 E)"
    assert "write +SB" in form.weapons.text()
    form.by_name["weapons"].text = "Sword (1d10+5+SB E)"
    assert form.weapons.text().startswith("Sword: 1d10+8")


def test_add_goes_back_to_the_form_that_is_open_and_it_leads_to_a_paste(gm):
    first = gm.press("a").dialog()
    assert gm.back().press("a").dialog() is first
    QApplication.clipboard().setText("Rat\nDexterity 3D, Strength 2D")
    preview = gm.click(first.buttons["Paste a stat block instead"]).dialog()
    assert gm.click(preview.buttons["Import"]).rows == ["Rat"]
