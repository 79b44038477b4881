// Writes instructions.
#include "bitcode/write/encoder.h"

uint32_t encode_flags(const Encoder *encoder, Opcode opcode, uint32_t flags) {
  if (opcode == OP_GETELEMENTPTR) {
    const uint32_t field = (flags & FLAG_INBOUNDS ? GEP_IS_INBOUNDS : 0U) |
                           (flags & (FLAG_INBOUNDS | FLAG_NUSW) ? GEP_IS_NUSW : 0U) |
                           (flags & FLAG_NUW ? GEP_IS_NUW : 0U);
    return writes_for(encoder, WITH_GEP_FLAGS) ? field : field & GEP_IS_INBOUNDS;
  }
  if (opcode == OP_UITOFP)
    return encode_flags(encoder, OP_SITOFP, flags & FLAGS_FAST) << 1 | ((flags & FLAG_NNEG) != 0);
  uint32_t field = 0;
  for (flags &= FLAGS_WITH_KEYWORD; flags; flags &= flags - 1)
    field |= 1U << flag_info[lowest_bit(flags)].code;
  return field;
}

static inline void add_flags_if_any(Encoder *encoder, const Inst *inst) {
  if (inst->flags & FLAGS_WITH_KEYWORD)
    add_field(&encoder->out, encode_flags(encoder, (Opcode)inst->opcode, inst->flags));
}

static inline void add_flag(Encoder *encoder, const Inst *inst, InstFlag flag) {
  add_field(&encoder->out, (inst->flags & flag) != 0);
}

// Operands.

static COLD void add_type_of_later(Encoder *encoder, ValueId value) { add_type_of(encoder, value); }

static inline uint32_t number_of(const Encoder *encoder, ValueId value) {
  return *number_slot(&encoder->numbers, value) - value_is_metadata(value);
}

// As a distance back, which wraps around in 32 bits for a value that lies ahead.
static inline uint32_t distance_to(const Encoder *encoder, ValueId value) {
  return encoder->next_value - number_of(encoder, value);
}

static inline void add_value(Encoder *encoder, ValueId value) {
  add_field(&encoder->out, distance_to(encoder, value));
}

// For an operand whose type nothing else gives: one that lies ahead is followed by it.
static ALWAYS_INLINE void add_typed(Encoder *encoder, ValueId value) {
  const uint32_t number = number_of(encoder, value);
  add_field(&encoder->out, encoder->next_value - number);
  if (UNLIKELY(number >= encoder->next_value))
    add_type_of_later(encoder, value);
}

static inline void add_all_typed(Encoder *encoder, const ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    add_typed(encoder, values[i]);
}

// A record that starts with one or two such operands. It fits the abbreviation unless one of them lies ahead.
static ALWAYS_INLINE void emit_typed(Encoder *encoder, AbbrevName name, const ValueId *values, uint32_t count,
                                     const uint64_t *rest) {
  enum { MOST_FIELDS = 4 };
  uint64_t fields[MOST_FIELDS];
  bool fits = true;
#pragma GCC unroll 4
  for (uint32_t i = 0; i < abbrevs[name].count; i++) {
    fields[i] = i < count ? distance_to(encoder, values[i]) : rest[i - count];
    fits &= i >= count || fields[i] - 1 < encoder->next_value;
  }
  if (LIKELY(fits)) {
    emit_record_as(&encoder->out, name, fields);
    return;
  }
  add_all_typed(encoder, values, count);
  for (uint32_t i = count; i < abbrevs[name].count; i++)
    add_field(&encoder->out, rest[i - count]);
  end_record(&encoder->out, abbrevs[name].code);
}

// Blocks or literals.
static inline void add_indices(Encoder *encoder, const ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    add_field(&encoder->out, value_index(values[i]));
}

// Calls.

