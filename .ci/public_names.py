#!/usr/bin/env python3
"""Lists the public names in Clang's dump of a syntax tree, which it reads from standard input.

A public name is one in the namespace profwire that is neither in a `detail` namespace nor private.
Each line is a qualified name, such as `Box::ensure()`. Operators and constructors are left out.
"""

import re
import sys
from dataclasses import dataclass
from typing import Iterable, Iterator, List

# For example: "  | |-CXXMethodDecl 0x165f6750 <line:17:3, line:20:3> line:17:18 used reset '...'"
DECLARATION = re.compile(r"([ |`-]*)(\w+)Decl 0x.*?> (?:\S+:\d+ ?)([^']*)")
SCOPES = {"Namespace", "CXXRecord", "Enum"}
FUNCTIONS = {"Function", "CXXMethod"}
NAMED = {"Field", "Var", "TypeAlias", "Typedef", "Using", "EnumConstant"} | FUNCTIONS | SCOPES
TEMPLATES = {"ClassTemplate", "FunctionTemplate", "TypeAliasTemplate", "VarTemplate"}
HIDDEN = re.compile(r"(detail(_.*)?|implicit|(.*::)?operator(\W.*)?)$")
# Clang prints the name last, or just before one of these.
AFTER_NAME = {"definition", "inline"}


@dataclass
class Scope:
    indent: int
    prefix: str
    is_public: bool


def public_names(lines: Iterable[str]) -> Iterator[str]:
    scopes: List[Scope] = []
    for line in lines:
        if line.startswith("Dumping "):
            scopes = [Scope(-1, "", line.strip() == "Dumping profwire:")]
        match = DECLARATION.match(line)
        if not match:
            continue
        indent, kind, words = len(match[1]), match[2], match[3].split()
        while scopes[-1].indent >= indent:
            scopes.pop()
        outer = scopes[-1]
        if kind == "AccessSpec":
            outer.is_public = words != ["private"] and not outer.prefix.startswith("!")
            continue
        name = next((word for word in reversed(words) if word not in AFTER_NAME), "")
        is_hidden = any(HIDDEN.match(word) for word in words)
        is_public = outer.is_public and not is_hidden and " parent 0x" not in line
        if kind in TEMPLATES or name == "profwire" or (kind == "Namespace" and "inline" in words):
            scopes.append(Scope(indent, outer.prefix, is_public))
            continue
        if is_public and kind in NAMED and name:
            yield outer.prefix + name.split("::")[-1] + ("()" if kind in FUNCTIONS else "")
        # A "!" keeps a `public:` within a hidden class from showing its members.
        prefix = outer.prefix + name + "::" if is_public and kind in SCOPES else "!"
        starts_private = kind == "CXXRecord" and "class" in words
        scopes.append(Scope(indent, prefix, prefix != "!" and not starts_private))


if __name__ == "__main__":
    print("\n".join(sorted(set(public_names(sys.stdin)))))
