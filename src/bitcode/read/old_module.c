// What LLVM changes in a whole module once it has read bitcode from before LLVM 14. Left out is what it also
// does to text and to modern bitcode, and so does for itself on loading ours, such as upgrading intrinsics.
#include "bitcode/read/old_debug_info.h"
#include "bitcode/read/old_forms.h"

void lift_module(Module *module, Findings *findings) {
  ModuleTables *const tables = module->loader.state;
  module_prepare(module, findings);
  if (!tables->old_debug_info)
    tables->old_debug_info = ARENA_NEW(&module->arena, OldDebugInfo, 1);
  lift_module_debug_info(module, tables->old_debug_info);
  if (!module_load_bodies(module, module->order.items, module->order.count, findings))
    guard_fail();
  lift_functions(module);
  for (uint32_t i = 0; i < module->order.count; i++)
    lift_structor_list(module, global_at(module, module->order.items[i]));
  lift_objc_runtime(module);
}
