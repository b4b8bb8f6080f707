#!/usr/bin/env python3
"""Joins headers into one."""

import re
import sys
from pathlib import Path

OWN_INCLUDE = re.compile(r"#include <(profwire/[^>]+)>")
ENUMERATOR = re.compile(r"^ +([A-Z][A-Z0-9_]*) = \d+,", re.MULTILINE)

BANNER = """\
// All of profwire that needs no heap, with the schemas, in one file. The build makes it from the
// separate headers; a source file includes either it or them, never both.
#pragma once
"""


def shield_from_macros(text: str) -> str:
    """Sets aside any macro named like one of the header's enumerators, and restores it afterwards.

    Firmware SDKs define BOOL, UINT8 and the like, and a program cannot leave a schema out of the
    single header.
    """
    names = ENUMERATOR.findall(text)
    if not names:
        return text
    includes, keyword, rest = text.partition("\nnamespace ")
    push = "".join(f'#pragma push_macro("{name}")\n#undef {name}\n' for name in names)
    pop = "".join(f'#pragma pop_macro("{name}")\n' for name in names)
    return includes + push + keyword + rest + pop


def expand(include_dir: Path, name: str, seen: list[Path]) -> str:
    """The header's text with its own includes in place, or nothing if it is in already."""
    path = include_dir / name
    if path in seen:
        return ""
    seen.append(path)
    text = ""
    for line in shield_from_macros(path.read_text(encoding="utf-8")).splitlines(keepends=True):
        if match := OWN_INCLUDE.match(line):
            text += expand(include_dir, match[1], seen)
        elif line != "#pragma once\n":
            text += line
    return text


def main() -> None:
    if len(sys.argv) < 5:
        sys.exit("usage: amalgamate.py INCLUDE_DIR OUTPUT DEPFILE HEADER...")
    include_dir, output, depfile, *headers = sys.argv[1:]
    seen: list[Path] = []
    text = "".join(expand(Path(include_dir), header, seen) for header in headers)
    Path(output).write_text(BANNER + text, encoding="utf-8")
    inputs = " ".join(str(path).replace(" ", "\\ ") for path in seen)
    Path(depfile).write_text(f"{output}: {inputs}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
