"""The role that pasted stat blocks get, in an empty campaign and afterwards."""

from PySide6.QtGui import QGuiApplication


def paste(gm, *names):
    blocks = (f"{name}\nDEXTERITY 3D\nPERCEPTION 2D\nSTRENGTH 3D\nMove: 10\n" for name in names)
    QGuiApplication.clipboard().setText("\n".join(blocks))
    gm.click(gm.choose("paste").dialog().buttons["Import"]).back()


def test_the_first_blocks_are_the_party_and_later_ones_are_foes(gm):
    paste(gm, "Ana", "Bo")
    paste(gm, "Thug", "Spy")
    assert [each.role for each in gm.world.characters] == ["pc", "pc", "foe", "foe"]
