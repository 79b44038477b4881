#include "lang/opcode.h"

const OpcodeInfo opcode_info[OPCODE_COUNT] = {
#define OPCODE(id, keyword, class, flags, code, releases, constant_releases)                                 \
  [OP_##id] = {keyword, flags, releases, constant_releases, sizeof(keyword) - 1, CLASS_##class, code},
#include "lang/opcodes.def"
};

const FlagInfo flag_info[FLAG_KEYWORD_COUNT] = {
#define INST_FLAG(id, keyword, code, fate) {keyword, sizeof(keyword) - 1, code},
#include "lang/flags.def"
};

// The flags that an opcode gained after it was introduced.
static const struct {
  Opcode opcode;
  uint32_t flags;
  Releases releases;
} later_flags[] = {
    {OP_SELECT, FLAGS_FAST, SINCE(9)},
    {OP_PHI, FLAGS_FAST, SINCE(10)},
    {OP_OR, FLAG_DISJOINT, SINCE(18)},
    {OP_ZEXT, FLAG_NNEG, SINCE(18)},
    {OP_UITOFP, FLAG_NNEG, SINCE(19)},
    {OP_TRUNC, FLAGS_WRAP, SINCE(19)},
    {OP_GETELEMENTPTR, FLAG_NUSW | FLAG_NUW, SINCE(19)},
    {OP_ICMP, FLAG_SAMESIGN, SINCE(20)},
    {OP_FPTRUNC, FLAGS_FAST, SINCE(20)},
    {OP_FPEXT, FLAGS_FAST, SINCE(20)},
    {OP_UITOFP, FLAGS_FAST, SINCE(23)},
    {OP_SITOFP, FLAGS_FAST, SINCE(23)},
    {OP_ATOMICRMW, FLAG_ELEMENTWISE, SINCE(23)},
};

uint32_t opcode_flags(Opcode opcode, Releases releases) {
  uint32_t flags = opcode_info[opcode].flags;
  for (size_t i = 0; i < COUNT_OF(later_flags); i++) {
    if (later_flags[i].opcode == opcode && (later_flags[i].releases & releases))
      flags |= later_flags[i].flags;
  }
  return flags;
}

Releases opcode_flag_releases(Opcode opcode, uint32_t flags) {
  Releases releases = ALL_RELEASES;
  flags &= ~(opcode_info[opcode].flags | FLAG_ATTACHED);
  for (size_t i = 0; flags && i < COUNT_OF(later_flags); i++) {
    if (later_flags[i].opcode == opcode && (later_flags[i].flags & flags)) {
      releases &= later_flags[i].releases;
      flags &= ~later_flags[i].flags;
    }
  }
  return flags ? NO_RELEASE : releases;
}
