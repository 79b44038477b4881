// `nofpclass` on a struct, which older releases refuse in text and drop from bitcode.
#include "convert/steps.h"

static AttrListId fitting_slot(Conversion *conversion, AttrListId id, uint32_t slot, TypeId type) {
  const Module *const module = conversion->module;
  const AttrSetId set = attr_list_slot(attr_list_at(module, id), slot);
  if (!attr_set_has(attr_set_at(module, set), ATTR_NOFPCLASS))
    return id;
  findings_spend(conversion->findings, type_at(module, type)->member_count + attr_list_at(module, id)->count);
  if (type_holds_only_floats(module, type) != WITH_FLOAT_STRUCTS)
    return id;
  convert_drop(conversion, "on a struct, the attribute", attr_info[ATTR_NOFPCLASS].keyword);
  return attr_list_with(module, id, slot, attr_set_without(module, set, ATTR_NOFPCLASS));
}

static void fit_call(Conversion *conversion, Body *body, Inst *inst, void *context) {
  (void)context;
  if (!opcode_is_call((Opcode)inst->opcode))
    return;
  inst->call.attrs = fitting_slot(conversion, inst->call.attrs, SLOT_RESULT, inst->type);
  for (uint32_t i = 0; i < inst->call.argument_count; i++)
    inst->call.attrs = fitting_slot(conversion, inst->call.attrs, SLOT_FIRST_PARAM + i,
                                    value_type(conversion->module, body, call_arguments(body, inst)[i]));
}

static void fit_function(Conversion *conversion, Global *function) {
  const Type *const type = type_at(conversion->module, function->value_type);
  function->attrs = fitting_slot(conversion, function->attrs, SLOT_RESULT, type->element);
  for (uint32_t i = 0; i < type->member_count; i++)
    function->attrs = fitting_slot(conversion, function->attrs, SLOT_FIRST_PARAM + i, type->members[i]);
}

static bool has_float_classes(const Module *module) {
  for (uint32_t id = 0; id < interner_count(&module->tables->attr_sets); id++) {
    if (attr_set_has(attr_set_at(module, (AttrSetId)id), ATTR_NOFPCLASS))
      return true;
  }
  return false;
}

void drop_struct_float_classes(Conversion *conversion) {
  const Module *const module = conversion->module;
  if ((module_was_parsed(module) && !conversion_goes_down(conversion)) || !has_float_classes(module))
    return;
  for (uint32_t i = 0; i < module->order.count; i++) {
    conversion->site = site_of_global(module, module->order.items[i]);
    if (global_at(module, module->order.items[i])->kind == GLOBAL_FUNCTION)
      fit_function(conversion, global_at(module, module->order.items[i]));
  }
  convert_each_inst(conversion, CALL_OPCODES, fit_call, NULL);
}
