"""Sharing on a desktop: the Downloads folder, the file manager, and the `export` command."""

from collections.abc import Callable
from pathlib import Path

from platformdirs import user_downloads_path

from ticktape.replay.files import write_new
from ticktape_desktop import cameras
from ticktape_desktop.programs import show_in_folder
from ticktape_ui.sharing import File, Sharing


def desktop_sharing(copy: Callable[[str, Callable[[bool], object]], object]) -> Sharing:
    return Sharing(
        copy=copy,
        hand_over=save_to_downloads,
        show_in_folder=show_in_folder,
        picture=cameras.picture,
        clip=cameras.clip,
    )


def save_to_downloads(file: File) -> Path:
    return write_new(user_downloads_path() / file.name, file.data)
