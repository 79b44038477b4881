#include "bitcode/read/globals.h"

#include "bitcode/read/old_forms.h"

#include "lift/expressions.h"

typedef struct PendingOperand {
  GlobalId global;
  GlobalOperand role;
  uint64_t number;
} PendingOperand;

static void set_name(GlobalTable *table, GlobalId id, StrId name) {
  const Str text = module_string(table->module, name);
  if (module_global_named(table->module, name))
    bits_fail(&table->d->in, "two globals have the name `%N`", name);
  if (str_has(text, '\0'))
    bits_fail(&table->d->in, "the name of a global has a NUL in it");
  module_rename_global(table->module, id, name);
}

static GlobalId newest_global(const GlobalTable *table) { return ARRAY_LAST(&table->module->order); }

static Global *begin_global(GlobalTable *table, GlobalKind kind) {
  const GlobalId id = module_add_global(table->module, kind, STR_EMPTY);
  if (table->tables->version >= VERSION_STRING_TABLE)
    set_name(table, id, take_table_string(table->d));
  global_at(table->module, id)->pos = table->d->in.pos;
  return global_at(table->module, id);
}

// The field is the value's number plus one, or 0 for none.
static void note_operand(GlobalTable *table, GlobalOperand role, uint64_t field) {
  if (field)
    ARRAY_PUSH(table->d->arena, &table->operands, (PendingOperand){newest_global(table), role, field - 1});
}

static StrId take_listed_name(Decoder *d, const StrIdArray *names, const char *what) {
  const uint64_t field = take_optional(d);
  return field ? names->items[check_index(d, field - 1, names->count, what)] : STR_EMPTY;
}

// Returns the old linkage, for what else it implies.
static OldLinkage take_linkage(Decoder *d, Global *global) {
  const uint64_t number = take(d);
  const OldLinkage old = old_linkage(number);
  global->linkage = old.is_old ? old.linkage : check_keyword_number(d, GROUP_LINKAGE, number, "linkage");
  global->dll_storage = old.dll_storage;
  return old;
}

static void take_visibility(Decoder *d, Global *global) {
  const uint8_t visibility = check_keyword_number(d, GROUP_VISIBILITY, take_optional(d), "visibility");
  global->visibility = global_is_local(global) ? VISIBILITY_DEFAULT : visibility;
}

static void take_dll_storage(Decoder *d, Global *global) {
  if (fields_left(d))
    global->dll_storage = check_keyword_number(d, GROUP_DLL, take(d), "DLL storage class");
  if (global_is_local(global) && producer_in(d, SINCE(16)))
    global->dll_storage = DLL_NONE;
}

static void take_tls_model(Decoder *d, Global *global) {
  global->tls_model = check_keyword_number(d, GROUP_TLS, take_optional(d), "thread-local model");
}

static void take_unnamed_addr(Decoder *d, Global *global) {
  global->unnamed_addr =
      check_keyword_number(d, GROUP_UNNAMED_ADDR, take_optional(d), "kind of `unnamed_addr`");
}

static void take_comdat(GlobalTable *table, Global *global, OldLinkage old) {
  Decoder *const d = table->d;
  if (fields_left(d))
    global->comdat = (ComdatId)check_index(d, take(d), table->module->comdats.count, "comdat");
  else if (old.implies_comdat)
    ARRAY_PUSH(d->arena, &table->implied_comdats, newest_global(table));
}

static void take_preemption(Decoder *d, Global *global) {
  if (take_optional(d) || global_implies_dso_local(global))
    global->flags |= GLOBAL_DSO_LOCAL;
}

static uint8_t take_sanitizers(Decoder *d) {
  const uint64_t set = take_optional(d);
  for (uint64_t rest = set; rest; rest &= rest - 1)
    check_keyword_number(d, GROUP_SANITIZER, 1ULL << lowest_bit(rest), "sanitizer flag");
  return (uint8_t)set;
}

static void end_global(GlobalTable *table, Global *global, uint64_t address_space) {
  Decoder *const d = table->d;
  check_rest_is_zero(d);
  if (!d->module->opaque_pointers && !type_can_hold(d->module, TYPE_POINTER, global->value_type))
    bits_fail(&d->in, "a global cannot have the type %T", global->value_type);
  global->type = type_pointer(d->module, global->value_type, check_address_space(d, address_space));
  define_value(d, global_value(newest_global(table)), global->type);
}

// Older records give the type of the address. Returns its address space.
static uint64_t split_pointer(const Decoder *d, Global *global) {
  const TypeId pointer = global->value_type;
  global->value_type = check_pointee(d, pointer);
  return type_address_space(d->module, pointer);
}

