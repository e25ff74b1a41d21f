"""Scorekeeper behind HTTPS on loopback."""

import asyncio
import ssl
import threading
from contextlib import suppress

import pytest
import trustme

from tests.fixtures.servers import HOST_NAME, QuickServer, free_port


def certified():
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert(HOST_NAME).configure_cert(tls)
    return tls


async def pipe(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()


@pytest.fixture
def hosted(request, app, settings):
    """The server, behind a proxy on loopback that ends TLS. A parameter can replace QuickServer."""
    port = free_port()
    server = getattr(request, "param", QuickServer)(
        settings, SCOREKEEPER_PUBLIC_URL=f"https://{HOST_NAME}:{port}", SCOREKEEPER_ACCESS="open"
    )
    server.url = f"https://{HOST_NAME}:{port}"

    async def forward(reader, writer):
        with suppress(OSError):
            answers, requests = await asyncio.open_connection("127.0.0.1", server.port)
            await asyncio.gather(pipe(reader, requests), pipe(answers, writer))
        writer.close()

    done = threading.Event()

    async def proxy():
        listener = await asyncio.start_server(forward, "127.0.0.1", port, ssl=certified())
        await asyncio.to_thread(done.wait)
        listener.close()

    thread = threading.Thread(target=lambda: asyncio.run(proxy()))
    thread.start()
    try:
        with server:
            yield server
    finally:
        done.set()
        thread.join()
