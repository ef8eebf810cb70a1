"""Each kind of card, for the GM and for the players."""

import pytest

from tracker.results import ResultCard, entries_in_full, latest_entries
from tracker.rules.model import Act

RT = (
    "add Kell rt wounds=10 fate=2",
    "add Voss rt wounds=10 reacts=no",
    'add Ork rt role=foe count=3 bs=40 reacts=no weapons="Shoota (60m; S/3/10; 1d10+4 I)"',
)
D6 = (
    'add Rhea d6 character-points=3 weapons="grenade (5D/3D)"',
    "add Tov d6",
    "add Trooper d6 role=foe count=3 reacts=no",
)
AIF = ("add Gro aif", 'add Bot aif role=foe weapons="laser (2D)"')


def drawn(card):
    """Return a card as lines. `[9]` can be changed, `!` is harm, and `(Kell)` can be folded."""

    def cells(them):
        return " ".join(f"[{it.text}]" if it.roll else it.text for it in them)

    def line(it):
        return f"{'!' if it.tone == 'bad' else ''}{it.text} {cells(it.rolls)}".strip()

    def row(it):
        name = f"({it.name})" if it.is_quiet else it.name
        outcome = "; ".join(f"!{each.text}" if each.is_harm else each.text for each in it.outcome)
        return " | ".join((name, *map(cells, it.cells), outcome))

    columns = [" | ".join(card.columns)] if card.columns else []
    headline = f"{card.kind}: {line(card.headline)}"
    return [headline, *columns, *map(row, card.rows), *map(line, card.notes)]


def keys(card):
    return [each.key for each in card.next_steps]


def test_one_attack_has_its_roll_in_the_headline_and_a_row_for_its_target(game):
    card = game.given(*RT).order('attack "Ork 1" Kell', 35, 90, 9).card()
    assert drawn(card) == [
        "attack: Ork 1 hits Kell [35]",
        "Dodge | Damage",
        "Kell | [90] | [9] | !Wounds 10 → 4",
    ]
    assert drawn(game.players_card()) == ["hit: Kell is hurt", "Kell | !Wounds 10 → 4"]


def test_a_cell_names_its_roll_and_a_point_is_offered_on_the_failed_dodge(game):
    card = game.given(*RT).order('attack "Ork 1" Kell', 35, 90, 9).card()
    (dodge,), (damage,) = card.rows[0].cells
    assert (damage.dice, damage.roll.entry - game.since, damage.roll.place) == (
        "Damage 9 (1d10+4)",
        3,
        0,
    )
    assert (keys(card), card.next_step("spend").rolls) == (["spend"], (dodge.roll,))


def test_a_dodged_attack_has_a_quiet_row(game):
    assert drawn(game.given(*RT).order('attack "Ork 1" Kell', 35, 10).card()) == [
        "attack: Kell avoids the attack by Ork 1 [35]",
        "Dodge",
        "(Kell) | [10] | Avoids 1 hit",
    ]
    assert drawn(game.players_card()) == ["plain: Kell dodges 1 hit 10"]


def test_an_attack_in_aif_has_the_duck_and_the_test_to_stay_conscious(game):
    assert drawn(game.given(*AIF).order("attack Bot Gro", 5, 9, 12, 11).card()) == [
        "attack: Bot attacks: Gro goes down [9]",
        "Duck | Damage | Test",
        "Gro | [5] | [12] | [11] | !Unconscious; !Stamina 10 → −2; Test needed 5 or less",
    ]
    assert drawn(game.players_card()) == [
        "hit: Gro goes down",
        "Duck | Test",
        "Gro | 5 | 11 | !Unconscious; !Stamina 10 → −2; Test needed 5 or less",
    ]


def test_a_volley_has_the_gravest_row_first_and_notes_for_a_critical_hit_and_a_jam(game):
    card = game.given(*RT).order("attack Ork Kell,Voss mode=full", 88, 45, 10, 11, 99).card()
    assert drawn(card) == [
        "attack: 3 Orks attack: Voss is hurt",
        "Roll | Hits | Damage",
        "Voss | [45] | 2 | [10] [11] | !Wounds 10 → 0 and 5 critical",
        "(Kell) | [88] [99] | miss |  | No harm",
        "!Voss: Critical damage 5: body, impact.",
        "Ork 3 misses Kell, and the weapon jams (Shoota).",
    ]
    assert card.caption == "Shoota"
    ((voss, offers),) = card.next_step("offers").offers
    assert (voss, offers[-1].order("")) == (2, Act("kill", (2,)))
    assert drawn(game.players_card()) == [
        "hit: Voss is hurt",
        "Voss | !Wounds 10 → 0 and 5 critical",
        "!Voss: Critical damage 5: body, impact.",
    ]


