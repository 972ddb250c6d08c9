"""Who may post now: a rate for each client, and fair turns at the workers."""

import asyncio
import ipaddress
import math
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

import attrs

from ticktape.scores.protocol import Code, RefusalError
from ticktape_server.limits import Limits

_REMEMBERED_CLIENTS = 50_000
_BUSY_RETRY_S = 5


@attrs.define
class Account:
    """A client's token bucket, which holds a minute's worth of posts."""

    tokens: float
    counted_at: float
    turns: asyncio.Semaphore
    open_posts: int = 0


class Admission:
    """For use on the event loop only. Each refusal is a RefusalError with a time to try again."""

    def __init__(self, limits: Limits, clock: Callable[[], float] = time.monotonic) -> None:
        self._limits, self._clock = limits, clock
        self._accounts: OrderedDict[str, Account] = OrderedDict()
        self._open_posts = 0
        self._turns = asyncio.Semaphore(limits.workers)

    @contextmanager
    def post_from(self, address: str) -> Iterator[Account]:
        limits, account = self._limits, self._account(client_at(address))
        if account.tokens < 1:
            wait_s = math.ceil((1 - account.tokens) * 60 / limits.posts_per_minute)
            reason = f"a client may post {limits.posts_per_minute} times a minute"
            raise RefusalError(Code.TOO_OFTEN, reason, wait_s)
        if account.open_posts >= limits.open_posts_per_client:
            reason = f"a client may have {limits.open_posts_per_client} posts under way at once"
            raise RefusalError(Code.TOO_OFTEN, reason, _BUSY_RETRY_S)
        if self._open_posts >= limits.open_posts:
            raise _busy()
        account.tokens -= 1
        account.open_posts += 1
        self._open_posts += 1
        try:
            yield account
        finally:
            account.open_posts -= 1
            self._open_posts -= 1

    @asynccontextmanager
    async def turn(self, account: Account) -> AsyncIterator[None]:
        """A client's posts queue among themselves first, so others never wait behind them all."""
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(self._limits.wait_s):
                    await held.enter_async_context(account.turns)
                    await held.enter_async_context(self._turns)
            except TimeoutError:
                raise _busy() from None
            yield

    def _account(self, client: str) -> Account:
        now, per_minute = self._clock(), self._limits.posts_per_minute
        account = self._accounts.pop(client, None) or Account(
            per_minute, now, asyncio.Semaphore(self._limits.workers)
        )
        earned = (now - account.counted_at) * per_minute / 60
        account.tokens, account.counted_at = min(account.tokens + earned, per_minute), now
        self._accounts[client] = account
        if len(self._accounts) > _REMEMBERED_CLIENTS:
            self._accounts.popitem(last=False)
        return account


def _busy() -> RefusalError:
    return RefusalError(Code.TOO_OFTEN, "too many replays are waiting to be re-run", _BUSY_RETRY_S)


def client_at(address: str) -> str:
    """One household has a whole /64 of IPv6 addresses."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or int(parsed) >> 64)
