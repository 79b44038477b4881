// Writes the records of the module block itself: its target, its comdats and its globals.
#include "bitcode/write/encoder.h"

#include "ir/summary.h"

void add_table_string(Encoder *encoder, StrId text) {
  StringTable *const table = encoder->strings;
  const Str bytes = module_string(encoder->module, text);
  uint32_t *const end = dense_slot(table->bytes.arena, &table->ends, text);
  if (!*end && text) {
    if (table->bytes.size + bytes.size > UINT32_MAX)
      guard_over_limit("the names of a module's globals may take at most 4 GiB");
    put_str(&table->bytes, bytes);
    *end = (uint32_t)table->bytes.size;
  }
  add_field(&encoder->out, *end - bytes.size);
  add_field(&encoder->out, bytes.size);
}

static void add_flag(Encoder *encoder, const Global *global, GlobalFlag flag) {
  add_field(&encoder->out, (global->flags & flag) != 0);
}

static void add_optional_value(Encoder *encoder, ValueId value) {
  add_field(&encoder->out, value ? *number_slot(&encoder->numbers, value) + 1 : 0);
}

static void add_place(Encoder *encoder, const IdTable *table, uint32_t id) {
  add_field(&encoder->out, id_table_place(table, id));
}

static void encode_variable(Encoder *encoder, const Global *global, uint32_t address_space) {
  BitWriter *const out = &encoder->out;
  add_field(out, (uint64_t)address_space << VARIABLE_ADDRESS_SPACE_SHIFT | VARIABLE_HAS_VALUE_TYPE |
                     (global->flags & GLOBAL_CONSTANT ? VARIABLE_IS_CONSTANT : 0U));
  add_optional_value(encoder, global->initializer);
  add_field(out, global->linkage);
  add_field(out, global->align);
  add_place(encoder, &encoder->enumerator->sections, global->section);
  add_field(out, global->visibility);
  add_field(out, global->tls_model);
  add_field(out, global->unnamed_addr);
  add_flag(encoder, global, GLOBAL_EXTERNALLY_INITIALIZED);
  add_field(out, global->dll_storage);
  add_place(encoder, &encoder->enumerator->comdats, global->comdat);
  add_place(encoder, &encoder->enumerator->attr_lists, global->attrs);
  add_flag(encoder, global, GLOBAL_DSO_LOCAL);
  if (global->partition || global->sanitizers || global->code_model) {
    add_table_string(encoder, global->partition);
    add_field(out, global->sanitizers);
    add_field(out, global->code_model);
  }
  end_record(out, MODULE_CODE_VARIABLE);
}

static void encode_function(Encoder *encoder, const Global *global, uint32_t address_space) {
  BitWriter *const out = &encoder->out;
  add_field(out, global->convention);
  add_field(out, !global->body);
  add_field(out, global->linkage);
  add_place(encoder, &encoder->enumerator->attr_lists, global->attrs);
  add_field(out, global->align);
  add_place(encoder, &encoder->enumerator->sections, global->section);
  add_field(out, global->visibility);
  add_place(encoder, &encoder->enumerator->collectors, global->gc);
  add_field(out, global->unnamed_addr);
  add_optional_value(encoder, global->prologue);
  add_field(out, global->dll_storage);
  add_place(encoder, &encoder->enumerator->comdats, global->comdat);
  add_optional_value(encoder, global->prefix);
  add_optional_value(encoder, global->personality);
  add_flag(encoder, global, GLOBAL_DSO_LOCAL);
  add_field(out, address_space);
  add_table_string(encoder, global->partition);
  if (global->preferred_align)
    add_field(out, global->preferred_align);
  end_record(out, MODULE_CODE_FUNCTION);
}

static void encode_alias_or_ifunc(Encoder *encoder, const Global *global, uint32_t address_space) {
  BitWriter *const out = &encoder->out;
  add_field(out, address_space);
  add_absolute(encoder, global->initializer);
  add_field(out, global->linkage);
  add_field(out, global->visibility);
  if (global->kind == GLOBAL_ALIAS) {
    add_field(out, global->dll_storage);
    add_field(out, global->tls_model);
    add_field(out, global->unnamed_addr);
  }
  add_flag(encoder, global, GLOBAL_DSO_LOCAL);
  add_table_string(encoder, global->partition);
  end_record(out, global->kind == GLOBAL_ALIAS ? MODULE_CODE_ALIAS : MODULE_CODE_IFUNC);
}

