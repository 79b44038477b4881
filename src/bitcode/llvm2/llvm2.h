// The bitcode of LLVM 2.0 to 2.9. Most of its records are those of 3.0, and go to the ordinary reader. Each
// change in those years has a code or a length of its own, so one reader serves them all, record by record.
#ifndef IRK_BITCODE_LLVM2_LLVM2_H
#define IRK_BITCODE_LLVM2_LLVM2_H

#include "bitcode/read/opening.h"

enum {
#define LLVM2_BLOCK(id, number, name) id = (number),
#define LLVM2_CODE(block, id, number, name) id = (number),
#include "bitcode/llvm2/codes.def"
};

typedef struct Llvm2Tables {
  ModuleTables common; // first, so that the ordinary reader takes the whole for its own
  Arena *arena;        // the module's
  // Snapshots of late 2009 count the instructions of all bodies in one run, for attachments.
  bool counts_through_bodies;
  uint64_t insts_before;
} Llvm2Tables;

// types.c. `names` may be missing, and then has no end.
void decode_llvm2_types(ModuleOpening *opening, BlockSpan types, BlockSpan names);

// metadata.c
// Marks the names of the block's lists, if they are of the time when values could not have the same.
void find_early_list_names(Decoder *d, BlockSpan block, DenseMap *names);
void decode_llvm2_module_metadata(Module *module, Findings *findings);
// Returns whether the numbers of its nodes stay taken after the function.
bool decode_llvm2_function_metadata(Decoder *d, BlockSpan block);

// body.c. The bodies must be read in order, on one thread.
void decode_llvm2_body(const Module *module, GlobalId function, BodyWorker *worker);
bool counts_through_bodies(Decoder *d);

// instructions.c. False if the record is as in 3.0, or has been made so.
bool decode_llvm2_instruction(Decoder *d);

#endif
