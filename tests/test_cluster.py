"""A real Dask cluster of worker processes on loopback gives the results of one machine."""

import logging
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster

import roughexpert as rx
import simulated_pumps
from roughexpert.plugin.conformance import pumps
from roughexpert.plugin.registry import registry
from roughexpert.runtime.messages import LOG


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": logging.CRITICAL}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster, set_as_default=False) as ours,
    ):
        yield ours


@pytest.fixture(scope="module")
def parts(tmp_path_factory):
    """Twelve files, with a rare class, a value that a sample will miss, a row counter and some blank decisions."""
    folder, cases = tmp_path_factory.mktemp("parts"), pumps(24_000)
    cases.insert(0, "entry", cases.index + 1)
    cases.loc[[5, 23_000], "fault"] = "seizure"
    cases.loc[100:110, "fault"] = None
    cases.loc[12_345, ["site", "vibration"]] = "annex", 9.5
    for number in range(12):
        cases[2000 * number : 2000 * (number + 1)].to_parquet(folder / f"part-{number:02}.parquet", index=False)
    return folder


@pytest.fixture
def _small_samples(monkeypatch):
    for algorithm in registry().algorithms.values():
        monkeypatch.setattr(type(algorithm), "sample", 1000)


def tasks_run(client):
    return client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks)


def here_and_there(client, job):
    here, before = job(), tasks_run(client)
    with rx.cluster(client.scheduler.address):
        there = job()
    assert tasks_run(client) > before + 1
    return here, there


@pytest.mark.usefixtures("_small_samples")
@pytest.mark.parametrize("algorithm", ["compact", "hrr"])
def test_mining_in_pieces_equals_mining_the_whole_table(client, parts, algorithm):
    here, there = here_and_there(client, lambda: rx.mine(parts, algorithm=algorithm))
    assert here == there
    whole = rx.mine(pd.read_parquet(parts), algorithm=algorithm)
    assert here.provenance | {"seal": None} == whole.provenance | {"seal": None}
    assert here.target().outcomes.keys() == whole.target().outcomes.keys()
    assert here.target().outcomes["seizure"].cases == 2
    assert ("annex" in here.attributes["site"].values, here.attributes["vibration"].range) == (True, (0, 9.5))
    recount = rx.evaluate(here, parts).rules
    assert recount["right"].tolist() == recount["stored_support"].tolist()


def test_diagnose_and_evaluate_give_the_same_bytes(client, parts, cli):
    rx.mine(pumps()).save("kb.yaml")
    for command in (["diagnose", "kb.yaml", parts], ["evaluate", "kb.yaml", parts]):
        before, there = tasks_run(client), cli(*command, "--scheduler", client.scheduler.address)
        assert (there.status, there.out) == (0, cli(*command).out)
        assert tasks_run(client) > before + 1


@pytest.fixture
def tangled():
    return pd.DataFrame(np.random.default_rng(0).integers(3, size=(300, 16))).add_prefix("c")


def test_searches_give_the_same_results(client, tangled):
    here, there = here_and_there(client, lambda: rx.mine(tangled[:120], algorithm="cerfac", exact=True, max_length=4))
    assert here == there
    here, there = here_and_there(client, lambda: rx.reducts(tangled, method="all", exact=True))
    assert here == there
    assert len(here) > 100


def test_compare_gives_the_same_figures(client):
    here, there = here_and_there(client, lambda: rx.compare(pumps(), algorithms=["compact", "cerfac"]))
    assert here.drop(columns="seconds").equals(there.drop(columns="seconds"))


@pytest.mark.usefixtures("_small_samples")
def test_a_worker_that_is_killed_part_way_changes_nothing(client, parts, caplog):
    killed = []

    def kill(record):
        if record.getMessage() == "Counting cases" and record.done == 1 and not killed:
            killed.extend(client.run(os.getpid).values())
            os.kill(killed[0], signal.SIGKILL)
        return False

    expected = rx.mine(parts)
    caplog.set_level(logging.INFO, LOG.name)
    LOG.addFilter(kill)
    try:
        with rx.cluster(client.scheduler.address):
            assert rx.mine(parts) == expected
    finally:
        LOG.removeFilter(kill)
    assert killed


def test_only_parquet_can_be_shared_out(client, cli):
    pumps().to_csv("cases.csv", index=False)
    rx.mine(pumps()).save("kb.yaml")
    status, _, err = cli("diagnose", "kb.yaml", "cases.csv", "--scheduler", client.scheduler.address)
    assert (status, "needs Parquet" in err) == (2, True)


def test_without_a_scheduler_nothing_imports_dask(parts, tmp_path):
    commands = [["mine", str(parts), "-o", "kb.yaml"], ["evaluate", "kb.yaml", str(parts)], ["plugins"]]
    script = f"import sys; from roughexpert.cli import run; assert not any(map(run, {commands})); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert not {"dask", "distributed"} & set(done.stdout.split())
    assert Path(tmp_path, "kb.yaml").exists()


@pytest.mark.usefixtures("_small_samples")
def test_formulas_and_several_decisions(client, tmp_path):
    cases = pd.DataFrame(
        np.random.default_rng(0).uniform(1, 10, (6000, 3)).round(2), columns=["torque", "speed", "oil"]
    )
    cases = cases.assign(hot=cases.oil > 8, overloaded=cases.torque * cases.speed > 55)
    cases.to_parquet(path := tmp_path / "cases.parquet", row_group_size=1000)
    here, there = here_and_there(client, lambda: rx.mine(path, ["hot", "overloaded"], derive={"twice": "2 * oil"}))
    assert here == there
    assert [item.formula for item in there.attributes.values() if item.formula] == ["2 * oil", "torque * speed"]
    scores = here_and_there(client, lambda: [found.accuracy for found in rx.evaluate(there, path).values()])
    assert scores[0] == scores[1]
    assert min(scores[0]) > 0.99


def test_a_log_whose_machines_span_several_files_gives_the_same(client, tmp_path):
    log = simulated_pumps.pump_log(12, 200, seed=3)
    for number in range(4):
        log[number::4].sample(frac=1, random_state=0).to_parquet(tmp_path / f"part-{number}.parquet", index=False)

    def job():
        kb = rx.mine(tmp_path, **simulated_pumps.LOG)
        return kb, rx.evaluate(kb, tmp_path).events.as_dict()

    here, there = here_and_there(client, job)
    assert here == there
    assert here[0].rules == rx.mine(log, **simulated_pumps.LOG).rules
    assert here[1] == rx.evaluate(here[0], log).events.as_dict()
