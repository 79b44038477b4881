// Instructions and debug records.
#include "text/printer.h"

static void print_typed_list(Printer *p, const ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    print_typed_value_then(p, values[i], ", ");
  p->out.size -= count ? 2 : 0;
}

static void print_bracketed_list(Printer *p, const ValueId *values, uint32_t count) {
  print_char(p, '[');
  print_typed_list(p, values, count);
  print_char(p, ']');
}

static void print_spaced_word(Printer *p, WordGroup group, uint32_t value) {
  print_char(p, ' ');
  print_word(p, group, value);
}

// Operands of one type have it only once.
static void print_pair(Printer *p, const ValueId *operands) {
  const TypeId type = value_type(p->module, p->body, operands[0]);
  print_typed_value_then(p, operands[0], ", ");
  if (LIKELY(value_type(p->module, p->body, operands[1]) == type))
    print_value(p, operands[1]);
  else
    print_typed_value(p, operands[1]);
}

static void print_switch(Printer *p, const ValueId *operands, uint32_t count) {
  print_typed_list(p, operands, 2);
  print_text(p, " [");
  for (uint32_t i = 2; i + 1 < count; i += 2) {
    print_text(p, "\n    ");
    print_typed_list(p, operands + i, 2);
  }
  print_text(p, "\n  ]");
}

static void print_phi(Printer *p, const Inst *inst, const ValueId *operands) {
  print_type_then(p, inst->type, " [ ");
  for (uint32_t i = 0; i + 1 < inst->operand_count; i += 2) {
    print_value_then(p, operands[i], ", ");
    print_value_then(p, operands[i + 1], " ], [ ");
  }
  p->out.size -= inst->operand_count ? strlen(", [ ") : strlen("[ ");
}

static void print_landingpad(Printer *p, const Inst *inst, const ValueId *clauses) {
  print_type(p, inst->type);
  if (inst->flags & FLAG_CLEANUP)
    print_text(p, "\n          cleanup");
  for (uint32_t i = 0; i < inst->operand_count; i++) {
    const bool is_filter = type_kind(p->module, value_type(p->module, p->body, clauses[i])) == TYPE_ARRAY;
    print_text(p, is_filter ? "\n          filter " : "\n          catch ");
    print_typed_value(p, clauses[i]);
  }
}

// The instructions of funclets.
static void print_pad_user(Printer *p, const Inst *inst, const ValueId *operands) {
  const bool returns = inst->opcode == OP_CLEANUPRET || inst->opcode == OP_CATCHRET;
  const bool unwinds = inst->opcode == OP_CLEANUPRET ? inst->operand_count > 1 : inst->flags & FLAG_UNWINDS;
  print_text(p, returns ? "from " : "within ");
  print_value(p, operands[0]);
  if (!returns) {
    print_char(p, ' ');
    print_bracketed_list(p, operands + 1, inst->operand_count - 1 - unwinds);
  }
  if (inst->opcode == OP_CATCHRET || unwinds) {
    print_text(p, unwinds ? " unwind " : " to ");
    print_typed_value(p, operands[inst->operand_count - 1]);
  } else if (inst->opcode == OP_CLEANUPRET || inst->opcode == OP_CATCHSWITCH) {
    print_text(p, " unwind to caller");
  }
}

static inline void print_alignment(Printer *p, const Inst *inst) {
  enum { LARGEST_OF_ONE_DIGIT = 4 };
  const Align align = inst->memory.align;
  if (LIKELY(align && align <= LARGEST_OF_ONE_DIGIT))
    *write_text(buffer_take(&p->out, LONGEST_AFFIX, strlen(", align 8")), ", align ") =
        (char)('0' + align_bytes(align));
  else if (align)
    print_number_after(p, ", align ", align_bytes(inst->memory.align));
}

static void print_address_space(Printer *p, uint32_t space) {
  print_text(p, " addrspace(");
  print_number(p, space);
  print_char(p, ')');
}

void print_code_address_space(Printer *p, TypeId pointer) {
  const uint32_t space = pointer == TY_PTR ? 0 : type_address_space(p->module, pointer);
  if (space || p->program_space)
    print_address_space(p, space);
}

static void print_alloca(Printer *p, const Inst *inst, ValueId count) {
  print_type(p, inst->element_type);
  int64_t number = 0;
  if (!constant_as_signed(p->module, count, &number) || number != 1 ||
      constant_at(p->module, count)->type != TY_I32) {
    print_text(p, ", ");
    print_typed_value(p, count);
  }
  print_alignment(p, inst);
  if (type_address_space(p->module, inst->type)) {
    print_char(p, ',');
    print_address_space(p, type_address_space(p->module, inst->type));
  }
}

