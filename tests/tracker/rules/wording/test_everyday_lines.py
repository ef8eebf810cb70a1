"""What the journal and the panels say of everyday orders."""

import pytest
from msgspec.structs import replace

from tests.support import play
from tracker.language import parse_line
from tracker.rules.engine import apply
from tracker.rules.model import fact
from tracker.rules.queries import history_line, row_choices, summarize
from tracker.rules.wording import entry_sentence, entry_text

PARTY = ("add Kell rt toughness=35 fate=2", "add Voss rt", "add Rhea d6", "add Tov d6")


def entries_of(*lines):
    world = play(*PARTY, *lines[:-1])
    return apply(world, parse_line(world, lines[-1])).entries


@pytest.mark.parametrize(
    ("lines", "sentence"),
    [
        (["option halts=no"], 'The house rule "Halt the clock for trouble" is now off.'),
        (["option game=rt"], 'The house rule "Game" is now "Rogue Trader".'),
        (["counter Kell XP 1", "counter Kell XP +500"], "Kell now has 501 XP (+500)."),
        (['counter Rhea "Character Points" 1'], "Rhea now has 1 Character Point"),
        (
            ['set Kell weapons="Gun (90m; S/3/10; 1d10+3 I)"', "counter Kell Gun 30"],
            "Kell now has 30 shots for Gun.",
        ),
        (["counter Kell Stims 1"], "Kell now has 1 Stim."),
        (["counter Kell Stress 1"], "Kell now has 1 Stress."),
        (["counter Kell Torches 1"], "Kell now has 1 Torch."),
        (["counter Kell Batteries 1"], "Kell now has 1 Battery."),
        (
            ['set Rhea weapons="Grenades (5D/3D)"', "counter Rhea Grenades 1"],
            "Rhea now has 1 Grenade.",
        ),
        (
            ['set Rhea weapons="Frag grenade (5D/3D)"', 'counter Rhea "Frag grenade" 2'],
            "Rhea now has 2 Frag grenades.",
        ),
        (["afflict Kell stunned lasts=2r"], "Kell is stunned for 2 rounds."),
        (["afflict Kell prone", "cure Kell prone"], "Kell is no longer prone."),
        (["afflict Kell nausea"], "Kell gains Nausea"),
        (["afflict Kell nausea", "cure Kell nausea"], "Kell no longer has Nausea."),
        (["set Kell toughness=40"], "Kell now has toughness 40 (was 35)."),
        (["set Kell name=Kael"], "Kael is the new name of Kell."),
        (["set Kell notes=Limps"], "Kell has new notes."),
        (["set Kell hidden=yes"], "Kell is hidden from the players."),
        (["set Kell water-ration=half"], "Kell is on half rations of water."),
        (["set Rhea scale=walker"], "Rhea is changed: scale character → walker."),
    ],
)
def test_an_everyday_order_is_told_in_plain_words(lines, sentence):
    assert entry_sentence(entries_of(*lines)[0]).startswith(sentence)


def test_first_aid_says_why_it_has_become_harder():
    tries = ("option dice=table", "set Tov wound=wounded", "treat Rhea for=Tov", "roll 2")
    assert "earlier attempt" not in entry_text(entries_of(*tries)[0])
    again = entries_of(*tries, *tries[2:])
    assert "(Moderate, after 1 earlier attempt)" in entry_text(again[0])


def test_only_a_sleeper_is_said_to_wake_tired():
    def outlook(*lines):
        world = play("add Kell rt bed=no", "tire Kell", *lines)
        return summarize(world, world.characters[0]).rest.outlook()

    assert outlook() == "Sleep would leave 1 level of fatigue: no bed."
    assert outlook("sleep Kell") == "They will wake with 1 level of fatigue: no bed."


def test_a_counters_history_has_only_the_edits_that_changed_it():
    kell = play(*PARTY).characters[0]
    (spent,) = entries_of("set Kell fate-spent=1")
    assert history_line(spent, kell, "Fate Points") == entry_sentence(spent)
    (tougher,) = entries_of("counter Kell Toughness 3", "set Kell toughness=40")
    assert history_line(tougher, kell, "Toughness") == ""


def test_a_counters_history_has_the_edits_that_format_3_saved():
    (entry,) = entries_of("set Rhea character-points=7")
    change = fact("change", label="Character Points", before="0", after="7")
    saved = replace(entry, fact=fact("edited", changes=(change,)))
    assert history_line(saved, play(*PARTY).characters[2], "Character Points").endswith("0 → 7.")


@pytest.mark.parametrize(("game", "is_offered"), [("rt", True), ("d6", False)])
def test_a_tables_row_offers_the_counters_of_the_campaigns_game(game, is_offered):
    choices = row_choices(play(f"option game={game}", f"add Kell {game}"), ())
    assert ("Insanity Points" in [each.label for each in choices]) == is_offered


@pytest.mark.parametrize("model", ["YT-1300", "X-wing", "AT-ST", "heavy pistol"])
def test_a_specialization_keeps_the_spelling_of_a_model(model):
    world = play(f'add Jo d6 skills="space transports: {model} 5D"')
    skills = summarize(world, world.characters[0]).status.skills
    assert f"Space transports: {model}" in [each.label for each in skills]
