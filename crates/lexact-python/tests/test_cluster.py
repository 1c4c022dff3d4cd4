"""Real Dask clusters, on loopback only."""

import functools
import json
import os
import signal
import subprocess
import sys
import time

import dask
import pytest
from distributed import Client, LocalCluster

import lexact
import lexact.cluster
from lexact._cluster import driver as dask_driver

DRIVER = [sys.executable, "-m", "lexact._cluster.command", "solve"]
# A few seconds of work, all of it below the opener.
SLOW = ["mastermind", "--colors", "9", "--first", "1122", "--no-book"]


@pytest.fixture(scope="module")
def client():
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        protocol="tcp://",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )
    # That long after a death, the cluster gives a worker up for good if it is down. It may be down for a later test.
    with dask.config.set({"distributed.deploy.lost-worker-timeout": "1h"}), cluster, Client(cluster) as client:
        yield client


@pytest.fixture(scope="module")
def alone():
    """What one machine makes of the slow puzzle."""
    return lexact.solve(lexact.Puzzle("mastermind", colors=9), first="1122", book=False)


def drive(*arguments):
    return subprocess.run([*DRIVER, *map(str, arguments)], capture_output=True, text=True, timeout=120)


def await_saved_work(driver, checkpoint):
    """Waits until the file holds work below the opener."""
    while not (checkpoint.exists() and '"below"' in checkpoint.read_text()):
        assert driver.poll() is None
        time.sleep(0.01)


def test_a_killed_worker_changes_nothing(client, alone):
    killed = []

    def kill_a_busy_worker(progress):
        busy = [address for address, tasks in client.processing().items() if tasks]
        if progress.nodes > 1000 and busy and not killed:
            killed.append(client.run(os.getpid, workers=busy[:1])[busy[0]])
            os.kill(killed[0], signal.SIGKILL)

    solution = lexact.cluster.solve(client, alone.strategy.puzzle, first="1122", progress=kill_a_busy_worker)
    assert killed and solution.proven
    assert solution.strategy.render("json") == alone.strategy.render("json")


def test_a_cluster_s_answer_is_certified(client, tmp_path):
    puzzle, file = lexact.Puzzle("mastermind", pegs=3), tmp_path / "proof.gz"
    solution = lexact.cluster.solve(client, puzzle, certificate=file)
    check = lexact.check(puzzle, solution, certificate=file)
    assert (check.optimal, check.lower_bound) == (True, 854)


@pytest.fixture
def impatient(client, monkeypatch):
    """The cluster with both its workers, set to give a task up at the first death rather than the fourth."""
    monkeypatch.setattr(client.cluster.scheduler, "allowed_failures", 0)
    client.wait_for_workers(2, timeout=120)
    yield client
    client.wait_for_workers(2, timeout=120)


def test_all_workers_may_die_together(impatient, alone):
    pids = list(impatient.run(os.getpid).values())

    def kill_all(progress):
        while pids and progress.nodes > 1000 and (len(pids) == 1 or all(impatient.processing().values())):
            os.kill(pids.pop(), signal.SIGKILL)

    solution = lexact.cluster.solve(impatient, alone.strategy.puzzle, first="1122", progress=kill_all)
    assert not pids and solution.proven
    assert solution.strategy.render("json") == alone.strategy.render("json")


def test_only_a_piece_that_kills_its_worker_by_itself_fails(impatient, monkeypatch):
    def work(name, piece):
        return os._exit(1) if piece == b"deadly" else piece

    def outcome(piece):
        with dask_driver.Driver(impatient, lexact.Puzzle("mastermind")._native, None, print) as crew:
            crew.start(piece)
            return crew.collect(120)

    monkeypatch.setattr(dask_driver.worker, "work", work)
    # Every piece goes straight to isolation, as if Dask had given it up twice.
    monkeypatch.setattr(dask_driver, "_ORDINARY_SUBMISSIONS", 0)
    monkeypatch.setattr(dask_driver, "_DEATHS_TO_FAIL", 2)
    assert outcome(b"harmless") == [b"harmless"]
    with pytest.raises(lexact.Error, match="killed 2 workers"):
        outcome(b"deadly")


def test_a_killed_driver_resumes(client, alone, tmp_path):
    checkpoint, out = tmp_path / "checkpoint", tmp_path / "strategy.json"
    arguments = [*SLOW, "--scheduler", client.scheduler.address, "--checkpoint", checkpoint, "--out", out, "--json"]
    with subprocess.Popen([*DRIVER, *arguments, "--checkpoint-every", "0.5"]) as driver:
        await_saved_work(driver, checkpoint)
        driver.kill()
    assert not out.exists()
    assert json.loads(drive(*arguments).stdout)["proven"]
    assert out.read_text() == alone.strategy.render("json")
    assert json.loads(drive(*arguments).stdout)["nodes"] == 0


