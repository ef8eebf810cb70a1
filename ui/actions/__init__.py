"""Every action, declared once: its menu, words, keys, icon, command line and effect."""

from ui.actions import desk, table
from ui.actions.spec import Menu


def menus() -> Menu:
    return {
        "&File": desk.file_menu(),
        "&Edit": desk.edit_menu(),
        "R&oster": table.roster_menu(),
        "&Act": table.act_menu(),
        "&Rest": table.rest_menu(),
        "&Clock": table.clock_menu(),
        "&View": desk.view_menu(),
        "&Help": desk.help_menu(),
    }