def test_a_blast_gives_each_target_the_damage_of_their_zone(game):
    game.given(*D6, "option dice=auto", "fight", "option dice=table")
    game.order("attack Rhea Trooper with=grenade zone=1,1,2", 12, 19, 13, 3, 8, 12)
    assert drawn(game.card()) == [
        "attack: Rhea attacks: Trooper 2 dies [12]",
        "Zone | Damage | Resist",
        "Trooper 2 | 1 | [19] | [3] | !Dies",
        "Trooper 1 | 1 | [19] | [13] | !Wounded",
        "(Trooper 3) | 2 | [8] | [12] | No harm",
    ]
    assert drawn(game.players_card()) == ["hit: Trooper dies", "Trooper | !Dies"]


def test_the_players_see_how_many_foes_fall_but_not_a_hidden_one(game):
    game.given(*D6, 'set "Trooper 3" hidden=yes', "option dice=auto", "fight")
    assert drawn(game.order("kill Trooper").players_card()) == [
        "hit: 2 Troopers die",
        *["Trooper | !Dies"] * 2,
    ]


def test_a_typed_hit_can_be_changed(game):
    card = game.given(*AIF).order("hit Gro 4").card()
    assert drawn(card) == ["hit: Gro is hurt", "Damage", "Gro | 4 | !Stamina 10 → 6"]
    assert card.rows[0].cells[0][0].can_change
    assert (card.typed_hit[0], card.typed_hit[1].damage) == (1, 4)
    assert game.players_card().typed_hit is None


def test_a_groups_test_has_the_pcs_who_failed_first(game):
    card = game.given(*RT).order('test Kell,Voss,"Ork 1" willpower', 12, 45, 71).card()
    assert drawn(card) == [
        "test: Test of Willpower: 2 of 3 fail",
        "Roll | Needed",
        "Voss | [45] | 30 or less | Fails by 1 degree",
        "Ork 1 | [71] | 30 or less | Fails by 4 degrees",
        "(Kell) | [12] | 30 or less | Passes by 1 degree",
    ]
    assert (keys(card), card.next_step("select-failed").ids) == (["select-failed"], (2, 3))
    assert drawn(game.players_card()) == [
        "test: Test of Willpower: 1 of 2 fails",
        "Roll | Needed",
        "Voss | 45 | 30 or less | Fails by 1 degree",
        "(Kell) | 12 | 30 or less | Passes by 1 degree",
    ]


def test_a_rest_shows_each_ones_check(game):
    game.given(*D6, "tire Rhea,Tov 2").order("rest Rhea,Tov 1m", 14, 22)
    assert drawn(game.card()) == [
        "time: Tov is less tired after 1 minute",
        "Roll | Needed",
        "Tov | [22] | 21 | Less tired: light fatigue",
        "(Rhea) | [14] | 21 | No change",
    ]
    assert drawn(game.players_card())[2:] == [
        "Tov | 22 | 21 | Less tired: light fatigue",
        "(Rhea) | 14 | 21 | No change",
    ]


def test_a_rest_until_fresh_says_how_long_it_took(game):
    game.given(*D6, "tire Rhea").order("recover Rhea", 3, 17)
    headline = "time: Rhea is fresh after 2 minutes"
    outcome = "16 | Fresh; Last of 2 rolls"
    assert drawn(game.card()) == [headline, "Roll | Needed", f"Rhea | [17] | {outcome}"]
    assert drawn(game.players_card()) == [headline, "Roll | Needed", f"Rhea | 17 | {outcome}"]
    assert game.card().caption == "Recovery check"


@pytest.fixture
def thirsty(game):
    return game.given(*RT[:2], "stores water=1", "option halts=no")


def test_a_trip_says_who_is_the_worse_for_it(thirsty):
    expected = [
        "trip: Voss is more tired after 1 day",
        "Voss | !More tired: 1 of 3; Fatigue from thirst remains",
        "(Kell) | No change",
        "The water runs out.",
        "Voss finds too little water in the stores, and goes without.",
    ]
    assert drawn(thirsty.order("travel Kell,Voss 1d", 90).card()) == expected
    assert drawn(thirsty.players_card()) == expected


