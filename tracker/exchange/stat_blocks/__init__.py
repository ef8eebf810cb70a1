"""Stat blocks as text: one or many, of either game, among prose."""

from operator import attrgetter

from tracker.exchange.foundry_actor import NotOurs
from tracker.exchange.result import Intake, check_count
from tracker.exchange.stat_blocks import d6, rt
from tracker.exchange.stat_blocks.layout import Block, Core, head_of, tail_of
from tracker.exchange.stat_blocks.plain_text import tidied
from tracker.rules.text.refusal import Refused

_LONGEST_MB = 10


def cores_in(text: str) -> list[Core]:
    """Of tidied text, in order. Where two overlap, the first holds."""
    cores: list[Core] = []
    for core in sorted((*rt.cores(text), *d6.cores(text)), key=attrgetter("start")):
        if not cores or core.start >= cores[-1].end:
            cores.append(core)
    return cores


def read(intake: Intake, text: str) -> bool:
    """Says whether the text holds any block."""
    if len(text) > _LONGEST_MB * 10**6:
        raise Refused(f"Stat blocks are read from at most {_LONGEST_MB} MB of text.")
    text = tidied(text)
    cores = cores_in(text)
    check_count(len(cores))
    floors = [0, *(core.end for core in cores)]
    heads = [head_of(text, floor, core) for floor, core in zip(floors, cores, strict=False)]
    ceilings = [*(head.start for head in heads[1:]), len(text)]
    for done, (core, head, ceiling) in enumerate(zip(cores, heads, ceilings, strict=False)):
        intake.progress(done / len(cores))
        block = Block(text[head.start : tail_of(text, core.end, ceiling)], head, core)
        try:
            core.read(block)
        except NotOurs as reason:
            intake.whole.pass_over(f"{block.reading.name} {reason}.")
        except Refused as refusal:
            intake.faults.append(f"{block.reading.name}: {refusal}")
        else:
            block.give_notes()
            intake.add(block.reading.name, block.reading)
    return bool(cores)
