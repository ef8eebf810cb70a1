"""Opens the form for what a player asks, so that the GM can change it before saying go."""

from tracker.rules.engine import MakeAttacks
from tracker.rules.model import Act, Order
from ui.panels.character.action_form import ActionForm
from ui.panels.character.action_tabs import ActionTabs
from ui.panels.character.attack_form import AttackForm


def fill_in(tabs: ActionTabs, order: Order) -> None:
    """The order's character must be selected."""
    if isinstance(order, MakeAttacks):
        tabs.bar.open("Attack")
        if isinstance(tabs.form, AttackForm):
            tabs.form.take_order(order)
            tabs.go.setFocus()
    elif isinstance(order, Act):
        if tabs.begin(order.verb) and isinstance(tabs.form, ActionForm):
            for editor, word in zip(tabs.form.editors, order.words, strict=False):
                editor.text = word
    else:
        tabs.bar.open("Fatigue")
        tabs.reset()
        tabs.fatigue.activity.setFocus()
