// call, invoke and callbr.
#include "ir/debug_call.h"
#include "text/read/grammar.h"

// The callee comes before the arguments, from which its type may follow, so it is looked up after them.
typedef struct Callee {
  Token name;
  ValueId constant; // if it is an expression
  bool is_asm;
  uint32_t asm_flags;
  InlineAsm asm_strings;
} Callee;

static void parse_inline_asm(Parser *p, Callee *callee) {
  callee->is_asm = true;
  for (uint32_t flag = 0; meaning_in(token(p)->meaning, GROUP_ASM); callee->asm_flags |= flag) {
    if (meaning_in(token(p)->meaning, GROUP_ASM)->value <= flag)
      fail_expected(p, "the text of the asm");
    accept_in(p, GROUP_ASM, &flag);
  }
  callee->asm_strings.text = parse_interned_string(p);
  expect(p, ',');
  callee->asm_strings.constraints = parse_interned_string(p);
}

static void parse_callee(Parser *p, Callee *callee, uint32_t space) {
  *callee = (Callee){.name = *token(p)};
  if (accept_word(p, "asm")) {
    parse_inline_asm(p, callee);
  } else if (UNLIKELY(at(p, TOKEN_WORD))) {
    // Without a written type, a wrapped function has whatever type its name has.
    const bool has_fixed_type = p->module->opaque_pointers || at_word(p, "blockaddress");
    const TypeId type = has_fixed_type ? type_pointer(p->module, TY_I8, space) : TY_NONE;
    callee->constant =
        token(p)->meaning->opcode ? parse_constant_expression(p) : accept_special_constant(p, type);
  }
  if (!callee->is_asm && !callee->constant)
    advance(p);
}

static ValueId callee_value(Parser *p, const Callee *callee, TypeId function_type, uint32_t space) {
  const TypeId type = type_pointer(p->module, function_type, callee->is_asm ? 0 : space);
  if (callee->is_asm) {
    const Constant head = {
        .kind = CONSTANT_ASM, .flags = callee->asm_flags, .type = type, .element_type = function_type};
    return constant_make(p->module, &head, NULL,
                         (Str){(const char *)&callee->asm_strings, sizeof(InlineAsm)});
  }
  if (!callee->constant)
    return use_callee(p, &callee->name, function_type, type);
  const TypeId actual = value_type(p->module, NULL, callee->constant);
  if (actual != type)
    complain_of_type(p, pos_of(p, callee->name.start), STR("the callee"), type, actual, POS_NONE);
  return callee->constant;
}

ValueId parse_argument(Parser *p, TypeId type) {
  return type == TY_METADATA ? md_as_operand(parse_metadata(p)) : parse_value(p, type);
}

static void parse_forwarded_arguments(Parser *p, const Inst *inst) {
  if (inst->tail != TAIL_MUST || !(body_signature(p->module, p->body)->flags & TYPE_VARIADIC))
    fail(p, RULE_SYNTAX, here(p), "only a `musttail` call in a variadic function passes on `...`");
  advance(p);
  if (!at(p, ')'))
    fail_expected_token(p, ')');
}

// Pushes their types and attribute sets.
static void parse_arguments(Parser *p, Inst *inst) {
  bool forwards = false;
  expect(p, '(');
  FOR_EACH_ITEM(p, ')') {
    forwards = at(p, TOKEN_DOTS);
    if (UNLIKELY(forwards)) {
      parse_forwarded_arguments(p, inst);
      continue;
    }
    const TypeId type = parse_type(p);
    if (UNLIKELY(type == TY_LABEL))
      check_parameter_type(p, here(p), type);
    const AttrSetId set = type == TY_METADATA ? ATTR_SET_EMPTY : parse_attributes(p);
    const ValueId argument = parse_argument(p, type);
    body_add_operand(p->body, argument);
    ARRAY_PUSH(p->arena, &p->types, type);
    ARRAY_PUSH(p->arena, &p->attr_sets, set);
  }
  inst->call.argument_count = p->types.count;
  if (UNLIKELY(inst->tail == TAIL_MUST) && !forwards &&
      (body_signature(p->module, p->body)->flags & TYPE_VARIADIC))
    fail(p, RULE_SYNTAX, inst->pos,
         "this function is variadic, so its `musttail` call has to pass on `...` last");
}

static void check_arguments(Parser *p, const Inst *inst, TypeId written) {
  const Type *const type = type_at(p->module, written);
  const uint32_t count = inst->call.argument_count;
  if (count < type->member_count || (count > type->member_count && !(type->flags & TYPE_VARIADIC)))
    fail(p, RULE_WRITTEN_ARGUMENTS, inst->pos, "this call has %u argument%s, but its type is %T", count,
         count == 1 ? "" : "s", written);
  for (uint32_t i = 0; i < type->member_count; i++) {
    if (p->types.items[i] == type->members[i])
      continue;
    report(p->findings, RULE_WRITTEN_ARGUMENTS,
           findings_compare_types(p->findings, p->types.items[i], type->members[i]), site_at(inst->pos),
           "argument %u is %T, but the call's type %T has %T there", i + 1, p->types.items[i], written,
           type->members[i]);
    p->complained = true;
  }
}

// What is written is the whole function type, or only its result.
static TypeId function_type_of(Parser *p, const Inst *inst, TypeId written) {
  if (type_kind(p->module, written) == TYPE_FUNCTION) {
    check_arguments(p, inst, written);
    return written;
  }
  check_holds(p, inst->pos, TYPE_FUNCTION, written);
  return type_function(p->module, written, p->types.items, inst->call.argument_count, false);
}

// Pushes them on p->values, since in the instruction they come after its blocks.
static void parse_bundles(Parser *p) {
  advance(p);
  do {
    const ValueId tag = value_make(VALUE_BUNDLE, parse_interned_string(p));
    ARRAY_PUSH(p->arena, &p->values, tag);
    expect(p, '(');
    FOR_EACH_ITEM(p, ')') {
      const TypeId type = parse_type(p);
      if (type == TY_METADATA)
        needs(p, WITH_METADATA_IN_BUNDLES, "metadata in an operand bundle");
      const ValueId input = parse_argument(p, type);
      ARRAY_PUSH(p->arena, &p->values, input);
    }
  } while (list_continues(p, ']'));
}

static void parse_destinations(Parser *p, const Inst *inst) {
  expect_word(p, "to");
  parse_block_operand(p);
  if (inst->opcode == OP_CALLBR) {
    parse_block_list(p);
  } else {
    expect_word(p, "unwind");
    parse_block_operand(p);
  }
}

void parse_call(Parser *p, Inst *inst) {
  inst->convention = parse_convention(p);
  const AttrSetId leading[] = {[SLOT_FUNCTION] = ATTR_SET_EMPTY, [SLOT_RESULT] = parse_attributes(p)};
  ARRAY_APPEND(p->arena, &p->attr_sets, leading, COUNT_OF(leading));
  const bool has_space = at_word(p, "addrspace") && inst->opcode != OP_CALLBR;
  if (UNLIKELY(has_space))
    needs(p, WITH_CODE_SPACES, "the address space of a call");
  const uint32_t space = has_space ? parse_address_space(p, 0) : p->layout.program_space;
  const TypeId written = parse_any_type(p);
  Callee callee;
  parse_callee(p, &callee, space);
  body_add_operand(p->body, VALUE_NONE);
  parse_arguments(p, inst);
  inst->element_type = function_type_of(p, inst, written);
  inst->type = type_at(p->module, inst->element_type)->element;
  const ValueId target = callee_value(p, &callee, inst->element_type, space);
  inst_operands(p->body, inst)[0] = target;
  if (inst->type == TY_VOID && callee.name.kind == TOKEN_GLOBAL && is_variable_intrinsic(callee.name.text))
    mark(p, FIRST_DEBUG_CALL, inst->pos); // it may not share a file with debug records

  p->attr_sets.items[SLOT_FUNCTION] = parse_function_attributes(p, NULL);
  inst->call.attrs = attr_list_make(p->module, p->attr_sets.items, p->attr_sets.count);
  p->attr_sets.count = 0;
  if (at(p, '['))
    parse_bundles(p);
  if (inst->opcode != OP_CALL)
    parse_destinations(p, inst);
  ARRAY_APPEND(p->body->arena, &p->body->operands, p->values.items, p->values.count);
  p->values.count = 0;
}
