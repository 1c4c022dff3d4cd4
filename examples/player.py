"""A program for `lexact judge`. It lets a LeetCode solution play over standard input and output.

    lexact judge case.json --all-secrets -- python3 examples/player.py

To judge your own solution, put it in place of leetcode_843.py.
"""

import sys

from leetcode_843 import Solution


class Master:
    def guess(self, word: str) -> int:
        print(word, flush=True)
        score = sys.stdin.readline()
        if not score:  # The budget is spent, and the judge has hung up.
            sys.exit()
        return int(score)


def main() -> None:
    count, _budget = map(int, input().split())
    words = [input() for _ in range(count)]
    Solution().findSecretWord(words, Master())


if __name__ == "__main__":
    main()
