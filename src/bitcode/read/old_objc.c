// Before LLVM 8, Objective-C's reference counting called its runtime by name. The optimiser now knows those
// calls only as intrinsics, and the marker that tells such code apart only as a module flag.
#include "bitcode/read/old_forms.h"
#include "edit/declare.h"

#include "analysis/used_globals.h"
#include "edit/fold.h"
#include "intrinsics/intrinsic.h"

#define USE_NAME STR("clang.arc.use")
#define MARKER_NAME STR("clang.arc.retainAutoreleasedReturnValueMarker")

// Each follows "objc_", and with dots for underscores follows "llvm.objc.". LLVM declares them in this order.
static const char runtime_functions[] =
    "autorelease autoreleasePoolPop autoreleasePoolPush autoreleaseReturnValue copyWeak destroyWeak initWeak "
    "loadWeak loadWeakRetained moveWeak release retain retainAutorelease retainAutoreleaseReturnValue "
    "retainAutoreleasedReturnValue retainBlock storeStrong storeWeak unsafeClaimAutoreleasedReturnValue "
    "retainedObject unretainedObject unretainedPointer retain_autorelease sync_enter sync_exit "
    "arc_annotation_topdown_bbstart arc_annotation_topdown_bbend arc_annotation_bottomup_bbstart "
    "arc_annotation_bottomup_bbend";

typedef struct ObjcLifter {
  Module *module;
  Arena *arena;
  Rewriter rewriter;
  DenseMap intrinsics; // by the GlobalId of the function that each stands for
  bool found;
} ObjcLifter;

static bool lift_marker(Module *module, Arena *arena) {
  const NamedMetadata *const named = module_find_named_metadata(module, MARKER_NAME);
  const Node *const node = named && named->nodes.count ? md_node(module, NULL, named->nodes.items[0]) : NULL;
  if (!node || node->kind != NODE_TUPLE || !md_is_string(node_operand(node, 0)))
    return false;
  const Str old_text = md_text(module, node_operand(node, 0));
  char *const text = arena_copy(arena, old_text.data, old_text.size);
  char *const sign = memchr(text, '#', old_text.size);
  if (sign)
    *sign = ';';
  const MdId marker = md_string(module_intern(module, (Str){text, old_text.size}));
  module_remove_named_metadata(module, named);
  lift_add_flag(module, BEHAVIOUR_ERROR, MARKER_NAME, marker, node->pos);
  return true;
}

static void declare_intrinsic(ObjcLifter *lifter, const char *prefix, Str stem) {
  Module *const module = lifter->module;
  Buffer name = {.arena = lifter->arena};
  put_text(&name, prefix);
  put_str(&name, stem);
  const GlobalId old = module_lookup_global(module, buffer_str(&name));
  if (global_at(module, old)->kind != GLOBAL_FUNCTION)
    return;
  name.size = 0;
  put_text(&name, "llvm.objc.");
  for (size_t i = 0; i < stem.size; i++)
    put_char(&name, stem.data[i] == '_' ? (char)'.' : stem.data[i]);
  const Intrinsics found = intrinsic_find(buffer_str(&name));
  const TypeId type = intrinsic_type(module, intrinsic_in(&found, RELEASE_BASE), &(Overloads){0});
  const AttrSetId set = attr_set_make(module, &(Attr){.kind = ATTR_NOUNWIND, .number = 0}, 1);
  const GlobalId intrinsic =
      module_declare_function(module, buffer_str(&name), type, attr_list_make(module, &set, 1));
  if (global_at(module, intrinsic)->kind == GLOBAL_FUNCTION &&
      global_at(module, intrinsic)->value_type == type)
    *dense_slot(lifter->arena, &lifter->intrinsics, old) = intrinsic;
  lifter->found = true;
}

static bool can_cast(const Module *module, TypeId from, TypeId to) {
  return from == to || (type_is_pointer(module, from) && type_is_pointer(module, to) &&
                        type_address_space(module, from) == type_address_space(module, to));
}

