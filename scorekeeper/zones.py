"""The time zone of the computer that Scorekeeper runs on."""

import os
from contextlib import suppress
from datetime import UTC, datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError


def zone_named(name: str) -> ZoneInfo | None:
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        return ZoneInfo(name) if name else None
    return None


def own_zone() -> ZoneInfo | None:
    """Returns the time zone named by the `TZ` environment variable, or None if unset or unknown.

    The variable is read explicitly because Windows misinterprets it.
    """
    return zone_named(os.environ.get("TZ", ""))


def local_now() -> datetime:
    return datetime.now(UTC).astimezone(own_zone())
