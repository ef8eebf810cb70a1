"""Plays the worked examples in `scenarios/`.

`## title (R1)` starts one in a new campaign under `option dice=table halts=no`. Then, by line:
`? Name.key=value` is what `show --json` must hold, `! line` must be refused and change nothing,
`~ text` must be in the journal, and anything else is a command.
"""

import json
import re
import shlex
from pathlib import Path

import pytest

from tests.support import do
from tracker.rules.queries.report import report
from tracker.rules.text.refusal import Refused
from tracker.rules.wording.entries import entry_text
from tracker.store.file import read_campaign

RULES = {
    "C": 9,
    "D": 13,
    "R": 20,
    "S": 7,
    "E": 10,
    "T": 4,
    "F": 13,
    "A": 6,
    "M": 5,
    "X": 12,
    "L": 4,
}
RULES |= {"W": 7, "B": 21, "Q": 5, "P": 2, "K": 5}


def scenarios():
    for file in sorted(Path(__file__).with_name("scenarios").glob("*.txt")):
        for block in re.split(r"^## ", file.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
            title, *lines = block.splitlines()
            steps = [line for line in lines if line.strip() and not line.startswith("#")]
            yield pytest.param(steps, id=f"{file.stem}: {title}")


def value_at(state, path):
    value = state | {who["name"]: who for who in state["characters"]}
    for key in path.split("."):
        value = value.get(key, "(absent)")
    if isinstance(value, list):
        return ",".join(value)
    return value if isinstance(value, str) else json.dumps(value)


@pytest.mark.parametrize("steps", list(scenarios()))
def test_scenario(campaign, steps):
    assert steps[-1][0] in "?!~", "it must end by checking something"
    with campaign.all_or_nothing(seed=1):
        do(campaign, "option dice=table halts=no")
        for step in steps:
            mark, rest = step[0], step[1:].strip()
            if mark == "?":
                claims = dict(claim.split("=", 1) for claim in shlex.split(rest))
                state = report(campaign.world)
                assert {path: value_at(state, path) for path in claims} == claims, step
            elif mark == "!":
                before = campaign.snapshot
                with pytest.raises(Refused):
                    do(campaign, rest)
                assert campaign.snapshot == before
            elif mark == "~":
                assert rest in "\n".join(entry_text(entry) for entry in campaign.snapshot.journal)
            else:
                do(campaign, step)
    assert read_campaign(campaign.path) == campaign.snapshot


def test_every_rule_has_a_scenario():
    covered = {rule for each in scenarios() for rule in re.findall(r"\b[A-Z]\d+\b", each.id)}
    assert covered == {f"{part}{n + 1}" for part, count in RULES.items() for n in range(count)}
