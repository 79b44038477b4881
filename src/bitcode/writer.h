// Writing LLVM bitcode.
#ifndef IRK_BITCODE_WRITER_H
#define IRK_BITCODE_WRITER_H

#include "ir/body.h"

typedef struct BitcodeWriteOptions {
  bool module_hash;
  bool is_changed;   // since it was read, so that a hash that it came with no longer stands for it
  bool drops_bodies; // as they are encoded, so that their memory serves for the output
} BitcodeWriteOptions;

// Writes for module->release, which must have all that the module uses. Every body must be loaded.
void bitcode_write(const Module *module, const BitcodeWriteOptions *options, const Sink *sink);

#endif
