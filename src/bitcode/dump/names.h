// What LLVM calls the blocks and records. Each is followed by its number, as in "MODULE_BLOCK_ID (8)".
#ifndef IRK_BITCODE_DUMP_NAMES_H
#define IRK_BITCODE_DUMP_NAMES_H

#include "support/buffer.h"

bool is_known_block(uint32_t id);
void put_block_name(Buffer *out, bool is_llvm2, uint32_t id);
void put_record_name(Buffer *out, bool is_llvm2, uint32_t block, uint32_t code);

#endif
