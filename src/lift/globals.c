// The old forms of the lists of constructors, destructors and linker options, and of resolvers.
#include "lift/lift.h"

#include "edit/fold.h"

bool lift_is_structor_list(Str name) {
  return str_is(name, "llvm.global_ctors") || str_is(name, "llvm.global_dtors");
}

TypeId lift_structor_type(const Module *module, TypeId list) {
  const Type *const array = type_at(module, list);
  const Type *const entry = type_at(module, array->element);
  if (array->kind != TYPE_ARRAY || entry->kind != TYPE_STRUCT || entry->member_count != 2)
    return list;
  const TypeId members[] = {entry->members[0], entry->members[1], type_byte_pointer(module)};
  return type_array(module, type_struct(module, members, COUNT_OF(members), false), array->size);
}

ValueId lift_structors(const Module *module, ValueId list) {
  const TypeId old_type = constant_type(module, list);
  const TypeId type = lift_structor_type(module, old_type);
  if (type == old_type)
    return list;
  if (constant_kind(module, list) != CONSTANT_AGGREGATE)
    return constant_zero(module, type);
  const Constant *const array = constant_at(module, list);
  const TypeId entry_type = type_at(module, type)->element;
  Scratch scratch;
  ValueId *const entries = ARENA_NEW(scratch_open(&scratch), ValueId, array->operand_count);
  for (uint32_t i = 0; i < array->operand_count; i++) {
    const ValueId members[] = {constant_element(module, array->operands[i], 0),
                               constant_element(module, array->operands[i], 1),
                               constant_zero(module, type_byte_pointer(module))};
    entries[i] = members[0] ? constant_aggregate(module, entry_type, members, COUNT_OF(members))
                            : constant_undef(module, entry_type);
  }
  const ValueId lifted = constant_aggregate(module, type, entries, array->operand_count);
  scratch_close(&scratch);
  return lifted;
}

void lift_structor_list(const Module *module, Global *list) {
  if (list->kind != GLOBAL_VARIABLE || !list->initializer ||
      !lift_is_structor_list(module_string(module, list->name)))
    return;
  list->value_type = lift_structor_type(module, list->value_type);
  list->type = type_pointer(module, list->value_type, type_address_space(module, list->type));
  list->initializer = lift_structors(module, list->initializer);
}

ValueId lift_resolver(const Module *module, const Global *ifunc) {
  const TypeId type = constant_type(module, ifunc->initializer);
  if (module->opaque_pointers || !type_is_pointer(module, type))
    return ifunc->initializer;
  const TypeId signature = type_function(module, type_pointer(module, ifunc->value_type, 0), NULL, 0, false);
  const TypeId wanted = type_pointer(module, signature, type_address_space(module, type));
  return type == wanted ? ifunc->initializer : fold_cast(module, OP_BITCAST, ifunc->initializer, wanted);
}

void lift_linker_options(Module *module) {
  const Node *const lists = md_node(module, NULL, module_flag(module, STR("Linker Options")));
  const Str name = STR("llvm.linker.options");
  if (!lists || lists->kind != NODE_TUPLE || module_find_named_metadata(module, name))
    return;
  NamedMetadata *const options = module_named_metadata(module, module_intern(module, name), lists->pos);
  for (uint32_t i = 0; i < lists->size; i++) {
    if (md_is_node(node_operand(lists, i)))
      ARRAY_PUSH(&module->arena, &options->nodes, node_operand(lists, i));
  }
}
