"""Python's json_format as a judge.

Each line of standard input is a job: a descriptor set, a type and a path P, with tabs between.
P.ours.json is read and written as P.theirs.pb; P.pb is read and written as P.theirs.json.
"""

import functools
import importlib
import sys
from pathlib import Path
from typing import Any


def protobuf(module: str) -> Any:
    """The package has no type annotations."""
    return importlib.import_module("google.protobuf." + module)


@functools.lru_cache(maxsize=None)
def load_types(path: str) -> Any:
    pool = protobuf("descriptor_pool").DescriptorPool()
    files = protobuf("descriptor_pb2").FileDescriptorSet.FromString(Path(path).read_bytes())
    for file in files.file:
        pool.Add(file)
    return pool


def message_class(descriptor_set: str, name: str) -> Any:
    pool = load_types(descriptor_set)
    descriptor = pool.FindMessageTypeByName(name)
    factory = protobuf("message_factory")
    if hasattr(factory, "GetMessageClass"):
        return factory.GetMessageClass(descriptor)
    return factory.MessageFactory(pool).GetPrototype(descriptor)


def main() -> None:
    json_format = protobuf("json_format")
    for line in sys.stdin:
        descriptor_set, name, path = line.rstrip("\n").split("\t")
        kind = message_class(descriptor_set, name)
        read = json_format.Parse(Path(path + ".ours.json").read_bytes(), kind())
        Path(path + ".theirs.pb").write_bytes(read.SerializeToString())
        printed = json_format.MessageToJson(kind.FromString(Path(path + ".pb").read_bytes()))
        Path(path + ".theirs.json").write_text(printed, encoding="utf-8")


if __name__ == "__main__":
    main()
