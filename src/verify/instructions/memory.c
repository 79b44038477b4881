// Allocating, loading and storing, and the atomic instructions.
#include "verify/code.h"

#define ORDERING_BIT(id) (1U << ORDERING_##id)

enum {
  RELEASING = ORDERING_BIT(RELEASE) | ORDERING_BIT(ACQ_REL),
  ACQUIRING = ORDERING_BIT(ACQUIRE) | ORDERING_BIT(ACQ_REL),
  TOO_WEAK_TO_UPDATE = ORDERING_BIT(NOT_ATOMIC) | ORDERING_BIT(UNORDERED),
  AMDGPU_STACK_SPACE = 5,
};

// Returns whether some release gives the type a size.
static bool expect_size(CodeState *code, const Inst *inst, TypeId type) {
  if (LIKELY(type_has(code, type, IS_PLAINLY_SIZED)))
    return true;
  const Releases unsized = lacks_size(code, type);
  refuse(code, RULE_UNSIZED, unsized, "`%s` needs a type that has a size, but %T has none",
         inst_keyword(inst), type);
  return unsized != ALL_RELEASES;
}

static void check_swifterror_slot(CodeState *code, const Inst *inst, ValueId count) {
  uint64_t number = 0;
  code->later_checks |= LATER_SWIFTERROR;
  if (!type_is_pointer(code->module, inst->element_type))
    refuse(code, RULE_SWIFTERROR, SINCE(15), "a `swifterror` alloca must hold a pointer, not %T",
           inst->element_type);
  else if (!constant_as_unsigned(code->module, count, &number) || number != 1)
    refuse(code, RULE_SWIFTERROR, SINCE(15), "a `swifterror` alloca must hold one pointer, not %V of them",
           count);
}

void refuse_physical_pointer(CodeState *code, const char *user) {
  refuse(code, RULE_MODULE_FLAG_REQUIRED, SINCE(23),
         "the module flag \"require-logical-pointer\" rules out `%s`", user);
}

void check_alloca(CodeState *code, const Inst *inst) {
  if (UNLIKELY(code->facts->has_logical_pointers))
    refuse_physical_pointer(code, "alloca");
  const ValueId count = inst_operands(code->body, inst)[0];
  check_old_alignment(code, inst->memory.align);
  if (inst->element_type == TY_X86_AMX)
    refuse(code, RULE_OPERAND_TYPE, ALL_RELEASES,
           "`alloca` cannot hold x86_amx, which lives only in registers");
  else if (expect_size(code, inst, inst->element_type) &&
           type_has(code, inst->element_type, HOLDS_NON_LOCAL_TARGET))
    refuse(code, RULE_TARGET_TYPE, bars_from_stack(code, inst->element_type),
           "%T is or holds a target type that cannot be on the stack", inst->element_type);
  if (expect_operand(code, "alloca", count, IS_INTEGER) && (inst->flags & FLAG_SWIFTERROR))
    check_swifterror_slot(code, inst, count);
  const uint32_t space = type_address_space(code->module, inst->type);
  if (code->facts->stack_is_private && space != AMDGPU_STACK_SPACE)
    refuse(code, RULE_ALLOCA, SINCE(21),
           "on this target an `alloca` needs `addrspace(5)`, not address space %u", space);
  if (space != code->layout->alloca_space)
    note_old_limit(code, SINCE(13), "an `alloca` outside the data layout's address space for them");
  if (space != code->layout->alloca_space)
    refuse(
        code, RULE_NOT_IN_BITCODE, EXCEPT(WITH_ALLOCA_SPACES),
        "bitcode before LLVM 15 cannot hold an `alloca` in address space %u, where the data layout says %u",
        space, code->layout->alloca_space);
}

static void check_ordering(CodeState *code, const char *user, uint32_t ordering, uint32_t forbidden) {
  if (forbidden >> ordering & 1)
    refuse(code, RULE_ATOMIC, ALL_RELEASES, "%s cannot be %s", user,
           ordering ? keyword_text(GROUP_ORDERING, ordering) : "without an ordering");
}

// `traits` are those that the type needs, and `vectors` the releases that take vectors of such types too.
static void check_atomic_type(CodeState *code, const Inst *inst, TypeId type, uint32_t traits,
                              Releases vectors) {
  const char *const user =
      inst->opcode == OP_ATOMICRMW ? keyword_text(GROUP_RMW, inst->operation) : inst_keyword(inst);
  const TypeId scalar = type_scalar(code->module, type);
  const bool only_moves = inst->opcode == OP_LOAD || inst->opcode == OP_STORE;
  const bool scalar_fits =
      type_has(code, scalar, traits) || (only_moves && type_is_byte(code->module, scalar));
  Releases refusal = scalar_fits ? NO_RELEASE : ALL_RELEASES;
  if (scalar_fits && type_is_vector(code->module, type))
    refusal = EXCEPT(vectors);
  refuse(code, RULE_ATOMIC, refusal, "an atomic `%s` needs %s, not %T", user, describe_type_traits(traits),
         type);
  const uint64_t bits = layout_of(code->layout, type).bits;
  if (bits < 8 || !is_power_of_two(bits))
    refuse(code, RULE_ATOMIC, EXCEPT(refusal),
           "an atomic `%s` needs 1, 2, 4 or another power of two of bytes, but %T has %U bits", user, type,
           bits);
}

