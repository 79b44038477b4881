// Constants, wherever they are used. Each is blamed on its user, since it has no place of its own.
#include "verify/code.h"

static void check_inrange(CodeState *code, const Constant *gep) {
  const InRange range = constant_inrange(gep);
  if (range.start && bigint_compare(constant_bigint(constant_at(code->module, range.start)),
                                    constant_bigint(constant_at(code->module, range.end))) >= 0)
    refuse(code, RULE_CONSTANT, ALL_RELEASES, "`inrange(%V, %V)` must end after it starts", range.start,
           range.end);
}

static void check_expression(CodeState *code, const Constant *constant) {
  const Operation operation = {(Opcode)constant->opcode, constant->type,     constant->element_type,
                               constant->operand_count,  constant->operands, true};
  check_operation(code, &operation);
  if (constant->opcode == OP_SHUFFLEVECTOR && (type_at(code->module, constant->type)->flags & TYPE_SCALABLE))
    note_old_limit(code, WITH_SCALABLE_RESULTS, "a shuffle of scalable vectors");
  if (constant->opcode == OP_GETELEMENTPTR)
    check_inrange(code, constant);
}

static void check_ptrauth(CodeState *code, const Constant *constant) {
  enum { POINTER, KEY, DISCRIMINATOR, ADDRESS_DISCRIMINATOR, DEACTIVATION_SYMBOL };
  for (uint32_t i = 0; i < constant->operand_count; i++) {
    const ValueId operand = folded(code, constant->operands[i]);
    const TypeId integer = i == KEY ? TY_I32 : TY_I64;
    if (!operand)
      continue;
    if (i != KEY && i != DISCRIMINATOR)
      expect_operand(code, "ptrauth", operand, IS_POINTER);
    else if (constant_kind(code->module, operand) != CONSTANT_INT || type_of(code, operand) != integer)
      refuse(code, RULE_CONSTANT, ALL_RELEASES, "the %s of `ptrauth` must be a number of type %T, not %T %V",
             i == KEY ? "key" : "discriminator", integer, type_of(code, operand), operand);
    if (i == DEACTIVATION_SYMBOL && !value_global(operand) && !constant_is_zero(code->module, operand))
      refuse(code, RULE_CONSTANT, ALL_RELEASES,
             "the deactivation symbol of `ptrauth` must be a global or null, not %V", operand);
  }
}

static void check_block_address(CodeState *code, const Constant *constant) {
  if (type_address_space(code->module, value_type(code->module, NULL, constant->operands[0])))
    note_old_limit(code, SINCE(13), "a `blockaddress` in an address space");
  if (constant->operands[1] == block_value(0))
    refuse(code, RULE_ENTRY_BLOCK, ALL_RELEASES, "`blockaddress` cannot name the entry block of %V",
           constant->operands[0]);
}

static void check_local_equivalent(CodeState *code, ValueId function) {
  const Global *const global = global_at(code->module, value_global(function));
  if (type_kind(code->module, global->value_type) != TYPE_FUNCTION)
    refuse(code, RULE_CONSTANT, ALL_RELEASES, "`dso_local_equivalent` needs a function, but %V is none",
           function);
}

static void check_by_kind(CodeState *code, const Constant *constant) {
  switch ((ConstantKind)constant->kind) {
  case CONSTANT_EXPR: check_expression(code, constant); break;
  case CONSTANT_PTRAUTH: check_ptrauth(code, constant); break;
  case CONSTANT_BLOCK_ADDRESS: check_block_address(code, constant); break;
  case CONSTANT_DSO_LOCAL_EQUIVALENT: check_local_equivalent(code, constant->operands[0]); break;
  case CONSTANT_ASM:
    refuse(code, RULE_INLINE_ASM, ALL_RELEASES, "inline asm has no address, and can only be called");
    break;
  case CONSTANT_NONE:
  case CONSTANT_INT:
  case CONSTANT_FLOAT:
  case CONSTANT_ZERO:
  case CONSTANT_UNDEF:
  case CONSTANT_POISON:
  case CONSTANT_AGGREGATE:
  case CONSTANT_DATA:
  case CONSTANT_NO_CFI: break;
  }
}

// Returns whether the value is sound. The model bounds the depth.
static bool visit_constant(CodeState *code, ValueId value) {
  if (value_kind(value) != VALUE_CONSTANT) {
    return !global_is(code, value, SPECIAL_LIST) ||
           !refuse(code, RULE_SPECIAL_GLOBAL, SINCE(17),
                   "%V is a list for the linker, which nothing may refer to", value);
  }
  const Constant *const constant = constant_at(code->module, value);
  if (code->in_metadata && constant->kind == CONSTANT_BLOCK_ADDRESS)
    return false; // it may name the entry block here, but not everywhere
  const uint32_t last_visit = dense_get(&code->constant_visits, value);
  if (last_visit == SOUND_CONSTANT || last_visit == code->visit)
    return last_visit == SOUND_CONSTANT;
  findings_spend(code->findings, constant->operand_count);
  bool sound = true;
  for (uint32_t i = 0; i < constant->operand_count; i++)
    sound &= visit_constant(code, constant->operands[i]);
  const uint32_t before = code->findings->list.count;
  check_by_kind(code, constant);
  sound &= code->findings->list.count == before;
  *dense_slot(code->arena, &code->constant_visits, value) = sound ? SOUND_CONSTANT : code->visit;
  return sound;
}

void check_new_constant(CodeState *code, ValueId value) {
  code->visit++;
  visit_constant(code, value);
}

void check_constants_in_metadata(CodeState *code, const ValueId *operands, uint32_t count) {
  code->in_metadata = true;
  for (uint32_t i = 0; i < count; i++) {
    if (value_kind(operands[i]) == VALUE_MD_CONSTANT)
      check_constant(code, md_unwrap(operand_as_md(operands[i])));
  }
  code->in_metadata = false;
}

static bool may_hold_new_constant(const CodeState *code, const NodePool *pool) {
  for (uint32_t at = 0;
       (at = pool_find_kinds(pool, at, VALUE_MD_CONSTANT, VALUE_MD_CONSTANT)) < pool->words.count; at++) {
    if (dense_get(&code->constant_visits, md_index((MdId)pool->words.items[at])) != SOUND_CONSTANT)
      return true;
  }
  return false;
}

void check_constants_in_nodes(CodeState *code, const NodePool *pool) {
  if (!may_hold_new_constant(code, pool))
    return;
  for (uint32_t index = 0; index < pool->offsets.count; index++) {
    const Node *const node = pool_node(pool, index);
    if (node->kind == NODE_LOCATION && md_is_node(node_operand(node, 0)) &&
        !md_is_value(node_operand(node, 1)))
      continue;
    code->site = site_at(node->pos);
    check_constants_in_metadata(code, (const ValueId *)node->words, node_operand_count(node));
  }
}
