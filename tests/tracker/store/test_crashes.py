import subprocess
import sys

import pytest

# Forking is done in a process of its own, where there are no Qt threads to lose.
KILLER = """
import os, random, signal, sys, time
from pathlib import Path
import filelock
from tests.support import do
from tracker.campaign import Campaign
from tracker.store.file import read_campaign

path, moments, acknowledged = Path(sys.argv[1]), random.Random(1), 0
with Campaign.new(path) as campaign:
    do(campaign, "add Ana aif base=900000")
for _ in range(200):
    heard, said = os.pipe()
    if not (writer := os.fork()):
        campaign = Campaign(path)
        os.write(said, b"!")
        while True:
            do(campaign, "hit Ana 1")
            os.write(said, b".")
    os.close(said)
    assert os.read(heard, 1) == b"!", "the last crash left a lock, or a file that does not open"
    time.sleep(moments.uniform(0, 0.012))
    os.kill(writer, signal.SIGKILL)
    os.waitpid(writer, 0)
    acknowledged += len(os.read(heard, 65536))
    os.close(heard)
    saved = read_campaign(path)
    damage = saved.world.characters[0].damage
    assert damage - acknowledged in (0, 1), "an acknowledged command is lost"
    assert sum(entry.fact.kind == "aif.hit" for entry in saved.journal) == damage
    acknowledged = damage
print(acknowledged)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
def test_a_writer_killed_200_times_loses_nothing(path, pytestconfig):
    killer = subprocess.run(
        [sys.executable, "-c", KILLER, path],
        capture_output=True,
        text=True,
        cwd=pytestconfig.rootpath,
    )
    assert killer.returncode == 0, killer.stderr
    assert int(killer.stdout) > 0
