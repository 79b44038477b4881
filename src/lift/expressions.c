#include "lift/expressions.h"

void note_retired_expressions(Findings *findings, Folder *folder, Site site, ValueId value) {
  const Constant *lacking = NULL;
  for (Releases wanted = ALL_RELEASES; (lacking = fold_find_lacking(folder, value, wanted));) {
    const OpcodeInfo *const info = &opcode_info[lacking->opcode];
    report(findings, RULE_RELEASE, EXCEPT(info->constant_releases), site, "the constant expression `%s`",
           info->keyword);
    wanted &= info->constant_releases;
  }
}
