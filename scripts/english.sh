#!/usr/bin/env bash
# Makes the built-in English lists from SCOWL, as Debian's package `scowl` installs it.
# Usage: scripts/english.sh [SCOWL_FOLDER]
set -euo pipefail
export LC_ALL=C
scowl=${1:-/usr/share/dict/scowl}
data=$(dirname "$0")/../crates/lexact/data

# The plain lower-case words of SCOWL's sizes up to $1, in the spellings that match $2.
words() {
    for file in "$scowl"/*-words.*; do
        if [[ ${file##*/} =~ ^($2)-words ]] && ((${file##*.} <= $1)); then cat "$file"; fi
    done | grep -axE '[a-z]+' | sort -u
}

# Secrets are common words. Like the daily games, they leave out regular plurals and past tenses,
# and the coarsest words.
words 35 'english|american' |
    awk '
        function from(ending, stem) { return $0 ~ ending "$" && (substr($0, 1, length - length(ending)) stem) in known }
        NR == FNR { if (length > 2) known[$0]; next }
        /^(bitch|cunt|fag|fuck|nigg|shit|slut|whore)/ { next }
        !/ss$/ && from("s", "") || /(s|x|z|ch|sh|o)es$/ && from("es", "") || from("ies", "y") { next }
        !/eed$/ && (from("ed", "") || from("ed", "e")) { next }
        length >= 4 && length <= 11
    ' <(words 50 '.*') - >"$data/english-secrets.txt"

# Guesses are all the other words. Short ones go down to the rare words that the games accept.
{
    words 80 '.*' | grep -xE '.{4,6}'
    words 70 'english|american' | grep -xE '.{7,11}'
} | sort | comm -23 - "$data/english-secrets.txt" >"$data/english-guesses.txt"
