// The records of instructions, apart from calls and those that touch memory.
#include "bitcode/read/old_forms.h"
#include "bitcode/read/operands.h"

#include "diag/index_faults.h"
#include "ir/typing.h"

static inline void take_flags(Decoder *d, Inst *inst) {
  const uint64_t field = take_optional(d);
  inst->flags = field ? decode_flags(d, (Opcode)inst->opcode, field) : 0;
}

static void unary(Decoder *d, Inst *inst) {
  inst->type = add_typed_value(d);
  inst->opcode = (uint8_t)decode_opcode(d, CLASS_UNARY, take(d));
  take_flags(d, inst);
}

static void binary(Decoder *d, Inst *inst) {
  inst->type = add_typed_value(d);
  add_value(d, inst->type);
  inst->opcode = (uint8_t)decode_binary_opcode(d, inst->type, take(d));
  take_flags(d, inst);
}

static void cast(Decoder *d, Inst *inst) {
  const TypeId source = add_typed_value(d);
  inst->type = take_value_type(d);
  inst->opcode = (uint8_t)decode_opcode(d, CLASS_CAST, take(d));
  take_flags(d, inst);
  if (inst->opcode == OP_BITCAST)
    lift_bitcast(d, inst, source);
}

TypeId take_comparison(Decoder *d, Inst *inst) {
  const TypeId compared = add_typed_value(d);
  add_value(d, compared);
  const uint64_t predicate = take(d);
  inst->opcode = (uint8_t)decode_predicate(d, predicate);
  inst->predicate = (uint8_t)predicate;
  inst->type = compare_result_type(d->module, compared);
  return compared;
}

static void compare(Decoder *d, Inst *inst) {
  take_comparison(d, inst);
  take_flags(d, inst);
}

static void gep(Decoder *d, Inst *inst) {
  inst->opcode = OP_GETELEMENTPTR;
  if (LIKELY(d->in.code == FUNCTION_CODE_GEP)) {
    take_flags(d, inst);
    inst->element_type = take_type(d);
  } else if (d->in.code == FUNCTION_CODE_INBOUNDS_GEP_OLD) {
    inst->flags = FLAG_INBOUNDS;
  }
  d->types.count = 0;
  do
    ARRAY_PUSH(d->arena, &d->types, add_typed_value(d));
  while (fields_left(d));
  if (UNLIKELY(!inst->element_type))
    inst->element_type = check_pointee(d, type_scalar(d->module, d->types.items[0]));
  inst->type = gep_result_type(d->module, inst->element_type, inst_operands(d->body, inst), d->types.items,
                               d->types.count);
  if (UNLIKELY(!inst->type))
    fail_in_gep(d->in.findings, d->in.pos, inst->element_type, inst_operands(d->body, inst), d->types.items,
                d->types.count);
}

static void select_value(Decoder *d, Inst *inst) {
  inst->opcode = OP_SELECT;
  body_add_operand(d->body, VALUE_NONE); // the condition comes last in the record
  inst->type = add_typed_value(d);
  add_value(d, inst->type);
  const ValueId condition =
      d->in.code == FUNCTION_CODE_SELECT ? take_typed_value(d).id : take_value(d, TY_I1);
  inst_operands(d->body, inst)[0] = condition;
  take_flags(d, inst);
}

static void phi(Decoder *d, Inst *inst) {
  inst->opcode = OP_PHI;
  inst->type = take_value_type(d);
  while (fields_left(d) >= 2) {
    const uint64_t field = d->tables->version ? (uint64_t)sign_from_low_bit(take(d)) : take(d);
    body_add_operand(d->body, value_of_type(d, operand_number(d, field), inst->type));
    add_block(d);
  }
  take_flags(d, inst);
}

static void freeze(Decoder *d, Inst *inst) {
  inst->opcode = OP_FREEZE;
  inst->type = add_typed_value(d);
}

static void next_argument(Decoder *d, Inst *inst) {
  inst->opcode = OP_VA_ARG;
  add_value(d, take_value_type(d));
  inst->type = take_value_type(d);
}

// Vectors and aggregates.

static void extract_element(Decoder *d, Inst *inst) {
  inst->opcode = OP_EXTRACTELEMENT;
  inst->type = check_vector_element(d, add_typed_value(d));
  add_typed_value(d);
}

static void insert_element(Decoder *d, Inst *inst) {
  inst->opcode = OP_INSERTELEMENT;
  inst->type = add_typed_value(d);
  add_value(d, check_vector_element(d, inst->type));
  add_typed_value(d);
}

