"""Claimed names, and the devices that may post under them. Keys and codes are stored hashed."""

import hashlib
import secrets
from datetime import datetime, timedelta

import sqlalchemy as sa

from ticktape.engine import DataError
from ticktape.engine.schema import quoted
from ticktape.scores.names import claim_key
from ticktape.scores.protocol import Claim, Code, LinkCode, RefusalError
from ticktape_server.database import insert_into, writing
from ticktape_server.refusals import ClaimedNameError
from ticktape_server.tables import DEVICES, NAMES

_CODE_SYMBOLS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
"""None of them is easily taken for another."""
_PLAYERS_CODE = 2, timedelta(minutes=10)
_OPERATORS_CODE = 3, timedelta(days=1)
"""How many groups of four symbols, and how long it holds."""


class Claims:
    """Names are tidy ones, and `key` is a device's. Methods raise RefusalError."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def look_up(self, name: str, key: str | None) -> Claim:
        with self._engine.connect() as connection:
            return _claim_of(connection, name, key)

    def check(self, name: str, key: str | None) -> None:
        with self._engine.connect() as connection:
            check_poster(connection, name, key)

    def claim(self, name: str, key: str) -> bool:
        """Returns False if it was this device's already."""
        with writing(self._engine) as connection:
            insert = insert_into(connection, NAMES).on_conflict_do_nothing()
            row = {"name_key": claim_key(name)}
            if connection.execute(insert.returning(NAMES.c.name_key), row).all():
                _add_device(connection, name, key)
                return True
            check_poster(connection, name, key)
            return False

    def new_code(self, name: str, key: str, now: datetime) -> LinkCode:
        """It takes the place of the name's last one."""
        with writing(self._engine) as connection:
            if not _claim_of(connection, name, key).yours:
                raise RefusalError(
                    Code.FORBIDDEN, "only a device that has the name can link another"
                )
            return _new_code(connection, name, now, *_PLAYERS_CODE)

    def link(self, name: str, key: str, code: str, now: datetime) -> None:
        """A device that is linked already is left so, as it may only have missed the answer."""
        typed = "".join(filter(str.isalnum, code)).upper()
        with writing(self._engine) as connection:
            if _claim_of(connection, name, key).yours:
                return
            spend = NAMES.update().values(code_hash=None, code_expires_s=None)
            spend = spend.where(
                NAMES.c.name_key == claim_key(name),
                NAMES.c.code_hash == _hashed(typed),
                NAMES.c.code_expires_s > int(now.timestamp()),
            )
            if not connection.execute(spend).rowcount:
                reason = "that code is wrong, used or too old: get a new one on the other device"
                raise RefusalError(Code.FORBIDDEN, reason)
            _add_device(connection, name, key)

    def reset(self, name: str, now: datetime) -> LinkCode:
        """For the operator: only the code leads to the name now. Raises DataError."""
        with writing(self._engine) as connection:
            _unlink_all(connection, name)
            return _new_code(connection, name, now, *_OPERATORS_CODE)

    def free(self, name: str) -> None:
        """For the operator. Raises DataError."""
        with writing(self._engine) as connection:
            _unlink_all(connection, name)
            connection.execute(NAMES.delete().where(NAMES.c.name_key == claim_key(name)))


def check_poster(connection: sa.Connection, name: str, key: str | None) -> bool:
    """Whether the name is this device's. Raises ClaimedNameError if it is another's."""
    claim = _claim_of(connection, name, key)
    if claim.claimed and not claim.yours:
        raise ClaimedNameError(
            Code.BAD_NAME,
            f"someone has claimed the name “{name}”. In Options, choose another, "
            "or link this device if the name is yours",
        )
    return claim.yours


def _claim_of(connection: sa.Connection, name: str, key: str | None) -> Claim:
    device = (DEVICES.c.name_key == NAMES.c.name_key) & (DEVICES.c.key_hash == _hashed(key or ""))
    query = sa.select(DEVICES.c.key_hash).select_from(NAMES.outerjoin(DEVICES, device))
    row = connection.execute(query.where(NAMES.c.name_key == claim_key(name))).first()
    return Claim(claimed=row is not None, yours=row is not None and row.key_hash is not None)


def _add_device(connection: sa.Connection, name: str, key: str) -> None:
    row = {"name_key": claim_key(name), "key_hash": _hashed(key)}
    connection.execute(insert_into(connection, DEVICES).on_conflict_do_nothing(), row)


def _unlink_all(connection: sa.Connection, name: str) -> None:
    spend = NAMES.update().where(NAMES.c.name_key == claim_key(name)).values(code_hash=None)
    if not connection.execute(spend).rowcount:
        raise DataError(f"nobody has claimed the name {quoted(name)}")
    connection.execute(DEVICES.delete().where(DEVICES.c.name_key == claim_key(name)))


def _new_code(
    connection: sa.Connection, name: str, now: datetime, groups: int, life: timedelta
) -> LinkCode:
    parts = ["".join(secrets.choice(_CODE_SYMBOLS) for _ in range(4)) for _ in range(groups)]
    row = {"code_hash": _hashed("".join(parts)), "code_expires_s": int((now + life).timestamp())}
    connection.execute(NAMES.update().where(NAMES.c.name_key == claim_key(name)).values(row))
    return LinkCode("-".join(parts), int(life.total_seconds()))


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
