"""A rule system that the rest of Winded has never heard of."""

import json

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from tests.support import forget_the_games_verbs
from tracker.rules.model import HOUR, Character, Dice, Purpose, Roll, fact
from tracker.rules.spec import (
    Action,
    Argument,
    Choice,
    Event,
    FatigueRules,
    Field,
    Gauge,
    Option,
    RuleSystem,
    Status,
    Trouble,
    Whole,
)
from tracker.rules.systems import SYSTEMS
from tracker.rules.wording import PHRASES
from tracker.rules.wording.phrases import Phrase
from ui.main import main


class Sailor(Character, frozen=True, kw_only=True):
    queasy: int = 0
    soaked: int = 0


def sail(context, who):
    needed = 4 if context.options[SEA] == "calm" else 6
    steady = context.check(Roll(who.id, Purpose.TEST, fact("sea.legs"), Dice(1), needed))
    context.record(who, "sea.steady" if steady else "sea.sick")
    return who if steady else replace(who, queasy=min(3, who.queasy + 1))


def ease(context, who):
    context.record(who, "sea.better")
    return replace(who, queasy=who.queasy - 1)


def drench(context, who, waves):
    context.record(who, "sea.sick", harm="soaked")
    return replace(who, soaked=who.soaked + waves)


SPIN = Action("spin", "Spin", "Add a level.", lambda context, who: replace(who, queasy=1))
DRENCH = Action(
    "drench",
    "Drench",
    "Send waves over them.",
    drench,
    (Argument("waves", "Waves", Whole(), is_damage=True),),
    tab="Damage",
)
SEA = Option("sea", "The sea", Choice(("calm", "rough")), default="calm", rule="Q1")
EASING = Event(0, ease, lambda context, who: "a calmer stomach", restful=True)
SEASICKNESS = RuleSystem(
    key="sea",
    label="Seasickness",
    sheet=Sailor,
    fields=(Field("queasy", "Queasiness", Whole(0, 3)),),
    options=(SEA,),
    actions=(Action("sail", "Sail", "Roll for sea legs.", sail), SPIN, DRENCH),
    fatigue=FatigueRules(SPIN, lambda who: "queasy" if who.queasy else "none"),
    status=lambda context, who: Status(
        headline=(Trouble("green"),) if who.queasy else (),
        healthy_word="steady",
        gauges=(
            Gauge(
                "Queasiness", str(who.queasy), who.queasy, 3, "warn", lambda n: {"queasy": str(n)}
            ),
        ),
        report={"queasy": who.queasy, "soaked": who.soaked},
    ),
    shape=lambda who: "fatigued" if who.queasy else "fresh",
    vitals=lambda who: (who.queasy / 3, 1),
    schedule=lambda context, who: (
        [(who.next_repeat(who.rest.since, HOUR, 0), HOUR, EASING)]
        if who.queasy and who.resting
        else []
    ),
)


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(SYSTEMS, SEASICKNESS.key, SEASICKNESS)
    monkeypatch.setitem(PHRASES, "sea.legs", Phrase.parse("Sea legs", follows_names=False))
    for kind, words in {
        "steady": "[keeps|keep] lunch down",
        "sick": "[turns|turn] green",
        "better": "[feels|feel] better",
    }.items():
        monkeypatch.setitem(PHRASES, f"sea.{kind}", Phrase.parse(words, follows_names=True))
    forget_the_games_verbs()
    yield
    forget_the_games_verbs()


def test_it_is_in_the_editor_the_roster_and_the_panel(gm):
    dialog = gm.press("a").dialog()
    dialog.system.setCurrentText("Seasickness")
    next(each for each in dialog.fields.editors if each.field.name == "queasy").text = "2"
    gm.type("Ishmael").press("Return").back().press("r")
    assert [gm.cell(0, column) for column in (2, 4)] == [
        "Queasiness: 2",
        "1 h · A calmer stomach",
    ]
    assert gm.press("u")["Ishmael"]["queasy"] == 0
    gm.given("option dice=table").open_form("Sheet", "sail").go()
    assert "50% chance" in gm.cards


def test_the_keys_for_damage_and_fatigue_use_its_own_verbs(gm):
    gm.given("add Ishmael sea")
    assert gm.press("f")["Ishmael"]["queasy"] == 1
    assert gm.type("7").press("Return")["Ishmael"]["soaked"] == 7
    assert gm.given("amend Ishmael 4 damage")["Ishmael"]["soaked"] == 4


def test_it_gets_effects_with_no_code_of_its_own(gm):
    gm.given("add Ishmael sea", 'afflict Ishmael drunk mod=-2 lasts=1h then="afflict knocked-out"')
    assert [gm.cell(0, column) for column in (3, 4)] == [
        "−2",
        "Drunk · 1 h",
    ]
    assert gm.given("wait 1h")["Ishmael"]["state"] == "unconscious"
    assert gm.given("wake Ishmael", "kill Ishmael")["Ishmael"]["state"] == "dead"


def test_it_is_on_the_command_line_the_sheet_and_the_forecast(path, tmp_path, capsys, qapp):
    def winded(command, *arguments):
        assert main([command, str(path), *arguments]) == 0
        return capsys.readouterr().out

    assert "Ishmael is added" in winded("do", "add Ishmael sea", "option sea=rough")
    assert json.loads(winded("show", "--json"))["characters"][0]["queasy"] == 0
    winded("sheet", str(tmp_path / "sea.pdf"), "--reference")
    assert "Queasiness 0" in " ".join(
        PdfReader(tmp_path / "sea.pdf").pages[0].extract_text().split()
    )
    played = json.loads(winded("forecast", "--json", "--runs=300", "--seed=1", "sail all"))
    assert played["characters"][0]["ending"]["fatigued"] == pytest.approx(5 / 6, abs=0.07)
