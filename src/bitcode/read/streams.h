// Finding the modules in a file, and telling from its producer which release a module is for.
#ifndef IRK_BITCODE_READ_STREAMS_H
#define IRK_BITCODE_READ_STREAMS_H

#include "ir/ids.h"

// Offsets of top-level blocks, or POS_NONE.
typedef struct ModulePlace {
  Pos stream; // of its magic number
  Pos identification;
  Pos module;
  Pos string_table;
  Pos damage;            // the first thing that is no whole block
  uint32_t refused_tail; // how many bytes follow the last module, if LLVM does not put up with them
} ModulePlace;

// Returns how many modules there are, at least 1, and fills in the place of module `index`.
uint32_t find_module(Str input, uint32_t index, ModulePlace *place);

// LLVM's major version, which may lie outside the releases that irkit knows; 0 if the name does not tell.
uint32_t producer_version(Str producer);

#endif
