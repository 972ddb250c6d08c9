"""What comes of a racer's log: its verdict, and its replay."""

from collections.abc import Iterable, Sequence

import attrs

from ticktape.engine import Status, from_json, to_json
from ticktape.engine.registry import GAMES
from ticktape.play.racing import Finish
from ticktape.replay.format import End, Header, Run, merged
from ticktape.replay.log import Log
from ticktape.replay.writer import encode
from ticktape.rooms import rows
from ticktape.rooms.protocol import Racer, Verdict
from ticktape.rooms.race import Lane
from ticktape.rooms.race_steps import runs_of
from ticktape.rooms.room import Room


@attrs.frozen
class Judging:
    """For another process. A log counts as far as the game ran it without raising."""

    game: str
    rules: int
    seed: int
    settings: object
    lane: Lane

    @classmethod
    def of(cls, header: Header, lane: Lane) -> "Judging":
        return cls(header.game.name, header.game.rules, header.seed, to_json(header.settings), lane)

    def __call__(self) -> Verdict:
        game = GAMES.get(self.game).under_rules(self.rules)
        header = Header(game, self.seed, from_json(self.settings, game.settings))
        state, at = header.start(), 0
        for event in Log(header, runs_of(game, self.lane.steps())).events():
            if state.finished:
                break
            try:
                state, at = game.apply(state, event), at + 1
            except Exception:
                break
        return Verdict(Finish.of(state), at)


def replay_of_racer(header: Header, racer: Racer, runs: Iterable[Run]) -> Log:
    """A finished game ends with the server's result, which `verify` checks."""
    header = attrs.evolve(header, meta={**header.meta, "players": [racer.name]})
    whole, verdict = Log(header, merged(runs)), racer.verdict
    if not (verdict and verdict.finish) or verdict.finish.status is Status.PLAYING:
        return whole
    end = End(verdict.at, verdict.finish.tick, verdict.finish.status, verdict.finish.score)
    return Log(header, [*whole.entries_until(verdict.at), end])


def race_replay_of(texts: Sequence[str], round_number: int, seat: int | None) -> bytes | None:
    """From all of the room's rows: a seat's, or else the winner's. None if it did not race."""
    room = Room.opened(rows.read_first_row(texts[0]))
    for text in texts[1:]:
        room = room.after(rows.read_row(text, room.game))
        if room.round == round_number and room.race and room.race.is_over:
            for racer in room.race.racers:
                if racer.seat == seat or (seat is None and racer.place == 1):
                    runs = runs_of(room.game, room.race.lanes[racer.seat].steps())
                    log = replay_of_racer(room.race.header, racer, runs)
                    return encode(log.header, log.entries)
            break
    return None
