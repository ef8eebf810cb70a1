"""Spreading a forecast's runs over the cores."""

import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Iterator
from functools import partial

from tracker.forecast.runs import MOST_RUNS, Trial, play
from tracker.forecast.tally import Forecast
from tracker.rules import Refused

_BATCH_SECONDS = 0.1
_WORTH_A_POOL_SECONDS = 0.6


def forecast(
    trial: Trial,
    runs: int,
    seed: int,
    *,
    cores: int | None = None,
    check: Callable[[], None] | None = None,
) -> Iterator[Forecast]:
    """Ever sharper estimates, the last from all the runs. `check` may raise to cancel.

    Each run's dice depend on the seed and its number alone, so the cores change nothing.
    """
    if not 1 <= runs <= MOST_RUNS:
        raise Refused(f"A forecast takes from 1 to {MOST_RUNS:,} runs.")
    # The first batch is played here, since other processes take a while to start.
    total, began = Forecast(trial.step), time.perf_counter()
    while total.runs < runs and time.perf_counter() - began < _BATCH_SECONDS:
        batch = range(total.runs, min(runs, total.runs + 1 + total.runs // 2))
        total = total.plus(play(trial, seed, batch, check))
    yield total
    seconds_a_run = (time.perf_counter() - began) / total.runs
    size = max(1, int(_BATCH_SECONDS / seconds_a_run))
    batches = [range(at, min(runs, at + size)) for at in range(total.runs, runs, size)]
    cores = min(cores or os.cpu_count() or 1, len(batches))
    if cores > 1 and (runs - total.runs) * seconds_a_run > _WORTH_A_POOL_SECONDS:
        tallies = _in_parallel(partial(play, trial, seed), batches, cores, check)
    else:
        tallies = (play(trial, seed, batch, check) for batch in batches)
    for tally in tallies:
        total = total.plus(tally)
        yield total


def _in_parallel(
    work: Callable[[range], Forecast],
    batches: list[range],
    cores: int,
    check: Callable[[], None] | None,
) -> Iterator[Forecast]:
    # Spawned, because a process that has Qt's threads cannot safely be forked.
    with multiprocessing.get_context("spawn").Pool(cores, _leave_interrupts_to_the_parent) as pool:
        results, left = pool.imap_unordered(work, batches), len(batches)
        while left:
            if check:
                check()
            try:
                yield results.next(timeout=0.05)
            except multiprocessing.TimeoutError:
                continue
            left -= 1


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
