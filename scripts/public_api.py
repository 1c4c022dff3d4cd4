"""Lists the public API of Rust crates from rustdoc's JSON, or checks that it still has all of an earlier listing.

    public_api.py CRATE.json...                    prints the listing, one promise a line
    public_api.py --against LISTING CRATE.json...  fails if a line of LISTING no longer holds

Adding to an API only adds lines, unless the addition breaks callers. So a trait's required methods, an exhaustive
enum's variants and a constructible struct's fields also stand together on one line.
"""

import argparse
import json
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypeAlias

Json: TypeAlias = Any

#: Traits that the compiler implements, and that stable code cannot name.
UNSTABLE_TRAITS = {"Freeze", "UnsafeUnpin", "StructuralPartialEq", "TrivialClone"}


def variant(node: Json) -> tuple[str, Json]:
    """The tag and the content of one of rustdoc's enums."""
    return (node, None) if isinstance(node, str) else next(iter(node.items()))


def listed(nodes: Iterable[Json], separator: str = ", ") -> str:
    return separator.join(map(render, nodes))


def path(node: Json) -> str:
    """A type or a trait by its last name, so that moving it between private modules changes nothing."""
    return str(node["path"].rpartition("::")[2]) + (render(node["args"]) if node["args"] else "")


def render(node: Json) -> str:
    """A type, a bound or generic arguments, roughly as Rust spells them."""
    tag, inner = variant(node)
    match tag:
        case "resolved_path":
            return path(inner)
        case "generic" | "primitive" | "lifetime" | "outlives":
            return str(inner)
        case "type":
            return render(inner)
        case "borrowed_ref":
            lifetime = f"{inner['lifetime']} " if inner["lifetime"] else ""
            return f"&{lifetime}{'mut ' * inner['is_mutable']}{render(inner['type'])}"
        case "slice":
            return f"[{render(inner)}]"
        case "array":
            return f"[{render(inner['type'])}; {inner['len']}]"
        case "tuple":
            return f"({listed(inner)})"
        case "impl_trait":
            return "impl " + listed(inner, " + ")
        case "dyn_trait":
            return "dyn " + " + ".join(path(bound["trait"]) for bound in inner["traits"])
        case "trait_bound":
            return ("?" if inner["modifier"] == "maybe" else "") + path(inner["trait"])
        case "qualified_path":
            return f"{render(inner['self_type'])}::{inner['name']}"
        case "use":
            return f"use<{', '.join(variant(argument)[1] for argument in inner)}>"
        case "angle_bracketed":
            bindings = (f"{each['name']} = {render(each['binding'])}" for each in inner["constraints"])
            arguments = ", ".join([*map(render, inner["args"]), *bindings])
            return f"<{arguments}>" if arguments else ""
        case "equality":
            return render(inner)
        case "constraint":
            return listed(inner, " + ")
        case "parenthesized":
            return signature(inner["inputs"], inner["output"])
        case "bound_predicate":
            return f"{render(inner['type'])}: {listed(inner['bounds'], ' + ')}"
    # The rarer kinds, as rustdoc gives them but for the ids, which vary from build to build.
    return re.sub(r'"id": \d+', "", json.dumps(node))


def signature(inputs: Iterable[Json], output: Json) -> str:
    return f"({listed(inputs)})" + (f" -> {render(output)}" if output else "")


def generics(node: Json) -> str:
    """Named parameters and `where` clauses. An `impl Trait` parameter is shown where it is used."""
    parts = []
    for parameter in node["params"]:
        _, inner = variant(parameter["kind"])
        if not inner.get("is_synthetic"):
            bounds = listed(inner.get("bounds", []), " + ")
            parts.append(f"{parameter['name']}: {bounds}" if bounds else parameter["name"])
    parts += map(render, node["where_predicates"])
    return f"<{', '.join(parts)}>" if parts else ""


