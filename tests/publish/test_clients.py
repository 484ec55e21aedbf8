"""Idle and stalled clients, against a server that the test starts on loopback."""

import json
import re
import select
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress

import pytest

from strategies import PUMP

BODY = json.dumps({"vibration": 7.1, "phase": "unstable", "oil_temp": 60}).encode()


def head(size, route="/diagnose"):
    return f"POST {route} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {size}\r\n\r\n".encode()


@pytest.fixture
def start(tmp_path):
    """Starts a server after some Python, and gives a function that connects to it. Its log must stay clean."""
    (tmp_path / "pump.yaml").write_text(PUMP)
    with ExitStack() as stack:

        def server(setup):
            code = f"from roughexpert.publish.server import clients, listening, replies\n{setup}\n"
            code += "from roughexpert.cli import main; main()"
            command = [sys.executable, "-c", code, "serve", tmp_path / "pump.yaml", "--port", "0"]
            process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
            stack.enter_context(process)
            stack.callback(process.kill)
            port = int(re.search(r":(\d+)/", process.stdout.readline())[1])
            processes.append(process)

            def connect(sent=b""):
                client = stack.enter_context(socket.create_connection(("127.0.0.1", port), timeout=60))
                with suppress(ConnectionError):
                    client.sendall(sent)
                return client

            return connect

        processes = []
        yield server
        for process in processes:
            process.terminate()
            assert process.communicate(timeout=60)[1].split() == ["Stopped."]
            assert process.returncode == -signal.SIGTERM


def is_dropped(client):
    with suppress(ConnectionError):
        return client.recv(1) == b""
    return True


def is_answered(client):
    return client.recv(1 << 16).startswith(b"HTTP/1.1 200")


def test_a_client_that_stalls_anywhere_is_dropped_but_not_one_that_waits_for_its_answer(start):
    slowly = "import time; quick = replies.batch; replies.batch = lambda *given: time.sleep(2.5) or quick(*given)"
    connect = start(f"clients.PATIENCE = 1; {slowly}")
    stalled = [connect(sent) for sent in (b"", b"POST /diagnose HTTP/1.1\r\nHo", head(100) + b"{")]
    assert is_answered(connect(head(2, "/diagnose/batch") + b"[]"))
    assert all(map(is_dropped, stalled))


def test_more_idle_clients_than_the_process_has_files_block_nobody(start):
    connect = start("import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (200, 200)); clients.PATIENCE = 600")
    idle = [connect() for _ in range(250)]
    assert is_answered(connect(head(len(BODY)) + BODY))
    assert is_dropped(idle[0])


def test_stalled_uploads_and_endless_heads_hold_little_memory(start):
    connect = start("clients.PATIENCE = 600; listening.MEMORY = 0")
    uploads = [connect(head(4_000_000) + b" " * 3_900_000) for _ in range(8)]
    while len(uploads) > 4:  # 16 MB
        closed = select.select(uploads, [], [], 60)[0]
        assert closed
        assert all(map(is_dropped, closed))
        uploads = [client for client in uploads if client not in closed]
    assert is_dropped(connect(b"GET / HTTP/1.1\r\n" + b"a: b\r\n" * 300_000))
    assert is_answered(connect(head(4_000_000) + BODY.ljust(4_000_000)))
    assert connect(head(9_000_000) + b" " * 9_000_000).recv(100).startswith(b"HTTP/1.1 413")
