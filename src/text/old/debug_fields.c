// The flags and fields that debug info has lost since LLVM 4, and which can go without harm to the rest.
#include "text/old/old_text.h"

static const struct {
  char old[28];
  char modern[16];
} flags[] = {
    {"DIFlagFixedEnum", "DIFlagEnumClass"},
    {"DIFlagBlockByrefStruct", "DIFlagZero"},
    {"DIFlagExternalTypeRef", "DIFlagZero"},
    {"DIFlagTrivial", "DIFlagZero"},
    {"DIFlagArgumentNotModified", "DIFlagZero"},
    {"DIFlagMainSubprogram", "DIFlagZero"},
    {"DIFlagReserved", "DIFlagZero"},
};

static const struct {
  char node[12];
  char label[10];
  uint8_t form; // OldForm
} fields[] = {
    {"DINamespace", "file:", OLD_NAMESPACE_PLACE},
    {"DINamespace", "line:", OLD_NAMESPACE_PLACE},
    {"DIModule", "isysroot:", OLD_MODULE_SYSROOT},
    {"DIModule", "sysroot:", OLD_MODULE_SYSROOT},
};

static bool is_lost_field(OldText *old, uint32_t at) {
  // The checksum goes with its kind.
  const uint32_t kind = word_at(old, at, "checksum:") ? at - 2 : at + 1;
  if (word_at(old, kind, "CSK_None") && word_at(old, kind - 1, "checksumkind:"))
    return old_uses(old, OLD_EMPTY_CHECKSUM, kind);
  const Str node = name_at(old, token_at(old, at)->parent - 1);
  for (size_t i = 0; i < COUNT_OF(fields); i++) {
    if (word_at(old, at, fields[i].label) && str_is(node, fields[i].node))
      return old_uses(old, (OldForm)fields[i].form, at);
  }
  return false;
}

// A field goes with the comma before it, or if it is the first with the one after.
uint32_t respell_debug_field(OldText *old, uint32_t at) {
  if (kind_at(old, at) == ',')
    return is_lost_field(old, at + 1) ? end_of_item(old, at + 1) : at;
  if (word_at(old, at, "gnuPubnames:") && old_uses(old, OLD_GNU_PUBNAMES, at))
    return replace_token(old, at,
                         word_at(old, at + 1, "true") ? "nameTableKind: GNU" : "nameTableKind: Default") +
           1;
  uint32_t next = at;
  while (at == token_at(old, at)->parent + 1 && is_lost_field(old, next)) {
    next = end_of_item(old, next);
    next += kind_at(old, next) == ',';
  }
  for (size_t i = 0; next == at && kind_at(old, at) == TOKEN_WORD && i < COUNT_OF(flags); i++) {
    if (word_at(old, at, flags[i].old) && old_uses(old, OLD_DEBUG_FLAG, at))
      return replace_token(old, at, flags[i].modern);
  }
  return next;
}
