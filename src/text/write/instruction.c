// Instructions and debug records.
#include "text/write/pen.h"

static ALWAYS_INLINE char *write_common_list(Printer *p, char *pen, const ValueId *values, uint32_t count) {
  for (const ValueId *value = values; value < values + count; value++)
    pen = write_text(write_typed_value(p, pen, *value), ", ");
  return pen - (count ? strlen(", ") : 0);
}

static NOINLINE char *write_list(Printer *p, char *pen, const ValueId *values, uint32_t count) {
  return write_common_list(p, pen, values, count);
}

static char *write_bracketed_list(Printer *p, char *pen, const ValueId *values, uint32_t count) {
  return write_text(write_list(p, write_text(pen, "["), values, count), "]");
}

static inline TypeId type_of(const Printer *p, ValueId value) {
  const Snippet *const snippet = value_snippet(p, value);
  return LIKELY(snippet) ? snippet->type : value_type(p->module, p->body, value);
}

// Operands of one type have it only once.
static char *write_pair(Printer *p, char *pen, const ValueId *operands) {
  const bool alike = type_of(p, operands[0]) == type_of(p, operands[1]);
  pen = write_text(write_typed_value(p, pen, operands[0]), ", ");
  return LIKELY(alike) ? write_value(p, pen, operands[1]) : write_list(p, pen, operands + 1, 1);
}

static char *write_switch(Printer *p, char *pen, const ValueId *operands, uint32_t count) {
  pen = write_text(write_list(p, pen, operands, 2), " [");
  for (uint32_t i = 2; i + 1 < count; i += 2)
    pen = write_list(p, write_text(pen, "\n    "), operands + i, 2);
  return write_text(pen, "\n  ]");
}

static char *write_phi(Printer *p, char *pen, const Inst *inst, const ValueId *operands) {
  pen = write_text(write_type(p, pen, inst->type), " [ ");
  for (uint32_t i = 0; i + 1 < inst->operand_count; i += 2) {
    pen = write_text(write_value(p, pen, operands[i]), ", ");
    pen = write_text(write_value(p, pen, operands[i + 1]), " ], [ ");
  }
  return pen - (inst->operand_count ? strlen(", [ ") : strlen("[ "));
}

static char *write_landingpad(Printer *p, char *pen, const Inst *inst, const ValueId *clauses) {
  pen = write_type(p, pen, inst->type);
  if (inst->flags & FLAG_CLEANUP)
    pen = write_text(pen, "\n          cleanup");
  for (uint32_t i = 0; i < inst->operand_count; i++) {
    const bool is_filter = type_kind(p->module, type_of(p, clauses[i])) == TYPE_ARRAY;
    pen = write_text(pen, is_filter ? "\n          filter " : "\n          catch ");
    pen = write_list(p, pen, clauses + i, 1);
  }
  return pen;
}

// The instructions of funclets.
static char *write_pad_user(Printer *p, char *pen, const Inst *inst, const ValueId *operands) {
  const bool returns = inst->opcode == OP_CLEANUPRET || inst->opcode == OP_CATCHRET;
  const bool unwinds = inst->opcode == OP_CLEANUPRET ? inst->operand_count > 1 : inst->flags & FLAG_UNWINDS;
  pen = write_value(p, write_text(pen, returns ? "from " : "within "), operands[0]);
  if (!returns)
    pen = write_bracketed_list(p, write_text(pen, " "), operands + 1, inst->operand_count - 1 - unwinds);
  if (inst->opcode == OP_CATCHRET || unwinds)
    return write_list(p, write_text(pen, unwinds ? " unwind " : " to "), operands + inst->operand_count - 1,
                      1);
  if (inst->opcode == OP_CLEANUPRET || inst->opcode == OP_CATCHSWITCH)
    return write_text(pen, " unwind to caller");
  return pen;
}

static inline char *write_alignment(Printer *p, char *pen, const Inst *inst) {
  enum { LARGEST_OF_ONE_DIGIT = 4 };
  const Align align = inst->memory.align;
  if (UNLIKELY(!align))
    return pen;
  pen = write_text(pen, ", align ");
  if (align > LARGEST_OF_ONE_DIGIT)
    return write_number(p, pen, align_bytes(align));
  *pen = (char)('0' + align_bytes(align));
  return pen + 1;
}

