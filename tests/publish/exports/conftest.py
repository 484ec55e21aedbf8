"""SQLite, DuckDB, PostgreSQL and CLIPS, each as a function from a knowledge base and a table to the added columns."""

import json
import math
import os
import secrets
import shutil
import socket
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import clips
import duckdb
import pandas as pd
import pytest

import roughexpert as rx

pytest.register_assert_rewrite("export_checks")

POSTGRES_TYPES = {"f": "double precision", "i": "bigint", "b": "boolean", "M": "timestamp"}


def added(names, rows, table):
    """The columns that a query put after the table's own and its row number."""
    width = len(table.columns) + 1
    assert names[:width] == [*table.columns, "roughexpert_row"]
    assert [row[width - 1] for row in rows] == list(range(1, len(table) + 1))
    return pd.DataFrame([row[width:] for row in rows], columns=names[width:], dtype=object)


def by_sqlite(kb, table):
    with closing(sqlite3.connect(":memory:")) as database:
        table.to_sql("cases", database, index=False)
        cursor = database.execute(rx.export(kb, "sql"))
        return added([column[0] for column in cursor.description], cursor.fetchall(), table)


def by_duckdb(kb, table):
    with duckdb.connect() as database:
        database.register("cases", table)
        cursor = database.execute(rx.export(kb, "sql"))
        return added([column[0] for column in cursor.description], cursor.fetchall(), table)


def by_clips(kb, table):
    environment = clips.Environment()
    with TemporaryDirectory() as folder:
        rx.export(kb, "clips", path := f"{folder}/kb.clp")
        environment.load(path)
    symbols, rows = {"nil": None, "TRUE": True, "FALSE": False}, []
    for case in table.to_dict("records"):
        decisions = environment.call("diagnose", *(item for pair in case.items() for item in pair))
        rows.append({})
        for target, decision in zip(kb.decisions, decisions if len(kb.decisions) > 1 else [decisions], strict=True):
            prefix = f"{target.name}_" * (len(kb.decisions) > 1)
            rows[-1][f"{prefix}status"] = environment.call("status", target.name)
            rows[-1][f"{prefix}decision"] = symbols[decision] if isinstance(decision, clips.Symbol) else decision
    return pd.DataFrame(rows, dtype=object)


class Postgres:
    """A server of its own, which listens on loopback alone and wants a password."""

    def __init__(self, programs, folder):
        self.programs, self.data, password = programs, folder / "data", secrets.token_hex(16)
        self.owner = {"user": "nobody", "cwd": folder} if os.geteuid() == 0 else {}  # it refuses to run as root
        self.environment = {"PATH": os.environ["PATH"], "PGPASSWORD": password, "PGCLIENTENCODING": "UTF8"}
        (folder / "password").write_text(password)
        for path in (folder, folder / "password") if self.owner else ():
            shutil.chown(path, "nobody")
        options = ["--username=test", "--auth=md5", f"--pwfile={folder}/password", "--encoding=UTF8", "--no-locale"]
        self.control("initdb", "--no-sync", *options)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        settings = f"-h 127.0.0.1 -p {self.port} -F -c unix_socket_directories="
        self.control("pg_ctl", "start", "--wait", f"--log={folder}/log", "-o", settings)

    def control(self, program, *arguments):
        command = [self.programs / program, "-D", self.data, *arguments]
        done = subprocess.run(command, capture_output=True, text=True, env=self.environment, **self.owner)
        assert done.returncode == 0, done.stderr

    def run(self, script):
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-U", "test", "postgres"]
        command = [self.programs / "psql", "-XqAt", "-v", "ON_ERROR_STOP=1", *address]
        done = subprocess.run(command, input=script, capture_output=True, encoding="utf-8", env=self.environment)
        assert done.returncode == 0, done.stderr[:2000]
        return done.stdout

    def __call__(self, kb, table):
        def quoted(words, mark):
            return mark + str(words).replace(mark, 2 * mark) + mark

        def literal(cell):
            return (
                "NULL"
                if cell is None or cell is pd.NA or (isinstance(cell, float) and math.isnan(cell))
                else quoted(cell, "'")
            )

        columns = [
            f"CAST(column{c} AS {POSTGRES_TYPES.get(table[name].dtype.kind, 'text')}) AS " + quoted(name, '"')
            for c, name in enumerate(table, 1)
        ]
        rows = [f"({', '.join(map(literal, row))})" for row in table.astype(object).itertuples(index=False)]
        lines = self.run(  # INSERT would put a short row wherever there is room, and so out of order
            f"CREATE TEMPORARY TABLE cases AS SELECT {', '.join(columns)} FROM (VALUES {', '.join(rows)}) AS given;\n"
            f"SELECT to_json(found.*) FROM ({rx.export(kb, 'sql', dialect='postgresql')}) AS found;"
        )
        found = [json.loads(line) for line in lines.splitlines()]
        return added(list(found[0]), [list(row.values()) for row in found], table)


@pytest.fixture(scope="session")
def postgres():
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
    if installed[-1] is None:
        stop = pytest.fail if os.environ.get("ROUGHEXPERT_REQUIRE_POSTGRESQL") else pytest.skip
        stop("These tests need PostgreSQL's initdb, in /usr/lib/postgresql or on PATH.")
    with TemporaryDirectory() as folder:
        server = Postgres(Path(installed[-1]).resolve().parent, Path(folder))
        yield server
        server.control("pg_ctl", "stop", "--wait", "--mode=immediate")


@pytest.fixture(scope="session", params=["sqlite", "duckdb", "postgresql"])
def database(request):
    return {"sqlite": by_sqlite, "duckdb": by_duckdb}.get(request.param) or request.getfixturevalue("postgres")


@pytest.fixture(scope="session", params=["sqlite", "duckdb", "postgresql", "clips"])
def runner(request):
    in_process = {"sqlite": by_sqlite, "duckdb": by_duckdb, "clips": by_clips}
    return in_process.get(request.param) or request.getfixturevalue("postgres")
