// Values and types as text.
#include "api/walk/handle.h"

#include "api/place.h"
#include "ir/spell.h"
#include "text/text.h"

// It has a value or a type.
typedef struct Spelling {
  Found value;
  TypeId type;
  const char *text;
} Spelling;

static void spell_value(irk_module *handle, Found value, Buffer *text) {
  const ValueKind kind = value_kind(value.id);
  if (kind == VALUE_INST)
    text_write_inst(reading_excerpter(&handle->reading), value.body, as_inst(value), text);
  else if (kind == VALUE_LITERAL)
    put_unsigned(text, value_index(value.id));
  else if (kind == VALUE_BUNDLE)
    spell_quoted(text, module_string(module_of(handle), (StrId)value_index(value.id)));
  else if (value.body || !is_local(value.id))
    text_write_value(reading_excerpter(&handle->reading), value.body, value.id, text);
}

static void spell(irk_module *handle, void *context) {
  Spelling *const spelling = context;
  const Budget bound = text_limit(module_share(module_of(handle)));
  Buffer text = {.arena = &handle->answer, .bound = &bound};
  if (spelling->value.id)
    spell_value(handle, spelling->value, &text);
  else if (spelling->type)
    spell_type(&text, module_of(handle), spelling->type, NULL);
  spelling->text = buffer_text(&text);
  spelling->text += strspn(spelling->text, " ");
}

static const char *text_of(irk_module *module, Spelling spelling) {
  return driver_answer(module, spell, &spelling) ? spelling.text : NULL;
}

const char *irk_text(irk_module *module, irk_value value) {
  return text_of(module, (Spelling){.value = find(module, value)});
}

const char *irk_type_text(irk_module *module, irk_value value) {
  return text_of(module, (Spelling){.type = found_type(module, find(module, value))});
}

const char *irk_text_of_type(irk_module *module, irk_type type) {
  return text_of(module, (Spelling){.type = find_type(module, type)});
}
