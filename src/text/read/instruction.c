// Each instruction but the calls, from after its opcode. Whether its types make sense is for the verifier.
#include "text/read/grammar.h"

#include "ir/typing.h"

static void parse_operand_of(Parser *p, TypeId type) {
  const ValueId value = parse_value(p, type);
  body_add_operand(p->body, value);
  ARRAY_PUSH(p->arena, &p->types, type);
}

TypeId parse_operand(Parser *p) {
  const TypeId type = parse_type(p);
  parse_operand_of(p, type);
  return type;
}

static void parse_operand_after_comma(Parser *p) {
  expect(p, ',');
  parse_operand(p);
}

static void parse_operands(Parser *p, uint32_t count) {
  parse_operand(p);
  for (uint32_t i = 1; i < count; i++)
    parse_operand_after_comma(p);
}

static void parse_block_name(Parser *p) {
  if (UNLIKELY(!at(p, TOKEN_LOCAL) && !at(p, TOKEN_LOCAL_NUMBER)))
    fail_expected(p, "the name of a block, such as %exit");
  const ValueId block = use_local(p, token(p), TY_LABEL);
  if (UNLIKELY(value_kind(block) == VALUE_ARGUMENT || value_kind(block) == VALUE_INST))
    fail_expected(p, "a block");
  body_add_operand(p->body, block);
  advance(p);
}

void parse_block_operand(Parser *p) {
  expect_word(p, "label");
  parse_block_name(p);
}

static void parse_block_after_comma(Parser *p) {
  expect(p, ',');
  parse_block_operand(p);
}

void parse_block_list(Parser *p) {
  expect(p, '[');
  FOR_EACH_ITEM(p, ']') { parse_block_operand(p); }
}

static void set_computed_type(Parser *p, Inst *inst) {
  inst->type = computed_type(p, inst->pos, (Opcode)inst->opcode, inst->element_type,
                             inst_operands(p->body, inst), p->body->operands.count - inst->first_operand);
}

// Takes a comma. Is false if there is none, or if it leads to the attachments, which sets `took_comma`.
static bool more_follows(Parser *p, bool *took_comma) {
  if (!accept(p, ','))
    return false;
  *took_comma = at(p, TOKEN_METADATA);
  return !*took_comma;
}

// Terminators.

static void parse_ret(Parser *p) {
  const TypeId type = parse_any_type(p);
  if (type != TY_VOID)
    parse_operand_of(p, type);
}

static void parse_br(Parser *p) {
  if (token(p)->meaning->type != TY_LABEL) {
    parse_operand(p);
    parse_block_after_comma(p);
    parse_block_after_comma(p);
  } else {
    parse_block_operand(p);
  }
}

static void parse_switch(Parser *p) {
  parse_operand(p);
  parse_block_after_comma(p);
  expect(p, '[');
  while (!accept(p, ']')) {
    const ValueId value = parse_constant(p, parse_type(p));
    body_add_operand(p->body, value);
    parse_block_after_comma(p);
  }
}

// Returns whether it unwinds to a block.
static bool parse_unwind_target(Parser *p) {
  expect_word(p, "unwind");
  const bool to_caller = accept_word(p, "to");
  if (to_caller)
    expect_word(p, "caller");
  else
    parse_block_operand(p);
  return !to_caller;
}

static void parse_pad_operand(Parser *p, const char *keyword, bool may_be_none) {
  expect_word(p, keyword);
  if (!at(p, TOKEN_LOCAL) && !at(p, TOKEN_LOCAL_NUMBER) && !(may_be_none && at_word(p, "none")))
    fail_expected(p, may_be_none ? "the name of a pad, or `none`" : "the name of a pad");
  parse_operand_of(p, TY_TOKEN);
}

static void parse_catchswitch(Parser *p, Inst *inst) {
  parse_pad_operand(p, "within", true);
  parse_block_list(p);
  if (p->body->operands.count == inst->first_operand + 1)
    fail(p, RULE_SYNTAX, inst->pos, "a catchswitch needs at least one handler");
  inst->flags |= parse_unwind_target(p) ? FLAG_UNWINDS : 0;
  inst->type = TY_TOKEN;
}

static void parse_pad(Parser *p, Inst *inst) {
  parse_pad_operand(p, "within", inst->opcode == OP_CLEANUPPAD);
  expect(p, '[');
  FOR_EACH_ITEM(p, ']') {
    const ValueId argument = parse_argument(p, parse_type(p));
    body_add_operand(p->body, argument);
  }
  inst->type = TY_TOKEN;
}

