// The linkages that LLVM has retired.
#include "bitcode/read/old_forms.h"

#include "lang/apple.h"
#include "support/pattern.h"

OldLinkage old_linkage(uint64_t number) {
  static const OldLinkage retired[] = {
      [1] = {true, LINKAGE_WEAK, DLL_NONE, true},        [4] = {true, LINKAGE_LINKONCE, DLL_NONE, true},
      [5] = {true, LINKAGE_EXTERNAL, DLL_IMPORT, false}, [6] = {true, LINKAGE_EXTERNAL, DLL_EXPORT, false},
      [10] = {true, LINKAGE_WEAK_ODR, DLL_NONE, true},   [11] = {true, LINKAGE_LINKONCE_ODR, DLL_NONE, true},
      [13] = {true, LINKAGE_PRIVATE, DLL_NONE, false},  // linker_private
      [14] = {true, LINKAGE_PRIVATE, DLL_NONE, false},  // linker_private_weak
      [15] = {true, LINKAGE_EXTERNAL, DLL_NONE, false}, // linkonce_odr_auto_hide
  };
  return number < COUNT_OF(retired) ? retired[number] : (OldLinkage){0};
}

// All do but those whose objects are Mach-O or XCOFF.
bool target_has_comdats(Str triple) {
  if (str_ends_with(triple, STR("-elf")))
    return true;
  while (triple.size) {
    if (pattern_is("{" APPLE_SYSTEMS ",macho,aix,xcoff}*", str_split(&triple, '-')))
      return false;
  }
  return true;
}
