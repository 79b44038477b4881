// Finding a module's old intrinsics, and going through its code.
#include "lift/lifter.h"

#include "edit/fold.h"
#include "intrinsics/retired.h"
#include "lift/types.h"

static bool is_declared_intrinsic(const Module *module, GlobalId id) {
  const Global *const global = global_at(module, id);
  return global->kind == GLOBAL_FUNCTION && global_is_declaration(global) &&
         is_intrinsic_name(global_name(module, id)) && type_kind(module, global->value_type) == TYPE_FUNCTION;
}

static bool converts(const Module *module, TypeId old, TypeId modern) {
  const uint64_t bits = type_primitive_bits(module, old);
  return old == modern || (bits && bits == type_primitive_bits(module, modern)) ||
         (type_is_pointer(module, old) && type_is_pointer(module, modern));
}

// The type that LLVM 14 gives an x86 intrinsic, if casts lead there from the old one: MMX took vectors, for
// one.
static TypeId retyped_signature(const Module *module, GlobalId id) {
  const Intrinsics found = intrinsic_find(global_name(module, id));
  const Intrinsic *const intrinsic = intrinsic_in(&found, RELEASE_BASE);
  if (!intrinsic || (intrinsic->traits & INTRINSIC_OVERLOADED) ||
      !str_starts_with(intrinsic->name, STR("llvm.x86.")))
    return TY_NONE;
  const TypeId signature = intrinsic_type(module, intrinsic, &(Overloads){0});
  const Type *const modern = type_at(module, signature);
  const Type *const old = type_at(module, global_at(module, id)->value_type);
  bool fits = signature && old->member_count == modern->member_count &&
              old->member_count <= LIFT_MOST_ARGUMENTS && converts(module, old->element, modern->element);
  for (uint32_t i = 0; fits && i < old->member_count; i++)
    fits = converts(module, old->members[i], modern->members[i]);
  return fits ? signature : TY_NONE;
}

static bool has_no_counterpart(Str name) {
  static const char prefixes[][20] = {"llvm.convertf", "llvm.converts", "llvm.convertu", "llvm.eh.sjlj."};
  for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
    if (str_starts_with(name, str_of(prefixes[i])))
      return true;
  }
  return false;
}

static IntrinsicReadings readings_of(const Module *module, GlobalId id) {
  IntrinsicReadings readings;
  intrinsic_read(module, global_name(module, id), global_at(module, id)->value_type, &readings);
  return readings;
}

IntrinsicAge lift_intrinsic_age(const Module *module, GlobalId id) {
  if (!is_declared_intrinsic(module, id))
    return INTRINSIC_NOT_OLD;
  const IntrinsicReadings readings = readings_of(module, id);
  if (readings.understood & SINCE_BASE)
    return INTRINSIC_NOT_OLD;
  const Str name = global_name(module, id);
  const OldIntrinsic *const row = lift_find_later_intrinsic(module, name, global_at(module, id)->value_type);
  if (!row && str_is(name, "llvm.dbg.stoppoint"))
    return INTRINSIC_RETIRED;
  if (!row && retyped_signature(module, id))
    return str_starts_with(name, STR("llvm.x86.mmx.")) ? INTRINSIC_RETIRED : INTRINSIC_RETYPED;
  if (!row)
    return lift_c_function(name).size ? INTRINSIC_RETYPED : INTRINSIC_NOT_OLD;
  const bool is_same_call = (row->lifting == AS_INTRINSIC || row->lifting == AS_ROOT) &&
                            strlen(row->prototype) == strlen(row->modern_prototype);
  return (readings.mistyped & SINCE_BASE) && is_same_call ? INTRINSIC_RETYPED : INTRINSIC_RETIRED;
}

// Declarations.

static bool is_flat_struct(const Module *module, const Type *type) {
  bool is_flat = (type->flags & (TYPE_IDENTIFIED | TYPE_OPAQUE)) == TYPE_IDENTIFIED;
  for (uint32_t i = 0; is_flat && i < type->member_count; i++)
    is_flat = type_primitive_bits(module, type->members[i]);
  return is_flat;
}

// A struct was the same type whatever it was called, and the structs of intrinsics are now literal ones.
static void note_literal(Lifter *lifter, DenseMap *literals, TypeId id) {
  const Module *const module = lifter->module;
  const bool is_pointer = type_is_pointer(module, id);
  id = is_pointer ? type_at(module, id)->element : id;
  const Type *const type = type_at(module, id);
  findings_spend(lifter->findings, 1 + type->member_count);
  if (is_flat_struct(module, type) && !(is_pointer && type->member_count))
    *dense_slot(lifter->arena, literals, id) =
        type_struct(module, type->members, type->member_count, type->flags & TYPE_PACKED);
}

