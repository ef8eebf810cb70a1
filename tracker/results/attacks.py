"""Sums up the attacks of one order, from the entries that they wrote."""

from collections.abc import Sequence

from tracker.rules.model import Entry, Fact, Value, fact
from tracker.rules.spec import counted_names
from tracker.rules.wording import LANDS, entry_text, say

ATTACK_ROLLS = (*LANDS, "attack-misses", "attack-jams")
MOST_NAMED = 2
"""The most names that a headline lists."""
_SHIELD_DIE = "a-die-off-the-shields"
_PASSING_HARMS = ("knocked-out", "stunned", "ionized", _SHIELD_DIE)
"""What a hit can do besides a wound, and which no later wound replaces."""
_HEADLINES = {
    "attack-hits": "result.attack-hits",
    "attack-grazes": "result.attack-grazes",
    "attack-misses": "result.attack-misses",
    "attack-jams": "result.attack-jams",
}


def lead_entry(announcement: Entry, details: Sequence[Entry]) -> Entry:
    """Return the entry that says best what happened: a lone attack's roll, if there was one."""
    rolls = [each for each in details if each.fact.kind in ATTACK_ROLLS]
    return rolls[0] if announcement.subject and len(rolls) == 1 else announcement


def attack_headline(announcement: Entry, details: Sequence[Entry], outcome: str) -> str:
    """Return who attacked and how it went. `outcome` says who came to harm, if anyone."""
    names = counted_names([each.name for each in announcement.subjects])
    made = [each.fact.kind for each in details if each.fact.kind in ATTACK_ROLLS]
    count = sum(each in LANDS for each in made)
    landed = fact("result.landed", count=count, harmless=_did_no_harm(details))
    if not announcement.subject:
        held = {it.id for each in details if each.fact.kind == "holds-fire" for it in each.subjects}
        have_all_rolled = len(made) + len(held) >= len(announcement.subjects)
        attacked = counted_names(
            _targets_of(details if have_all_rolled else [announcement, *details])
        )
        attacked = () if outcome or len(attacked) > MOST_NAMED else attacked
        if not outcome and made and have_all_rolled:
            outcome = say(landed)
        firing = [it for it in announcement.subjects if it.id not in held] or announcement.subjects
        names = counted_names([each.name for each in firing])
        volley = fact("result.volley", names=names, targets=attacked, outcome=outcome)
        return say(volley, plural=len(firing) > 1)
    if outcome:
        return say(fact("result.felled", names=names, outcome=outcome))
    if len(made) > 1:
        return say(
            fact(
                "result.volley",
                names=names,
                targets=counted_names(_targets_of(details)),
                outcome=landed,
            )
        )
    lead = lead_entry(announcement, details).fact
    listed = lead.values.get("targets")
    targets = list(map(say, listed)) if isinstance(listed, tuple) else []
    reactions = (each.fact.values for each in details)
    escaped = sum(bool(each.get("cancelled")) and not each.get("of") for each in reactions)
    if escaped >= max(1, len(targets)) and not any("harm" in each.fact.values for each in details):
        kind = "result.avoided"
    else:
        kind = _HEADLINES.get(lead.kind, "result.attacks")
    told = fact(kind, names=names, targets=counted_names(targets), times=lead.values.get("times"))
    return say(told, plural=len(targets) > 1)


def _targets_of(details: Sequence[Entry]) -> list[str]:
    lists = (each.fact.values.get("targets") for each in details)
    return list(dict.fromkeys(say(it) for each in lists if isinstance(each, tuple) for it in each))


def _did_no_harm(details: Sequence[Entry]) -> bool:
    """Return whether something hit, and every hit has since been avoided or has done nothing."""
    landed = [each.fact.values for each in details if each.fact.kind in LANDS]
    hits = sum(int(say(each.get("hits") or 1)) for each in landed)
    harms = [each.fact.values["harm"] for each in details if "harm" in each.fact.values]
    avoided = sum(int(say(each.fact.values.get("cancelled") or 0)) for each in details)
    return 0 < hits <= len(harms) + avoided and not any(harms)


def entry_with_sums(entry: Entry) -> str:
    """Return all of an entry. A hit that has a short form is told as its sum."""
    values = entry.fact.values
    if not (entry.subject and values.get("brief")):
        return entry_text(entry)
    return say(Fact("entry-in-brief", values | {"name": entry.subject.name}))


def harm_in_all(harms: Sequence[Value]) -> Value:
    """Join the changes of several hits into one. Of wounds that are named, the last one counts."""
    done = list(filter(None, harms))
    if done and isinstance(first := done[0], Fact) and isinstance(last := done[-1], Fact):
        before, after = first.values.get("before"), last.values["after"]
        had_no_wounds = before == 0 or isinstance(before, Fact)
        if had_no_wounds and isinstance(after, Fact) and after.kind == "rt.critical-wounds":
            return Fact("result.critical", after.values)
        return Fact(first.kind, first.values | {"after": after})
    wounds = [each for each in done if each not in _PASSING_HARMS]
    others = [each for each in _PASSING_HARMS if each in done]
    named: list[str | Fact] = [say(each) for each in (*wounds[-1:], *others)]
    if (dice := done.count(_SHIELD_DIE)) > 1:
        named[-1] = fact("result.shield-dice", count=dice)
    return tuple(named) or fact("no-harm")
