// From calls to `llvm.dbg.*` to debug records, and back.
#include "convert/steps.h"
#include "ir/debug_call.h"
#include "ir/di_expression.h"

static GlobalId declaration_of(const Module *module, const DebugIntrinsic *intrinsic) {
  const GlobalId id = module_lookup_global(module, str_of(intrinsic->name));
  return debug_intrinsic_of(module, id) && global_is_declaration(global_at(module, id)) ? id : GLOBAL_NONE;
}

static GlobalId declare(Conversion *conversion, Opcode opcode) {
  const DebugIntrinsic *intrinsic = debug_intrinsics;
  while (intrinsic->opcode != opcode)
    intrinsic++;
  const TypeId params[DBG_MOST_OPERANDS] = {TY_METADATA, TY_METADATA, TY_METADATA,
                                            TY_METADATA, TY_METADATA, TY_METADATA};
  const TypeId type =
      type_function(conversion->module, TY_VOID, params, record_operand_count(intrinsic->opcode), false);
  return convert_declare_intrinsic(conversion, str_of(intrinsic->name), type);
}

// The declarations made so far, by opcode.
typedef struct Callees {
  GlobalId ids[OPCODE_COUNT];
} Callees;

// `operands` may be more than the record takes.
static void insert_debug_call(Conversion *conversion, Callees *callees, Opcode opcode,
                              const ValueId *operands) {
  if (!callees->ids[opcode])
    callees->ids[opcode] = declare(conversion, opcode);
  const GlobalId callee = callees->ids[opcode];
  if (callee) {
    const Type *const type = type_at(conversion->module, global_at(conversion->module, callee)->value_type);
    rewrite_call(&conversion->rewriter, callee, operands, type->member_count);
  }
}

// Upward.

// Null unless the instruction is a call that a record can stand for.
static const DebugIntrinsic *well_formed_callee(const Module *module, const Body *body, const Inst *inst) {
  if (inst->opcode != OP_CALL)
    return NULL;
  const DebugIntrinsic *const intrinsic = debug_intrinsic_of(module, value_global(call_callee(body, inst)));
  const Node *const location = md_node(module, body, inst->location);
  if (!intrinsic || inst->type != TY_VOID ||
      inst->call.argument_count != record_operand_count(intrinsic->opcode) || !location ||
      location->kind != NODE_LOCATION)
    return NULL;
  for (uint32_t i = 0; i < record_operand_count(intrinsic->opcode); i++) {
    if (!value_is_metadata(call_arguments(body, inst)[i]))
      return NULL;
  }
  return intrinsic;
}

// The dereference goes after all that computes the address.
static MdId with_dereference(Conversion *conversion, const Body *body, MdId expression) {
  Module *const module = conversion->module;
  const Node *const node = md_node(module, body, expression);
  if (!node || node->kind != NODE_EXPRESSION)
    return expression;
  uint32_t place = 0;
  while (place < expression_length(node) && expression_element(node, place) != DW_OP_stack_value &&
         expression_element(node, place) != DW_OP_LLVM_fragment)
    place = min_u32(place + operation_size(expression_element(node, place)), expression_length(node));
  Node head = *node;
  head.size += 2;
  findings_spend(conversion->findings, head.size * sizeof(uint32_t));
  uint32_t *const words = ARENA_NEW(conversion->arena, uint32_t, head.size);
  for (uint32_t i = 0; i < node->size; i++)
    words[i < 2 * place ? i : i + 2] = node->words[i];
  words[(size_t)2 * place] = DW_OP_deref;
  return md_make(VALUE_MD_NODE, pool_add(&module->arena, &module->nodes, &head, words));
}

static void make_call_direct(Conversion *conversion, Body *body, Inst *inst, void *callees) {
  const DebugIntrinsic *const intrinsic = well_formed_callee(conversion->module, body, inst);
  if (!intrinsic || !intrinsic->is_indirect)
    return;
  ValueId operands[DBG_EXPRESSION + 1];
  memcpy(operands, call_arguments(body, inst), sizeof operands);
  operands[DBG_EXPRESSION] =
      md_as_operand(with_dereference(conversion, body, operand_as_md(operands[DBG_EXPRESSION])));
  rewrite_drop(convert_edit(conversion, body, inst), inst_index(body, inst));
  insert_debug_call(conversion, callees, intrinsic->opcode, operands);
}

static ValueId unwrapped(Module *module, const Body *body, ValueId argument) {
  const Node *const node = md_node(module, body, operand_as_md(argument));
  if (LIKELY(!is_unwrapped_argument(node)))
    return argument;
  if (node_operand(node, 0))
    return md_as_operand(node_operand(node, 0));
  const Node empty = {.kind = NODE_TUPLE, .pos = node->pos};
  return value_make(VALUE_MD_NODE, pool_add(&module->arena, &module->nodes, &empty, NULL));
}

