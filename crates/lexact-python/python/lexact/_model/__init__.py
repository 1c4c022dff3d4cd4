"""The public classes: puzzles, strategies and the results of the searches."""