static void encode_bundles(Encoder *encoder, const Inst *call) {
  Operands bundles = call_bundles(encoder->body, call);
  Operands inputs = {0};
  for (StrId tag = STR_EMPTY; bundle_take(&bundles, &tag, &inputs);) {
    add_field(&encoder->out, id_table_place(&encoder->enumerator->bundle_tags, tag) - 1);
    for (uint32_t i = 0; i < inputs.count; i++) {
      if (value_is_metadata(inputs.items[i])) {
        add_field(&encoder->out, BUNDLE_INPUT_IS_METADATA);
        add_value(encoder, inputs.items[i]);
      } else {
        add_typed(encoder, inputs.items[i]);
      }
    }
    end_record(&encoder->out, FUNCTION_CODE_BUNDLE);
  }
}

static inline void begin_call(Encoder *encoder, const Inst *call) {
  if (UNLIKELY(call->operand_count > 1 + call->call.argument_count))
    encode_bundles(encoder, call);
  add_field(&encoder->out, id_table_place(&encoder->enumerator->attr_lists, call->call.attrs));
}

static inline void add_callee_and_arguments(Encoder *encoder, const Inst *call, const ValueId *operands) {
  const uint32_t count = call->call.argument_count;
  const uint32_t fixed = min_u32(type_at(encoder->module, call->element_type)->member_count, count);
  add_type(encoder, call->element_type);
  add_typed(encoder, operands[0]);
  for (uint32_t i = 1; i <= fixed; i++) {
    if (UNLIKELY(value_kind(operands[i]) == VALUE_BLOCK))
      add_indices(encoder, operands + i, 1);
    else
      add_value(encoder, operands[i]);
  }
  add_all_typed(encoder, operands + 1 + fixed, count - fixed);
}

static uint32_t call_details(const Inst *call) {
  static const uint32_t tail_bits[] = {[TAIL_MAY] = CALL_IS_TAIL,
                                       [TAIL_MUST] = CALL_IS_TAIL | CALL_IS_MUSTTAIL,
                                       [TAIL_NEVER] = CALL_IS_NOTAIL};
  return (call->convention & (uint32_t)CONVENTION_LIMIT) << CALL_CONVENTION_SHIFT | CALL_HAS_TYPE |
         tail_bits[call->tail] | (call->flags & FLAGS_FAST ? CALL_HAS_FLAGS : 0U);
}

static void encode_call(Encoder *encoder, const Inst *call, const ValueId *operands) {
  const uint32_t details = call_details(call);
  begin_call(encoder, call);
  add_field(&encoder->out, details);
  add_flags_if_any(encoder, call);
  add_callee_and_arguments(encoder, call, operands);
  if (details == CALL_HAS_TYPE)
    end_record_as(&encoder->out, ABBREV_PLAIN_CALL);
  else if (details & CALL_HAS_FLAGS)
    end_record(&encoder->out, FUNCTION_CODE_CALL);
  else
    end_record_as(&encoder->out, ABBREV_CALL);
}

// Each function from here on that returns a code has added the fields of that record.

static FunctionCode add_invoke(Encoder *encoder, const Inst *invoke, const ValueId *operands) {
  begin_call(encoder, invoke);
  add_field(&encoder->out, invoke->convention | (uint32_t)INVOKE_HAS_TYPE);
  add_indices(encoder, call_blocks(encoder->body, invoke).items, 2);
  add_callee_and_arguments(encoder, invoke, operands);
  return FUNCTION_CODE_INVOKE;
}

static FunctionCode add_callbr(Encoder *encoder, const Inst *callbr, const ValueId *operands) {
  const Operands blocks = call_blocks(encoder->body, callbr);
  begin_call(encoder, callbr);
  add_field(&encoder->out, (uint32_t)callbr->convention << CALL_CONVENTION_SHIFT | CALL_HAS_TYPE);
  add_indices(encoder, blocks.items, 1);
  add_field(&encoder->out, blocks.count - 1);
  add_indices(encoder, blocks.items + 1, blocks.count - 1);
  add_callee_and_arguments(encoder, callbr, operands);
  return FUNCTION_CODE_CALLBR;
}

