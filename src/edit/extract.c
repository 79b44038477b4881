// One walk from the definitions that stay finds all that they need. What it does not reach is removed.
#include "edit/extract.h"

#include "analysis/references.h"
#include "edit/declare.h"
#include "edit/remap.h"
#include "load/load.h"

#define COMPILE_UNITS STR("llvm.dbg.cu")

typedef enum Need { NEED_NONE, NEED_DECLARATION, NEED_DEFINITION } Need;

typedef struct Extraction {
  Module *module;
  ExtractOptions options;
  Findings *findings;
  Arena *arena;
  DenseMap chosen; // by GlobalId, like `needs`; loading a body may add globals
  DenseMap needs;
  DenseMap seen_constants;
  DenseMap seen_nodes;
  DenseMap listed_units;     // by the index of the node
  GlobalIdArray definitions; // that are needed and have not been walked
  bool only_nodes;           // no further global or constant is needed
  ValueIdArray values;       // likewise: constants and nodes
} Extraction;

static void load(Extraction *extraction, const GlobalIdArray *functions) {
  if (!module_load_bodies(extraction->module, functions->items, functions->count, extraction->findings))
    guard_fail();
}

static void choose_callees_of(Extraction *extraction, const Body *body, GlobalIdArray *found) {
  for (uint32_t i = 0; body && i < body->insts.count; i++) {
    const Inst *const inst = &body->insts.items[i];
    const GlobalId callee =
        opcode_is_call((Opcode)inst->opcode) ? value_global(call_callee(body, inst)) : GLOBAL_NONE;
    if (global_at(extraction->module, callee)->flags & GLOBAL_HAS_BODY &&
        !dense_get(&extraction->chosen, callee)) {
      *dense_slot(extraction->arena, &extraction->chosen, callee) = true;
      ARRAY_PUSH(extraction->arena, found, callee);
    }
  }
}

static void choose_callees(Extraction *extraction, GlobalIdArray callers) {
  while (callers.count) {
    load(extraction, &callers);
    GlobalIdArray callees = {0};
    for (uint32_t i = 0; i < callers.count; i++)
      choose_callees_of(extraction, global_at(extraction->module, callers.items[i])->body, &callees);
    callers = callees;
  }
}

static bool keeps_initializer(const Extraction *extraction, const Global *global) {
  return extraction->options.keep_constants && global->kind == GLOBAL_VARIABLE &&
         global->flags & GLOBAL_CONSTANT;
}

static void need(Extraction *extraction, GlobalId id, Need need) {
  const Global *const global = global_at(extraction->module, id);
  if (global_is_declaration(global) || keeps_initializer(extraction, global))
    need = NEED_DEFINITION; // all that it has, which may be attachments
  uint32_t *const known = dense_slot(extraction->arena, &extraction->needs, id);
  if (!id || *known >= need)
    return;
  *known = need;
  if (need == NEED_DEFINITION)
    ARRAY_PUSH(extraction->arena, &extraction->definitions, id);
}

static void meet(Extraction *extraction, ValueId value) {
  if (extraction->only_nodes && value_kind(value) != VALUE_MD_NODE)
    return;
  if (md_is_constant(operand_as_md(value)))
    value = md_unwrap(operand_as_md(value));
  if (value_global(value))
    need(extraction, value_global(value), NEED_DECLARATION);
  if (value_kind(value) != VALUE_CONSTANT && value_kind(value) != VALUE_MD_NODE)
    return;
  DenseMap *const seen =
      value_kind(value) == VALUE_CONSTANT ? &extraction->seen_constants : &extraction->seen_nodes;
  if (!dense_get(seen, value_index(value))) {
    *dense_slot(extraction->arena, seen, value_index(value)) = true;
    ARRAY_PUSH(extraction->arena, &extraction->values, value);
  }
}

// NOLINTNEXTLINE(readability-non-const-parameter): it has the type of any visitor
static void meet_all(void *extraction, ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    meet(extraction, values[i]);
}

static void need_labels(Extraction *extraction, GlobalId function) {
  if (extraction->options.delete_chosen && dense_get(&extraction->chosen, function))
    report(extraction->findings, RULE_CANNOT_DELETE, ALL_RELEASES,
           site_of_global(extraction->module, function),
           "%G cannot be deleted while something that stays has the address of one of its blocks", function);
  need(extraction, function, NEED_DEFINITION);
}

static void walk_constant(Extraction *extraction, const Constant *constant) {
  if (constant->kind == CONSTANT_BLOCK_ADDRESS)
    need_labels(extraction, value_global(constant->operands[0]));
  for (uint32_t i = 0; i < constant->operand_count; i++)
    meet(extraction, constant->operands[i]);
}

