"""`checkpoint=`: the file's own behaviour is tested in Rust."""

import shutil

import pytest

import lexact
from lexact import InputError, Notice, Puzzle


def test_the_command_resumes_from_what_python_saved(tmp_path, command):
    path = tmp_path / "proof"
    proof = lexact.solve("mastermind", checkpoint=path)
    again = command("solve", "mastermind", "--checkpoint", path)
    assert (proof.total, again["total"], again["proven"]) == (5625, 5625, True) and again["nodes"] < proof.nodes / 10


def test_a_checkpoint_is_tied_to_the_table_of_a_game(tmp_path):
    path = tmp_path / "proof"
    puzzles = [Puzzle.from_function(lambda g, s, most=most: min(abs(g - s), most), range(20)) for most in (3, 4)]
    assert lexact.solve(puzzles[0], checkpoint=str(path)).strategy == lexact.solve(puzzles[0]).strategy
    saved = path.read_bytes()
    with pytest.raises(InputError, match=r"belongs to another puzzle .* table"):
        lexact.solve(puzzles[1], checkpoint=path)
    assert path.read_bytes() == saved


def test_a_failed_save_is_a_warning_while_the_search_goes_on(tmp_path):
    folder = tmp_path / "gone"
    folder.mkdir()
    long = Puzzle("match", Puzzle("wordle").secrets[::7])

    def watch(progress):
        shutil.rmtree(folder, ignore_errors=True)
        if caught:
            raise KeyboardInterrupt

    with pytest.warns(Notice, match="cannot save the checkpoint") as caught, pytest.raises(lexact.Interrupted):
        lexact.solve(long, checkpoint=folder / "proof", checkpoint_every=0.05, progress=watch, time_limit=60)
    assert caught[0].filename == __file__ and "goes on" in str(caught[0].message)


@pytest.mark.parametrize(
    ("options", "kind", "message"),
    [
        ({"checkpoint": True}, TypeError, "checkpoint must be a file's name"),
        ({"checkpoint_every": 5}, InputError, "needs checkpoint="),
        ({"checkpoint": "proof", "checkpoint_every": -1}, InputError, "checkpoint_every must be zero or more"),
        ({"checkpoint": "absent/proof", "checkpoint_every": float("inf")}, InputError, "cannot write the checkpoint"),
    ],
)
def test_bad_options_are_named(rhymes, options, kind, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(kind, match=message):
        lexact.solve(rhymes, **options)
