"""Tells the states of a log, for `diff --against`.

It runs as a script in other installations, so it uses only names that every release has.
"""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any


def news(game: Any, states: Callable[[], Iterable[Any]]) -> Iterator[dict[str, Any]]:
    """For each position, the parts of `show --json` that are new there, but for any wording."""
    before: dict[str, Any] = {}
    try:
        for state in states():
            notice = state.notice and {"code": state.notice.code, "args": state.notice.args}
            facts = {**game.summary(state), "notice": notice}
            now = {"tick": state.tick, "status": state.status.value, "score": state.score}
            now |= {f"state.{name}": value for name, value in facts.items()}
            yield {
                path: now[path] for path in now if path not in before or now[path] != before[path]
            }
            before = now
            if state.finished:
                return
    except Exception as error:
        yield {"raised": type(error).__name__}


def main(file: str, last_resort: str) -> None:
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="ascii")
    sys.stdout = sys.stderr  # A game that prints must not garble the answers.
    sys.path += filter(None, last_resort.split(os.pathsep))
    try:
        from ticktape import Replay

        replay = Replay.load(file)
    except Exception as error:
        sys.exit(getattr(error, "cause", str(error)))
    with answers:
        for line in news(replay.game, replay.states):
            print(json.dumps(line), file=answers)


if __name__ == "__main__":
    main(*sys.argv[1:])
