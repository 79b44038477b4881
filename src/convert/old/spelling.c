// What a release before LLVM 14 does without, and the other steps still need or make: so this comes last.
#include "convert/steps.h"

// `undef` is one of the things that poison may be taken for.
static ValueId without_poison(void *context, ValueId value) {
  const Module *const module = ((const Conversion *)context)->module;
  const Constant *const constant = constant_at(module, value);
  return constant->kind == CONSTANT_POISON ? constant_undef(module, constant->type) : value;
}

static AttrSetId without_element_type(void *context, AttrSetId id, AttrSlot slot) {
  (void)slot;
  return attr_set_without(((const Conversion *)context)->module, id, ATTR_ELEMENTTYPE);
}

static void untype_asm_operands(Conversion *conversion, Body *body, Inst *inst, void *context) {
  (void)context;
  const Module *const module = conversion->module;
  if (!opcode_is_call((Opcode)inst->opcode) || constant_kind(module, call_callee(body, inst)) != CONSTANT_ASM)
    return;
  const AttrList *const list = attr_list_at(module, inst->call.attrs);
  findings_spend(conversion->findings, (uint64_t)list->count * list->count);
  for (uint32_t slot = SLOT_FIRST_PARAM; slot < list->count; slot++)
    inst->call.attrs = attr_list_with(module, inst->call.attrs, slot,
                                      attr_set_without(module, list->sets[slot], ATTR_ELEMENTTYPE));
}

static void uncast_resolvers(const Module *module) {
  for (uint32_t i = 0; i < module->order.count; i++) {
    Global *const global = global_at(module, module->order.items[i]);
    if (global->kind == GLOBAL_IFUNC && constant_kind(module, global->initializer) == CONSTANT_EXPR &&
        constant_at(module, global->initializer)->opcode == OP_BITCAST &&
        value_global(constant_at(module, global->initializer)->operands[0]))
      global->initializer = constant_at(module, global->initializer)->operands[0];
  }
}

void respell_for_old_release(Conversion *conversion) {
  uncast_resolvers(conversion->module);
  if (target_in(conversion, attr_info[ATTR_ELEMENTTYPE].accepted))
    convert_each_inst(conversion, CALL_OPCODES, untype_asm_operands, NULL);
  else
    convert_remap(conversion,
                  (Mapping){.constant = target_in(conversion, WITH_POISON) ? NULL : without_poison,
                            .attr_set = without_element_type});
}