// Memory.

static void add_atomicity(Encoder *encoder, const Inst *inst) {
  const StrId scope = inst->memory.scope;
  add_field(&encoder->out, inst->memory.ordering);
  add_field(&encoder->out,
            scope == STR_SINGLETHREAD
                ? SYNC_SCOPE_SINGLE_THREAD
                : SYNC_SCOPE_SYSTEM + id_table_place(&encoder->enumerator->sync_scopes, scope));
}

static inline bool is_plain_access(const Inst *inst) {
  return !inst->memory.ordering && !(inst->flags & FLAG_VOLATILE);
}

static FunctionCode add_access(Encoder *encoder, const Inst *inst, const ValueId *operands) {
  const bool loads = inst->opcode == OP_LOAD;
  add_typed(encoder, operands[!loads]);
  if (loads)
    add_type(encoder, inst->type);
  else
    add_typed(encoder, operands[0]);
  add_field(&encoder->out, inst->memory.align);
  add_flag(encoder, inst, FLAG_VOLATILE);
  if (!inst->memory.ordering)
    return loads ? FUNCTION_CODE_LOAD : FUNCTION_CODE_STORE;
  add_atomicity(encoder, inst);
  return loads ? FUNCTION_CODE_ATOMIC_LOAD : FUNCTION_CODE_ATOMIC_STORE;
}

static void encode_alloca(Encoder *encoder, const Inst *alloca, ValueId count) {
  const uint32_t align = alloca->memory.align;
  const uint32_t address_space = type_address_space(encoder->module, alloca->type);
  add_type(encoder, alloca->element_type);
  add_type_of(encoder, count);
  add_absolute(encoder, count);
  add_field(&encoder->out, (align & low_bits(ALLOCA_ALIGN_LOW_BITS)) |
                               align >> ALLOCA_ALIGN_LOW_BITS << ALLOCA_ALIGN_HIGH_SHIFT |
                               ALLOCA_HAS_VALUE_TYPE |
                               (alloca->flags & FLAG_INALLOCA ? ALLOCA_IS_INALLOCA : 0U) |
                               (alloca->flags & FLAG_SWIFTERROR ? ALLOCA_IS_SWIFTERROR : 0U));
  if (address_space != encoder->alloca_space && writes_for(encoder, WITH_ALLOCA_SPACES))
    add_field(&encoder->out, address_space);
  end_record_like(&encoder->out, ABBREV_ALLOCA);
}

static FunctionCode add_cmpxchg(Encoder *encoder, const Inst *inst, const ValueId *operands) {
  add_all_typed(encoder, operands, 2);
  add_value(encoder, operands[2]);
  add_flag(encoder, inst, FLAG_VOLATILE);
  add_atomicity(encoder, inst);
  add_field(&encoder->out, inst->memory.failure_ordering);
  add_flag(encoder, inst, FLAG_WEAK);
  if (writes_for(encoder, WITH_ATOMIC_ALIGNMENT))
    add_field(&encoder->out, inst->memory.align);
  return FUNCTION_CODE_CMPXCHG;
}

static FunctionCode add_atomicrmw(Encoder *encoder, const Inst *inst, const ValueId *operands) {
  const bool is_old = !writes_for(encoder, WITH_ATOMIC_ALIGNMENT);
  add_all_typed(encoder, operands, is_old ? 1 : 2);
  if (is_old)
    add_value(encoder, operands[1]);
  add_field(&encoder->out, inst->operation | (inst->flags & FLAG_ELEMENTWISE ? RMW_IS_ELEMENTWISE : 0U));
  add_flag(encoder, inst, FLAG_VOLATILE);
  add_atomicity(encoder, inst);
  if (is_old)
    return FUNCTION_CODE_ATOMICRMW_OLD;
  add_field(&encoder->out, inst->memory.align);
  return FUNCTION_CODE_ATOMICRMW;
}

