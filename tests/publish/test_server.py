import json
import signal
import socket
import sys
import time

import httpx2
import jsonschema
import pytest
from fastapi.testclient import TestClient
from hypothesis import given, settings
from openapi_spec_validator import validate

import roughexpert as rx
from roughexpert.cli import run
from roughexpert.publish.server import editions
from roughexpert.publish.server.app import create_app
from roughexpert.publish.server.editions import Shelf
from strategies import PUMP, knowledge_bases_with_cases

CASE = {"vibration": 7.1, "phase": "unstable", "oil_temp": 60}
RAISED = PUMP.replace("above: 4.5", "above: 9.5")


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "pump.yaml"
    path.write_text(PUMP)
    return path


def client_of(path, **options):
    return TestClient(create_app(path, **options), base_url="http://localhost")


@pytest.fixture
def client(path):
    return client_of(path)


def eventually(check):
    deadline = time.monotonic() + 60
    while not check():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_one_case(client):
    reply = client.post("/diagnose?explain=true", json=CASE | {"serial": "P-7"})
    assert reply.json()["decision"] == "misalignment"
    assert reply.json()["fired"] == ["R1"]
    assert "here vibration = 7.1" in reply.json()["explanation"]
    assert reply.headers["roughexpert-version"] == client.get("/health").json()["version"]
    assert client.post("/diagnose?min_confidence=0.99", json=CASE).json()["status"] == "undecided"


def test_null_and_a_field_left_out_are_unknown(client):
    cases = [{"vibration": 7.1, "phase": None}, {"vibration": 7.1}, CASE, CASE]
    replies = client.post("/diagnose/batch", json=cases).json()
    assert [reply["status"] for reply in replies] == ["incomplete", "incomplete", "matched", "matched"]
    assert client.post("/diagnose/batch", json=[]).json() == []


def checked(client, method, route, body=None):
    """The reply, once it is seen to fit the schema."""
    schema, reply = client.get("/openapi.json").json(), client.request(method, route, content=json.dumps(body)).json()
    promised = schema["paths"][route.partition("?")[0]][method]["responses"]["200"]["content"]["application/json"]
    jsonschema.Draft202012Validator(promised["schema"] | {"components": schema["components"]}).validate(reply)
    return reply


@settings(max_examples=25)
@given(knowledge_bases_with_cases(unknown=True))
def test_replies_are_the_engines_and_fit_the_schema(tmp_path, drawn):
    kb, cases = drawn
    kb.save(tmp_path / "kb.yaml")
    client, engine = client_of(tmp_path / "kb.yaml"), rx.Engine(rx.load(tmp_path / "kb.yaml"))
    expected = [engine.diagnose(case).as_dict() for case in cases]
    assert checked(client, "post", "/diagnose/batch", cases) == expected
    assert checked(client, "post", "/diagnose", cases[0]) == expected[0]
    for case, diagnosis in zip(cases, expected, strict=True):
        step = checked(client, "post", "/consult", {"answers": case})
        assert step["diagnosis"] == diagnosis
        assert step["cautions"] == checked(client, "post", "/consult/cautions", case)
    assert checked(client, "get", "/questions")["decision"] == kb.decision
    assert checked(client, "get", "/health")["rules"] == len(kb.rules)


def test_probabilities_and_the_full_explanation_are_options(client):
    reply = checked(client, "post", "/diagnose?probabilities=true&full", CASE)
    assert reply["probabilities"]["misalignment"] == reply["confidence"]
    assert "coverage 61%" in reply["explanation"]