static void print_atomicity(Printer *p, const Inst *inst) {
  if (inst->memory.scope) {
    print_text(p, " syncscope(");
    print_quoted(p, inst->memory.scope);
    print_char(p, ')');
  }
  print_spaced_word(p, GROUP_ORDERING, inst->memory.ordering);
  if (inst->opcode == OP_CMPXCHG)
    print_spaced_word(p, GROUP_ORDERING, inst->memory.failure_ordering);
}

static void print_memory_access(Printer *p, const Inst *inst, const ValueId *operands) {
  if (inst->opcode == OP_LOAD) {
    print_type_then(p, inst->type, ", ");
  } else if (inst->opcode == OP_ATOMICRMW) {
    print_word(p, GROUP_RMW, inst->operation);
    print_char(p, ' ');
  }
  print_typed_list(p, operands, inst->operand_count);
  if (UNLIKELY(inst->memory.ordering))
    print_atomicity(p, inst);
  print_alignment(p, inst);
}

static void print_arguments(Printer *p, const Inst *inst, const AttrList *attrs) {
  const ValueId *const arguments = call_arguments(p->body, inst);
  for (uint32_t i = 0; i < inst->call.argument_count; i++) {
    print_type_then(p, value_type(p->module, p->body, arguments[i]), "");
    print_attributes(p, attr_list_slot(attrs, SLOT_FIRST_PARAM + i));
    print_char(p, ' ');
    print_value_then(p, arguments[i], ", ");
  }
  p->out.size -= inst->call.argument_count ? 2 : 0;
  if (UNLIKELY(inst->tail == TAIL_MUST) && (body_signature(p->module, p->body)->flags & TYPE_VARIADIC))
    print_text(p, inst->call.argument_count || prints_for(p, UNTIL(15)) ? ", ..." : "...");
  print_char(p, ')');
}

static void print_bundles(Printer *p, Operands bundles) {
  StrId tag = STR_EMPTY;
  Operands inputs;
  for (const char *separator = " [ "; bundle_take(&bundles, &tag, &inputs); separator = ", ") {
    print_text(p, separator);
    print_quoted(p, tag);
    print_char(p, '(');
    print_typed_list(p, inputs.items, inputs.count);
    print_text(p, bundles.count ? ")" : ") ]");
  }
}

static void print_destinations(Printer *p, const Inst *inst) {
  const Operands blocks = call_blocks(p->body, inst);
  print_text(p, "\n          to ");
  print_typed_value(p, blocks.items[0]);
  if (inst->opcode == OP_INVOKE) {
    print_text(p, " unwind ");
    print_typed_value(p, blocks.items[1]);
  } else {
    print_char(p, ' ');
    print_bracketed_list(p, blocks.items + 1, blocks.count - 1);
  }
}

static void print_call(Printer *p, const Inst *inst, ValueId callee) {
  const AttrList *const attrs = attr_list_at(p->module, inst->call.attrs);
  print_convention(p, inst->convention);
  print_attributes(p, attr_list_slot(attrs, SLOT_RESULT));
  if (inst->opcode != OP_CALLBR)
    print_code_address_space(p, value_type(p->module, p->body, callee));
  print_char(p, ' ');
  print_type_then(
      p, type_at(p->module, inst->element_type)->flags & TYPE_VARIADIC ? inst->element_type : inst->type,
      " ");
  print_value_then(p, callee, "(");
  print_arguments(p, inst, attrs);
  print_group_number(p, attr_list_slot(attrs, SLOT_FUNCTION));
  if (inst->operand_count > 1 + inst->call.argument_count)
    print_bundles(p, call_bundles(p->body, inst));
  if (inst->opcode != OP_CALL)
    print_destinations(p, inst);
}

static void print_by_class(Printer *p, const Inst *inst, const ValueId *operands) {
  const OpcodeClass class = opcode_class((Opcode)inst->opcode);
  if (class == CLASS_INT_BINARY || class == CLASS_FLOAT_BINARY) {
    print_pair(p, operands);
    return;
  }
  print_typed_list(p, operands, inst->operand_count);
  if (class == CLASS_CAST || inst->opcode == OP_VA_ARG) {
    if (class == CLASS_CAST)
      print_text(p, " to ");
    else
      print_text(p, ", ");
    print_type(p, inst->type);
  }
}

