import csv
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

from tests.support import do, play, shown
from tracker.exchange.export import roster_csv
from tracker.exchange.sources import read_source
from tracker.rules.engine.agenda import apply, new_world
from tracker.rules.model.commands import Add
from tracker.rules.systems import SYSTEMS, fields_of
from tracker.rules.text.refusal import Refused
from tracker.store.exporting import write_export

PARTY = (Path(__file__).with_name("samples") / "party.csv").read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(PARTY)))


def delimited(rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def xlsx(**sheets):
    workbook, content = openpyxl.Workbook(write_only=True), io.BytesIO()
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append([float(cell) if cell.replace(".", "").isdigit() else cell for cell in row])
    workbook.save(content)
    return content.getvalue()


def ods(rows):
    document, table, content = OpenDocumentSpreadsheet(), Table(name="Party"), io.BytesIO()
    for row in rows:
        table.addElement(line := TableRow())
        for text in row:
            line.addElement(cell := TableCell(valuetype="string"))
            cell.addElement(P(text=text))
    document.spreadsheet.addElement(table)
    document.write(content)
    return content.getvalue()


def fields(characters):
    return [
        {field.name: field.text_of(who) for field in fields_of(SYSTEMS[who.system])}
        for who in characters
    ]


def test_headings_and_values_come_in_the_players_words(read):
    intake = read(PARTY)
    ilsabet, renee, strider = intake.characters
    assert (ilsabet.toughness, ilsabet.willpower, ilsabet.armour, ilsabet.water_need) == (
        44,
        39,
        3,
        1.5,
    )
    assert (renee.name, renee.strength, renee.stamina) == ("Renée Côté", 7, 11)
    assert (strider.maximum, strider.role, strider.willpower) == (25, "npc", 9)
    assert intake.faults == intake.unused == []


FORMS = {
    "a byte-order mark": PARTY.encode("utf-8-sig"),
    "Windows-1252": PARTY.encode("cp1252"),
    "UTF-16 with tabs": delimited(ROWS, "\t").encode("utf-16"),
    "semicolons and decimal commas": delimited(ROWS, ";").replace("1.5", "1,5"),
    "a title and empty rows": delimited(
        [["Our party, such as it is"], [], *ROWS[:2], [""] * 13, *ROWS[2:]], ";"
    ),
    "loose values": PARTY.replace(",44,", ", 44.0 ,")
    .replace("3D+2", "3d + 2")
    .replace("Name,", " NAME ,"),
    "an exponent": PARTY.replace("1.5", "1.5E+00"),
    "dashes for nothing": PARTY.replace("PC,,,", "PC,-,n/a,"),
    "xlsx": xlsx(Party=[["Title"], [], *ROWS]),
    "xlsx with a sheet of other things": xlsx(Loot=[["Gold", "9"]], Party=ROWS),
    "ods": ods(ROWS),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, form):
    intake = read(FORMS[form])
    assert (intake.characters, intake.faults) == (read(PARTY).characters, [])


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (
            "Title\n\nname,system,T\nAna,rt,tough",
            'Row 4, column C (T): "tough" is not a whole number',
        ),
        ("name,system,T\nAna,rt,35.5", "Row 2, column C (T)"),
        ("name,system\nAna,chess", 'Row 2, column B (system): "chess" is not a rule system'),
        ("name,system\n,rt", "Row 2, column A (name): the name is missing"),
        ("name,T\nAna,30", "Row 2, the system is missing"),
        ("name,system\nVoss,rt,Kael", "Row 2, column C"),
        ("name,system,T,Toughness\nAna,rt,30,40", "another column gives toughness"),
    ],
)
def test_a_bad_cell_is_named_by_row_and_column(read, text, fault):
    intake = read(text)
    assert fault in intake.faults[0]
    assert intake.characters == []


def test_unused_columns_are_told_with_the_reason(read):
    assert read("name,Toughnes,Player\nAna,41,Sam", system="rt").unused == [
        'Column B (Toughnes), for Ana: Rogue Trader has no such field. Did you mean "toughness"?',
        "Column C (Player), for Ana: Rogue Trader has no such field.",
    ]