def test_sigterm_to_the_whole_job_saves_and_answers(tmp_path):
    checkpoint = tmp_path / "checkpoint"
    arguments = [*SLOW, "--workers", "1", "--checkpoint", checkpoint, "--checkpoint-every", "0.5", "--json"]
    with subprocess.Popen([*DRIVER, *arguments], stdout=subprocess.PIPE, start_new_session=True) as driver:
        await_saved_work(driver, checkpoint)
        os.killpg(driver.pid, signal.SIGTERM)
        answer = json.loads(driver.communicate(timeout=60)[0])
    assert (driver.returncode, answer["proven"]) == (0, False)
    assert not checkpoint.with_suffix(".lock").exists()


@pytest.mark.parametrize("on_cluster", [True, False])
def test_sigterm_interrupts_a_script_that_has_a_checkpoint(client, alone, tmp_path, on_cluster):
    def terminate(progress):
        if progress.nodes > 1000:
            assert signal.getsignal(signal.SIGTERM) != signal.SIG_DFL
            signal.raise_signal(signal.SIGTERM)

    solve = functools.partial(lexact.cluster.solve, client) if on_cluster else lexact.solve
    with pytest.raises(lexact.Interrupted):
        solve(alone.strategy.puzzle, first="1122", checkpoint=tmp_path / "checkpoint", progress=terminate)
    assert '"spent"' in (tmp_path / "checkpoint").read_text()
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


def test_a_checkpoint_moves_between_a_cluster_and_one_machine(client, alone, tmp_path):
    checkpoint, out, puzzle = tmp_path / "checkpoint", tmp_path / "strategy.json", alone.strategy.puzzle
    arguments = [*SLOW, "--workers", "2", "--checkpoint", checkpoint, "--checkpoint-every", "0.5", "--out", out]
    pipe = subprocess.PIPE
    with subprocess.Popen([*DRIVER, *arguments], stdout=pipe, stderr=pipe, text=True, start_new_session=True) as driver:
        await_saved_work(driver, checkpoint)
        os.killpg(driver.pid, signal.SIGINT)
        said, complained = driver.communicate(timeout=60)
    assert (driver.returncode, complained) == (0, "")
    assert "Not proven" in said and lexact.check(puzzle, out).total >= alone.total

    saved = checkpoint.read_text()
    for limit in [0.5, 2, 8, 32]:  # A slow machine needs longer to finish a piece.
        lexact.solve(puzzle, first="1122", checkpoint=checkpoint, time_limit=limit)
        if checkpoint.read_text() != saved:
            break
    assert checkpoint.read_text() != saved
    solution = lexact.cluster.solve(client, puzzle, first="1122", checkpoint=checkpoint)
    assert solution.strategy.render("json") == alone.strategy.render("json")


@pytest.mark.parametrize(
    "make",
    [
        lambda examples: lexact.Puzzle("wordle", examples / "rhymes.txt", hard=True, minimize="worst"),
        lambda examples: lexact.Puzzle("wordle", examples / "rhymes.csv", weighted=True),
        lambda examples: lexact.Puzzle("fallout", examples / "screen.txt"),
        lambda _: lexact.Puzzle.from_function(lambda guess, secret: (guess > secret) - (guess < secret), range(30)),
    ],
)
def test_every_kind_of_puzzle_gets_the_ranking_of_one_machine(client, examples, make):
    puzzle = make(examples)
    solution, plain = lexact.cluster.solve(client, puzzle, rank=5), lexact.solve(puzzle, rank=5)
    assert solution.ranking_proven and solution.ranking == plain.ranking
    assert solution.strategy.render("json") == plain.strategy.render("json")


def test_failures_name_their_cause(client):
    with pytest.raises(lexact.ImpossibleError, match="within 2 guesses"):
        lexact.cluster.solve(client, lexact.Puzzle("mastermind", max_guesses=2))
    with pytest.raises(lexact.LimitError, match=r"the workers failed: .*memory"):
        lexact.cluster.solve(client, "mastermind", worker_memory="1K")
    with pytest.raises(TypeError, match="Client"):
        lexact.cluster.solve("mastermind", client)
    for arguments, cause in [
        ([], "--scheduler"),
        (["--workers", "0"], "--workers"),
        (["--scheduler", "nonsense://127.0.0.1:1"], "cannot reach the scheduler"),
        (["--scheduler", client.scheduler.address, "--method", "entropy"], "for the exact search"),
    ]:
        ran = drive("mastermind", *arguments)
        assert (ran.returncode, ran.stdout) == (2, "") and cause in ran.stderr and "Traceback" not in ran.stderr
