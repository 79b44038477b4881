// Most statements are of a few kinds, and spelt just as LLVM prints them. Comparing their text is several
// times quicker than reading tokens. Whatever is spelt otherwise or is amiss is left to the grammar, which
// starts the statement anew and looks up the same names again.
#include "text/read/usual.h"

#include "ir/debug_call.h"
#include "ir/typing.h"
#include "text/scan.h"

// A keyword that has been seen before, and the space after it.
static ALWAYS_INLINE const char *take_keyword(const Parser *p, const char *at, const Meaning **meaning) {
  const Str word = str_between(at, at + lowest_bit(scan_set(at, " ", 1) | 1U << (SCAN_WIDTH - 1)));
  const Meaning *const known = meaning_at_hand(&p->lexer.meanings, word);
  *meaning = known ? known : &no_meaning;
  return known && known->text.size == word.size ? pass(at + word.size, " ") : NULL;
}

static NOINLINE const char *take_named_type(const Parser *p, const char *at, TypeId *type) {
  Token name = {.kind = TOKEN_LOCAL};
  const char *const end = take_name(at + 1, &name.text);
  if (!end)
    return NULL;
  const Symbol *const symbol = symbol_find(p, &p->file->types, &name);
  *type = symbol ? (TypeId)symbol->id : TY_NONE;
  return *type && symbol->state == NAME_DEFINED ? end : NULL;
}

// One that is a short word. The caller must see that it ends there.
static ALWAYS_INLINE const char *take_simple_type(const Parser *p, const char *at, TypeId *type) {
  static const struct {
    char text[4];
    uint8_t length;
    uint8_t type;
  } types[8] = {['t' % 8] = {"ptr", 3, TY_PTR},
                ['1' % 8] = {"i1", 2, TY_I1},
                ['8' % 8] = {"i8", 2, TY_I8},
                ['3' % 8] = {"i32", 3, TY_I32},
                ['6' % 8] = {"i64", 3, TY_I64}};
  if (!at)
    return NULL;
  const uint32_t row = (uint8_t)at[1] % COUNT_OF(types);
  *type = (TypeId)types[row].type;
  const bool is_known = *type && (*type != TY_PTR || p->landmarks[FIRST_PTR] != POS_NONE);
  const uint64_t text = load_le(at, 4) & ((1U << 8 * types[row].length) - 1);
  return is_known && text == load_le(types[row].text, 4) ? at + types[row].length : NULL;
}

// It is followed by a comma.
static ALWAYS_INLINE const char *take_element_type(const Parser *p, const char *at, TypeId *type) {
  return pass(at && *at == '%' ? take_named_type(p, at, type) : take_simple_type(p, at, type), ", ");
}

static NOINLINE const char *take_constant(Parser *p, const char *at, TypeId type) {
  const bool is_negative = *at == '-';
  uint32_t number = 0;
  at = type == TY_PTR ? pass(at, "null") : take_number(at + is_negative, &number);
  if (at)
    body_add_operand(p->body, type == TY_PTR
                                  ? constant_zero(p->module, type)
                                  : small_integer(p, type, is_negative ? -(int64_t)number : number));
  return at;
}

// Of a simple type. The caller must see that it ends there.
static ALWAYS_INLINE const char *take_value(Parser *p, const char *at, TypeId type) {
  return !at ? NULL : *at == '%' ? take_local(p, at, type) : take_constant(p, at, type);
}

static const char *take_operand(Parser *p, const char *at, TypeId *type) {
  at = pass(take_simple_type(p, at, type), " ");
  return take_value(p, at, *type);
}

static ALWAYS_INLINE const char *take_address(Parser *p, const char *at) {
  at = p->landmarks[FIRST_PTR] != POS_NONE ? pass(at, "ptr %") : NULL;
  return at ? take_local(p, at - 1, TY_PTR) : NULL;
}

static const char *take_block(Parser *p, const char *at) {
  at = at && *at == '%' ? take_local(p, at, TY_LABEL) : NULL;
  return at && may_be_block(ARRAY_LAST(&p->body->operands)) ? at : NULL;
}

static ALWAYS_INLINE const char *take_alignment(const char *at, Inst *inst) {
  uint32_t bytes = 0;
  at = take_number(pass(at, "align "), &bytes);
  inst->memory.align = align_of_bytes(bytes);
  return is_power_of_two(bytes) ? at : NULL;
}

static const char *take_node(const Parser *p, const char *at, MdId *node) {
  return at ? take_plain_node(p, at, node) : NULL;
}

// These start after the opcode.

static const char *take_load(Parser *p, const char *at, Inst *inst) {
  at = take_address(p, pass(take_simple_type(p, at, &inst->type), ", "));
  return take_alignment(pass(at, ", "), inst);
}

