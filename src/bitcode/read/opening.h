// The steps of opening a module, for the reader of LLVM 2.x, which has a few of its own between them.
#ifndef IRK_BITCODE_READ_OPENING_H
#define IRK_BITCODE_READ_OPENING_H

#include "bitcode/read/globals.h"
#include "bitcode/read/summary.h"

typedef struct ModuleOpening {
  Decoder *d;
  Module *module;
  ModuleTables *tables;
  BlockSpan types;
  AttrGroups attr_groups;
  GlobalTable globals;
  SummarySources summary;
  Str asm_properties[ASM_PROPERTY_COUNT]; // for the next record of assembly
} ModuleOpening;

ModuleOpening begin_opening(Decoder *d, Module *module, ModuleTables *tables, const BodyReader *reader);
BlockSpan top_level_block(Decoder *d, Pos at);
// It reads the blocks that go with the module: its identification and its string table.
BlockSpan find_module_block(ModuleOpening *opening, uint32_t index);
// For a block or record within that.
void decode_module_block(ModuleOpening *opening, BlockSpan block);
void decode_module_record(ModuleOpening *opening);
void finish_opening(ModuleOpening *opening);

#endif
