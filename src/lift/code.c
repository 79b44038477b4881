// The code that stands in for malloc, free, unwind, the old invoke and the old variable arguments.
#include "edit/fold.h"
#include "lift/lift.h"

// Room for any target's va_list.
enum { VA_LIST_BYTES = 32, VA_LIST_ALIGNMENT = 8 };

static Opcode coercion(const Module *module, TypeId from, TypeId to) {
  if (type_is_pointer(module, from) && type_is_pointer(module, to))
    return type_address_space(module, from) == type_address_space(module, to) ? OP_BITCAST : OP_ADDRSPACECAST;
  if (type_is_pointer(module, from))
    return OP_PTRTOINT;
  if (type_is_pointer(module, to))
    return OP_INTTOPTR;
  return type_at(module, from)->size < type_at(module, to)->size ? OP_ZEXT : OP_TRUNC;
}

ValueId lift_coerce(Rewriter *rewriter, ValueId value, TypeId from, TypeId to) {
  if (from == to)
    return value;
  const Opcode opcode = coercion(rewriter->module, from, to);
  if (value_is_constant(value)) {
    const ValueId folded = fold_cast(rewriter->module, opcode, value, to);
    if (opcode != OP_ZEXT || constant_kind(rewriter->module, folded) != CONSTANT_EXPR)
      return folded;
  }
  return rewrite_cast(rewriter, opcode, value, to);
}

ValueId lift_call(Rewriter *rewriter, RuntimeDecl *callee, const ValueId *arguments, uint32_t count) {
  ValueId operands[1 + LIFT_MOST_ARGUMENTS] = {runtime_use(callee)};
  copy_bytes(operands + 1, arguments, count * sizeof(ValueId));
  const Inst call = {.opcode = OP_CALL,
                     .convention = global_at(rewriter->module, callee->global)->convention,
                     .type = type_at(rewriter->module, callee->type)->element,
                     .element_type = callee->type,
                     .call.argument_count = count};
  return rewrite_insert(rewriter, call, operands, 1 + count);
}

// The address of the element after `count` of them, which leaves the size to the target.
static ValueId size_of(const Module *module, TypeId element, ValueId count, TypeId size_type) {
  const TypeId pointer = type_pointer(module, element, 0);
  const Constant end = {
      .opcode = OP_GETELEMENTPTR, .type = pointer, .element_type = element, .operand_count = 2};
  const ValueId operands[] = {constant_zero(module, pointer), count};
  return fold_cast(module, OP_PTRTOINT, fold_or_make(module, &end, operands), size_type);
}

ValueId lift_malloc(Rewriter *rewriter, const RuntimeDecls *runtime, TypeId element, ValueId count,
                    TypeId count_type) {
  const Module *const module = rewriter->module;
  const Type *const signature = type_at(module, runtime->malloc->type);
  const TypeId size_type = signature->members[0];
  const ValueId one = constant_int(module, size_type, 1);
  ValueId size = count ? lift_coerce(rewriter, count, count_type, size_type) : one;
  if (element != TY_I8 && value_is_constant(size))
    size = size_of(module, element, size, size_type);
  else if (element != TY_I8)
    size = rewrite_emit(rewriter, OP_MUL, size_type,
                        (const ValueId[]){size, size_of(module, element, one, size_type)}, 2);
  const ValueId memory = lift_call(rewriter, runtime->malloc, &size, 1);
  return lift_coerce(rewriter, memory, signature->element, type_pointer(module, element, 0));
}

void lift_free(Rewriter *rewriter, const RuntimeDecls *runtime, ValueId pointer, TypeId type) {
  pointer = lift_coerce(rewriter, pointer, type, type_byte_pointer(rewriter->module));
  lift_call(rewriter, runtime->free, &pointer, 1);
}

static ValueId as_bytes(const Module *module, RuntimeDecl *decl) {
  return fold_cast(module, OP_BITCAST, runtime_use(decl), type_byte_pointer(module));
}

void lift_unwind(Rewriter *rewriter, const RuntimeDecls *runtime) {
  const Module *const module = rewriter->module;
  const ValueId arguments[] = {as_bytes(module, runtime->exception), as_bytes(module, runtime->stop),
                               constant_zero(module, type_byte_pointer(module))};
  lift_call(rewriter, runtime->forced_unwind, arguments, COUNT_OF(arguments));
  rewrite_emit(rewriter, OP_UNREACHABLE, TY_VOID, NULL, 0);
}

// Landing pads.