static void shuffle(Decoder *d, Inst *inst) {
  inst->opcode = OP_SHUFFLEVECTOR;
  const TypeId source = add_typed_value(d);
  add_value(d, source);
  const TypeId mask = add_typed_value(d);
  check_type(d, check_vector_element(d, mask), TY_I32);
  inst->type = type_shaped_like(d->module, mask, check_vector_element(d, source));
}

// Returns the type that they select.
static TypeId add_indices(Decoder *d, TypeId aggregate) {
  const uint32_t first = d->body->operands.count;
  do
    body_add_operand(d->body,
                     value_make(VALUE_LITERAL, check_index(d, take(d), VALUE_INDEX_LIMIT, "element")));
  while (fields_left(d));
  const TypeId type =
      extracted_type(d->module, aggregate, d->body->operands.items + first, d->body->operands.count - first);
  if (!type)
    fail_in_indices(d->in.findings, d->in.pos, aggregate);
  return type;
}

static void extract_value(Decoder *d, Inst *inst) {
  inst->opcode = OP_EXTRACTVALUE;
  inst->type = add_indices(d, add_typed_value(d));
}

static void insert_value(Decoder *d, Inst *inst) {
  inst->opcode = OP_INSERTVALUE;
  inst->type = add_typed_value(d);
  const TypeId inserted = add_typed_value(d);
  check_type(d, inserted, add_indices(d, inst->type));
}

// Branches.

static void ret(Decoder *d, Inst *inst) {
  inst->opcode = OP_RET;
  if (fields_left(d))
    add_typed_value(d);
}

static void branch(Decoder *d, Inst *inst) {
  inst->opcode = OP_BR;
  const ValueId first = take_block(d);
  if (!fields_left(d)) {
    body_add_operand(d->body, first);
    return;
  }
  const ValueId second = take_block(d);
  add_value(d, TY_I1);
  body_add_operand(d->body, first);
  body_add_operand(d->body, second);
}

static void switch_cases(Decoder *d, Inst *inst) {
  inst->opcode = OP_SWITCH;
  if (UNLIKELY(is_switch_with_ranges(d))) {
    decode_switch_with_ranges(d);
    return;
  }
  const TypeId type = take_value_type(d);
  add_value(d, type);
  add_block(d);
  while (fields_left(d)) {
    const TypedValue value = defined_value(d, take(d));
    check_type(d, value.type, type);
    const ConstantKind kind = constant_kind(d->module, value.id);
    if (kind != CONSTANT_INT && kind != CONSTANT_EXPR) // the verifier sees what that comes to
      bits_fail(&d->in, "a case of a `switch` is no integer constant");
    body_add_operand(d->body, value.id);
    add_block(d);
  }
}

static void indirect_branch(Decoder *d, Inst *inst) {
  inst->opcode = OP_INDIRECTBR;
  add_value(d, take_value_type(d));
  while (fields_left(d))
    add_block(d);
}

// Exception handling.

static void resume(Decoder *d, Inst *inst) {
  inst->opcode = OP_RESUME;
  add_typed_value(d);
}

static void landing_pad(Decoder *d, Inst *inst) {
  inst->opcode = OP_LANDINGPAD;
  inst->type = take_value_type(d);
  if (d->in.code == FUNCTION_CODE_LANDINGPAD_OLD)
    lift_personality(d, take_typed_value(d).id);
  inst->flags = take(d) ? FLAG_CLEANUP : 0;
  for (uint64_t count = take(d); count; count--) {
    const uint64_t clause = take(d);
    const TypeId type = add_typed_value(d);
    if (clause != (type_kind(d->module, type) == TYPE_ARRAY ? CLAUSE_FILTER : CLAUSE_CATCH))
      bits_fail(&d->in, "a clause of kind %U cannot have the type %T", clause, type);
  }
}

static void leave_pad(Decoder *d, Inst *inst, Opcode opcode) {
  inst->opcode = (uint8_t)opcode;
  add_value(d, TY_TOKEN);
  if (opcode == OP_CATCHRET || fields_left(d))
    add_block(d);
}

static void pad(Decoder *d, Inst *inst, Opcode opcode) {
  inst->opcode = (uint8_t)opcode;
  inst->type = TY_TOKEN;
  add_value(d, TY_TOKEN);
  for (uint64_t count = take(d); count; count--)
    add_typed_value(d);
}

