"""Turn MediaWiki text into HTML, with the values of an infobox as labelled lines."""

from html import escape

import mwparserfromhell
from mwparserfromhell.nodes import (
    ExternalLink,
    Heading,
    HTMLEntity,
    Node,
    Tag,
    Template,
    Text,
    Wikilink,
)
from mwparserfromhell.parser import ParserError
from mwparserfromhell.wikicode import Wikicode

from tracker.rules.text.refusal import Refused

_NOT_TEXT = ("file:", "image:", "category:", "media:")
_LEFT_OUT = ("ref", "references", "gallery")


def wiki_to_html(text: str) -> str:
    try:
        return _html(mwparserfromhell.parse(text, skip_style_tags=False))
    except (ParserError, RecursionError):
        raise Refused("Its markup is nested too deeply. Copy only the stat blocks.") from None


def _html(code: Wikicode | None) -> str:
    return "".join(map(_node_html, code.nodes)) if code else ""


def _node_html(node: Node) -> str:
    match node:
        case Text():
            return escape(node.value).replace("&#x27;&#x27;&#x27;", "").replace("\n", "<br>")
        case HTMLEntity():
            return str(node)
        case Heading():
            return f"<h{node.level}>{_html(node.title)}</h{node.level}>"
        case Wikilink():
            is_text = not node.title.strip().casefold().startswith(_NOT_TEXT)
            return _html(node.text or node.title) * is_text
        case ExternalLink():
            return _html(node.title)
        case Template():
            return _template_html(node)
        case Tag() if str(node.tag).casefold() not in _LEFT_OUT:
            name = escape(str(node.tag))
            span = (
                f' colspan="{escape(str(node.get("colspan").value))}"'
                if node.has("colspan")
                else ""
            )
            return (
                f"<{name}>"
                if node.self_closing
                else f"<{name}{span}>{_html(node.contents)}</{name}>"
            )
    return ""


def _template_html(template: Template) -> str:
    """Keep an infobox's values. Of any other template, keep only what has a number in it."""
    named = [each for each in template.params if each.showkey and each.value.strip()]
    if len(named) < 3:
        values = (_html(each.value) for each in template.params if not each.showkey)
        return " ".join(each for each in values if any(map(str.isdecimal, each)))
    lines = (
        f"{escape(it.name.strip().replace('_', ' '))}: {_html(it.value).removesuffix('<br>')}"
        for it in named
    )
    return f"<p>{'<br>'.join(lines)}</p>"
