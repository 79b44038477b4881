// Decoding constant pools. Constants refer forward, so they are lifted only once a pool is complete.
#include "bytecode/decoder.h"

enum { TAG_UNDEFINED = 1 };
static const uint32_t TAG_ASSEMBLY = UINT32_MAX;

static void add_slot(BytecodeDecoder *d, OldConstant *constant, Slot slot) {
  ARRAY_PUSH(d->arena, &d->slots, slot);
  constant->slot_count++;
}

// The sign is in bit 0. Minus zero is what became of the most negative long.
static uint64_t read_signed(BytecodeDecoder *d) {
  const uint64_t number = read_wide_number(d);
  if (number == 1)
    return 1ULL << 63;
  return number & 1 ? 0 - (number >> 1) : number >> 1;
}

static void read_elements(BytecodeDecoder *d, OldConstant *constant) {
  const OldType *const type = old_type(d, constant->type);
  const bool is_struct = type->kind == KIND_STRUCT;
  constant->form = ENTRY_ELEMENTS;
  for (uint64_t i = 0; i < (is_struct ? type->part_count : type->length); i++)
    add_slot(d, constant, (Slot){read_number(d), part_of(d, constant->type, is_struct ? (uint32_t)i : 0)});
}

static void read_pointer(BytecodeDecoder *d, OldConstant *constant) {
  const uint32_t kind = has(d, POINTER_KINDS) ? read_number(d) : 1;
  if (kind > 1)
    damaged(d, "unknown kind of pointer constant %u", kind);
  constant->form = kind ? ENTRY_ADDRESS : ENTRY_NULL;
  if (kind)
    add_slot(d, constant, (Slot){read_number(d), constant->type});
}

static void read_plain(BytecodeDecoder *d, OldConstant *constant) {
  const OldKind kind = kind_of(d, constant->type);
  if (kind_is_integer(kind)) {
    constant->number = kind_is_signed(kind) ? read_signed(d) : read_wide_number(d);
  } else if (kind_is_float(kind)) {
    const Str bytes = read_bytes(d, kind == KIND_FLOAT ? sizeof(uint32_t) : sizeof(uint64_t));
    constant->number = load_le(bytes.data, bytes.size);
  } else if (kind == KIND_ARRAY || kind == KIND_VECTOR || kind == KIND_STRUCT) {
    read_elements(d, constant);
  } else if (kind == KIND_POINTER && has(d, POINTER_CONSTANTS)) {
    read_pointer(d, constant);
  } else {
    damaged(d, "a plain constant has a type that cannot have one");
  }
}

static void read_expression(BytecodeDecoder *d, OldConstant *constant, uint32_t count) {
  const uint32_t opcode = read_number(d);
  constant->form = ENTRY_EXPRESSION;
  constant->number = opcode < OPCODE_LIMIT ? d->source->dialect.operations[opcode] : OLD_NONE;
  if (constant->number == OLD_NONE)
    damaged(d, "unknown opcode %u in a constant expression", opcode);
  while (count--) {
    const uint32_t slot = read_number(d);
    add_slot(d, constant, (Slot){slot, read_type_number(d)});
  }
}

static void read_assembly(BytecodeDecoder *d, OldConstant *constant) {
  if (kind_of(d, pointee_of(d, constant->type)) != KIND_FUNCTION)
    damaged(d, "inline assembly does not have the type of a function");
  constant->form = ENTRY_ASSEMBLY;
  constant->text = read_string(d);
  constant->constraints = read_string(d);
  constant->number = read_number(d);
}

static void read_tagged(BytecodeDecoder *d, OldConstant *constant) {
  const uint32_t tag = read_number(d);
  if (!tag)
    read_plain(d, constant);
  else if (!has(d, UNDEF))
    read_expression(d, constant, tag);
  else if (tag == TAG_UNDEFINED)
    constant->form = ENTRY_UNDEFINED;
  else if (tag == TAG_ASSEMBLY)
    read_assembly(d, constant);
  else
    read_expression(d, constant, tag - 1);
}

static void read_byte_array(BytecodeDecoder *d, OldConstant *constant) {
  constant->type = read_type(d);
  if (kind_of(d, constant->type) != KIND_ARRAY || lifted(d, part_of(d, constant->type, 0)) != TY_I8)
    damaged(d, "a string does not have the type of an array of bytes");
  constant->form = ENTRY_BYTES;
  constant->text = read_bytes(d, old_type(d, constant->type)->length);
}

static OldConstant read_constant(BytecodeDecoder *d, OldTypeId plane) {
  start_item(d);
  OldConstant constant = {.type = plane, .first_slot = d->slots.count, .pos = d->item};
  if (plane == primitive(KIND_VOID) && has(d, STRINGS))
    read_byte_array(d, &constant);
  else
    read_tagged(d, &constant);
  return constant;
}

static void read_group(BytecodeDecoder *d, OldTypeId plane, uint32_t count) {
  while (count--) {
    OldConstant constant = read_constant(d, plane);
    if (d->constants.count == VALUE_INDEX_LIMIT)
      guard_over_limit("a pool may have at most 134,217,728 constants");
    constant.place = add_value(d, constant.type, value_make(VALUE_PENDING, d->constants.count));
    ARRAY_PUSH(d->arena, &d->constants, constant);
  }
}

void read_constants(BytecodeDecoder *d, Source *source) {
  while (!at_end(d)) {
    start_item(d);
    const uint32_t count = read_count(d);
    const OldTypeId plane = read_type(d);
    if (plane != primitive(KIND_TYPE))
      read_group(d, plane, count);
    else if (source)
      read_type_records(d, source, count);
    else if (d->item == d->local_types.start)
      d->span.at = d->local_types.end;
    else
      damaged(d, "a function's types come after constants of derived types");
  }
}

// Only groups of primitive types can come before them.
void read_local_types(BytecodeDecoder *d, Source *source) {
  const uint32_t slot_count = d->slots.count;
  while (!at_end(d)) {
    start_item(d);
    uint32_t count = read_count(d);
    const uint32_t plane = read_number(d);
    if (plane == KIND_TYPE) {
      d->local_types.start = d->item;
      read_type_records(d, source, count);
      d->local_types.end = d->span.at;
    }
    if (plane >= KIND_TYPE)
      return;
    for (; count; count--, d->slots.count = slot_count)
      read_constant(d, (OldTypeId)plane);
  }
}

void check_constant_slots(BytecodeDecoder *d) {
  for (uint32_t i = 0; i < d->constants.count; i++) {
    const OldConstant *const constant = &d->constants.items[i];
    return_to(d, BLOCK_CONSTANTS, constant->pos);
    for (uint32_t k = 0; k < constant->slot_count; k++) {
      Slot *const slot = &d->slots.items[constant->first_slot + k];
      if (constant->form == ENTRY_EXPRESSION)
        slot->type = type_numbered(d, slot->type);
      require_slot(d, (OldTypeId)slot->type, slot->number);
    }
  }
}