static void encode_global(Encoder *encoder, const Global *global) {
  const uint32_t address_space = type_address_space(encoder->module, global->type);
  add_table_string(encoder, global->name);
  add_type(encoder, global->value_type);
  if (global->kind == GLOBAL_VARIABLE)
    encode_variable(encoder, global, address_space);
  else if (global->kind == GLOBAL_FUNCTION)
    encode_function(encoder, global, address_space);
  else
    encode_alias_or_ifunc(encoder, global, address_space);
}

static void encode_comdat(Encoder *encoder, const Comdat *comdat) {
  add_table_string(encoder, comdat->name);
  add_field(&encoder->out, comdat->selection);
  end_record(&encoder->out, MODULE_CODE_COMDAT);
}

static void encode_unless_empty(Encoder *encoder, ModuleCode code, Str text) {
  if (text.size)
    emit_text_record(&encoder->out, code, text);
}

void encode_strings_of(Encoder *encoder, uint32_t code, const IdTable *names) {
  for (uint32_t i = 0; i < names->ids.count; i++)
    emit_text_record(&encoder->out, code, module_string(encoder->module, (StrId)names->ids.items[i]));
}

static void encode_asm(Encoder *encoder, const ModuleAsm *assembly) {
  for (uint32_t i = 0; i < assembly->parts.count; i++) {
    const Str *const properties = assembly->parts.items[i].properties;
    for (uint32_t k = 0; k < ASM_PROPERTY_COUNT; k++) {
      if (!properties[k].size)
        continue;
      add_text_fields(&encoder->out, str_of(asm_property_names[k]));
      add_field(&encoder->out, 0);
      emit_text_record(&encoder->out, MODULE_CODE_ASM_PROPERTY, properties[k]);
    }
    emit_text_record(&encoder->out, MODULE_CODE_ASM, module_asm_part(assembly, i));
  }
}

// It lets a link know what `!guid` says without loading metadata. Without it, LLVM goes by the names.
static void encode_guids(Encoder *encoder, const GlobalIdArray *globals) {
  bool is_needed = false;
  for (uint32_t i = 0; i < globals->count && !is_needed; i++)
    is_needed =
        attachment_of_kind(global_attachments(global_at(encoder->module, globals->items[i])), STR_MD_GUID);
  if (!is_needed)
    return;
  for (uint32_t i = 0; i < globals->count; i++) {
    const Guid guid = guid_of_global(encoder->module, globals->items[i]);
    add_field(&encoder->out, guid >> 32);
    add_field(&encoder->out, (uint32_t)guid);
  }
  end_record(&encoder->out, MODULE_CODE_GUIDS);
}

void encode_globals(Encoder *encoder) {
  const Module *const module = encoder->module;
  const Enumerator *const enumerator = encoder->enumerator;
  for (uint32_t i = 0; i < enumerator->comdats.ids.count; i++)
    encode_comdat(encoder, &module->comdats.items[enumerator->comdats.ids.items[i]]);
  encode_unless_empty(encoder, MODULE_CODE_TRIPLE, module->triple);
  encode_unless_empty(encoder, MODULE_CODE_DATA_LAYOUT, module->data_layout);
  encode_asm(encoder, &module->inline_asm);
  encode_strings_of(encoder, MODULE_CODE_SECTION_NAME, &enumerator->sections);
  encode_strings_of(encoder, MODULE_CODE_GC_NAME, &enumerator->collectors);
  emit_text_record(&encoder->out, MODULE_CODE_SOURCE_FILENAME, module->source_filename);
  if (writes_for(encoder, WITH_STATED_GUIDS))
    encode_guids(encoder, &enumerator->globals);
  for (uint32_t i = 0; i < enumerator->globals.count; i++)
    encode_global(encoder, global_at(module, enumerator->globals.items[i]));
}
