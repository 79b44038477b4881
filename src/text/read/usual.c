// Most statements are of a few kinds, and spelt just as LLVM prints them. Comparing their text is several
// times quicker than reading tokens. Whatever is spelt otherwise or is amiss is left to the grammar, which
// starts the statement anew and looks up the same names again.
//
// Each function takes the place in the text and returns that after what it has read. Null stands for a
// mismatch, which the next one passes on.
#include "text/read/grammar.h"

#include "ir/debug_call.h"
#include "ir/typing.h"
#include "text/scan.h"

static ALWAYS_INLINE const char *pass(const char *at, const char *text) {
  return at && !memcmp(at, text, strlen(text)) ? at + strlen(text) : NULL;
}

static ALWAYS_INLINE const char *take_number(const char *at, uint32_t *number) {
  const uint32_t digits = at ? scan_digits(at, number) : 0;
  return digits ? at + digits : NULL;
}

// After a sigil: a name that is no number and has no escapes.
static ALWAYS_INLINE const char *take_name(const char *at, Str *name) {
  if (UNLIKELY(*at == '"')) {
    *name = str_between(at + 1, SKIP_TO(at + 1, "\"\\"));
    return name->size && name->data[name->size] == '"' ? at + name->size + 2 : NULL;
  }
  *name = str_between(at, skip_class(at, CHAR_NAME));
  return name->size && !is_digit(*at) ? at + name->size : NULL;
}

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

// From its `%`.
static NOINLINE const char *take_local(Parser *p, const char *at, TypeId type) {
  Str name = {0};
  uint32_t number = 0;
  const char *const end = is_digit(at[1]) ? take_number(at + 1, &number) : take_name(at + 1, &name);
  const ValueId value = end ? use_plain_local(p, name, number, type, pos_of(p, at)) : VALUE_NONE;
  body_add_operand(p->body, value);
  return value ? end : NULL;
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

// Whether the token at hand is sure to end a statement that is complete without it.
static inline bool at_next_statement(const Parser *p) {
  return at_instruction(p) || at_label(p) || at(p, '}');
}

// Moves on to the attachments or the next statement, or else undoes what has been read.
static ALWAYS_INLINE bool finish(Parser *p, Inst *inst, const char *end) {
  if (LIKELY(end && (*end == '\n' || pass(end, ", !")))) {
    lexer_seek(&p->lexer, end);
    if (*end == ',' ? char_is(end[3], CHAR_KEYWORD) && !is_digit(end[3]) : at_next_statement(p))
      return true;
    lexer_seek(&p->lexer, p->statement);
  }
  p->body->operands.count = inst->first_operand;
  body_begin_inst(p->body, OP_NONE, inst->pos);
  return false;
}

bool take_usual_instruction(Parser *p, Inst *inst) {
  const Meaning *meaning = token(p)->meaning;
  const char *at = at_local(p) ? pass(token(p)->end, " = ") : pass(token(p)->end, " ");
  if (at && at_local(p))
    at = take_keyword(p, at, &meaning);
  inst->opcode = meaning->opcode;
  at = at ? take_operation(p, at, inst) : NULL;
  if (pass(at, ", !dbg "))
    at = take_node(p, at + strlen(", !dbg "), &inst->location);
  return finish(p, inst, at);
}

bool take_usual_debug_record(Parser *p, Inst *inst) {
  MdId variable = MD_NONE;
  const bool is_usual =
      p->empty_expression && record_operand_count((Opcode)inst->opcode) == DBG_EXPRESSION + 1;
  const char *at = is_usual ? take_operand(p, pass(token(p)->end, "("), &(TypeId){TY_NONE}) : NULL;
  at = pass(take_node(p, pass(at, ", "), &variable), ", !DIExpression(), ");
  at = pass(take_node(p, at, &inst->location), ")");
  if (at && *at == '\n') {
    ARRAY_LAST(&p->body->operands) = md_as_operand(wrap_value(ARRAY_LAST(&p->body->operands)));
    body_add_operand(p->body, md_as_operand(variable));
    body_add_operand(p->body, md_as_operand(p->empty_expression));
  }
  return finish(p, inst, at && *at == '\n' ? at : NULL);
}