def test_several_decisions_and_a_log_fit_the_schema(path):
    path.write_text("""
        format: 2
        decisions: {hot: {default: false}, wearing: {default: false, alarm_after: 2}}
        history: {group: pump, time: cycle}
        attributes:
          oil: {type: number, limits: [0, 200]}
          rise: {type: number, formula: "change(oil, 2)"}
          hot: {type: boolean}
          wearing: {type: boolean}
        rules: [{if: {oil: {above: 80}}, then: {hot: true}}, {if: {rise: {above: 5}}, then: {wearing: true}}]
    """)
    client = client_of(path)
    validate(schema := client.get("/openapi.json").json())
    assert list(schema["components"]["schemas"]["Case"]["properties"]) == ["oil", "pump", "cycle"]
    assert checked(client, "post", "/diagnose", {"oil": 900})["decisions"]["hot"]["suspect"] == ["oil"]
    log = [{"pump": "A", "cycle": cycle, "oil": 10 * cycle} for cycle in (3, 1, 2)]
    found = checked(client, "post", "/diagnose/batch", log)
    assert [own["decisions"]["wearing"]["alarm"] for own in found] == [True, False, False]
    step = checked(client, "post", "/consult", {"answers": {"oil": 90}})
    assert (step["decisions"]["hot"]["settled"], step["hangs_on"]) == (True, ["rise"])
    assert list(checked(client, "get", "/questions")["needs_log"]) == ["rise"]
    assert checked(client, "post", "/consult/cautions", {"oil": 900})["oil"]["meant"] == 90


def test_the_schema_is_valid_and_names_the_attributes(client):
    schema = client.get("/openapi.json").json()
    validate(schema)
    case = schema["components"]["schemas"]["Case"]["properties"]
    assert list(case) == ["vibration", "oil_temp", "phase", "lubrication"]
    assert case["phase"]["examples"] == ["stable", "unstable"]


@pytest.mark.parametrize("cells", [{"phase": "never seen"}, {"phase": 7}, {"phase": "STABLE"}, {"vibration": "<0.5"}])
def test_the_schema_allows_what_the_server_accepts(client, cells):
    assert client.post("/diagnose", json=CASE | cells).status_code == 200
    jsonschema.validate(CASE | cells, client.get("/openapi.json").json()["components"]["schemas"]["Case"])


@pytest.mark.parametrize(
    ("route", "body", "status", "words"),
    [
        ("/diagnose", "", 400, "not valid JSON"),
        ("/diagnose", b'{"phase": "\xff"}', 400, "not valid JSON"),
        ("/diagnose", r'{"phase": "\ud800"}', 400, "not valid JSON"),
        pytest.param("/diagnose", "[" * 100_000, 400, "recursion limit", id="nesting"),
        ("/diagnose", "[]", 422, "/diagnose/batch"),
        ("/diagnose", '{"vibration": "loud"}', 422, "'vibration' takes a number"),
        pytest.param("/diagnose", '{"vibration": 1' + "0" * 400 + "}", 422, "takes a number", id="huge"),
        ("/diagnose", '{"phase": ["stable"]}', 422, "takes one value"),
        ("/diagnose", '{"vibraton": 1}', 422, "Did you mean 'vibration'"),
        pytest.param("/diagnose", json.dumps(dict.fromkeys(range(200))), 422, "at most 100 fields", id="fields"),
        ("/diagnose?min_confidence=80", "{}", 422, "from 0 to 1"),
        ("/diagnose?min_confidence=nan", "{}", 422, "from 0 to 1"),
        ("/diagnose?explain=maybe", "{}", 422, "true or false"),
        ("/diagnose?explian=1", "{}", 422, "Did you mean 'explain'"),
        ("/diagnose/batch", "{}", 422, "array of cases"),
        ("/diagnose/batch", '[{}, {"oil_temp": "hot"}]', 422, "Case 2: 'oil_temp'"),
        pytest.param("/diagnose/batch", json.dumps([{}] * 10_001), 422, "limited to 10,000", id="batch"),
        ("/consult", '{"vibration": 1}', 422, '"answers"'),
        ("/consult", '{"skipped": [1]}', 422, "attribute names"),
        ("/consult", '{"answers": 1}', 422, "JSON object"),
    ],
)
def test_a_bad_request_gets_one_clear_message(client, route, body, status, words):
    reply = client.post(route, content=body)
    assert reply.status_code == status
    assert words in reply.json()["detail"]


@pytest.mark.parametrize(
    ("host", "hosts", "status"),
    [
        *((host, (), 200) for host in ("localhost:8000", "LOCALHOST", "127.0.0.1:1", "[::1]:8000", "[::1]")),
        *((host, (), 400) for host in ("other.test", "localhost.other.test:8000", "127.0.0.1.other.test", "")),
        ("plant.test:443", ["Plant.test"], 200),
        ("other.test", ["plant.test"], 400),
        ("other.test", None, 200),
    ],
)
def test_only_known_host_names_are_answered(path, host, hosts, status):
    client = client_of(path, hosts=hosts)
    assert client.get("/", headers={"host": host}).status_code == status
    assert client.post("/diagnose", json={}, headers={"host": host}).status_code == status


