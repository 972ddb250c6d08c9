import io
import subprocess
import sys

import pytest

from ticktape_terminal.frontend import FRONTEND


class Tty(io.TextIOWrapper):
    def __init__(self, encoding="utf-8"):
        super().__init__(io.BytesIO(), encoding)

    def isatty(self):
        return True


def test_without_textual_it_says_how_to_install_the_extra():
    script = (
        "import sys; sys.modules['textual'] = None\n"
        "sys.argv = ['ticktape', '--frontend', 'terminal']\n"
        "import ticktape_terminal.view, ticktape_cli; ticktape_cli.main()"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 2
    assert 'pip install -e ".[terminal]"' in done.stderr


@pytest.mark.parametrize(
    ("stream", "term", "words"),
    [
        (io.StringIO, "xterm", "no terminal"),
        (Tty, "dumb", "TERM is dumb"),
        (lambda: Tty("latin-1"), "xterm", "must use UTF-8"),
        (Tty, "xterm", None),
    ],
)
def test_it_says_what_is_wrong_with_the_terminal(monkeypatch, stream, term, words):
    monkeypatch.setenv("TERM", term)
    monkeypatch.setattr(sys, "stdout", stream())
    monkeypatch.setattr(sys, "stderr", stream())
    obstacle = FRONTEND.obstacle()
    assert obstacle is None if words is None else words in obstacle
