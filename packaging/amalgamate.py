#!/usr/bin/env python3
"""Joins headers into one."""

import re
import sys
from pathlib import Path

OWN_INCLUDE = re.compile(r"#include <(profwire/[^>]+)>")

BANNER = """\
// All of profwire that needs no heap, with the schemas, in one file. The build makes it from the
// separate headers; a source file includes either it or them, never both.
#pragma once
"""


def expand(include_dir: Path, name: str, seen: list[Path]) -> str:
    """The header's text with its own includes in place, or nothing if it is in already."""
    path = include_dir / name
    if path in seen:
        return ""
    seen.append(path)
    text = ""
    for line in path.read_text(encoding="utf-8").splitlines(keepends=True):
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
