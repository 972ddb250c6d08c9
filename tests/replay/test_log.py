from tests.replay.test_limits import HEAD, MIB, with_peak_bytes
from tests.support.toy_logs import log_of, read, runs
from ticktape import Status
from ticktape.debug.diff import compare
from ticktape.replay.format import Check, End, Note
from ticktape.replay.log import Log

HEADER = log_of().header


def test_entries_come_back_whole_and_in_order():
    entries = [Note("first"), Check(0, {"a": "é"})]
    for number in range(3000):
        entries += [*runs(2, "dig"), Note("touch", {"x": [number]}), Check(number, {"n": number})]
    entries += [*runs(1), End(9001, 6001, Status.WON, 3), Note("report", {"text": "odd"})]
    log = Log(HEADER, entries)
    assert list(log.entries) == list(log.entries) == entries
    assert (len(log.entries), log.last_record) == (len(entries), entries[-2])
    assert log.remarks == [(9001, entries[-1])]
    for first in range(1, 8900, 97):
        between = [(at, note.details["x"]) for at, note in log.notes_between(first, first + 30)]
        assert between == [(at, [at // 3 - 1]) for at in range(first, first + 31) if at % 3 == 0]


def test_notes_and_checks_take_next_to_no_memory():
    lines = b'{"note":"report","text":"%0200d"}\n{"check":0,"parts":{"score":0}}\n'

    def peak_for(count):
        data = HEAD + b"".join(lines % number for number in range(count))

        def look():
            log = read(data)
            return len(log.remarks), len(list(log.notes_between(0, 0))), bool(compare(log, log))

        found, peak = with_peak_bytes(look)
        assert found == (100, 1000, False)
        return peak

    assert peak_for(4000) < peak_for(2000) + MIB