// Control flow and exceptions.

static void encode_br(Encoder *encoder, const Inst *br, const ValueId *operands) {
  if (br->operand_count == 1)
    emit_record_as(&encoder->out, ABBREV_JUMP, FIELDS_OF(value_index(operands[0])));
  else
    emit_record_as(
        &encoder->out, ABBREV_BRANCH,
        FIELDS_OF(value_index(operands[1]), value_index(operands[2]), distance_to(encoder, operands[0])));
}

// The values of cases and the blocks are all absolute.
static FunctionCode add_switch_or_indirectbr(Encoder *encoder, const Inst *inst, const ValueId *operands) {
  add_type_of(encoder, operands[0]);
  add_value(encoder, operands[0]);
  for (uint32_t i = 1; i < inst->operand_count; i++)
    add_absolute(encoder, operands[i]);
  return inst->opcode == OP_SWITCH ? FUNCTION_CODE_SWITCH : FUNCTION_CODE_INDIRECTBR;
}

static void encode_phi(Encoder *encoder, const Inst *phi, const ValueId *operands) {
  add_type(encoder, phi->type);
  for (uint32_t i = 0; i + 1 < phi->operand_count; i += 2) {
    add_signed_field(&encoder->out, (int64_t)encoder->next_value - number_of(encoder, operands[i]));
    add_indices(encoder, operands + i + 1, 1);
  }
  add_flags_if_any(encoder, phi);
  end_record_as(&encoder->out, ABBREV_PHI);
}

static FunctionCode add_landingpad(Encoder *encoder, const Inst *pad, const ValueId *clauses) {
  add_type(encoder, pad->type);
  add_flag(encoder, pad, FLAG_CLEANUP);
  add_field(&encoder->out, pad->operand_count);
  for (uint32_t i = 0; i < pad->operand_count; i++) {
    const TypeId type = value_type(encoder->module, encoder->body, clauses[i]);
    add_field(&encoder->out, type_kind(encoder->module, type) == TYPE_ARRAY ? CLAUSE_FILTER : CLAUSE_CATCH);
    add_typed(encoder, clauses[i]);
  }
  return FUNCTION_CODE_LANDINGPAD;
}

// The instructions whose first operand is a pad.
static FunctionCode add_funclet_inst(Encoder *encoder, const Inst *inst, const ValueId *operands) {
  const uint32_t rest = inst->operand_count - 1;
  add_value(encoder, operands[0]);
  if (inst->opcode == OP_CATCHPAD || inst->opcode == OP_CLEANUPPAD) {
    add_field(&encoder->out, rest);
    add_all_typed(encoder, operands + 1, rest);
    return inst->opcode == OP_CATCHPAD ? FUNCTION_CODE_CATCHPAD : FUNCTION_CODE_CLEANUPPAD;
  }
  if (inst->opcode == OP_CATCHSWITCH)
    add_field(&encoder->out, rest - ((inst->flags & FLAG_UNWINDS) != 0));
  add_indices(encoder, operands + 1, rest);
  if (inst->opcode == OP_CATCHSWITCH)
    return FUNCTION_CODE_CATCHSWITCH;
  return inst->opcode == OP_CATCHRET ? FUNCTION_CODE_CATCHRET : FUNCTION_CODE_CLEANUPRET;
}

// The rest.

// The second operand's type follows from the first.
static void add_triple(Encoder *encoder, ValueId first, ValueId second, ValueId third) {
  add_typed(encoder, first);
  add_value(encoder, second);
  add_typed(encoder, third);
}

static void add_aggregate_access(Encoder *encoder, const Inst *inst, const ValueId *operands,
                                 uint32_t values) {
  add_all_typed(encoder, operands, values);
  add_indices(encoder, operands + values, inst->operand_count - values);
}

