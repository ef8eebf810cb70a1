"""Writes the sample campaigns and the library of the present format into `tests/saves`.

Run it once, at a release. Each campaign stops in the middle of one kind of action. Its `.jsonl`
file holds lines that undo and redo its whole history and then finish the action, each with what
it changed.
"""

import json
import os
import shutil
import tempfile
from itertools import takewhile
from pathlib import Path

from PySide6.QtGui import QImage

from tests.support import do, flattened_report
from tracker.campaign import Campaign
from tracker.rules.engine import SetPortrait
from tracker.rules.model import Answer
from tracker.rules.queries import report_identity
from tracker.rules.wording import entry_text
from tracker.store import Library, add_picture
from tracker.store.migrations.converting import current_format
from ui.kit import portrait_from

SAVES = Path(__file__).with_name("saves")
EXPLORERS = (
    'add Kael rt bs=45 fate=2 wounds=14 skills="Dodge" weapons="Autogun (90m; S/3/10; 1d10+3 I)"',
    "add Bo rt survival=45",
    'add Ork rt role=foe count=3 ws=60 weapons="Choppa (1d10+5 R; Pen 2; Tearing)"',
    "counter Kael Autogun 30 max=30",
    "prepare Ambush Ork",
)
TALENTS = (
    'define "Desert born" mod="+10 against heat" note="She knows the wells." when=turn',
    'set Kael abilities="Desert born, Hatred (Orks), Mighty Shot, Pure Faith"',
)
TABLES = (
    'table Shock 1d100 "01-60 Startled." "61+ Flees. => tire" per-degree=10',
    'table Weather 1d6 "1-4 Clear." "5-6 Dust."',
)
PORTRAIT, PHONE_ROLL = "give the first character a portrait", "answer from a phone"
"""Steps that no line can take."""
CAMPAIGNS = {
    "talents": (
        *(*EXPLORERS, *TALENTS, *TABLES, PORTRAIT, "draw Shock for=Bo at=70"),
        *("timer Sky 2h draw=Weather", "option dice=players", "test Bo toughness", PHONE_ROLL),
        *('test Kael,Bo willpower fail="draw Shock"', "adjust -10"),
    ),
    "attack": (
        *EXPLORERS,
        *("chapter The ambush", "begin Ambush", "attack Kael Ork mode=full", "turn"),
        *("option dice=table", "attack Ork Kael,Bo", "roll 12"),
    ),
    "crew": (
        'add Skiff d6 kind=vehicle scale=speeder role=npc weapons="cannon (4D, fire control 1D)"',
        *("add Tavi d6 character-points=9", "add Raider d6 role=foe count=2", "board Tavi Skiff"),
        *('advance Tavi "vehicle blasters"', "fight", "actions Tavi 2", "option dice=table"),
        *('attack Tavi "Raider 1" with=cannon', "decline", "roll 19"),
    ),
    "trip": (
        *EXPLORERS,
        *("stores food=9 water=5", "party-counter Fuel 9 daily=-2", "afflict party heat"),
        *("timer Scouts 30h begins=Ambush", "travel party 3d watch=party forage=Bo"),
        *("begin Ambush", "autofight 1", "peace", "remove Ork", "option dice=players", "resume"),
    ),
    "amended": (
        'add Ivo aif base=30 weapons="rifle (2D, +2 to hit)"',
        'add Drone aif role=foe kind=robot scale=medium stamina=9 weapons="laser (1D)" hidden=yes',
        *("secret It is watching.", "afflict Ivo bleeding lasts=2r secret=yes", "fight"),
        *("hit Drone 38", "attack Drone Ivo", "amend Drone 52 damage", "option dice=players"),
        "attack Ivo Drone",
    ),
}


def take_steps(campaign, *steps):
    for step in steps:
        if step == PORTRAIT:
            picture = QImage(64, 64, QImage.Format.Format_RGB32)
            picture.fill(0x3B6FB6)
            first = campaign.world.characters[0].id
            campaign.do(SetPortrait((first,), add_picture(portrait_from(picture))))
        elif step == PHONE_ROLL:
            campaign.do(Answer(12, from_phone=True))
        else:
            do(campaign, step)


def write_campaign(path, lines):
    with Campaign.new(path) as campaign:
        with campaign.all_or_nothing(seed=3):
            take_steps(campaign, *lines)
        shutil.copy(path, SAVES)
        steps = len(campaign.snapshot.undo)
        shown, journal, records = {}, [], []
        lines = [None, *["undo"] * steps, *["redo"] * steps]
        while lines or campaign.world.agenda:
            line = lines.pop(0) if lines else "roll all" if campaign.world.pending else "continue"
            now = flattened_report(do(campaign, *filter(None, [line])).world)
            texts = list(map(entry_text, campaign.snapshot.journal))
            kept = sum(takewhile(bool, map(str.__eq__, journal, texts)))
            changed = {key: now.get(key) for key in shown | now if shown.get(key) != now.get(key)}
            records.append(
                {
                    "line": line,
                    "changed": changed,
                    "entries_kept": kept,
                    "entries_added": texts[kept:],
                }
            )
            shown, journal = now, texts
    text = "".join(json.dumps(each, separators=(",", ":")) + "\n" for each in records)
    (SAVES / path.name).with_suffix(".jsonl").write_text(text, encoding="utf-8")


def write_library(folder):
    with Campaign.new(folder / "library.winded") as campaign:
        take_steps(campaign, *EXPLORERS[:4], *TALENTS, PORTRAIT)
        do(campaign, 'keep Kael,"Ork 1"', "set Kael bs=50", "keep Kael")
    number = json.loads((folder / "library.json").read_bytes())["library"]["1"]["format"]
    shutil.copy(folder / "library.json", SAVES / f"library-{number}.json")
    shown = json.dumps([report_identity(each.sheet) for each in Library().all()])
    (SAVES / f"library-{number}.shown.json").write_text(shown + "\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WINDED_HOME"] = folder
        for name, lines in CAMPAIGNS.items():
            write_campaign(Path(folder, f"format-{current_format()}-{name}.winded"), lines)
        write_library(Path(folder))
