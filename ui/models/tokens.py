"""Chooses the token that stands for a character or a squad."""

from typing import TYPE_CHECKING

from tracker.rules.model import Character
from tracker.rules.spec import token_icon
from tracker.store import picture_of
from ui.kit import Token

if TYPE_CHECKING:
    from tracker.views.content import CharacterView


def token_of(character: "Character | CharacterView", *, is_a_squad: bool = False) -> Token:
    icon = token_icon(
        is_machine=character.is_machine, is_vehicle=character.is_vehicle, is_a_squad=is_a_squad
    )
    return Token(character.name, character.role == "foe", icon, picture_of(character.portrait))
