"""Converts files, text, lists and dictionaries of words to the bytes that the library's readers take."""

import json
import math
import numbers
import os
from collections.abc import Iterable, Mapping
from typing import IO, Any, TypeAlias

from .. import _native
from .._errors import InputError, notify

#: A file's name, an open file, or the text itself if it has a line end in it.
Source: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]
#: A source of words, the words, or the words with their weights.
Words: TypeAlias = Source | Iterable[str] | Mapping[str, float]


def is_source(value: object) -> bool:
    return isinstance(value, str | os.PathLike) or hasattr(value, "read")


def read(keyword: str, source: Any) -> tuple[str, bytes]:
    """A source's name for messages, and its content as bytes."""
    name, content = _open(keyword, source)
    return name, _as_bytes(content)


def _as_bytes(content: str | bytes) -> bytes:
    return content.encode(errors="surrogatepass") if isinstance(content, str) else bytes(content)


def _open(keyword: str, source: Any) -> tuple[str, str | bytes]:
    """Reading stops just past the size limit, which is then reported."""
    most = _native.MAX_FILE_BYTES + 1
    if not is_source(source):
        raise TypeError(f"{keyword} must be a file's name, an open file or text, not {source!r:.40}")
    name: object
    content: str | bytes
    if isinstance(source, str) and ("\n" in source or "\r" in source):
        name, content = keyword, source
    elif hasattr(source, "read"):
        name, content = getattr(source, "name", None), source.read(most)
    else:
        with open(source, "rb") as file:
            name, content = os.fsdecode(source), file.read(most)
    name = name.encode(errors="replace").decode() if isinstance(name, str) else keyword
    return name, content


def weight(keyword: str, word: object, value: object) -> float:
    if not isinstance(value, numbers.Real) or not 0 <= float(value) < math.inf:
        raise InputError(f"{keyword}: the weight of {word!r:.40} is {value!r:.40}, not a number of zero or more")
    return float(value)


def _word(keyword: str, place: int, word: object, hint: str = "") -> str:
    if not isinstance(word, str):
        raise TypeError(f"{keyword}: item {place} is {word!r:.40}, not a string{hint}")
    return word


def _as_json(keyword: str, words: Any, weighted: bool) -> str:
    if isinstance(words, bytes | bytearray) or not isinstance(words, Iterable):
        raise TypeError(f"{keyword} must be a list of words, a file's name or an open file, not {words!r:.40}")
    if hasattr(words, "columns"):
        raise TypeError(f"{keyword}: this is a whole table; pass its column of words")
    items: list[object]
    if weighted and hasattr(words, "items"):
        pairs = enumerate(words.items(), 1)
        items = [(_word(keyword, place, word), weight(keyword, word, value)) for place, (word, value) in pairs]
    else:
        hint = "; for words with weights, add weighted=True" * hasattr(words, "items")
        items = [_word(keyword, place, word, hint) for place, word in enumerate(words, 1)]
    return json.dumps(items, ensure_ascii=False, separators=(",", ":"))


def word_list(
    keyword: str, words: Words | None, key: str | int | None, reading: Mapping[str, Any], weighted: bool = False
) -> _native.WordList | None:
    """Reads a list, and passes its notices on as warnings."""
    if words is None:
        return None
    try:
        name, content = _open(keyword, words) if is_source(words) else (keyword, _as_json(keyword, words, weighted))
    except FileNotFoundError as error:
        if isinstance(words, str) and os.sep not in words and "." not in words:
            error.strerror = f"{error.strerror} (a string is a file's name; pass words as a list)"
        raise
    reading = {**reading, "key": None if key is None else str(key), "weighted": weighted}
    if isinstance(content, str):  # It is decoded already.
        reading = {**reading, "encoding": None}
    found = _native.WordList(keyword, name, _as_bytes(content), dict(reading))
    for notice in found.notices():
        notify(notice)
    return found
