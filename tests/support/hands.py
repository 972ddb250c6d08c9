"""A model of a tablet in someone's hands, which gives the readings that its sensors would."""

import random
from itertools import pairwise
from math import cos, radians, sin

import numpy as np

from ticktape_ui.tilt.sensor import Reading
from ticktape_ui.tilt.steering import Tilt

FRAME_S = 1 / 60


def rotation(axis, degrees):
    """Anticlockwise, seen from the tip of axis 0, 1 or 2."""
    a, b = (axis + 1) % 3, (axis + 2) % 3
    matrix = np.eye(3)
    matrix[a, a] = matrix[b, b] = cos(radians(degrees))
    matrix[b, a], matrix[a, b] = sin(radians(degrees)), -sin(radians(degrees))
    return matrix


def attitude(raised=0.0, right=0.0, turns=0):
    """From the device's axes to the room's: x to the player's right, y ahead, z up.

    From lying flat it is turned anticlockwise, raised at its far edge, and dipped at its right.
    """
    return rotation(1, right) @ rotation(0, raised) @ rotation(2, 90 * turns)


def reading(raised=0.0, right=0.0, turns=0):
    return Reading(tuple(attitude(raised, right, turns)[2]), turns=turns)


def swing(start, end, seconds, turns=0):
    """Readings, with the gyroscope's, of a steady move between two (raised, right)."""
    poses = np.linspace(start, end, round(seconds / FRAME_S) + 1)
    for before, after in pairwise(poses):
        step = attitude(*before, turns).T @ attitude(*after, turns)
        spin = step[2, 1] / FRAME_S, step[0, 2] / FRAME_S, step[1, 0] / FRAME_S
        yield Reading(reading(*after, turns).up_g, spin, turns)


def trembling(steady, seconds, noise_g=0.015):
    noise = random.Random(1)
    for _ in range(round(seconds / FRAME_S)):
        yield Reading(tuple(g + noise.gauss(0, noise_g) for g in steady.up_g))


class FakeSensor:
    """Gives `now`, or raises it."""

    def __init__(self, now=None):
        self.now, self.on, self.openings = now, False, 0

    def open(self):
        self.on, self.openings = True, self.openings + 1
        return self

    def read(self):
        if isinstance(self.now, Exception):
            raise self.now
        return self.now

    def close(self):
        self.on = False


class Player:
    """Reads a Tilt once a frame."""

    def __init__(self, open_sensor=None, sensitivity=50):
        self.sensor = FakeSensor()
        self.tilt = Tilt(open_sensor or self.sensor.open)
        self.sensitivity, self.now_s = sensitivity, 0.0

    def frame(self):
        self.now_s += FRAME_S
        return self.tilt.read(self.now_s, self.sensitivity)

    def wait(self, seconds=1.0):
        return [self.frame() for _ in range(round(seconds / FRAME_S))][-1]

    def hold(self, now, seconds=1.0):
        self.sensor.now = now
        return self.wait(seconds)

    def feel(self, readings):
        return [self.hold(now, FRAME_S) for now in readings]
