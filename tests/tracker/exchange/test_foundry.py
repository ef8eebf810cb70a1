import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracker.rules.text.refusal import Refused

ACTORS = json.loads((Path(__file__).with_name("samples") / "actors.json").read_bytes())


def actor(toughness, key="toughness", items=(), **root):
    system = {"characteristics": {key: toughness}, **root}
    return json.dumps({"name": "Vex", "type": "npc", "system": system, "items": list(items)})


def test_actors_of_both_games_in_one_array(read):
    magos, bouncer = read(json.dumps(ACTORS), "actors.json").characters
    assert (magos.role, magos.ws, magos.toughness, magos.wounds_left) == ("pc", 33, 46, 10)
    assert (magos.temporary, magos.capacity) == (2, 7)
    assert (bouncer.role, bouncer.strength, bouncer.dexterity, bouncer.stamina) == (
        "npc",
        11,
        8,
        15,
    )


def test_json_lines_and_the_older_root_read_the_same(read):
    lines = "\n".join(json.dumps(each) for each in ACTORS).replace('"system"', '"data"')
    assert read(lines, "actors.db").characters == read(json.dumps(ACTORS), "a.json").characters


def test_a_later_line_of_a_database_replaces_or_deletes_an_earlier_one(read):
    first, second = ACTORS
    lines = [
        first | {"_id": "a"},
        second | {"_id": "b"},
        first | {"_id": "a", "name": "Renamed"},
        {"_id": "b", "$$deleted": True},
    ]
    assert [who.name for who in read("\n".join(map(json.dumps, lines)), "a.db").characters] == [
        "Renamed"
    ]


WOUNDS = {"value": 4, "max": 12}


@pytest.mark.parametrize(
    ("document", "toughness", "wounds_left"),
    [
        (actor({"base": 30, "advance": 10}, wounds=WOUNDS), 40, 8),
        (actor({"base": 30, "advance": "expert"}, wounds=WOUNDS), 55, 8),
        (actor({"base": 30, "advance": 2, "modifier": -3}, wounds=WOUNDS), 37, 4),
        (actor("65 (+6)", "t", wounds="17"), 65, 17),
        (actor(45, "t", wounds=9), 45, 9),
        (actor({"value": 41}, resources={"wounds": WOUNDS, "fatigue": {"value": 1}}), 41, 4),
        (actor({"base": 30, "advances": 3}, "t", wounds={"value": 12, "max": 12}), 45, 12),
    ],
)
def test_each_shape_of_characteristics_and_wounds(read, document, toughness, wounds_left):
    (who,) = read(document, "actor.json").characters
    assert (who.toughness, who.wounds_left, who.unnatural) == (toughness, wounds_left, 1)


@pytest.mark.parametrize(
    "document",
    [
        actor("45 (+8)", "t"),
        actor({"base": 45, "advance": 0, "unnatural": 4}),
        actor({"base": 45, "advance": 0, "modifier": 0, "unnatural": 2}),
        actor(45, items=[{"name": "Unnatural Toughness (x2)", "type": "trait"}]),
    ],
)
def test_unnatural_toughness_is_a_multiplier_and_is_told(read, document):
    intake = read(document, "actor.json")
    assert intake.characters[0].toughness_bonus == 8
    assert any("Unnatural Toughness is ×2" in each for each in intake.assumed)


@pytest.mark.parametrize(
    "system",
    [
        {"hull": {"value": 60}},
        {"abilities": {"str": {"value": 16}}, "attributes": {"hp": {"value": 9}}},
        {"characteristics": {"t": {"initial": 30, "advances": 5, "value": 35}, "dex": {}}},
    ],
)
def test_a_ship_or_an_actor_of_another_game_is_refused_by_name(read, system):
    intake = read(json.dumps([{"name": "Stranger", "system": system}, ACTORS[0]]), "a.json")
    assert len(intake.characters) == 1
    assert intake.unused[0].startswith("Stranger has n")


def test_a_bad_value_is_named(read):
    assert read(actor({"base": "high"}), "a.json").faults == [
        'Vex: toughness.base: "high" is not a whole number.'
    ]


def test_broken_json_is_named_by_line(read):
    with pytest.raises(Refused, match="line 2"):
        read('{"name": "Vex",\n"system": }', "a.json")


KEYS = st.sampled_from(
    [
        "base",
        "advance",
        "advances",
        "modifier",
        "value",
        "max",
        "mod",
        "unnatural",
        "name",
        "type",
        "system",
        "wounds",
    ]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-99, 10**6) | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=8,
)


@given(JSON, JSON, JSON)
def test_any_json_gives_characters_or_a_reason(read, score, wounds, items):
    roots = (
        {"characteristics": {"t": score}, "wounds": wounds},
        {"attributes": {"str": score, "agi": wounds}},
        score,
    )
    intake = read(
        json.dumps([{"name": "Vex", "system": root, "items": items} for root in roots]), "a.json"
    )
    assert len(intake.characters) + len(intake.unused) + len(intake.faults) == len(roots)
