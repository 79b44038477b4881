// What each instruction's operands are, and what it becomes.
#include "bytecode/body.h"

enum {
  INDEX_TAG_BITS = 2, // they choose among uint, int, ulong and long
};

static Operand emit_values(BodyDecoder *b, Opcode opcode, OldTypeId type) {
  return (Operand){rewrite_emit(&b->rewriter, opcode, lifted(&b->d, type), b->values.items, b->values.count),
                   type};
}

// Control.

static Operand lift_return(BodyDecoder *b) {
  if (numbers_left(b))
    push_value(b, take_value(b, b->inst.type));
  return emit_values(b, OP_RET, NO_RESULT.type);
}

static Operand lift_branch(BodyDecoder *b) {
  const ValueId first = take_block_number(b);
  if (numbers_left(b)) {
    const ValueId second = take_block_number(b);
    push_value(b, take_value(b, primitive(KIND_BOOL)));
    push_value(b, first);
    push_value(b, second);
  } else {
    push_value(b, first);
  }
  return emit_values(b, OP_BR, NO_RESULT.type);
}

static Operand lift_phi(BodyDecoder *b) {
  sized_layout(&b->d, b->inst.type);
  while (numbers_left(b)) {
    push_value(b, take_value(b, b->inst.type));
    push_value(b, take_block_number(b));
  }
  return emit_values(b, OP_PHI, b->inst.type);
}

// Memory.

ValueId emit_load(BytecodeDecoder *d, OldTypeId type, ValueId address, uint32_t flags) {
  const Inst load = {.opcode = OP_LOAD,
                     .flags = flags,
                     .type = lifted(d, type),
                     .memory.align = align_of_bytes(sized_layout(d, type).abi_align)};
  return rewrite_insert(d->code, load, &address, 1);
}

void emit_store(BytecodeDecoder *d, Operand value, ValueId address, uint32_t flags) {
  const Inst store = {.opcode = OP_STORE,
                      .flags = flags,
                      .type = TY_VOID,
                      .memory.align = align_of_bytes(sized_layout(d, value.type).abi_align)};
  rewrite_insert(d->code, store, (const ValueId[]){value.value, address}, 2);
}

static Operand lift_load(BodyDecoder *b, uint32_t flags) {
  const OldTypeId type = pointee_of(&b->d, b->inst.type);
  return (Operand){emit_load(&b->d, type, take_value(b, b->inst.type), flags), type};
}

static Operand lift_store(BodyDecoder *b, uint32_t flags) {
  const OldTypeId type = pointee_of(&b->d, b->inst.type);
  const ValueId value = take_value(b, type);
  emit_store(&b->d, (Operand){value, type}, take_value(b, b->inst.type), flags);
  return NO_RESULT;
}

static Align take_alignment(BodyDecoder *b) {
  const uint32_t code = numbers_left(b) ? take_number(b) : 0;
  if (code > ALIGNMENT_LOG2_LIMIT)
    damaged(&b->d, "there is no alignment with the code %u", code);
  return (Align)code;
}

static Operand lift_allocation(BodyDecoder *b) {
  BytecodeDecoder *const d = &b->d;
  const OldTypeId element = pointee_of(d, b->inst.type);
  const TypeLayout layout = sized_layout(d, element);
  const ValueId count =
      numbers_left(b) ? take_value(b, primitive(KIND_UINT)) : constant_int(d->module, TY_I32, 1);
  const Align align = take_alignment(b);
  if (b->inst.operation == OLD_ALLOCA) {
    const Inst space = {.opcode = OP_ALLOCA,
                        .type = lifted(d, b->inst.type),
                        .element_type = lifted(d, element),
                        .memory.align = align ? align : align_of_bytes(layout.preferred_align)};
    return (Operand){rewrite_insert(d->code, space, &count, 1), b->inst.type};
  }
  if (align_bytes(align) > MALLOC_ALIGNMENT)
    report(d->findings, RULE_LIFTED, ALL_RELEASES, (Site){.pos = d->item, .global = d->function},
           "`malloc` asks for an alignment of %U, which the call that replaces it does not",
           align_bytes(align));
  return (Operand){lift_malloc(d->code, d->source->runtime, lifted(d, element), count, TY_I32), b->inst.type};
}

static Operand lift_release(BodyDecoder *b) {
  pointee_of(&b->d, b->inst.type);
  lift_free(&b->rewriter, b->d.source->runtime, take_value(b, b->inst.type), lifted(&b->d, b->inst.type));
  return NO_RESULT;
}

// What operations.c lifts.

static void push_operand(BodyDecoder *b, OldTypeId type, uint32_t slot) {
  const ValueId value = value_in_slot(b, type, slot);
  ARRAY_PUSH(b->d.arena, &b->operands, (Operand){value, type});
}

