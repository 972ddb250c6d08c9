"""Where a desktop bundle starts. Its helper processes are this same program, started again."""

import multiprocessing
import sys


def main() -> None:
    multiprocessing.freeze_support()  # A worker of `verify` does not return from this.
    if sys.argv[-1].endswith("rerun_worker.py"):  # `fuzz` and `verify --deep` take us for Python.
        from ticktape.debug.rerun_worker import serve as run
    else:
        from ticktape_cli import main as run
    run()


if __name__ == "__main__":
    main()
