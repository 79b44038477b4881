// The types of operands, for the operations that are both instructions and constant expressions.
#include "ir/typing.h"
#include "verify/code.h"

static const char *keyword(const Operation *operation) { return opcode_info[operation->opcode].keyword; }

void refuse_operand(CodeState *code, const char *user, ValueId operand, uint32_t traits) {
  refuse(code, RULE_OPERAND_TYPE, ALL_RELEASES, "`%s` needs %s, but %V has type %T", user,
         describe_type_traits(traits), operand, type_of(code, operand));
}

bool expect_same_type(CodeState *code, const char *user, ValueId first, ValueId second) {
  const TypeId a = type_of(code, first);
  const TypeId b = type_of(code, second);
  if (LIKELY(a == b))
    return true;
  const Releases differ = types_differ(code, a, b);
  refuse(code, mismatch_rule(differ, RULE_OPERAND_TYPE), differ,
         "`%s` needs operands of one type, but %V has type %T and %V has type %T", user, first, a, second, b);
  return false;
}

// Arithmetic and comparisons.
static void check_arithmetic(CodeState *code, const Operation *operation, uint32_t traits) {
  static const uint8_t twins[][2] = {{OP_ADD, OP_FADD},  {OP_SUB, OP_FSUB},  {OP_MUL, OP_FMUL},
                                     {OP_SDIV, OP_FDIV}, {OP_SREM, OP_FREM}, {OP_ICMP, OP_FCMP}};
  const ValueId *const operands = operation->operands;
  if (LIKELY(expect_operand(code, keyword(operation), operands[0], traits))) {
    if (operation->count > 1)
      expect_same_type(code, keyword(operation), operands[0], operands[1]);
    return;
  }
  const bool is_float = type_has(code, type_of(code, operands[0]), ANY_FLOAT);
  for (size_t i = 0; i < COUNT_OF(twins); i++) {
    if (twins[i][!is_float] == operation->opcode &&
        type_has(code, type_of(code, operands[0]), ANY_INTEGER | ANY_FLOAT))
      report_note(code->findings, site_at(POS_NONE), "for this type there is `%s`",
                  opcode_info[twins[i][is_float]].keyword);
  }
}

static void check_gep_source(CodeState *code, const Operation *gep) {
  const TypeId source = gep->element_type;
  if (LIKELY(type_has(code, source, IS_PLAINLY_SIZED)) && !gep->is_constant)
    return;
  const TypeLayout layout = layout_of(code->layout, source);
  const bool indexed = !gep->is_constant || gep->count > 1;
  if (!layout.sized && indexed)
    refuse(code, RULE_UNSIZED, ALL_RELEASES, "`getelementptr` cannot step over %T, which has no size",
           source);
  else if (layout.scalable && gep->is_constant)
    refuse(code, RULE_UNSIZED, SINCE(22) | (indexed ? lacks_size(code, source) : NO_RELEASE),
           "a constant `getelementptr` cannot step over %T, whose size depends on vscale", source);
  else if (layout.scalable && type_kind(code->module, source) == TYPE_STRUCT)
    refuse(code, RULE_UNSIZED, ALL_RELEASES,
           "`getelementptr` cannot look into %T, a struct whose size depends on vscale", source);
}

static void check_vector_steps(CodeState *code, const Operation *gep) {
  const Module *const module = code->module;
  TypeId type = gep->element_type;
  for (uint32_t i = 2; type && i < gep->count; i++) {
    if (type_is_vector(module, type) && layout_of(code->layout, type_scalar(module, type)).bits % 8)
      refuse(code, RULE_INDEX, SINCE(23),
             "`getelementptr` cannot look into %T, whose elements are not whole bytes", type);
    type = i + 1 < gep->count ? gep_step(module, type, gep->operands[i]) : TY_NONE;
  }
}

static void check_gep(CodeState *code, const Operation *gep) {
  const Module *const module = code->module;
  if (!expect_operand(code, keyword(gep), gep->operands[0], ANY_POINTER))
    return;
  expect_pointee(code, gep->operands[0], gep->element_type, keyword(gep));
  check_gep_source(code, gep);
  if (UNLIKELY(code->facts->has_logical_pointers) && !gep->is_constant)
    refuse_physical_pointer(code, keyword(gep));
  if (gep->count > 2 && !gep->is_constant)
    check_vector_steps(code, gep);
  for (uint32_t i = 1; i < gep->count; i++) {
    const ValueId index = gep->operands[i];
    const TypeId type = type_of(code, index);
    if (LIKELY(type_has(code, type, IS_INTEGER)) || !expect_operand(code, keyword(gep), index, ANY_INTEGER))
      continue;
    if (type_shaped_like(module, gep->type, type_scalar(module, type)) != type)
      refuse(code, RULE_OPERAND_TYPE, ALL_RELEASES,
             "the vectors of a `getelementptr` must have one length, but %V has type %T and the result %T",
             index, type, gep->type);
  }
}

