// Runs a LeetCode solution, which takes the place of the line SOLUTION, for one list after another.
#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <array>
#include <bitset>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <deque>
#include <functional>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <random>
#include <set>
#include <stack>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>
#endif
using namespace std;

namespace lexact_judge {
void say(const string& text) {
    printf("\n\001%s\n", text.c_str());
    fflush(stdout);
}

string hear() {
    string line;
    for (int sign; (sign = getchar()) != '\n'; line += char(sign)) {
        if (sign == EOF) exit(0);
    }
    return line;
}
}  // namespace lexact_judge

class Master {
public:
    int guess(string word) {
        replace(word.begin(), word.end(), '\n', '?');
        lexact_judge::say("?" + word);
        return stoi(lexact_judge::hear());
    }
};

// SOLUTION

int main() {
    for (;;) {
        std::vector<std::string> words(std::stoul(lexact_judge::hear()));
        for (auto& word : words) word = lexact_judge::hear();
        Master master;
        std::make_unique<Solution>()->findSecretWord(words, master);
        std::cout.flush();
        lexact_judge::say("!");
    }
}
