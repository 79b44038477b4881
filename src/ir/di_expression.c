#include "ir/di_expression.h"

#include "lang/features.h"

static bool is_register_operation(uint64_t operation) {
  return operation >= DW_OP_reg0 && operation <= DW_OP_breg31;
}

uint32_t operation_size(uint64_t operation) {
  switch (operation) {
  case DW_OP_bregx:
  case DW_OP_LLVM_convert:
  case DW_OP_LLVM_extract_bits_sext:
  case DW_OP_LLVM_extract_bits_zext:
  case DW_OP_LLVM_fragment: return 3;
  case DW_OP_consts:
  case DW_OP_constu:
  case DW_OP_deref_size:
  case DW_OP_plus_uconst:
  case DW_OP_regx:
  case DW_OP_LLVM_arg:
  case DW_OP_LLVM_entry_value:
  case DW_OP_LLVM_tag_offset: return 2;
  default: return operation >= DW_OP_breg0 && operation <= DW_OP_breg31 ? 2 : 1;
  }
}

// IR has only a part of DWARF's operations.
static Releases operation_releases(uint64_t operation) {
  switch (operation) {
  case DW_OP_abs:
  case DW_OP_neg:
  case DW_OP_rot: return SINCE(22);
  case DW_OP_LLVM_extract_bits_sext:
  case DW_OP_LLVM_extract_bits_zext: return SINCE(19);
  case DW_OP_eq:
  case DW_OP_ge:
  case DW_OP_gt:
  case DW_OP_le:
  case DW_OP_lt:
  case DW_OP_ne: return SINCE(17);
  case DW_OP_LLVM_arg:
  case DW_OP_LLVM_entry_value: return SINCE(13);
  case DW_OP_consts: return WITH_SIGNED_OPERANDS;
  case DW_OP_over:
  case DW_OP_LLVM_implicit_pointer: return SINCE(12);
  case DW_OP_push_object_address: return SINCE(11);
  case DW_OP_bregx:
  case DW_OP_regx: return SINCE(10);
  case DW_OP_deref_size:
  case DW_OP_LLVM_convert:
  case DW_OP_LLVM_tag_offset: return SINCE(9);
  case DW_OP_and:
  case DW_OP_constu:
  case DW_OP_deref:
  case DW_OP_div:
  case DW_OP_dup:
  case DW_OP_lit0:
  case DW_OP_minus:
  case DW_OP_mod:
  case DW_OP_mul:
  case DW_OP_not:
  case DW_OP_or:
  case DW_OP_plus:
  case DW_OP_plus_uconst:
  case DW_OP_shl:
  case DW_OP_shr:
  case DW_OP_shra:
  case DW_OP_stack_value:
  case DW_OP_swap:
  case DW_OP_xderef:
  case DW_OP_xor:
  case DW_OP_LLVM_fragment: return ALL_RELEASES;
  default: return is_register_operation(operation) ? SINCE(10) : NO_RELEASE;
  }
}

static void narrow(ExpressionVerdict *verdict, Releases valid, ExpressionFlaw flaw, uint32_t element) {
  if (verdict->valid & ~valid)
    *verdict = (ExpressionVerdict){verdict->valid & valid, flaw, element};
}

static void judge_entry_value(ExpressionVerdict *verdict, const Node *expression, uint32_t at) {
  const bool after_first_argument =
      at == 2 && expression_element(expression, 0) == DW_OP_LLVM_arg && !expression_element(expression, 1);
  if (at)
    narrow(verdict, after_first_argument ? SINCE(16) : NO_RELEASE, FLAW_ENTRY_VALUE_NOT_FIRST, at);
  if (expression_element(expression, at + 1) != 1)
    narrow(verdict, NO_RELEASE, FLAW_ENTRY_VALUE_SIZE, at);
}

static ExpressionFlaw flaw_of_place(const Node *expression, uint64_t operation, uint32_t next) {
  const uint32_t length = expression_length(expression);
  if (next > length)
    return FLAW_MISSING_OPERAND;
  if (operation == DW_OP_LLVM_fragment && next < length)
    return FLAW_FRAGMENT_NOT_LAST;
  if (operation == DW_OP_stack_value && next < length &&
      expression_element(expression, next) != DW_OP_LLVM_fragment)
    return FLAW_STACK_VALUE_NOT_LAST;
  return operation == DW_OP_swap && length == 1 ? FLAW_LONE_SWAP : FLAW_NONE;
}

ExpressionVerdict expression_judge(const Node *expression) {
  ExpressionVerdict verdict = {.valid = ALL_RELEASES};
  for (uint32_t at = 0, next = 0; at < expression_length(expression) && verdict.valid; at = next) {
    const uint64_t operation = expression_element(expression, at);
    next = at + operation_size(operation);
    narrow(&verdict, operation_releases(operation), FLAW_UNKNOWN_OPERATION, at);
    const ExpressionFlaw flaw = flaw_of_place(expression, operation, next);
    if (flaw)
      narrow(&verdict, NO_RELEASE, flaw, at);
    if (operation == DW_OP_LLVM_entry_value)
      judge_entry_value(&verdict, expression, at);
    if (operation == DW_OP_LLVM_entry_value || is_register_operation(operation))
      break; // LLVM looks no further
  }
  return verdict;
}

bool expression_fragment(const Node *expression, Fragment *fragment) {
  for (uint32_t at = 0; at + 2 < expression_length(expression);
       at += operation_size(expression_element(expression, at))) {
    if (expression_element(expression, at) == DW_OP_LLVM_fragment) {
      *fragment = (Fragment){expression_element(expression, at + 1), expression_element(expression, at + 2)};
      return true;
    }
  }
  return false;
}