// From after the opcode, its flags and a space, which some take back because they bring their own.
static void print_operands(Printer *p, const Inst *inst, const ValueId *operands) {
  switch (inst->opcode) {
  case OP_LOAD:
  case OP_STORE:
  case OP_CMPXCHG:
  case OP_ATOMICRMW: print_memory_access(p, inst, operands); break;
  case OP_CALL:
  case OP_INVOKE:
  case OP_CALLBR:
    p->out.size--;
    print_call(p, inst, operands[0]);
    break;
  case OP_FENCE:
    p->out.size--;
    print_atomicity(p, inst);
    break;
  case OP_UNREACHABLE: p->out.size--; break;
  case OP_ALLOCA: print_alloca(p, inst, operands[0]); break;
  case OP_GETELEMENTPTR:
    print_type_then(p, inst->element_type, ", ");
    print_typed_list(p, operands, inst->operand_count);
    break;
  case OP_ICMP:
  case OP_FCMP:
    print_word(p, inst->opcode == OP_ICMP ? GROUP_ICMP : GROUP_FCMP, inst->predicate);
    print_char(p, ' ');
    print_pair(p, operands);
    break;
  case OP_RET:
    if (inst->operand_count)
      print_typed_value(p, operands[0]);
    else
      print_text(p, "void");
    break;
  case OP_BR: print_typed_list(p, operands, inst->operand_count); break;
  case OP_SWITCH: print_switch(p, operands, inst->operand_count); break;
  case OP_PHI: print_phi(p, inst, operands); break;
  case OP_LANDINGPAD: print_landingpad(p, inst, operands); break;
  case OP_SHUFFLEVECTOR:
    print_typed_list(p, operands, 2);
    print_text(p, ", ");
    print_shuffle_mask(p, operands[2]);
    break;
  case OP_INDIRECTBR:
    print_typed_value(p, operands[0]);
    print_text(p, ", ");
    print_bracketed_list(p, operands + 1, inst->operand_count - 1);
    break;
  case OP_CLEANUPRET:
  case OP_CATCHRET:
  case OP_CATCHSWITCH:
  case OP_CATCHPAD:
  case OP_CLEANUPPAD: print_pad_user(p, inst, operands); break;
  default: print_by_class(p, inst, operands); break;
  }
}

static inline void print_opcode_then(Printer *p, const Inst *inst, char after) {
  const OpcodeInfo *const info = &opcode_info[inst->opcode];
  char *const keyword = buffer_take(&p->out, SNIPPET_SIZE, info->length + 1U);
  memcpy(keyword, info, SNIPPET_SIZE);
  keyword[info->length] = after;
}

static void print_debug_record(Printer *p, const Inst *inst, const ValueId *operands) {
  print_char(p, '#');
  print_opcode_then(p, inst, '(');
  for (uint32_t i = 0; i < inst->operand_count; i++) {
    print_metadata(p, operand_as_md(operands[i]));
    print_text(p, ", ");
  }
  print_metadata(p, inst->location);
  print_char(p, ')');
}

static inline bool is_atomic_access(const Inst *inst) {
  return (inst->opcode == OP_LOAD || inst->opcode == OP_STORE) && inst->memory.ordering;
}

static void print_operation(Printer *p, const Inst *inst, const ValueId *operands) {
  if (inst->opcode == OP_CALL && inst->tail) {
    print_word(p, GROUP_TAIL, inst->tail);
    print_char(p, ' ');
  }
  print_opcode_then(p, inst, ' ');
  if (UNLIKELY(is_atomic_access(inst)))
    print_text(p, "atomic ");
  if (inst->flags & FLAGS_WITH_KEYWORD) {
    p->out.size--;
    print_flags(p, inst->flags);
    print_char(p, ' ');
  }
  print_operands(p, inst, operands);
}

void print_instruction(Printer *p, const Inst *inst) {
  const ValueId *const operands = inst_operands(p->body, inst);
  if (opcode_is_debug_record((Opcode)inst->opcode)) {
    print_debug_record(p, inst, operands);
    return;
  }
  if (inst->type != TY_VOID)
    print_value_then(p, inst_value(p->body, inst), " = ");
  print_operation(p, inst, operands);
  if (inst->location)
    print_metadata_after(p, ", !dbg !", inst->location);
  if (inst->flags & FLAG_ATTACHED)
    print_attachments(p,
                      p->excerpt ? inst_attachments(p->body, inst)
                                 : next_attachments(p->body, inst, &p->attachments_passed),
                      true);
  if (inst->opcode == OP_CALL && inst->call.argument_count == 3 &&
      UNLIKELY(value_type(p->module, p->body, operands[1]) == TY_TOKEN))
    annotate_relocation(p, inst);
}
