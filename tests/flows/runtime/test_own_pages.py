import asyncio
import os
import socket

import pytest

from vouched.flows.runtime import own_pages
from vouched.flows.runtime.own_pages import OwnPagesOnly


@pytest.mark.parametrize("kind", ["http", "websocket"])
@pytest.mark.parametrize(
    ("headers", "is_let_in"),
    [
        ({"host": "127.0.0.1:4200"}, True),
        ({"host": "localhost:8080", "origin": "http://localhost:8080"}, True),
        ({"host": "127.0.0.1:4200", "origin": "https://site.example"}, False),
        ({"host": "127.0.0.1:4200", "origin": "http://127.0.0.1:3000"}, False),
        ({"host": "127.0.0.1:4200", "origin": "null"}, False),
        ({"host": "site.example:4200", "origin": "http://site.example:4200"}, False),
        ({"host": "localhost.site.example"}, False),
    ],
)
def test_only_programs_and_the_servers_own_pages_are_let_in(kind, headers, is_let_in):
    sent = []

    async def send(message):
        sent.append(message)

    async def app(scope, receive, send):
        await send("answer")

    scope = {"type": kind, "headers": [(name.encode(), value.encode()) for name, value in headers.items()]}
    asyncio.run(OwnPagesOnly(app)(scope, None, send))
    assert ("answer" in sent) == is_let_in
    assert sent


@pytest.mark.skipif(not own_pages.SOCKETS.exists(), reason="Only Linux says whose a connection is.")
@pytest.mark.parametrize("is_same_account", [True, False])
def test_another_accounts_connection_is_refused(monkeypatch, is_same_account):
    account, sent = os.geteuid() + (not is_same_account), []
    monkeypatch.setattr(os, "geteuid", lambda: account)

    async def send(message):
        sent.append(message)

    with socket.create_server(("127.0.0.1", 0)) as server, socket.create_connection(server.getsockname()) as client:
        ends = {"client": client.getsockname(), "server": server.getsockname()}
        scope = {"type": "http", "headers": [(b"host", b"localhost")], **ends}
        asyncio.run(OwnPagesOnly(lambda *_: send("answer"))(scope, None, send))

    assert ("answer" in sent) == is_same_account
