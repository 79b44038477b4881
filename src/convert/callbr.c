// The labels of `asm goto`. LLVM 14 passes each one's address as a last argument; later releases mark its
// constraint with `!` instead.
#include "convert/steps.h"

// Marks the constraints from that of argument `first` on as labels, or unmarks them. False if the marks that
// are to go stand elsewhere.
static bool respell_constraints(Buffer *out, Str constraints, uint32_t first, bool mark) {
  for (uint32_t argument = 0; constraints.size;) {
    Str constraint = str_split(&constraints, ',');
    const bool is_label = constraint_takes_argument(constraint) && argument++ >= first;
    if (str_consume(&constraint, STR("!")) != (is_label && !mark))
      return false;
    put_text(out, is_label && mark ? "!" : "");
    put_str(out, constraint);
    put_text(out, constraints.size ? "," : "");
  }
  return true;
}

static ValueId address_of(const Module *module, const Body *body, ValueId block) {
  const uint32_t space = type_address_space(module, global_at(module, body->function)->type);
  const Constant head = {
      .kind = CONSTANT_BLOCK_ADDRESS, .type = type_pointer(module, TY_I8, space), .operand_count = 2};
  return constant_make(module, &head, (const ValueId[]){global_value(body->function), block}, (Str){0});
}

static bool is_address_of(const Module *module, const Body *body, ValueId value, ValueId block) {
  if (constant_kind(module, value) != CONSTANT_BLOCK_ADDRESS)
    return false;
  const ValueId *const operands = constant_at(module, value)->operands;
  return operands[0] == global_value(body->function) && operands[1] == block;
}

static bool ends_in_addresses(const Module *module, const Body *body, const Inst *call, Operands labels) {
  const uint32_t count = call->call.argument_count;
  bool matches = count >= labels.count;
  for (uint32_t i = 0; matches && i < labels.count; i++)
    matches =
        is_address_of(module, body, call_arguments(body, call)[count - labels.count + i], labels.items[i]);
  return matches;
}

// `operands` are the callee's place and the new arguments.
static void change_call(Conversion *conversion, const Body *body, const Inst *call, ValueIdArray *operands,
                        Str constraints) {
  const Module *const module = conversion->module;
  const uint32_t count = operands->count - 1;
  TypeId *const params = ARENA_NEW(conversion->arena, TypeId, count);
  for (uint32_t i = 0; i < count; i++)
    params[i] = value_type(module, body, operands->items[i + 1]);
  const Constant *const old = constant_at(module, call_callee(body, call));
  Constant head = *old;
  head.element_type = type_function(module, call->type, params, count, false);
  head.type = type_pointer(module, head.element_type, 0);
  const InlineAsm strings = {constant_inline_asm(old).text, module_intern(module, constraints)};
  operands->items[0] = constant_make(module, &head, NULL, (Str){(const char *)&strings, sizeof strings});
  ARRAY_APPEND(conversion->arena, operands, call_blocks(body, call).items,
               call->operand_count - 1 - call->call.argument_count);

  Rewriter *const rewriter = convert_edit(conversion, body, call);
  rewrite_set_operands(rewriter, inst_index(body, call), operands->items, operands->count);
  Inst *const changed = rewrite_inst(rewriter, inst_index(body, call));
  const AttrList *const attrs = attr_list_at(module, call->call.attrs);
  changed->element_type = head.element_type;
  changed->call.argument_count = count;
  changed->call.attrs = attr_list_make(module, attrs->sets, min_u32(attrs->count, SLOT_FIRST_PARAM + count));
}

static void convert_callbr(Conversion *conversion, Body *body, Inst *call, void *context) {
  (void)context;
  const Module *const module = conversion->module;
  if (call->opcode != OP_CALLBR || constant_kind(module, call_callee(body, call)) != CONSTANT_ASM)
    return;
  const Operands labels = {call_blocks(body, call).items + 1, call_blocks(body, call).count - 1};
  const bool upward = target_in(conversion, WITH_LABEL_CONSTRAINTS);
  const uint32_t kept = call->call.argument_count - (upward ? labels.count : 0);
  const StrId old = constant_inline_asm(constant_at(module, call_callee(body, call))).constraints;
  Buffer constraints = {.arena = conversion->arena};
  if ((upward && !ends_in_addresses(module, body, call, labels)) ||
      !respell_constraints(&constraints, module_string(module, old), kept, upward)) {
    convert_refuse(conversion, NO_RELEASE, "a `callbr` whose labels are not its last operands, in order");
    return;
  }
  ValueIdArray operands = {0};
  ARRAY_APPEND(conversion->arena, &operands, inst_operands(body, call), kept + 1);
  for (uint32_t i = 0; !upward && i < labels.count; i++)
    ARRAY_PUSH(conversion->arena, &operands, address_of(module, body, labels.items[i]));
  change_call(conversion, body, call, &operands, buffer_str(&constraints));
}

void convert_asm_labels(Conversion *conversion) {
  if (conversion_leaves(conversion, WITH_LABEL_CONSTRAINTS) ||
      conversion_enters(conversion, WITH_LABEL_CONSTRAINTS))
    convert_each_inst(conversion, OPCODE_BIT(OP_CALLBR), convert_callbr, NULL);
}