static void catch_switch(Decoder *d, Inst *inst) {
  inst->opcode = OP_CATCHSWITCH;
  inst->type = TY_TOKEN;
  add_value(d, TY_TOKEN);
  for (uint64_t count = take(d); count; count--)
    add_block(d);
  if (fields_left(d)) {
    inst->flags = FLAG_UNWINDS;
    add_block(d);
  }
}

void decode_instruction(Decoder *d, Inst *inst) {
  switch (d->in.code) {
  case FUNCTION_CODE_UNARY: unary(d, inst); break;
  case FUNCTION_CODE_BINARY: binary(d, inst); break;
  case FUNCTION_CODE_CAST: cast(d, inst); break;
  case FUNCTION_CODE_COMPARE:
  case FUNCTION_CODE_COMPARE_OLD: compare(d, inst); break;
  case FUNCTION_CODE_GEP:
  case FUNCTION_CODE_GEP_OLD:
  case FUNCTION_CODE_INBOUNDS_GEP_OLD: gep(d, inst); break;
  case FUNCTION_CODE_SELECT:
  case FUNCTION_CODE_SELECT_OLD: select_value(d, inst); break;
  case FUNCTION_CODE_PHI: phi(d, inst); break;
  case FUNCTION_CODE_FREEZE: freeze(d, inst); break;
  case FUNCTION_CODE_VA_ARG: next_argument(d, inst); break;
  case FUNCTION_CODE_EXTRACT_ELEMENT: extract_element(d, inst); break;
  case FUNCTION_CODE_INSERT_ELEMENT: insert_element(d, inst); break;
  case FUNCTION_CODE_SHUFFLE: shuffle(d, inst); break;
  case FUNCTION_CODE_EXTRACT_VALUE: extract_value(d, inst); break;
  case FUNCTION_CODE_INSERT_VALUE: insert_value(d, inst); break;
  case FUNCTION_CODE_RET: ret(d, inst); break;
  case FUNCTION_CODE_BR: branch(d, inst); break;
  case FUNCTION_CODE_SWITCH: switch_cases(d, inst); break;
  case FUNCTION_CODE_INDIRECTBR: indirect_branch(d, inst); break;
  case FUNCTION_CODE_UNREACHABLE: inst->opcode = OP_UNREACHABLE; break;
  case FUNCTION_CODE_UNWIND_OLD: decode_unwind(d, inst); break;
  case FUNCTION_CODE_RESUME: resume(d, inst); break;
  case FUNCTION_CODE_LANDINGPAD:
  case FUNCTION_CODE_LANDINGPAD_OLD: landing_pad(d, inst); break;
  case FUNCTION_CODE_CLEANUPRET: leave_pad(d, inst, OP_CLEANUPRET); break;
  case FUNCTION_CODE_CATCHRET: leave_pad(d, inst, OP_CATCHRET); break;
  case FUNCTION_CODE_CATCHPAD: pad(d, inst, OP_CATCHPAD); break;
  case FUNCTION_CODE_CLEANUPPAD: pad(d, inst, OP_CLEANUPPAD); break;
  case FUNCTION_CODE_CATCHSWITCH: catch_switch(d, inst); break;
  case FUNCTION_CODE_CALL: decode_call(d, inst); break;
  case FUNCTION_CODE_INVOKE: decode_invoke(d, inst); break;
  case FUNCTION_CODE_CALLBR: decode_callbr(d, inst); break;
  case FUNCTION_CODE_ALLOCA: decode_alloca(d, inst); break;
  case FUNCTION_CODE_LOAD:
  case FUNCTION_CODE_ATOMIC_LOAD: decode_load(d, inst); break;
  case FUNCTION_CODE_STORE:
  case FUNCTION_CODE_STORE_OLD:
  case FUNCTION_CODE_ATOMIC_STORE:
  case FUNCTION_CODE_ATOMIC_STORE_OLD: decode_store(d, inst); break;
  case FUNCTION_CODE_FENCE: decode_fence(d, inst); break;
  case FUNCTION_CODE_CMPXCHG:
  case FUNCTION_CODE_CMPXCHG_OLD: decode_cmpxchg(d, inst); break;
  case FUNCTION_CODE_ATOMICRMW:
  case FUNCTION_CODE_ATOMICRMW_OLD: decode_atomicrmw(d, inst); break;
  default: fail_unknown_record(d);
  }
}
