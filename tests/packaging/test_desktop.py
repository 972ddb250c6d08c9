"""What a desktop bundle's spec asks for, and how its program starts with no console."""

import importlib.util
import runpy
import sys
from unittest.mock import MagicMock

import pytest

from tests.packaging.touring import PROJECT, ROOT

DESKTOP = ROOT / "frontends/packaging/desktop"


def read_spec(platform):
    """The spec's names, once it has run against a stand-in for PyInstaller."""
    hooks = MagicMock(collect_data_files=lambda package: [package])
    names = {name: MagicMock() for name in ("Analysis", "PYZ", "EXE", "COLLECT", "BUNDLE", "Tree")}
    with pytest.MonkeyPatch.context() as patch:
        for module in ("PyInstaller.utils.hooks", "kivy.tools.packaging.pyinstaller_hooks"):
            patch.setitem(sys.modules, module, hooks)
        patch.setitem(sys.modules, "kivy_deps", MagicMock())
        patch.setattr(sys, "platform", platform)
        return runpy.run_path(str(DESKTOP / "ticktape.spec"), names | {"SPECPATH": DESKTOP})


@pytest.mark.parametrize(
    ("platform", "consoles"),
    [
        ("win32", {"ticktape": True, "ticktape-app": False}),
        ("darwin", {"ticktape": False}),
        ("linux", {"ticktape": True}),
    ],
)
def test_windows_gets_a_second_program_with_no_console(platform, consoles):
    programs = [call.kwargs for call in read_spec(platform)["EXE"].call_args_list]
    assert {program["name"]: program["console"] for program in programs} == consoles


def test_what_an_entry_point_names_is_bundled_with_its_data():
    asked = read_spec("linux")["Analysis"].call_args.kwargs
    for group in PROJECT["entry-points"].values():
        for module in (place.partition(":")[0] for place in group.values()):
            assert module in asked["hiddenimports"]
            assert module.partition(".")[0] in asked["datas"]


@pytest.mark.parametrize(
    ("arguments", "status", "shown"),
    [(["games"], 0, []), (["watch", "lost.jsonl"], 2, ["error: lost.jsonl"])],
)
def test_only_a_failure_is_shown_in_a_message_box(arguments, status, shown, monkeypatch):
    file = DESKTOP / "main.py"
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
