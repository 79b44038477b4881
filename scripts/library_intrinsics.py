"""The intrinsics of an LLVM release that is packaged without TableGen files, asked of its library.

The C API has only their names, so this calls three C++ functions. The numbers of the kinds of type are those
of LLVM 23; `check` compares each signature that has no open place with the type that the C API gives.
"""

import ctypes
import re
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

DESCRIBE = "_ZN4llvm9Intrinsic28getIntrinsicInfoTableEntriesEjRNS_15SmallVectorImplINS0_13IITDescriptorEEE"
GET_ATTRIBUTES = "_ZN4llvm9Intrinsic13getAttributesERNS_11LLVMContextEjPNS_12FunctionTypeE"
SPELL_ATTRIBUTES = "_ZNK4llvm13AttributeList11getAsStringB5cxx11Ejb"
DESCRIPTOR = struct.Struct("II?3x")  # its kind, a number, and whether a vector is scalable
MOST_DESCRIPTORS = 512
FUNCTION_SLOT = 0xFFFFFFFF

# By kind, the letters of src/intrinsics/signature.h.
PLAIN = {0: "v", 1: ".", 2: "<1i64", 3: "t", 4: "m", 5: "h", 6: "b", 7: "f", 8: "d", 9: "q", 14: "A", 15: "Q",
         16: "c", 17: "e", 18: "u"}  # fmt: skip
INTEGER, VECTOR, POINTER, STRUCT, OPEN, PART, SAME_LENGTH, POINTERS_TO_ELEMENT = 10, 11, 12, 13, 19, 23, 24, 29
DERIVED = {20: "=", 21: "W", 22: "N", 25: "E", 26: "D", 27: "G", 28: "B"}
# One hexadecimal digit for the shape (vector, scalar) and one for the element (integer, float, pointer).
OPEN_PLACES = {0x00: "*", 0x01: "I", 0x02: "F", 0x10: "V", 0x11: "J", 0x12: "L", 0x13: "R", 0x21: "j", 0x22: "l", 0x23: "P"}
TYPE_NAMES = {"void": "v", "...": ".", "token": "t", "metadata": "m", "half": "h", "bfloat": "b", "float": "f",
              "double": "d", "fp128": "q", "x86_amx": "A", "ppc_fp128": "Q", 'target("aarch64.svcount")': "c",
              'target("wasm.externref")': "e", 'target("wasm.funcref")': "u", "<vscale x ": "x", "ptr": "p",
              " addrspace(": "", " x ": ""}  # fmt: skip

ACCESSES = ["none", "read", "write", "readwrite"]
PLACES = {"": 0x555, "argmem": 0x001, "inaccessiblemem": 0x004, "errnomem": 0x010, "target_mem": 0x500,
          "target_mem0": 0x100, "target_mem1": 0x400}  # fmt: skip


class Described(NamedTuple):
    """Types and attributes are spelt as in src/intrinsics/table.h."""

    name: str
    types: list[str]  # the result first
    slots: list[set[str]]  # the attributes of the function, the result and each parameter
    overloaded: bool


class SmallVector(ctypes.Structure):
    _fields_ = [("data", ctypes.c_void_p), ("size", ctypes.c_uint), ("capacity", ctypes.c_uint)]


class String(ctypes.Structure):
    _fields_ = [("data", ctypes.c_char_p), ("rest", ctypes.c_char * 24)]


def spell_type(descriptor: tuple[int, ...], rest: Iterator[tuple[int, ...]]) -> str:
    kind, number, scalable = descriptor
    place = str(number & 0xFF)
    if kind in (VECTOR, SAME_LENGTH):
        return ("S" + place if kind == SAME_LENGTH else "<x"[scalable] + str(number)) + spell_type(next(rest), rest)
    if kind == STRUCT:
        return "{" + " ".join(spell_type(next(rest), rest) for _ in range(number)) + "}"
    if kind == OPEN:
        return OPEN_PLACES[number >> 8]
    if kind in DERIVED:
        return DERIVED[kind] + place
    return PLAIN.get(kind) or {INTEGER: f"i{number}", POINTER: f"p{number or ''}", PART: f"H{place}{number >> 16}",
                               POINTERS_TO_ELEMENT: f"Y{number >> 16}"}[kind]


