"""Searches share the interpreter: threads run beside them, they report progress, and they can be stopped.

The guessing game here would take hours, so a test that returns has stopped it.
"""

import random
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import lexact
from lexact import Puzzle

draw = random.Random(1)
ENDLESS = Puzzle("match", {"".join(draw.choices("abcdefghijklmnopqrstuvwxyz", k=6)) for _ in range(300)})
LONG_WORD = draw.sample(range(100), 34)
SEARCHES = {
    "solve": lambda **options: lexact.solve(ENDLESS, **options),
    "next": lambda **options: lexact.next(ENDLESS, time_limit=None, **options),
    "review": lambda **options: lexact.review(
        ENDLESS, ENDLESS.secrets[:1], secret=ENDLESS.secrets[0], time_limit=0, **options
    ),
    "delete": lambda **options: lexact.delete(LONG_WORD, method="sweep", threads=1, **options),
}


class Enough(Exception):
    pass


@pytest.mark.parametrize("name", SEARCHES)
def test_an_exception_in_the_callback_ends_the_search_and_is_raised(name):
    threads = []

    def object_at_once(progress):
        threads.append(threading.current_thread())
        raise Enough(progress)

    with pytest.raises(Enough) as caught:
        SEARCHES[name](progress=object_at_once)
    assert threads == [threading.current_thread()]
    assert isinstance(caught.value.args[0], lexact.DeletionProgress if name == "delete" else lexact.Progress)


@pytest.mark.parametrize("name", SEARCHES)
def test_ctrl_c_ends_a_search_that_has_no_callback(name):
    # The timer's thread runs only if the search has released the GIL.
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            SEARCHES[name]()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)


def test_an_interrupted_solve_keeps_its_best_strategy_and_true_bounds():
    seen = []

    def watch(progress):
        seen.append(progress)
        if progress.upper is not None and len(seen) >= 3:
            raise KeyboardInterrupt

    with pytest.raises(lexact.Interrupted, match=r"\.solution") as caught:
        lexact.solve(ENDLESS, progress=watch)
    solution = caught.value.solution
    assert not solution.proven and lexact.check(ENDLESS, solution).total == solution.total
    assert 0 < seen[-1].lower <= solution.lower_bound < solution.total <= seen[-1].upper
    assert 0 < seen[0].seconds < seen[-1].seconds


def test_with_weights_progress_is_an_average():
    def stop(progress):
        if progress.upper is not None:
            raise Enough(progress)

    with pytest.raises(Enough) as caught:
        lexact.solve(Puzzle("match", {word: 1 + ord(word[0]) for word in ENDLESS.secrets}), progress=stop)
    assert 1 < caught.value.args[0].lower < caught.value.args[0].upper < 20


def test_progress_true_shows_a_line_and_clears_it(capsys):
    assert not lexact.solve(ENDLESS, progress=True, time_limit=1).proven
    *lines, blank, last = capsys.readouterr().err.split("\r")
    assert "at least" in lines[-1] and blank == " " * len(lines[-1]) and last == ""


def test_searches_in_threads_run_at_once():
    both = threading.Barrier(2, timeout=60)

    def meet(progress):
        both.wait()
        raise Enough

    with ThreadPoolExecutor(2) as pool:
        searches = [pool.submit(lexact.solve, ENDLESS, progress=meet, threads=1) for _ in range(2)]
        assert [type(search.exception()) for search in searches] == [Enough, Enough]


def test_a_search_in_a_daemon_thread_does_not_spoil_the_exit():
    code = """if True:
        import threading, lexact
        started = threading.Event()
        search = lambda: lexact.solve("jotto", book=False, progress=lambda _: started.set())
        threading.Thread(target=search, daemon=True).start()
        started.wait()
    """
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_the_command_has_its_exit_codes_and_its_own_name():
    ended = subprocess.run([sys.executable, "-m", "lexact", "solve"], capture_output=True, text=True)
    assert ended.returncode == 2 and "Usage: lexact solve" in ended.stderr
    assert (
        subprocess.check_output([sys.executable, "-m", "lexact", "--version"], text=True)
        == f"lexact {lexact.__version__}\n"
    )


def test_the_public_names_are_loaded_on_first_use_and_not_for_the_command():
    code = "import sys, lexact.__main__; print('lexact._public' in sys.modules, {'solve', 'next'} < set(dir(lexact)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False True\n"
    assert not hasattr(lexact, "slove")


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_ctrl_c_ends_the_command_while_it_waits_for_input():
    line = [sys.executable, "-m", "lexact", "solve", "match", "--words", "-"]

    def usual_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(line, stdin=subprocess.PIPE, preexec_fn=usual_ctrl_c) as process:
        # More than a pipe holds, so the command is reading once this returns.
        process.stdin.write(b" " * (4 << 20))
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT
