// The instructions that fetch variable arguments. Until LLVM 1.6 a list was a plain value, usually an sbyte*,
// which is too small for a modern list; so it now holds the address of one.
#include "bytecode/body.h"

static TypeId list_type(const BytecodeDecoder *d, OldTypeId type) {
  const OldKind kind = kind_of(d, type);
  if (kind != KIND_POINTER && kind != KIND_LONG && kind != KIND_ULONG)
    no_modern_form(d, "a list of variable arguments has the type %T, which cannot hold an address",
                   lifted(d, type));
  return lifted(d, type);
}

ValueId list_address(BytecodeDecoder *d, Operand list) {
  return lift_coerce(d->code, list.value, list_type(d, list.type), type_byte_pointer(d->module));
}

Operand list_at(BytecodeDecoder *d, ValueId address, OldTypeId type) {
  d->has_lists = true;
  return (Operand){lift_coerce(d->code, address, type_byte_pointer(d->module), list_type(d, type)), type};
}

// The address of the modern list that the instruction advances.
static ValueId list_to_advance(BodyDecoder *b, Operand given) {
  BytecodeDecoder *const d = &b->d;
  if (b->inst.operation == OLD_VAARG || b->inst.operation == OLD_VANEXT) // they leave their operand as it is
    return lift_va_copy(d->code, d->source->runtime, list_address(d, given));
  const OldTypeId list = pointee_of(d, given.type);
  if (b->inst.operation == OLD_VA_ARG_HELD)
    return list_address(d, (Operand){emit_load(d, list, given.value, 0), list});
  return given.value;
}

Operand lift_argument_fetch(BodyDecoder *b) {
  BytecodeDecoder *const d = &b->d;
  const ValueId list = list_to_advance(b, (Operand){take_value(b, b->inst.type), b->inst.type});
  const OldTypeId type = take_type(b);
  sized_layout(d, type);
  const ValueId argument = rewrite_emit(d->code, OP_VA_ARG, lifted(d, type), &list, 1);
  return b->inst.operation == OLD_VANEXT ? list_at(d, list, b->inst.type) : (Operand){argument, type};
}

// A tail call promises not to look into the caller's stack, which is where the lists now are.
void protect_lists(BodyDecoder *b) {
  for (uint32_t i = 0; b->d.has_lists && i < b->rewriter.work.insts.count; i++) {
    if (rewrite_inst(&b->rewriter, i)->opcode == OP_CALL)
      rewrite_inst(&b->rewriter, i)->tail = TAIL_NONE;
  }
}
