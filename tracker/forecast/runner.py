"""Spreads a forecast's runs over the processor's cores."""

import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection, wait

from tracker.forecast.plans import Check, CheckedPlan
from tracker.forecast.runs import MOST_RUNS, play
from tracker.forecast.tally import Forecast
from tracker.rules.text import Refused

FEWEST_RUNS = 20
"""An estimate from fewer runs is not worth showing."""
_BATCH_SECONDS = 0.1
_WORTH_A_POOL_SECONDS = 0.6


def forecast(
    trial: CheckedPlan,
    runs: int,
    seed: int,
    *,
    cores: int | None = None,
    check: Check = lambda: None,
) -> Iterator[Forecast]:
    """Yield the running totals as batches finish. The last one covers all the runs.

    Each run's dice depend only on the seed and the run's number, so the number of cores does not
    change the result.
    """
    if not 1 <= runs <= MOST_RUNS:
        raise Refused(f"A forecast takes from 1 to {MOST_RUNS:,} runs.")
    # The first batch is played here, since other processes take a while to start.
    total, began = Forecast(trial.step), time.perf_counter()
    while total.runs < runs and time.perf_counter() - began < _first_batch_seconds(total):
        batch = range(total.runs, min(runs, total.runs + 1 + total.runs // 2))
        total = total.plus(play(trial, seed, batch, check))
    yield total
    seconds_a_run = (time.perf_counter() - began) / total.runs
    size = max(1, int(_BATCH_SECONDS / seconds_a_run))
    batches = [range(at, min(runs, at + size)) for at in range(total.runs, runs, size)]
    cores = min(cores or os.cpu_count() or 1, len(batches))
    if cores > 1 and (runs - total.runs) * seconds_a_run > _WORTH_A_POOL_SECONDS:
        tallies = _in_parallel(partial(play, trial.for_workers(), seed), batches, cores, check)
    else:
        tallies = (play(trial, seed, batch, check) for batch in batches)
    for tally in tallies:
        total = total.plus(tally)
        yield total


def _first_batch_seconds(so_far: Forecast) -> float:
    """The first batch goes on a little longer, if that could make it worth showing."""
    is_too_small = so_far.runs < FEWEST_RUNS
    return max(_BATCH_SECONDS, _WORTH_A_POOL_SECONDS) if is_too_small else _BATCH_SECONDS


def _in_parallel(
    work: Callable[[range], Forecast],
    batches: list[range],
    cores: int,
    check: Check,
) -> Iterator[Forecast]:
    """Yield each batch's result from worker processes.

    Each worker has its own pipe, because a pool would wait for ever for a worker that was killed.
    """
    # Workers are spawned, because a process that has Qt's threads cannot safely be forked.
    context = multiprocessing.get_context("spawn")
    workers = []
    pipes = []
    batches_left = len(batches)
    try:
        for core in range(cores):
            receiver, sender = context.Pipe(duplex=False)
            worker = context.Process(
                target=_run_worker, args=(work, batches[core::cores], sender), daemon=True
            )
            worker.start()
            sender.close()
            workers.append(worker)
            pipes.append(receiver)
        while batches_left:
            check()
            # On Windows, the pipe of a worker that was killed as it started is never closed.
            if any(worker.exitcode for worker in workers):
                raise EOFError
            ready = wait(pipes, timeout=0.05)
            for pipe in [each for each in pipes if each in ready]:
                if (result := pipe.recv()) is None:
                    pipes.remove(pipe)
                elif isinstance(result, Refused):
                    raise result
                else:
                    batches_left -= 1
                    yield result
    except (EOFError, ConnectionError):
        raise Refused("One of the forecast's processes was stopped from outside.") from None
    finally:
        for worker in workers:
            worker.kill()
            worker.join()


def _run_worker(work: Callable[[range], Forecast], batches: list[range], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent process handles Ctrl+C.
    with suppress(ConnectionError):
        try:
            for batch in batches:
                pipe.send(work(batch))
        except Refused as refusal:
            pipe.send(refusal)
        pipe.send(None)
