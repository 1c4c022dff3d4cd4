"""Pickles that open in every later release.

Each pickle is a call of `restore` with a version, a class's public name and plain fields. So `restore` must keep its
name and its module. A release that changes a class's fields must raise `VERSION`, and migrate older fields here.
"""

import sys
from typing import TYPE_CHECKING, Any

from ._errors import InputError

if TYPE_CHECKING:
    from typing_extensions import Self

#: Version 2 only added classes, and fields with defaults, so the fields of version 1 need no change.
VERSION = 2


class Stored:
    """An object that pickles with a version. It is immutable, so a copy is the object itself."""

    def _fields(self) -> dict[str, Any]:
        raise NotImplementedError

    @classmethod
    def _from_fields(cls, fields: dict[str, Any]) -> "Self":
        return cls(**fields)

    def __reduce__(self) -> tuple[Any, ...]:
        ours = next(kind for kind in type(self).__mro__ if kind.__module__.startswith("lexact."))
        return restore, (VERSION, ours.__name__, self._fields())

    def __copy__(self) -> "Self":
        return self

    def __deepcopy__(self, memo: object) -> "Self":
        return self


def restore(version: int, name: str, fields: dict[str, Any]) -> Stored:
    if version > VERSION:
        raise InputError(f"this {name} was pickled by a later lexact, in version {version} of the format; upgrade")
    kind: type[Stored] = getattr(sys.modules["lexact"], name)
    return kind._from_fields(fields)
