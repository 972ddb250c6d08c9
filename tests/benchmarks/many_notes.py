"""The memory of a log with a million notes: python -m tests.benchmarks.many_notes"""

import tempfile
from pathlib import Path
from random import Random

from tests.benchmarks.long_logs import in_a_new_process, peak_megabytes
from tests.benchmarks.measure import report
from ticktape.debug.diff import compare
from ticktape.replay.log import Log

HEADER = '{"ticktape":1,"game":"pacman","rules":1,"seed":7,"settings":{"mode":"still"}}\n'


def write_log(path):
    dice = Random(0)
    with path.open("w") as file:
        file.write(HEADER)
        for _ in range(1000):
            file.write('{"event":"tick"}\n')
            for _ in range(1000):
                x, y = dice.randrange(100), dice.randrange(100)
                file.write(f'{{"note":"touch","phase":"move","x":{x},"y":{y}}}\n')


def measure(path):
    first = Log.load(path)
    loaded = peak_megabytes()
    assert not compare(first, Log.load(path))
    return loaded, peak_megabytes()


def main():
    with tempfile.TemporaryDirectory() as folder:
        write_log(path := Path(folder) / "log.jsonl")
        loaded, compared = in_a_new_process(measure, path)
    report("MB to hold a log of a million notes", loaded, at_most=100)
    report("MB to compare it with itself", compared, at_most=100)


if __name__ == "__main__":
    main()