static void make_structs_literal(Lifter *lifter) {
  Module *const module = lifter->module;
  DenseMap literals = {0};
  for (uint32_t i = 0; i < module->order.count; i++) {
    const GlobalId id = module->order.items[i];
    if (!is_declared_intrinsic(module, id) || !releases_have(readings_of(module, id).mistyped, RELEASE_BASE))
      continue;
    const Type *const signature = type_at(module, global_at(module, id)->value_type);
    note_literal(lifter, &literals, signature->element);
    for (uint32_t k = 0; k < signature->member_count; k++)
      note_literal(lifter, &literals, signature->members[k]);
  }
  if (literals.capacity)
    lift_to_literal_structs(module, &literals);
}

// Where the module has the C function already, the intrinsic's users get that.
static void make_c_function(Lifter *lifter, GlobalId id, Str name, DenseMap *replacements) {
  Module *const module = lifter->module;
  const GlobalId existing = module_global_named(module, module_intern(module, name));
  if (existing)
    *dense_slot(lifter->arena, replacements, id) =
        fold_cast(module, OP_BITCAST, global_value(existing), global_at(module, id)->type);
  else
    module_rename_global(module, id, module_intern(module, name));
  Global *const function = global_at(module, existing ? existing : id);
  if (function->kind == GLOBAL_FUNCTION)
    lift_returns_twice(module, function, name);
}

static void give_plain_name(Lifter *lifter, GlobalId id, Str name) {
  const Str plain =
      lift_plain_name(lifter->findings, lifter->arena, name, global_at(lifter->module, id)->pos);
  module_rename_global(lifter->module, id, lift_free_global_name(lifter->module, plain, &(uint32_t){0}));
}

static void declare_replacement(Lifter *lifter, GlobalId id, const OldIntrinsic *row, TypeId retyped) {
  static const OldIntrinsic retyping = {.lifting = AS_RETYPED};
  Module *const module = lifter->module;
  OldDeclaration old = {.id = id, .name = global_name(module, id), .row = row ? row : &retyping};
  module_rename_global(module, id, STR_EMPTY);
  findings_spend(lifter->findings, lifter->declarations.count); // the runtime's declarations are a list
  old.replacement =
      row ? lift_declare_replacement(module, lifter->runtime, row, global_at(module, id)->value_type)
          : runtime_declare(module, lifter->runtime, old.name, retyped);
  ARRAY_PUSH(lifter->arena, &lifter->declarations, old);
  *dense_slot(lifter->arena, &lifter->places, id) = lifter->declarations.count;
}

// The verifier refuses these in text, but ir-dis would print them.
static void refuse_mistyped(const Lifter *lifter, GlobalId id) {
  if (!module_was_parsed(lifter->module))
    report(lifter->findings, RULE_NO_MODERN_FORM, ALL_RELEASES, site_of_global(lifter->module, id),
           "the intrinsic %G has no modern form with its old type, %T", id,
           global_at(lifter->module, id)->value_type);
}

static void replace_declarations(Lifter *lifter) {
  Module *const module = lifter->module;
  DenseMap replacements = {0};
  for (uint32_t i = 0; i < module->order.count; i++) {
    const GlobalId id = module->order.items[i];
    if (!is_declared_intrinsic(module, id))
      continue;
    const IntrinsicReadings readings = readings_of(module, id);
    if (releases_have(readings.understood, RELEASE_BASE))
      continue;
    const Str name = global_name(module, id);
    const OldIntrinsic *const row =
        lift_find_later_intrinsic(module, name, global_at(module, id)->value_type);
    const TypeId retyped = row ? TY_NONE : retyped_signature(module, id);
    if (row || retyped)
      declare_replacement(lifter, id, row, retyped);
    else if (lift_c_function(name).size)
      make_c_function(lifter, id, lift_c_function(name), &replacements);
    else if (has_no_counterpart(name))
      give_plain_name(lifter, id, name);
    else if (releases_have(readings.mistyped, RELEASE_BASE))
      refuse_mistyped(lifter, id);
  }
  replace_globals(module, &replacements);
}

