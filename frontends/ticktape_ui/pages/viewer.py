"""The viewer: the game's own board, fed by a timeline."""

from collections.abc import Sequence

from ticktape.play.launch import Launch
from ticktape.play.match import Crash
from ticktape.play.playback import Playback
from ticktape.play.players import who_played
from ticktape.play.racing import can_race
from ticktape.replay.format import End
from ticktape.replay.timeline import Timeline
from ticktape.replay.writer import encode
from ticktape_ui.host import Host, Role
from ticktape_ui.keys import KeyPress, key_labels
from ticktape_ui.pages.board_page import BoardPage, title_of
from ticktape_ui.pages.commentary import Commentary
from ticktape_ui.pages.dialogs import Dialog, Prompt
from ticktape_ui.pages.faults import ask_for_report, report_crash
from ticktape_ui.pages.inspector import Inspector
from ticktape_ui.pages.parts import Command, Facts, Note
from ticktape_ui.pages.play import play_from
from ticktape_ui.pages.playback_controls import PlaybackControls
from ticktape_ui.pages.session import Session
from ticktape_ui.pages.share import SharePage
from ticktape_ui.scene.buttons import Look
from ticktape_ui.sound.speaker import Silence

_LOUD_UP_TO_SPEED = 2
_LONGEST_SEAT_NAME = 12


class ViewerPage(BoardPage):
    def __init__(self, session: Session, timeline: Timeline, at: int | None = None) -> None:
        self.playback = Playback(timeline, at)
        header, first = timeline.log.header, timeline.state_at(0)
        host = Host(header, Role.WATCH, session.preferences, session.speaker)
        super().__init__(session, title_of(header), host, first)
        self.players = who_played(header)
        self.controls = PlaybackControls(self.playback)
        self.inspector: Inspector | None = None
        seats = self.game.seats(first)
        self._seats = [seat.name[:_LONGEST_SEAT_NAME] for seat in seats] if len(seats) > 1 else []
        self.commentary = Commentary(self.playback, self._seats)
        self._reported = False
        self._can_race = can_race(header)
        self._is_challenge = self._can_race and at is None and "challenge" in header.meta
        for warning in timeline.log.warnings[:1]:
            session.warn(f"{timeline.log.source}: {warning}")

    def enter(self) -> None:
        super().enter()
        if self._is_challenge:  # Seeing it first could give the answers away.
            self._is_challenge = False
            self._race()
            self.session.say("This is a challenge. Go back to watch it instead.")

    def suspend(self) -> None:
        super().suspend()
        self.playback.playing = False

    def frame(self, elapsed_s: float) -> None:
        playback = self.playback
        playback.advance(0 if self.controls.scrubbing else elapsed_s)
        too_fast = playback.speed > _LOUD_UP_TO_SPEED
        self.board.host.speaker = Silence() if too_fast else self.session.speaker
        self.board.follow(playback, elapsed_s * (playback.speed if playback.playing else 1))
        self.play_music(playback.playing)
        self.commentary.follow(self.board.host.seat)
        if self.inspector is not None:
            self.inspector.follow(elapsed_s)

    def actions(self) -> Sequence[Command]:
        seat = self.board.host.seat
        whose = "All seats" if seat is None else self._seats[seat]
        look: Look = "plain" if self.inspector is None else "chosen"
        return (
            *([Command(whose, self._next_seat, keys=("v",))] if self._seats else []),
            Command("Share", self._share, "share", ("s",), icon_only=True),
            Command("Report a bug", self._report, "bug", ("r",), icon_only=True),
            Command("Inspector", self.toggle_inspector, "inspect", ("i",), look, icon_only=True),
            Command("Keys", self._show_keys, "help", ("f1", "?"), icon_only=True),
        )

    def commands(self) -> Sequence[Command]:
        playback, log = self.playback, self.playback.log
        branch = None if playback.state.finished or playback.waiting else self._play_from_here
        commands = [Command("Play from here", branch, "branch", ("p",))]
        if self._can_race:
            commands.append(Command("Race", self._race, "flag", ("a",)))
        if self.board.kind.has_review and self.game.bots and isinstance(log.last_record, End):
            commands.append(Command("Review", lambda: self.session.review(log), "hint", ("e",)))
        return commands

    def shortcuts(self) -> Sequence[Command]:
        go_to = Command("Go to a position or a time", self._ask_for_position, keys=("g",))
        changes = self.inspector.commands() if self.inspector else ()
        return *self.controls.commands().values(), *changes, go_to, *super().shortcuts()

    def key_down(self, press: KeyPress, focused: bool) -> bool:
        return super().key_down(press, focused) or self.board.spare_key(press.position)

    def message(self) -> Note:
        state, caption = self.board.state, self.commentary.caption
        if not (state.notice or state.finished):
            return Note(caption, "accent")
        note = super().message()
        return Note(" · ".join(dict.fromkeys(filter(None, (note.text, caption)))), note.tone)

    def toggle_inspector(self) -> None:
        def spell(text: str) -> str:
            return self.board.ask(lambda one: str(one.spell(text)), "")

        self.inspector = None if self.inspector else Inspector(self.playback, spell)

    def view_failed(self, error: Exception) -> None:
        if self._reported:
            return
        self._reported, self.playback.playing = True, False
        log, position = self.playback.log, self.playback.position
        crash = Crash(error, log.event_at(position) if position else None, in_view=True)
        report_crash(self.session, crash, log.header, log.entries_until(position))

    def _play_from_here(self) -> None:
        self.playback.playing = False
        play_from(self.session, self.playback.timeline, self.playback.position)

    def _race(self) -> None:
        self.session.get_ready(Launch.against(self.playback.log))

    def _share(self) -> None:
        self.playback.playing = False
        self.session.open(SharePage(self.session, self.playback.log, self.playback.position))

    def _report(self) -> None:
        self.playback.playing = False
        log, position = self.playback.log, self.playback.position
        # A game that breaks down ends its timeline early, and the report needs what comes next.
        is_end = position == self.playback.timeline.length
        entries = log.entries if is_end else log.entries_until(position)
        ask_for_report(self.session, log.header, encode(log.header, entries))

    def _next_seat(self) -> None:
        host = self.board.host
        following = 0 if host.seat is None else host.seat + 1
        host.seat = following if following < len(self._seats) else None
        self.board.rebuild()

    def _show_keys(self) -> None:
        listed = self.shortcuts()
        seat = "One seat's view, or all"
        pairs = [(key_labels(one.keys), seat if "v" in one.keys else one.label) for one in listed]
        legend = Facts(pairs, icons=[one.icon for one in listed])
        self.session.ask(Dialog("Buttons and keys", parts=[legend]))

    def _ask_for_position(self) -> None:
        about = f"A position from 0 to {self.playback.timeline.length}, or a time such as 1:05."
        self.session.ask(Prompt("Go to", about, "Go", self.controls.go_to))