static char *write_address_space(Printer *p, char *pen, uint32_t space) {
  return write_text(write_number(p, write_text(pen, " addrspace("), space), ")");
}

static inline uint32_t address_space_of(const Printer *p, TypeId pointer) {
  return pointer == TY_PTR ? 0 : type_address_space(p->module, pointer);
}

static inline char *write_code_address_space(Printer *p, char *pen, TypeId pointer) {
  const uint32_t space = address_space_of(p, pointer);
  return UNLIKELY(space || p->program_space) && prints_for(p, WITH_CODE_SPACES)
             ? write_address_space(p, pen, space)
             : pen;
}

void print_code_address_space(Printer *p, TypeId pointer) {
  put_pen_down(p, write_code_address_space(p, take_pen(p), pointer));
}

static char *write_alloca(Printer *p, char *pen, const Inst *inst, const ValueId *count) {
  pen = write_type(p, pen, inst->element_type);
  int64_t number = 0;
  if (!constant_as_signed(p->module, *count, &number) || number != 1 ||
      constant_at(p->module, *count)->type != TY_I32)
    pen = write_list(p, write_text(pen, ", "), count, 1);
  pen = write_alignment(p, pen, inst);
  const uint32_t space = address_space_of(p, inst->type);
  return space ? write_address_space(p, write_text(pen, ","), space) : pen;
}

static char *write_atomicity(Printer *p, char *pen, const Inst *inst) {
  if (inst->memory.scope) {
    pen = WITHOUT_PEN(p, write_text(pen, " syncscope("), print_quoted(p, inst->memory.scope));
    pen = write_text(pen, ")");
  }
  pen = write_keyword(p, write_text(pen, " "), GROUP_ORDERING, inst->memory.ordering);
  if (inst->opcode == OP_CMPXCHG)
    pen = write_keyword(p, write_text(pen, " "), GROUP_ORDERING, inst->memory.failure_ordering);
  return pen;
}

static ALWAYS_INLINE char *write_access(Printer *p, char *pen, const Inst *inst, const ValueId *operands,
                                        uint32_t count) {
  pen = write_common_list(p, pen, operands, count);
  if (UNLIKELY(inst->memory.ordering))
    pen = write_atomicity(p, pen, inst);
  return write_alignment(p, pen, inst);
}

static char *write_exchange(Printer *p, char *pen, const Inst *inst, const ValueId *operands) {
  if (inst->opcode == OP_ATOMICRMW)
    pen = write_text(write_keyword(p, pen, GROUP_RMW, inst->operation), " ");
  pen = write_atomicity(p, write_list(p, pen, operands, inst->operand_count), inst);
  return prints_for(p, WITH_ATOMIC_ALIGNMENT) ? write_alignment(p, pen, inst) : pen;
}

static char *write_arguments(Printer *p, char *pen, const Inst *inst, const AttrList *attrs) {
  const ValueId *const arguments = call_arguments(p->body, inst);
  const uint32_t count = inst->call.argument_count;
  for (uint32_t i = 0; i < count; i++) {
    if (i == 1 && count == 2 && UNLIKELY(prints_for(p, SINCE(23))))
      pen = WITHOUT_PEN(p, pen, annotate_float_classes(p, inst));
    pen = write_type(p, pen, type_of(p, arguments[i]));
    pen = write_attributes(p, pen, attr_list_slot(attrs, SLOT_FIRST_PARAM + i));
    pen = write_text(write_value(p, write_text(pen, " "), arguments[i]), ", ");
  }
  pen -= count ? strlen(", ") : 0;
  if (UNLIKELY(inst->tail == TAIL_MUST) && (body_signature(p->module, p->body)->flags & TYPE_VARIADIC))
    pen = write_text(pen, count ? ", ..." : "..."); // LLVM 15 and earlier print a comma that they cannot read
  return write_text(pen, ")");
}

static char *write_bundles(Printer *p, char *pen, Operands bundles) {
  StrId tag = STR_EMPTY;
  Operands inputs;
  for (const char *separator = " [ "; bundle_take(&bundles, &tag, &inputs); separator = ", ") {
    pen = WITHOUT_PEN(p, write_text(pen, separator), print_quoted(p, tag));
    pen = write_list(p, write_text(pen, "("), inputs.items, inputs.count);
    pen = write_text(pen, bundles.count ? ")" : ") ]");
  }
  return pen;
}

