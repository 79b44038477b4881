#include "convert/debug_calls.h"

#include "convert/steps.h"

bool spell_records_as_calls(Module *module, Findings *findings) {
  if (!releases_have(WITH_DEBUG_RECORDS, module->release))
    return true;
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  Conversion conversion = {.module = module,
                           .source = module->release,
                           .target = releases_newest(WITH_DEBUG_CALLS),
                           .findings = findings,
                           .arena = arena,
                           .site = site_at(POS_NONE),
                           .rewriter = {.module = module, .arena = arena}};
  lower_debug_records(&conversion);
  scratch_close(&scratch);
  return !conversion.failed;
}
