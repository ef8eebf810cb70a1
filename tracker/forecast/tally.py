"""The count of how runs ended, and what can be read from it."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from typing import Any

from tracker.rules.model.calendar import Calendar
from tracker.rules.text.refusal import quoted
from tracker.rules.text.words import listed, percent

ENDINGS = ("fresh", "fatigued", "exhausted", "unconscious", "comatose", "dead")
_Z = 1.96


@dataclass
class Forecast:
    """Only counts, so that batches add up to the same whole in any order."""

    step: int
    """Seconds between the samples of the chart."""
    runs: int = 0
    names: dict[int, str] = field(default_factory=dict)
    states: Counter[tuple[int, str]] = field(default_factory=Counter)
    fatigue: Counter[tuple[int, str]] = field(default_factory=Counter)
    endings: Counter[tuple[int, str]] = field(default_factory=Counter)
    samples: Counter[tuple[int, int, str]] = field(default_factory=Counter)
    """By sample, character and ending."""
    finished: Counter[tuple[int, int, str]] = field(default_factory=Counter)
    """The same for the sample after a run's last, from which on its ending stands."""
    deaths: int = 0
    shortages: Counter[tuple[str, int]] = field(default_factory=Counter)
    """By store, and the second that it first fell short."""
    skipped: Counter[tuple[int, str, str]] = field(default_factory=Counter)
    """Lines that the dice made impossible, by number, text and reason."""
    remarks: tuple[str, ...] = ()
    """What was assumed or passed over in every run."""
    calendar: Calendar = field(default_factory=Calendar)

    def plus(self, other: "Forecast") -> "Forecast":
        return Forecast(
            self.step,
            self.runs + other.runs,
            dict(self.names | other.names),
            self.states + other.states,
            self.fatigue + other.fatigue,
            self.endings + other.endings,
            self.samples + other.samples,
            self.finished + other.finished,
            self.deaths + other.deaths,
            self.shortages + other.shortages,
            self.skipped + other.skipped,
            other.remarks,
            other.calendar,
        )

    def shares(self, who: int) -> list[float]:
        """In the order of ENDINGS."""
        return [self.endings[who, ending] / self.runs for ending in ENDINGS]

    def margin(self, share: float) -> float:
        """How far the 95% Wilson interval reaches from a share. It is not 0 at 0% or 100%."""
        spread = _Z**2 / self.runs
        centre = (share + spread / 2) / (1 + spread)
        half = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
        return abs(centre - share) + half

    def course(self, who: list[int]) -> list[list[float]]:
        """For each sample, the share of each ending among these characters."""
        stood = [0] * len(ENDINGS)
        course = []
        for sample in range(max((key[0] for key in self.finished), default=0) + 1):
            counts = []
            for place, ending in enumerate(ENDINGS):
                stood[place] += sum(self.finished[sample, each, ending] for each in who)
                counts.append(
                    stood[place] + sum(self.samples[sample, each, ending] for each in who)
                )
            course.append([count / (sum(counts) or 1) for count in counts])
        return course

    def shortage(self, store: str) -> tuple[float, int | None]:
        """The chance that a store falls short, and the median second among runs where it does."""
        times = sorted(at for name, at in self.shortages.elements() if name == store)
        return len(times) / self.runs, times[len(times) // 2] if times else None

    @property
    def short_stores(self) -> list[str]:
        return sorted({name for name, _ in self.shortages})

    def skipped_lines(self) -> list[tuple[int, str, int, str]]:
        """Each one's number and text, in how many runs, and its commonest reason."""
        lines: dict[int, tuple[int, str, int, str]] = {}
        for (number, text, reason), runs in sorted(
            self.skipped.items(), key=lambda each: (each[0][0], each[1], each[0])
        ):
            lines[number] = (
                number,
                text,
                runs + (lines[number][2] if number in lines else 0),
                reason,
            )
        return list(lines.values())

    def summary(self) -> list[str]:
        """The party's prospects, in sentences."""
        dying = self.deaths / self.runs
        lines = [f"Anyone dies: {percent(dying)} ± {self.margin(dying):.1%}."]
        ends = Counter[str]()
        for (_, ending), count in self.endings.items():
            ends[ending] += count
        ending_so = [f"{ends[each] / self.runs:.1f} {each}" for each in ENDINGS if ends[each]]
        lines.append(f"On average it ends with {listed(ending_so) or 'nobody'}.")
        for store in self.short_stores:
            share, at = self.shortage(store)
            lines.append(
                f"The {store} falls short: {percent(share)}, on {self.calendar.moment(at or 0)}."
            )
        for number, text, runs, reason in self.skipped_lines():
            often = f"{runs:,} of {self.runs:,} runs"
            lines.append(f"Line {number}, {quoted(text)}, was skipped in {often}: {reason}")
        lines += self.remarks
        widest = max(self.margin(step / 200) for step in range(101))  # It is not quite at a half.
        return [*lines, f"{self.runs:,} runs; every share is within ± {widest:.1%} (95% sure)."]

    def report(self) -> dict[str, Any]:
        """What `winded forecast --json` prints."""

        def shares(counts: Counter[tuple[int, str]]) -> dict[int, dict[str, float]]:
            by_character: dict[int, dict[str, float]] = {who: {} for who in self.names}
            for (who, key), count in sorted(counts.items()):
                by_character[who][key] = count / self.runs
            return by_character

        states, fatigue, endings = map(shares, (self.states, self.fatigue, self.endings))
        return {
            "runs": self.runs,
            "anyone_dies": self.deaths / self.runs,
            "skipped": [
                {"line": number, "text": text, "share": runs / self.runs}
                for number, text, runs, _ in self.skipped_lines()
            ],
            "remarks": list(self.remarks),
            "stores": {
                name: dict(zip(("falls_short", "elapsed"), self.shortage(name), strict=True))
                for name in self.short_stores
            },
            "characters": [
                {
                    "name": name,
                    "state": states[who],
                    "fatigue": fatigue[who],
                    "ending": endings[who],
                    "margin": max(map(self.margin, self.shares(who))),
                }
                for who, name in self.names.items()
            ],
        }
