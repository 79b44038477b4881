// The records of variables, functions, aliases, ifuncs and comdats.
#ifndef IRK_BITCODE_READ_GLOBALS_H
#define IRK_BITCODE_READ_GLOBALS_H

#include "bitcode/read/decoder.h"

// Start with the first three members.
typedef struct GlobalTable {
  Decoder *d;
  Module *module;
  ModuleTables *tables;
  StrIdArray sections;
  StrIdArray collectors;
  DenseMap comdats_by_name;
  ARRAY(struct PendingOperand) operands; // constants come after the globals that use them
  DenseMap list_names;                   // LLVM 2.6 has those of named metadata among the names of values
  uint32_t definition_count;
  GlobalIdArray implied_comdats;
} GlobalTable;

void decode_global_record(GlobalTable *table);
// Before there was a string table, the names came in a block of their own.
void decode_global_names(GlobalTable *table, BlockSpan block);
// Notes where the next function's body is.
void store_body(GlobalTable *table, BlockSpan block);
// Gives the globals so far their initialisers and the like. finish_globals does so for the rest.
void bind_global_operands(GlobalTable *table);
void finish_globals(GlobalTable *table);

#endif
