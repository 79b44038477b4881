// Writing LLVM bitcode.
#ifndef IRK_BITCODE_WRITER_H
#define IRK_BITCODE_WRITER_H

#include "ir/body.h"

typedef struct BitcodeWriteOptions {
  bool module_hash;
} BitcodeWriteOptions;

// Writes for module->release, which must have all that the module uses. Every body must be loaded.
void bitcode_write(const Module *module, const BitcodeWriteOptions *options, const Sink *sink);

#endif
