"""The buttons for a hint, for giving up and for a new deal."""

from functools import partial

from kivy.uix.widget import Widget

from ticktape.games.set_puzzle.rules import CONFIRM_GIVE_UP
from ticktape.games.set_puzzle.scoring import HINT_COSTS
from ticktape.games.set_puzzle.state import SetState
from ticktape_kivy.sketch import Box
from ticktape_kivy.view import Host
from ticktape_kivy.widgets import Button

_RESTART_TITLES = {"puzzle": "New puzzle", "daily": "Start over", "full": "New game"}


class Actions(Widget):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self._hint = Button("Hint", partial(host.tap, "hint"), icon="hint")
        self._give_up = Button("Give up", partial(host.tap, "give_up"))
        self._restart = Button(_RESTART_TITLES[host.settings.mode], host.restart)

    def offer(self, state: SetState) -> int:
        """Show the buttons that apply, and return how many do."""
        wanted = [self._restart] if state.finished else [self._give_up, self._restart]
        if state.seats == ("human",) and not state.finished:
            wanted.insert(0, self._hint)
        if wanted != self.children[::-1]:
            self.clear_widgets()
            for button in wanted:
                self.add_widget(button)
        costs = HINT_COSTS[len(state.hinted) :]
        self._hint.label.say(f"Hint  −{costs[0]}" if costs else "Hint")
        self._hint.disabled = not costs
        asked = state.notice == CONFIRM_GIVE_UP
        self._give_up.label.say("Sure?" if asked else "Give up")
        self._give_up.restyle("primary" if asked else "plain")
        return len(wanted)

    def place(self, boxes: list[Box]) -> None:
        for button, box in zip(reversed(self.children), boxes, strict=True):
            button.pos = round(box.x), round(box.y)
            button.size = round(box.width), round(box.height)
