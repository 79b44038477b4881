// Calls and invokes: their opcodes for each convention, and the two layouts of their arguments.
#include "bytecode/body.h"
#include "bytecode/intrinsics.h"

typedef struct CallForm {
  bool invokes;
  bool tail;
  uint32_t convention;
} CallForm;

// The opcodes for any convention have it as a last operand; a call's has the tail flag below it.
static CallForm take_form(BodyDecoder *b, const OldType *signature) {
  const OldOperation operation = b->inst.operation;
  CallForm form = {.invokes =
                       operation == OLD_INVOKE || operation == OLD_INVOKE_ANY || operation == OLD_INVOKE_FAST,
                   .tail = operation == OLD_TAIL_CALL || operation == OLD_TAIL_CALL_FAST};
  if (operation == OLD_INVOKE_FAST || operation == OLD_CALL_FAST || operation == OLD_TAIL_CALL_FAST)
    form.convention = CONVENTION_FAST;
  // LLVM 1.5 to 1.7 left that operand out for a variadic callee. Then the rest are all in pairs.
  const bool left_out = signature->variadic && (b->inst.numbers.count - signature->part_count) % 2 == 0;
  if ((operation == OLD_INVOKE_ANY || operation == OLD_CALL_ANY) && !left_out && numbers_left(b)) {
    const uint32_t number = ARRAY_POP(&b->inst.numbers);
    form.tail = !form.invokes && number & 1;
    form.convention = form.invokes ? number : number >> 1;
  }
  return form;
}

static void take_argument(BodyDecoder *b, OldTypeId type) {
  push_value(b, take_value(b, type));
  ARRAY_PUSH(b->d.arena, &b->types, type);
}

// Leaves the result's type and the arguments' in b->types, and the arguments in b->values.
static void take_arguments(BodyDecoder *b, OldTypeId signature, bool all_typed) {
  BytecodeDecoder *const d = &b->d;
  b->types.count = 0;
  ARRAY_PUSH(d->arena, &b->types, part_of(d, signature, 0));
  for (uint32_t i = 1; i < old_type(d, signature)->part_count; i++) {
    const OldTypeId type = all_typed ? take_type(b) : part_of(d, signature, i);
    if (lifted(d, type) != lifted(d, part_of(d, signature, i)))
      damaged(d, "argument %u has the type %T, not that of its parameter", i, lifted(d, type));
    take_argument(b, type);
  }
  while (old_type(d, signature)->variadic && numbers_left(b))
    take_argument(b, take_type(b));
}

// The constraints may be long and the calls many, so they are gone through once.
static AttrListId assembly_call_attributes(BodyDecoder *b, ValueId assembly, OldTypeId signature) {
  if (old_type(&b->d, signature)->variadic)
    no_modern_form(&b->d, "inline assembly with variable arguments has no modern form");
  uint32_t *const known = hash_map_slot(b->d.arena, &b->assembly_attrs, (uint64_t)signature << 32 | assembly);
  if (!*known)
    *known = (uint32_t)assembly_attributes(&b->d, assembly, b->types.items, b->types.count) + 1;
  return (AttrListId)(*known - 1);
}

static Operand emit_call(BodyDecoder *b, CallForm form, OldTypeId signature) {
  BytecodeDecoder *const d = &b->d;
  const ValueId callee = require_ordinary(d, b->values.items[0]);
  const Inst call = {.opcode = form.invokes ? OP_INVOKE : OP_CALL,
                     .tail = form.tail ? TAIL_MAY : TAIL_NONE,
                     .convention = lift_convention(d, form.convention),
                     .type = lifted(d, b->types.items[0]),
                     .element_type = lifted(d, signature),
                     .call.attrs =
                         constant_kind(d->module, callee) == CONSTANT_ASM
                             ? assembly_call_attributes(b, callee, signature)
                             : signature_attributes(d, b->types.items, b->types.count, form.convention),
                     .call.argument_count = b->types.count - 1};
  return (Operand){rewrite_insert(d->code, call, b->values.items, b->values.count), b->types.items[0]};
}

Operand lift_call_or_invoke(BodyDecoder *b) {
  BytecodeDecoder *const d = &b->d;
  const OldTypeId signature = pointee_of(d, b->inst.type);
  if (kind_of(d, signature) != KIND_FUNCTION)
    damaged(d, "the callee has the type %T, which is not that of a function", lifted(d, signature));
  const CallForm form = take_form(b, old_type(d, signature));
  const bool all_typed = has(d, TYPED_ARGUMENTS) && old_type(d, signature)->variadic;
  const ValueId callee = take_callee(b);
  push_value(b, callee);
  if (all_typed)
    take_number(b); // padding
  ValueId blocks[2] = {VALUE_NONE};
  for (uint32_t i = 0; form.invokes && i < COUNT_OF(blocks); i++) {
    if (all_typed)
      take_type(b); // label
    blocks[i] = take_block_number(b);
  }
  take_arguments(b, signature, all_typed);
  if (form.invokes) {
    push_value(b, blocks[0]);
    push_value(b, blocks[1]);
  } else if (value_kind(callee) == VALUE_LITERAL) {
    const OldGlobal *const intrinsic = &d->source->globals.items[value_index(callee)];
    return (Operand){lift_bytecode_intrinsic(d, intrinsic, b->values.items + 1), b->types.items[0]};
  }
  return emit_call(b, form, signature);
}
