// The names of structs and globals in stable text: a fingerprint stands where LLVM has a counter.
#include "text/write/stable.h"

#include "ir/name_stem.h"
#include "support/sort.h"

// Inlining and linking may have added one number after another.
static Str full_stem(Str name) {
  while (name_stem(name).size < name.size)
    name = name_stem(name);
  return name;
}

static bool consume_number(Str *text) { return str_consume(text, STR(":")) && str_take_digits(text).size; }

Str without_numbers(Arena *arena, Str name) {
  Buffer kept = {.arena = arena};
  for (name = full_stem(name); name.size;) {
    Str rest = name;
    const bool has_line = consume_number(&rest);
    if (has_line && consume_number(&rest) && str_starts_with(rest, STR(")")))
      name = rest;
    put_char(&kept, name.data[0]);
    name = str_after(name, 1);
  }
  return buffer_str(&kept);
}

static Str type_stem(const Stable *stable, TypeId id) {
  return without_numbers(stable->arena, module_string(&stable->view, type_at(&stable->view, id)->name));
}

// A pointee has no bearing on what a struct is, and may be completed by any function.
static uint64_t fingerprint_type(Stable *stable, TypeId id, uint32_t depth) {
  Fingerprint *const own = &stable->types[id];
  if (own->progress)
    return own->hash;
  limit_nesting(depth);
  own->progress = PROGRESS_BEGUN;
  const Type *const type = type_at(&stable->view, id);
  uint64_t hash = hash_text((uint64_t)type->kind << 16 | type->flags, type_stem(stable, id));
  hash = hash_step(hash, type->flags & TYPE_IDENTIFIED ? 0 : type->size);
  if (type->element && type->kind != TYPE_POINTER)
    hash = hash_step(hash, fingerprint_type(stable, type->element, depth + 1));
  for (uint32_t i = 0; i < type->member_count; i++)
    hash = hash_step(hash, fingerprint_type(stable, type->members[i], depth + 1));
  for (uint32_t i = 0; type->kind == TYPE_TARGET && i < type->size; i++)
    hash = hash_step(hash, type_target_integer(type, i));
  return own->hash = hash;
}

// The first of a series has no number yet, but is known by a name that no programmer gave.
static bool is_of_a_series(const Module *module, GlobalId id) {
  const Global *const global = global_at(module, id);
  const Str name = global_name(module, id);
  return !name.size ||
         (global_is_local(global) &&
          (name_stem(name).size < name.size || name.data[0] == '.' ||
           (global->linkage == LINKAGE_PRIVATE && global->unnamed_addr && global->kind == GLOBAL_VARIABLE)));
}

// After `anon.` comes a hash of all the module's symbols.
static Str series_of(const Module *module, GlobalId id) {
  const Str name = global_name(module, id);
  return str_starts_with(name, STR("anon.")) ? STR("anon") : full_stem(name);
}

// A chain of initializers may be of any length, and only its start counts.
static uint64_t fingerprint_global(Stable *stable, GlobalId id, uint32_t depth) {
  const Module *const module = &stable->view;
  Fingerprint *const own = &stable->globals[id];
  if (own->progress || depth > NESTING_LIMIT)
    return own->hash;
  own->progress = PROGRESS_BEGUN;
  if (!is_of_a_series(module, id))
    return own->hash = hash_text(0, global_name(module, id));
  const Global *const global = global_at(module, id);
  const uint64_t hash = hash_text(fingerprint_type(stable, global->value_type, 0), series_of(module, id));
  return own->hash = hash_step(hash, fingerprint_constant(stable, global->initializer, depth + 1));
}

// The data of an expression and of assembly holds ids.
uint64_t fingerprint_constant(Stable *stable, ValueId value, uint32_t depth) {
  if (value_kind(value) == VALUE_GLOBAL)
    return fingerprint_global(stable, value_global(value), depth);
  if (!value || value_kind(value) != VALUE_CONSTANT)
    return value;
  Fingerprint *const own = &stable->constants[value];
  if (own->progress)
    return own->hash;
  own->progress = PROGRESS_BEGUN;
  const Constant *const constant = constant_at(&stable->view, value);
  uint64_t hash = hash_step(fingerprint_type(stable, constant->type, 0),
                            (uint64_t)constant->kind << 8 | constant->opcode);
  if (constant->kind == CONSTANT_EXPR)
    hash = hash_step(hash_step(hash, fingerprint_type(stable, constant->element_type, 0)),
                     (uint64_t)constant->flags << 8 | constant->predicate);
  else if (constant->kind != CONSTANT_ASM)
    hash = hash_text(hash, constant_data(constant));
  for (uint32_t i = 0; i < constant->operand_count; i++)
    hash = hash_step(hash, fingerprint_constant(stable, constant->operands[i], depth + 1));
  return own->hash = hash;
}

