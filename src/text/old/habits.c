// The old forms that today's parser takes, so that they show only in the module.
#include "ir/attribute.h"
#include "lift/lift.h"
#include "lift/old_code.h"
#include "text/old/old_text.h"

typedef struct HabitSearch {
  OldText *old;
  const Module *module;
  bool mends;
} HabitSearch;

// Returns whether to mend it.
static bool found(const HabitSearch *search, OldForm form, Pos pos) {
  return old_uses_at(search->old, form, pos == POS_NONE ? 0 : pos) && search->mends;
}

// Up to clang 3.0 the root had `null` as its parent.
static bool has_old_root(const Module *module, const Body *body, MdId tag) {
  enum { LONGEST_CHAIN = 16 };
  const Node *node = md_node(module, body, tag);
  for (uint32_t i = 0; i < LONGEST_CHAIN && node && node->kind == NODE_TUPLE; i++) {
    if (node->size == 2 && md_is_string(node_operand(node, 0)) && !node_operand(node, 1))
      return i;
    node = md_node(module, body, node_operand(node, 1));
  }
  return false;
}

static void search_attachments(const HabitSearch *search, Body *body) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < body->attachments.count; i++) {
    const Attachment attachment = body->attachments.items[i];
    const Pos pos = body->insts.items[attachment.inst].pos;
    if (attachment.kind == STR_MD_TBAA && has_old_root(search->module, body, attachment.node))
      found(search, OLD_TBAA_ROOT, pos);
    if (!lift_has_wrong_weights(search->module, body, &attachment) || !found(search, OLD_BRANCH_WEIGHTS, pos))
      body->attachments.items[kept++] = attachment;
  }
  body->attachments.count = kept;
}

static void search_slot(const HabitSearch *search, AttrListId *list, uint32_t slot, TypeId type, Pos pos) {
  const Module *const module = search->module;
  const AttrSetId set = attr_list_slot(attr_list_at(module, *list), slot);
  if (attr_set_has(attr_set_at(module, set), ATTR_ALIGN) && !attr_fits_type(module, ATTR_ALIGN, type) &&
      found(search, OLD_MISFIT_ALIGN, pos))
    *list = attr_list_with(module, *list, slot, attr_set_without(module, set, ATTR_ALIGN));
}

static void search_signature(const HabitSearch *search, AttrListId *list, TypeId id, Pos pos) {
  const Type *const signature = type_at(search->module, id);
  search_slot(search, list, SLOT_RESULT, signature->element, pos);
  for (uint32_t i = 0;
       i < signature->member_count && SLOT_FIRST_PARAM + i < attr_list_at(search->module, *list)->count; i++)
    search_slot(search, list, SLOT_FIRST_PARAM + i, signature->members[i], pos);
}

static void search_function(const HabitSearch *search, Global *function) {
  const AttrListId attrs = lift_interrupt_frame(search->module, function);
  if (attrs != function->attrs && found(search, OLD_INTERRUPT_FRAME, function->pos))
    function->attrs = attrs;
  search_signature(search, &function->attrs, function->value_type, function->pos);
  Body *const body = function->body;
  if (!body || (function->flags & GLOBAL_BROKEN))
    return;
  for (Inst *inst = body->insts.items; inst < body->insts.items + body->insts.count; inst++) {
    if (!opcode_is_call((Opcode)inst->opcode))
      continue;
    if (inst->opcode == OP_INVOKE && !function->personality)
      found(search, OLD_BARE_INVOKE, inst->pos);
    search_signature(search, &inst->call.attrs, inst->element_type, inst->pos);
    const AttrListId lifted = lift_element_types(search->module, body, inst);
    if (lifted != inst->call.attrs && found(search, OLD_UNTYPED_OPERAND, inst->pos))
      inst->call.attrs = lifted;
  }
  search_attachments(search, body);
}

static void search_global(const HabitSearch *search, Global *global) {
  const Module *const module = search->module;
  if (global->kind == GLOBAL_FUNCTION)
    search_function(search, global);
  if (global->kind == GLOBAL_IFUNC && lift_resolver(module, global) != global->initializer &&
      found(search, OLD_RESOLVER, global->pos))
    global->initializer = lift_resolver(module, global);
  if (global->kind == GLOBAL_VARIABLE && global->initializer &&
      lift_is_structor_list(module_string(module, global->name)) &&
      lift_structor_type(module, global->value_type) != global->value_type &&
      found(search, OLD_SHORT_STRUCTORS, global->pos))
    lift_structor_list(module, global);
}

void find_old_intrinsics(OldText *old, const Module *module) {
  for (uint32_t i = 0; i < module->order.count; i++) {
    const IntrinsicAge age = lift_intrinsic_age(module, module->order.items[i]);
    if (age)
      old_uses_at(old, age == INTRINSIC_RETIRED ? OLD_INTRINSIC : OLD_INTRINSIC_TYPE,
                  global_at(module, module->order.items[i])->pos);
  }
}

void find_habits(OldText *old, const Module *module, Findings *findings) {
  const HabitSearch search = {old, module, findings != NULL};
  for (uint32_t i = 0; i < module->order.count; i++)
    search_global(&search, global_at(module, module->order.items[i]));
  const Pos stray = lift_stray_locations(module, NULL);
  if (stray != POS_NONE && found(&search, OLD_STRAY_LOCATION, stray))
    lift_stray_locations(module, findings);
  const Node *const options = md_node(module, NULL, module_flag(module, STR("Linker Options")));
  if (options && !module_find_named_metadata(module, STR("llvm.linker.options")))
    found(&search, OLD_LINKER_OPTIONS, options->pos);
}
