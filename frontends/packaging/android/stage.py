"""Gathers the Android app into one folder, which is how Buildozer wants it."""

import argparse
import shutil
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
PACKAGES = ROOT / "core/ticktape", ROOT / "frontends/ticktape_ui", ROOT / "frontends/ticktape_kivy"


def stage(folder: Path) -> None:
    """What was staged before is replaced. Buildozer's downloads and builds there are kept."""
    app = folder / "app"
    if app.exists():
        if not (app / "ticktape").is_dir():
            raise FileExistsError(f"{app} is in the way: it is not a staged Ticktape")
        shutil.rmtree(app)
    for package in PACKAGES:
        shutil.copytree(package, app / package.name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(HERE / "main.py", app)
    for name in ("buildozer.spec", "blacklist.txt"):
        shutil.copy(HERE / name, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "build/android")
    folder = parser.parse_args().folder
    try:
        stage(folder)
    except OSError as error:
        parser.error(str(error))
    print(f"Staged. In {folder}, run: buildozer android debug")


if __name__ == "__main__":
    main()