static void parse_landingpad(Parser *p, Inst *inst) {
  inst->type = parse_type(p);
  inst->flags |= accept_word(p, "cleanup") ? FLAG_CLEANUP : 0;
  while (at_word(p, "catch") || at_word(p, "filter")) {
    const bool is_filter = at_word(p, "filter");
    advance(p);
    const Pos pos = here(p);
    const TypeId type = parse_type(p);
    if ((type_kind(p->module, type) == TYPE_ARRAY) != is_filter)
      fail(p, RULE_WRITTEN_TYPE, pos, "`filter` takes an array and `catch` a pointer, but this is %T", type);
    const ValueId clause = parse_constant(p, type);
    body_add_operand(p->body, clause);
  }
}

// Memory.

static uint8_t parse_ordering(Parser *p) {
  return (uint8_t)expect_in(p, GROUP_ORDERING, "an atomic ordering, such as `seq_cst`");
}

static void parse_scope_and_ordering(Parser *p, Inst *inst) {
  if (accept_word(p, "syncscope")) {
    expect(p, '(');
    inst->memory.scope = parse_interned_string(p);
    expect(p, ')');
  }
  inst->memory.ordering = parse_ordering(p);
}

static bool parse_trailing_alignment(Parser *p, Inst *inst) {
  bool took_comma = false;
  while (more_follows(p, &took_comma)) {
    expect_word(p, "align");
    inst->memory.align = parse_alignment(p);
  }
  return took_comma;
}

static TypeLayout measure(Parser *p, const Inst *inst, TypeId type) {
  check_defined_by_now(p, inst->pos, type);
  return layout_of(&p->layout, type);
}

static bool parse_alloca(Parser *p, Inst *inst) {
  inst->element_type = parse_type(p);
  bool took_comma = false;
  bool more = more_follows(p, &took_comma);
  if (more && !at_word(p, "align") && !at_word(p, "addrspace")) {
    parse_operand(p);
    more = more_follows(p, &took_comma);
  } else {
    body_add_operand(p->body, small_integer(p, TY_I32, 1));
  }
  if (more && accept_word(p, "align")) {
    inst->memory.align = parse_alignment(p);
    more = more_follows(p, &took_comma);
  }
  if (more && !at_word(p, "addrspace"))
    fail_expected(p, "`align`, `addrspace` or an attachment");
  inst->type = type_pointer(p->module, inst->element_type, more ? parse_address_space(p, 0) : 0);
  if (!inst->memory.align)
    inst->memory.align = align_of_bytes(measure(p, inst, inst->element_type).preferred_align);
  return took_comma;
}

static bool parse_load_or_store(Parser *p, Inst *inst) {
  const bool atomic = !inst->flags && accept_word(p, "atomic");
  if (atomic)
    inst->flags = parse_flags(p, (Opcode)inst->opcode);
  const TypeId type = inst->opcode == OP_LOAD ? parse_type(p) : parse_operand(p);
  inst->type = inst->opcode == OP_LOAD ? type : TY_VOID;
  parse_operand_after_comma(p);
  if (atomic)
    parse_scope_and_ordering(p, inst);
  const bool took_comma = parse_trailing_alignment(p, inst);
  if (UNLIKELY(atomic && !inst->memory.align))
    fail(p, RULE_SYNTAX, inst->pos, "an atomic `%s` must state its alignment",
         opcode_info[inst->opcode].keyword);
  if (!inst->memory.align)
    inst->memory.align = align_of_bytes(measure(p, inst, type).abi_align);
  return took_comma;
}

static bool parse_read_modify_write(Parser *p, Inst *inst) {
  const bool exchanges = inst->opcode == OP_CMPXCHG;
  if (!exchanges)
    inst->operation = (uint8_t)expect_in(p, GROUP_RMW, "an operation of atomicrmw, such as `xchg` or `add`");
  parse_operands(p, exchanges ? 3 : 2);
  const TypeId type = p->types.items[1];
  inst->type = exchanges ? cmpxchg_result_type(p->module, type) : type;
  parse_scope_and_ordering(p, inst);
  if (exchanges)
    inst->memory.failure_ordering = parse_ordering(p);
  const bool took_comma = parse_trailing_alignment(p, inst);
  if (inst->memory.align) {
    report_construct(p->findings, inst->pos, WITH_ATOMIC_ALIGNMENT,
                     "an alignment on `cmpxchg` or `atomicrmw`");
  } else {
    const uint64_t size = layout_store_size(measure(p, inst, type));
    inst->memory.align = align_of_bytes(min_u64(max_u64(size, 1), 1ULL << ALIGNMENT_LOG2_LIMIT));
  }
  return took_comma;
}

