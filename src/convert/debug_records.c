// From calls to `llvm.dbg.*` to debug records, and back.
#include "convert/debug_calls.h"
#include "convert/steps.h"
#include "ir/expression.h"

#define WITH_DEBUG_CALLS EXCEPT(WITH_DEBUG_RECORDS)
#define WITH_DBG_ASSIGN SINCE(16)

typedef struct DebugIntrinsic {
  char name[20];
  Opcode opcode;
  uint32_t operand_count;
  Releases written;
} DebugIntrinsic;

// The first row for an opcode is its own intrinsic.
static const DebugIntrinsic debug_intrinsics[] = {
    {"llvm.dbg.value", OP_DBG_VALUE, LOCATION_OPERANDS, WITH_DEBUG_CALLS},
    {"llvm.dbg.declare", OP_DBG_DECLARE, LOCATION_OPERANDS, WITH_DEBUG_CALLS},
    {"llvm.dbg.assign", OP_DBG_ASSIGN, ASSIGN_OPERANDS, WITH_DEBUG_CALLS &WITH_DBG_ASSIGN},
    {"llvm.dbg.label", OP_DBG_LABEL, 1, WITH_DEBUG_CALLS},
    {"llvm.dbg.addr", OP_DBG_VALUE, LOCATION_OPERANDS, UNTIL(16)},
};

static const DebugIntrinsic *const dbg_addr = &debug_intrinsics[COUNT_OF(debug_intrinsics) - 1];

static const DebugIntrinsic *debug_intrinsic(const Module *module, GlobalId id) {
  const Str name = global_name(module, id);
  for (size_t i = 0; str_starts_with(name, STR("llvm.dbg.")) && i < COUNT_OF(debug_intrinsics); i++) {
    if (str_is(name, debug_intrinsics[i].name) && global_at(module, id)->kind == GLOBAL_FUNCTION)
      return &debug_intrinsics[i];
  }
  return NULL;
}

Opcode debug_intrinsic_opcode(const Module *module, GlobalId id) {
  const DebugIntrinsic *const intrinsic = debug_intrinsic(module, id);
  return intrinsic ? intrinsic->opcode : OP_NONE;
}

static GlobalId declaration_of(const Module *module, const DebugIntrinsic *intrinsic) {
  const GlobalId id = module_global_named(module, module_find_string(module, str_of(intrinsic->name)));
  return debug_intrinsic(module, id) && global_is_declaration(global_at(module, id)) ? id : GLOBAL_NONE;
}