static void variable(GlobalTable *table) {
  Decoder *const d = table->d;
  Global *const global = begin_global(table, GLOBAL_VARIABLE);
  global->value_type = take_value_type(d);
  const uint64_t packed = take(d);
  const uint64_t address_space =
      packed & VARIABLE_HAS_VALUE_TYPE ? packed >> VARIABLE_ADDRESS_SPACE_SHIFT : split_pointer(d, global);
  global->flags = packed & VARIABLE_IS_CONSTANT ? GLOBAL_CONSTANT : 0;
  note_operand(table, GLOBAL_INITIALIZER, take(d));
  const OldLinkage old = take_linkage(d, global);
  global->align = check_align(d, take(d));
  global->section = take_listed_name(d, &table->sections, "section");
  take_visibility(d, global);
  take_tls_model(d, global);
  take_unnamed_addr(d, global);
  global->flags |= take_optional(d) ? GLOBAL_EXTERNALLY_INITIALIZED : 0;
  take_dll_storage(d, global);
  take_comdat(table, global, old);
  const AttrSetId attrs =
      attr_list_slot(attr_list_at(d->module, attr_list_numbered(d, take_optional(d))), SLOT_FUNCTION);
  global->attrs = fit_attrs(d, attr_list_make(d->module, &attrs, 1), TY_VOID, NULL, 0);
  take_preemption(d, global);
  global->partition = take_table_string(table->d);
  global->sanitizers = take_sanitizers(d);
  global->code_model = check_keyword_number(d, GROUP_CODE_MODEL, take_optional(d), "code model");
  end_global(table, global, address_space);
}

static const Type *take_signature(Decoder *d, Global *global) {
  global->value_type = take_type(d);
  if (type_is_pointer(d->module, global->value_type))
    split_pointer(d, global);
  if (type_kind(d->module, global->value_type) != TYPE_FUNCTION)
    bits_fail(&d->in, "a function cannot have the type %T", global->value_type);
  return type_at(d->module, global->value_type);
}

static void function(GlobalTable *table) {
  Decoder *const d = table->d;
  Global *const global = begin_global(table, GLOBAL_FUNCTION);
  const Type *const signature = take_signature(d, global);
  findings_spend(d->in.findings, signature->member_count); // for every later step, too
  global->convention = check_convention(d, take(d));
  if (!take(d)) {
    global->flags = GLOBAL_HAS_BODY;
    global->body_start = table->definition_count++;
  }
  const OldLinkage old = take_linkage(d, global);
  global->attrs = fit_attrs_to_signature(d, attr_list_numbered(d, take(d)), global->value_type,
                                         signature->members, signature->member_count);
  global->align = check_align(d, take(d));
  global->section = take_listed_name(d, &table->sections, "section");
  take_visibility(d, global);
  global->gc = take_listed_name(d, &table->collectors, "garbage collector");
  take_unnamed_addr(d, global);
  note_operand(table, GLOBAL_PROLOGUE, take_optional(d));
  take_dll_storage(d, global);
  take_comdat(table, global, old);
  note_operand(table, GLOBAL_PREFIX, take_optional(d));
  note_operand(table, GLOBAL_PERSONALITY, take_optional(d));
  take_preemption(d, global);
  const uint64_t address_space = fields_left(d) ? take(d) : decoder_layout(d)->program_space;
  global->partition = take_table_string(table->d);
  global->preferred_align = check_align(d, take_optional(d));
  if (global->preferred_align)
    note_construct(d, WITH_PREFERRED_ALIGNMENT, "prefalign");
  end_global(table, global, address_space);
}

static void alias_or_ifunc(GlobalTable *table, GlobalKind kind) {
  Decoder *const d = table->d;
  Global *const global = begin_global(table, kind);
  global->value_type = take_type(d);
  const uint64_t address_space = d->in.code == MODULE_CODE_ALIAS_OLD ? split_pointer(d, global) : take(d);
  note_operand(table, GLOBAL_INITIALIZER, min_u64(take(d), UINT32_MAX) + 1);
  take_linkage(d, global);
  take_visibility(d, global);
  if (kind == GLOBAL_ALIAS) {
    take_dll_storage(d, global);
    take_tls_model(d, global);
    take_unnamed_addr(d, global);
  }
  take_preemption(d, global);
  global->partition = take_table_string(table->d);
  end_global(table, global, address_space);
}

static void comdat(GlobalTable *table) {
  Decoder *const d = table->d;
  const bool in_table = table->tables->version >= VERSION_STRING_TABLE;
  Comdat entry = {.name = in_table ? take_table_string(table->d) : STR_EMPTY, .pos = d->in.pos};
  entry.selection = check_keyword_number(d, GROUP_SELECTION, take(d), "comdat selection");
  if (!in_table)
    entry.name = module_intern(d->module, take_chars(d, take(d)));
  if (dense_get(&table->comdats_by_name, entry.name))
    bits_fail(&d->in, "two comdats have the name `%N`", entry.name);
  *dense_slot(d->arena, &table->comdats_by_name, entry.name) = module_add_comdat(table->module, entry);
}

