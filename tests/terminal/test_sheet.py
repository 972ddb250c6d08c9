"""The one renderer, on a page that it has never heard of."""

import pytest
from textual import events

from ticktape_terminal.sheet.editor import Editor
from ticktape_ui.pages import parts
from ticktape_ui.pages.parts import Command
from ticktape_ui.pages.session import SessionPage


class Everything(SessionPage):
    def __init__(self, session):
        super().__init__(session, "Everything")
        self.values = {"on": False, "level": 50, "name": "Ann", "count": "3"}
        self.done = []

    def body(self):
        def setter(name):
            return lambda value: self.values.update({name: value})

        values, more = self.values, Command("More", lambda: self.values.update(count="4"))
        return (
            parts.Logo(),
            parts.Toggle("Switch", values["on"], setter("on")),
            parts.Percent("Level", values["level"], setter("level"), lambda: self.done.append("%")),
            parts.Entry(
                "Name", values["name"], setter("name"), finish=lambda: self.done.append("n")
            ),
            parts.Stepper("Count", values["count"], Command("Less", None), more, setter("count")),
            parts.Placeholder("Waiting", progress=0.25),
            parts.Facts([(f"Fact {number}", "holds") for number in range(30)]),
        )

    def commands(self):
        return [Command("Go", lambda: self.done.append("go"), look="primary")]


class Long(SessionPage):
    opened = None

    def body(self):
        def open_row(index):
            self.opened = index

        return [parts.Rows("Numbers", 10**6, 0, lambda at: parts.Row(f"Row {at}."), open_row)]


def test_every_kind_of_part_is_drawn_and_worked_by_keys(terminal):
    term = terminal()
    term.ui.open(page := Everything(term.ui))
    term.key("space", "down", "left", "down", "B", "o", "down", "right")
    assert page.values == {"on": True, "level": 45, "name": "Bo", "count": "4"}
    assert all(map(term.says, ("Everything", "‹On›", "◂ 45% ▸", "◂ 4 ▸", "Waiting 25%", "▼")))
    term.key("1", "2", "enter")
    assert (page.values["count"], page.done) == ("12", ["%", "n", "go"])
    assert not term.says("Fact 29")
    term.key("down")
    assert term.says("Fact 29")
    assert term.says("‹Go›")


def test_a_long_list_scrolls_by_keys_and_wheel_and_a_second_click_opens(terminal):
    term = terminal()
    term.ui.open(page := Long(term.ui, "Long"))
    term.key("end", "pageup", "up")
    assert term.says("▸ Row 999988.")
    term.post(events.MouseScrollDown(None, 5, 5, 0, 0, 0, False, False, False))
    assert term.says("▸ Row 999989.")
    term.click_on("Row 999999.")
    assert page.opened is None
    term.click_on("Row 999999.")
    assert page.opened == 999_999


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        (["x"], "x"),
        (["backspace"], ""),
        (["end", "backspace", "x"], "one twx"),
        (["left", "delete", "right", "x"], "nxe two"),
        (["end", "ctrl+w"], "one "),
        (["end", "left", "ctrl+u"], "o"),
        (["home", "backspace", "right", "ctrl+k"], "o"),
        (["end", *"abcd"], "one twoab"),
    ],
)
def test_a_line_is_edited(keys, text):
    editor = Editor("one two", longest=9)
    for key in keys:
        assert editor.take(key, key * (len(key) == 1))
    assert editor.text == text