// Instructions that compute.

static bool parse_getelementptr(Parser *p, Inst *inst) {
  inst->element_type = parse_type(p);
  parse_operand_after_comma(p);
  bool took_comma = false;
  while (more_follows(p, &took_comma))
    parse_operand(p);
  set_computed_type(p, inst);
  return took_comma;
}

static bool parse_aggregate_access(Parser *p, Inst *inst) {
  parse_operands(p, inst->opcode == OP_INSERTVALUE ? 2 : 1);
  expect(p, ',');
  bool took_comma = false;
  do
    body_add_operand(p->body, parse_literal_index(p));
  while (more_follows(p, &took_comma));
  set_computed_type(p, inst);
  return took_comma;
}

static bool parse_phi(Parser *p, Inst *inst) {
  inst->type = parse_type(p);
  if (!at(p, '[')) {
    needs(p, WITH_EMPTY_PHIS, "a phi without incoming values");
    return false;
  }
  bool took_comma = false;
  do {
    expect(p, '[');
    const ValueId value = parse_value(p, inst->type);
    body_add_operand(p->body, value);
    expect(p, ',');
    parse_block_name(p);
    expect(p, ']');
  } while (more_follows(p, &took_comma));
  return took_comma;
}

// The second operand has the type of the first.
static TypeId parse_operand_pair(Parser *p) {
  const TypeId type = parse_operand(p);
  expect(p, ',');
  parse_operand_of(p, type);
  return type;
}

static void parse_comparison(Parser *p, Inst *inst) {
  inst->predicate = parse_predicate(p, (Opcode)inst->opcode);
  inst->type = compare_result_type(p->module, parse_operand_pair(p));
}

static void parse_by_class(Parser *p, Inst *inst) {
  switch (opcode_class((Opcode)inst->opcode)) {
  case CLASS_INT_BINARY:
  case CLASS_FLOAT_BINARY: inst->type = parse_operand_pair(p); break;
  case CLASS_CAST:
    parse_operand(p);
    expect_word(p, "to");
    inst->type = parse_type(p);
    break;
  default:
    parse_operands(p, typed_operand_count((Opcode)inst->opcode));
    set_computed_type(p, inst);
    break;
  }
}

bool parse_instruction(Parser *p, Inst *inst) {
  inst->flags = parse_flags(p, (Opcode)inst->opcode);
  switch ((Opcode)inst->opcode) {
  case OP_LOAD:
  case OP_STORE: return parse_load_or_store(p, inst);
  case OP_GETELEMENTPTR: return parse_getelementptr(p, inst);
  case OP_ALLOCA: return parse_alloca(p, inst);
  case OP_PHI: return parse_phi(p, inst);
  case OP_EXTRACTVALUE:
  case OP_INSERTVALUE: return parse_aggregate_access(p, inst);
  case OP_CMPXCHG:
  case OP_ATOMICRMW: return parse_read_modify_write(p, inst);
  case OP_FENCE: parse_scope_and_ordering(p, inst); break;
  case OP_CALL:
  case OP_INVOKE:
  case OP_CALLBR: parse_call(p, inst); break;
  case OP_ICMP:
  case OP_FCMP: parse_comparison(p, inst); break;
  case OP_RET: parse_ret(p); break;
  case OP_BR: parse_br(p); break;
  case OP_SWITCH: parse_switch(p); break;
  case OP_UNREACHABLE: break;
  case OP_RESUME: parse_operand(p); break;
  case OP_LANDINGPAD: parse_landingpad(p, inst); break;
  case OP_CATCHSWITCH: parse_catchswitch(p, inst); break;
  case OP_CATCHPAD:
  case OP_CLEANUPPAD: parse_pad(p, inst); break;
  case OP_CLEANUPRET:
    parse_pad_operand(p, "from", true);
    parse_unwind_target(p);
    break;
  case OP_CATCHRET:
    parse_pad_operand(p, "from", true);
    expect_word(p, "to");
    parse_block_operand(p);
    break;
  case OP_INDIRECTBR:
    parse_operand(p);
    expect(p, ',');
    parse_block_list(p);
    break;
  case OP_VA_ARG:
    parse_operand(p);
    expect(p, ',');
    inst->type = parse_type(p);
    break;
#include "lang/uniform_opcode_cases.def"
  case OP_FNEG:
  case OP_FREEZE:
  case OP_SELECT:
  case OP_EXTRACTELEMENT:
  case OP_INSERTELEMENT:
  case OP_SHUFFLEVECTOR: parse_by_class(p, inst); break;
  }
  return false;
}