static char *write_destinations(Printer *p, char *pen, const Inst *inst) {
  const Operands blocks = call_blocks(p->body, inst);
  pen = write_list(p, write_text(pen, "\n          to "), blocks.items, 1);
  if (inst->opcode == OP_INVOKE)
    return write_list(p, write_text(pen, " unwind "), blocks.items + 1, 1);
  return write_bracketed_list(p, write_text(pen, " "), blocks.items + 1, blocks.count - 1);
}

static NOINLINE char *write_call(Printer *p, char *pen, const Inst *inst, ValueId callee) {
  const AttrList *const attrs = attr_list_at(p->module, inst->call.attrs);
  if (inst->convention != CONVENTION_C)
    pen = WITHOUT_PEN(p, pen, print_convention(p, inst->convention));
  pen = write_attributes(p, pen, attr_list_slot(attrs, SLOT_RESULT));
  if (inst->opcode != OP_CALLBR)
    pen = write_code_address_space(p, pen, type_of(p, callee));
  const bool is_variadic = type_at(p->module, inst->element_type)->flags & TYPE_VARIADIC;
  pen = write_type(p, write_text(pen, " "), is_variadic ? inst->element_type : inst->type);
  pen = write_text(write_value(p, write_text(pen, " "), callee), "(");
  pen = write_arguments(p, pen, inst, attrs);
  if (attr_list_slot(attrs, SLOT_FUNCTION))
    pen = WITHOUT_PEN(p, pen, print_group_number(p, attr_list_slot(attrs, SLOT_FUNCTION)));
  if (inst->operand_count > 1 + inst->call.argument_count)
    pen = write_bundles(p, pen, call_bundles(p->body, inst));
  return inst->opcode == OP_CALL ? pen : write_destinations(p, pen, inst);
}

static char *write_by_class(Printer *p, char *pen, const Inst *inst, const ValueId *operands) {
  const OpcodeClass class = opcode_class((Opcode)inst->opcode);
  if (class == CLASS_INT_BINARY || class == CLASS_FLOAT_BINARY)
    return write_pair(p, pen, operands);
  pen = write_list(p, pen, operands, inst->operand_count);
  if (class != CLASS_CAST && inst->opcode != OP_VA_ARG)
    return pen;
  return write_type(p, class == CLASS_CAST ? write_text(pen, " to ") : write_text(pen, ", "), inst->type);
}

// From after the opcode, its flags and a space, which some take back because they bring their own.
static ALWAYS_INLINE char *write_operands(Printer *p, char *pen, const Inst *inst, const ValueId *operands) {
  const uint32_t count = inst->operand_count;
  switch ((Opcode)inst->opcode) {
  case OP_LOAD: return write_access(p, write_text(write_type(p, pen, inst->type), ", "), inst, operands, 1);
  case OP_STORE: return write_access(p, pen, inst, operands, 2);
  case OP_CMPXCHG:
  case OP_ATOMICRMW: return write_exchange(p, pen, inst, operands);
  case OP_CALL:
  case OP_INVOKE:
  case OP_CALLBR: return write_call(p, pen - 1, inst, operands[0]);
  case OP_FENCE: return write_atomicity(p, pen - 1, inst);
  case OP_UNREACHABLE: return pen - 1;
  case OP_ALLOCA: return write_alloca(p, pen, inst, operands);
  case OP_GETELEMENTPTR:
    return write_common_list(p, write_text(write_type(p, pen, inst->element_type), ", "), operands, count);
  case OP_ICMP:
  case OP_FCMP:
    pen = write_keyword(p, pen, inst->opcode == OP_ICMP ? GROUP_ICMP : GROUP_FCMP, inst->predicate);
    return write_pair(p, write_text(pen, " "), operands);
  case OP_RET: return count ? write_list(p, pen, operands, 1) : write_text(pen, "void");
  case OP_BR: return write_common_list(p, pen, operands, count);
  case OP_SWITCH: return write_switch(p, pen, operands, count);
  case OP_PHI: return write_phi(p, pen, inst, operands);
  case OP_LANDINGPAD: return write_landingpad(p, pen, inst, operands);
  case OP_SHUFFLEVECTOR:
    return WITHOUT_PEN(p, write_text(write_list(p, pen, operands, 2), ", "),
                       print_shuffle_mask(p, operands[2]));
  case OP_INDIRECTBR:
    return write_bracketed_list(p, write_text(write_list(p, pen, operands, 1), ", "), operands + 1,
                                count - 1);
  case OP_CLEANUPRET:
  case OP_CATCHRET:
  case OP_CATCHSWITCH:
  case OP_CATCHPAD:
  case OP_CLEANUPPAD: return write_pad_user(p, pen, inst, operands);
#include "lang/uniform_opcode_cases.def"
  case OP_FNEG:
  case OP_FREEZE:
  case OP_SELECT:
  case OP_RESUME:
  case OP_VA_ARG:
  case OP_EXTRACTELEMENT:
  case OP_INSERTELEMENT:
  case OP_EXTRACTVALUE:
  case OP_INSERTVALUE: break;
  }
  return write_by_class(p, pen, inst, operands);
}

