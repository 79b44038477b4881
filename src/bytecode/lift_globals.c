// Adding the globals to the module. A name was unique only among the values of one type, so several globals
// may claim it: the strongest keeps it, other declarations are that same symbol, and the rest are renamed.
#include "bytecode/decoder.h"
#include "bytecode/intrinsics.h"
#include "lift/expressions.h"

static const struct {
  uint8_t of_definition;
  uint8_t of_declaration;
  uint8_t dll_storage;
} linkages[] = {
    [OLD_EXTERNAL] = {LINKAGE_EXTERNAL, LINKAGE_EXTERNAL, DLL_NONE},
    [OLD_WEAK] = {LINKAGE_WEAK, LINKAGE_EXTERNAL, DLL_NONE},
    [OLD_APPENDING] = {LINKAGE_APPENDING, LINKAGE_EXTERNAL, DLL_NONE},
    [OLD_INTERNAL] = {LINKAGE_INTERNAL, LINKAGE_EXTERNAL, DLL_NONE},
    [OLD_LINKONCE] = {LINKAGE_LINKONCE, LINKAGE_EXTERNAL, DLL_NONE},
    [OLD_DLL_IMPORT] = {LINKAGE_EXTERNAL, LINKAGE_EXTERNAL, DLL_IMPORT},
    [OLD_DLL_EXPORT] = {LINKAGE_EXTERNAL, LINKAGE_EXTERNAL, DLL_EXPORT},
    [OLD_EXTERN_WEAK] = {LINKAGE_WEAK, LINKAGE_EXTERN_WEAK, DLL_NONE},
};

typedef enum Claim { CLAIM_INTERNAL, CLAIM_DECLARED, CLAIM_DEFINED } Claim;

static Claim claim_of(const OldGlobal *global) {
  if (!global->defined)
    return CLAIM_DECLARED;
  return global->linkage == OLD_INTERNAL ? CLAIM_INTERNAL : CLAIM_DEFINED;
}

// Maps each name to the index of the global that keeps it, plus one.
static DenseMap find_owners(const BytecodeDecoder *d, Arena *arena) {
  const OldGlobal *const globals = d->source->globals.items;
  DenseMap owners = {0};
  for (uint32_t i = 0; i < d->source->globals.count; i++) {
    if (!globals[i].name.size || globals[i].intrinsic)
      continue;
    uint32_t *const owner = dense_slot(arena, &owners, module_intern(d->module, globals[i].name));
    if (!*owner || claim_of(&globals[i]) > claim_of(&globals[*owner - 1]))
      *owner = i + 1;
  }
  return owners;
}

static StrId section_of(const BytecodeDecoder *d, const OldGlobal *old) {
  if (old->section > d->source->sections.count)
    damaged(d, "there is no section %u", old->section);
  return old->section ? d->source->sections.items[old->section - 1] : STR_EMPTY;
}

static void describe_function(BytecodeDecoder *d, const OldGlobal *old, Global *function) {
  const OldType *const signature = old_type(d, part_of(d, old->type, 0));
  function->convention = lift_convention(d, old->convention);
  function->attrs = signature_attributes(d, d->source->parts.items + signature->first_part,
                                         signature->part_count, old->convention);
  function->flags |= old->defined ? GLOBAL_HAS_BODY : 0;
  function->body_start = (uint64_t)(old - d->source->globals.items);
  if (!old->defined)
    lift_returns_twice(d->module, function, old->name);
}

static void add_global(BytecodeDecoder *d, Module *module, OldGlobal *old, StrId name) {
  return_to(d, BLOCK_GLOBALS, old->pos);
  old->id = module_add_global(module, old->kind, name);
  Global *const global = global_at(module, old->id);
  global->value_type = lifted(d, part_of(d, old->type, 0));
  if (name && lift_is_structor_list(old->name))
    global->value_type = lift_structor_type(module, global->value_type);
  global->type = type_pointer(module, global->value_type, 0);
  global->linkage =
      old->defined ? linkages[old->linkage].of_definition : linkages[old->linkage].of_declaration;
  global->dll_storage = linkages[old->linkage].dll_storage;
  global->flags =
      (old->constant ? GLOBAL_CONSTANT : 0) | (global_implies_dso_local(global) ? GLOBAL_DSO_LOCAL : 0);
  global->align = old->align;
  global->section = section_of(d, old);
  global->pos = old->pos;
  if (old->kind == GLOBAL_FUNCTION)
    describe_function(d, old, global);
}

static void add_globals(BytecodeDecoder *d, Source *source, Module *module) {
  Scratch scratch;
  const DenseMap owners = find_owners(d, scratch_open(&scratch));
  for (uint32_t i = 0; i < source->globals.count; i++) {
    OldGlobal *const old = &source->globals.items[i];
    const StrId name = module_intern(module, old->name);
    const bool owns = !name || dense_get(&owners, name) == i + 1;
    if (!old->intrinsic && (owns || old->defined))
      add_global(d, module, old, owns ? name : STR_EMPTY);
  }
  scratch_close(&scratch);
}

static void rename_loser(const BytecodeDecoder *d, Module *module, const OldGlobal *old, uint32_t *counter) {
  module_rename_global(module, old->id, lift_free_global_name(module, old->name, counter));
  if (claim_of(old) == CLAIM_DEFINED)
    report(d->findings, RULE_LIFTED, ALL_RELEASES, site_at(old->pos),
           "two definitions with different types are named @%S; the later one is now %G", old->name, old->id);
}

void lift_globals(BytecodeDecoder *d, Source *source, Module *module) {
  recognise_intrinsics(d, source);
  add_globals(d, source, module);
  uint32_t counter = 0;
  for (uint32_t i = 0; i < source->globals.count; i++) {
    const OldGlobal *const old = &source->globals.items[i];
    if (old->intrinsic)
      continue;
    if (old->id && old->name.size && !global_at(module, old->id)->name)
      rename_loser(d, module, old, &counter);
    const GlobalId id = old->id ? old->id : module_global_named(module, module_intern(module, old->name));
    own_plane(d, old->type)->values.items[old->place] =
        fold_cast(module, OP_BITCAST, global_value(id), lifted(d, old->type));
  }
  source->runtime = runtime_create(module);
  declare_replacements(d, source, module);
}

void lift_initializers(BytecodeDecoder *d, Module *module) {
  for (uint32_t i = 0; i < d->source->globals.count; i++) {
    const OldGlobal *const old = &d->source->globals.items[i];
    if (old->kind != GLOBAL_VARIABLE || !old->defined)
      continue;
    return_to(d, BLOCK_GLOBALS, old->pos);
    const ValueId value = require_ordinary(d, slot_value(d, part_of(d, old->type, 0), old->initializer));
    if (constant_kind(module, value) == CONSTANT_ASM)
      damaged(d, "a variable is initialised with inline assembly");
    Global *const global = global_at(module, old->id);
    global->initializer =
        global->value_type == constant_type(module, value) ? value : lift_structors(module, value);
    note_retired_expressions(d->findings, &d->folder, site_of_global(module, old->id), global->initializer);
  }
}
