// Adding the metadata that stands in for an old construct, and finding what LLVM once let pass.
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
  lift_add_to_list(module, MODULE_FLAGS, lift_add_tuple(module, flag, FLAG_OPERANDS, pos));
}

// 0 if any number will do.
static uint32_t weights_needed(const Inst *inst) {
  switch (inst->opcode) {
  case OP_BR: return inst->operand_count == 1 ? 1 : 2;
  case OP_SWITCH: return inst->operand_count / 2;
  case OP_INDIRECTBR: return inst->operand_count - 1;
  case OP_CALL: return 1;
  case OP_SELECT: return 2;
  default: return 0;
  }
}

bool lift_has_wrong_weights(const Module *module, const Body *body, const Attachment *attachment) {
  const Node *const profile =
      attachment->kind == STR_MD_PROF ? md_node(module, body, attachment->node) : NULL;
  if (!profile || profile->kind != NODE_TUPLE ||
      !str_is(md_text(module, node_operand(profile, 0)), "branch_weights"))
    return false;
  const uint32_t needed = weights_needed(&body->insts.items[attachment->inst]);
  const bool names_origin = md_is_string(node_operand(profile, 1));
  return needed && profile->size != 1 + names_origin + needed;
}

void lift_attach_debug_info(Arena *arena, AttachmentArray *list, MdId node) {
  ARRAY_RESERVE(arena, list, 1U);
  uint32_t place = list->count++;
  for (; place && list->items[place - 1].kind != STR_MD_DBG; place--)
    list->items[place] = list->items[place - 1];
  list->items[place] = (Attachment){.kind = STR_MD_DBG, .node = node};
}
