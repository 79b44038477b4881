#!/usr/bin/env python3
"""Convert text or bitcode to the bitcode of another LLVM release, through ctypes.

It needs irkit as a shared library, where the loader looks or else at the path in IRKIT_LIBRARY.
"""

import argparse
import ctypes as c
import os
import sys
from contextlib import ExitStack
from pathlib import Path

OK, INVALID, MISUSE = 0, 1, 4
BITCODE = 1
DROP_BAD_DEBUG_INFO = 1 << 4
SEVERITIES = ("error", "warning", "remark", "note")


# The library's structs only grow at their end, so the fields that are needed are enough.
class Options(c.Structure):
    _fields_ = [("size", c.c_size_t), ("flags", c.c_uint32), ("threads", c.c_uint32),
                ("verdict_release", c.c_uint32), ("target_release", c.c_uint32)]


class Diagnostic(c.Structure):
    _fields_ = [("severity", c.c_int), ("rule", c.c_char_p), ("message", c.c_char_p), ("file", c.c_char_p),
                ("offset", c.c_int64), ("line", c.c_uint32), ("column", c.c_uint32)]


WriteFunction = c.CFUNCTYPE(c.c_bool, c.c_void_p, c.c_void_p, c.c_size_t)


class Refused(Exception):
    pass


def load_library() -> c.CDLL:
    irkit = c.CDLL(os.environ.get("IRKIT_LIBRARY", "libirkit.0.dylib" if sys.platform == "darwin" else "libirkit.so.0"))
    irkit.irk_module_diagnostic.restype = c.POINTER(Diagnostic)
    return irkit


def print_diagnostics(irkit: c.CDLL, module: c.c_void_p) -> None:
    for index in range(irkit.irk_module_diagnostic_count(module)):
        it = irkit.irk_module_diagnostic(module, index).contents
        place = f":{it.line}:{it.column}" if it.line else ""
        rule = f" [{it.rule.decode()}]" if it.rule else ""
        print(f"{it.file.decode()}{place}: {SEVERITIES[it.severity]}: {it.message.decode()}{rule}", file=sys.stderr)


def downgrade(irkit: c.CDLL, data: bytes, release: int, name: str = "<memory>") -> bytes:
    """Verified bitcode for that release. Diagnostics go to standard error."""
    pieces: list[bytes] = []

    def collect(_context: int, piece: int, size: int) -> bool:
        pieces.append(c.string_at(piece, size))
        return True

    source, module = c.c_void_p(), c.c_void_p()
    options = Options(size=c.sizeof(Options), flags=DROP_BAD_DEBUG_INFO, target_release=release)
    with ExitStack() as cleanup:
        if irkit.irk_input_open_memory(data, c.c_size_t(len(data)), os.fsencode(name), c.byref(source)) != OK:
            raise MemoryError
        cleanup.callback(irkit.irk_input_close, source)
        if irkit.irk_input_module_count(source) > 1:
            raise Refused("the input holds more than one module")
        if irkit.irk_module_open(source, 0, c.byref(options), c.byref(module)) == MISUSE:
            raise Refused(f"this irkit cannot write for LLVM {release}")
        if not module:
            raise MemoryError
        cleanup.callback(irkit.irk_module_close, module)
        status = irkit.irk_module_verify(module)
        if status == OK:
            status = irkit.irk_module_write(module, BITCODE, 0, WriteFunction(collect), None)
        if status not in (OK, INVALID):
            raise MemoryError
        print_diagnostics(irkit, module)
        if status == INVALID:
            raise Refused(f"the module cannot be written for LLVM {release}")
    return b"".join(pieces)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=int)
    parser.add_argument("input", type=Path, nargs="?", help="by default, standard input")
    parser.add_argument("output", type=Path, nargs="?", help="by default, standard output")
    args = parser.parse_args()
    try:
        data = args.input.read_bytes() if args.input else sys.stdin.buffer.read()
        bitcode = downgrade(load_library(), data, args.release, str(args.input or "<stdin>"))
        (args.output.write_bytes if args.output else sys.stdout.buffer.write)(bitcode)
    except (OSError, Refused) as error:
        sys.exit(f"downgrade.py: {error}")


if __name__ == "__main__":
    main()
