"""The manual keeps up with the program, and its examples are true."""

import re
from pathlib import Path

import pytest

from tests.scenario_player import play_scenario
from tests.support import do
from tests.test_scenarios import RULE_IDS
from tracker.language import verbs
from tracker.rules.engine import PARTS
from tracker.rules.model import limits
from tracker.rules.queries import report
from tracker.rules.systems import SYSTEMS, TABLE_OPTIONS, fields_of
from tracker.rules.wording import entry_text

ROOT = Path(__file__).parents[1]
PAGES = {file.stem: file.read_text(encoding="utf-8") for file in sorted(ROOT.glob("docs/*.md"))}
GAME_PAGES = {"d6": "star-wars-d6", "rt": "rogue-trader", "aif": "aif"}
WORKED_EXAMPLES = [
    pytest.param(story, script, id=f"{name}: {story[:40]}")
    for name, text in PAGES.items()
    for story, script in re.findall(r"\*\*Example\.\*\* (.*?)<!-- play\n(.*?)-->", text, re.DOTALL)
]
COMMAND_EXAMPLES = re.findall(r"Example: `(.*)`", PAGES["commands"])

RULE_MARK = re.compile(r"\*\* <sup>(?:source|book|ruling) ([^<]+)</sup>")
RULES_ON_TWO_PAGES = ("G3", "G8", "G9")

CAST = (
    'add Kael rt fate=2 wounds=20 damage=4 temporary=1 weapons="Lasgun (100m; S/3/-; 1d10+3 E)"',
    "add Bo rt medicae=40",
    "add Ork rt role=foe count=3",
    "add Tavi d6 fatigue=severe character-points=5 force-points=1",
    "add Oru d6",
    "add Skiff d6 kind=vehicle role=npc",
    "add Ivo aif",
    "set Kael food=no water=no",
)
FAILED_TEST = ("option dice=table", "test Kael agility", "roll 90")
HALTED_TRIP = ("timer Storm 1h", "travel Bo 2d")
POISONED = ("afflict Kael poisoned mod=-10",)
BEFORE_THE_EXAMPLE = {
    "ungroup": ("group Bo scouts",),
    "back": ("aside Bo",),
    **dict.fromkeys(("unkeep", "summon"), ('keep "Ork 1"',)),
    "redo": ("undo",),
    "cancel": ("timer Air 1h",),
    **dict.fromkeys(("continue", "stop", "resume", "abandon"), HALTED_TRIP),
    "rise": ("sleep Kael",),
    **dict.fromkeys(("roll", "adjust"), FAILED_TEST[:2]),
    "decline": ("option dice=table", "attack Bo Kael", "roll 5"),
    **dict.fromkeys(("amend", "spend"), FAILED_TEST),
    **dict.fromkeys(
        ("turn", "initiative", "autofight", "peace", "withdraw", "surprise"), ("fight",)
    ),
    "leave": ("board Oru Skiff",),
    "begin": ("prepare Ambush Ork",),
    "wake": ("tire Kael 4",),
    "ease": ("exert Tavi every=1h",),
    **dict.fromkeys(("alter", "cure"), POISONED),
    **dict.fromkeys(("draw", "untable"), ('table Shock 1d100 "1+ Startled."',)),
    "undefine": ("define crash mod=-20",),
    **dict.fromkeys(("stabilize", "bacta"), ("set Oru wound=mortally-wounded",)),
    "hospital": ("set Kael temporary=0", "tire Kael 4 permanent"),
    "burn": ("kill Kael",),
}


def numbers_in(text):
    return set(re.findall(r"\d+", text))


@pytest.mark.parametrize(("story", "script"), WORKED_EXAMPLES)
def test_a_worked_example_plays_out_as_it_is_told(campaign, story, script):
    play_scenario(campaign, script.splitlines())
    journal = " ".join(map(entry_text, campaign.snapshot.journal))
    assert numbers_in(story) <= numbers_in(script) | numbers_in(journal)


def test_no_worked_example_lacks_its_script():
    assert sum(text.count("**Example.**") for text in PAGES.values()) == len(WORKED_EXAMPLES)
    assert sum(text.count("<!-- play") for text in PAGES.values()) == len(WORKED_EXAMPLES)


def test_every_verb_has_an_example():
    assert {line.split()[0] for line in COMMAND_EXAMPLES} == verbs().keys()


@pytest.mark.parametrize("line", COMMAND_EXAMPLES)
def test_the_example_of_a_command_does_something(campaign, home, line):
    def state():
        return campaign.snapshot, [each.read_bytes() for each in home.glob("library.json")]

    do(campaign, *CAST, *BEFORE_THE_EXAMPLE.get(line.split()[0], ()))
    before = state()
    do(campaign, line)
    assert state() != before


def test_every_rule_is_explained_once_with_its_source():
    explained = ", ".join(RULE_MARK.findall("".join(PAGES.values()))).split(", ")
    assert sorted(explained) == sorted([*RULE_IDS, "P3", *RULES_ON_TWO_PAGES])


@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if RULE_MARK.search(text)])
def test_a_page_explains_its_marks_before_the_first_and_keeps_ids_out_of_sentences(name):
    assert "small mark" in RULE_MARK.split(PAGES[name])[0]
    in_brackets = re.findall(r"[(,] ?([A-Z]\d+)\)", PAGES[name])
    assert set(in_brackets) & RULE_IDS <= {"F1", "F2", "F3", "F4", "F5"}  # Those are keys too.


def test_every_part_of_a_command_is_described():
    usages = " ".join(usage for verb in verbs().values() for usage in verb.usages)
    parts = set(re.findall(r"[\w-]+=", usages))
    assert {it for it in parts if it not in PAGES["commands"]} == set()


def test_every_limit_is_in_the_table_of_limits():
    table = re.findall(r"\d[\d,]*\d", PAGES["commands"].partition("## Limits")[2])
    stated_with_their_commands = ("RECOVERY_DAYS", "ROUNDS_PLAYED_OUT")
    names = set(filter(str.isupper, vars(limits))) - {"DAMAGE", *stated_with_their_commands}
    assert {it for it in names if f"{getattr(limits, it):,}" not in table} == set()


def test_every_part_of_a_condition_is_described():
    assert [it for it in PARTS if not re.search(f"`{it}[`=]", PAGES["conditions"])] == []


def test_every_key_of_the_json_is_described(campaign):
    shown = report(do(campaign, *CAST).world)
    keys = {*shown, *(key for each in shown["characters"] for key in each)}
    described = PAGES["commands"].partition("## JSON")[2]
    assert {it for it in keys if f"`{it}`" not in described} == set()


@pytest.mark.parametrize("game", GAME_PAGES)
def test_a_games_page_has_its_fields_and_options(game):
    text = PAGES[GAME_PAGES[game]] + PAGES["campaign"]
    assert [it.name for it in fields_of(SYSTEMS[game]) if f"`{it.name}`" not in text] == []
    for option in (*TABLE_OPTIONS, *SYSTEMS[game].options):
        row = (f"| `{option.name}` | `{option.default}` |", f"| {option.label} |")
        assert re.search(".*".join(map(re.escape, row)), text), option.name


@pytest.mark.parametrize(
    "file", [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))], ids=lambda it: it.name
)
def test_every_link_leads_somewhere(file):
    for name, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", file.read_text("utf-8")):
        target = file.parent / (name or file.name)
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").casefold())
            assert anchor in [re.sub(r"[^\w -]", "", it).replace(" ", "-") for it in headings]
