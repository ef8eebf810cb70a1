"""The part of a world that a transaction keeps current in its `base`."""

from typing import Protocol

from tracker.rules.model import AgendaStep, Calendar, Fight, Parts, Table, Timer


class CurrentFields(Protocol):
    """A world without the clock, the sheets, the stores, the counters and the agenda.

    A transaction holds those itself, so in its first world they are out of date as soon as it has
    done anything. Leaving them out here makes mypy refuse any code that would read them.
    """

    @property
    def options(self) -> dict[str, str]: ...

    @property
    def seed(self) -> int: ...

    @property
    def next_id(self) -> int: ...

    @property
    def interrupted_trip(self) -> tuple[AgendaStep, ...]: ...

    @property
    def definitions(self) -> dict[str, Parts]: ...

    @property
    def tables(self) -> dict[str, Table]: ...

    @property
    def timers(self) -> tuple[Timer, ...]: ...

    @property
    def fight(self) -> Fight | None: ...

    @property
    def chapters(self) -> tuple[tuple[str, int], ...]: ...

    @property
    def held_ids(self) -> tuple[int, ...]: ...

    @property
    def calendar(self) -> Calendar: ...
