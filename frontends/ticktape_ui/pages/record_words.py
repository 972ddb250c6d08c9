"""Records in words, alike on every page."""

from collections.abc import Iterator
from contextlib import suppress

from ticktape.engine import AnyGame, DataError, Mode
from ticktape.engine.registry import GAMES
from ticktape.play.listing import Facts, Listing
from ticktape.play.players import level_title
from ticktape.play.variants import DIGEST_MARK, Variant, token_of
from ticktape.replay.format import clock_text
from ticktape.scores.local import Uncounted
from ticktape.scores.ranking import modes_of, standard_settings
from ticktape.scores.rivalries import Tally
from ticktape_ui.offers import Offer, Option
from ticktape_ui.pages.session import Session
from ticktape_ui.pages.setup.fields import label_of
from ticktape_ui.pages.shelf import shelf_of

WHY_UNCOUNTED = {
    Uncounted.REWOUND: "not played straight through",
    Uncounted.NO_PERSON: "only computers play",
    Uncounted.RETRY: "only the first try counts",
    Uncounted.KNOWN_DEAL: "the replay gives its deal away",
    Uncounted.CUSTOM: "not the standard settings",
    Uncounted.NO_DAY: "its seed is no date",
}


class VariantTitles:
    """Names a record by the options that Ready offers, such as "Harbour · Hard"."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._offered: dict[tuple[AnyGame, Mode], dict[tuple[str, str], str]] = {}

    def of_listing(self, listing: Listing) -> str:
        """Only what is not the default."""
        if not (facts := listing.facts).variant:
            return ""
        game = GAMES.load_all()[0].get(facts.game)
        modes = [mode for mode in modes_of(game) if mode.name == facts.mode] if game else []
        offered = self._offered_in(game, modes[0]) if game and modes else {}
        return " · ".join(_title(*pair, offered) for pair in facts.variant)

    def in_full(self, game: AnyGame, mode: Mode, variant: Variant) -> str:
        offered, usual = self._offered_in(game, mode), standard_settings(game, mode)
        defaults = ((name, token_of(getattr(usual, name, None))) for name in game.records.split_by)
        tokens = dict(pair for pair in defaults if not offered.get(pair, "0").isdigit()) | dict(
            variant
        )
        return " · ".join(_title(*pair, offered) for pair in tokens.items())

    def _offered_in(self, game: AnyGame, mode: Mode) -> dict[tuple[str, str], str]:
        if (titles := self._offered.get((game, mode))) is None:
            titles = self._offered[game, mode] = {}
            named = {game.mode_setting: mode.name} if game.modes else {}
            with suppress(Exception):  # Ready tells of a presenter's fault.
                for name, option in self._options(game, game.read_settings(named)):
                    with suppress(DataError):
                        read = game.read_settings(named | {name: option.value})
                        titles.setdefault((name, token_of(getattr(read, name))), option.title)
        return titles

    def _options(self, game: AnyGame, settings: object) -> Iterator[tuple[str, Option]]:
        for offer in self._session.presenter_of(game).offers(settings):
            if isinstance(offer, Offer) and offer.setting in game.records.split_by:
                yield from ((offer.setting, option) for option in offer.options)
        if shelf := shelf_of(self._session, game):
            yield from ((shelf.editor.setting, option) for option in shelf.options())


def _title(name: str, token: str, offered: dict[tuple[str, str], str]) -> str:
    title = offered.get((name, token), token)
    if title.startswith(DIGEST_MARK):
        return f"Own {label_of(name).lower()} {title[1:5]}"
    return (
        title if (name, token) in offered and not title.isdigit() else f"{label_of(name)} {title}"
    )


def time_text(facts: Facts) -> str:
    """To a tenth of a second, as equal scores go by time."""
    return f"{clock_text(facts.length_ms, 1000)}.{facts.length_ms // 100 % 10}"


def score_text(facts: Facts) -> str:
    return f"{facts.score:,} in {time_text(facts)}{', with hints' * facts.hinted}"


def opponent_text(level: str | None) -> str:
    return level_title(level) if level else "people"


def tally_text(tally: Tally) -> str:
    return f"{tally.won} won, {tally.lost} lost" + f", {tally.tied} tied" * bool(tally.tied)


def streak_text(days: int) -> str:
    return f"{days}-day streak" if days else ""
