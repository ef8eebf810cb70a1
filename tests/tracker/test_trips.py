"""What a trip consists of."""

from tests.support import do, play, shown
from tracker.rules.engine.agenda import apply
from tracker.rules.model.commands import Plan, Travel
from tracker.rules.model.gametime import DAY, HOUR
from tracker.store.file import read_campaign
from tracker.trips import TripChoices, trip_orders, unfinished_trip


def after(world, choices):
    return apply(world, Plan(tuple(trip_orders(world, choices)))).world


def test_a_trips_weather_spoils_the_nights_of_those_without_cover():
    world, travel = play("add Kael rt cover=no"), Travel((1,), DAY)
    assert shown(after(world, TripChoices(travel)), "Kael")["permanent"] == 0
    stormy = TripChoices(travel, weather={"weather": "bad"})
    assert shown(after(world, stormy), "Kael")["permanent"] == 1


def test_rations_change_on_their_day_and_spare_hours_are_a_march():
    world = play("add Kael rt toughness=999", "stores food=10 water=10")
    world = after(
        world, TripChoices(Travel((1,), 4 * DAY + 5 * HOUR), {"food": "half", "water": "half"}, 3)
    )
    assert (world.elapsed, world.stores["food"].amount) == (4 * DAY + 5 * HOUR, 7)


def test_an_interrupted_trip_outlasts_an_undo_and_a_restart(campaign):
    do(campaign, "add Kael rt", "timer Raid 2d", "travel Kael 7d", "tire Kael", "tire Kael", "undo")
    assert unfinished_trip(read_campaign(campaign.path).world).travel == Travel((1,), 5 * DAY)
    assert unfinished_trip(do(campaign, "travel Kael 1d").world) is None