// Up to LLVM 5 llvm.dbg.value had an offset, and LLVM gives up on one that is not 0. A call must not stay
// beside the records, which LLVM cannot load.
static void remove_offset(Conversion *conversion, Body *body, Inst *inst) {
  enum { OFFSET = 1, OLD_ARGUMENTS = 4 };
  if (inst->opcode != OP_CALL || inst->call.argument_count != OLD_ARGUMENTS ||
      debug_opcode(conversion->module, body, inst) != OP_DBG_VALUE)
    return;
  const ValueId *const old = call_arguments(body, inst);
  const ValueId operands[] = {old[0], old[OFFSET + 1], old[OFFSET + 2]};
  Rewriter *const rewriter = convert_edit(conversion, body, inst);
  if (constant_is_zero(conversion->module, old[OFFSET]) && inst->location && value_is_metadata(operands[0]) &&
      value_is_metadata(operands[1]) && value_is_metadata(operands[2]))
    rewrite_emit(rewriter, OP_DBG_VALUE, TY_VOID, operands, COUNT_OF(operands));
  else
    convert_drop(conversion, "a call with an offset of", "llvm.dbg.value");
  rewrite_drop(rewriter, inst_index(body, inst));
}

static void make_record(Conversion *conversion, Body *body, Inst *inst, void *context) {
  (void)context;
  const DebugIntrinsic *const intrinsic = well_formed_callee(conversion->module, body, inst);
  if (!intrinsic) {
    remove_offset(conversion, body, inst);
    return;
  }
  ValueId operands[DBG_MOST_OPERANDS];
  for (uint32_t i = 0; i < inst->call.argument_count; i++)
    operands[i] = unwrapped(conversion->module, body, call_arguments(body, inst)[i]);
  Rewriter *const rewriter = convert_edit(conversion, body, inst);
  rewrite_emit(rewriter, intrinsic->opcode, TY_VOID, operands, inst->call.argument_count);
  rewrite_drop(rewriter, inst_index(body, inst));
}

static bool is_outdated(const Conversion *conversion, const DebugIntrinsic *intrinsic) {
  return !target_in(conversion, intrinsic->written) && declaration_of(conversion->module, intrinsic);
}

// A malformed call stays, and then so does its declaration.
static void retire_declarations(Conversion *conversion) {
  Module *const module = conversion->module;
  const bool *used = NULL;
  for (const DebugIntrinsic *intrinsic = debug_intrinsics; intrinsic->opcode; intrinsic++) {
    if (!is_outdated(conversion, intrinsic))
      continue;
    const GlobalId id = declaration_of(module, intrinsic);
    used = used ? used : convert_used_globals(conversion);
    if (!used[id])
      global_at(module, id)->flags |= GLOBAL_REMOVED;
  }
  module_sweep_globals(module);
}

static void visit_if_outdated(Conversion *conversion, bool is_indirect, InstVisitor *visit, void *context) {
  bool needed = false;
  for (const DebugIntrinsic *intrinsic = debug_intrinsics; intrinsic->opcode; intrinsic++)
    needed = needed || (intrinsic->is_indirect == is_indirect && is_outdated(conversion, intrinsic));
  if (!needed)
    return;
  convert_each_inst(conversion, CALL_OPCODES, visit, context);
  retire_declarations(conversion);
}

void replace_dbg_addr(Conversion *conversion) {
  visit_if_outdated(conversion, true, make_call_direct, &(Callees){0});
}

void make_debug_records(Conversion *conversion) { visit_if_outdated(conversion, false, make_record, NULL); }

// Downward.

// Both say where the value is, as dbg_value does, and then something more.
static Opcode opcode_in_target(Conversion *conversion, Opcode opcode) {
  if ((opcode == OP_DBG_ASSIGN && !target_in(conversion, WITH_ASSIGNMENTS)) ||
      (opcode == OP_DBG_DECLARE_VALUE && !target_in(conversion, opcode_info[opcode].releases))) {
    convert_drop(conversion, "all but the value of the record", opcode_info[opcode].keyword);
    return OP_DBG_VALUE;
  }
  return opcode;
}

// What the target is to have for a record or a debug call that it lacks. OP_NONE for any other instruction.
static inline Opcode lowered_opcode(Conversion *conversion, const Body *body, const Inst *inst) {
  if (opcode_is_debug_record((Opcode)inst->opcode))
    return target_in(conversion, opcode_info[inst->opcode].releases)
               ? OP_NONE
               : opcode_in_target(conversion, (Opcode)inst->opcode);
  const DebugIntrinsic *const intrinsic =
      inst->opcode == OP_CALL && inst->location ? well_formed_callee(conversion->module, body, inst) : NULL;
  const Opcode opcode = intrinsic ? opcode_in_target(conversion, intrinsic->opcode) : OP_NONE;
  return intrinsic && opcode != intrinsic->opcode ? opcode : OP_NONE;
}

typedef struct Lowering {
  OpcodeMask opcodes;
  Callees callees;
} Lowering;

