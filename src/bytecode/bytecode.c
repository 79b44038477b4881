#include "bytecode/bytecode.h"

bool bytecode_recognise(Str input) {
  return str_starts_with(input, STR("llvm")) || str_starts_with(input, STR("llvc"));
}

void bytecode_read(Module *module, Findings *findings) {
  (void)module;
  report(findings, RULE_BYTECODE, ALL_RELEASES, site_at(0), "irkit cannot read bytecode yet");
  guard_fail();
}