static bool call_fits(const Module *module, const Body *body, const Inst *call, const Type *signature) {
  const uint32_t count = call->call.argument_count;
  bool fits = can_cast(module, signature->element, call->type) &&
              (count == signature->member_count || (signature->flags & TYPE_VARIADIC));
  for (uint32_t i = 0; fits && i < min_u32(count, signature->member_count); i++)
    fits = can_cast(module, value_type(module, body, call_arguments(body, call)[i]), signature->members[i]);
  return fits;
}

static ValueId cast_to(Rewriter *rewriter, ValueId value, TypeId type) {
  if (rewrite_type(rewriter, value) == type)
    return value;
  return value_is_constant(value) ? fold_cast(rewriter->module, OP_BITCAST, value, type)
                                  : rewrite_cast(rewriter, OP_BITCAST, value, type);
}

static void lift_runtime_call(ObjcLifter *lifter, const Body *body, const Inst *call, GlobalId intrinsic) {
  Rewriter *const rewriter = &lifter->rewriter;
  const Type *const signature = type_at(lifter->module, global_at(lifter->module, intrinsic)->value_type);
  if (!call_fits(lifter->module, body, call, signature))
    return;
  if (!rewriter->original)
    rewrite_begin(rewriter, body);
  rewrite_before(rewriter, inst_index(body, call));
  const uint32_t count = call->call.argument_count;
  ValueId *const arguments = arena_copy(lifter->arena, call_arguments(body, call), count * sizeof(ValueId));
  for (uint32_t i = 0; i < min_u32(count, signature->member_count); i++)
    arguments[i] = cast_to(rewriter, arguments[i], signature->members[i]);
  const ValueId lifted = rewrite_call(rewriter, intrinsic, arguments, count);
  rewrite_inst(rewriter, value_index(lifted))->tail = call->tail;
  rewrite_inst(rewriter, value_index(lifted))->name = call->name;
  rewrite_inst(rewriter, inst_index(body, call))->name = NAME_NONE;
  rewrite_replace(rewriter, inst_index(body, call), cast_to(rewriter, lifted, call->type));
}

static void lift_runtime_calls(ObjcLifter *lifter, const Body *body) {
  for (const Inst *inst = body->insts.items; inst < body->insts.items + body->insts.count; inst++) {
    const GlobalId callee = inst->opcode == OP_CALL ? value_global(call_callee(body, inst)) : GLOBAL_NONE;
    const GlobalId intrinsic = (GlobalId)dense_get(&lifter->intrinsics, callee);
    if (intrinsic)
      lift_runtime_call(lifter, body, inst, intrinsic);
  }
  if (lifter->rewriter.original)
    rewrite_finish(&lifter->rewriter);
}

static void drop_unused_functions(const ObjcLifter *lifter) {
  Module *const module = lifter->module;
  const bool *const used = find_used_globals(module, lifter->arena);
  for (uint32_t id = 0; id < module->globals.count; id++) {
    Global *const global = global_at(module, (GlobalId)id);
    if (dense_get(&lifter->intrinsics, id) && !used[id] && !global->body)
      global->flags |= GLOBAL_REMOVED;
  }
  module_sweep_globals(module);
}

bool has_old_objc_calls(const Module *module) { return module_lookup_global(module, USE_NAME); }

void lift_objc_runtime(Module *module) {
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  ObjcLifter lifter = {.module = module, .arena = arena, .rewriter = {.module = module, .arena = arena}};
  declare_intrinsic(&lifter, "", USE_NAME);
  for (Str rest = lift_marker(module, arena) ? str_of(runtime_functions) : STR(""); rest.size;)
    declare_intrinsic(&lifter, "objc_", str_split(&rest, ' '));
  for (uint32_t i = 0; lifter.found && i < module->order.count; i++) {
    if (global_at(module, module->order.items[i])->body)
      lift_runtime_calls(&lifter, global_at(module, module->order.items[i])->body);
  }
  if (lifter.found)
    drop_unused_functions(&lifter);
  scratch_close(&scratch);
}