// Null unless it is a compile unit with such a list.
static const Node *variables_of(const Module *module, const Node *unit) {
  const Node *const list =
      unit && unit->kind == NODE_COMPILE_UNIT ? md_node(module, NULL, node_ref(unit, FIELD_GLOBALS)) : NULL;
  return list && list->kind == NODE_TUPLE ? list : NULL;
}

// Such a variable has no global, and lives in debug info alone.
static bool is_folded_variable(const Module *module, MdId md) {
  const Node *const variable = md_node(module, NULL, md);
  const Node *const value = variable ? md_node(module, NULL, node_ref(variable, FIELD_EXPR)) : NULL;
  return value &&
         (expression_element(value, 0) == DW_OP_constu || expression_element(value, 0) == DW_OP_consts);
}

// A compile unit lists all its variables, which is no reason to keep them.
static void walk_node(Extraction *extraction, MdId md) {
  const Module *const module = extraction->module;
  const Node *const node = md_node(module, NULL, md);
  const Node *const variables = variables_of(module, node);
  const bool is_pruned = variables && dense_get(&extraction->listed_units, md_index(md));
  for (uint32_t i = 0; i < node_operand_count(node); i++) {
    if (!is_pruned || node_operand(node, i) != node_ref(node, FIELD_GLOBALS))
      meet(extraction, md_as_operand(node_operand(node, i)));
  }
  for (uint32_t i = 0; variables && i < variables->size; i++) {
    if (is_folded_variable(module, node_operand(variables, i)))
      meet(extraction, md_as_operand(node_operand(variables, i)));
  }
}

static void walk_definitions(Extraction *extraction) {
  const Module *const module = extraction->module;
  const GlobalIdArray definitions = extraction->definitions;
  extraction->definitions = (GlobalIdArray){0};
  load(extraction, &definitions);
  for (uint32_t i = 0; i < definitions.count; i++) {
    const Global *const global = global_at(module, definitions.items[i]);
    if (global_is_indirect(global))
      need(extraction, global_under(module, global->initializer), NEED_DEFINITION);
    walk_global_references(&(ReferenceWalk){.module = module, .values = meet_all, .context = extraction},
                           definitions.items[i]);
  }
}

static void walk(Extraction *extraction) {
  const Module *const module = extraction->module;
  while (extraction->definitions.count || extraction->values.count) {
    const ValueId value = extraction->values.count ? ARRAY_POP(&extraction->values) : VALUE_NONE;
    if (value_kind(value) == VALUE_MD_NODE)
      walk_node(extraction, operand_as_md(value));
    else if (value)
      walk_constant(extraction, constant_at(module, value));
    else if (extraction->definitions.count)
      walk_definitions(extraction);
  }
}

static bool is_needed_node(const Extraction *extraction, MdId md) {
  return md_kind(md) != VALUE_MD_NODE || dense_get(&extraction->seen_nodes, md_index(md));
}

// Leaves a unit only the variables that are needed. Returns whether it has any.
static bool prune_variables(Extraction *extraction, MdId unit) {
  Module *const module = extraction->module;
  const Node *const variables = variables_of(module, md_node(module, NULL, unit));
  U32Array kept = {0};
  for (uint32_t i = 0; variables && i < variables->size; i++) {
    if (is_needed_node(extraction, node_operand(variables, i)) ||
        (is_needed_node(extraction, unit) && is_folded_variable(module, node_operand(variables, i))))
      ARRAY_PUSH(extraction->arena, &kept, node_operand(variables, i));
  }
  if (variables) {
    const Node head = {.kind = NODE_TUPLE, .pos = variables->pos, .size = kept.count};
    const MdId list = md_make(VALUE_MD_NODE, pool_add(&module->arena, &module->nodes, &head, kept.items));
    pool_node(&module->nodes, md_index(unit))->words[field_of(NODE_COMPILE_UNIT, FIELD_GLOBALS)->slot] = list;
    *dense_slot(extraction->arena, &extraction->seen_nodes, md_index(list)) = true;
  }
  return kept.count;
}

// Named metadata stays, but keeps no global.
static void walk_named_metadata(Extraction *extraction, const NamedMetadata *units) {
  const Module *const module = extraction->module;
  extraction->only_nodes = true;
  for (uint32_t i = 0; i < module->named_metadata.count; i++) {
    const NamedMetadata *const entry = &module->named_metadata.items[i];
    if (entry != units)
      meet_all(extraction, (ValueId *)entry->nodes.items, entry->nodes.count);
  }
  walk(extraction);
}

static void prune_units(Extraction *extraction, NamedMetadata *units) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < units->nodes.count; i++) {
    if (is_needed_node(extraction, units->nodes.items[i]))
      units->nodes.items[kept++] = units->nodes.items[i];
  }
  units->nodes.count = kept;
  if (!kept)
    module_remove_named_metadata(extraction->module, units);
}

