import pickle
import sys
import time
from itertools import count

import attrs
import pytest

from ticktape.engine import Bot
from ticktape.engine.registry import GAMES
from ticktape.play.background import AtOnce, Job, in_one_step
from ticktape.play.computers import thinking
from ticktape.play.launch import Launch
from ticktape_web.browser import offloading
from ticktape_web.browser.offloading import answer_to, offloaded
from ticktape_web.browser.stepping import Stepping


class Page:
    """A timer and a clock."""

    def __init__(self):
        self.timers, self.now_s = [], 0.0
        self.background = Stepping(lambda call, _: self.timers.append(call), lambda: self.now_s)

    def steps(self, how_many, each_s):
        for done in range(1, how_many + 1):
            self.now_s += each_s
            yield done
        return "end"

    def stint(self):
        began_s = self.now_s
        self.timers.pop()()
        return self.now_s - began_s


def test_jobs_take_turns_in_short_stints_and_then_leave_the_page_in_peace():
    page = Page()
    long, short = (page.background.run(page.steps(steps, 0.002)) for steps in (100, 3))
    assert long.so_far is None
    while not short.done:
        assert page.stint() < 0.008
    assert long.so_far <= 6
    while page.timers:
        assert len(page.timers) == 1
        assert page.stint() < 0.008
    assert (long.result(), short.result()) == ("end", "end")


def test_a_job_that_only_waits_does_not_spin_and_ends_when_closed():
    page = Page()
    job = page.background.run(turn for turn in count(1))
    page.stint()
    assert job.so_far <= 20
    page.background.close()
    page.stint()
    assert (page.timers, job.done) == ([], False)


def test_a_job_that_fails_or_starts_another_holds_up_none():
    page = Page()
    failing = page.background.run(in_one_step(lambda: 1 / 0))
    outer = page.background.run(in_one_step(lambda: page.background.run(page.steps(2, 0))))
    while page.timers:
        page.stint()
    assert isinstance(failing.error, ZeroDivisionError)
    assert outer.result().result() == "end"


@attrs.define
class FakeWorker:
    """It is its own question."""

    ready: bool = False
    works: bool = True
    done: bool = True
    asked: bytes | None = None
    withdrawn: bool = False

    def ask(self, work):
        self.asked = work
        return self

    def answer(self):
        return answer_to(self.asked) if self.works else b""

    def withdraw(self):
        self.withdrawn = True


def result_of(work, worker):
    return AtOnce().run(offloaded(work, worker)).result()


def thought(name, bot=None):
    game = GAMES.get(name)
    return thinking(game, bot or game.bot(), Launch(game, seed=3).header().start(), 0).work


def test_quick_work_starts_no_worker(monkeypatch):
    monkeypatch.setattr(offloading, "_BRIEF_S", 60)
    worker, tracer = FakeWorker(), sys.gettrace()
    assert result_of(thought("set"), worker) == thought("set")()
    assert (worker.asked, sys.gettrace()) == (None, tracer)


def endless():
    while True:
        try:  # noqa: SIM105
            pass
        except Exception:
            pass


def test_work_that_never_ends_is_left_to_the_worker_and_can_be_cancelled():
    worker = FakeWorker(done=False)
    job = Job(offloaded(endless, worker))
    assert job.step()
    assert pickle.loads(worker.asked) is endless
    job.cancel()
    job.step()
    assert worker.withdrawn


@pytest.mark.parametrize("name", ["pacman", "set", "vatikan", "lemmings"])
def test_each_games_bot_moves_alike_in_the_worker(name):
    work = thought(name)
    assert pickle.loads(answer_to(pickle.dumps(work))) == work()


@pytest.mark.parametrize("works", [True, False])
def test_the_move_comes_whether_or_not_the_worker_works(works):
    worker = FakeWorker(ready=True, works=works)
    assert result_of(thought("vatikan"), worker) == thought("vatikan")() != []
    assert worker.asked


def test_a_bot_that_its_game_does_not_list_thinks_here_and_its_fault_is_its_own():
    worker = FakeWorker(ready=True)
    with pytest.raises(ZeroDivisionError):
        result_of(thought("vatikan", Bot("expert", lambda state, seat: 1 / 0)), worker)
    assert worker.asked is None


def test_an_import_is_never_cut_short(tmp_path, monkeypatch):
    (tmp_path / "slow_to_load.py").write_text("import time\ntime.sleep(0.1)\nWHOLE = True\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "slow_to_load", raising=False)
    Job(offloaded(imports_and_goes_on, FakeWorker(done=False))).step()
    assert sys.modules.pop("slow_to_load").WHOLE


def imports_and_goes_on():
    __import__("slow_to_load")
    while True:
        time.sleep(0)
