"""Reading tables that were copied from a PDF, a web page or a spreadsheet."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import play
from tracker.exchange.paste import Paste
from tracker.exchange.shared_rules import shared_rules
from tracker.exchange.tables import read_tables
from tracker.exchange.tables.drafts import TableDrafts
from tracker.exchange.tables.telling import holds_only_tables
from tracker.rules.text import Refused

BOOK = """\
Table 9-11: Energy Critical Effects – Arm
Critical Damage Effect
1 The sleeve smoulders, and the target takes
2 levels of Fatigue.
2
The arm is badly scor-
ched. Roll on
Table 6-3: Perils of the Road
at once.
252
Chapter IX: Hard Knocks
Critical Damage Effect
3–9 It hangs limp for
1d10 rounds.
10+ It is gone, and he takes
1 Damage more.
253
Table 9–12: Rending Critical
Effects - Head
Critical Damage Effect
1 A nick.
2 A gash.
Table 9-12: Rending Critical Effects - Head (continued)
3+ Worse.
Desert Events
Roll once a day.
d100 Result
01–50 Sand.
51–99 More sand.
00 A well.

The next section is about camels.
"""
WEATHER = [("1-5", "Clear."), ("6-9", "Wind, then dust."), ("10", "A storm.")]


def rows_of(table):
    return [(str(row.span), row.text) for row in table.rows]


def test_a_books_tables_are_split_by_their_titles_and_named_as_a_hit_looks_for_them():
    tables = read_tables(BOOK)
    assert [(it.name, it.dice, len(it.rows), it.faults) for it in tables] == [
        ("Energy arms", "1d10", 4, []),
        ("Rending head", "1d10", 3, []),
        ("Desert Events", "1d100", 3, []),
    ]
    assert rows_of(tables[2])[-1] == ("100", "A well.")


def test_wrapped_rows_are_joined_even_where_a_line_begins_with_a_number():
    assert rows_of(read_tables(BOOK)[0]) == [
        ("1", "The sleeve smoulders, and the target takes 2 levels of Fatigue."),
        ("2", "The arm is badly scorched. Roll on Table 6-3: Perils of the Road at once."),
        ("3-9", "It hangs limp for 1d10 rounds."),
        ("10+", "It is gone, and he takes 1 Damage more."),
    ]


def test_whatever_is_left_out_is_pointed_out_beside_its_table():
    first, _, last = (" ".join(each.remarks) for each in read_tables(BOOK))
    assert all(each in first for each in ("252", "253", "Hard Knocks", "Critical Damage Effect"))
    assert "Roll once a day." in last
    assert "camels" in last


@pytest.mark.parametrize(
    "paste",
    [
        "Weather\n1-5 Clear.\n6-9 Wind, then dust.\n0 A storm.",
        "WEATHER\r\n1 – 5\r\nClear.\r\n6 to 9\r\nWind, then\r\ndust.\r\n10\r\nA storm.\r\n",
        'Weather\t\nRoll\tSky\n1-5\tClear.\n6-9\t"Wind,\nthen dust."\n10\tA storm.\n',
        "Weather\nFrom\tTo\tSky\n1\t5\tClear.\n6\t9\tWind, then dust.\n10\t\tA storm.",
        "Weather\nSky\tRoll\nClear.\t1-5\nWind, then dust.\t6-9\nA storm.\t10",
        'Weather,,\n1,5,Clear.\n6,9,"Wind, then dust."\n10,10,A storm.',
        "```csv\nWeather\nFrom,To,Sky\n1.0,5.0,Clear.\n\n"
        '6,9,"Wind,\tthen dust."\n10,10,A storm.\n```',
        "## Weather\n| d10 | Sky |\n|---|---|\n| 1-5 | **Clear.** |\n| 6-9 | Wind, then dust. |\n"
        "| 10 | A storm. |",
        Paste(
            "unused",
            "<table><caption>Weather</caption><tr><th>d10<th>Sky<tr><td>1&ndash;5<td>Clear."
            "<tr><td>6-9<td>Wind,<br>then dust.<tr><td>10<td>A storm.</table>",
        ),
    ],
)
def test_every_way_of_printing_a_table_reads_alike(paste):
    (table,) = read_tables(paste)
    assert (table.name, table.dice, rows_of(table)) == ("Weather", "1d10", WEATHER)


def test_a_numbered_list_on_a_page_is_a_table():
    (table,) = read_tables("<h2>Fear</h2><ol><li>Gasps<li>Runs</ol>")
    assert (table.name, rows_of(table)) == ("Fear", [("1", "Gasps"), ("2", "Runs")])


def test_extra_columns_follow_the_text_under_their_headings():
    (table,) = read_tables("Roll\tFind\tWorth\n1\tA ring\t20\n2\tA boot\t")
    assert rows_of(table) == [("1", "A ring. Worth: 20"), ("2", "A boot")]


@pytest.mark.parametrize(
    "paste",
    ["1 Ash 3 Clay\n2 Bone 4 Dust", "d4\tFind\td4\tFind\n1\tAsh\t3\tClay\n2\tBone\t4\tDust"],
)
def test_halves_that_are_printed_side_by_side_are_one_table(paste):
    assert [row.text for row in read_tables(paste)[0].rows] == ["Ash", "Bone", "Clay", "Dust"]


def test_short_tables_without_full_stops_are_split_too():
    tables = read_tables("Loot\n1 Ash\n2 Bone\nMood\n1 Calm\n2 Cross\n\nLoot\n1 Clay\n2 Dust")
    assert [(it.name, it.rows[-1].text) for it in tables] == [
        ("Loot", "Bone"),
        ("Mood", "Cross"),
        ("Loot 2", "Dust"),
    ]


@pytest.mark.parametrize(
    ("paste", "fault"),
    [
        ("1-4 Low.\n7-10 High.", "There is a gap: no row has 5-6."),
        ("1-5 Low.\n5-10 High.", "Rows 1-5 and 5-10 overlap."),
        ("1\tLow\n2\t", "Row 2 has no text."),
    ],
)
def test_a_fault_is_named(paste, fault):
    assert read_tables(paste)[0].faults == [fault]


def test_a_range_that_a_spreadsheet_made_into_a_date_is_pointed_out():
    (table,) = read_tables("Roll\tSky\n01-May\tClear\n6\tWind\n7\tRain")
    assert "date" in table.remarks[0]


@pytest.mark.parametrize(
    ("rows", "dice"),
    [("2-7|8-12", "2D"), ("1-3|4-6", "1D"), ("01-60|61+", "1d100"), ("00-49|50-99", "1d100-1")],
)
def test_dice_are_proposed_from_the_rows(rows, dice):
    (table,) = read_tables("\n".join(f"{each} Text." for each in rows.split("|")))
    assert table.dice.replace("d6", "D") == dice


def test_text_without_rows_is_refused():
    with pytest.raises(Refused, match="holds no table"):
        read_tables("Nothing but words.")


_PIECES = ["1", "2", "3-5", "10+", "00", " ", "\n", "\n", "\t", "Word", "low.", "-", "|", '"', "# "]


@given(st.lists(st.sampled_from([*_PIECES, "Table 1: A", "Roll", "\xad", ",", "=>"]), max_size=40))
def test_any_text_is_read_or_refused(pieces):
    try:
        tables = read_tables("".join(pieces))
    except Refused:
        return
    assert all(table.rows for table in tables)


def test_a_table_that_is_pasted_again_keeps_what_its_rows_do():
    drafts = TableDrafts(play('table Sky 1d10 "1-5 Hot. => tire" "6+ Cold. => kill"').tables)
    assert drafts.orders() == []
    (table,) = drafts.add(read_tables("Sky\n1-5 Very hot.\n6-10 Mild."))
    assert [each.rows for each in drafts.orders()] == [("1-5 Very hot. => tire", "6-10 Mild.")]
    assert "kill" in table.remarks[-1]


def test_an_import_never_replaces_the_campaigns_own_table():
    source = play('table Sky 1d10 "1+ Hot."', 'table Sea 1d10 "1+ Wet."', "define dizzy lasts=1h")
    rules = shared_rules(source, play('table Sky 1d10 "1+ Cold."'))
    assert (str(rules), len(rules.remarks)) == ("1 definition and 1 table", 1)


def test_the_totals_are_found_among_other_columns_of_numbers():
    (table,) = read_tables("Worth\tRoll\tFind\n20\t1\tA ring\n\n90\t2\tA boot")
    assert rows_of(table) == [("1", "A ring. Worth: 20"), ("2", "A boot. Worth: 90")]


def test_a_row_without_a_total_is_pointed_out_and_not_taken_for_headings():
    (table,) = read_tables("From\tTo\tSky\nn/a\t5\tClear\n6\t9\tWind\n10\t10\tRain")
    assert "Clear" in " ".join(table.remarks)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("The target is Stunned for 2 Rounds.", 'afflict stunned lasts="2 rounds"'),
        ("He is unconscious for 1d5 Rounds.", 'afflict knocked-out lasts="1d5 rounds"'),
        ("He is knocked Prone and takes one level of Fatigue.", "afflict prone; tire 1"),
        ("He catches fire. He suffers Blood Loss.", "afflict on-fire; afflict blood-loss"),
        ("She gains 1d5 Insanity Points.", "counter Insanity +1d5"),
        ("She gains 2 Corruption Points. If she runs, she dies.", "counter Corruption +2"),
        ("The target is cut in two and dies.", "kill"),
        ("He must test Toughness or suffer Blood Loss.", ""),
        ("He isn't Stunned for 1 Round.", ""),
        ("There is a 20% chance that he dies.", ""),
        ("Anyone close is knocked Prone.", ""),
        ("He dies in 1d5 Rounds.", ""),
        ("The wind dies.", ""),
        ("He removes 1 level of Fatigue.", ""),
    ],
)
def test_lines_are_proposed_only_from_plain_words(text, lines):
    drafts = TableDrafts({})
    drafts.propose(drafts.add(read_tables(f"Harm\n1+ {text}")), ["rt"])
    assert drafts.tables[0].rows[0].lines == lines
    assert not drafts.faults_of(drafts.tables[0])


@pytest.mark.parametrize("footer", ["IX: Hard Knocks 255", "256 IX: Hard Knocks", "Road Book 25"])
def test_a_pages_footer_is_left_out_with_a_remark(footer):
    (table,) = read_tables(f"Harm\n1 Ow.\n2 Ouch.\n{footer}\n3 Oh.\n4+ No.\n{footer}")
    assert [row.text for row in table.rows] == ["Ow.", "Ouch.", "Oh.", "No."]
    assert footer in table.remarks[0]


def test_what_a_row_cannot_do_is_pointed_out_and_not_proposed():
    drafts = TableDrafts({})
    (table,) = drafts.add(read_tables("Harm\n1+ He falls prone and takes 1d5 levels of Fatigue."))
    drafts.propose([table], ["rt"])
    assert table.rows[0].lines == "afflict prone"
    assert "1d5" in table.remarks[0]


def test_the_amount_per_degree_is_read_from_above_the_rows():
    (table,) = read_tables("Fright\nRoll and add 10 for every degree of failure.\n1+ Pale.")
    assert table.per_degree == "10"


@pytest.mark.parametrize(
    ("text", "is_tables"),
    [
        (BOOK, True),
        ("No.\tName\tWounds\n1\tIsa\t10\n2\tJory\t12", False),
        (
            f"Thug\nWS BS S T Ag Int Per WP Fel\n30 30 30 30 30 30 30 30 30\nWounds: 9\n{BOOK}",
            False,
        ),
        ("Only words.", False),
    ],
)
def test_tables_are_told_from_characters(text, is_tables):
    assert holds_only_tables(Paste(text)) == is_tables


@pytest.mark.parametrize(
    ("game", "text", "lines"),
    [
        ("aif", "1D damage", "hit 1D"),
        ("aif", "Shrapnel: 2D+1 damage and bleeding.", "hit 2D+1; afflict bleeding"),
        ("aif", "A deep cut. Bleeding.", "afflict bleeding"),
        ("aif", "Take 3 points of damage, and start bleeding badly.", "hit 3; afflict bleeding"),
        ("aif", "The bleeding stops. Bleeding ends.", ""),
        ("aif", "Your next shot does +1D damage.", ""),
        ("aif", "1D damage to the weapon.", ""),
        ("aif", "Duck or take 1D damage.", ""),
        ("d6", "He takes 4D damage and is bleeding.", "hit 4D"),
        ("rt", "He takes 1d10 damage.", "hit 1d10"),
        ("rt", "He takes 1d10 Toughness damage.", ""),
    ],
)
def test_damage_is_proposed_and_so_is_bleeding_where_the_game_has_it(game, text, lines):
    drafts = TableDrafts({})
    drafts.propose(drafts.add(read_tables(f"Harm\n1-3 Ow.\n4+ {text}")), [game])
    assert drafts.tables[0].rows[1].lines == lines
    assert not drafts.faults_of(drafts.tables[0])
