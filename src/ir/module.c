#include "ir/module.h"

#include "ir/attribute.h"
#include "ir/body.h"
#include "ir/constant.h"
#include "ir/module_flag.h"
#include "support/threads/crew.h"

static void for_each_table(Tables *tables, void (*visit)(Interner *)) {
  visit(&tables->strings);
  visit(&tables->types);
  visit(&tables->constants);
  visit(&tables->attr_sets);
  visit(&tables->attr_lists);
}

static void intern_known_strings(Module *module) {
  static const Str known[STR_KNOWN_COUNT] = {
      [STR_EMPTY] = STR_INIT(""),
      [STR_SINGLETHREAD] = STR_INIT("singlethread"),
#define ATTACHMENT_KIND(id, name, releases, fate) [STR_MD_##id] = STR_INIT(name),
#include "lang/attachment_kinds.def"
  };
  for (size_t i = 0; i < COUNT_OF(known); i++)
    intern_borrowed(&module->tables->strings, known[i]);
}

void module_init(Module *module) {
  module->data_layout_pos = POS_NONE;
  module->tables = ARENA_NEW(&module->arena, Tables, 1);
  for_each_table(module->tables, interner_init);
  module->body_arenas = ARENA_NEW(&module->arena, BodyArena, TEAM_LIMIT);
  intern_known_strings(module);
  types_init(module);
  constants_init(module);
  attributes_init(module);
  ARRAY_PUSH(&module->arena, &module->globals, (Global){0});
  ARRAY_PUSH(&module->arena, &module->comdats, (Comdat){0});
  ARRAY_RESERVE(&module->arena, &module->order, 1U); // so that a loop by pointer never starts at null
}

void module_free(Module *module) {
  for (uint32_t i = 0; i < module->globals.count; i++)
    global_drop_body(&module->globals.items[i]);
  for (uint32_t i = 0; module->body_arenas && i < TEAM_LIMIT; i++)
    arena_free(&module->body_arenas[i].arena);
  if (module->tables)
    for_each_table(module->tables, interner_free);
  arena_free(&module->arena);
}

void module_trim_tables(Module *module) { for_each_table(module->tables, interner_trim); }

void module_set_input(Module *module, Str input) {
  Tables *const tables = module->tables;
  module->input = input;
  tables->types.copy_limit = tables->constants.copy_limit = tables->attr_sets.copy_limit =
      tables->attr_lists.copy_limit = table_limit(module_share(module));
}

StrId module_intern(const Module *module, Str text) {
  Interner *const strings = &module->tables->strings;
  const bool in_input = (uintptr_t)text.data - (uintptr_t)module->input.data < module->input.size;
  return (StrId)(in_input ? intern_borrowed(strings, text) : intern_copy(strings, text));
}

StrId module_find_string(const Module *module, Str text) {
  const uint32_t id = interner_find(&module->tables->strings, text);
  return id == INTERNER_ABSENT ? STR_EMPTY : (StrId)id;
}

GlobalId module_find_global(const Module *module, Str name) {
  const GlobalId exact = module_lookup_global(module, name);
  return exact || !str_consume(&name, STR("@")) ? exact : module_lookup_global(module, name);
}

GlobalId module_reserve_global(Module *module, StrId name) {
  const GlobalId id = (GlobalId)module->globals.count;
  if (module->globals.count == VALUE_INDEX_LIMIT)
    guard_over_limit("a module may have at most 134,217,727 globals");
  ARRAY_PUSH(&module->arena, &module->globals, (Global){.pos = POS_NONE});
  module_rename_global(module, id, name);
  return id;
}

GlobalId module_add_global(Module *module, GlobalKind kind, StrId name) {
  const GlobalId id = module_reserve_global(module, name);
  global_at(module, id)->kind = kind;
  ARRAY_PUSH(&module->arena, &module->order, id);
  return id;
}

static void release_name(Module *module, GlobalId id) {
  const StrId name = global_at(module, id)->name;
  if (name && module_global_named(module, name) == id)
    *dense_slot(&module->arena, &module->globals_by_name, name) = GLOBAL_NONE;
}

void module_rename_global(Module *module, GlobalId id, StrId name) {
  release_name(module, id);
  global_at(module, id)->name = name;
  if (name)
    *dense_slot(&module->arena, &module->globals_by_name, name) = id;
}

void module_sweep_globals(Module *module) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < module->order.count; i++) {
    const GlobalId id = module->order.items[i];
    if (global_at(module, id)->flags & GLOBAL_REMOVED)
      release_name(module, id);
    else
      module->order.items[kept++] = id;
  }
  module->order.count = kept;
}

ComdatId module_add_comdat(Module *module, Comdat comdat) {
  ARRAY_PUSH(&module->arena, &module->comdats, comdat);
  return (ComdatId)(module->comdats.count - 1);
}

NamedMetadata *module_find_named_metadata(const Module *module, Str name) {
  const StrId id = module_find_string(module, name);
  const uint32_t place = id ? dense_get(&module->named_metadata_by_name, id) : 0;
  return place ? &module->named_metadata.items[place - 1] : NULL;
}

NamedMetadata *module_named_metadata(Module *module, StrId name, Pos pos) {
  uint32_t *const place = dense_slot(&module->arena, &module->named_metadata_by_name, name);
  if (!*place) {
    ARRAY_PUSH(&module->arena, &module->named_metadata, (NamedMetadata){.name = name, .pos = pos});
    *place = module->named_metadata.count;
  }
  return &module->named_metadata.items[*place - 1];
}

void module_remove_named_metadata(Module *module, const NamedMetadata *entry) {
  NamedMetadata *const entries = module->named_metadata.items;
  uint32_t *const places = module->named_metadata_by_name.values;
  places[entry->name] = 0;
  module->named_metadata.count--;
  for (uint32_t i = (uint32_t)(entry - entries); i < module->named_metadata.count; i++) {
    entries[i] = entries[i + 1];
    places[entries[i].name] = i + 1;
  }
}

MdId module_flag(const Module *module, Str key) {
  const NamedMetadata *const flags = module_find_named_metadata(module, MODULE_FLAGS);
  const StrId name = module_find_string(module, key);
  for (uint32_t i = 0; flags && name && i < flags->nodes.count; i++) {
    const Node *const flag = md_node(module, NULL, flags->nodes.items[i]);
    if (flag && flag->kind == NODE_TUPLE && flag->size >= 3 && node_operand(flag, 1) == md_string(name))
      return node_operand(flag, 2);
  }
  return MD_NONE;
}

uint32_t fixed_attachment_kind_count(Release release) {
  static const Releases known_in[] = {
#define ATTACHMENT_KIND(id, name, releases, fate) releases,
#include "lang/attachment_kinds.def"
  };
  uint32_t count = 0;
  while (count < COUNT_OF(known_in) && releases_have(known_in[count], release))
    count++;
  return count;
}
