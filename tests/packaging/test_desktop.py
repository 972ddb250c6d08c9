"""The start of a desktop bundle, as Windows runs the program that has no console."""

import importlib.util
import sys

import pytest

from tests.packaging.touring import ROOT


@pytest.mark.parametrize(
    ("arguments", "status", "shown"),
    [(["games"], 0, []), (["watch", "lost.jsonl"], 2, ["error: lost.jsonl"])],
)
def test_only_a_failure_is_shown_in_a_message_box(arguments, status, shown, monkeypatch):
    file = ROOT / "frontends/packaging/desktop/main.py"
    spec = importlib.util.spec_from_file_location("bundle", file)
    bundle = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(bundle)
    boxes = []
    monkeypatch.setattr(bundle, "show_error", boxes.append)
    for name, value in {"argv": ["app", *arguments], "stdout": None, "stderr": None}.items():
        monkeypatch.setattr(sys, name, value)

    with pytest.raises(SystemExit) as leaving:
        bundle.main()
    sys.stdout.close()
    assert leaving.value.code == status
    assert [text.rpartition(":")[0] for text in boxes] == shown
