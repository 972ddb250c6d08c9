"""The Ready form: made from the types of a game's settings, and from its presenter's offers."""
