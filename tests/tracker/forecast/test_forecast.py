import multiprocessing

import pytest
from pytest import approx

from tests.support import play
from tracker.forecast import (
    ENDINGS,
    HORIZON_DAYS,
    comparison,
    forecast,
    longest_trip,
    read_plan,
    runner,
)
from tracker.rules.engine import Travel
from tracker.rules.model import DAY, limits
from tracker.rules.text import Refused


def result(world, *lines, runs=200, seed=1, cores=1):
    *_, last = forecast(read_plan(world, lines), runs, seed, cores=cores)
    return last


def test_a_forecast_agrees_with_the_exact_odds():
    played = result(play("add Ana d6"), "strain Ana", runs=4000)
    ana = played.report()["characters"][0]
    assert ana["state"]["dead"] == approx(0.2315, abs=played.margin(0.2315) * 1.5)
    assert ana["fatigue"]["mortal"] == approx(10 / 36, abs=played.margin(10 / 36) * 1.5)
    assert played.report()["anyone_dies"] == ana["state"]["dead"]


def test_the_first_estimate_is_worth_showing_without_waiting_for_other_processes(monkeypatch):
    monkeypatch.setattr(runner, "_WORTH_A_POOL_SECONDS", 1e9)
    monkeypatch.setattr(runner, "_BATCH_SECONDS", 0)
    first = next(forecast(read_plan(play("add Ana d6"), ["strain Ana"]), 1000, 1))
    assert runner.FEWEST_RUNS <= first.runs < 2 * runner.FEWEST_RUNS


def test_other_processes_get_what_the_tables_do_but_not_their_texts(monkeypatch):
    monkeypatch.setattr(runner, "_WORTH_A_POOL_SECONDS", 0)
    monkeypatch.setattr(runner, "_BATCH_SECONDS", 0.001)
    rows = '"1 Dust." "2-4 Sand." "5 Heat. => tire" "6-7 Glare. => tire" "8+ A fall. => kill"'
    world = play("add Kael rt", f"table Desert 1d10 {rows}")
    sent = read_plan(world, ["draw Desert for=Kael"]).for_workers().world.tables["desert"]
    assert list(map(str, sent.rows)) == ["1-4", "5-7 => tire", "8+ => kill"]
    assert result(world, "draw Desert for=Kael", cores=2) == result(world, "draw Desert for=Kael")


def test_the_same_seed_gives_the_same_result_on_any_number_of_cores(monkeypatch):
    monkeypatch.setattr(runner, "_WORTH_A_POOL_SECONDS", 0)
    monkeypatch.setattr(runner, "_BATCH_SECONDS", 0.005)
    world = play("add Kael rt water=no count=2", "stores food=5")
    alone = result(world, "travel all 8d")
    assert result(world, "travel all 8d", cores=2) == alone
    assert result(world, "travel all 8d", seed=2) != alone


def test_it_neither_uses_nor_depends_on_the_campaigns_dice():
    one, other = (result(play("add Ana d6", seed=seed), "strain Ana") for seed in (1, 2))
    assert one == other


def test_it_rolls_every_die_and_never_halts():
    world = play("option dice=table", "add Kael rt water=no wounds=1", "tire Kael", "exert Kael")
    assert world.pending
    assert result(world, "option dice=table", "travel Kael 30d").deaths == 200


def test_a_line_that_the_dice_rule_out_is_skipped_in_that_run():
    played = result(play("add Ana d6"), "strain Ana", "recover Ana")
    fresh, *_, dead = played.shares(1)
    assert fresh + dead == approx(1)
    assert 0 < dead < fresh


def test_the_course_has_a_sample_for_each_day():
    course = result(play("add Kael rt bed=no"), "travel Kael 3d").shares_over_time([1])
    assert [ENDINGS[shares.index(1)] for shares in course[:4]] == ["fresh", *["fatigued"] * 3]


def test_it_says_when_the_stores_run_out():
    played = result(play("add Kael rt count=2", "stores water=5 food=99"), "travel all 4d", runs=5)
    assert played.report()["stores"] == {"water": {"falls_short": 1, "elapsed": 3 * DAY}}


def test_a_certainty_still_has_a_margin():
    assert result(play("add Kael rt"), "wait 1h", runs=100).margin(1) == approx(0.037, abs=0.001)


@pytest.mark.parametrize("line", ["hit Nobody 3", "undo", "roll 3", "heal Ana"])
def test_a_line_that_cannot_be_played_is_named(line):
    with pytest.raises(Refused, match=f'Line 2, "{line}"'):
        read_plan(play("add Ana d6"), ["wait 1m", line])


def test_it_can_be_cancelled():
    def cancel():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        next(forecast(read_plan(play("add Kael rt"), ["travel all 9d"]), 10**6, 1, check=cancel))


def test_the_margin_given_for_every_share_is_the_widest():
    played = result(play("add Ana d6"), "strain Ana", runs=50)
    widest = max(played.margin(count / 50) for count in range(51))
    assert f"every share is within ± {widest:.1%}" in played.summary()[-1]


