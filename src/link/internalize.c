// Making the definitions that a source has brought internal, unless something outside the result may need
// them.
#include "link/linker.h"

#include "edit/declare.h"
#include "support/pattern.h"

// The code generator refers to these by name.
static bool is_known_to_back_end(Str name) {
  return pattern_is("{__stack_chk_fail,__stack_chk_guard,__ssp_canary_word,__llvm_rpc_client}", name) ||
         str_starts_with(name, STR("llvm."));
}

static bool may_become_internal(const Linker *linker, GlobalId id) {
  const Global *const global = global_at(linker->module, id);
  return global->name && !defines_nothing(global) && global->linkage != LINKAGE_APPENDING &&
         global->dll_storage != DLL_EXPORT && !(global->flags & GLOBAL_EXTERNALLY_INITIALIZED) &&
         !symbol_at(linker, id)->is_in_used_list && !is_known_to_back_end(global_name(linker->module, id));
}

// All members or none. An internal comdat only ties its members together, and must not be taken for another.
static void internalize_comdat(Import *import, ComdatId comdat, const HashMap *candidates) {
  Module *const module = import->linker->module;
  const GlobalIdArray members = current_members(import, comdat);
  for (uint32_t i = 0; i < members.count; i++) {
    if (!global_is_local(global_at(module, members.items[i])) && !hash_map_get(candidates, members.items[i]))
      return;
  }
  for (uint32_t i = 0; i < members.count; i++) {
    if (!global_is_local(global_at(module, members.items[i])))
      make_local(global_at(module, members.items[i]), LINKAGE_INTERNAL);
  }
  if (members.count == 1)
    global_at(module, members.items[0])->comdat = COMDAT_NONE;
  else if (!str_starts_with(module->triple, STR("wasm")))
    module->comdats.items[comdat].selection = SELECTION_NO_DEDUPLICATE;
}

void internalize_taken(Import *import) {
  Linker *const linker = import->linker;
  const Module *const module = linker->module;
  HashMap candidates = {0};
  for (uint32_t i = 0; i < import->chosen.count; i++) {
    const GlobalId own = import->globals[import->chosen.items[i]].own;
    if (!own || global_is_local(global_at(module, own)) || !may_become_internal(linker, own))
      continue;
    if (global_at(module, global_base(module, own))->comdat)
      *hash_map_slot(import->arena, &candidates, own) = true;
    else
      make_local(global_at(module, own), LINKAGE_INTERNAL);
  }
  HashMap done = {0};
  while (linker->grown_comdats.count) {
    const ComdatId comdat = ARRAY_POP(&linker->grown_comdats);
    if (!(*hash_map_slot(import->arena, &done, comdat))++)
      internalize_comdat(import, comdat, &candidates);
  }
}