// The nodes that are not needed become empty, so that no later pass looks at them.
static void prune_metadata(Extraction *extraction) {
  const Module *const module = extraction->module;
  NamedMetadata *const units = module_find_named_metadata(module, COMPILE_UNITS);
  for (uint32_t i = 0; units && i < units->nodes.count; i++) {
    if (prune_variables(extraction, units->nodes.items[i]))
      meet(extraction, md_as_operand(units->nodes.items[i]));
  }
  walk(extraction);
  walk_named_metadata(extraction, units);
  if (units)
    prune_units(extraction, units);
  for (uint32_t i = 0; i < module->nodes.offsets.count; i++) {
    if (!dense_get(&extraction->seen_nodes, i))
      module->nodes.offsets.items[i] = 0;
  }
}

// The two halves of a module must be able to reach each other's globals, so none may be local or be dropped.
static void make_reachable(Global *global) {
  if (global_is_local(global)) {
    global->linkage = LINKAGE_EXTERNAL;
    global->visibility = VISIBILITY_HIDDEN;
  } else if (global->linkage == LINKAGE_LINKONCE || global->linkage == LINKAGE_LINKONCE_ODR) {
    global->linkage = global->linkage == LINKAGE_LINKONCE ? LINKAGE_WEAK : LINKAGE_WEAK_ODR;
  }
}

static ValueId unless_removed(void *module, GlobalId id, bool for_label) {
  const Global *const global = global_at(module, id);
  return global->flags & GLOBAL_REMOVED || (for_label && !global->body) ? VALUE_NONE : global_value(id);
}

static void remove_unneeded(Extraction *extraction) {
  Module *const module = extraction->module;
  for (uint32_t i = 0; i < module->order.count; i++) {
    Global *const global = global_at(module, module->order.items[i]);
    const Need need = (Need)dense_get(&extraction->needs, module->order.items[i]);
    make_reachable(global);
    if (need != NEED_DEFINITION)
      make_declaration(module, global);
    global->flags |= need ? 0 : GLOBAL_REMOVED;
  }
  module_sweep_globals(module);
  remap_module(module, &(Mapping){.global = unless_removed, .context = module}, extraction->arena, NULL);
}

// An alias goes with what it stands on.
static void need_all_but_chosen(Extraction *extraction) {
  const Module *const module = extraction->module;
  for (uint32_t i = 0; i < module->order.count; i++) {
    const GlobalId id = module->order.items[i];
    const Global *const global = global_at(module, id);
    bool stays = !global_is_declaration(global);
    GlobalId under = id;
    for (uint32_t depth = 0; under && stays && depth < NESTING_LIMIT; depth++) {
      const Global *const next = global_at(module, under);
      stays = !dense_get(&extraction->chosen, under) || keeps_initializer(extraction, next);
      under = global_is_indirect(next) ? global_under(module, next->initializer) : GLOBAL_NONE;
    }
    if (stays)
      need(extraction, id, NEED_DEFINITION);
  }
}

static void need_chosen(Extraction *extraction) {
  const Module *const module = extraction->module;
  for (uint32_t i = 0; i < module->order.count; i++) {
    if (dense_get(&extraction->chosen, module->order.items[i]))
      need(extraction, module->order.items[i], NEED_DEFINITION);
  }
}

void extract_globals(Module *module, const bool *chosen, ExtractOptions options, Findings *findings) {
  Scratch scratch;
  Extraction extraction = {
      .module = module, .options = options, .findings = findings, .arena = scratch_open(&scratch)};
  GlobalIdArray listed = {0};
  for (uint32_t id = 1; id < module->globals.count; id++) {
    if (chosen[id]) {
      *dense_slot(extraction.arena, &extraction.chosen, id) = true;
      ARRAY_PUSH(extraction.arena, &listed, (GlobalId)id);
    }
  }
  const NamedMetadata *const units = module_find_named_metadata(module, COMPILE_UNITS);
  for (uint32_t i = 0; units && i < units->nodes.count; i++)
    *dense_slot(extraction.arena, &extraction.listed_units, md_index(units->nodes.items[i])) = true;
  if (options.recursive)
    choose_callees(&extraction, listed);
  if (options.delete_chosen)
    need_all_but_chosen(&extraction);
  else
    need_chosen(&extraction);
  walk(&extraction);
  prune_metadata(&extraction);
  remove_unneeded(&extraction);
  if (!options.delete_chosen)
    module->inline_asm = (ModuleAsm){0};
  module->summary = NULL;
  scratch_close(&scratch);
}