// What became of the unwind edge that leaves a block.
typedef struct Detour {
  ValueId target;
  ValueId pad;
  uint32_t last_phi; // plus one; if the normal edge has the same target, a phi has an entry for each
} Detour;

static bool is_landing_pad(const Rewriter *rewriter, ValueId block) {
  uint32_t inst = rewrite_first(rewriter, block);
  while (rewrite_inst(rewriter, inst)->opcode == OP_PHI)
    inst = rewriter->links.items[inst].next;
  return rewrite_inst(rewriter, inst)->opcode == OP_LANDINGPAD;
}

static ValueId *unwind_operand(const Rewriter *rewriter, uint32_t invoke) {
  const Inst *const inst = rewrite_inst(rewriter, invoke);
  return call_arguments(&rewriter->work, inst) + inst->call.argument_count + 1;
}

static Detour add_pad(Rewriter *rewriter, uint32_t invoke, const PadEmitter *emitter) {
  rewrite_before(rewriter, invoke);
  const ValueId target = *unwind_operand(rewriter, invoke);
  const ValueId pad = rewrite_new_block(rewriter);
  rewrite_at_end(rewriter, pad);
  if (emitter)
    emitter->emit(emitter->context, target);
  else
    rewrite_insert(
        rewriter,
        (Inst){.opcode = OP_LANDINGPAD, .flags = FLAG_CLEANUP, .type = lift_pad_type(rewriter->module)}, NULL,
        0);
  rewrite_emit(rewriter, OP_BR, TY_VOID, &target, 1);
  *unwind_operand(rewriter, invoke) = pad;
  return (Detour){.target = target, .pad = pad};
}

static void follow_detours(const Rewriter *rewriter, ValueId block, Detour *detours, uint32_t count) {
  for (uint32_t i = rewrite_first(rewriter, block); rewrite_inst(rewriter, i)->opcode == OP_PHI;
       i = rewriter->links.items[i].next) {
    ValueId *const operands = inst_operands(&rewriter->work, rewrite_inst(rewriter, i));
    for (uint32_t k = 1; k < rewrite_inst(rewriter, i)->operand_count; k += 2) {
      Detour *const detour = value_index(operands[k]) < count ? &detours[value_index(operands[k])] : NULL;
      if (detour && detour->target == block && detour->last_phi != i + 1) {
        detour->last_phi = i + 1;
        operands[k] = detour->pad;
      }
    }
  }
}

void lift_landing_pads(Rewriter *rewriter, const RuntimeDecls *runtime, const PadEmitter *emitter) {
  const uint32_t count = rewriter->block_ends.count;
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  Detour *const detours = ARENA_NEW(arena, Detour, count);
  bool *const lands = ARENA_NEW(arena, bool, count);
  for (uint32_t block = 0; block < count; block++)
    lands[block] = is_landing_pad(rewriter, value_make(VALUE_BLOCK, block));
  for (uint32_t block = 0; block < count; block++) {
    const uint32_t last = rewrite_last(rewriter, value_make(VALUE_BLOCK, block));
    if (rewrite_inst(rewriter, last)->opcode == OP_INVOKE &&
        !lands[value_index(*unwind_operand(rewriter, last))])
      detours[block] = add_pad(rewriter, last, emitter);
  }
  for (uint32_t block = 0; block < count; block++)
    follow_detours(rewriter, value_make(VALUE_BLOCK, block), detours, count);
  Global *const function = global_at(rewriter->module, rewriter->work.function);
  if (rewriter->block_ends.count > count && !function->personality)
    function->personality = runtime_use(runtime->personality);
  scratch_close(&scratch);
}

// Variable arguments.

// Not in the entry block: in a loop, the list of an earlier round may still be in use.
static ValueId new_list(Rewriter *rewriter) {
  const Inst space = {.opcode = OP_ALLOCA,
                      .type = type_byte_pointer(rewriter->module),
                      .element_type = TY_I8,
                      .memory.align = align_of_bytes(VA_LIST_ALIGNMENT)};
  return rewrite_insert(rewriter, space,
                        (const ValueId[]){constant_int(rewriter->module, TY_I32, VA_LIST_BYTES)}, 1);
}

ValueId lift_va_start(Rewriter *rewriter, const RuntimeDecls *runtime) {
  const ValueId list = new_list(rewriter);
  lift_call(rewriter, runtime->list_start, &list, 1);
  return list;
}

ValueId lift_va_copy(Rewriter *rewriter, const RuntimeDecls *runtime, ValueId list) {
  const ValueId copy = new_list(rewriter);
  lift_call(rewriter, runtime->list_copy, (const ValueId[]){copy, list}, 2);
  return copy;
}
