"""A plug-in's campaign, in which level N takes N steps."""

import json
import shutil
from typing import Annotated, Literal

import attrs
import pytest

from tests.support.pages import Pages
from ticktape import Between, Game, GameState, Key, KeyDown, Mode, Status
from ticktape.engine.registry import GAMES
from ticktape.play.launch import Launch
from ticktape.replay.format import Run
from ticktape.replay.writer import encode
from ticktape_ui import Box, Campaign, Land, Level, Presenter
from ticktape_ui.pages.campaign import CampaignPage
from ticktape_ui.pages.parts import Drawing, Note


@attrs.frozen
class Settings:
    mode: Literal["free", "trail"] = "free"
    stage: Annotated[int, Between(1, 3)] = 1
    boots: bool = False


@attrs.frozen(kw_only=True)
class State(GameState):
    left: int
    waved: bool = False


def reduce(state, event):
    if event == KeyDown("step"):
        status = Status.WON if state.left == 1 else state.status
        return attrs.evolve(state, left=state.left - 1, score=state.score + 1, status=status)
    if event == KeyDown("wave"):
        return attrs.evolve(state, waved=True, score=state.score + 10)
    return attrs.evolve(state, status=Status.LOST) if event == KeyDown("trip") else state


WALK = Game(
    name="walk",
    title="Walk",
    ticks_per_s=10,
    settings=Settings,
    modes=(Mode("free", "Free"), Mode("trail", "Trail")),
    keys=tuple(Key(action, (action[0],), action) for action in ("step", "wave", "trip")),
    start=lambda settings, seed: State(left=settings.stage),
    reduce=reduce,
    summary=lambda state: {"left": state.left, "waved": state.waved},
    picture=str,
)


class WalkPresenter(Presenter):
    result_delay_s = 0

    def draw(self, frame):
        return ()

    @classmethod
    def campaign(cls):
        one, two, three = (Level(name, "Go on.", ("Arrive", "Wave")) for name in "ABC")
        lands = Land("Park", (one, two)), Land("Moor", (three,))
        return Campaign("trail", "stage", lands, lambda state: (True, state.waved))


@pytest.fixture
def pages(tmp_path, install):
    install(walk=f"{__name__}:WALK")
    install("ticktape.presenters", walk=f"{__name__}:WalkPresenter")
    running = Pages(tmp_path)
    yield running
    running.app.close()


def the_map(pages):
    pages.app.go_home()
    pages.app.open(CampaignPage(pages.app, WALK))
    pages.frames(3)
    return [area.label for area in pages.parts(Drawing)[0].buttons()]


def play(pages, *keys):
    pages.press("Start")
    pages.run(0.2)
    pages.key(*keys)
    pages.run(0.2)


def store(home, *keys, folder="", meta=(), **settings):
    """A replay that no result page has seen."""
    header = Launch(WALK, {"mode": "trail", **settings}).header()
    header = attrs.evolve(header, meta={**header.meta, **dict(meta)})
    (home / "replays" / folder).mkdir(parents=True, exist_ok=True)
    path = home / "replays" / folder / f"{header.seed}.jsonl"
    path.write_bytes(encode(header, [Run(KeyDown(key), 1) for key in keys]))


def test_a_win_opens_the_next_level_and_its_stars_stay_when_the_replay_is_deleted(pages, tmp_path):
    assert the_map(pages) == ["1. A", "2. B: locked", "3. C: locked"]
    pages.press("2. B: locked")
    assert isinstance(pages.page, CampaignPage)
    assert pages.app.toast.text == "Level 2 is locked. Level 1 comes next."
    pages.press("1. A")
    play(pages, "w", "s")
    pages.press("Next level")
    assert pages.says("2. B")
    play(pages, "s", "t")
    assert not pages.says("Next level")
    shutil.rmtree(tmp_path / "replays")
    assert the_map(pages) == ["1. A: 2 of 2 stars", "2. B", "3. C: locked"]


def test_progress_is_worked_out_from_the_replays_and_ready_shows_it(pages, tmp_path):
    store(tmp_path, "step")
    store(tmp_path, "wave", "step")
    store(tmp_path, "step", "step", stage=2)
    assert the_map(pages) == ["1. A: 2 of 2 stars", "2. B: 1 of 2 stars", "3. C"]
    pages.key("right", "left")
    pages.press("Play 2. B")
    stars = [(note.text, note.icon) for note in pages.parts(Note) if "star" in str(note.icon)]
    assert stars == [("Arrive", "star"), ("Wave", "star_outline")]


def test_a_rewound_run_opens_the_next_level_and_earns_no_stars(pages, tmp_path):
    store(tmp_path, "wave", "step", meta={"parent": {}, "rewinds": 1})
    assert the_map(pages) == ["1. A: 0 of 2 stars", "2. B", "3. C: locked"]


@pytest.mark.parametrize(
    "how",
    [{"boots": True}, {"folder": "imported"}, {"meta": {"bot": "x"}}, {"meta": {"parent": {}}}],
)
def test_a_changed_level_or_the_win_of_another_opens_nothing(pages, tmp_path, how):
    store(tmp_path, "step", **how)
    assert the_map(pages)[:2] == ["1. A", "2. B: locked"]


@pytest.mark.parametrize("damage", [b"", b"\xff{", b"[]", b'{"wins":[{"level":"x"}]}'])
def test_a_damaged_file_is_set_aside_and_made_anew_from_the_replays(pages, tmp_path, damage):
    file = tmp_path / "campaigns" / "walk.json"
    file.parent.mkdir()
    file.write_bytes(damage)
    store(tmp_path, "step")
    assert the_map(pages)[1] == "2. B"
    assert "walk.json cannot be read (" in pages.app.toast.text
    assert [win["level"] for win in json.loads(file.read_text())["wins"]] == [1]
    assert file.with_suffix(".damaged").read_bytes() == damage


def test_progress_that_cannot_be_saved_is_shown_all_the_same(pages, tmp_path):
    (tmp_path / "campaigns").write_text("in the way")
    store(tmp_path, "step")
    assert the_map(pages)[1] == "2. B"
    assert "could not be saved" in pages.app.toast.text


@pytest.mark.parametrize("size", [(992, 620), (768, 1130), (358, 700), (812, 250)])
def test_each_of_the_lemmings_levels_has_room_on_the_map(pages, size):
    pages.app.open(CampaignPage(pages.app, GAMES.get("lemmings")))
    (drawing,), whole = pages.parts(Drawing), Box(0, 0, *size)
    boxes = [area.box for area in drawing.buttons(drawing.draw(whole))]
    assert len(boxes) == 18
    for box in boxes:
        assert whole.holds(box.x, box.y)
        assert whole.holds(box.right, box.bottom)
        assert sum(other.holds(*box.centre) for other in boxes) == 1