def test_with_the_world_before_it_a_trip_lists_exact_changes(thirsty):
    before = thirsty.snapshot.world
    card = thirsty.order("travel Kell,Voss 1d", 90).card(before=before)
    assert drawn(card)[1:4] == [
        "Voss | !Fatigued; Fatigue 0 → 1; No water: 1 day so far",
        "Stores | Water 1 → 0",
        "(Kell) | No change",
    ]
    assert card.headline.text == "The journey ends after 1 day: Voss is more tired"
    assert card.caption == "Since Day 1 · 08:00"


def test_an_amendment_has_a_row_for_whoever_is_different(game):
    game.given(*D6, "hit Tov 14", "roll 5", "roll 30").order("amend Tov 9 back=2")
    assert drawn(game.card()) == [
        "amendment: Tov has a roll changed",
        "Tov | not unconscious; Wounds incapacitated → wounded",
        "It no longer happens that Tov falls unconscious.",
    ]
    assert game.card().caption == "Resistance: 5 → 9"
    assert game.players_card() == ResultCard()


def test_the_players_learn_only_that_a_point_was_spent(game):
    game.given(*RT, "test Kell agility", "roll 90").order("spend Kell 12")
    assert drawn(game.card())[0] == "amendment: Kell spends a Fate Point"
    assert drawn(game.players_card()) == ["plain: Kell spends a Fate Point"]


def test_an_amended_volley_is_not_taken_for_a_groups_test(game):
    game.given(*RT).order("attack Ork Kell", 88, 77, 66).given("tire Voss")
    assert game.order('amend "Ork 1" 80').card().kind == "amendment"


def test_anything_else_is_one_sentence_for_all_to_whom_it_happens(game):
    game.given(*RT).order('afflict Kell,Voss,"Ork 1" jammed')
    assert drawn(game.card()) == ["plain: Kell, Voss and Ork 1 are holding a jammed weapon"]
    assert drawn(game.players_card()) == ["plain: Kell and Voss are holding a jammed weapon"]


def test_a_secret_timer_offers_its_encounter_to_the_gm_alone(game):
    game.given(*RT, "prepare Wave Ork", "timer Horn 1h begins=Wave secret=yes").order("wait 2h")
    assert game.card().headline.text == "It is time: Horn"
    assert game.card().next_step("begin").encounters == ("Wave",)
    assert drawn(game.players_card()) == ["time: The clock is set to run for 2 hours"]


def test_new_foes_can_be_kept_for_an_encounter(game):
    assert game.given(RT[0]).order(RT[2]).card().next_step("keep-foes").ids == (2, 3, 4)
    assert game.players_card() == ResultCard()


def test_a_long_name_loses_its_first_words_while_it_stays_unique(game):
    names = ("Lord-Captain Isolde Varn", "Sergeant Major Oda Kreel", "Corporal Major Oda Kreel")
    game.given(*(f'add "{each}" rt' for each in names)).order("test all agility", 10, 10, 10)
    assert [each.name for each in game.card().rows] == ["Isolde Varn", *names[1:]]


def test_many_who_fall_are_counted(game):
    assert game.given(*RT).order("kill all").card().headline.text.endswith(" die")
    game.given("add Ana d6", "add Bo d6", "add Cy d6").order("kill Ana,Bo,Cy")
    assert (game.card().headline.text, game.card().is_alarm) == ("3 die", True)


def test_the_last_roll_of_a_rest_brings_the_card_of_the_whole_rest(game):
    game.given(*D6, "tire Rhea,Tov 2", "rest Rhea,Tov 90s").order("roll 14", 15)
    assert drawn(game.card())[0] == "time: 18 rounds passed"
    assert "select-failed" not in keys(game.card())


def test_a_sleep_that_leaves_fatigue_behind_says_why(game):
    game.given(RT[0], "option halts=no", "set Kell water=no", "travel Kell 1d", "roll 100")
    assert drawn(game.order("sleep Kell 8h").card())[1] == "Kell | Fatigue from thirst remains"


def test_the_headline_says_who_is_dying(game):
    card = game.given(*AIF).order("hit Gro 25", 11).card()
    assert (card.headline.text, card.is_alarm) == ("Gro is dying", True)