static const char *take_store(Parser *p, const char *at, Inst *inst) {
  TypeId type = TY_NONE;
  at = take_address(p, pass(take_operand(p, at, &type), ", "));
  return take_alignment(pass(at, ", "), inst);
}

static const char *take_alloca(Parser *p, const char *at, Inst *inst) {
  at = take_alignment(take_element_type(p, at, &inst->element_type), inst);
  inst->type = TY_PTR;
  body_add_operand(p->body, small_integer(p, TY_I32, 1));
  return p->module->opaque_pointers ? at : NULL;
}

static const char *take_branch(Parser *p, const char *at) {
  if (pass(at, "i1 %")) {
    at = pass(take_local(p, at + strlen("i1 "), TY_I1), ", label ");
    return take_block(p, pass(take_block(p, at), ", label "));
  }
  return take_block(p, pass(at, "label "));
}

static const char *take_gep(Parser *p, const char *at, Inst *inst) {
  const char *const after_inbounds = pass(at, "inbounds ");
  const char *const after_nuw = pass(after_inbounds, "nuw ");
  inst->flags = (after_inbounds ? FLAG_INBOUNDS : 0) | (after_nuw ? FLAG_NUW : 0);
  if (after_nuw)
    report_construct(p->findings, pos_of(p, after_inbounds), opcode_flag_releases(OP_GETELEMENTPTR, FLAG_NUW),
                     flag_info[FLAG_BIT_NUW].keyword);
  at = after_nuw ? after_nuw : after_inbounds ? after_inbounds : at;
  at = take_address(p, take_element_type(p, at, &inst->element_type));
  TypeId types[4] = {TY_PTR};
  uint32_t count = 1;
  for (; count < COUNT_OF(types) && pass(at, ", i"); count++)
    at = take_operand(p, at + strlen(", "), &types[count]);
  if (!at || inst->pos < p->file->last_struct_end) // see check_defined_by_now
    return NULL;
  inst->type = gep_result_type(p->module, inst->element_type, inst_operands(p->body, inst), types, count);
  return inst->type ? at : NULL;
}

static const char *take_phi(Parser *p, const char *at, Inst *inst) {
  at = pass(take_simple_type(p, at, &inst->type), " [ ");
  for (;;) {
    at = pass(take_block(p, pass(take_value(p, at, inst->type), ", ")), " ]");
    if (!pass(at, ", [ "))
      return at;
    at += strlen(", [ ");
  }
}

static const char *take_pair(Parser *p, const char *at, TypeId *type) {
  at = pass(take_operand(p, at, type), ", ");
  return take_value(p, at, *type);
}

static const char *take_comparison(Parser *p, const char *at, Inst *inst) {
  const Meaning *meaning = NULL;
  at = take_keyword(p, at, &meaning);
  const Keyword *const predicate = meaning_in(meaning, GROUP_ICMP);
  if (!predicate)
    return NULL;
  inst->predicate = (uint8_t)predicate->value;
  inst->type = TY_I1;
  return take_pair(p, at, &(TypeId){TY_NONE});
}

static const char *take_binary(Parser *p, const char *at, Inst *inst) {
  inst->flags = pass(at, "nsw ") ? opcode_info[inst->opcode].flags & FLAG_NSW : 0;
  return take_pair(p, inst->flags ? at + strlen("nsw ") : at, &inst->type);
}

static const char *take_cast(Parser *p, const char *at, Inst *inst) {
  return take_simple_type(p, pass(take_operand(p, at, &(TypeId){TY_NONE}), " to "), &inst->type);
}

static ALWAYS_INLINE const char *take_operation(Parser *p, const char *at, Inst *inst) {
  const OpcodeInfo *const info = &opcode_info[inst->opcode];
  switch (inst->opcode) {
  case OP_LOAD: return take_load(p, at, inst);
  case OP_STORE: return take_store(p, at, inst);
  case OP_ALLOCA: return take_alloca(p, at, inst);
  case OP_GETELEMENTPTR: return take_gep(p, at, inst);
  case OP_BR: return take_branch(p, at);
  case OP_PHI: return take_phi(p, at, inst);
  case OP_ICMP: return take_comparison(p, at, inst);
  default:
    if (info->class == CLASS_INT_BINARY)
      return take_binary(p, at, inst);
    return info->class == CLASS_CAST && info->releases == ALL_RELEASES ? take_cast(p, at, inst) : NULL;
  }
}

// Moves the lexer to what follows the line that ends there, if that is sure to be no part of the statement.
static bool passes_line_end(Parser *p, const char *end) {
  if (!end || *end != '\n')
    return false;
  lexer_seek(&p->lexer, end);
  return at_instruction(p) || at_label(p) || at(p, '}');
}