static void take_operand(BodyDecoder *b, OldTypeId type) { push_operand(b, type, take_number(b)); }

static void take_index(BodyDecoder *b, OldTypeId aggregate) {
  const bool tagged = has(&b->d, TAGGED_INDICES);
  const uint32_t number = take_number(b);
  if (kind_of(&b->d, aggregate) == KIND_STRUCT)
    push_operand(b, primitive(tagged ? KIND_UINT : KIND_UBYTE), number);
  else if (tagged)
    push_operand(b, (OldTypeId)(KIND_UINT + (number & low_bits(INDEX_TAG_BITS))), number >> INDEX_TAG_BITS);
  else
    push_operand(b, primitive(KIND_LONG), number);
}

// These return the type of the result.

static OldTypeId take_indices(BodyDecoder *b) {
  OldTypeId reached = pointee_of(&b->d, b->inst.type);
  if (numbers_left(b))
    take_index(b, b->inst.type);
  if (!numbers_left(b))
    return b->inst.type;
  while (numbers_left(b)) {
    take_index(b, reached);
    reached = indexed_type(&b->d, reached, ARRAY_LAST(&b->operands).value);
  }
  return pointer_to(&b->d, reached);
}

static OldTypeId mask_type(BodyDecoder *b, uint64_t length) {
  const OldTypeId mask = (OldTypeId)hash_map_get(&b->d.source->mask_types, length);
  if (!mask)
    damaged(&b->d, "the file lacks the type of the mask of a `shufflevector`");
  return mask;
}

static OldTypeId take_vector_operands(BodyDecoder *b) {
  const OldTypeId vector = b->inst.type;
  if (kind_of(&b->d, vector) != KIND_VECTOR)
    damaged(&b->d, "`%s` is applied to %T", operation_name(b->inst.operation), lifted(&b->d, vector));
  const OldTypeId element = part_of(&b->d, vector, 0);
  if (b->inst.operation == OLD_SHUFFLEVECTOR) {
    take_operand(b, vector);
    take_operand(b, mask_type(b, old_type(&b->d, vector)->length));
    return vector;
  }
  if (b->inst.operation == OLD_INSERTELEMENT)
    take_operand(b, element);
  take_operand(b, primitive(KIND_UINT));
  return b->inst.operation == OLD_INSERTELEMENT ? vector : element;
}

static OldTypeId take_operands(BodyDecoder *b) {
  const OldOperation operation = b->inst.operation;
  if (operation == OLD_SELECT)
    take_operand(b, primitive(KIND_BOOL));
  take_operand(b, b->inst.type);
  switch (operation) {
  case OLD_GETELEMENTPTR: return take_indices(b);
  case OLD_CAST: return take_type(b);
  case OLD_EXTRACTELEMENT:
  case OLD_INSERTELEMENT:
  case OLD_SHUFFLEVECTOR: return take_vector_operands(b);
  case OLD_SHL:
  case OLD_SHR: take_operand(b, primitive(KIND_UBYTE)); return b->inst.type;
  default:
    take_operand(b, b->inst.type);
    return operation_compares(operation) ? primitive(KIND_BOOL) : b->inst.type;
  }
}

static Operand lift_computation(BodyDecoder *b) {
  const OldTypeId result = take_operands(b);
  return (Operand){lift_operation(&b->d, b->inst.operation, b->operands.items, b->operands.count, result),
                   result};
}

Operand lift_instruction(BodyDecoder *b) {
  b->values.count = b->operands.count = 0;
  switch (b->inst.operation) {
  case OLD_RET: return lift_return(b);
  case OLD_BR: return lift_branch(b);
  case OLD_SWITCH: return lift_switch(b);
  case OLD_UNWIND: lift_unwind(&b->rewriter, b->d.source->runtime); return NO_RESULT;
  case OLD_UNREACHABLE: return emit_values(b, OP_UNREACHABLE, NO_RESULT.type);
  case OLD_PHI: return lift_phi(b);
  case OLD_MALLOC:
  case OLD_ALLOCA: return lift_allocation(b);
  case OLD_FREE: return lift_release(b);
  case OLD_LOAD: return lift_load(b, 0);
  case OLD_VOLATILE_LOAD: return lift_load(b, FLAG_VOLATILE);
  case OLD_STORE: return lift_store(b, 0);
  case OLD_VOLATILE_STORE: return lift_store(b, FLAG_VOLATILE);
  case OLD_VA_ARG:
  case OLD_VA_ARG_HELD:
  case OLD_VAARG:
  case OLD_VANEXT: return lift_argument_fetch(b);
  default: return operation_calls(b->inst.operation) ? lift_call_or_invoke(b) : lift_computation(b);
  }
}
