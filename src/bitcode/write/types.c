// Writes the table of types.
#include "bitcode/write/encoder.h"

static void encode_name(Encoder *encoder, StrId name) {
  if (!name)
    return;
  begin_record_as(&encoder->out, ABBREV_TYPE_NAME);
  emit_byte_array(&encoder->out, module_string(encoder->module, name));
}

static void add_members(Encoder *encoder, const Type *type) {
  for (uint32_t i = 0; i < type->member_count; i++)
    add_type(encoder, type->members[i]);
}

static TypeCode add_struct(Encoder *encoder, const Type *type) {
  add_field(&encoder->out, (type->flags & TYPE_PACKED) != 0);
  add_members(encoder, type);
  if (type->flags & TYPE_OPAQUE)
    return TYPE_CODE_OPAQUE;
  return type->flags & TYPE_IDENTIFIED ? TYPE_CODE_IDENTIFIED_STRUCT : TYPE_CODE_STRUCT;
}

// Returns the record's code.
static uint32_t add_type_fields(Encoder *encoder, const Type *type) {
  BitWriter *const out = &encoder->out;
  switch ((TypeKind)type->kind) {
  case TYPE_INTEGER: add_field(out, type->size); return TYPE_CODE_INTEGER;
  case TYPE_BYTE: add_field(out, type->size); return TYPE_CODE_BYTE;
  case TYPE_POINTER:
    if (type->element)
      add_type(encoder, type->element);
    add_field(out, type->size);
    return type->element ? TYPE_CODE_POINTER : TYPE_CODE_OPAQUE_POINTER;
  case TYPE_ARRAY:
  case TYPE_VECTOR:
    add_field(out, type->size);
    add_type(encoder, type->element);
    if (type->flags & TYPE_SCALABLE)
      add_field(out, true);
    return type->kind == TYPE_ARRAY ? TYPE_CODE_ARRAY : TYPE_CODE_VECTOR;
  case TYPE_STRUCT: return add_struct(encoder, type);
  case TYPE_FUNCTION:
    add_field(out, (type->flags & TYPE_VARIADIC) != 0);
    add_type(encoder, type->element);
    add_members(encoder, type);
    return TYPE_CODE_FUNCTION;
  case TYPE_TARGET:
    add_field(out, type->member_count);
    add_members(encoder, type);
    for (uint32_t i = 0; i < type->size; i++)
      add_field(out, type_target_integer(type, i));
    return TYPE_CODE_TARGET;
#include "lang/simple_type_cases.def"
    break;
  }
  return simple_types[type->kind].code;
}

void encode_types(Encoder *encoder) {
  const TypeIdArray *const types = &encoder->enumerator->types;
  const OpenBlock block = enter_block(&encoder->out, BLOCK_TYPES, PLAIN_BLOCK_WIDTH);
  emit_number_record(&encoder->out, TYPE_CODE_COUNT, types->count);
  for (uint32_t i = 0; i < types->count; i++) {
    const Type *const type = type_at(encoder->module, types->items[i]);
    encode_name(encoder, type->name);
    end_record(&encoder->out, add_type_fields(encoder, type));
  }
  leave_block(&encoder->out, block);
}
