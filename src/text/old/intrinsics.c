// Intrinsics so old that LLVM 14 no longer upgrades them.
#include "text/old/old_text.h"

// Those that have since gained a last argument, and perhaps a longer name.
static const struct {
  char name[20];
  uint32_t arguments;
  char successor[32];
  char type[8];
  char value[8];
} extended[] = {
    {"llvm.memcpy.i32", 4, "@llvm.memcpy.p0i8.p0i8.i32", ", i1", " false"},
    {"llvm.memcpy.i64", 4, "@llvm.memcpy.p0i8.p0i8.i64", ", i1", " false"},
    {"llvm.memmove.i32", 4, "@llvm.memmove.p0i8.p0i8.i32", ", i1", " false"},
    {"llvm.memmove.i64", 4, "@llvm.memmove.p0i8.p0i8.i64", ", i1", " false"},
    {"llvm.memset.i32", 4, "@llvm.memset.p0i8.i32", ", i1", " false"},
    {"llvm.memset.i64", 4, "@llvm.memset.p0i8.i64", ", i1", " false"},
    {"llvm.prefetch", 3, "@llvm.prefetch.p0i8", ", i32", " 1"},
};

// Those that have become instructions. They promised no ordering: that took a barrier.
static const struct {
  char prefix[24];
  char instruction[20];
} atomics[] = {
    {"llvm.memory.barrier", " fence"},
    {"llvm.atomic.cmp.swap.", " cmpxchg"},
    {"llvm.atomic.swap.", " atomicrmw xchg"},
    {"llvm.atomic.load.add.", " atomicrmw add"},
    {"llvm.atomic.load.sub.", " atomicrmw sub"},
    {"llvm.atomic.load.and.", " atomicrmw and"},
    {"llvm.atomic.load.nand.", " atomicrmw nand"},
    {"llvm.atomic.load.or.", " atomicrmw or"},
    {"llvm.atomic.load.xor.", " atomicrmw xor"},
    {"llvm.atomic.load.max.", " atomicrmw max"},
    {"llvm.atomic.load.min.", " atomicrmw min"},
    {"llvm.atomic.load.umax.", " atomicrmw umax"},
    {"llvm.atomic.load.umin.", " atomicrmw umin"},
};

enum { ATOMIC_BARRIER, ATOMIC_EXCHANGE };

static uint32_t count_arguments(const OldText *old, uint32_t open) {
  uint32_t count = 1;
  for (uint32_t at = open + 1; at < token_at(old, open)->partner; at = after_group(old, at))
    count += kind_at(old, at) == ',';
  return count;
}

static uint32_t respell_extended(OldText *old, uint32_t at) {
  const uint32_t close = token_at(old, at + 1)->partner;
  for (size_t i = 0; i < COUNT_OF(extended); i++) {
    if (!str_is(name_at(old, at), extended[i].name) ||
        count_arguments(old, at + 1) != extended[i].arguments || !old_uses(old, OLD_INTRINSIC, at))
      continue;
    respell_span(old, (TokenSpan){replace_token(old, at, extended[i].successor), close});
    insert_text(old, close, extended[i].type);
    insert_text(old, close, token_at(old, at)->parent ? extended[i].value : "");
    return close;
  }
  return at;
}

static uint32_t respell_atomic(OldText *old, uint32_t start, uint32_t callee, size_t which) {
  const uint32_t opcode = opcode_position(old, start);
  if (which == ATOMIC_EXCHANGE) {
    insert_name(old, start, " %exchange.");
    insert_text(old, start, "=");
  } else if (local_at(old, start)) {
    keep_token(old, keep_token(old, start));
  }
  replace_token(old, opcode, atomics[which].instruction);
  if (which != ATOMIC_BARRIER)
    respell_span(old, (TokenSpan){callee + 2, token_at(old, callee + 1)->partner});
  insert_text(old, opcode, which == ATOMIC_BARRIER ? " seq_cst" : " monotonic");
  if (which == ATOMIC_EXCHANGE) {
    insert_text(old, opcode, " monotonic ");
    insert_loaded_value(old, start, type_from(old, callee - 1));
  }
  return end_of_item(old, callee);
}

static uint32_t respell_by_callee(OldText *old, uint32_t start, uint32_t callee) {
  const Str name = name_at(old, callee);
  const bool is_declaration = !token_at(old, start)->parent;
  if (old->drops_debug_info && str_starts_with(name, STR("llvm.dbg.")))
    return end_of_line(old, callee);
  for (size_t i = 0; i < COUNT_OF(atomics); i++) {
    if (str_starts_with(name, str_of(atomics[i].prefix)) && old_uses(old, OLD_INTRINSIC, callee))
      return is_declaration ? end_of_line(old, callee) : respell_atomic(old, start, callee, i);
  }
  return start;
}

static bool is_called(const OldText *old, uint32_t at) {
  return str_starts_with(name_at(old, at), STR("llvm.")) && kind_at(old, at) == TOKEN_GLOBAL &&
         kind_at(old, at + 1) == '(' && token_at(old, at + 1)->partner;
}

uint32_t respell_intrinsic(OldText *old, uint32_t at) {
  if (is_called(old, at))
    return respell_extended(old, at);
  const uint32_t opcode = opcode_position(old, at);
  if (token_at(old, opcode)->opcode != OP_CALL && !word_at(old, at, "declare"))
    return at;
  const uint32_t callee = end_of_type(old, opcode + 1);
  return is_called(old, callee) ? respell_by_callee(old, at, callee) : at;
}