// `repeat` counts the earlier things of that stem and hash.
static StrId intern_name(const Stable *stable, Str stem, uint64_t hash, uint32_t repeat) {
  Buffer name = {.arena = stable->arena};
  put_str(&name, stem);
  put_char(&name, '.');
  put_hex(&name, hash_u64(hash), FINGERPRINT_DIGITS);
  if (repeat) {
    put_char(&name, '.');
    put_unsigned(&name, repeat);
  }
  return module_intern(&stable->view, buffer_str(&name));
}

static bool are_interchangeable(const Global *a, const Global *b) {
  return (a->flags & b->flags & GLOBAL_CONSTANT) && a->unnamed_addr && b->unnamed_addr && a->initializer &&
         a->initializer == b->initializer && a->section == b->section && a->align == b->align &&
         a->type == b->type && a->linkage == b->linkage && a->tls_model == b->tls_model &&
         a->comdat == b->comdat;
}

static void rename_globals(Stable *stable) {
  Module *const view = &stable->view;
  for (uint32_t i = 0; i < view->order.count; i++)
    fingerprint_global(stable, view->order.items[i], 0);
  HashMap firsts = {0};
  HashMap repeats = {0};
  for (uint32_t i = 0; i < view->order.count; i++) {
    const GlobalId id = view->order.items[i];
    if (!is_of_a_series(view, id))
      continue;
    const uint64_t hash = stable->globals[id].hash;
    uint32_t *const first = hash_map_slot(stable->arena, &firsts, hash_u64(hash));
    const bool is_repeat =
        *first && !are_interchangeable(global_at(view, (GlobalId)*first), global_at(view, id));
    *first = *first ? *first : id;
    const uint32_t repeat = is_repeat ? ++*hash_map_slot(stable->arena, &repeats, hash_u64(hash)) : 0;
    global_at(view, id)->name = intern_name(stable, series_of(view, id), hash, repeat);
  }
}

static int compare_names(const void *left, const void *right, const void *module) {
  return str_compare(global_name(module, *(const GlobalId *)left),
                     global_name(module, *(const GlobalId *)right));
}

Stable *stabilize(const Module *module, Arena *arena) {
  Stable *const stable = ARENA_NEW(arena, Stable, 1);
  *stable = (Stable){.view = *module,
                     .arena = arena,
                     .types = ARENA_NEW(arena, Fingerprint, type_count(module)),
                     .globals = ARENA_NEW(arena, Fingerprint, module->globals.count),
                     .constants = ARENA_NEW(arena, Fingerprint, constant_count(module))};
  Module *const view = &stable->view;
  view->globals.items = arena_copy(arena, module->globals.items, module->globals.count * sizeof(Global));
  view->order.items = arena_copy(arena, module->order.items, module->order.count * sizeof(GlobalId));
  view->summary = NULL;
  // The file's own name, which git makes up for each version.
  view->identifier = (Str){0};
  if (str_equal(module->source_filename, module->identifier))
    view->source_filename = (Str){0};
  rename_globals(stable);
  sort_stable(view->order.items, view->order.count, sizeof(GlobalId), compare_names, view);
  label_nodes(stable);
  return stable;
}

// Which struct of a name has no number depends on the order of their uses, so all get a fingerprint.
void stabilize_numbering(Stable *stable, SlotTracker *numbering) {
  TypeIdArray *const structs = &numbering->named_structs;
  ARRAY_APPEND(stable->arena, structs, numbering->numbered_structs.items, numbering->numbered_structs.count);
  for (uint32_t i = 0; i < structs->count; i++) {
    const TypeId id = structs->items[i];
    const StrId name = intern_name(stable, type_stem(stable, id), fingerprint_type(stable, id, 0), 0);
    *dense_slot(stable->arena, &numbering->structs.names, id) = name;
  }
  numbering->numbered_structs.count = numbering->groups.count = numbering->nodes.count = 0;
  numbering->module_nodes = NULL;
  numbering->body_nodes = ARENA_NEW(stable->arena, uint32_t *, stable->view.globals.count);
}
