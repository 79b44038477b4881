#include "text/text.h"

bool text_read(Module *module, const TextReadOptions *options, Findings *findings) {
  (void)module, (void)options;
  report(findings, RULE_CONTAINER, ALL_RELEASES, site_at(0), "irkit cannot read text yet");
  return false;
}
