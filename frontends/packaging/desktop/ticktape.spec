# Bundles the Ticktape that is installed, for the system that this runs on:
#     pyinstaller frontends/packaging/desktop/ticktape.spec

import sys
from importlib.resources import files
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

import ticktape_kivy  # noqa: F401  (It keeps Kivy from reading PyInstaller's arguments.)
from ticktape.version import VERSION

# isort: split
from kivy.tools.packaging.pyinstaller_hooks import hookspath

PACKAGES = (
    "ticktape",
    *(f"ticktape_{part}" for part in ("cli", "desktop", "kivy", "terminal", "ui")),
)
LEFT_OUT = [
    "ticktape.testing",
    "ticktape_server",
    "ticktape_web",
    "docutils",
    "pkg_resources",
    "requests",
    "setuptools",
    "tkinter",
]
ICON = str(files("ticktape_ui") / "icon.png")  # Pillow makes the .ico or .icns from it.

# PyInstaller's own hook would take whichever of these happen to work on the build machine.
KIVY_PROVIDERS = (
    *(f"{part}.{part}_sdl2" for part in ("window", "text", "audio")),
    *(f"image.img_{kind}" for kind in ("sdl2", "tex")),
    *(f"clipboard.clipboard_{kind}" for kind in ("sdl2", "winctypes", "xclip", "xsel", "dummy")),
)

# These come from the user's system: its graphics and sound drivers are built against its own.
LINUX_LIBRARIES = (
    *("libstdc++.", "libgcc_s.", "libGL", "libEGL", "libdrm.", "libgbm.", "libasound."),
    *("libX11.", "libX11-xcb.", "libxcb.", "libXau.", "libXdmcp.", "libXext.", "libXrender."),
)


def modules_of(package):
    """Games, presenters and views are imported by name. To list them by import would open a window."""
    folder = Path(files(package))
    paths = (file.relative_to(folder.parent).with_suffix("") for file in folder.rglob("*.py"))
    names = (".".join(path.parts).removesuffix(".__init__") for path in paths)
    return [name for name in names if not name.startswith(tuple(LEFT_OUT))]


def kivy_libraries():
    """On Windows, SDL and OpenGL's helpers are packages of their own."""
    if sys.platform != "win32":
        return []
    from kivy_deps import angle, glew, sdl2

    return [Tree(folder) for folder in (*sdl2.dep_bins, *glew.dep_bins, *angle.dep_bins)]


analysis = Analysis(
    [str(Path(SPECPATH) / "main.py")],
    hiddenimports=[
        *(module for package in PACKAGES for module in modules_of(package)),
        *(f"kivy.core.{provider}" for provider in KIVY_PROVIDERS),
        *collect_submodules("textual.widgets"),
        *collect_submodules("fontTools.ttLib.tables"),
        "certifi",
    ],
    datas=[data for package in PACKAGES for data in collect_data_files(package)],
    hookspath=hookspath(),
    excludes=LEFT_OUT,
)
if sys.platform == "linux":
    analysis.binaries = [b for b in analysis.binaries if not b[0].startswith(LINUX_LIBRARIES)]

modules = PYZ(analysis.pure)


def program(name, console):
    icon = None if sys.platform == "linux" else ICON  # There, only the window has one.
    return EXE(
        modules, analysis.scripts, exclude_binaries=True, name=name, icon=icon, console=console
    )


programs = [program("ticktape", console=sys.platform != "darwin")]
if sys.platform == "win32":
    # A console program cannot hide its console in Windows Terminal, and any other cannot print.
    programs.append(program("ticktape-app", console=False))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, *kivy_libraries(), name="ticktape")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Ticktape.app",
        icon=ICON,
        bundle_identifier="org.ticktape.ticktape",
        version=VERSION,
        info_plist={
            "NSHighResolutionCapable": True,
            "LSApplicationCategoryType": "public.app-category.games",
        },
    )
