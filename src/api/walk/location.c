// Where a value is: in the source program by its debug info, and in the input.
#include "api/walk/handle.h"

#include "api/place.h"

// The node that a field refers to, or one that has nothing.
static const Node *follow(const irk_module *module, Found near, const Node *node, Field field) {
  near.id = md_as_operand(node_ref(node, field));
  return node_or_none(module, near);
}

static Found describing_node(const irk_module *module, Found value) {
  const Global *const global = as_global(module, value);
  if (as_inst(value))
    return (Found){md_as_operand(as_inst(value)->location), value.function, value.body};
  if (global)
    value = (Found){md_as_operand(attachment_of_kind(global_attachments(global), STR_MD_DBG)),
                    value_global(value.id), sound_body(global)};
  const Node *const node = node_or_none(module, value);
  if (node->kind == NODE_VARIABLE_EXPRESSION)
    value.id = md_as_operand(node_ref(node, FIELD_VAR));
  return value;
}

bool irk_location_of(const irk_module *module, irk_value value, irk_location *location) {
  const Found found = describing_node(module, find(module, value));
  const Node *const node = as_node(module, found);
  if (!node || !field_of((NodeKind)node->kind, FIELD_LINE)) {
    *location = (irk_location){.file = {"", 0}, .directory = {"", 0}};
    return false;
  }
  const Node *const holder = node->kind == NODE_LOCATION ? follow(module, found, node, FIELD_SCOPE) : node;
  const Node *const file = holder->kind == NODE_FILE ? holder : follow(module, found, holder, FIELD_FILE);
  *location =
      (irk_location){.file = public_string(md_text(module_of(module), node_ref(file, FIELD_FILENAME))),
                     .directory = public_string(md_text(module_of(module), node_ref(file, FIELD_DIRECTORY))),
                     .line = (uint32_t)node_number(node, FIELD_LINE),
                     .column = (uint32_t)node_number(node, FIELD_COLUMN),
                     .node = public_value(module, found.function, found.id)};
  return true;
}

static Pos pos_of(const irk_module *module, Found value) {
  switch (value_kind(value.id)) {
  case VALUE_GLOBAL: return global_at(module_of(module), value_global(value.id))->pos;
  case VALUE_ARGUMENT: return global_at(module_of(module), value.function)->pos;
  case VALUE_INST: return value.body->insts.items[value_index(value.id)].pos;
  case VALUE_BLOCK: return value.body->blocks.items[value_index(value.id)].pos;
  default: return node_or_none(module, value)->pos;
  }
}

// A position is what a diagnostic would show.
static void add_line(irk_module *handle, void *context) {
  irk_position *const position = context;
  const irk_diagnostic *const shown = diagnostic_at(handle, site_at((Pos)position->offset), 0, IRK_NOTE, "");
  *position = (irk_position){shown->offset, shown->line, shown->column};
}

bool irk_position_of(irk_module *module, irk_value value, irk_position *position) {
  const Pos pos = pos_of(module, find(module, value));
  *position = (irk_position){.offset = pos};
  if (pos != POS_NONE && driver_answer(module, add_line, position))
    return true;
  *position = (irk_position){.offset = -1};
  return false;
}
