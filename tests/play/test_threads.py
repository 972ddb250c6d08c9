import threading
import time

from ticktape.play import threads
from ticktape.play.background import in_one_step
from ticktape.play.threads import Threads


def until(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def thread_of_a_job(background):
    job = background.run(in_one_step(threading.current_thread))
    until(lambda: job.done)
    return job.result()


def test_jobs_that_follow_one_another_share_threads():
    background = Threads()
    assert len({thread_of_a_job(background) for _ in range(100)}) < 10


def test_no_job_waits_for_another():
    background, meeting = Threads(), threading.Barrier(8)
    thread_of_a_job(background)
    jobs = [background.run(in_one_step(lambda: meeting.wait(30))) for _ in range(8)]
    until(lambda: all(job.done for job in jobs))
    assert {job.result() for job in jobs} == set(range(8))


def test_an_idle_thread_ends_and_no_job_is_lost_as_it_does(monkeypatch):
    monkeypatch.setattr(threads, "_IDLE_S", 0.002)
    background = Threads()
    used = {thread_of_a_job(background) for _ in range(100)}
    until(lambda: not any(thread.is_alive() for thread in used))
