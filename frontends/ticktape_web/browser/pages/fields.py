"""Parts that take a value."""

from collections.abc import Callable
from functools import partial

import attrs

from ticktape_ui.offers import Option
from ticktape_ui.pages.parts import Choice, Entry, Percent, Stepper, Toggle
from ticktape_web.browser.pages.markup import Node, ShownPicture, element, flag, icon
from ticktape_web.browser.pages.words import button

_LONGEST_NUMBER = 20


def choice(part: Choice) -> Node:
    """Buttons, and not radio buttons: the arrows move the focus, and choose nothing."""
    pictured = any(option.picture for option in part.options)
    group = element(
        "div.choice.pictured" if pictured else "div.choice",
        *(_option(part, option, pictured) for option in part.options),
        key=part.label,
        role="group",
        aria_label=part.label,
        data_compact=part.compact,
    )
    return _labelled(part.label, group, bare=part.bare or pictured)


def toggle(part: Toggle) -> Node:
    return element(
        "button.switch",
        element("span.label", text=part.label),
        element("span.track", aria_hidden="true"),
        key=part.label,
        on={"press": partial(part.change, not part.value)},
        type="button",
        role="switch",
        aria_checked=flag(part.value),
    )


def percent(part: Percent) -> Node:
    figure = part.text_of(part.value)
    slider = element(
        "input.slider",
        on={"input": lambda value: part.change(int(value)), "change": part.settle},
        type="range",
        value=part.value,
        aria_label=part.label,
        aria_valuetext=figure,
        var_share=part.value / 100,
    )
    shown = element("span", text=figure, aria_hidden="true")
    return _labelled(part.label, element("div.percent", slider, shown))


def entry(part: Entry) -> Node:
    handlers = {"input": part.change, "submit": part.submit, "leave": part.finish}
    field = _text_field(part.label, part.text, part.longest, handlers, hint=part.hint)
    return _labelled(part.label, field, bare=part.bare)


def stepper(part: Stepper) -> Node:
    back, on = (button(attrs.evolve(step, icon_only=True)) for step in (part.back, part.on))
    if part.change:
        value = _text_field(part.label, part.text, _LONGEST_NUMBER, {"input": part.change})
        value.attributes["data_loose"] = True  # What is half typed is not put right meanwhile.
    else:
        value = element("output", text=part.text)
    group = element("div.stepper", back, value, on, role="group", aria_label=part.label)
    return _labelled(part.label, group, bare=part.bare)


def _option(part: Choice, option: Option, pictured: bool) -> Node:
    chosen = option.value == part.value
    face = icon("help") if pictured else None
    if option.picture:
        face = element("span.drawing", drawing=ShownPicture(option.picture), aria_hidden="true")
    return element(
        "button.button",
        face,
        element("span.label", text=option.title),
        key=option.title,
        on={"press": lambda: chosen or part.change(option.value)},
        type="button",
        aria_pressed=flag(chosen),
        data_look="chosen" if chosen else "plain",
    )


def _text_field(
    label: str,
    text: str,
    longest: int,
    handlers: dict[str, Callable[..., object] | None],
    hint: str = "",
) -> Node:
    return element(
        "input.entry",
        key=label,
        on={event: handler for event, handler in handlers.items() if handler},
        type="text",
        value=text,
        maxlength=longest,
        placeholder=hint or None,
        aria_label=label,
        autocomplete="off",
        autocapitalize="off",
        spellcheck="false",
    )


def _labelled(label: str, control: Node, *, bare: bool = False) -> Node:
    if bare:
        return control
    words = element("span.label", text=label, aria_hidden="true")
    return element("div.field", words, control, key=label)
