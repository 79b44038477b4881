// Changing a module from the IR of one release into that of another.
#ifndef IRK_CONVERT_CONVERT_H
#define IRK_CONVERT_CONVERT_H

#include "diag/findings.h"

typedef struct ConvertOptions {
  Release target;
  bool is_asked_for; // the target was named, and is not just the module's own release
  Release author;    // whose back end the module is made for, if that is not its own release
  uint32_t vintage;  // the release that the module was lifted from, if it is from before LLVM 14
  const char *const *allowed_losses;
  size_t allowed_loss_count;
} ConvertOptions;

// Rewrites the module, whose bodies must all be loaded, as the target would write it, and sets its release.
// It also respells what module->release accepts but does not write, so it runs even when the two are equal.
// The module need not be valid. Returns false, with findings, if the target cannot express something in it.
bool convert_module(Module *module, const ConvertOptions *options, Findings *findings);

#endif
