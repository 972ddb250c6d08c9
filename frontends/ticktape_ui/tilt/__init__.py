"""Tilt, whatever the device: its readings, and the steering that they give."""