static inline void declare_for_record(Conversion *conversion, Body *body, Inst *inst, void *context) {
  Callees *const callees = context;
  const Opcode opcode = lowered_opcode(conversion, body, inst);
  if (opcode && !callees->ids[opcode])
    callees->ids[opcode] = declare(conversion, opcode);
}

// `callee` is none for a record.
static Inst lowered_inst(const Module *module, const Inst *old, Opcode opcode, GlobalId callee) {
  const uint32_t count = record_operand_count(opcode);
  return (Inst){.opcode = (uint8_t)(callee ? OP_CALL : opcode),
                .convention = global_at(module, callee)->convention,
                .flags = old->flags & FLAG_ATTACHED,
                .type = TY_VOID,
                .element_type = global_at(module, callee)->value_type,
                .first_operand = old->first_operand,
                .operand_count = count + (callee != GLOBAL_NONE),
                .call.argument_count = callee ? count : 0,
                .location = old->location,
                .pos = old->pos};
}

// It takes the place of the old instruction, so nothing is renumbered. Only the operands need more room.
static void lower_in_place(Conversion *conversion, Body *body, const Lowering *lowering) {
  Body *const spare = &conversion->rewriter.work;
  body_begin(spare, conversion->arena, body->function);
  for (Inst *inst = body->insts.items, *const end = inst + body->insts.count; inst < end; inst++) {
    const uint32_t first = spare->operands.count;
    const ValueId *from = inst_operands(body, inst);
    uint32_t count = inst->operand_count;
    conversion->site = site_of_inst(body, inst);
    const Opcode opcode =
        OPCODE_BIT(inst->opcode) & lowering->opcodes ? lowered_opcode(conversion, body, inst) : OP_NONE;
    if (opcode) {
      const GlobalId callee = lowering->callees.ids[opcode];
      from += inst->opcode == OP_CALL;
      count = record_operand_count(opcode);
      *inst = lowered_inst(conversion->module, inst, opcode, callee);
      body->census.opcodes |= OPCODE_BIT(inst->opcode);
      if (callee)
        body_add_operand(spare, global_value(callee));
    }
    body_add_operands(spare, from, count);
    inst->first_operand = first;
  }
  body_take_operands(body, spare, conversion->rewriter.body_arena);
}

// No call may come between it and its `ret`.
static inline void drop_after_musttail(Conversion *conversion, Body *body, Inst *inst, void *context) {
  (void)context;
  if (inst->opcode != OP_CALL || inst->tail != TAIL_MUST)
    return;
  const Inst *const end = body->insts.items + body->insts.count;
  for (inst++; inst < end && (inst->opcode == OP_BITCAST || opcode_is_debug_record((Opcode)inst->opcode));
       inst++) {
    if (inst->opcode == OP_BITCAST)
      continue;
    conversion->site = site_of_inst(body, inst);
    convert_drop(conversion, "a debug record after a `musttail` call", NULL);
    rewrite_drop(convert_edit(conversion, body, inst), inst_index(body, inst));
  }
}

static bool lower_in_body(Conversion *conversion, Body *body, void *context) {
  const Lowering *const lowering = context;
  const GlobalId function = body->function;
  if (!(body->census.opcodes & lowering->opcodes))
    return true;
  if (!target_in(conversion, WITH_DEBUG_RECORDS))
    convert_insts_of(conversion, body, OPCODE_BIT(OP_CALL), drop_after_musttail, NULL);
  lower_in_place(conversion, global_at(conversion->module, function)->body, lowering);
  return true;
}

// Those of the instructions that lowered_opcode may have something for.
static OpcodeMask opcodes_to_lower(const Conversion *conversion) {
  OpcodeMask opcodes = 0;
  for (uint32_t opcode = 0; opcode < OPCODE_COUNT; opcode++) {
    if (opcode_is_debug_record((Opcode)opcode) && !target_in(conversion, opcode_info[opcode].releases))
      opcodes |= OPCODE_BIT(opcode);
  }
  const bool has_assignments = module_lookup_global(conversion->module, STR("llvm.dbg.assign"));
  return opcodes | (has_assignments && !target_in(conversion, WITH_ASSIGNMENTS) ? OPCODE_BIT(OP_CALL) : 0);
}

// The declarations come first, so that the bodies can be done side by side.
void lower_debug_records(Conversion *conversion) {
  Lowering lowering = {.opcodes = opcodes_to_lower(conversion)};
  const Module *const module = conversion->module;
  OpcodeMask unmet = target_in(conversion, WITH_DEBUG_RECORDS) ? 0 : lowering.opcodes;
  for (uint32_t i = 0; i < module->order.count; i++) {
    Body *const body = global_at(module, module->order.items[i])->body;
    if (body && body->census.opcodes & unmet) {
      convert_insts_of(conversion, body, lowering.opcodes, declare_for_record, &lowering.callees);
      unmet &= ~body->census.opcodes | OPCODE_BIT(OP_CALL);
    }
  }
  if (lowering.opcodes && !conversion->failed)
    convert_each_body(conversion, lower_in_body, &lowering);
  retire_declarations(conversion);
}
