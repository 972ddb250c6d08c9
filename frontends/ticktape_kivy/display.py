"""What Kivy does not pass on from SDL: the driver, the display's room, the keys and the mouse."""

import ctypes
import sys
from contextlib import suppress
from functools import cache
from operator import sub
from typing import Any, TypeAlias

Size: TypeAlias = tuple[int, int]

_UNSEEN_DRIVERS = ("offscreen", "dummy")
_FULL_SCREEN_OR_MAXIMISED = 0x01 | 0x80
_TEXT_EVENT = 0x303
_LEFT_BUTTON = 0x01
_CENTRED = 0x2FFF0000
_ROOM_FOR_BORDERS = 16, 64  # SDL knows them only once the window is shown.


def is_unseen() -> bool:
    """SDL falls back to such a driver without a word."""
    sdl = _library()
    return sdl is not None and (sdl.SDL_GetCurrentVideoDriver() or b"").decode() in _UNSEEN_DRIVERS


def key_code_at(scancode: int) -> int:
    """0 if it is not known."""
    sdl = _library()
    return 0 if sdl is None else int(sdl.SDL_GetKeyFromScancode(scancode))


def report_typing() -> None:
    """Have SDL say what each key types. This brings up no keyboard on screen."""
    if (sdl := _library()) is not None:
        sdl.SDL_EventState(_TEXT_EVENT, 1)


def button_seems_down() -> bool:
    """The left one, by the events that the window has had."""
    sdl = _library()
    return sdl is not None and bool(sdl.SDL_GetMouseState(None, None) & _LEFT_BUTTON)


def button_is_down() -> bool:
    """The left one, as the system says."""
    sdl = _library()
    return sdl is not None and bool(sdl.SDL_GetGlobalMouseState(None, None) & _LEFT_BUTTON)


def _fitted(wanted: Size, room: Size) -> Size:
    width, height = map(min, wanted, map(sub, room, _ROOM_FOR_BORDERS))
    return width, height


def window_size() -> Size | None:
    """In SDL's units, which are pixels on some systems. None unless the user could have set it."""
    sdl, window = _library(), _window()
    if window is None or sdl.SDL_GetWindowFlags(window) & _FULL_SCREEN_OR_MAXIMISED:
        return None
    width, height = ctypes.c_int(), ctypes.c_int()
    sdl.SDL_GetWindowSize(window, ctypes.byref(width), ctypes.byref(height))
    return width.value, height.value


def fit_window(kivy_window: Any, remembered: Size | None) -> None:
    """Give the window the size that it had last time, as far as its display has room."""
    sdl, window, now = _library(), _window(), window_size()
    if now is None:
        return
    display, bounds = sdl.SDL_GetWindowDisplayIndex(window), (ctypes.c_int * 4)()
    if sdl.SDL_GetDisplayUsableBounds(display, bounds) != 0:
        return
    wanted, room = remembered or now, (bounds[2], bounds[3])
    size = wanted if wanted == room else _fitted(wanted, room)  # No window manager, no borders.
    if size != now:
        kivy_window.system_size = size  # Or Kivy would put back the size that it knows.
        sdl.SDL_SetWindowSize(window, *size)
        sdl.SDL_SetWindowPosition(window, _CENTRED | display, _CENTRED | display)


def _window() -> Any:
    sdl = _library()
    if sdl is None or is_unseen() or hasattr(sys, "getandroidapilevel"):
        return None
    handle = sdl.SDL_GL_GetCurrentWindow()
    return ctypes.c_void_p(handle) if handle else None


@cache
def _library() -> Any:
    """The copy of SDL that Kivy has loaded."""
    with suppress(OSError, KeyError, AttributeError):
        sdl = ctypes.CDLL(_library_name())
        sdl.SDL_GetCurrentVideoDriver.restype = ctypes.c_char_p
        sdl.SDL_GL_GetCurrentWindow.restype = ctypes.c_void_p
        return sdl
    return None


def _library_name() -> str:
    if sys.platform == "win32":
        return "SDL2.dll"
    # A library's handle finds the symbols of those that it depends on.
    return str(sys.modules["kivy.core.window._window_sdl2"].__file__)
