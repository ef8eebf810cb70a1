"""Rows that are drawn from the GM's tables, on the GM's card and on the players'."""

from tracker.rules.wording import entry_text
from tracker.views.players import players_view

SETUP = (
    "add Kell rt willpower=40 wounds=1 reacts=no",
    "add Voss rt willpower=40",
    'add Ork rt role=foe bs=40 weapons="Shoota (60m; S/-/-; 1d10 I)"',
    'table Shock 1d100 "1-50 Startled!" "51+ Flees. => tire; afflict prone" per-degree=10',
    'table "Impact body" 1d10 "1+ Doubled over. => afflict stunned lasts=1d5r"',
)


def drawn(card):
    return {
        row.name: [(it.text, [each.text for each in it.rolls if each.roll]) for it in row.drawn]
        for row in card.rows
    }


def test_a_groups_test_has_each_draw_in_its_row_with_a_roll_that_can_be_changed(game):
    card = game.given(*SETUP).order('test Kell,Voss willpower fail="draw Shock"', 65, 40, 9).card()
    assert drawn(card) == {
        "Kell": [("Shock, 60 (with +20). Flees. Is prone.", ["40"])],
        "Voss": [],
    }
    assert (card.kind, card.notes, len(card.rolls)) == ("test", (), 3)
    assert card.rows[0].outcome[1].text.startswith("More tired")


def test_draws_that_were_typed_one_by_one_share_a_card(game):
    game.given(*SETUP, "draw Shock for=party", "roll 3").order("roll 4")
    assert game.card().headline.text == "Kell and Voss draw from Shock"
    assert drawn(game.card())["Voss"] == [("Startled!", ["4"])]


def test_a_critical_row_is_part_of_the_attack_and_replaces_the_note_to_look_it_up(game):
    game.given(*SETUP, "attack Ork Kell", "roll 5", "roll 9").order("roll 2")
    card = game.card()
    assert (card.kind, card.notes, card.rows[0].drawn[0].tone) == ("attack", (), "bad")
    assert drawn(card) == {
        "Kell": [("Impact body, 5. Doubled over. Is stunned for 2 rounds.", ["2"])]
    }


def test_a_draw_for_nobody_has_its_row_as_the_headline(game):
    card = game.given(*SETUP, "attack Ork Kell", "roll 80").order("draw Shock", 7).card()
    assert (card.headline.text, card.caption_with_roll) == ("Startled!", "Shock · Rolled 7")


def test_a_row_that_is_too_long_for_a_headline_goes_under_it(game):
    text = "The wind rises, and it does not drop again until the sun has gone down."
    card = game.given(*SETUP, f'table Wind 1d10 "1+ {text}"').order("draw Wind", 7).card()
    assert (card.headline.text, [it.text for it in card.notes]) == ("Wind, 7", [text])
    card = game.order("draw Wind for=Kell", 7).card()
    assert (card.headline.text, drawn(card)) == ("Kell draws from Wind", {"Kell": [(text, ["7"])]})


def test_one_characters_draw_says_the_outcome_first_and_each_thing_once(game):
    card = game.given(*SETUP).order("draw Shock for=Kell", 7).card()
    assert (card.headline.text, card.rows, card.notes) == ("Startled!", (), ())
    assert (card.caption_with_roll, len(card.rolls)) == ("Shock, for Kell · Rolled 7", 1)
    card = game.given("wait 1m").order("draw Shock for=Voss", 70).card()
    assert (card.headline.text, drawn(card)) == ("Flees", {"Voss": [("Is prone.", [])]})


def test_a_long_chain_of_draws_shows_only_its_last_rows(game):
    game.given(*SETUP, 'table Loop 1d10 "1+ Again. => draw Loop at=1"')
    card = game.order("draw Loop for=Kell at=1").card()
    assert card.rows[0].drawn[0].text == "6 earlier draws are under Details."
    assert "only 10 deep" in card.notes[0].text


def test_the_players_see_an_allys_row(game):
    card = game.given(*SETUP).order("draw Shock for=Kell", 7).players_card()
    assert (card.headline.text, card.caption) == ("Startled!", "Shock, for Kell")


def test_the_players_see_no_draw_of_a_foe_a_timer_a_secret_or_nobody(game):
    game.given(*SETUP, 'afflict Kell omen secret=yes lasts=1h then="draw Shock"')
    game.given("draw Shock at=1", "draw Shock for=Ork at=1", "timer Bell 1h every=1h draw=Shock")
    assert players_view(game.given("wait 1h").snapshot.world).calls_to_roll == ()
    snapshot = game.given("roll 60", "roll 1").snapshot
    view = players_view(snapshot.world, snapshot.journal)
    happenings = list(view.happenings)
    assert [entry_text(each) for each in happenings][-1] == "It is time: Bell."
    assert "Shock" not in repr((view, happenings))
