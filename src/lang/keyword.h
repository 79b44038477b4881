// Keywords that stand for numbers: linkages, predicates, calling conventions, DWARF constants and so on.
#ifndef IRK_LANG_KEYWORD_H
#define IRK_LANG_KEYWORD_H

#include "lang/release.h"
#include "support/str.h"

typedef enum KeywordGroup {
  GROUP_NONE,
  GROUP_LINKAGE,
  GROUP_VISIBILITY,
  GROUP_DLL,
  GROUP_TLS,
  GROUP_UNNAMED_ADDR,
  GROUP_CODE_MODEL,
  GROUP_SANITIZER,
  GROUP_SELECTION,
  GROUP_ORDERING,
  GROUP_RMW,
  GROUP_FCMP,
  GROUP_ICMP,
  GROUP_TAIL,
  GROUP_ACCESS,
  GROUP_PLACE,
  GROUP_UNWIND_TABLE,
  GROUP_DENORMAL,
  GROUP_CAPTURE,
  GROUP_ALLOC_KIND,
  GROUP_FP_CLASS,
  GROUP_ASM,
  GROUP_EMISSION,
  GROUP_NAME_TABLE,
  GROUP_CHECKSUM,
  GROUP_FIXED_POINT,
  GROUP_DI_FLAG,
  GROUP_SP_FLAG,
  GROUP_CONVENTION,
  GROUP_DW_APPLE_ENUM_KIND,
  GROUP_DW_ATE,
  GROUP_DW_CC,
  GROUP_DW_LANG,
  GROUP_DW_LLVM_LANG_DIALECT,
  GROUP_DW_LNAME,
  GROUP_DW_MACINFO,
  GROUP_DW_OP,
  GROUP_DW_TAG,
  GROUP_DW_VIRTUALITY,
} KeywordGroup;

// LINKAGE_PRIVATE, ICMP_EQ, CONVENTION_FAST, DW_TAG_member and so on.
enum {
#define KEYWORD(group, id, keyword, value, releases) group##_##id = (value),
#include "lang/keywords.def"
#define CONVENTION(id, keyword, value, releases) CONVENTION_##id = (value),
#include "lang/conventions.def"
#define DWARF(group, name, value, releases) DW_##group##_##name = (value),
#include "lang/dwarf.def"
};

enum { KEYWORD_TEXT_SIZE = 48 };

typedef struct Keyword {
  char text[KEYWORD_TEXT_SIZE];
  uint32_t value;
  Releases releases;
  uint8_t group; // KeywordGroup
  uint8_t length;
} Keyword;

typedef struct KeywordRange {
  const Keyword *first;
  const Keyword *end;
} KeywordRange;

static inline Str keyword_str(const Keyword *word) { return (Str){word->text, word->length}; }

KeywordRange keywords_all(void);
// The rows of a group, in the order of its table.
KeywordRange keywords_in(KeywordGroup group);
// The first row for the value that one of the releases has, or null.
const Keyword *keyword_for(KeywordGroup group, uint64_t value, Releases releases);
// Null if the group has no such keyword.
const Keyword *keyword_named(KeywordGroup group, Str text);
// The keyword for a value in any release, or "" if it has none.
const char *keyword_text(KeywordGroup group, uint64_t value);

static inline bool rmw_works_on_floats(uint32_t operation) {
  return keyword_text(GROUP_RMW, operation)[0] == 'f';
}

#endif
