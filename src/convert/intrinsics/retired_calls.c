// LLVM 22 upgrades the retired atomics of AMDGPU whatever the type of the call. But in bitcode it loses the
// callee of calls whose type is not the declaration's, so those get a declaration of their own.
#include "convert/steps.h"
#include "intrinsics/retired.h"

typedef struct RetiredCalls {
  DenseMap declarations; // whether a GlobalId is one
  HashMap twins;         // by declaration and type
} RetiredCalls;

static bool is_retired(const Conversion *conversion, GlobalId id) {
  const Global *const global = global_at(conversion->module, id);
  const Str name = global_name(conversion->module, id);
  if (global->kind != GLOBAL_FUNCTION || !str_starts_with(name, STR("llvm.amdgcn.")))
    return false;
  IntrinsicReadings readings;
  intrinsic_read(conversion->module, name, global->value_type, &readings);
  const IntrinsicReading *const reading = reading_in(&readings, conversion->target);
  return reading && reading->kind == READ_AS_RETIRED && !reading->intrinsic.signature;
}

// LLVM goes by the start of these names.
static GlobalId declare_twin(Conversion *conversion, GlobalId id, TypeId type) {
  const GlobalId twin = module_add_global(conversion->module, GLOBAL_FUNCTION, STR_EMPTY);
  Global *const function = global_at(conversion->module, twin);
  function->type = global_at(conversion->module, id)->type;
  function->value_type = type;
  convert_name_freely(conversion, twin, global_name(conversion->module, id));
  return twin;
}

static void redirect_call(Conversion *conversion, Body *body, Inst *inst, void *context) {
  RetiredCalls *const retired = context;
  const GlobalId id = inst->opcode == OP_CALL ? value_global(call_callee(body, inst)) : GLOBAL_NONE;
  if (!dense_get(&retired->declarations, id) ||
      global_at(conversion->module, id)->value_type == inst->element_type)
    return;
  uint32_t *const twin =
      hash_map_slot(conversion->arena, &retired->twins, (uint64_t)id << 32 | inst->element_type);
  if (!*twin)
    *twin = declare_twin(conversion, id, inst->element_type);
  inst_operands(body, inst)[0] = global_value((GlobalId)*twin);
}

void separate_retired_calls(Conversion *conversion) {
  const Module *const module = conversion->module;
  RetiredCalls retired = {0};
  for (uint32_t i = 0; i < module->order.count; i++) {
    if (is_retired(conversion, module->order.items[i]))
      *dense_slot(conversion->arena, &retired.declarations, module->order.items[i]) = true;
  }
  if (retired.declarations.capacity)
    convert_each_inst(conversion, CALL_OPCODES, redirect_call, &retired);
}