static NOINLINE FunctionCode add_unabbreviated_inst(Encoder *encoder, const Inst *inst,
                                                    const ValueId *operands) {
  switch ((Opcode)inst->opcode) {
  case OP_RET: add_all_typed(encoder, operands, inst->operand_count); return FUNCTION_CODE_RET;
  case OP_RESUME: add_typed(encoder, operands[0]); return FUNCTION_CODE_RESUME;
  case OP_FREEZE: add_typed(encoder, operands[0]); return FUNCTION_CODE_FREEZE;
  case OP_SWITCH:
  case OP_INDIRECTBR: return add_switch_or_indirectbr(encoder, inst, operands);
  case OP_INVOKE: return add_invoke(encoder, inst, operands);
  case OP_CALLBR: return add_callbr(encoder, inst, operands);
  case OP_LANDINGPAD: return add_landingpad(encoder, inst, operands);
  case OP_CLEANUPRET:
  case OP_CATCHRET:
  case OP_CATCHSWITCH:
  case OP_CATCHPAD:
  case OP_CLEANUPPAD: return add_funclet_inst(encoder, inst, operands);
  case OP_FENCE: add_atomicity(encoder, inst); return FUNCTION_CODE_FENCE;
  case OP_CMPXCHG: return add_cmpxchg(encoder, inst, operands);
  case OP_ATOMICRMW: return add_atomicrmw(encoder, inst, operands);
  case OP_EXTRACTVALUE: add_aggregate_access(encoder, inst, operands, 1); return FUNCTION_CODE_EXTRACT_VALUE;
  case OP_INSERTVALUE: add_aggregate_access(encoder, inst, operands, 2); return FUNCTION_CODE_INSERT_VALUE;
  case OP_EXTRACTELEMENT: add_all_typed(encoder, operands, 2); return FUNCTION_CODE_EXTRACT_ELEMENT;
  case OP_INSERTELEMENT:
    add_triple(encoder, operands[0], operands[1], operands[2]);
    return FUNCTION_CODE_INSERT_ELEMENT;
  case OP_SHUFFLEVECTOR:
    add_triple(encoder, operands[0], operands[1], operands[2]);
    return FUNCTION_CODE_SHUFFLE;
  case OP_SELECT:
    add_triple(encoder, operands[1], operands[2], operands[0]);
    add_flags_if_any(encoder, inst);
    return FUNCTION_CODE_SELECT;
  case OP_FNEG:
    add_typed(encoder, operands[0]);
    add_field(&encoder->out, opcode_info[OP_FNEG].code);
    add_flags_if_any(encoder, inst);
    return FUNCTION_CODE_UNARY;
  case OP_VA_ARG:
    add_type_of(encoder, operands[0]);
    add_value(encoder, operands[0]);
    add_type(encoder, inst->type);
    return FUNCTION_CODE_VA_ARG;
  case OP_LOAD:
  case OP_STORE:
    return add_access(encoder, inst, operands);
    // All of these but the last never get here.
#include "lang/uniform_opcode_cases.def"
  case OP_GETELEMENTPTR:
  case OP_ICMP:
  case OP_FCMP:
  case OP_ALLOCA:
  case OP_BR:
  case OP_PHI:
  case OP_CALL:
  case OP_UNREACHABLE: break;
  }
  return FUNCTION_CODE_UNREACHABLE;
}

static inline void encode_binary(Encoder *encoder, const Inst *inst, const ValueId *operands) {
  const uint64_t second = distance_to(encoder, operands[1]);
  const uint64_t code = opcode_info[inst->opcode].code;
  if (inst->flags & FLAGS_WITH_KEYWORD)
    emit_typed(encoder, ABBREV_FLAGGED_BINARY, operands, 1,
               FIELDS_OF(second, code, encode_flags(encoder, (Opcode)inst->opcode, inst->flags)));
  else
    emit_typed(encoder, ABBREV_BINARY, operands, 1, FIELDS_OF(second, code));
}