class Crate:
    def __init__(self, file: Path) -> None:
        self.doc = json.loads(file.read_text(encoding="utf-8"))

    def lines(self) -> Iterator[str]:
        return self.members("", [self.doc["root"]])

    def items(self, ids: Iterable[int | None]) -> list[Json]:
        """The items with these ids. Private ones are not in the index."""
        return [self.doc["index"][str(each)] for each in ids if str(each) in self.doc["index"]]

    def members(self, prefix: str, ids: Iterable[int | None]) -> Iterator[str]:
        for item in self.items(ids):
            tag, inner = variant(item["inner"])
            if tag != "use":
                yield from self.describe(prefix + item["name"], item)
            elif not (targets := self.items([inner["id"]])):
                yield f"use {prefix}{inner['name']}"
            elif inner["is_glob"]:
                yield from self.members(prefix, targets[0]["inner"]["module"]["items"])
            else:
                yield from self.describe(prefix + inner["name"], targets[0])

    def describe(self, name: str, item: Json) -> Iterator[str]:
        tag, inner = variant(item["inner"])
        match tag:
            case "module":
                yield from self.members(f"{name}::", inner["items"])
            case "function":
                inputs = (kind for _, kind in inner["sig"]["inputs"])
                unsafe = "unsafe " * inner["header"]["is_unsafe"]
                yield f"{unsafe}fn {name}{generics(inner['generics'])}{signature(inputs, inner['sig']['output'])}"
                if inner["header"]["is_const"]:
                    yield f"const fn {name}"
            case "constant" | "assoc_const" | "static" | "type_alias":
                yield f"{tag} {name}: {render(inner['type'])}"
            case "struct_field":
                yield f"field {name}: {render(inner)}"
            case "trait":
                required = [each["name"] for each in self.items(inner["items"]) if not has_default(each)]
                yield f"trait {name}: {listed(inner['bounds'], ' + ')} requires {', '.join(sorted(required))}"
                if inner["is_dyn_compatible"]:
                    yield f"dyn {name}"
                yield from self.members(f"{name}::", inner["items"])
            case "struct" | "enum" | "variant":
                yield f"{tag} {name}{generics(inner['generics']) if 'generics' in inner else ''}"
                yield from self.parts(name, item)
                for block in self.items(inner.get("impls", [])):
                    yield from self.implementation(name, block["inner"]["impl"])
            case _:
                yield f"{tag} {name}"

    def parts(self, name: str, item: Json) -> Iterator[str]:
        """An enum's variants, or the public fields of a struct or a variant."""
        tag, inner = variant(item["inner"])
        _, shape = (None, inner) if tag == "enum" else variant(inner["kind"])
        ids = (shape.get("variants", shape.get("fields")) if isinstance(shape, dict) else shape) or []
        yield from self.members(f"{name}::", ids)
        has_private = None in ids or (isinstance(shape, dict) and shape.get("has_stripped_fields"))
        if not has_private and "non_exhaustive" not in str(item["attrs"]) and (ids or tag != "variant"):
            yield f"{name} is exactly {', '.join(part['name'] for part in self.items(ids))}"

    def implementation(self, name: str, block: Json) -> Iterator[str]:
        if block["trait"] is None:
            yield from self.members(f"{name}::", block["items"])
        elif not block["blanket_impl"] and not block["is_negative"] and path(block["trait"]) not in UNSTABLE_TRAITS:
            yield f"impl {path(block['trait'])} for {render(block['for'])} in {name.rpartition('::')[0]}"


def has_default(member: Json) -> bool:
    """Whether a trait's method, constant or type may be left out of an implementation."""
    tag, inner = variant(member["inner"])
    return bool(inner[{"function": "has_body", "assoc_const": "value", "assoc_type": "type"}[tag]])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--against", type=Path, metavar="LISTING")
    parser.add_argument("crates", type=Path, nargs="+", metavar="CRATE.json")
    arguments = parser.parse_args()
    lines = {line for file in arguments.crates for line in Crate(file).lines()}
    if arguments.against is None:
        print(*sorted(lines), sep="\n")
        return 0
    broken = [line for line in arguments.against.read_text(encoding="utf-8").splitlines() if line not in lines]
    for line in broken:
        print(f"released, but since removed or changed: {line}", file=sys.stderr)
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main())