def test_pages_confine_the_browser_and_json_is_never_taken_for_one(client):
    for reply in (client.get("/"), client.get("/docs"), client.get("/diagnose")):
        assert reply.headers["content-security-policy"].startswith("default-src 'none'")
    assert client.post("/diagnose", json={}).headers["x-content-type-options"] == "nosniff"
    assert (client.get("/docs").status_code, client.get("/diagnose").status_code) == (404, 405)


def test_a_file_is_loaded_only_once_it_has_stopped_changing(path):
    shelf = Shelf(path)
    path.write_text(RAISED.split("  - id: hot-oil")[0])
    shelf.poll()
    path.write_text(RAISED)
    shelf.poll()
    assert shelf.edition.version == editions.version_of(PUMP)
    shelf.poll()
    assert shelf.edition.version == editions.version_of(RAISED)
    assert shelf.edition.changes == [(editions.version_of(PUMP), "1 rule tightened (R1).")]


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        (lambda path: path.write_text(PUMP.replace("phase: unstable", "phase: unstabel")), "pump.yaml, line 13"),
        (lambda path: path.write_text(""), "pump.yaml, line 1"),
        (lambda path: path.unlink(), "pump.yaml: cannot be read"),
    ],
)
def test_a_broken_edit_leaves_the_last_good_version(path, caplog, damage, problem):
    shelf = Shelf(path)
    edition = shelf.edition
    damage(path)
    for _ in range(4):
        shelf.poll()
    assert shelf.edition is edition
    assert shelf.problem.startswith(problem)
    assert caplog.text.count("Still serving") == 1
    path.write_text(PUMP)
    shelf.poll()
    shelf.poll()
    assert shelf.problem is None


def test_the_command_serves_reloads_limits_requests_and_stops(path, serve):
    process, address = serve(path, "--max-request", "1000")
    assert address.startswith("http://127.0.0.1:")
    with httpx2.Client(base_url=address, trust_env=False, timeout=60) as client:
        assert client.post("/diagnose", json=CASE).json()["decision"] == "misalignment"
        assert client.get("/health", headers={"host": "other.test"}).status_code == 400
        assert client.post("/diagnose", content=b"{}".ljust(1000)).status_code == 200
        assert client.post("/diagnose", content=b"{}".ljust(1001)).status_code == 413
        assert client.post("/diagnose", content=iter([b"{}", b" " * 998])).status_code == 200
        assert client.post("/diagnose", content=iter([b"{}", *[b" " * 100] * 10])).status_code == 413
        assert client.post("/diagnose", json=CASE, headers={"connection": "close"}).json()["fired"] == ["R1"]
        assert client.head("/health").status_code == 200

        path.write_text(RAISED)
        eventually(lambda: client.post("/diagnose", json=CASE).json()["decision"] == "none")
        path.write_text("rules: [")
        eventually(lambda: client.get("/health").json()["status"] == "stale")
        reply = client.post("/diagnose", json=CASE)
        assert (reply.json()["decision"], reply.headers["roughexpert-stale"]) == ("none", "true")
    process.send_signal(signal.SIGINT)
    log = process.communicate(timeout=60)[1]
    assert "Reloaded" in log
    assert "Still serving" in log
    assert "Traceback" not in log


def test_the_command_refuses_what_it_cannot_serve(path, capsys, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert run(["serve", str(path), "--port", str(taken.getsockname()[1])]) == 2
    assert "Choose another --host or --port" in capsys.readouterr().err
    assert run(["serve", str(path.with_name("absent.yaml")), "--port", "0"]) == 2
    assert "absent.yaml: cannot be read" in capsys.readouterr().err
    monkeypatch.delitem(sys.modules, "roughexpert.publish.server.app")
    monkeypatch.setitem(sys.modules, "fastapi", None)
    assert run(["serve", str(path)]) == 2
    assert "`serve` extra" in capsys.readouterr().err
