// What the old types and conventions said about a call, and attributes say today.
#include "bytecode/decoder.h"

enum { CONVENTION_STRUCT_RETURN = 1 };

uint16_t lift_convention(const BytecodeDecoder *d, uint32_t convention) {
  if (convention > CONVENTION_LIMIT)
    no_modern_form(d, "calling convention %u is beyond the highest there is today", convention);
  return convention == CONVENTION_STRUCT_RETURN ? CONVENTION_C : (uint16_t)convention;
}

static AttrSetId only(const BytecodeDecoder *d, Attr attr) { return attr_set_make(d->module, &attr, 1); }

static AttrSetId extension_of(const BytecodeDecoder *d, OldTypeId type) {
  const OldKind kind = kind_of(d, type);
  if (kind < KIND_BOOL || kind > KIND_SHORT)
    return ATTR_SET_EMPTY;
  return only(d, (Attr){.kind = kind_is_signed(kind) ? ATTR_SIGNEXT : ATTR_ZEROEXT});
}

static AttrSetId pointee_attribute(const BytecodeDecoder *d, AttrKind kind, OldTypeId pointer) {
  const OldTypeId pointee = pointee_of(d, pointer);
  if (!kind_has_values(kind_of(d, pointee)))
    no_modern_form(d, "a pointer to %T needs `%s`, which cannot have that type", lifted(d, pointee),
                   attr_info[kind].keyword);
  return only(d, (Attr){.kind = kind, .type = lifted(d, pointee)});
}

AttrListId signature_attributes(BytecodeDecoder *d, const OldTypeId *types, uint32_t count,
                                uint32_t convention) {
  Scratch scratch;
  AttrSetId *const sets = ARENA_NEW(scratch_open(&scratch), AttrSetId, SLOT_RESULT + count);
  for (uint32_t i = 0; i < count; i++)
    sets[SLOT_RESULT + i] = extension_of(d, types[i]);
  if (convention == CONVENTION_STRUCT_RETURN && count > 1)
    sets[SLOT_FIRST_PARAM] = pointee_attribute(d, ATTR_SRET, types[1]);
  const AttrListId list = attr_list_make(d->module, sets, SLOT_RESULT + count);
  scratch_close(&scratch);
  return list;
}

// An output through a pointer was written `==`.
Str lift_constraints(BytecodeDecoder *d, Str constraints) {
  char *const text = arena_copy(d->arena, constraints.data, constraints.size);
  for (size_t i = 0; i + 1 < constraints.size; i++) {
    if ((!i || text[i - 1] == ',') && text[i] == '=' && text[i + 1] == '=')
      text[i + 1] = '*';
  }
  return (Str){text, constraints.size};
}

AttrListId assembly_attributes(BytecodeDecoder *d, ValueId assembly, const OldTypeId *types, uint32_t count) {
  Scratch scratch;
  AttrSetId *const sets = ARENA_NEW(scratch_open(&scratch), AttrSetId, SLOT_RESULT + count);
  Str rest = module_string(d->module, constant_inline_asm(constant_at(d->module, assembly)).constraints);
  for (uint32_t argument = 1; rest.size && argument < count;) {
    const Str constraint = str_split(&rest, ',');
    if (constraint_is_indirect(constraint))
      sets[SLOT_RESULT + argument] = pointee_attribute(d, ATTR_ELEMENTTYPE, types[argument]);
    argument += constraint_takes_argument(constraint);
  }
  const AttrListId list = attr_list_make(d->module, sets, SLOT_RESULT + count);
  scratch_close(&scratch);
  return list;
}