def test_a_volley_that_hurts_nobody_names_its_targets(game):
    card = game.given(*RT).order("attack Ork Kell,Voss", 88, 77, 66).card()
    assert card.headline.text == "3 Orks attack Kell and Voss: no hits"


def test_a_target_who_is_hit_but_unharmed_is_not_folded_away(game):
    game.given(*RT, "add Tank rt toughness=90 reacts=no")
    card = game.order("attack Ork Kell,Tank", 88, 35, 5, 77).card()
    assert [(it.name, it.is_quiet) for it in card.rows] == [("Tank", False), ("Kell", True)]


def test_a_sleep_is_named_and_has_pcs_before_others_who_fared_alike(game):
    game.given("add Guard rt role=npc", RT[0], "tire all", "hit Kell 4")
    card = game.order("sleep all 1d").card()
    assert [each.name for each in card.rows] == ["Kell", "Guard"]
    assert card.headline.text.endswith("are fresh after 1 day of sleep")


def test_a_changed_roll_is_a_short_note_on_the_card_of_its_attack(game):
    game.given(*RT).order('attack "Ork 1" Voss', 35, 9).given('amend "Ork 1" 90 back=2')
    assert game.card().notes[-1].text.endswith("35 → 90.")


def test_a_fight_played_out_shows_no_stray_roll_beside_what_became_of_each(game):
    card = game.given(*RT, "option dice=auto", "fight").order("autofight").card()
    assert card.rows
    assert not card.columns


def test_a_wait_names_its_test_and_says_that_low_wins(game):
    game.given(RT[0], "option halts=no", "set Kell water=no").order("sleep Kell 1d", 93)
    assert game.card().caption == "Day 1 without water"
    assert game.card().rows[0].cells[1][0].text.endswith(" or less")


def test_a_night_has_a_pc_who_stayed_tired_before_others_who_grew_tired(game):
    game.given("add Guard rt role=npc", RT[0], "set all bed=no", "sleep Kell 8h")
    assert [each.name for each in game.order("sleep all 8h").card().rows] == ["Kell", "Guard"]


def test_the_details_say_once_what_is_the_same_for_several(game):
    game.given(*RT[:2]).order("set Kell,Voss bed=no")
    lines = entries_in_full(latest_entries(game.snapshot, game.since), game.snapshot)
    assert [each.text for each in lines] == ["Kell and Voss have no bed."]


def test_those_who_hold_their_fire_are_not_said_to_attack(game):
    card = game.given(*RT).order("attack Ork Voss", 5, 40).card()
    assert card.headline.text == "Ork 1 attacks: Voss dies"


def test_a_second_critical_hit_gives_only_the_critical_damage(game):
    card = game.given(*RT, "hit Voss 14").order("hit Voss 6").card()
    assert [each.text for each in card.rows[0].outcome] == ["4 critical"]


def test_a_lone_jam_is_told_once(game):
    card = game.given(*RT).order('attack "Ork 1" Voss', 99).card()
    assert (card.headline.text, card.notes) == ("Ork 1 misses, and the weapon jams", ())


def test_the_row_of_one_who_falls_still_says_what_their_dodge_cost(game):
    game.given("add Kira d6", 'add Pirate d6 role=foe weapons="blaster (4D)"')
    game.given("option dice=auto", "fight", "option dice=table")
    card = game.order("attack Pirate Kira", 3, 14, 17, 7, 33).card()
    assert [each.text for each in card.rows[0].outcome] == [
        "Unconscious",
        "Incapacitated",
        "Spent an action to dodge",
    ]


def test_a_character_point_is_offered_on_the_damage_of_ones_own_attack(game):
    card = game.given(*D6).order('attack Rhea "Trooper 1" with=unarmed', 9, 7, 8).card()
    assert [each.record.total for each in card.next_step("spend").rolls] == [7]


def test_a_groups_test_names_what_it_is_against(game):
    card = game.given(*RT).order("test Kell,Voss willpower against=fear", 12, 45).card()
    assert card.headline.text == "Test of Willpower against fear: 1 of 2 fails"


def test_surprise_is_said_in_brief(game):
    game.given(*RT, "option dice=auto", "fight").order("afflict Kell,Voss surprised")
    assert drawn(game.card()) == ["plain: Kell and Voss are surprised"]


