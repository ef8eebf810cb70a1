"""Layouts, controls, editors, the gauge and the theme. Nothing here knows a campaign."""

from ui.kit.announcing import announce
from ui.kit.application import Application
from ui.kit.background import Background, DeferredTask, Work, start_thread, wait_for
from ui.kit.choice_row import ChoiceRow
from ui.kit.compound import CompoundEdit, PairsEdit, WeaponsEdit
from ui.kit.consequences import ConsequencesEdit
from ui.kit.controls import (
    COMMAND_KEYS,
    ENTER,
    LEFT_AND_RIGHT,
    UP_AND_DOWN,
    ActionButton,
    Button,
    Combo,
    Label,
    LineEdit,
    TabBar,
    button,
    check_box,
    claim_plain_key,
    keep_its_place,
    named,
    play_button,
    popup_menu,
    pressed_key,
    set_look,
    with_icon,
)
from ui.kit.crash_log import log_crash
from ui.kit.editors import Editor, changes
from ui.kit.flow import Flow
from ui.kit.gauge import GaugeWidget, paint_gauge
from ui.kit.layouts import STRETCH, captioned, clear_layout, column, frame, row, scrolling
from ui.kit.markdown import show_markdown
from ui.kit.markup import facts_table, link, marked_up, menu_text, tooltip
from ui.kit.pages import above_a_foot, page_body, page_head
from ui.kit.painted_list import PaintedList
from ui.kit.painting import (
    CENTRE,
    LEFT,
    RIGHT,
    paint_empty_state,
    paint_hatching,
    paint_progress,
    paint_rounded,
    paint_text,
    text_width,
    write,
)
from ui.kit.panes import Panes
from ui.kit.pauses import Pauses
from ui.kit.pictures import PICTURE_SUFFIXES, portrait_from, read_picture
from ui.kit.plain_table import PlainTable, WrappingTable, set_up_rows
from ui.kit.preferences import Preferences
from ui.kit.rich_text import RichText
from ui.kit.settling import LayoutTask, finish_layout
from ui.kit.tab_order import focus_in_reading_order
from ui.kit.themes import (
    EDGE,
    GAP,
    MEDIUM,
    REGULAR,
    RESOURCES,
    STRONG,
    ZOOMS,
    application_icon,
    theme,
    weighted,
)
from ui.kit.tokens import Token, TokenWidget, paint_token
