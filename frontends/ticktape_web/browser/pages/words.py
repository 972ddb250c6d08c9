"""Parts that only say something, and buttons."""

from itertools import zip_longest

from ticktape_ui.pages.parts import Command, Facts, Logo, Note
from ticktape_web.browser.pages.markup import Node, element, icon


def button(command: Command, *, default: bool = False) -> Node:
    """A disabled one can keep the focus, which would otherwise be lost as it is pressed."""
    label, run = command.label, command.run
    return element(
        "button.button",
        icon(command.icon),
        None if command.icon_only and command.icon else element("span.label", text=label),
        on={"press": run} if run else None,
        type="button",
        aria_label=label if command.icon else None,
        title=label if command.icon_only else None,
        aria_pressed="true" if command.look == "chosen" else None,
        aria_disabled=None if run else "true",
        tabindex=None if run else -1,
        data_look=command.look,
        data_default=default,
    )


def note(part: Note) -> Node:
    return element(
        "h2.note" if part.size == "title" else "p.note",
        icon(part.icon),
        element("span", text=part.text) if part.text else None,
        data_tone=part.tone,
        data_size=part.size,
        data_centred=part.centred,
        aria_live="polite" if part.tone == "bad" else None,
    )


def facts(part: Facts) -> Node:
    pairs = (
        element(
            "div",
            element("dt", icon(name_of_icon), element("span", text=name)),
            element("dd", text=meaning),
        )
        for (name, meaning), name_of_icon in zip_longest(part.pairs, part.icons)
    )
    return element("dl.figures" if part.large else "dl.facts", *pairs, data_icons=bool(part.icons))


def logo(part: Logo, tag: str = "p") -> Node:
    return element(f"{tag}.logo", element("span.mark"), element("span", text=part.name))
