import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import play
from tracker.amending import Amend, Spend
from tracker.language import completions, parse_line, verbs
from tracker.rules.engine import Note, Remove, all_actions, apply, write_line
from tracker.rules.model import countdown, duration_in_brief, read_time, write_time
from tracker.rules.systems import SYSTEMS, all_options, fields_of
from tracker.rules.text import Refused
from tracker.store import Keep, Redo, Summon, Undo, Unkeep

WORLD = play(
    "add Boric d6",
    "add Bo rt groups=Scouts",
    'add "Voss, Kael" rt role=npc',
    'add "Jax ""Lucky"" O\'Orr" aif',
    'add "=1+1" aif',
)


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("30s", 30),
        ("2r", 10),
        ("1h30m", 5400),
        ("2 hours", 7200),
        ("1.5H", 5400),
        ("1 day, 2 min", 86520),
    ],
)
def test_times(text, seconds):
    assert read_time(text) == seconds == read_time(write_time(seconds))


@pytest.mark.parametrize(
    ("who", "ids"),
    [
        ("bo", (2,)),
        ("BOR", (1,)),
        ("Bo, Boric", (1, 2)),
        ("party", (1, 2, 4, 5)),
        ('"Voss, Kael",Scouts', (2, 3)),
        ("“Voss, Kael”", (3,)),
        ('"=1+1"', (5,)),
    ],
)
def test_who(who, ids):
    assert parse_line(WORLD, f"remove {who}").character_ids == ids


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hti Boric 3", 'Did you mean "hit"'),
        ("hit Borik 3", 'Did you mean "Boric"'),
        ("hit B 3", "could be Boric or Bo"),
        ("hit Boric", "Damage is missing"),
        ("hit Boric 3 scael=walker", 'Did you mean "scale"'),
        ("exert Boric dificult", 'Did you mean "difficult"'),
        ("set Bo toughnes=3", 'Did you mean "toughness"'),
        ("add Zed d6 stamina=lots", '"lots" is not a die code'),
        ("add Zed d6 kind=droid fatigue=light", "Only beings tire"),
        ("add Zed aif base=5 stamina=9", "disagree"),
        ("add boric rt", "is taken"),
        ("add all rt", "already means several"),
        ("add Mr Smith rt", "double quotes"),
        ('add "Zed d6', "not closed"),
        ("wait -5m", "negative time"),
        ("wait 5", "not a time"),
        ("stores water=1,500", "two ways"),
        ("stage Boric Pilot 3", "Star Wars D6 rules"),
        ("note \x00", "not text"),
    ],
)
def test_a_refusal_names_its_cause(line, cause):
    with pytest.raises(Refused, match=cause):
        apply(WORLD, parse_line(WORLD, line))


@pytest.mark.parametrize(
    ("line", "who"),
    [
        ("hit 12", (2,)),
        ("rest 1h", (2,)),
        ("test agility", (2,)),
        ("tire", (2,)),
        ("tire Bori", (1,)),
        ("hit Boric 3", (1,)),
    ],
)
def test_a_line_with_no_who_means_the_selection(line, who):
    assert parse_line(WORLD, line, selection=(2,)).character_ids == who


def test_a_note_is_kept_as_typed():
    assert parse_line(WORLD, 'note He said "no", x=1') == Note('He said "no", x=1')


def test_any_name_can_be_written_as_a_line_and_read_back():
    for who in WORLD.characters:
        command = Remove((who.id,))
        assert parse_line(WORLD, write_line(WORLD, command)) == command


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("st", ["stop", "stores", "strain", "stand", "stabilize", "stim", "stage"]),
        ("hit Bo,V", ['"Voss, Kael"']),
        ("hit Boric 3 scale=s", ["speeder", "starfighter"]),
        ("set Bo tou", ["toughness="]),
        ("add Zed ", ["d6", "rt", "aif"]),
        ("add Zed aif kind=r", ["robot"]),
        ("option dice=", ["auto", "players", "table"]),
        ("afflict Bo na", ["nausea"]),
        ("forage Bo for=S", ["Scouts"]),
    ],
)
def test_completion(typed, offers):
    assert completions(WORLD, typed)[1] == offers


WORDS = [
    *verbs(),
    "Boric",
    "Bo",
    "all",
    "3D+2",
    "1d10",
    "-10",
    "0",
    "9" * 30,
    "1h",
    "every=",
    '"',
    ",",
    "=",
]
LINES = st.lists(st.sampled_from(WORDS) | st.text(max_size=6), max_size=5).map(" ".join)


@given(st.sampled_from(list(verbs())), LINES, st.sampled_from([(), (1, 2)]))
def test_any_line_gives_a_result_or_a_refusal(verb, rest, selection):
    line = f"{verb} {rest}"
    assert completions(WORLD, line, selection)[0] <= len(line)
    try:
        request = parse_line(WORLD, line, selection)
        assert (
            isinstance(request, Undo | Redo | Keep | Unkeep | Summon | Amend | Spend)
            or apply(WORLD, request).world
        )
    except Refused as refusal:
        assert str(refusal).isprintable()


FIELDS = [
    *(field for system in SYSTEMS.values() for field in fields_of(system)),
    *(
        argument
        for actions in all_actions().values()
        for each in actions
        for argument in each.arguments
    ),
    *all_options(),
]


@given(st.text(max_size=12) | st.text("0123456789dD+-.,/ hmsr²٣½;", max_size=12))
def test_any_text_is_read_or_refused_by_every_field(text):
    for field in FIELDS:
        try:
            value = field.kind.read(text)
        except Refused as refusal:
            assert str(refusal).isprintable()
        else:
            assert field.kind.read(field.kind.write(value)) == value


@pytest.mark.parametrize(
    ("typed", "field", "value"),
    [
        ("d6 armour=+1D", "armour", 3),
        ("d6 armour=+1D+2", "armour", 5),
        ("rt unnatural=x2", "unnatural", 2),
        ("rt unnatural=(×3)", "unnatural", 3),
        ('aif base=15 stages="Infantry +17, Infantry +27,Pilot+9; Cook 1"', "earned", 69),
        ('aif base=15 stages="Company 7, Infantry 27"', "earned", 42),
    ],
)
def test_values_are_read_as_the_books_print_them(typed, field, value):
    assert getattr(play(f"add Ana {typed}").characters[0], field) == value


@pytest.mark.parametrize("system", ["rt toughness=0", "aif"])
def test_damage_may_be_typed_as_a_sum(system):
    assert play(f"add Ana {system}", "hit Ana 5+4").characters[0].damage == 9


def test_a_name_in_curly_quotes_is_found_with_them_or_without():
    world = play('add "“Doc”" rt', "tire “Doc”", "tire Doc")
    assert world.characters[0].temporary == 2


def test_a_long_time_is_shown_without_the_odd_seconds_of_a_fight():
    assert duration_in_brief(read_time("5h59m55s")) == "6 hours"
    assert [countdown(read_time(each)) for each in ("2h5s", "1m5s")] == ["2 h", "1 min 5 s"]
