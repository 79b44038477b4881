// Adding the metadata that stands in for an old construct.
#include "lift/lift.h"

MdId lift_add_node(Module *module, const NodeDraft *draft) {
  return md_make(VALUE_MD_NODE, pool_add_draft(&module->arena, &module->nodes, draft));
}

MdId lift_add_tuple(Module *module, const uint32_t *operands, uint32_t count, Pos pos) {
  const Node head = {.kind = NODE_TUPLE, .pos = pos, .size = count};
  return md_make(VALUE_MD_NODE, pool_add(&module->arena, &module->nodes, &head, operands));
}

void lift_add_to_list(Module *module, Str name, MdId node) {
  const Pos pos = md_node(module, NULL, node)->pos;
  NamedMetadata *const list = module_named_metadata(module, module_intern(module, name), pos);
  ARRAY_PUSH(&module->arena, &list->nodes, node);
}

void lift_add_flag(Module *module, Behaviour behaviour, Str key, MdId value, Pos pos) {
  const uint32_t flag[FLAG_OPERANDS] = {[FLAG_BEHAVIOUR] = md_wrap(constant_int(module, TY_I32, behaviour)),
                                        [FLAG_ID] = md_string(module_intern(module, key)),
                                        [FLAG_VALUE] = value};
  lift_add_to_list(module, STR("llvm.module.flags"), lift_add_tuple(module, flag, FLAG_OPERANDS, pos));
}
