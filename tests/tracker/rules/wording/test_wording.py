"""Facts, and the phrases that put them into words."""

import ast
import re
from pathlib import Path
from string import Formatter

import msgspec

from tests.random_play import ATTACKS, DEFINING, PARTY, random_game
from tests.support import play
from tracker.language import parse_line
from tracker.rules.engine import apply
from tracker.rules.model import Entry, Roll, fact
from tracker.rules.wording import PHRASES, describe_sum, entry_text, say, shared_sentence
from tracker.rules.wording.phrases import Phrase
from tracker.store.packing import Packed

SOURCE = [
    ast.parse(each.read_bytes()) for each in Path(__file__).parents[4].glob("tracker/**/*.py")
]
NODES = [node for tree in SOURCE for node in ast.walk(tree)]
VOCABULARIES = tuple(
    f"{name}." for phrase in PHRASES.values() for name in re.findall(r":@([\w.]+)", phrase.singular)
)


def placeholders(template):
    for _, name, spec, _ in Formatter().parse(template):
        if name:
            yield name
            yield from placeholders(spec)


def test_every_fact_that_the_code_makes_has_a_phrase_and_all_its_values():
    checked = 0
    for call in (node for node in NODES if isinstance(node, ast.Call)):
        name = ast.unparse(call.func)
        place = {"fact": 0, "context.record": 1, "context.alarm": 1}.get(name)
        if place is None or any(keyword.arg is None for keyword in call.keywords):
            continue
        kinds = call.args[place]
        for kind in (kinds.body, kinds.orelse) if isinstance(kinds, ast.IfExp) else (kinds,):
            if isinstance(kind, ast.Constant):
                given = {
                    "actor",
                    "cause",
                    "unfinished",
                    *(["times"] if kind.value == "rt.level-gained" else []),  # A card adds it.
                    *(keyword.arg for keyword in call.keywords),
                }
                assert set(placeholders(PHRASES[kind.value].singular)) <= given, kind.value
                checked += 1
    assert checked > 200


def test_no_phrase_is_left_over():
    texts = {node.value for node in NODES if isinstance(node, ast.Constant)}
    words = {kind for kind in PHRASES if kind.startswith(VOCABULARIES)}
    assert PHRASES.keys() - words <= texts
    endings = {each.rpartition(".")[2] for each in texts if isinstance(each, str)}
    conditions = (Path(__file__).parents[4] / "resources/conditions.txt").read_text("utf-8")
    endings |= set(re.findall(r"^define (\S+)", conditions, re.MULTILINE))
    assert {kind.rpartition(".")[2] for kind in words} <= endings


def test_every_entry_of_random_play_can_be_saved_and_put_into_words():
    for seed in range(25):
        *_, (_, snapshot) = random_game(seed, 60)
        entries = tuple(snapshot.journal)
        assert Packed.of(entries).read(tuple[Entry, ...]) == entries
        for entry in entries:
            assert not set(entry_text(entry)) & set("{}[]|"), entry


def fights():
    """Return the entries about dice in a few games, without those that quote the GM's orders."""
    journals = (list(random_game(seed, 70, extra=ATTACKS))[-1][1].journal for seed in range(9))
    return tuple(entry for journal in journals for entry in journal if entry.rolls)


def test_rewording_the_phrases_changes_what_a_saved_journal_says_and_not_what_is_saved(monkeypatch):
    entries = fights()
    saved = Packed.of(entries)
    for kind, phrase in PHRASES.items():
        # This keeps only the values, with a mark for the words between them.
        template = "".join(
            f"~{{{name}:{spec}}}" if name and spec[:1] not in ("?", "!") else "~"
            for _, name, spec, _ in Formatter().parse(phrase.singular)
        )
        monkeypatch.setitem(PHRASES, kind, Phrase(template, template, phrase.follows_names))
    assert fights() == entries
    rolls = [each.roll for entry in saved.read(tuple[Entry, ...]) for each in entry.rolls]
    assert len({term.key for roll in rolls for term in roll.terms}) > 15
    for roll in rolls:
        words = re.findall("[A-Za-z]{3,}", say(msgspec.structs.replace(roll, basis=None).working))
        names = re.findall("[A-Za-z]+", " ".join(str(term.detail) for term in roll.terms))
        assert set(words) <= set(names), roll


def test_a_roll_and_its_result_are_saved_as_keys_and_names():
    entries = fights()
    names = {each.name for entry in entries for each in entry.subjects}
    names |= {"Gun", "Maul", "Sword", "Frag", "Torch", "Zeal", "Grudge", "Rage", "Wary"}
    tables = play(*PARTY, *DEFINING).tables.values()
    names |= {each.name for each in tables} | {it.text for each in tables for it in each.rows}
    saved = msgspec.json.encode([(each.fact, each.rolls) for each in entries if each.subject])
    texts = set(re.findall(r'"([^"]*)"', saved.decode())) - names
    assert {"very-easy", "tie-grazes", "toughness"} <= texts
    assert not {each for each in texts if re.search("[A-Z][a-z]|[a-z] [a-z]", each)}


def test_a_roll_that_was_saved_in_words_reads_as_it_did():
    saved = {
        "character_id": 1,
        "purpose": "test",
        "reason": {"kind": "d6.check"},
        "dice": {"count": 2},
        "target": 16,
        "basis": {
            "kind": "d6.pool",
            "values": {"parts": ["Blaster", "fire control"], "dice": "5D"},
        },
        "terms": [[-2, "heavy fatigue", False], [-1, "vehicle ionized", False]],
        "difficulty": "6 + full dodge",
    }
    assert describe_sum(msgspec.convert(saved, Roll)) == (
        "Blaster and fire control 5D, −2D heavy fatigue, −1D vehicle ionized: 2D; "
        "needs 16 or more (6 + full dodge)"
    )


def test_an_entry_holds_data_and_can_be_said_of_several():
    world = play("add Ana rt", "add Bo rt")
    (entry,) = apply(world, parse_line(world, "drain Ana agility 5")).entries
    assert entry.fact == fact("rt.drained", trait="agility", before=30, after=25)
    assert shared_sentence(entry, "Both", plural=True) == "Both lose Agility: 30 → 25."


def test_a_users_text_is_never_taken_for_a_template():
    name = "{0} [a|b] {x:?}"
    assert say(fact("timer-rings", name=name)) == f"It is time: {name}."
    assert say(fact("at-least", target=3, difficulty=name)) == f"3 or more ({name})"