// Undoes what has been read of the statement, and moves the lexer back.
static void leave_to_grammar(Parser *p, const Inst *inst, const char *at) {
  AttachmentArray *const attachments = &p->body->attachments;
  while (attachments->count && ARRAY_LAST(attachments).inst == p->body->insts.count)
    attachments->count--;
  p->body->operands.count = inst->first_operand;
  if (token(p)->start != at)
    lexer_seek(&p->lexer, at);
}

// They must be of the fixed kinds, and in the order of those.
static NOINLINE const char *take_attachments(Parser *p, const char *at, Inst *inst) {
  inst->flags |= FLAG_ATTACHED;
  for (StrId last = STR_MD_DBG; pass(at, ", !");) {
    const char *const end = skip_class(at + 3, CHAR_NAME);
    Attachment attachment = {p->body->insts.count, attachment_kind(p, str_between(at + 3, end)), MD_NONE};
    at = take_node(p, pass(end, " "), &attachment.node);
    if (!at || attachment.kind <= last || attachment.kind >= STR_SINGLETHREAD ||
        (attachment.kind == STR_MD_DI_ASSIGN_ID && loses_assignment_id(p, attachment.node, inst->pos)))
      return NULL;
    ARRAY_PUSH(p->body->arena, &p->body->attachments, attachment);
    last = attachment.kind;
  }
  return at;
}

// The start of a statement, up to and including its opcode.
typedef struct Head {
  Token name; // of kind TOKEN_END if there is none
  const char *keyword;
  Opcode opcode;
} Head;

static ALWAYS_INLINE const char *take_head(const Parser *p, const char *at, Head *head) {
  uint32_t number = 0;
  const Meaning *meaning = NULL;
  head->name.kind = *at != '%' ? TOKEN_END : is_digit(at[1]) ? TOKEN_LOCAL_NUMBER : TOKEN_LOCAL;
  if (head->name.kind) {
    head->name.start = at;
    head->name.end =
        head->name.kind == TOKEN_LOCAL ? take_name(at + 1, &head->name.text) : take_number(at + 1, &number);
    head->name.number = number;
    at = pass(head->name.end, " = ");
  }
  head->keyword = at;
  at = at ? take_keyword(p, at, &meaning) : NULL;
  head->opcode = at ? (Opcode)meaning->opcode : OP_NONE;
  return head->opcode ? at : NULL;
}

// From after the opcode to the end of the line.
static ALWAYS_INLINE const char *take_instruction(Parser *p, const char *at, const Head *head, Inst *inst) {
  at = take_operation(p, at, inst);
  if (pass(at, ", !dbg "))
    at = take_node(p, at + strlen(", !dbg "), &inst->location);
  if (pass(at, ", !"))
    at = take_attachments(p, at, inst);
  return head->name.kind && inst->type == TY_VOID ? NULL : at;
}

// While one follows another, the lexer is left where it was.
bool take_usual_instructions(Parser *p, Token *name) {
  Head heads[2];
  Head *head = &heads[0];
  Head *next = &heads[1];
  p->statement = token(p)->start;
  for (const char *at = take_head(p, p->statement, head); at;) {
    Inst *const inst = body_begin_inst(p->body, head->opcode, pos_of(p, p->statement));
    const char *const end = take_instruction(p, at, head, inst);
    at = head->opcode != OP_BR && pass(end, "\n  ") ? take_head(p, end + strlen("\n  "), next) : NULL;
    if (!at && !passes_line_end(p, end)) {
      leave_to_grammar(p, inst, head->keyword);
      *name = head->name;
      return false;
    }
    const ValueId value = body_end_inst(p->body);
    if (inst->type != TY_VOID)
      define_local(p, head->name.kind ? &head->name : NULL, value, inst->type, inst->pos);
    if (head->opcode == OP_BR)
      return true;
    p->statement = end + strlen("\n  ");
    Head *const done = head;
    head = next;
    next = done;
  }
  return false;
}

bool take_usual_debug_record(Parser *p, Inst *inst) {
  MdId variable = MD_NONE;
  const bool is_usual =
      p->empty_expression && record_operand_count((Opcode)inst->opcode) == DBG_EXPRESSION + 1;
  const char *at = is_usual ? take_operand(p, pass(token(p)->end, "("), &(TypeId){TY_NONE}) : NULL;
  at = pass(take_node(p, pass(at, ", "), &variable), ", !DIExpression(), ");
  at = pass(take_node(p, at, &inst->location), ")");
  if (at) {
    ARRAY_LAST(&p->body->operands) = md_as_operand(wrap_value(ARRAY_LAST(&p->body->operands)));
    body_add_operand(p->body, md_as_operand(variable));
    body_add_operand(p->body, md_as_operand(p->empty_expression));
  }
  if (passes_line_end(p, at))
    return true;
  leave_to_grammar(p, inst, p->statement);
  body_begin_inst(p->body, OP_NONE, inst->pos);
  return false;
}
