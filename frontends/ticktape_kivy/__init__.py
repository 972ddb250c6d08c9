"""The Kivy front end. Kivy reads its configuration when it is first imported, so it is set here."""

import logging
import os

_ENVIRONMENT = {
    "KIVY_NO_ARGS": "1",
    "KIVY_NO_CONFIG": "1",
    "KIVY_NO_FILELOG": "1",
    "KIVY_LOG_MODE": "PYTHON",
    "KIVY_AUDIO": "sdl2",
    "KIVY_IMAGE": "sdl2,tex",
    "KIVY_TEXT": "sdl2",
    "KIVY_WINDOW": "sdl2",  # Its X11 fall-back would end the process without a word.
    "KCFG_GRAPHICS_WIDTH": "1024",
    "KCFG_GRAPHICS_HEIGHT": "768",
    "KCFG_GRAPHICS_MULTISAMPLES": "0",
    "KCFG_INPUT_MOUSE": "mouse,disable_multitouch",
    "KCFG_KIVY_EXIT_ON_ESCAPE": "0",
    "OPENBLAS_NUM_THREADS": "1",  # The arrays are small, and idle threads of numpy would spin.
}

for _name, _value in _ENVIRONMENT.items():
    os.environ.setdefault(_name, _value)

# Kivy logs optional parts that it lacks as critical. They show only where logging is set up.
logging.getLogger("kivy").addHandler(logging.NullHandler())
