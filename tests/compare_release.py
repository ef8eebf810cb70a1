"""Plays random scripts in this tree and in a release, and compares their JSON after every line.

Run with `make test-release`. The release is taken from git. Its lines are those below, so this
holds only what scripts written against it can rely on.
"""

import json
import random
import subprocess
import sys
import tarfile
import tempfile
from io import BytesIO
from pathlib import Path

from tests.random_play import ACTIONS, PARTY, TARGETS
from tests.support import within

RELEASE = "1d78312"
OPTIONS = (
    *("dice=auto", "dice=auto", "dice=players", "dice=table", "halts=no", "halts=yes"),
    *("wild-die=mishap", "wild-die=off", "difficulties=2,5,9,14,19,26", "chart=nonlethal"),
    *("chart-adds=yes", "edition=re", "collapse-difficulty=easy", "fatigue-hinders=no"),
    *("strict-coma=yes", "weather=bad", "sleep-clears-deprivation=yes", "dying-time=0s"),
    *("deprivation=after-allowance", "starvation-coma=at-once"),
)
# It uses only the command line, which is all that two versions are sure to share.
PLAYER = """
import contextlib, io, json, os, sys, tempfile
from ui.main import main

def winded(*arguments):
    out = io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(io.StringIO()):
        return "refused" if main(arguments) else json.loads(out.getvalue())

for seed, script in enumerate(json.load(sys.stdin)):
    with tempfile.TemporaryDirectory() as os.environ["WINDED_HOME"]:
        file = os.path.join(os.environ["WINDED_HOME"], "game.winded")
        shown = [winded("do", file, "--json", f"--seed={seed}", *script[0])]
        shown += [winded("do", file, "--json", line) for line in script[1:]]
        log = winded("log", file, "--json")
        shown.append([it for it in log if it["kind"] == "alarm" and "is dying" not in it["text"]])
        shown.append(winded("forecast", file, "--json", "--runs=9", "--seed=1", "wait 30h"))
        print(json.dumps(shown))
"""


def script(seed):
    chance = random.Random(seed)
    lines = [*ACTIONS, *["roll all"] * 6, "undo", "undo", "redo", *map("option {}".format, OPTIONS)]
    return [PARTY, *(chance.choice(lines).format(chance.choice(TARGETS)) for _ in range(40))]


def start(tree, scripts, out):
    player = subprocess.Popen(
        [sys.executable, "-c", PLAYER], cwd=tree, stdin=subprocess.PIPE, stdout=out, text=True
    )
    player.stdin.write(json.dumps(scripts))
    player.stdin.close()
    return player


def is_corrected(line, released):
    """The changelog's corrections, after which the two games may part."""
    party = released.get("characters", ()) if isinstance(released, dict) else ()
    return any(
        (who.get("wound"), who.get("state")) == ("incapacitated", "awake")
        or ("hit" in line and who.get("activity") == "sleeping")
        for who in party
    )


def main(count):
    scripts, root = [script(seed) for seed in range(count)], Path(__file__).parents[1]
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=root)
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(folder)
        outputs = Path(folder, "released.jsonl"), Path(folder, "now.jsonl")
        with outputs[0].open("w") as released, outputs[1].open("w") as now:
            players = start(folder, scripts, released), start(root, scripts, now)
            assert [player.wait() for player in players] == [0, 0]
        games = [map(json.loads, each.read_text().splitlines()) for each in outputs]
    taken = 0
    for seed, (lines, released, now) in enumerate(zip(scripts, *games, strict=True)):
        for line, was, shown in zip([*lines, "log", "forecast"], released, now, strict=True):
            if is_corrected(line, was):
                break
            assert within(shown, was) == was, f"script {seed} differs at: {line}"
            taken += was != "refused"
    print(f"{count} scripts, {taken:,} calls that were not refused: the same JSON as {RELEASE}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
