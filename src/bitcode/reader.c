#include "bitcode/reader.h"

uint32_t bitcode_count_modules(Str input) { return (void)input, 1; }

void bitcode_read(Module *module, uint32_t index, Findings *findings) {
  (void)module, (void)index;
  report(findings, RULE_BITCODE, ALL_RELEASES, site_at(0), "irkit cannot read bitcode yet");
  guard_fail();
}