static inline char *write_opcode(char *pen, const Inst *inst) {
  const OpcodeInfo *const info = &opcode_info[inst->opcode];
  return write_padded(pen, info, info->length);
}

static NOINLINE char *write_debug_record(Printer *p, char *pen, const Inst *inst, const ValueId *operands) {
  pen = write_text(write_opcode(write_text(keep_room(p, pen), "  #"), inst), "(");
  for (uint32_t i = 0; i < inst->operand_count; i++)
    pen = write_text(write_metadata(p, pen, operand_as_md(operands[i])), ", ");
  return write_text(write_metadata(p, pen, inst->location), ")");
}

static ALWAYS_INLINE char *write_operation(Printer *p, char *pen, const Inst *inst, const ValueId *operands) {
  if (inst->tail && inst->opcode == OP_CALL)
    pen = write_text(write_keyword(p, pen, GROUP_TAIL, inst->tail), " ");
  pen = write_opcode(keep_room(p, pen), inst);
  if (UNLIKELY(inst->memory.ordering) && (inst->opcode == OP_LOAD || inst->opcode == OP_STORE))
    pen = write_text(pen, " atomic");
  if (inst->flags & FLAGS_WITH_KEYWORD)
    pen = write_flags(p, pen, inst->flags);
  return write_operands(p, write_text(pen, " "), inst, operands);
}

static Attachments attachments_of(Printer *p, const Inst *inst) {
  return p->excerpt ? inst_attachments(p->body, inst)
                    : next_attachments(p->body, inst, &p->attachments_passed);
}

static ALWAYS_INLINE char *write_instruction(Printer *p, char *pen, const Inst *inst) {
  const ValueId *const operands = inst_operands(p->body, inst);
  if (opcode_is_debug_record((Opcode)inst->opcode))
    return write_debug_record(p, pen, inst, operands);
  if (inst->type != TY_VOID)
    pen = write_text(write_value(p, pen, inst_value(p->body, inst)), " = ");
  pen = write_operation(p, pen, inst, operands);
  if (inst->location)
    pen = write_metadata(p, write_text(pen, ", !dbg "), inst->location);
  if (inst->flags & FLAG_ATTACHED)
    pen = WITHOUT_PEN(p, pen, print_attachments(p, attachments_of(p, inst), true));
  if (inst->opcode == OP_CALL && inst->call.argument_count == 3 &&
      UNLIKELY(type_of(p, operands[1]) == TY_TOKEN))
    pen = WITHOUT_PEN(p, pen, annotate_relocation(p, inst));
  return pen;
}

char *write_instructions(Printer *p, char *pen, const Inst *first, const Inst *end) {
  for (const Inst *inst = first; inst < end; inst++)
    pen = write_instruction(p, write_text(pen, "\n  "), inst);
  return pen;
}

void print_instruction(Printer *p, const Inst *inst) {
  const size_t start = p->out.size;
  put_pen_down(p, write_instructions(p, take_pen(p), inst, inst + 1));
  char *const line = p->out.data + start;
  const size_t indentation = strspn(line, "\n ");
  p->out.size -= indentation;
  memmove(line, line + indentation, p->out.size - start);
}
