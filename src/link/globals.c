// Copying globals. A copy is made when a global is first met, and gets the result's ids later, from a list.
#include "link/linker.h"

#include "edit/declare.h"
#include "intrinsics/intrinsic.h"

// A local global gives way to one that needs its name, and otherwise gets a number after its own.
static GlobalId add_named(Linker *linker, StrId name, bool is_local) {
  Module *const module = linker->module;
  const GlobalId holder = name ? module_global_named(module, name) : GLOBAL_NONE;
  StrId other = name;
  while (holder && module_global_named(module, other))
    other = numbered_name(linker, module_string(module, name));
  if (is_local || !global_is_local(global_at(module, holder)))
    return add_symbol(linker, GLOBAL_UNDEFINED, other);
  module_rename_global(module, holder, other);
  return add_symbol(linker, GLOBAL_UNDEFINED, name);
}

// The copy has the result's name, types and comdat at once, since others look at those.
static Global *fill_copy(Import *import, GlobalId id, GlobalId copy_id) {
  Module *const module = import->linker->module;
  Global *const copy = global_at(module, copy_id);
  const StrId name = copy->name;
  global_drop_body(copy);
  *copy = *global_at(import->source, id);
  copy->name = name;
  copy->type = remap_type(&import->remap, copy->type);
  copy->value_type = remap_type(&import->remap, copy->value_type);
  copy->pos = place_of(import, copy->pos);
  copy->body = NULL;
  copy->comdat = COMDAT_NONE;
  copy->attachments = (AttachmentArray){0};
  import->globals[id].own = copy_id;
  ARRAY_PUSH(import->arena, &import->unfinished, id);
  return copy;
}

static void fill_definition(Import *import, GlobalId id, GlobalId copy_id) {
  Global *const copy = fill_copy(import, id, copy_id);
  if (import->globals[id].comdat && global_at(import->source, id)->linkage != LINKAGE_AVAILABLE_EXTERNALLY)
    join_comdat(import, copy_id, import->globals[id].comdat);
  if (copy->kind == GLOBAL_ALIAS)
    copy->comdat = COMDAT_NONE;
  symbol_at(import->linker, copy_id)->is_leftover = false;
}

static StrId name_in_result(Import *import, GlobalId id) {
  return remap_string(&import->remap, global_at(import->source, id)->name);
}

GlobalId copy_loser(Import *import, GlobalId id) {
  const GlobalId copy = add_named(import->linker, name_in_result(import, id), true);
  fill_definition(import, id, copy);
  make_local(global_at(import->linker->module, copy), LINKAGE_INTERNAL);
  return copy;
}

// The rival's place is taken over, if nothing that refers to it could tell.
static GlobalId take_definition(Import *import, GlobalId id) {
  Linker *const linker = import->linker;
  const Global *const theirs = global_at(import->source, id);
  GlobalId copy = import->globals[id].rival;
  if (copy && symbol_at(linker, copy)->elements) {
    ARRAY_PUSH(import->arena, &import->unfinished, id);
    return copy;
  }
  if (!copy)
    copy = add_named(linker, name_in_result(import, id), global_is_local(theirs));
  else if (symbol_at(linker, copy)->has_labels || symbol_at(linker, copy)->is_aliased ||
           global_at(linker->module, copy)->type != remap_type(&import->remap, theirs->type))
    copy = add_successor(linker, copy);
  fill_definition(import, id, copy);
  return copy;
}

// The name of an intrinsic spells its types, and a struct among them may have another name in the result.
// One that has none is told from others by a number.
static StrId respell_intrinsic(Import *import, GlobalId id) {
  const Module *const module = import->linker->module;
  const TypeId type = remap_type(&import->remap, global_at(import->source, id)->value_type);
  const Intrinsics found = intrinsic_find(global_name(import->source, id));
  const Intrinsic *const intrinsic = intrinsic_in(&found, module->release);
  Overloads overloads;
  if (!intrinsic || !intrinsic_match(module, intrinsic, type, &overloads))
    return name_in_result(import, id);
  Buffer text = {.arena = import->arena};
  if (intrinsic_mangle(&text, module, intrinsic->name, &overloads))
    return module_intern(module, buffer_str(&text));
  put_char(&text, '.');
  for (size_t size = text.size, number = 0;; text.size = size, number++) {
    put_unsigned(&text, number);
    findings_spend(&import->linker->words, text.size);
    const StrId name = module_intern(module, buffer_str(&text));
    const GlobalId holder = module_global_named(module, name);
    if (!holder || global_at(module, holder)->value_type == type)
      return name;
  }
}

static bool is_intrinsic(const Module *module, GlobalId id) {
  return global_at(module, id)->kind == GLOBAL_FUNCTION && is_intrinsic_name(global_name(module, id));
}