def test_an_import_is_one_step_and_numbers_names_that_are_taken(read, campaign):
    before = do(campaign, "add Ana d6", 'add "Ana 2" d6').world
    intake = read("name\nana\nAna\nBo", system="rt", world=before)
    campaign.do(intake.command())
    assert [who.name for who in campaign.world.characters] == [
        "Ana",
        "Ana 2",
        "ana 3",
        "Ana 4",
        "Bo",
    ]
    assert intake.assumed[0] == "The name ana is taken, so this one is ana 3."
    assert do(campaign, "undo").world == before


def test_characters_from_another_campaign_keep_their_timers(campaign):
    do(campaign, "wait 9h", "add Ana d6 fatigue=heavy", "rest Ana", "wait 4m")
    here = play("wait 300d")
    here = apply(here, read_source(campaign.path, here).command()).world
    assert shown(here, "Ana")["next_in"] == 360


def test_an_export_imports_back_with_every_field_the_same(read):
    world = play(
        'add "=1+1" rt critical-penalty=-20 water-need=1/3 bed=no notes=-dash',
        'set "=1+1" groups="@Scouts, Cooks"',
        'drain "=1+1" agility 7',
        'add "\'=quoted" d6 kind=vehicle wound=dead',
        "add Zoë aif scale=medium base=15 damage=1 healing=weekly",
        "stage Zoë Infantry 17",
    )
    world = apply(world, Add('Voss, "K"', "d6", {"notes": "One;\n\nTwo, too"})).world
    exported = roster_csv(world)
    assert fields(read(exported).characters) == fields(world.characters)
    assert exported.startswith(b"\xef\xbb\xbfname,system")
    cells = {cell for row in csv.reader(io.StringIO(exported.decode("utf-8-sig"))) for cell in row}
    assert {cell for cell in cells if cell.startswith(("=", "+", "-", "@"))} == {"-20"}


def test_an_export_never_replaces_a_campaign(campaign):
    renamed = campaign.path.with_name("renamed.json")
    renamed.write_bytes(campaign.path.read_bytes())
    for path in (campaign.path, renamed):
        with pytest.raises(Refused, match="campaign"):
            write_export(path, b"")


def test_too_many_characters_are_refused(read):
    with pytest.raises(Refused, match="5,000 characters"):
        read("name\n" + "Porter\n" * 5001, system="rt")


def test_too_large_a_file_is_refused(tmp_path):
    with (path := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(50 * 10**6 + 1)
    with pytest.raises(Refused, match="50 MB"):
        read_source(path, new_world(1))


def test_a_workbook_that_unpacks_too_far_is_refused(read):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(201 * 10**6))
    with pytest.raises(Refused, match="200 MB"):
        read(content.getvalue(), "bomb.xlsx")


def test_a_stray_cell_in_the_far_corner_is_refused(read):
    workbook, content = openpyxl.Workbook(), io.BytesIO()
    workbook.active["A1"], workbook.active["XFD1048576"] = "name", "oops"
    workbook.save(content)
    with pytest.raises(Refused, match="very far"):
        read(content.getvalue(), "party.xlsx")


@given(
    st.sampled_from([PARTY.encode(), FORMS["xlsx"], b""]),
    st.integers(0, 5000),
    st.binary(max_size=30),
)
def test_any_bytes_give_characters_or_a_refusal(read, sound, at, noise):
    at %= len(sound) + 1
    try:
        intake = read(sound[:at] + noise + sound[at + len(noise) :])
    except Refused as refusal:
        assert "cannot be imported" in str(refusal)
    else:
        assert all(who.name for who in intake.characters)


@pytest.mark.parametrize("name", ["氨姜骄柑氨姜骄柑氨姜骄柑", "Ægir", "Ирина", "Zoë 🐉"])
def test_utf_8_is_never_taken_for_another_encoding(read, name):
    assert read(PARTY.replace("Ilsabet Crowe", name)).characters[0].name == name


def test_a_workbooks_error_cell_is_a_bad_cell_and_not_an_empty_one(read):
    intake = read(xlsx(Party=[["name", "T"], ["Ana", "#DIV/0!"]]), "party.xlsx", "rt")
    assert intake.faults == ['Row 2, column B (T): "#DIV/0!" is not a whole number.']
