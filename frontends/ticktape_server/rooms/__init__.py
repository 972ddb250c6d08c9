"""Serves rooms. All of it runs on the event loop, except the database and the workers."""