static GlobalId declare(Import *import, GlobalId id) {
  Module *const module = import->linker->module;
  const bool is_respelt = is_intrinsic(import->source, id);
  if (!is_respelt && import->globals[id].rival)
    return import->globals[id].rival;
  const StrId name = is_respelt ? respell_intrinsic(import, id) : name_in_result(import, id);
  if (is_respelt && module_global_named(module, name))
    return module_global_named(module, name);
  // The definition may yet be copied for an alias, so it must not be the global that is finished later.
  if (global_is_declaration(global_at(import->source, id))) {
    fill_copy(import, id, add_named(import->linker, name, false));
    return import->globals[id].own;
  }
  const GlobalId copy_id = add_named(import->linker, name, false);
  Global *const copy = global_at(module, copy_id);
  *copy = *global_at(import->source, id);
  copy->body = NULL;
  make_declaration(import->source, copy);
  copy->name = name;
  copy->pos = place_of(import, copy->pos);
  copy->attachments = (AttachmentArray){0};
  remap_global(&import->remap, copy_id);
  return copy_id;
}

static ValueId address_for(Import *import, GlobalId id, GlobalId ours) {
  return address_as(import->linker->module, ours,
                    remap_type(&import->remap, global_at(import->source, id)->type));
}

static ValueId import_by_name(Import *import, GlobalId id) {
  Incoming *const incoming = &import->globals[id];
  if (incoming->mapped)
    return incoming->mapped;
  if (import->closed)
    return incoming->rival ? address_for(import, id, incoming->rival) : VALUE_NONE;
  incoming->mapped =
      address_for(import, id, is_taken(import, id) ? take_definition(import, id) : declare(import, id));
  return incoming->mapped;
}

// That definition itself, which is kept from now on even if another takes its name.
static ValueId import_definition(Import *import, GlobalId id, bool for_label) {
  const Incoming *const incoming = &import->globals[id];
  const Global *const theirs = global_at(import->source, id);
  if (global_is_declaration(theirs) || theirs->linkage == LINKAGE_APPENDING)
    return import_by_name(import, id);
  if (!incoming->own && import->closed)
    return VALUE_NONE;
  if (!incoming->own && is_taken(import, id))
    import_by_name(import, id);
  const GlobalId own = incoming->own ? incoming->own : copy_loser(import, id);
  Symbol *const symbol = symbol_at(import->linker, own);
  *(for_label ? &symbol->has_labels : &symbol->is_aliased) = true;
  return global_value(own);
}

ValueId import_global(void *context, GlobalId id, bool for_label) {
  return for_label ? import_definition(context, id, true) : import_by_name(context, id);
}

ValueId import_exact_global(void *context, GlobalId id, bool for_label) {
  return import_definition(context, id, for_label);
}

// A position means nothing without its source.
static void copy_body(Module *module, const Body *original, GlobalId function) {
  Body draft = *original;
  draft.function = function;
  body_install_in(module, &draft, &module->body_arenas[0].arena);
  const Body *const body = global_at(module, function)->body;
  for (uint32_t i = 0; i < body->insts.count; i++)
    body->insts.items[i].pos = POS_NONE;
  for (uint32_t i = 0; i < body->blocks.count; i++)
    body->blocks.items[i].pos = POS_NONE;
  for (uint32_t i = 0; i < body->nodes.offsets.count; i++)
    pool_node(&body->nodes, i)->pos = POS_NONE;
}

static void finish_copy(Import *import, GlobalId id) {
  Module *const module = import->linker->module;
  const Global *const theirs = global_at(import->source, id);
  const GlobalId copy_id = import->globals[id].own;
  Global *const copy = global_at(module, copy_id);
  copy->type = theirs->type;
  copy->value_type = theirs->value_type;
  if (theirs->linkage == LINKAGE_APPENDING)
    copy->initializer = constant_undef(import->source, theirs->value_type);
  ARRAY_APPEND(&module->arena, &copy->attachments, theirs->attachments.items, theirs->attachments.count);
  if (theirs->body)
    copy_body(module, theirs->body, copy_id);
  // An intrinsic refers to no global, and keeps all its attributes.
  const bool is_exact = global_is_indirect(theirs) || is_intrinsic(import->source, id);
  remap_global(is_exact ? &import->exact : &import->remap, copy_id);
}

void copy_globals(Import *import) {
  for (uint32_t chosen = 0; chosen < import->chosen.count || import->unfinished.count;) {
    if (!import->unfinished.count) {
      import_by_name(import, import->chosen.items[chosen++]);
      continue;
    }
    const GlobalId id = ARRAY_POP(&import->unfinished);
    if (import->globals[id].own)
      finish_copy(import, id);
    if (global_at(import->source, id)->linkage == LINKAGE_APPENDING)
      append_elements(import, id);
  }
  for (uint32_t i = 0; i < import->source->order.count; i++) {
    const GlobalId own = import->globals[import->source->order.items[i]].own;
    symbol_at(import->linker, own)->rank = ++import->linker->last_rank;
  }
}
