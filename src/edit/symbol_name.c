#include "edit/symbol_name.h"

#include "edit/declare.h"
#include "ir/attribute.h"

// The letter of the data layout's `m:` entry, or 0.
static char mangling_of(const Module *module) {
  char letter = 0;
  for (Str rest = module->data_layout; rest.size;) {
    Str entry = str_split(&rest, '-');
    if (str_consume(&entry, STR("m:")) && entry.size)
      letter = entry.data[0];
  }
  return letter;
}

static uint64_t parameter_bytes(Layout *layout, TypeId type, const AttrSet *attrs) {
  static const AttrKind by_copy[] = {ATTR_BYVAL, ATTR_INALLOCA, ATTR_PREALLOCATED};
  for (size_t i = 0; i < COUNT_OF(by_copy); i++) {
    const Attr *const attr = attr_set_find(attrs, by_copy[i]);
    type = attr && attr->type ? attr->type : type;
  }
  const uint64_t slot = layout_alloc_size(layout_of(layout, type_pointer(layout->module, TY_I8, 0)));
  return round_up(layout_alloc_size(layout_of(layout, type)), slot);
}

// A variadic function has none, unless it has no parameters of its own.
static void put_byte_count(Buffer *name, Layout *layout, const Global *function) {
  const Type *const type = type_at(layout->module, function->value_type);
  uint64_t bytes = 0;
  for (uint32_t i = 0; i < type->member_count; i++) {
    const AttrSet *const attrs = attrs_in(layout->module, function->attrs, SLOT_FIRST_PARAM + i);
    if (attr_set_has(attrs, ATTR_SRET))
      continue;
    if (type->flags & TYPE_VARIADIC)
      return;
    bytes += parameter_bytes(layout, type->members[i], attrs);
  }
  put_char(name, '@');
  put_unsigned(name, bytes);
}

// Mach-O and 32-bit Windows put an underscore before the names of C, and Windows marks three conventions.
Str symbol_name(Layout *layout, GlobalId id) {
  const Module *const module = layout->module;
  const char mangling = mangling_of(module);
  Str given = global_name(module, id);
  if (str_consume(&given, STR("\1")) ||
      ((mangling == 'x' || mangling == 'w') && str_starts_with(given, STR("?"))))
    return arena_str(layout->arena, given);
  const Global *const base = global_at(module, global_base(module, id));
  const uint32_t convention = base->kind == GLOBAL_FUNCTION ? base->convention : 0;
  const bool is_vector = convention == CONVENTION_X86_VECTORCALL;
  const bool is_fast = mangling == 'x' && convention == CONVENTION_X86_FASTCALL;
  Buffer name = {.arena = layout->arena};
  if ((mangling == 'o' || mangling == 'x') && !is_vector)
    put_char(&name, is_fast ? '@' : '_');
  put_str(&name, given);
  if (is_vector)
    put_char(&name, '@');
  if (is_vector || is_fast || (mangling == 'x' && convention == CONVENTION_X86_STDCALL))
    put_byte_count(&name, layout, base);
  return buffer_str(&name);
}
