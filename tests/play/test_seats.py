import json
import threading

import attrs
import pytest

import ticktape
from tests.support.duel import DUEL, HUMMING, Hum, Shoot
from tests.support.toys import CRATES
from ticktape import Bot, KeyDown, KeyUp, Launch, Match, Tick, sender_of, sent_by
from ticktape.engine.registry import GAMES
from ticktape.play.inspection import event_text, input_label
from ticktape.play.library import Library
from ticktape.play.recording import Recording
from ticktape.replay.log import Log
from ticktape.replay.timeline import Timeline

PEOPLE = [False, False]


def match_of(game=DUEL, **settings):
    return Match(Launch(game, settings, seed=1).header())


def log_of(match):
    return Log.parse(match.log_bytes(), game=match.game)


def sent(match):
    events = (event for event in log_of(match).events() if not isinstance(event, Tick))
    return [(sender_of(event), event) for event in events]


def format_of(data):
    return json.loads(data.splitlines()[0])["ticktape"]


def test_the_second_of_two_quick_clicks_is_not_the_computers_shot():
    match = match_of()
    match.send(Shoot(1))
    match.send(Shoot(2))
    assert match.state.shots == (1,)
    for _ in range(15):
        match.advance(0.1)
    assert match.state.shots == (1, 7)
    assert sent(match) == [(0, Shoot(1)), (0, Shoot(2)), (1, Shoot(7))]


@pytest.mark.parametrize("rules", range(1, GAMES.get("vatikan").rules + 1))
def test_a_person_cannot_draw_for_the_computer_in_vatikan(rules):
    game = GAMES.get("vatikan").under_rules(rules)
    players = [{"name": "Ann", "kind": "human"}, {"name": "C", "kind": "computer", "level": "easy"}]
    match, draw = match_of(game, players=players), game.read_event({"event": "draw"})
    match.send(draw)
    before = game.summary(match.state)
    match.send(draw)
    assert (before["turn"], game.summary(match.state)) == (1, before)
    assert game.explain(game.seen_by(match.state, 0).notice) == "It is not your turn."


def test_nothing_from_the_device_is_sent_as_a_computers():
    match = match_of()
    match.send(Shoot(1))
    match.send(sent_by(1, Shoot(2)))
    match.press("wave_1")
    assert [seat for seat, _ in sent(match)] == [0, 0, 0]


def test_where_only_computers_play_the_device_has_no_seat():
    match = match_of(computers=[True, True])
    match.send(Shoot(1))
    match.press("fire")
    match.press("raw:f9")
    assert (match.seat, match.hint().result()) == (None, ())
    assert sent(match) == [(None, KeyDown("raw:f9"))]


def test_people_who_share_a_device_speak_in_turn_unless_the_key_or_event_names_one():
    match = match_of(computers=PEOPLE)
    match.press("wave_1")
    match.send(sent_by(1, Hum()))
    match.send(Shoot(1))
    match.send(Shoot(2))
    assert [seat for seat, _ in sent(match)] == [1, 1, 0, 1]
    assert (match.state.shots, match.seat) == ((1, 2), 0)


def test_a_release_goes_to_the_seat_that_pressed():
    match = match_of(computers=PEOPLE)
    match.press("fire")
    assert match.seat == 1
    going_on = Match(match.header, earlier=log_of(match).entries, state=match.state)
    match.release("fire")
    assert sent(match) == sent(going_on) == [(0, KeyDown("fire")), (0, KeyUp("fire"))]


@pytest.mark.parametrize(("game", "event"), [(DUEL, Shoot(2)), (HUMMING, Hum())])
def test_inputs_out_of_turn_do_not_put_off_a_computers_move(game, event):
    def tick_of_the_answer(pester):
        match = match_of(game)
        match.send(Shoot(1))
        while len(match.state.shots) == 1 and match.state.tick < 50:
            if pester:
                match.send(event)
            match.advance(0.1)
        return match.state.tick

    assert tick_of_the_answer(pester=True) == tick_of_the_answer(pester=False) == 11


def test_a_hint_is_for_the_person_and_never_for_the_computer():
    match = match_of()
    (shot,) = match.hint().result()
    assert (sender_of(shot), shot) == (0, Shoot(7))
    match.send(shot)
    assert match.hint().result() == ()


def test_a_game_of_one_seat_names_no_sender_and_stays_in_format_1():
    match = match_of(CRATES)
    match.send(sent_by(0, KeyDown("dig")))
    assert (sent(match), format_of(match.log_bytes())) == ([(None, KeyDown("dig"))], 1)


def test_a_file_is_in_format_2_if_it_names_a_sender_or_may_come_to(tmp_path):
    def saved_format(replay):
        replay.save(tmp_path / "log.jsonl")
        return format_of((tmp_path / "log.jsonl").read_bytes())

    simulated = ticktape.simulate(DUEL, seed=1, limit_s=3)
    assert [sender_of(simulated.event_at(at)) for at in simulated.inputs] == [0, 1]
    assert saved_format(simulated) == 2
    assert saved_format(ticktape.Replay(simulated.header, [])) == 1
    assert format_of(match_of().log_bytes()) == 2


@pytest.mark.parametrize("in_a_branch", [False, True])
def test_playing_on_from_a_file_of_format_1_gives_format_2(ticktape_home, install, in_a_branch):
    install(duel="tests.support.duel:DUEL")
    library = Library(ticktape_home)
    (path := library.new_path(DUEL)).parent.mkdir(parents=True, exist_ok=True)
    shot = '{"event":"shoot","cell":1}\n'
    path.write_text('{"ticktape":1,"game":"duel","rules":1,"seed":0}\n' + shot * 2)
    timeline = Timeline(Log.load(path))
    if in_a_branch:
        recording = Recording.branch(library, timeline, 2)
    else:
        recording = Recording.resume(library, timeline, path)
    recording.match.send(Shoot(2))
    recording.close()
    assert (recording.path != path, format_of(recording.path.read_bytes())) == (in_a_branch, 2)
    assert list(map(sender_of, Log.load(recording.path).events())) == [None, None, 0]


def test_a_recorded_match_goes_on_while_its_computer_thinks():
    decided = threading.Event()
    slow = Bot("gunner", lambda view, seat: [Shoot(7)] if decided.wait(30) else [])
    with ticktape.record(Launch(attrs.evolve(DUEL, bots=(slow,)))) as match:
        match.send(Shoot(1))
        match.advance(0.25)
        assert (match.state.tick, match.state.shots) == (2, (1,))
        decided.set()


def test_the_inspector_names_the_sender():
    assert event_text(sent_by(1, Shoot(3))) == "shoot 3 from 1"
    assert input_label(sent_by(0, KeyDown("wave_1"))) == "wave 1"
