"""How far the user has come in a campaign.

It is worked out from the replays. Each win that has been seen is also kept in a file, so that a
replay is folded only once, and deleting it locks no level again.
"""

import json
from collections.abc import Generator, Iterable
from pathlib import Path

import attrs

from ticktape.engine import AnyGame, DataError, GameState, Status, from_json, to_json
from ticktape.play.background import Steps
from ticktape.play.listing import Listing, Origin, settings_key
from ticktape.replay.files import make_folder, move_to_free_name, write_atomically
from ticktape.replay.format import Header, ReplayError
from ticktape.replay.log import Log
from ticktape_ui.campaign import Campaign


@attrs.frozen
class Win:
    """`replay` tells its game from others. A rewound one has no stars."""

    level: int
    replay: str
    stars: tuple[bool, ...]


@attrs.frozen
class _Kept:
    wins: tuple[Win, ...]


class Progress:
    def __init__(self, home: Path, game: AnyGame, campaign: Campaign) -> None:
        self.game, self.campaign = game, campaign
        self._file = home / "campaigns" / f"{game.name}.json"
        self._wins: tuple[Win, ...] = ()
        self.trouble = ""
        try:
            self._wins = self._read()
        except (OSError, DataError) as error:
            self.trouble = (
                f"{self._file} cannot be read ({getattr(error, 'strerror', error)}), "
                "so your progress is worked out from the replays alone."
            )

    @property
    def furthest(self) -> int:
        """The last level that is open."""
        return min(max((win.level for win in self._wins), default=0) + 1, len(self.campaign.levels))

    def is_won(self, level: int) -> bool:
        return any(win.level == level for win in self._wins)

    def stars(self, level: int) -> list[bool]:
        """Each may have been earned in a different game."""
        earned = [win.stars for win in self._wins if win.level == level]
        goals = range(len(self.campaign.levels[level - 1].goals))
        return [any(any(stars[goal : goal + 1]) for stars in earned) for goal in goals]

    def win_in(self, header: Header, state: GameState) -> Win | None:
        level = self._level_of(header)
        if level is None or state.status is not Status.WON:
            return None
        rewound = "parent" in header.meta
        replay = _name(settings_key(header.settings), header.seed, state.score, rewound)
        return Win(level, replay, () if rewound else tuple(map(bool, self.campaign.stars(state))))

    def wins_among(self, listings: Iterable[Listing]) -> Steps[tuple[Win, ...]]:
        """Folds the user's own won games that have not been seen yet."""
        known, found = {win.replay for win in self._wins}, list[Win]()
        for listing in sorted(listings, key=lambda one: -one.facts.date):
            facts = listing.facts
            is_own = listing.origin is Origin.PLAYED and not facts.by_bot
            wanted = self.game.name, self.campaign.mode, Status.WON
            name = _name(facts.settings_key, facts.seed, facts.score, facts.branched)
            if is_own and (facts.game, facts.mode, facts.status) == wanted and name not in known:
                found += yield from self._folded(listing.path)
                yield tuple(found)
        return tuple(found)

    def add(self, wins: Iterable[Win]) -> None:
        """Raises OSError if they cannot be kept, and then has them until it is thrown away."""
        if not (new := [win for win in wins if win not in self._wins]):
            return
        self._wins = (*self._wins, *new)
        try:
            self._wins = tuple(dict.fromkeys((*self._read(), *self._wins)))
        except DataError:
            move_to_free_name(self._file, self._file.with_suffix(".damaged"))
        make_folder(self._file.parent)
        write_atomically(self._file, json.dumps(to_json(_Kept(self._wins))).encode())

    def _level_of(self, header: Header) -> int | None:
        """A game that is taken up in the middle may be someone else's, and earns nothing."""
        is_taken_up = "parent" in header.meta and "rewinds" not in header.meta
        return None if is_taken_up else self.campaign.number_of(header)

    def _read(self) -> tuple[Win, ...]:
        try:
            return from_json(json.loads(self._file.read_bytes()), _Kept).wins
        except (FileNotFoundError, NotADirectoryError):
            return ()
        except (ValueError, RecursionError) as error:
            raise DataError(str(error)) from None

    def _folded(self, path: Path) -> Generator[None, None, list[Win]]:
        try:
            log = Log.load(path)
        except ReplayError:  # It has gone since the scan.
            return []
        if self._level_of(log.header) is None:
            return []
        state = log.header.start()
        for event in log.events():
            state = log.header.game.apply(state, event)
            yield
        return [win] if (win := self.win_in(log.header, state)) else []


def _name(settings: str, seed: int, score: int, rewound: bool) -> str:
    return f"{settings} {seed} {score}{' rewound' * rewound}"