static void check_select(CodeState *code, const Operation *select) {
  const ValueId *const operands = select->operands;
  const TypeId condition = type_of(code, operands[0]);
  const TypeId value = type_of(code, operands[1]);
  if (!expect_same_type(code, keyword(select), operands[1], operands[2]))
    return;
  if (condition != TY_I1 && condition != compare_result_type(code->module, value))
    refuse(code, RULE_OPERAND_TYPE, ALL_RELEASES,
           "the condition of `select` must be an i1%s, but %V has type %T",
           type_is_vector(code->module, value) ? " or one for each element" : "", operands[0], condition);
  if (value == TY_TOKEN)
    refuse(code, RULE_TOKEN, ALL_RELEASES, "`select` cannot choose between tokens");
}

static void check_inserted(CodeState *code, const Operation *insertion, TypeId expected) {
  const ValueId value = insertion->operands[1];
  const Releases differ = types_differ(code, type_of(code, value), expected);
  if (differ)
    refuse(code, mismatch_rule(differ, RULE_OPERAND_TYPE), differ,
           "`%s` replaces an element of type %T, but %V has type %T", keyword(insertion), expected, value,
           type_of(code, value));
}

static void check_element_access(CodeState *code, const Operation *access) {
  const ValueId vector = access->operands[0];
  if (expect_operand(code, keyword(access), vector, IS_VECTOR) && access->opcode == OP_INSERTELEMENT)
    check_inserted(code, access, type_scalar(code->module, type_of(code, vector)));
  expect_operand(code, keyword(access), access->operands[access->count - 1], IS_INTEGER);
}

static void check_mask_elements(CodeState *code, ValueId mask, uint64_t choices) {
  const Module *const module = code->module;
  const uint64_t length = type_length(module, type_of(code, mask));
  findings_spend(code->findings, length);
  for (uint64_t i = 0; i < length; i++) {
    const ValueId element = folded(code, constant_element(module, mask, i));
    uint64_t choice = 0;
    if (!constant_is_undefined(module, element) &&
        !(constant_as_unsigned(module, element, &choice) && choice < choices)) {
      refuse(code, RULE_INDEX, ALL_RELEASES,
             "the mask of `shufflevector` must have numbers below %U, but element %U is %V", choices, i,
             element);
      return;
    }
  }
}

static void check_shuffle(CodeState *code, const Operation *shuffle) {
  const Module *const module = code->module;
  const ValueId *const operands = shuffle->operands;
  if (!expect_operand(code, keyword(shuffle), operands[0], IS_VECTOR) ||
      !expect_same_type(code, keyword(shuffle), operands[0], operands[1]))
    return;
  const ValueId mask = folded(code, operands[2]);
  const Type *const input = type_at(module, type_of(code, operands[0]));
  const Type *const mask_type = type_at(module, type_of(code, mask));
  const ConstantKind kind = constant_kind(module, mask);
  if (mask_type->kind != TYPE_VECTOR || mask_type->element != TY_I32 || mask_type->flags != input->flags)
    refuse(code, RULE_OPERAND_TYPE, ALL_RELEASES,
           "the mask of `shufflevector` must be a %s vector of i32, not %T",
           input->flags & TYPE_SCALABLE ? "scalable" : "fixed", type_of(code, mask));
  else if (kind == CONSTANT_DATA || kind == CONSTANT_AGGREGATE)
    check_mask_elements(code, mask, 2 * input->size);
  else if (kind != CONSTANT_ZERO && !constant_is_undefined(module, mask))
    refuse(code, RULE_INDEX, ALL_RELEASES, "the mask of `shufflevector` must be %s, not %V",
           input->flags & TYPE_SCALABLE ? "zeroinitializer, undef or poison" : "a list of numbers", mask);
}

static void check_insert_value(CodeState *code, const Operation *insertion) {
  const TypeId whole = type_of(code, insertion->operands[0]);
  const TypeId part = extracted_type(code->module, whole, insertion->operands + 2, insertion->count - 2);
  if (part && insertion->count > 2)
    check_inserted(code, insertion, part);
  else
    refuse(code, RULE_INDEX, ALL_RELEASES, "the indices of `insertvalue` select no member of %T", whole);
}

void check_operation(CodeState *code, const Operation *operation) {
  switch (opcode_class(operation->opcode)) {
  case CLASS_INT_BINARY: check_arithmetic(code, operation, ANY_INTEGER); return;
  case CLASS_UNARY:
  case CLASS_FLOAT_BINARY: check_arithmetic(code, operation, ANY_FLOAT); return;
  case CLASS_CAST: check_cast(code, operation); return;
  default: break;
  }
  switch (operation->opcode) {
  case OP_GETELEMENTPTR: check_gep(code, operation); break;
  case OP_ICMP: check_arithmetic(code, operation, ANY_INTEGER | ANY_POINTER); break;
  case OP_FCMP: check_arithmetic(code, operation, ANY_FLOAT); break;
  case OP_SELECT: check_select(code, operation); break;
  case OP_EXTRACTELEMENT:
  case OP_INSERTELEMENT: check_element_access(code, operation); break;
  case OP_SHUFFLEVECTOR: check_shuffle(code, operation); break;
  case OP_INSERTVALUE: check_insert_value(code, operation); break;
  default: break; // a reader has checked extractvalue, to know its type
  }
}