static GlobalId declare(Conversion *conversion, Opcode opcode) {
  const DebugIntrinsic *intrinsic = debug_intrinsics;
  while (intrinsic->opcode != opcode)
    intrinsic++;
  const TypeId params[ASSIGN_OPERANDS] = {TY_METADATA, TY_METADATA, TY_METADATA,
                                          TY_METADATA, TY_METADATA, TY_METADATA};
  const TypeId type = type_function(conversion->module, TY_VOID, params, intrinsic->operand_count, false);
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

static bool is_well_formed_call(const Module *module, const Body *body, const Inst *inst) {
  const DebugIntrinsic *const intrinsic = debug_intrinsic(module, value_global(call_callee(body, inst)));
  const Node *const location = md_node(module, body, inst->location);
  if (!intrinsic || inst->type != TY_VOID || inst->call.argument_count != intrinsic->operand_count ||
      !location || location->kind != NODE_LOCATION)
    return false;
  for (uint32_t i = 0; i < intrinsic->operand_count; i++) {
    if (!value_is_metadata(call_arguments(body, inst)[i]))
      return false;
  }
  return true;
}

// The dereference goes at the end, but before a fragment.
static MdId with_dereference(Conversion *conversion, const Body *body, MdId expression) {
  Module *const module = conversion->module;
  const Node *const node = md_node(module, body, expression);
  if (!node || node->kind != NODE_EXPRESSION)
    return expression;
  const uint32_t place =
      expression_length(node) -
      (expression_fragment(node, &(Fragment){0}) ? operation_size(DW_OP_LLVM_fragment) : 0);
  Node head = *node;
  head.size += 2;
  uint32_t *const words = ARENA_NEW(conversion->arena, uint32_t, head.size);
  for (uint32_t i = 0; i < node->size; i++)
    words[i < 2 * place ? i : i + 2] = node->words[i];
  words[(size_t)2 * place] = DW_OP_deref;
  return md_make(VALUE_MD_NODE, pool_add(&module->arena, &module->nodes, &head, words));
}

static void replace_dbg_addr_call(Conversion *conversion, Body *body, Inst *inst, void *callees) {
  const Module *const module = conversion->module;
  if (inst->opcode != OP_CALL || debug_intrinsic(module, value_global(call_callee(body, inst))) != dbg_addr ||
      !is_well_formed_call(module, body, inst))
    return;
  ValueId operands[LOCATION_OPERANDS];
  memcpy(operands, call_arguments(body, inst), sizeof operands);
  operands[EXPRESSION_OPERAND] =
      md_as_operand(with_dereference(conversion, body, operand_as_md(operands[EXPRESSION_OPERAND])));
  rewrite_drop(convert_edit(conversion, body, inst), inst_index(body, inst));
  insert_debug_call(conversion, callees, OP_DBG_VALUE, operands);
}

static void make_record(Conversion *conversion, Body *body, Inst *inst, void *context) {
  (void)context;
  if (inst->opcode != OP_CALL || !is_well_formed_call(conversion->module, body, inst))
    return;
  const Inst record = {
      .opcode = (uint8_t)debug_intrinsic_opcode(conversion->module, value_global(call_callee(body, inst))),
      .type = TY_VOID};
  Rewriter *const rewriter = convert_edit(conversion, body, inst);
  rewrite_insert(rewriter, record, call_arguments(body, inst), inst->call.argument_count);
  rewrite_drop(rewriter, inst_index(body, inst));
}

// A malformed call stays, and then so does its declaration.
static void retire_declarations(Conversion *conversion) {
  Module *const module = conversion->module;
  const bool *used = NULL;
  for (size_t i = 0; i < COUNT_OF(debug_intrinsics); i++) {
    const GlobalId id = declaration_of(module, &debug_intrinsics[i]);
    if (!id || target_in(conversion, debug_intrinsics[i].written))
      continue;
    used = used ? used : convert_used_globals(conversion);
    if (!used[id])
      global_at(module, id)->flags |= GLOBAL_REMOVED;
  }
  module_sweep_globals(module);
}

void replace_dbg_addr(Conversion *conversion) {
  if (target_in(conversion, dbg_addr->written) || !declaration_of(conversion->module, dbg_addr))
    return;
  convert_each_inst(conversion, replace_dbg_addr_call, &(Callees){0});
  retire_declarations(conversion);
}

void make_debug_records(Conversion *conversion) {
  bool declared = false;
  for (size_t i = 0; i < COUNT_OF(debug_intrinsics); i++)
    declared = declared || declaration_of(conversion->module, &debug_intrinsics[i]);
  if (!declared)
    return;
  convert_each_inst(conversion, make_record, NULL);
  retire_declarations(conversion);
}

// Downward.

// Both say where the value is, as dbg_value does, and then something more.
static Opcode opcode_in_target(Conversion *conversion, Opcode opcode) {
  if ((opcode == OP_DBG_ASSIGN && !target_in(conversion, WITH_DBG_ASSIGN)) ||
      (opcode == OP_DBG_DECLARE_VALUE && !target_in(conversion, opcode_info[opcode].releases))) {
    convert_drop(conversion, "all but the value of the record", opcode_info[opcode].keyword);
    return OP_DBG_VALUE;
  }
  return opcode;
}

typedef struct Lowering {
  Callees callees;
  bool after_musttail; // no call may come between it and its `ret`
} Lowering;

static void lower_record(Conversion *conversion, Body *body, Inst *inst, void *context) {
  Lowering *const lowering = context;
  Opcode opcode = (Opcode)inst->opcode;
  const ValueId *operands = inst_operands(body, inst);
  if (opcode == OP_CALL && is_well_formed_call(conversion->module, body, inst)) {
    opcode = debug_intrinsic_opcode(conversion->module, value_global(*operands++));
    if (opcode_in_target(conversion, opcode) == opcode)
      return;
  } else if (!opcode_is_debug_record(opcode)) {
    if (opcode != OP_BITCAST)
      lowering->after_musttail = opcode == OP_CALL && inst->tail == TAIL_MUST;
    return;
  }
  if (target_in(conversion, opcode_info[opcode].releases))
    return;
  opcode = opcode_in_target(conversion, opcode);
  Rewriter *const rewriter = convert_edit(conversion, body, inst);
  rewrite_drop(rewriter, inst_index(body, inst));
  if (target_in(conversion, WITH_DEBUG_RECORDS))
    rewrite_emit(rewriter, opcode, TY_VOID, operands, LOCATION_OPERANDS);
  else if (lowering->after_musttail)
    convert_drop(conversion, "a debug record after a `musttail` call", NULL);
  else
    insert_debug_call(conversion, &lowering->callees, opcode, operands);
}

void lower_debug_records(Conversion *conversion) {
  convert_each_inst(conversion, lower_record, &(Lowering){.after_musttail = false});
  retire_declarations(conversion);
}
