#include "ir/debug_call.h"

const DebugIntrinsic debug_intrinsics[] = {
    {"llvm.dbg.value", OP_DBG_VALUE, false, ALL_RELEASES, WITH_DEBUG_CALLS},
    {"llvm.dbg.declare", OP_DBG_DECLARE, false, ALL_RELEASES, WITH_DEBUG_CALLS},
    {"llvm.dbg.assign", OP_DBG_ASSIGN, false, WITH_ASSIGNMENTS, (WITH_DEBUG_CALLS) & (WITH_ASSIGNMENTS)},
    {"llvm.dbg.label", OP_DBG_LABEL, false, ALL_RELEASES, WITH_DEBUG_CALLS},
    {"llvm.dbg.addr", OP_DBG_VALUE, true, ALL_RELEASES, UNTIL(16)},
    {.opcode = OP_NONE},
};

static const DebugIntrinsic *debug_intrinsic_named(Str name) {
  if (!is_debug_name(name))
    return NULL;
  const DebugIntrinsic *row = debug_intrinsics;
  while (row->opcode && !str_is(name, row->name))
    row++;
  return row->opcode ? row : NULL;
}

const DebugIntrinsic *debug_intrinsic_of(const Module *module, GlobalId id) {
  return global_at(module, id)->kind == GLOBAL_FUNCTION ? debug_intrinsic_named(global_name(module, id))
                                                        : NULL;
}

Opcode debug_opcode(const Module *module, const Body *body, const Inst *inst) {
  if (inst->opcode != OP_CALL)
    return opcode_is_debug_record((Opcode)inst->opcode) ? (Opcode)inst->opcode : OP_NONE;
  const DebugIntrinsic *const intrinsic = debug_intrinsic_of(module, value_global(call_callee(body, inst)));
  return intrinsic ? intrinsic->opcode : OP_NONE;
}

bool is_variable_intrinsic(Str name) {
  const DebugIntrinsic *const intrinsic = debug_intrinsic_named(name);
  return intrinsic && intrinsic->opcode != OP_DBG_LABEL && !intrinsic->is_indirect;
}
