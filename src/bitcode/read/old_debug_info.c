// Debug info from before LLVM 4, in which some references ran the other way or went by name.
#include "bitcode/read/old_debug_info.h"

#include "bitcode/read/old_forms.h"

typedef struct DebugInfoLifter {
  Module *module;
  HashMap expressions; // from a global variable to the !DIGlobalVariableExpression that its unit lists
} DebugInfoLifter;

static void set_field(Arena *arena, NodePool *pool, MdId md, Field name, uint64_t value) {
  NodeDraft draft = node_draft_from(pool_node(pool, md_index(md)));
  draft_set(&draft, name, value);
  pool_define_draft(arena, pool, md_index(md), &draft);
}

// Null unless it is a node of that kind outside the functions.
static Node *node_of_kind(const Module *module, MdId md, NodeKind kind) {
  Node *const node = md_kind(md) == VALUE_MD_NODE ? pool_node(&module->nodes, md_index(md)) : NULL;
  return node && node->kind == kind ? node : NULL;
}

// Many nodes may share one list, which must not be walked for each.
static bool is_first_visit(Arena *arena, DenseMap *visited, MdId list) {
  return !(*dense_slot(arena, visited, md_index(list)))++;
}

// Types by name.

static void resolve_type_name(const DenseMap *types, uint32_t *operand) {
  const uint32_t type = md_is_string((MdId)*operand) ? dense_get(types, md_index((MdId)*operand)) : 0;
  *operand = type ? type : *operand;
}

static bool is_type_reference(const FieldInfo *field) {
  return field->name == FIELD_SCOPE || field->name == FIELD_TYPE || field->name == FIELD_BASE_TYPE ||
         field->name == FIELD_VTABLE_HOLDER || field->name == FIELD_CONTAINING_TYPE ||
         field->name == FIELD_EXTRA_DATA || field->name == FIELD_ENTITY;
}

static void resolve_type_names(const DenseMap *types, const NodePool *pool, ValueKind node_kind) {
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  DenseMap visited = {0};
  for (uint32_t i = 0; i < pool->offsets.count; i++) {
    Node *const node = pool_node(pool, i);
    const NodeKind kind = (NodeKind)node->kind;
    for (const FieldInfo *field = fields_begin(kind); field < fields_end(kind); field++) {
      if (field->form == FORM_REF && is_type_reference(field) && field->slot < node->size)
        resolve_type_name(types, &node->words[field->slot]);
    }
    const MdId md = kind == NODE_SUBROUTINE_TYPE ? node_ref(node, FIELD_TYPES) : MD_NONE;
    Node *const list = md_kind(md) == node_kind && is_first_visit(arena, &visited, md)
                           ? pool_node(pool, md_index(md))
                           : NULL;
    for (uint32_t slot = 0; list && list->kind == NODE_TUPLE && slot < list->size; slot++)
      resolve_type_name(types, &list->words[slot]);
  }
  scratch_close(&scratch);
}

// A definition goes before a declaration, and otherwise the first counts.
static void list_types(Module *module, DenseMap *types) {
  for (uint32_t i = 0; i < module->nodes.offsets.count; i++) {
    const Node *const node = pool_node(&module->nodes, i);
    const MdId name = node->kind == NODE_COMPOSITE_TYPE ? node_ref(node, FIELD_IDENTIFIER) : MD_NONE;
    if (!name)
      continue;
    uint32_t *const known = dense_slot(&module->arena, types, md_index(name));
    if (!*known || (node_number(md_node(module, NULL, (MdId)*known), FIELD_FLAGS) & DI_FLAG_FWD_DECL))
      *known = md_make(VALUE_MD_NODE, i);
  }
}

// Subprograms.

static void give_subprograms_their_unit(Module *module, DenseMap *visited, OldLink link) {
  if (!md_is_node(link.to) || !is_first_visit(&module->arena, visited, link.to))
    return;
  const Node *list = NULL;
  for (uint32_t i = 0; (list = node_of_kind(module, link.to, NODE_TUPLE)) && i < list->size; i++) {
    if (node_of_kind(module, node_operand(list, i), NODE_SUBPROGRAM))
      set_field(&module->arena, &module->nodes, node_operand(list, i), FIELD_UNIT, link.from);
  }
}

// Global variables.

// An empty one, unless the location is an integer constant or an expression already.
static MdId expression_for(Module *module, MdId location, Pos pos) {
  if (node_of_kind(module, location, NODE_EXPRESSION))
    return location;
  uint64_t value = 0;
  const bool is_number = constant_as_unsigned(module, md_unwrap(location), &value);
  const uint32_t words[] = {DW_OP_constu, 0, (uint32_t)value, (uint32_t)(value >> 32), DW_OP_stack_value, 0};
  const Node head = {.kind = NODE_EXPRESSION, .pos = pos, .size = is_number ? COUNT_OF(words) : 0};
  return md_make(VALUE_MD_NODE, pool_add(&module->arena, &module->nodes, &head, words));
}

static MdId variable_expression(Module *module, MdId variable, MdId location) {
  NodeDraft draft = node_draft(NODE_VARIABLE_EXPRESSION, md_node(module, NULL, variable)->pos);
  draft.distinct = true;
  draft_set(&draft, FIELD_VAR, variable);
  draft_set(&draft, FIELD_EXPR, expression_for(module, location, draft.pos));
  return lift_add_node(module, &draft);
}