@pytest.mark.parametrize(
    "line",
    [
        *("travel all 10d12h", "set all water=yess", "hit Kael lots", "strain Kael", "tire Walker"),
        *("heal Bo", "back Kael", "stores water=50%", "option dice=mine", "add Bo d6"),
    ],
)
def test_a_line_that_is_wrong_whatever_the_dice_is_refused_before_any_run(line):
    world = play("add Kael rt", "add Walker d6 kind=vehicle", "add Bo aif")
    with pytest.raises(Refused, match=f'Line 3, "{line}"'):
        read_plan(world, ["hit Kael,Walker 1d6", "set Kael dead=yes", line])


def test_the_result_says_in_how_many_runs_a_line_was_skipped():
    played = result(play("add Ana d6"), "strain Ana", "recover Ana")
    assert played.report()["skipped"] == [
        {"line": 2, "text": "recover Ana", "share": played.deaths / 200}
    ]
    told = f'Line 2, "recover Ana", was skipped in {played.deaths} of 200 runs: Ana is dead.'
    assert told in played.summary()


def test_the_result_says_what_was_assumed_or_left_out():
    world = play("option dice=table", "add Ana d6", "add Kael rt", "exert Kael")
    awaited, left_out = result(world, "exert all difficult").report()["remarks"]
    assert "Kael's awaited roll is made first" in awaited
    assert "Line 1: This leaves out Kael" in left_out


def test_a_run_past_the_limit_of_events_is_refused_not_counted_as_safe(monkeypatch):
    trial = read_plan(play("add Kael rt water=no"), ["hit Kael 1d10", "travel all 20d"])
    monkeypatch.setattr(limits, "EVENTS_IN_A_MOVE", 3)
    with pytest.raises(Refused, match="more than 3 events"):
        list(forecast(trial, 5, 1))


def test_a_killed_worker_ends_the_forecast_with_a_message(monkeypatch):
    monkeypatch.setattr(runner, "_WORTH_A_POOL_SECONDS", 0)
    checks = iter(range(200))

    def kill_a_worker():
        for worker in multiprocessing.active_children()[:1]:
            worker.kill()
            assert next(checks, None) is not None, "it is waiting for ever"

    trial = read_plan(play("add Kael rt water=no"), ["travel all 9d"])
    with pytest.raises(Refused, match="stopped from outside"):
        list(forecast(trial, 10**5, 1, cores=2, check=kill_a_worker))
    assert multiprocessing.active_children() == []


def test_checking_a_long_plan_can_be_cancelled():
    def cancel():
        raise InterruptedError

    with pytest.raises(InterruptedError):
        read_plan(play("add Kael rt"), ["travel all 7000d"] * 4, check=cancel)


def test_the_text_and_the_json_both_name_a_death_outside_the_plan():
    world = play("add Ana rt", "add Bo rt", "add Cy rt", "afflict Bo blood-loss")
    *_, result = forecast(read_plan(world, ["rest Ana 1h"]), 20, 1)
    assert list(result.shown_names.values()) == ["Ana", "Bo"]
    assert result.summary()[0].startswith("Anyone dies: 100%")
    assert "Who dies: Bo 100%." in result.summary()
    assert result.report()["anyone_dies"] == 1


def test_it_gives_the_time_by_which_the_first_pc_is_likely_to_drop():
    world = play("add Ana rt", "afflict Ana doom lasts=30h then=kill")
    *_, result = forecast(read_plan(world, ["travel Ana 2d"]), 20, 1)
    assert "The first PC is likely to drop by Day 2 · 14:00." in result.summary()


@pytest.mark.parametrize(
    ("parts", "days"),
    [
        ("lasts=3d then=kill", 2),
        ("lasts=3d0h1s then=kill", 3),
        ("every=4d test=80% fail=kill", 3),
        ("every=1d test=100% fail=kill", HORIZON_DAYS),
    ],
)
def test_the_longest_trip_ends_before_the_risk_passes_one_in_twenty(parts, days):
    world = play("add Ana rt", f"afflict Ana doom {parts}")
    assert longest_trip(world, Travel((1,), DAY)) == days


def test_the_words_and_the_numbers_both_name_the_death_of_a_bystander():
    played = result(
        play("add Kael rt", "add Bo rt", "afflict Bo blood-loss"), "rest Kael 1h", runs=20
    )
    assert played.report()["anyone_dies"] == 1
    assert any("Bo" in line and "die" in line for line in played.summary())


def test_a_comparison_leads_with_the_gravest_difference_once_it_is_beyond_chance():
    def plan(days, runs=100, seed=1):
        line = f"afflict Ana doom lasts={days}d then=kill"
        return result(play("add Ana rt"), line, "downtime Ana 6d", runs=runs, seed=seed)

    assert comparison(plan(5), plan(2)).startswith(
        "Plan A is safer: the first PC collapses about 3 days"
    )
    assert comparison(plan(5), plan(9)).startswith("Plan B is safer: a PC dies")
    assert "too early" in comparison(plan(5, runs=4), plan(9, runs=4))


@pytest.mark.parametrize("seed", range(5))
def test_two_identical_plans_get_no_verdict(seed):
    first, second = (result(play("add Ana d6"), "strain Ana", seed=seed + n) for n in (0, 9))
    assert "little between" in comparison(first, second)
