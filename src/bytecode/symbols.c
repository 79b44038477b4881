// Decoding the symbol table of a module or a function.
#include "bytecode/decoder.h"

static void read_symbol_group(BytecodeDecoder *d, SymbolArray *symbols, OldTypeId plane, uint32_t count) {
  while (count--) {
    start_item(d);
    OldSymbol symbol = {.plane = plane, .pos = d->item};
    symbol.slot = plane == primitive(KIND_TYPE) ? (uint32_t)read_type(d) : read_number(d);
    symbol.name = read_string(d);
    // A name cannot hold a NUL today.
    if (str_has(symbol.name, '\0'))
      no_modern_form(d, "the name \"%S\" has a NUL byte in it", symbol.name);
    if (symbol.name.size)
      ARRAY_PUSH(d->arena, symbols, symbol);
  }
}

void read_symbols(BytecodeDecoder *d, SymbolArray *symbols) {
  start_item(d);
  if (!has(d, TYPE_PLANE) && !at_end(d))
    read_symbol_group(d, symbols, primitive(KIND_TYPE), read_count(d));
  while (!at_end(d)) {
    start_item(d);
    const uint32_t count = read_count(d);
    read_symbol_group(d, symbols, read_type(d), count);
  }
}
