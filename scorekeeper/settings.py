"""Reads the server's settings from environment variables. docs/hosting.md explains each one."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from scorekeeper.home.places import DATABASE, usual_data_folder
from scorekeeper.refusal import Refusal, not_one_of

DEFAULT_PORT = 8000
_ACCESS = ("private", "open")
_TUNNEL_FILE = "tunnel.txt"


@dataclass(frozen=True)
class Settings:
    data: Path
    database_url: str = ""
    public_url: str = ""
    trusted_proxy: str = ""
    port: int = DEFAULT_PORT
    # The pocket edition: the app runs inside one phone's browser, which no other device can reach.
    in_phone: bool = False
    # Who may start a group on a host: "private", "open", or "" to leave it to the database.
    access: str = ""
    # The HTTPS address at which a tunnel reaches a home computer.
    tunnel: str = ""

    @property
    def is_host(self) -> bool:
        """Whether the app runs on a hosted server, and not on a computer at home."""
        return bool(self.public_url or self.access)

    @property
    def outside_url(self) -> str:
        """The address that reaches this server from the internet, or "" if there is none."""
        return self.public_url or self.tunnel

    @property
    def database(self) -> URL:
        if not self.database_url:
            # Built from parts, because "?" or "%" in a folder's name would be misread in a URL.
            return URL.create("sqlite", database=str(self.data / DATABASE))
        try:
            url = make_url(self.database_url)
        except (ArgumentError, ValueError):
            raise Refusal("This is not a database address.", "SCOREKEEPER_DATABASE_URL") from None
        is_postgres = url.drivername in ("postgres", "postgresql")
        return url.set(drivername="postgresql+psycopg") if is_postgres else url

    @property
    def database_file(self) -> Path | None:
        """The path of the SQLite file, or None for any other kind of database."""
        url = self.database
        if url.get_backend_name() != "sqlite" or not url.database or url.database == ":memory:":
            return None
        return Path(url.database).absolute()


def _site(text: str, field: str) -> str:
    try:
        parts = urlsplit(text)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or parts.path.strip("/") or parts.query or parts.username:
        cause = "Give an address without a path, such as https://scores.example.org."
        raise Refusal(cause, field)
    return f"{parts.scheme}://{parts.netloc.lower()}"


def tunnel_address(typed: str) -> str:
    """Tidies a typed tunnel address into `https://host`. Refuses an invalid or temporary one."""
    typed = typed.strip()
    address = _site(typed if "://" in typed else f"https://{typed}", "address")
    if not address.startswith("https:"):
        raise Refusal("A tunnel's address must start with https://", "address")
    if not re.fullmatch(r"https://[a-z0-9.-]+(:\d+)?", address):
        raise Refusal("Give only the address, such as https://den.tail1234.ts.net.", "address")
    if address.endswith(".trycloudflare.com"):
        cause = "This kind of address changes at each start, which would shut every phone out."
        raise Refusal(cause, "address")
    return address


def name_tunnel(data: Path, typed: str) -> None:
    """Remembers the tunnel's address in the data folder, or forgets it if `typed` is empty."""
    if typed:
        address = tunnel_address(typed)
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        (data / _TUNNEL_FILE).write_text(address, encoding="utf-8")
    else:
        (data / _TUNNEL_FILE).unlink(missing_ok=True)


def _named_tunnel(data: Path) -> str:
    with suppress(OSError):
        return (data / _TUNNEL_FILE).read_text(encoding="utf-8").strip()
    return ""


def read_settings(data: Path | None = None, port: int = DEFAULT_PORT) -> Settings:
    """Reads the settings from the environment. `data`, if given, overrides the data folder."""
    folder = data or os.environ.get("SCOREKEEPER_DATA") or usual_data_folder()
    folder = Path(folder).expanduser().resolve()
    public_url = os.environ.get("SCOREKEEPER_PUBLIC_URL", "")
    public_url = public_url and _site(public_url, "SCOREKEEPER_PUBLIC_URL")
    if (access := os.environ.get("SCOREKEEPER_ACCESS", "")) and access not in _ACCESS:
        raise Refusal(not_one_of(access, _ACCESS), "SCOREKEEPER_ACCESS")
    tunnel = _named_tunnel(folder)
    if access or public_url not in ("", tunnel):
        tunnel = ""  # A home computer's folder has been moved to a host.
    return Settings(
        data=folder,
        database_url=os.environ.get("SCOREKEEPER_DATABASE_URL", ""),
        public_url="" if tunnel else public_url,
        trusted_proxy=os.environ.get("SCOREKEEPER_TRUSTED_PROXY", ""),
        port=port,
        access=access,
        tunnel=tunnel,
    )