def memory_effects(text: str) -> int:
    effects = 0
    for part in text.split(", "):
        place, _, access = part.rpartition(": ")
        effects = effects & ~(3 * PLACES[place]) | ACCESSES.index(access) * PLACES[place]
    return effects


def spell_attribute(keyword: str, value: str) -> str:
    if keyword == "memory":
        return f"memory={memory_effects(value)}"
    if (keyword, value) == ("captures", "none"):
        return "nocapture"
    numbers = value.removeprefix("i64 ").split(", ") if value else []
    return "=".join([keyword, *(str(int(number)) for number in numbers)])


class Library:
    def __init__(self, path: Path) -> None:
        self.library = ctypes.CDLL(str(path))
        self.context = self.call("LLVMContextCreate")

    def call(self, name: str, *arguments: Any) -> ctypes.c_void_p:
        function = self.library[name]
        function.restype = ctypes.c_void_p
        return ctypes.c_void_p(function(*arguments))

    def types(self, number: int) -> list[str]:
        room = ctypes.create_string_buffer(DESCRIPTOR.size * MOST_DESCRIPTORS)
        vector = SmallVector(ctypes.addressof(room), 0, MOST_DESCRIPTORS)
        self.call(DESCRIBE, ctypes.create_string_buffer(64), number, ctypes.byref(vector))
        descriptors = DESCRIPTOR.iter_unpack(room.raw[:DESCRIPTOR.size * vector.size])
        return [spell_type(first, descriptors) for first in descriptors]

    def slots(self, number: int, params: int) -> list[set[str]]:
        wide = self.call("LLVMInt64TypeInContext", self.context)  # only a range looks at the type
        signature = self.call("LLVMFunctionType", wide, (ctypes.c_void_p * params)(*[wide] * params), params, 0)
        attributes = self.call(GET_ATTRIBUTES, self.context, number, signature)
        slots = []
        for slot in [FUNCTION_SLOT, *range(params + 1)]:
            text = String()
            self.call(SPELL_ATTRIBUTES, ctypes.byref(text), ctypes.byref(attributes), ctypes.c_uint(slot), False)
            found = re.findall(r"(\w+)(?:\((.*?)\))?", re.sub(r"align (\d+)", r"align(\1)", text.data.decode()))
            slots.append({spell_attribute(keyword, value) for keyword, value in found})
        return slots

    def check(self, number: int, types: list[str]) -> None:
        signature = self.call("LLVMIntrinsicGetType", self.context, number, None, ctypes.c_size_t(0))
        text = ctypes.string_at(self.call("LLVMPrintTypeToString", signature)).decode()
        text = re.sub("|".join(map(re.escape, sorted(TYPE_NAMES, reverse=True))), lambda x: TYPE_NAMES[x[0]], text)
        if re.sub(r"[ ,()>]", "", text) != "".join(types).replace(" ", ""):
            raise ValueError(f"the library numbers its kinds of type in another way: {types} is {text}")

    def intrinsics(self) -> Iterator[Described]:
        # No function gives the count, but xcore's are the last.
        last = b"llvm.xcore.zext"
        for number in range(1, self.library.LLVMLookupIntrinsicID(last, ctypes.c_size_t(len(last))) + 1):
            size = ctypes.c_size_t()
            name = ctypes.string_at(self.call("LLVMIntrinsicGetName", number, ctypes.byref(size)), size.value)
            types = self.types(number)
            overloaded = bool(self.library.LLVMIntrinsicIsOverloaded(number))
            if not overloaded:
                self.check(number, types)
            yield Described(name.decode().removeprefix("llvm."), types, self.slots(number, len(types) - 1), overloaded)
