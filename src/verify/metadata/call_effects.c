// What a call may do to memory, which decides where some attachments may stand.
#include "verify/metadata/metadata.h"

#include "intrinsics/intrinsic.h"
#include "ir/memory_effects.h"
#include "support/pattern.h"

static uint64_t stated_effects(const Module *module, AttrListId attrs) {
  return memory_of_attributes(attrs_in(module, attrs, SLOT_FUNCTION));
}

// They may read what the callee does not.
static bool has_reading_bundle(const Checker *checker, const Inst *call) {
  Operands rest = call_bundles(checker->body, call);
  Operands inputs = {0};
  for (StrId tag = STR_EMPTY; bundle_take(&rest, &tag, &inputs);) {
    if (!pattern_is("{ptrauth,kcfi,convergencectrl}", module_string(checker->module, tag)))
      return true;
  }
  return false;
}

// LLVM gives an intrinsic its own attributes, whatever the declaration says.
static uint64_t callee_effects(const Module *module, GlobalId callee) {
  const Intrinsics found = intrinsic_find(global_name(module, callee));
  const Intrinsic *const intrinsic =
      found.releases & SINCE_BASE ? intrinsic_in(&found, releases_newest(found.releases)) : NULL;
  if (!intrinsic)
    return stated_effects(module, global_at(module, callee)->attrs);
  uint64_t effects = memory_everywhere(ACCESS_READ_WRITE);
  Str slots = intrinsic_attribute_text(intrinsic, releases_newest(found.releases));
  for (Str attrs = str_split(&slots, '|'); attrs.size;) {
    Str attr = str_split(&attrs, ' ');
    if (str_is(attr, "readnone"))
      return 0;
    if (str_consume(&attr, STR("memory=")))
      str_to_u64(attr, &effects);
  }
  return effects;
}

uint64_t call_effects(const Checker *checker, const Inst *call) {
  const GlobalId callee = value_global(call_callee(checker->body, call));
  const uint64_t of_bundles =
      memory_everywhere(has_reading_bundle(checker, call) ? ACCESS_READ : ACCESS_NONE);
  return stated_effects(checker->module, call->call.attrs) &
         (callee_effects(checker->module, callee) | of_bundles);
}
