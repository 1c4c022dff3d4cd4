"""Runs the LeetCode solution in the file that the argument names, for one list after another."""

import sys
from typing import Any

#: What LeetCode imports for every solution.
PRELUDE = """
from string import *
from re import *
from datetime import *
from collections import *
from heapq import *
from bisect import *
from copy import *
from math import *
from random import *
from statistics import *
from itertools import *
from functools import *
from operator import *
from io import *
from sys import *
from json import *
from builtins import *
from typing import *
from collections import Counter, OrderedDict, ChainMap
import string, re, datetime, collections, heapq, bisect, copy, math, random, statistics, itertools, functools
import operator, io, sys, json
"""
JUDGE_IN, JUDGE_OUT = sys.stdin.buffer, sys.stdout.buffer


def say(text: str) -> None:
    JUDGE_OUT.write(f"\n\x01{text}\n".encode(errors="replace"))
    JUDGE_OUT.flush()


def hear() -> str:
    line = JUDGE_IN.readline()
    if not line:
        sys.exit()
    return line.decode().strip()


class Master:
    def guess(self, word: str) -> int:
        say("?" + str(word).replace("\n", "?"))
        return int(hear())


def main() -> None:
    sys.stdout = sys.stderr
    names: dict[str, Any] = {"__name__": "solution", "Master": Master}
    sys.modules["solution"] = sys.modules[__name__]
    exec(PRELUDE, names)
    with open(sys.argv[1], "rb") as file:
        exec(compile(file.read(), sys.argv[1], "exec"), names)
    while True:
        words = [hear() for _ in range(int(hear()))]
        names["Solution"]().findSecretWord(words, Master())
        say("!")


main()
