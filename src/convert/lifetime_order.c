// LLVM 22 upgrades a lifetime marker that has a size as it loads a module, and appends two declarations: a
// stray `.i64` one and the one that the calls get. Its parser appends them together, but its bitcode reader
// adds the second only on reaching a call. The reader does append a misspelt intrinsic at once, under its
// right name, so an unused misspelt declaration after the old one makes it list them as the parser does.
#include "convert/convert.h"

#include "analysis/pointer_base.h"
#include "edit/rewrite.h"

enum { MARKED_POINTER = 1, SIZED_MARKER_PARAMS = 2 };

static bool is_sized_marker(const Module *module, GlobalId id) {
  const Global *const global = global_at(module, id);
  const Str name = global_name(module, id);
  return global->kind == GLOBAL_FUNCTION &&
         (str_starts_with(name, STR("llvm.lifetime.start")) ||
          str_starts_with(name, STR("llvm.lifetime.end"))) &&
         type_at(module, global->value_type)->member_count == SIZED_MARKER_PARAMS;
}

static bool has_sized_marker(const Module *module) {
  for (uint32_t i = 0; i < module->order.count; i++) {
    if (is_sized_marker(module, module->order.items[i]))
      return true;
  }
  return false;
}

// Maps each marker to the type of the last alloca that it marks. LLVM drops its other calls.
static void note_marked_types(const Module *module, const Body *body, Arena *arena, DenseMap *types) {
  for (const Inst *inst = body->insts.items; inst < body->insts.items + body->insts.count; inst++) {
    if (inst->opcode != OP_CALL || inst->call.argument_count != SIZED_MARKER_PARAMS)
      continue;
    const GlobalId callee = value_global(call_callee(body, inst));
    if (!callee || !is_sized_marker(module, callee))
      continue;
    const Inst *const origin =
        value_inst(body, strip_casts(module, body, call_arguments(body, inst)[MARKED_POINTER]));
    if (origin && origin->opcode == OP_ALLOCA)
      *dense_slot(arena, types, callee) = origin->type;
  }
}

// Appends it to the module, unless its name is taken.
static void declare_successor(Module *module, Arena *arena, GlobalId marker, TypeId pointer) {
  Buffer name = {.arena = arena};
  put_str(&name, global_name(module, marker));
  put_text(&name, ".unsized");
  module_declare_function(module, buffer_str(&name), type_function(module, TY_VOID, &pointer, 1, false),
                          ATTR_LIST_EMPTY);
}

GlobalId convert_pin_lifetime_order(Module *module) {
  const GlobalId first_added = (GlobalId)module->globals.count;
  if (module->format != FORMAT_TEXT || !releases_have(WITH_UNSIZED_LIFETIMES, module->release) ||
      !has_sized_marker(module))
    return first_added;
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  DenseMap types = {0};
  const uint32_t count = module->order.count;
  const GlobalId *const order = arena_copy(arena, module->order.items, count * sizeof *order);
  for (uint32_t i = 0; i < count; i++) {
    if (global_at(module, order[i])->body)
      note_marked_types(module, global_at(module, order[i])->body, arena, &types);
  }
  module->order.count = 0;
  for (uint32_t i = 0; i < count; i++) {
    ARRAY_PUSH(&module->arena, &module->order, order[i]);
    if (dense_get(&types, order[i]))
      declare_successor(module, arena, order[i], (TypeId)dense_get(&types, order[i]));
  }
  scratch_close(&scratch);
  return first_added;
}

void convert_unpin_lifetime_order(Module *module, GlobalId first_added) {
  for (uint32_t id = first_added; id < module->globals.count; id++)
    global_at(module, (GlobalId)id)->flags |= GLOBAL_REMOVED;
  module_sweep_globals(module);
}