// A cast or a comparison, whose abbreviation has no place for flags.
static ALWAYS_INLINE void emit_with_any_flags(Encoder *encoder, const Inst *inst, AbbrevName name,
                                              uint64_t second, uint64_t third) {
  const ValueId *const operands = inst_operands(encoder->body, inst);
  if (LIKELY(!(inst->flags & FLAGS_WITH_KEYWORD))) {
    emit_typed(encoder, name, operands, 1, FIELDS_OF(second, third));
    return;
  }
  add_typed(encoder, operands[0]);
  add_field(&encoder->out, second);
  add_field(&encoder->out, third);
  add_flags_if_any(encoder, inst);
  end_record(&encoder->out, abbrevs[name].code);
}

static ALWAYS_INLINE void encode_inst(Encoder *encoder, const Inst *inst) {
  const ValueId *const operands = inst_operands(encoder->body, inst);
  const OpcodeClass class = opcode_class((Opcode)inst->opcode);
  switch (inst->opcode) {
  case OP_LOAD:
    if (UNLIKELY(!is_plain_access(inst)))
      break;
    emit_typed(encoder, ABBREV_LOAD, operands, 1,
               FIELDS_OF(encoder->type_numbers[inst->type], inst->memory.align, 0));
    return;
  case OP_STORE:
    if (UNLIKELY(!is_plain_access(inst)))
      break;
    emit_typed(encoder, ABBREV_STORE, (const ValueId[]){operands[1], operands[0]}, 2,
               FIELDS_OF(inst->memory.align, 0));
    return;
  case OP_GETELEMENTPTR:
    add_field(&encoder->out, encode_flags(encoder, OP_GETELEMENTPTR, inst->flags));
    add_type(encoder, inst->element_type);
    add_all_typed(encoder, operands, inst->operand_count);
    end_record_as(&encoder->out, ABBREV_GEP);
    return;
  case OP_ICMP:
  case OP_FCMP:
    emit_with_any_flags(encoder, inst, ABBREV_COMPARE, distance_to(encoder, operands[1]), inst->predicate);
    return;
  case OP_ALLOCA: encode_alloca(encoder, inst, operands[0]); return;
  case OP_BR: encode_br(encoder, inst, operands); return;
  case OP_PHI: encode_phi(encoder, inst, operands); return;
  case OP_CALL: encode_call(encoder, inst, operands); return;
  default: break;
  }
  if (class == CLASS_CAST)
    emit_with_any_flags(encoder, inst, ABBREV_CAST, encoder->type_numbers[inst->type],
                        opcode_info[inst->opcode].code);
  else if (class == CLASS_INT_BINARY || class == CLASS_FLOAT_BINARY)
    encode_binary(encoder, inst, operands);
  else
    end_record(&encoder->out, add_unabbreviated_inst(encoder, inst, operands));
}

void encode_insts(Encoder *encoder) {
  const Body *const body = encoder->body;
  MdId last_location = MD_NONE;
  uint32_t records = 0; // the debug records that wait for their instruction
  uint32_t number = 0;
  encoder->attached.count = 0;
  for (uint32_t i = 0; i < body->insts.count; i++) {
    const Inst *const inst = &body->insts.items[i];
    if (opcode_is_debug_record((Opcode)inst->opcode)) {
      records++;
      continue;
    }
    encode_inst(encoder, inst);
    encoder->next_value += inst->type != TY_VOID;
    const bool located = !inst->location || encode_location(encoder, inst, &last_location);
    if (!located || inst->flags & FLAG_ATTACHED)
      ARRAY_PUSH(encoder->out.arena, &encoder->attached, (AttachedInst){i, number});
    for (; records; records--)
      encode_debug_record(encoder, inst - records);
    number++;
  }
}
