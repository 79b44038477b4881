#include "api/walk/keyword.h"

#include "api/api.h"

// A new row needs its member in a public header, whose number then never changes.
#define KEYWORD(group, id, keyword, value, releases)                                                         \
  _Static_assert(IRK_##group##_##id == PUBLIC_KEYWORD(GROUP_##group, value), "the public number differs");
#include "lang/keywords.def"

const char *irk_keyword(irk_vocabulary vocabulary, uint64_t number) {
  static const KeywordGroup groups[] = {
      [IRK_OF_LINKAGE] = GROUP_LINKAGE,
      [IRK_OF_VISIBILITY] = GROUP_VISIBILITY,
      [IRK_OF_DLL_STORAGE] = GROUP_DLL,
      [IRK_OF_TLS_MODEL] = GROUP_TLS,
      [IRK_OF_UNNAMED_ADDR] = GROUP_UNNAMED_ADDR,
      [IRK_OF_CODE_MODEL] = GROUP_CODE_MODEL,
      [IRK_OF_SELECTION] = GROUP_SELECTION,
      [IRK_OF_ORDERING] = GROUP_ORDERING,
      [IRK_OF_RMW] = GROUP_RMW,
      [IRK_OF_PREDICATE] = GROUP_ICMP,
      [IRK_OF_TAIL] = GROUP_TAIL,
      [IRK_OF_CALLING_CONVENTION] = GROUP_CONVENTION,
      [IRK_OF_DWARF_OPERATION] = GROUP_DW_OP,
  };
  KeywordGroup group = (size_t)vocabulary < COUNT_OF(groups) ? groups[vocabulary] : GROUP_NONE;
  if (group == GROUP_ICMP && number < IRK_ICMP_EQ)
    group = GROUP_FCMP;
  return keyword_text(group, number - PUBLIC_KEYWORD(group, 0U));
}
