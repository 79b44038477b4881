// Constant expressions, the constants that wrap a global, and what expressions share with instructions.
#include "text/read/grammar.h"

#include "diag/index_faults.h"
#include "edit/fold.h"
#include "ir/typing.h"

// What report_construct calls each.
static const char expression_names[OPCODE_COUNT][48] = {
#define OPCODE(id, keyword, class, flags, code, releases, constant_releases)                                 \
  [OP_##id] = "the constant expression `" keyword "`",
#include "lang/opcodes.def"
};

// Most flags come once each, in the order of their table.
static void check_flag_order(Parser *p, Opcode opcode, uint32_t earlier, uint32_t flag) {
  if (opcode == OP_GETELEMENTPTR)
    needs(p, flag & earlier ? SINCE(19) : ALL_RELEASES, "a repeated flag of `getelementptr`");
  else if (flag & FLAGS_WRAP ? flag & earlier : flag <= (flag & FLAGS_FAST ? earlier & FLAG_NNEG : earlier))
    fail(p, RULE_SYNTAX, here(p), "the flag `%S` is repeated or out of order", token(p)->text);
}

uint32_t parse_flags_slowly(Parser *p, Opcode opcode) {
  uint32_t flags = 0;
  for (uint32_t flag = 0; (flag = token(p)->meaning->flag); advance(p)) {
    if (UNLIKELY(flag & ~opcode_info[opcode].flags)) {
      const Releases releases = opcode_flag_releases(opcode, flag);
      if (!releases)
        fail(p, RULE_SYNTAX, here(p), "`%s` does not take the flag `%S`", opcode_info[opcode].keyword,
             token(p)->text);
      needs(p, releases, flag == FLAGS_FAST ? "fast" : flag_info[lowest_bit(flag)].keyword);
    }
    if (UNLIKELY(flags))
      check_flag_order(p, opcode, flags, flag);
    flags |= flag;
  }
  return flags & FLAG_INBOUNDS ? flags & ~(uint32_t)FLAG_NUSW : flags;
}

uint8_t parse_predicate(Parser *p, Opcode opcode) {
  return (uint8_t)(opcode == OP_ICMP
                       ? expect_in(p, GROUP_ICMP, "a predicate of icmp, such as `eq` or `slt`")
                       : expect_in(p, GROUP_FCMP, "a predicate of fcmp, such as `oeq` or `ult`"));
}

ValueId parse_literal_index(Parser *p) {
  return value_make(VALUE_LITERAL, (uint32_t)parse_unsigned(p, VALUE_INDEX_LIMIT - 1));
}

static TypeId gep_type(Parser *p, Pos pos, TypeId source, const ValueId *operands, uint32_t count) {
  if (count > 1)
    check_defined_by_now(p, pos, source);
  const TypeId *const types = p->types.items + p->types.count - count;
  const TypeId type = gep_result_type(p->module, source, operands, types, count);
  if (UNLIKELY(!type))
    fail_in_gep(p->findings, pos, source, operands, types, count);
  return type;
}

static TypeId vector_operand(Parser *p, Pos pos, Opcode opcode, TypeId type) {
  if (!type_is_vector(p->module, type))
    fail(p, RULE_RESULT_TYPE, pos, "`%s` needs a vector where it has %T", opcode_info[opcode].keyword, type);
  return type;
}

static TypeId selected_type(Parser *p, Pos pos, TypeId aggregate, const ValueId *indices, uint32_t count) {
  TypeId type = aggregate;
  for (uint32_t i = 0; i < count; i++) {
    check_members_known(p, pos, type);
    type = extracted_type(p->module, type, indices + i, 1);
  }
  if (!type)
    fail_in_indices(p->findings, pos, aggregate);
  return type;
}

TypeId computed_type(Parser *p, Pos pos, Opcode opcode, TypeId element_type, const ValueId *operands,
                     uint32_t count) {
  const TypeId *const top = p->types.items + p->types.count;
  switch (opcode) {
  case OP_GETELEMENTPTR: return gep_type(p, pos, element_type, operands, count);
  case OP_ICMP:
  case OP_FCMP: return compare_result_type(p->module, top[-1]);
  case OP_SELECT: return top[-2];
  case OP_EXTRACTELEMENT: return type_scalar(p->module, vector_operand(p, pos, opcode, top[-2]));
  case OP_SHUFFLEVECTOR:
    return type_shaped_like(p->module, vector_operand(p, pos, opcode, top[-1]),
                            type_scalar(p->module, vector_operand(p, pos, opcode, top[-3])));
  case OP_EXTRACTVALUE: return selected_type(p, pos, top[-1], operands + 1, count - 1);
  case OP_INSERTVALUE: {
    const TypeId aggregate = top[-2];
    selected_type(p, pos, aggregate, operands + 2, count - 2);
    return aggregate;
  }
  default: return top[-(ptrdiff_t)count];
  }
}

// The type is also pushed on p->types.
static ValueId parse_typed_constant(Parser *p) {
  const TypeId type = parse_type(p);
  if (UNLIKELY(at_local(p)) && p->in_function)
    fail_nested_instruction(p, here(p));
  const ValueId value = parse_constant(p, type);
  ARRAY_PUSH(p->arena, &p->types, type);
  return value;
}

static void push_value(Parser *p, ValueId value) { ARRAY_PUSH(p->arena, &p->values, value); }

typedef struct WrittenRange {
  Pos pos;
  BigInt start;
  BigInt end;
} WrittenRange;

static BigInt parse_bigint(Parser *p) {
  if (!at(p, TOKEN_INTEGER))
    fail_expected(p, "an integer");
  const BigInt number = token_bigint(p->arena, token(p));
  advance(p);
  return number;
}

static WrittenRange parse_inrange(Parser *p) {
  WrittenRange range = {.pos = here(p)};
  needs(p, WITH_INRANGE_OFFSETS, "`inrange` with offsets");
  advance(p);
  expect(p, '(');
  range.start = parse_bigint(p);
  expect(p, ',');
  range.end = parse_bigint(p);
  expect(p, ')');
  return range;
}

static InRange inrange_of(Parser *p, const WrittenRange *written, TypeId pointer) {
  const uint32_t bits = layout_pointer(&p->layout, type_address_space(p->module, pointer))->index_bits;
  const TypeId type = type_integer(p->module, bits);
  const InRange range = {0, constant_wide_int(p->module, type, written->start),
                         constant_wide_int(p->module, type, written->end)};
  if (bigint_compare(constant_bigint(constant_at(p->module, range.start)),
                     constant_bigint(constant_at(p->module, range.end))) >= 0)
    fail(p, RULE_LITERAL, written->pos, "the end of `inrange` must lie after its start");
  return range;
}

// From the `(`. Pushes the operands.
static InRange parse_gep_operands(Parser *p, Constant *head) {
  const uint32_t first = p->values.count;
  InRange range = {0};
  expect(p, '(');
  head->element_type = parse_type(p);
  expect(p, ',');
  do {
    if (at_word(p, "inrange") && !range.operand && p->values.count > first) {
      needs(p, EXCEPT(WITH_INRANGE_OFFSETS), "`inrange` on an index");
      range.operand = p->values.count - first;
      advance(p);
    }
    push_value(p, parse_typed_constant(p));
  } while (list_continues(p, ')'));
  return range;
}

uint32_t typed_operand_count(Opcode opcode) {
  switch (opcode) {
  case OP_FNEG:
  case OP_FREEZE:
  case OP_EXTRACTVALUE: return 1;
  case OP_SELECT:
  case OP_INSERTELEMENT:
  case OP_SHUFFLEVECTOR: return 3;
  default: return opcode_class(opcode) == CLASS_CAST ? 1 : 2;
  }
}

// From the `(`. Pushes the operands, and sets the type of a cast.
static void parse_fixed_operands(Parser *p, Constant *head) {
  const Opcode opcode = (Opcode)head->opcode;
  for (uint32_t i = 0; i < typed_operand_count(opcode); i++) {
    expect(p, i ? ',' : '(');
    push_value(p, parse_typed_constant(p));
  }
  if (opcode_class(opcode) == CLASS_CAST) {
    expect_word(p, "to");
    head->type = parse_type(p);
  } else if (opcode == OP_EXTRACTVALUE || opcode == OP_INSERTVALUE) {
    do {
      expect(p, ',');
      push_value(p, parse_literal_index(p));
    } while (at(p, ','));
  }
  expect(p, ')');
}

// An expression takes fewer flags than its instruction.
static uint32_t parse_expression_flags(Parser *p, Opcode opcode) {
  const bool has_flags =
      opcode == OP_GETELEMENTPTR || (opcode_info[opcode].flags & (FLAGS_WRAP | FLAG_EXACT));
  return has_flags ? parse_flags(p, opcode) : 0;
}

// An opcode there starts the next instruction, after one that lacks its last operand.
static bool is_first_on_line(const char *at) {
  while (at[-1] == ' ' || at[-1] == '\t')
    at--;
  return at[-1] == '\n';
}

ValueId parse_constant_expression(Parser *p) {
  const Pos pos = here(p);
  const Opcode opcode = (Opcode)token(p)->meaning->opcode;
  const bool may_nest = opcode && p->in_function && !is_first_on_line(token(p)->start);
  const bool exists = opcode && opcode_info[opcode].constant_releases && at(p, TOKEN_WORD);
  if (UNLIKELY(!exists) && may_nest)
    fail_nested_instruction(p, pos);
  if (UNLIKELY(!exists))
    fail_no_value(p);
  advance(p);
  Constant head = {
      .kind = CONSTANT_EXPR, .opcode = (uint8_t)opcode, .flags = parse_expression_flags(p, opcode)};
  if (opcode == OP_ICMP || opcode == OP_FCMP)
    head.predicate = parse_predicate(p, opcode);
  if (UNLIKELY(token(p)->meaning->type) && may_nest)
    fail_nested_instruction(p, pos);

  const uint32_t first_value = p->values.count;
  const uint32_t first_type = p->types.count;
  const bool has_offsets = opcode == OP_GETELEMENTPTR && at_word(p, "inrange");
  const WrittenRange offsets = has_offsets ? parse_inrange(p) : (WrittenRange){0};
  InRange range = {0};
  if (opcode == OP_GETELEMENTPTR)
    range = parse_gep_operands(p, &head);
  else
    parse_fixed_operands(p, &head);

  report_construct(p->findings, pos, opcode_info[opcode].constant_releases, expression_names[opcode]);
  const ValueId *const operands = p->values.items + first_value;
  head.operand_count = p->values.count - first_value;
  if (!head.type)
    head.type = computed_type(p, pos, opcode, head.element_type, operands, head.operand_count);
  if (has_offsets)
    range = inrange_of(p, &offsets, head.type);
  p->values.count = first_value;
  p->types.count = first_type;
  if (opcode == OP_EXTRACTVALUE || opcode == OP_INSERTVALUE) // bitcode has no record for these two
    return fold_or_make(p->module, &head, operands);
  const Str data = {(const char *)&range, range.operand || range.start ? sizeof range : 0};
  return constant_make(p->module, &head, operands, data);
}

static ValueId parse_global_name(Parser *p, TypeId type) {
  if (!at(p, TOKEN_GLOBAL) && !at(p, TOKEN_GLOBAL_NUMBER))
    fail_expected(p, "the name of a function");
  const ValueId global = use_global(p, token(p), type);
  advance(p);
  return global;
}

// The block is known only once its function has been parsed. Until then the constant holds its label:
// a VALUE_BUNDLE with its name or a VALUE_LITERAL with its number. See resolve_block_addresses.
static ValueId parse_block_address(Parser *p, TypeId type) {
  const Pos pos = here(p);
  if (!type_is_pointer(p->module, type))
    fail(p, RULE_WRITTEN_TYPE, pos, "a blockaddress is a pointer, but is used as %T", type);
  expect(p, '(');
  ValueId operands[2] = {parse_global_name(p, TY_NONE)};
  expect(p, ',');
  if (at(p, TOKEN_LOCAL))
    operands[1] = value_make(VALUE_BUNDLE, module_intern(p->module, token(p)->text));
  else if (at(p, TOKEN_LOCAL_NUMBER) && token(p)->number < VALUE_INDEX_LIMIT)
    operands[1] = value_make(VALUE_LITERAL, (uint32_t)token(p)->number);
  else
    fail_expected(p, "the name of a block");
  advance(p);
  expect(p, ')');
  const TypeId pointer = type_pointer(p->module, TY_I8, type_address_space(p->module, type));
  const Constant head = {.kind = CONSTANT_BLOCK_ADDRESS, .type = pointer, .operand_count = 2};
  const ValueId address = constant_make(p->module, &head, operands, (Str){0});
  ARRAY_PUSH(p->arena, &p->block_addresses,
             (BlockAddressUse){address, pos, p->body ? p->body->function : GLOBAL_NONE});
  return address;
}

static ValueId parse_wrapped_global(Parser *p, ConstantKind kind, TypeId type) {
  const ValueId global = parse_global_name(p, type);
  type = value_type(p->module, NULL, global);
  return constant_make(p->module, &(Constant){.kind = (uint8_t)kind, .type = type, .operand_count = 1},
                       &global, (Str){0});
}

static ValueId parse_ptrauth(Parser *p) {
  enum { FEWEST = 2, DEACTIVATION_SYMBOL = 4, ALL = 5 };
  needs(p, SINCE(19), "ptrauth");
  advance(p);
  expect(p, '(');
  const ValueId null = constant_zero(p->module, TY_PTR);
  ValueId operands[ALL] = {VALUE_NONE, VALUE_NONE, constant_int(p->module, TY_I64, 0), null, null};
  for (uint32_t i = 0; i < ALL && (i < FEWEST || at(p, ',')); i++) {
    if (i > 0)
      expect(p, ',');
    if (i == DEACTIVATION_SYMBOL)
      needs(p, SINCE(22), "a deactivation symbol in `ptrauth`");
    operands[i] = parse_typed_constant(p);
    p->types.count--;
  }
  expect(p, ')');
  const Constant head = {
      .kind = CONSTANT_PTRAUTH, .type = value_type(p->module, NULL, operands[0]), .operand_count = ALL};
  return constant_make(p->module, &head, operands, (Str){0});
}

ValueId accept_special_constant(Parser *p, TypeId type) {
  if (accept_word(p, "blockaddress"))
    return parse_block_address(p, type);
  if (at_word(p, "dso_local_equivalent")) {
    needs(p, WITH_LOCAL_EQUIVALENTS, "dso_local_equivalent");
    advance(p);
    return parse_wrapped_global(p, CONSTANT_DSO_LOCAL_EQUIVALENT, type);
  }
  if (at_word(p, "no_cfi")) {
    needs(p, WITH_NO_CFI, "no_cfi");
    advance(p);
    return parse_wrapped_global(p, CONSTANT_NO_CFI, type);
  }
  if (at_word(p, "asm"))
    fail(p, RULE_SYNTAX, here(p), "inline asm can only be called; it is no value");
  return at_word(p, "ptrauth") ? parse_ptrauth(p) : VALUE_NONE;
}
