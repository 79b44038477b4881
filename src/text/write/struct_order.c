// Which identified structs a module uses, in the order in which LLVM comes upon them and so prints them.
#include "text/write/slot_tracker.h"

typedef struct Finder {
  SlotTracker *numbering;
  const Module *module;
  Arena *arena;
  const Body *body;
  bool through_metadata;
  DenseMap seen_types;
  DenseMap seen_constants;
  HashMap seen_nodes;
  TypeIdArray types;
  ValueIdArray values;
} Finder;

static void push_type(Finder *finder, TypeId type) {
  if (type <= TY_PTR || dense_get(&finder->seen_types, type))
    return;
  *dense_slot(finder->arena, &finder->seen_types, type) = true;
  ARRAY_PUSH(finder->arena, &finder->types, type);
}

static void add_struct(Finder *finder, TypeId id) {
  SlotTracker *const numbering = finder->numbering;
  if (type_at(finder->module, id)->name) {
    ARRAY_PUSH(finder->arena, &numbering->named_structs, id);
  } else {
    ARRAY_PUSH(finder->arena, &numbering->numbered_structs, id);
    *dense_slot(finder->arena, &numbering->structs.numbers, id) = numbering->numbered_structs.count;
  }
}

// A type counts as seen once it is on the stack, which is what makes the order LLVM's.
static void find_in_type(Finder *finder, TypeId root) {
  for (push_type(finder, root); finder->types.count;) {
    const TypeId id = ARRAY_POP(&finder->types);
    const Type *const type = type_at(finder->module, id);
    if (type->flags & TYPE_IDENTIFIED)
      add_struct(finder, id);
    for (uint32_t i = type->member_count; i-- > 0;)
      push_type(finder, type->members[i]);
    push_type(finder, type->element);
  }
}

static void push_values(Finder *finder, const uint32_t *values, uint32_t count) {
  while (count-- > 0)
    ARRAY_PUSH(finder->arena, &finder->values, (ValueId)values[count]);
}

static void visit_constant(Finder *finder, ValueId value) {
  if (dense_get(&finder->seen_constants, value))
    return;
  *dense_slot(finder->arena, &finder->seen_constants, value) = true;
  const Constant *const constant = constant_at(finder->module, value);
  find_in_type(finder, constant->type);
  find_in_type(finder, constant->element_type);
  push_values(finder, (const uint32_t *)constant->operands, constant->operand_count);
}

static void visit_node(Finder *finder, MdId md) {
  const Node *const node = md_node(finder->module, finder->body, md);
  const uint64_t owner = md_kind(md) == VALUE_MD_BODY_NODE ? finder->body->function : GLOBAL_NONE;
  uint32_t *const seen = hash_map_slot(finder->arena, &finder->seen_nodes, owner << 32 | md);
  if (!*seen)
    push_values(finder, node->words, node_operand_count(node));
  *seen = true;
}

static void find_in_value(Finder *finder, ValueId value) {
  for (;; value = ARRAY_POP(&finder->values)) {
    if (value_kind(value) == VALUE_CONSTANT)
      visit_constant(finder, value);
    else if (value_kind(value) == VALUE_MD_CONSTANT)
      visit_constant(finder, md_unwrap(operand_as_md(value)));
    else if (finder->through_metadata && md_is_node(operand_as_md(value)))
      visit_node(finder, operand_as_md(value));
    if (!finder->values.count)
      return;
  }
}

static void find_in_attributes(Finder *finder, AttrListId id) {
  const AttrList *const list = attr_list_at(finder->module, id);
  for (uint32_t slot = 0; slot < list->count; slot++) {
    const AttrSet *const set = attr_set_at(finder->module, list->sets[slot]);
    for (uint32_t i = 0; i < set->count && set->attrs[i].kind != ATTR_STRING; i++) {
      if (attr_info[set->attrs[i].kind].form == ATTR_FORM_TYPE)
        find_in_type(finder, set->attrs[i].type);
    }
  }
}

static void find_in_global(Finder *finder, const Global *global, const BodyUses *uses) {
  finder->body = global->body;
  find_in_type(finder, global->value_type);
  find_in_attributes(finder, global->attrs);
  for (size_t i = 0; i < GLOBAL_OPERAND_COUNT; i++)
    find_in_value(finder, global->operands[i]);
  for (uint32_t i = 0; i < uses->typed_count; i++) {
    const ValueId use = uses->typed[i];
    if (value_kind(use) == VALUE_LITERAL)
      find_in_type(finder, (TypeId)value_index(use));
    else if (value_kind(use) == VALUE_BUNDLE)
      find_in_attributes(finder, (AttrListId)value_index(use));
    else
      find_in_value(finder, use);
  }
}

static void find_in_metadata(Finder *finder) {
  const Module *const module = finder->module;
  for (uint32_t i = 0; i < module->named_metadata.count; i++) {
    const MdIdArray *const nodes = &module->named_metadata.items[i].nodes;
    for (uint32_t j = 0; j < nodes->count; j++)
      find_in_value(finder, md_as_operand(nodes->items[j]));
  }
  // LLVM does not look at what is left, and prints text that it cannot read if a struct is only there.
  for (uint32_t i = 0; i < finder->numbering->nodes.count; i++) {
    const NumberedNode node = finder->numbering->nodes.items[i];
    finder->body = global_at(module, node.function)->body;
    find_in_value(finder, md_as_operand(node.md));
  }
}

void order_structs(SlotTracker *numbering, const Module *module, const BodyUses *uses, bool through_metadata,
                   Arena *arena) {
  Finder finder = {
      .numbering = numbering, .module = module, .arena = arena, .through_metadata = through_metadata};
  for (size_t i = 0; i < COUNT_OF(printed_kinds); i++) {
    FOR_EACH_GLOBAL_OF_KIND(module, printed_kinds[i], id) {
      find_in_global(&finder, global_at(module, *id), &uses[*id]);
    }
  }
  if (through_metadata)
    find_in_metadata(&finder);
}
