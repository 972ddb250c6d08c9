import asyncio

from ticktape.scores.protocol import Code, RefusalError
from ticktape_server.rooms.outbox import Outbox


def delivered(outbox):
    sent = []

    async def send(text):
        sent.append(text)

    outbox.close(RefusalError(Code.FULL, "that is all"))
    asyncio.run(outbox.deliver(send))
    return sent


def test_what_is_written_late_keeps_its_place():
    outbox, texts = Outbox(most_kib=1), ["third", "first"]
    outbox.send_when_written(texts.pop)
    assert len(texts) == 2
    outbox.send_text("second")
    outbox.send_when_written(lambda: "third")
    assert delivered(outbox)[:-1] == ["first", "second", "third"]


def test_what_is_written_late_counts_towards_the_limit():
    outbox = Outbox(most_kib=1)
    for _ in range(5):
        outbox.send_when_written(lambda: "x" * 600)
    assert "more than the limit of 1 KiB" in delivered(outbox)[-1]


def test_what_is_written_late_goes_behind_a_move_that_has_arrived():
    sent = []

    async def send(text):
        sent.append(text)

    async def two_rooms():
        movers, others = Outbox(most_kib=1), Outbox(most_kib=1)
        delivering = [asyncio.create_task(one.deliver(send)) for one in (movers, others)]
        await asyncio.sleep(0)
        movers.send_when_written(lambda: "acknowledged")
        for _ in ("read", "decided", "stored"):
            await asyncio.sleep(0)
        others.send_text("moved")
        while len(sent) < len(delivering):
            await asyncio.sleep(0)

    asyncio.run(two_rooms())
    assert sent == ["moved", "acknowledged"]