static void check_address(CodeState *code, const Inst *inst, ValueId pointer, TypeId type) {
  if (!expect_operand(code, inst_keyword(inst), pointer, IS_POINTER) || code->module->opaque_pointers)
    return;
  expect_pointee(code, pointer, type, inst_keyword(inst));
  check_old_alignment(code, inst->memory.align);
}

void check_access(CodeState *code, const Inst *inst, ValueId pointer, TypeId type) {
  check_address(code, inst, pointer, type);
  if (!expect_size(code, inst, type) || LIKELY(!inst->memory.ordering))
    return;
  if (inst->opcode == OP_LOAD)
    check_ordering(code, "a `load`", inst->memory.ordering, RELEASING);
  else
    check_ordering(code, "a `store`", inst->memory.ordering, ACQUIRING);
  check_atomic_type(code, inst, type, IS_INTEGER | IS_FLOAT | IS_POINTER, WITH_VECTOR_LOADS_AND_STORES);
}

void check_fence(CodeState *code, const Inst *inst) {
  check_ordering(code, "a `fence`", inst->memory.ordering, TOO_WEAK_TO_UPDATE | ORDERING_BIT(MONOTONIC));
}

void check_cmpxchg(CodeState *code, const Inst *inst) {
  const ValueId *const operands = inst_operands(code->body, inst);
  const TypeId type = type_of(code, operands[1]);
  check_ordering(code, "a `cmpxchg`", inst->memory.ordering, TOO_WEAK_TO_UPDATE);
  check_ordering(code, "the failure of a `cmpxchg`", inst->memory.failure_ordering,
                 TOO_WEAK_TO_UPDATE | RELEASING);
  if (inst->memory.failure_ordering > inst->memory.ordering)
    note_old_limit(code, WITH_STRONG_FAILURES, "a `cmpxchg` whose failure has the stronger ordering");
  if (!expect_same_type(code, "cmpxchg", operands[1], operands[2]) &&
      types_differ(code, type, type_of(code, operands[2])) == ALL_RELEASES)
    return;
  check_address(code, inst, operands[0], type);
  check_atomic_type(code, inst, type, IS_INTEGER | IS_POINTER, NO_RELEASE);
}

static void check_elementwise(CodeState *code, const Inst *inst, TypeId type) {
  check_ordering(code, "an `elementwise` update", inst->memory.ordering, ORDERING_BIT(SEQ_CST));
  if (!type_is_vector(code->module, type))
    refuse(code, RULE_ATOMIC, ALL_RELEASES, "an `elementwise` update needs a vector, not %T", type);
}

void check_atomicrmw(CodeState *code, const Inst *inst) {
  const ValueId *const operands = inst_operands(code->body, inst);
  const TypeId type = type_of(code, operands[1]);
  check_ordering(code, "an `atomicrmw`", inst->memory.ordering, TOO_WEAK_TO_UPDATE);
  check_address(code, inst, operands[0], type);
  const Releases vectors = layout_of(code->layout, type).scalable ? NO_RELEASE : ALL_RELEASES;
  const bool is_elementwise = inst->flags & FLAG_ELEMENTWISE;
  if (is_elementwise)
    check_elementwise(code, inst, type);
  if (rmw_works_on_floats(inst->operation))
    check_atomic_type(code, inst, type, IS_FLOAT, vectors & WITH_VECTOR_RMW);
  else if (inst->operation != RMW_XCHG)
    check_atomic_type(code, inst, type, IS_INTEGER, vectors & WITH_INTEGER_VECTOR_RMW);
  else
    check_atomic_type(code, inst, type, IS_INTEGER | IS_FLOAT | IS_POINTER,
                      is_elementwise ? vectors : NO_RELEASE);
  if (inst->operation == RMW_XCHG && type_is_float(type))
    note_old_limit(code, WITH_FLOAT_EXCHANGE, "an atomic `xchg` of a floating-point number");
  if (inst->operation == RMW_XCHG && type_is_pointer(code->module, type))
    refuse(code, RULE_ATOMIC, EXCEPT(WITH_POINTER_EXCHANGE), "an atomic `xchg` needs a number, not %T", type);
}