static void list_name(Decoder *d, StrIdArray *names) {
  const StrId name = module_intern(d->module, take_text(d));
  ARRAY_PUSH(d->arena, names, name);
}

void decode_global_record(GlobalTable *table) {
  switch (table->d->in.code) {
  case MODULE_CODE_VARIABLE: variable(table); break;
  case MODULE_CODE_FUNCTION: function(table); break;
  case MODULE_CODE_ALIAS:
  case MODULE_CODE_ALIAS_OLD: alias_or_ifunc(table, GLOBAL_ALIAS); break;
  case MODULE_CODE_IFUNC: alias_or_ifunc(table, GLOBAL_IFUNC); break;
  case MODULE_CODE_COMDAT: comdat(table); break;
  case MODULE_CODE_SECTION_NAME: list_name(table->d, &table->sections); break;
  case MODULE_CODE_GC_NAME: list_name(table->d, &table->collectors); break;
  default: fail_unknown_record(table->d);
  }
}

void decode_global_names(GlobalTable *table, BlockSpan block) {
  Decoder *const d = table->d;
  if (table->tables->version >= VERSION_STRING_TABLE)
    return; // it has only the places of the bodies
  const BlockFrame outer = bits_enter(&d->in, block);
  while (bits_next_record(&d->in)) {
    if (d->in.code != NAME_CODE_VALUE && d->in.code != NAME_CODE_FUNCTION)
      fail_unknown_record(d);
    const uint64_t number = take(d);
    if (d->in.code == NAME_CODE_FUNCTION)
      take(d);
    const StrId name = module_intern(d->module, take_text(d));
    if (dense_get(&table->list_names, name))
      continue;
    const GlobalId id = value_global(defined_value(d, number).id);
    if (!id)
      bits_fail(&d->in, "a constant has a name");
    set_name(table, id, name);
  }
  bits_leave(&d->in, &outer);
}

// The number of blocks is read now, so that block addresses can be checked without the body.
void store_body(GlobalTable *table, BlockSpan block) {
  Decoder *const d = table->d;
  const BlockFrame outer = bits_enter(&d->in, block);
  const bool counted = bits_next_record(&d->in) && d->in.code == FUNCTION_CODE_BLOCK_COUNT;
  const uint64_t count = counted ? take(d) : 0;
  if (!count || count > min_u64(bits_left(&d->in), VALUE_INDEX_LIMIT))
    bits_fail(&d->in, "a body does not start with a possible number of blocks");
  bits_leave(&d->in, &outer);
  ARRAY_PUSH(&table->module->arena, &table->tables->bodies, (StoredBody){block, (uint32_t)count});
}

static void set_operand(GlobalTable *table, Folder *folder, const PendingOperand *operand) {
  Global *const global = global_at(table->module, operand->global);
  table->d->in.pos = global->pos;
  const TypedValue value = constant_numbered(table->d, operand->number);
  global->operands[operand->role] = value.id;
  if (global->kind == GLOBAL_VARIABLE)
    check_type(table->d, value.type, global->value_type);
  if (global->kind == GLOBAL_IFUNC)
    global->initializer = lift_resolver(table->module, global);
  if (table->d->has_retired_expression)
    note_retired_expressions(table->d->in.findings, folder, site_at(global->pos), value.id);
}

static void add_implied_comdat(GlobalTable *table, Global *global) {
  uint32_t *const id = dense_slot(table->d->arena, &table->comdats_by_name, global->name);
  if (!*id)
    *id = module_add_comdat(table->module, (Comdat){global->name, SELECTION_ANY, global->pos});
  global->comdat = (ComdatId)*id;
}

void bind_global_operands(GlobalTable *table) {
  Folder folder = {.module = table->module, .arena = table->d->arena};
  for (uint32_t i = 0; i < table->operands.count; i++)
    set_operand(table, &folder, &table->operands.items[i]);
  table->operands.count = 0;
}

void finish_globals(GlobalTable *table) {
  if (table->tables->bodies.count != table->definition_count)
    bits_fail(&table->d->in, "%u functions are defined, but there are %u bodies", table->definition_count,
              table->tables->bodies.count);
  bind_global_operands(table);
  for (uint32_t i = 0; i < table->implied_comdats.count; i++) {
    Global *const global = global_at(table->module, table->implied_comdats.items[i]);
    if (global->name && target_has_comdats(table->module->triple))
      add_implied_comdat(table, global);
  }
}