// One that is invoked, or whose address is taken, stays as an ordinary function.
static void remove_old_intrinsics(Lifter *lifter) {
  GlobalIdArray candidates = {0};
  for (uint32_t i = 0; i < lifter->declarations.count; i++)
    ARRAY_PUSH(lifter->arena, &candidates, lifter->declarations.items[i].id);
  remove_unused_globals(lifter->module, &candidates);
  for (uint32_t i = 0; i < lifter->declarations.count; i++) {
    const OldDeclaration *const old = &lifter->declarations.items[i];
    if (!(global_at(lifter->module, old->id)->flags & GLOBAL_REMOVED))
      give_plain_name(lifter, old->id, old->name);
  }
}

// Code.

// The attachments go to the first new instruction that does the work.
static void replace_keeping_attachments(Rewriter *rewriter, const Inst *inst, uint32_t first_new,
                                        ValueId value) {
  uint32_t heir = first_new;
  while (heir < rewriter->work.insts.count &&
         opcode_class((Opcode)rewrite_inst(rewriter, heir)->opcode) == CLASS_CAST)
    heir++;
  const Attachments attachments = inst_attachments(rewriter->original, inst);
  for (uint32_t i = 0; i < attachments.count && heir < rewriter->work.insts.count; i++)
    rewrite_attach(rewriter, heir, attachments.items[i].kind, attachments.items[i].node);
  if (inst->type == TY_VOID)
    rewrite_drop(rewriter, inst_index(rewriter->original, inst));
  else
    rewrite_replace(rewriter, inst_index(rewriter->original, inst), value);
}

static ValueId lift_stand_in(Lifter *lifter, const Inst *inst) {
  Rewriter *const rewriter = &lifter->rewriter;
  if (inst->opcode == OP_UNREACHABLE) {
    lift_unwind(rewriter, lifter->runtime);
    return VALUE_NONE;
  }
  const ValueId last = inst_operands(rewriter->original, inst)[inst->operand_count - 1];
  if (inst->opcode == OP_ALLOCA && align_bytes(inst->memory.align) > MALLOC_ALIGNMENT)
    report(lifter->findings, RULE_DROPPED, ALL_RELEASES, site_at(inst->pos),
           "a `malloc` becomes a call, which asks for no alignment of %U", align_bytes(inst->memory.align));
  if (inst->opcode == OP_ALLOCA)
    return lift_malloc(rewriter, lifter->runtime, inst->element_type, last, rewrite_type(rewriter, last));
  lift_free(rewriter, lifter->runtime, last, rewrite_type(rewriter, last));
  return VALUE_NONE;
}

static void lift_inst(Lifter *lifter, const Inst *inst) {
  Rewriter *const rewriter = &lifter->rewriter;
  const OldDeclaration *const old = old_callee(lifter, inst);
  const bool is_stand_in = inst->flags & FLAG_STAND_IN;
  if (!is_stand_in && (!old || old->row->lifting >= AS_EXCEPTION))
    return;
  rewrite_before(rewriter, inst_index(rewriter->original, inst));
  const uint32_t first_new = rewriter->work.insts.count;
  const ValueId value =
      is_stand_in ? lift_stand_in(lifter, inst)
                  : lift_intrinsic_call(&(OldCall){rewriter, lifter->runtime, old->row, old->replacement,
                                                   type_at(lifter->module, inst->element_type),
                                                   call_arguments(rewriter->original, inst)});
  if (value || inst->type == TY_VOID)
    replace_keeping_attachments(rewriter, inst, first_new, value);
}

static void lift_body(Lifter *lifter, const Body *body, bool has_landing_pads) {
  rewrite_begin(&lifter->rewriter, body);
  if (!lift_exceptions(lifter) && !has_landing_pads)
    lift_landing_pads(&lifter->rewriter, lifter->runtime, NULL);
  for (uint32_t i = 0; i < body->insts.count; i++)
    lift_inst(lifter, &body->insts.items[i]);
  rewrite_finish(&lifter->rewriter);
}

void lift_old_code(Module *module, bool has_landing_pads, Findings *findings) {
  Scratch scratch;
  Lifter lifter = {.module = module, .findings = findings, .arena = scratch_open(&scratch)};
  lifter.rewriter = (Rewriter){.module = module, .arena = lifter.arena};
  make_structs_literal(&lifter);
  lifter.runtime = runtime_create(module);
  replace_declarations(&lifter);
  for (uint32_t i = 0; i < module->order.count; i++) {
    if (global_at(module, module->order.items[i])->body)
      lift_body(&lifter, global_at(module, module->order.items[i])->body, has_landing_pads);
  }
  runtime_admit(module, lifter.runtime);
  remove_old_intrinsics(&lifter);
  scratch_close(&scratch);
}
