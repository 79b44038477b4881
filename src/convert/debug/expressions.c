// Debug expressions with an operation that the target lacks. What such a one describes becomes unknown.
#include "convert/steps.h"
#include "ir/debug_call.h"
#include "ir/di_expression.h"

static inline bool is_lost(const Conversion *conversion, const Body *body, MdId md) {
  const Node *const node = md_node(conversion->module, body, md);
  if (!node || node->kind != NODE_EXPRESSION || !node->size)
    return false;
  findings_spend(conversion->findings, node->size);
  return conversion_leaves(conversion, expression_judge(node).valid);
}

static bool is_lost_list(const Conversion *conversion, const Node *node) {
  return node && node->kind == NODE_ARG_LIST && !target_in(conversion, node_info[NODE_ARG_LIST].releases);
}

static ValueId unknown_value(const Module *module, const Body *body, ValueId operand) {
  const ValueId value = md_unwrap(operand_as_md(operand));
  return md_as_operand(md_wrap(constant_undef(module, value ? value_type(module, body, value) : TY_I1)));
}

static void forget_values(Conversion *conversion, Body *body, Inst *inst, void *context) {
  (void)context;
  const Module *const module = conversion->module;
  const bool is_call = inst->opcode == OP_CALL;
  ValueId *const operands = inst_operands(body, inst) + is_call;
  const uint32_t count = is_call ? inst->call.argument_count : inst->operand_count;
  if (count > DBG_EXPRESSION &&
      (is_lost(conversion, body, operand_as_md(operands[DBG_EXPRESSION])) ||
       is_lost_list(conversion, md_node(module, body, operand_as_md(operands[DBG_VALUE])))) &&
      debug_opcode(module, body, inst))
    operands[DBG_VALUE] = unknown_value(module, body, operands[DBG_VALUE]);
  if (count > DBG_ADDRESS_EXPRESSION &&
      is_lost(conversion, body, operand_as_md(operands[DBG_ADDRESS_EXPRESSION])) &&
      debug_opcode(module, body, inst))
    operands[DBG_ADDRESS] = unknown_value(module, body, operands[DBG_ADDRESS]);
}

static void forget_fields(const Conversion *conversion, const Body *body, const NodePool *pool) {
  for (uint32_t i = 0; i < pool->offsets.count; i++) {
    Node *const node = pool_node(pool, i);
    if (node->kind == NODE_VARIABLE_EXPRESSION || node->kind == NODE_LOCATION)
      continue;
    for (uint32_t k = 0; k < node_operand_count(node); k++) {
      if (is_lost(conversion, body, node_operand(node, k)))
        node->words[k] = MD_NONE;
    }
  }
}

// A variable that is attached to no global has no location.
static bool keeps_location(Conversion *conversion, const Body *body, const Attachment *attachment) {
  const Node *const node = md_node(conversion->module, body, attachment->node);
  return !node || !is_lost(conversion, body, node_ref(node, FIELD_EXPR));
}

// Only a fragment stays, which says what part of the variable is unknown.
static void empty_expressions(Conversion *conversion, const Body *body, const NodePool *pool) {
  for (uint32_t i = 0; i < pool->offsets.count; i++) {
    if (!is_lost(conversion, body, md_make(body ? VALUE_MD_BODY_NODE : VALUE_MD_NODE, i)))
      continue;
    Node *const node = pool_node(pool, i);
    const uint64_t operation = expression_element(node, expression_judge(node).element);
    conversion->site = site_at(node->pos);
    convert_drop(conversion, "a location that needs", keyword_text(GROUP_DW_OP, operation));
    const uint32_t kept =
        expression_fragment(node, &(Fragment){0}) ? 2 * operation_size(DW_OP_LLVM_fragment) : 0;
    memmove(node->words, node->words + node->size - kept, kept * sizeof(uint32_t));
    node->size = kept;
  }
}

// The stack of an expression holds bits, whatever their sign.
static void unsign_constants(Node *node) {
  for (uint32_t at = 0; at < expression_length(node); at += operation_size(expression_element(node, at))) {
    if (expression_element(node, at) == DW_OP_consts)
      node->words[2 * (size_t)at] = DW_OP_constu;
  }
}

// Respells what can be, and returns whether anything is lost all the same.
static bool has_lost(const Conversion *conversion, const Body *body, const NodePool *pool) {
  bool any = false;
  for (uint32_t i = 0; i < pool->offsets.count; i++) {
    Node *const node = pool_node(pool, i);
    if (node->kind == NODE_EXPRESSION && !target_in(conversion, WITH_SIGNED_OPERANDS))
      unsign_constants(node);
    any |= node->kind == NODE_EXPRESSION
               ? is_lost(conversion, body, md_make(body ? VALUE_MD_BODY_NODE : VALUE_MD_NODE, i))
               : is_lost_list(conversion, node);
  }
  return any;
}

static bool forget_in_body(Conversion *conversion, Body *body, void *module_has_lost) {
  if (has_lost(conversion, body, &body->nodes) || *(const bool *)module_has_lost) {
    convert_insts_of(conversion, body, OPCODE_BIT(OP_CALL) | RECORD_OPCODES, forget_values, NULL);
    forget_fields(conversion, body, &body->nodes);
    empty_expressions(conversion, body, &body->nodes);
  }
  return true;
}

// The module's own expressions are emptied last, since the bodies go by them.
void convert_debug_expressions(Conversion *conversion) {
  const NodePool *const pool = &conversion->module->nodes;
  bool module_has_lost = has_lost(conversion, NULL, pool);
  convert_each_body(conversion, forget_in_body, &module_has_lost);
  if (!module_has_lost)
    return;
  convert_filter_attachments(conversion, keeps_location);
  forget_fields(conversion, NULL, pool);
  empty_expressions(conversion, NULL, pool);
}