static void locate_variable(DebugInfoLifter *lifter, OldLink link) {
  Module *const module = lifter->module;
  Global *const global = global_at(module, value_global(md_unwrap(link.to)));
  if (global->kind == GLOBAL_VARIABLE)
    lift_attach_debug_info(&module->arena, &global->attachments,
                           variable_expression(module, link.from, MD_NONE));
  else if (link.to)
    *hash_map_slot(&module->arena, &lifter->expressions, link.from) = link.to;
}

// Anything but a global variable comes back as it is.
static MdId wrapped_variable(const DebugInfoLifter *lifter, MdId md) {
  if (!node_of_kind(lifter->module, md, NODE_GLOBAL_VARIABLE))
    return md;
  return variable_expression(lifter->module, md, (MdId)hash_map_get(&lifter->expressions, md));
}

static void wrap_listed_variables(const DebugInfoLifter *lifter, MdId list) {
  const uint32_t count = node_of_kind(lifter->module, list, NODE_TUPLE)->size;
  for (uint32_t slot = 0; slot < count; slot++) {
    const MdId wrapped = wrapped_variable(lifter, node_operand(md_node(lifter->module, NULL, list), slot));
    node_of_kind(lifter->module, list, NODE_TUPLE)->words[slot] = wrapped;
  }
}

static void wrap_variables(const DebugInfoLifter *lifter) {
  Module *const module = lifter->module;
  const NamedMetadata *const units = module_find_named_metadata(module, STR("llvm.dbg.cu"));
  DenseMap visited = {0};
  for (uint32_t i = 0; units && i < units->nodes.count; i++) {
    const MdId list = node_ref(md_node(module, NULL, units->nodes.items[i]), FIELD_GLOBALS);
    if (node_of_kind(module, list, NODE_TUPLE) && is_first_visit(&module->arena, &visited, list))
      wrap_listed_variables(lifter, list);
  }
  for (uint32_t i = 0; i < module->order.count; i++) {
    const AttachmentArray *const list = &global_at(module, module->order.items[i])->attachments;
    for (uint32_t k = 0; k < list->count && list->items[k].kind == STR_MD_DBG; k++)
      list->items[k].node = wrapped_variable(lifter, list->items[k].node);
  }
}

static void complete_variable_expressions(Module *module) {
  for (uint32_t i = 0; i < module->nodes.offsets.count; i++) {
    const Node *const node = pool_node(&module->nodes, i);
    if (node->kind == NODE_VARIABLE_EXPRESSION && !node_ref(node, FIELD_EXPR))
      set_field(&module->arena, &module->nodes, md_make(VALUE_MD_NODE, i), FIELD_EXPR,
                expression_for(module, MD_NONE, node->pos));
  }
}

void lift_module_debug_info(Module *module, OldDebugInfo *notes) {
  DebugInfoLifter lifter = {.module = module};
  if (notes->has_type_names) {
    list_types(module, &notes->types);
    resolve_type_names(&notes->types, &module->nodes, VALUE_MD_NODE);
  }
  DenseMap visited = {0};
  for (uint32_t i = 0; i < notes->subprogram_lists.count; i++)
    give_subprograms_their_unit(module, &visited, notes->subprogram_lists.items[i]);
  for (uint32_t i = 0; i < notes->functions.count; i++) {
    const OldLink link = notes->functions.items[i];
    *dense_slot(&module->arena, &notes->subprograms, value_global(md_unwrap(link.to))) = link.from;
  }
  for (uint32_t i = 0; i < notes->locations.count; i++)
    locate_variable(&lifter, notes->locations.items[i]);
  wrap_variables(&lifter);
  complete_variable_expressions(module);
}

// Within a function.

static bool is_declare(const Module *module, const Body *body, const Inst *inst) {
  return inst->opcode == OP_CALL && inst->call.argument_count == 3 &&
         str_is(global_name(module, value_global(call_callee(body, inst))), "llvm.dbg.declare");
}

// An argument that is passed by reference no longer needs a DW_OP_deref.
static void drop_deref(Decoder *d, ValueId *arguments) {
  const Node *const old = md_node(d->module, d->body, operand_as_md(arguments[2]));
  if (value_kind(arguments[0]) != VALUE_MD_ARGUMENT || !old || old->kind != NODE_EXPRESSION || !old->size ||
      expression_element(old, 0) != DW_OP_deref)
    return;
  const Node head = {.kind = NODE_EXPRESSION, .pos = old->pos, .size = old->size - 2};
  d->words.count = 0;
  ARRAY_APPEND(d->arena, &d->words, old->words + 2, head.size);
  arguments[2] = value_make(VALUE_MD_BODY_NODE, pool_add(d->pool_arena, d->pool, &head, d->words.items));
}

void lift_function_debug_info(Decoder *d) {
  static const OldDebugInfo nothing = {0};
  Body *const body = d->body;
  const OldDebugInfo *const shared = d->tables->old_debug_info ? d->tables->old_debug_info : &nothing;
  const MdId subprogram = (MdId)dense_get(&shared->subprograms, body->function);
  if (subprogram && !attachment_of_kind(
                        (Attachments){body->own_attachments.items, body->own_attachments.count}, STR_MD_DBG))
    lift_attach_debug_info(body->arena, &body->own_attachments, subprogram);
  if (shared->has_type_names)
    resolve_type_names(&shared->types, &body->nodes, VALUE_MD_BODY_NODE);
  if (!shared->has_old_expressions && !(d->old_debug_info && d->old_debug_info->has_old_expressions))
    return;
  for (uint32_t i = 0; i < body->insts.count; i++) {
    if (is_declare(d->module, body, &body->insts.items[i]))
      drop_deref(d, call_arguments(body, &body->insts.items[i]));
  }
}
