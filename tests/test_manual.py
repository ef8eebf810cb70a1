"""The manual keeps up with the program."""

import re
from pathlib import Path

import pytest

from tracker.language import verbs
from tracker.rules.systems import SYSTEMS, all_options, fields_of

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def test_every_verb_is_in_the_manual():
    assert verbs().keys() <= set(re.findall(r"`([\w-]+)[ `]", page("commands")))


def test_every_field_and_option_is_in_the_manual():
    rules = page("rules") + page("attacks") + page("big-fights") + page("counters")
    for option in all_options():
        assert f"| `{option.name}` | `{option.default}` |" in rules
    for system in SYSTEMS.values():
        assert all(f"`{field.name}`" in rules for field in fields_of(system))


@pytest.mark.parametrize(
    "file", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda file: file.name
)
def test_every_link_leads_somewhere(file):
    for link in re.findall(r"\]\(([^)#]+)", file.read_text(encoding="utf-8")):
        assert (file.parent / link).exists(), link