def test_a_headline_with_too_many_long_names_keeps_the_first(game):
    game.given(*(f'add "Wolfeschlegelsteinhausenberger{each}" rt' for each in "abcd"))
    assert drawn(game.order("afflict all jammed").card()) == [
        "plain: Wolfeschlegelsteinhausenbergera and 3 others are holding a jammed weapon"
    ]


def test_the_row_names_what_halved_a_critical(game):
    game.given('add Kell rt wounds=5 toughness=30 abilities="True Grit"').order("hit Kell 12")
    assert game.card().rows[0].outcome[-1].text == "Critical halved by True Grit"


def test_the_row_says_that_a_graze_does_half_damage(game):
    card = game.given(*AIF).order("attack Bot Gro", 5, 5, 7).card()
    assert drawn(card)[-1] == "Gro | [5] | [7] | !Stamina 10 → 7; A graze: half damage"


def test_abilities_are_gained_and_lost_and_the_players_hear_of_no_secret_one(game):
    game.given(*RT, "define Mutant secret=yes note=Gills").order('set Kell abilities="True Grit"')
    assert drawn(game.card()) == ["plain: Kell gains True Grit"]
    game.order("set Kell abilities=Mutant")
    assert drawn(game.card()) == ["plain: Kell gains Mutant, and loses True Grit"]
    assert "Mutant" not in str(game.players_card())


def test_a_fight_that_was_played_out_is_headed_by_who_won(game):
    game.given('add Kell rt bs=90 weapons="Gun (60m; S/-/-; 9d10 I)"')
    card = game.given("add Ork rt role=foe", "fight", "roll all").order("autofight").card()
    assert card.headline.text.startswith("The party wins after ")


def test_awards_are_headed_by_all_who_got_them(game):
    game.given(*D6).order('counter Rhea,Tov "Character Points" +5 note="an award"')
    assert drawn(game.card()) == ["plain: Rhea and Tov gain 5 Character Points"]


def test_someone_who_is_less_tired_is_shown_with_the_roll_that_helped(game):
    game.given(*D6, "tire Tov 2").order("rest Tov 3m", 22, 3, 3)
    assert drawn(game.card())[2:] == [
        "Tov | [22] | 21 | Less tired: light fatigue; Passed 1 of 3 rolls"
    ]


def test_a_failed_test_is_not_given_as_the_reason_for_being_less_tired(game):
    game.given(*RT, "tire Kell 2", "afflict Kell itch every=1h test=toughness lasts=2h")
    game.order("rest Kell 1h", 99)
    assert drawn(game.card())[2].endswith("; From rest, despite this failed test")


@pytest.mark.parametrize(("who", "tone"), [("Rhea", ""), ('"Trooper 1"', "muted")])
def test_only_a_dying_pcs_passed_roll_is_kept_out_of_the_fold(game, who, tone):
    game.given(*D6, f"set {who} wound=mortally-wounded").order("wait 2r", 9)
    assert {it.tone for it in game.card().notes if "clings to life" in it.text} == {tone}


@pytest.mark.parametrize(
    ("hit", "outcome"),
    [
        ("hit Tank 14", "!Stamina 10 → 9; 14 small = 1 medium"),
        ("hit Tank 9", "No harm; 9 small, needed 10"),
        ("hit Tank 2 scale=medium", "!Stamina 10 → 8"),
    ],
)
def test_a_hit_from_another_scale_shows_what_it_came_to(game, hit, outcome):
    card = game.given("add Tank aif role=foe scale=medium stamina=10").order(hit).card()
    assert drawn(card)[-1] == f"Tank | {hit.split()[2]} | {outcome}"
    assert "small" not in str(game.players_card())


def test_someone_who_must_roll_to_stay_conscious_is_not_called_unharmed(game):
    card = game.given(*AIF).order("attack Bot Gro", 5, 9, 12).card()
    assert drawn(card)[-1].endswith("| Waiting for their roll")


def test_someone_who_falls_at_the_second_hit_is_not_said_to_stay_conscious(game):
    game.given("add Gro aif damage=6", 'add Bot aif role=foe count=2 weapons="laser (2D)"')
    card = game.order("attack Bot Gro", 3, 8, 8, 3, 8, 6, 8).card()
    assert drawn(card)[-1].endswith("!Stamina 4 → −10; Needed 3 or less; Needed 2 or less")
