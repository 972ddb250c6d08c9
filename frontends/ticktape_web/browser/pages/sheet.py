"""Any page, any dialog and the toast."""

from ticktape_ui.pages.dialogs import Dialog
from ticktape_ui.pages.page import Page
from ticktape_ui.pages.parts import Entry, Rows, fills, flattened
from ticktape_ui.pages.session import Toast
from ticktape_web.browser.pages.markup import Node, element, icon
from ticktape_web.browser.pages.renderer import Renderer, commands
from ticktape_web.browser.pages.words import button


def sheet(page: Page, render: Renderer) -> Node:
    """Its parts one below the other, over its commands."""
    body = page.body()
    has_list = any(isinstance(part, Rows) for part in flattened(body))
    return element(
        "main.sheet",
        bar(page, render),
        element("div.body.scrolls", *render(body), data_fills=fills(body), data_default=True),
        commands(page.commands(), with_default=not (has_list or page.opens_for_typing)),
        data_typing=page.opens_for_typing,
    )


def bar(page: Page, render: Renderer, *middle: Node) -> Node:
    return element(
        "header.bar",
        button(page.corner()),
        element("h1", text=page.title),
        *middle,
        element("div.actions", *render(page.actions())),
    )


def dialog(shown: Dialog, render: Renderer) -> Node:
    body = shown.body()
    asks = any(isinstance(part, Entry) for part in body)
    panel = element(
        "div.dialog.panel",
        element("h2", text=shown.title),
        element("div.body.scrolls", *render(body), data_default=asks),
        commands(shown.commands(), with_default=not asks),
        role="dialog",
        aria_modal="true",
        aria_label=shown.title,
        aria_description=shown.text or None,
        tabindex=-1,
        data_scope=True,
    )
    return element("div.shade", panel)


def toast(shown: Toast | None, *, on_top: bool) -> Node:
    """The live region is always there: a screen reader would miss one that came with its words."""
    box = _toast_box(shown) if shown else None
    return element("div.toasts", box, role="status", data_on_top=on_top)


def _toast_box(shown: Toast) -> Node:
    return element(
        "div.toast",
        icon(shown.icon),
        element("p", text=shown.text),
        button(shown.undo) if shown.undo else None,
        key=shown,
    )
