"""What one post, one room and one client may cost."""

import os

import attrs

MIB = 1 << 20


@attrs.frozen(kw_only=True)
class RoomLimits:
    stored: int = 20_000
    live: int = 2_000
    """The rooms in this server's memory."""
    unused_s: float = 60
    """After this long with no client, a room stops and leaves the memory."""
    idle_hours: float = 24
    """After this long with no client, a room is deleted."""
    log_kib: int = 8 * 1024
    onlookers: int = 50
    sockets_per_seat: int = 4

    opened_per_hour: int = 600
    wrong_codes_per_minute: int = 20
    messages_per_s: int = 30
    message_burst: int = 600
    requests_per_s: int = 100
    """From a client that shows no token. It may save up ten seconds' worth."""
    message_kib: int = 16
    unread_kib: int = 1024
    silence_s: float = 20
    sockets: int = 5_000
    sockets_per_client: int = 1_000

    workers: int = 8
    think_s: float = 20

    race_minutes: float = 20
    race_idle_s: float = 120
    """Once one racer is done, another who makes no move for this long is stopped."""


@attrs.frozen(kw_only=True)
class Limits:
    body_mib: int = 4
    unpacked_mib: int = 16
    upload_s: float = 60
    events: int = 1_000_000
    game_hours: int = 3
    processor_s: float = 60
    memory_mib: int = 1024

    workers: int = min(os.cpu_count() or 1, 4)
    posts_per_minute: int = 120
    name_posts_per_minute: int = 10
    open_posts_per_client: int = 32
    open_posts: int = 128
    wait_s: float = 20
    """How long a post may wait for a worker."""

    rooms: RoomLimits = RoomLimits()

    @property
    def wall_s(self) -> float:
        """For a worker that hangs without using the processor, or is starved of it."""
        return 4 * self.processor_s + 5
