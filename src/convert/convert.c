#include "convert/convert.h"

bool convert_module(Module *module, Release target, Findings *findings) {
  if (target != module->release)
    report(findings, RULE_CONTAINER, ALL_RELEASES, site_at(POS_NONE), "irkit cannot convert yet");
  return target == module->release;
}

bool convert_strip_debug_info(Module *module) { return (void)module, false; }
