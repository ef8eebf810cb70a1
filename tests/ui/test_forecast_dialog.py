from tracker.rules.model.gametime import DAY


def finished(gm, dialog):
    gm.qtbot.waitUntil(lambda: not any(plan.job for plan in dialog.plans), timeout=60_000)
    return dialog.plans


def forecast_of_a_trip(gm):
    gm.given("add Kael rt bed=no").press("t").dialog()
    gm.type("2").click(gm.dialog().buttons["Forecast…"])
    return gm.dialog()


def test_two_plans_are_compared_without_writing_and_one_is_done_for_real(gm, path):
    dialog = forecast_of_a_trip(gm)
    saved = path.read_bytes()
    dialog.plans[1].form.lodging[0].text = "yes"
    gm.click(dialog.buttons["Forecast"])
    first, second = finished(gm, dialog)
    assert [first.table.item(0, 2).text(), second.table.item(0, 1).text()] == ["100%", "100%"]
    assert (len(first.chart.course), first.chart.grab().isNull()) == (3, False)
    assert dialog.verdict.text().startswith("Plan B tires less: 0.0 end fatigued or worse")
    assert path.read_bytes() == saved
    gm.click(second.do_it)
    assert (gm.world.elapsed, gm["Kael"]["fatigue"]) == (2 * DAY, "none")
    assert gm.given("undo").world.elapsed == 0


def test_a_change_to_the_campaign_marks_the_result_stale(gm):
    plan = finished(gm, forecast_of_a_trip(gm))[0]
    gm.back().press("f")
    assert ("Stale" in plan.state.text(), plan.do_it.isEnabled()) == (True, False)


def test_cancelling_ends_the_work_and_keeps_the_estimate(gm):
    dialog = forecast_of_a_trip(gm)
    dialog.runs.choose(100_000)
    plan = gm.click(dialog.buttons["Forecast"]).dialog().plans[0]
    job = plan.job
    gm.qtbot.waitUntil(lambda: plan.result is not None, timeout=60_000)
    gm.click(dialog.buttons["Cancel the runs"])
    job.worker.join(60)
    assert not job.worker.is_alive()
    assert 0 < plan.result.runs < 100_000


def test_a_bad_line_is_named_in_place(party):
    party.parts.dialogs.forecast(["travel Nobody 2d"])
    assert 'Nobody is called "Nobody"' in finished(party, party.dialog())[0].state.text()


def test_an_earlier_forecast_that_ends_late_is_not_taken_for_the_present_one(gm):
    dialog = forecast_of_a_trip(gm)
    plan = dialog.plans[1]
    plan.run(10)
    plan.job.worker.join()
    plan.form.lodging[0].text = "yes"
    plan.run(20)
    assert finished(gm, dialog)[1].result.runs == 20
