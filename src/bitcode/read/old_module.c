// What LLVM changes in a whole module once it has read bitcode from before LLVM 14. Left out is what it also
// does to text and to modern bitcode, and so does for itself on loading ours, such as upgrading intrinsics.
#include "bitcode/read/old_debug_info.h"
#include "bitcode/read/old_forms.h"
#include "lift/old_code.h"

// LLVM 3.0 still had `unwind`, and the intrinsics for exceptions and atomics.
static bool has_old_code(const Module *module) {
  for (uint32_t i = 0; i < module->order.count; i++) {
    const Body *const body = global_at(module, module->order.items[i])->body;
    for (uint32_t block = 0; body && block < body->blocks.count; block++) {
      if (block_terminator(body, block)->flags & FLAG_STAND_IN)
        return true;
    }
    if (lift_intrinsic_age(module, module->order.items[i]) == INTRINSIC_RETIRED)
      return true;
  }
  return false;
}

static void load_all(Module *module, Findings *findings) {
  if (!module_load_all_bodies(module, findings))
    guard_fail();
}

void lift_only_objc_calls(Module *module, Findings *findings) {
  module_prepare(module, findings); // it may add globals
  load_all(module, findings);
  lift_objc_runtime(module);
}

void lift_module(Module *module, Findings *findings) {
  ModuleTables *const tables = module->loader.state;
  module_prepare(module, findings);
  if (!tables->old_debug_info)
    tables->old_debug_info = ARENA_NEW(&module->arena, OldDebugInfo, 1);
  lift_module_debug_info(module, tables->old_debug_info);
  load_all(module, findings);
  if (tables->version == VERSION_ABSOLUTE_OPERANDS && !module->opaque_pointers && has_old_code(module))
    lift_old_code(module, false, findings);
  lift_stray_locations(module, findings);
  lift_functions(module);
  lift_objc_runtime(module);
}
