// Going on in a body after an error. The statement that failed is left out, but its text is searched for the
// names that it defines and the blocks that it leads to. `damaged_block` describes the body that results.
#include "text/read/grammar.h"

// What can be told of a statement that failed.
typedef struct Remains {
  Opcode opcode; // the first in its text, if any
  bool named;
  bool has_terminator;
} Remains;

static const char *line_start(const Parser *p, const char *at) {
  const char *const first = at;
  while (at > p->module->input.data && at[-1] != '\n')
    at--;
  findings_spend(p->findings, (uint64_t)(first - at));
  return at;
}

static bool at_definition(Parser *p) { return at_local(p) && peek_token(p).kind == '='; }

// Any word may be a misspelt opcode, but for the keywords that go on with an instruction.
static bool at_statement(Parser *p) {
  static const char continuations[][8] = {"to", "unwind", "catch", "filter", "from", "within", "c", "null"};
  const Meaning *const meaning = token(p)->meaning;
  if (at_local(p))
    return at_definition(p) || peek_token(p).meaning->opcode;
  if (!at(p, TOKEN_WORD))
    return at_label(p) || at(p, '=') || at(p, TOKEN_HASH) || at(p, TOKEN_INVALID);
  for (size_t i = 0; i < COUNT_OF(continuations); i++) {
    if (at_word(p, continuations[i]))
      return false;
  }
  return meaning->opcode || meaning_in(meaning, GROUP_TAIL) ||
         !(meaning->type || meaning->attribute || meaning->flag || meaning->groups || at_word(p, "cleanup"));
}

static bool at_end(const Parser *p, const char *end) {
  return token(p)->start >= end - 1 || at(p, TOKEN_END) || at_word(p, "define") || at_word(p, "declare");
}

// The grammar knows no lines, but people start an instruction on a new one. A line that the parser has passed
// counts only if it defines a name, as when the line above lacks its last operand.
static const char *next_statement(Parser *p, const char *error, const char *end) {
  for (const char *at = p->statement; at < end && (at = memchr(at, '\n', (size_t)(end - at)));) {
    lexer_seek(&p->lexer, at);
    findings_spend(p->findings, (uint64_t)(token(p)->end - at));
    at = token(p)->start;
    const char *const line_end = memchr(at, '\n', (size_t)(error > at ? error - at : 0));
    if (at_end(p, end) || (line_end ? at_definition(p) || at_label(p) : at_statement(p)))
      return at;
  }
  return end;
}

// Returns the type of its result, if it got that far.
static TypeId drop_instruction(Parser *p) {
  Body *const body = p->body;
  const Pos pos = pos_of(p, p->statement);
  if (!body_has_open_block(body) && ARRAY_LAST(&body->insts).pos != pos)
    return TY_VOID; // it was never begun
  if (body->insts.count && ARRAY_LAST(&body->insts).pos == pos) {
    body->insts.count--;
    ARRAY_LAST(&body->blocks).count--;
  }
  while (body->attachments.count && ARRAY_LAST(&body->attachments).inst == body->insts.count)
    body->attachments.count--;
  const Inst *const inst = &body->insts.items[body->insts.count];
  body->operands.count = inst->first_operand;
  return inst->type;
}

static void note_target(Parser *p) {
  const ValueId block = use_local(p, token(p), TY_LABEL);
  if (may_be_block(block))
    ARRAY_PUSH(p->arena, &p->values, block);
}

// Leaves the blocks that it names on p->values.
static Remains search_remains(Parser *p, const char *start, const char *end) {
  parser_restart(p, start);
  Remains remains = {.named = at_local(p)};
  for (bool after_label = false; token(p)->start < end && !at(p, TOKEN_END); advance(p)) {
    findings_spend(p->findings, token_source(token(p)).size);
    const Opcode opcode = (Opcode)token(p)->meaning->opcode;
    if (at_label(p) ? !remains.opcode || remains.has_terminator
                    : at_local(p) && (token(p)->start == start || at_definition(p)))
      define_unknown(p, token(p), here(p));
    else if (after_label && at_local(p))
      note_target(p);
    after_label = at_word(p, "label");
    remains.opcode = remains.opcode ? remains.opcode : opcode;
    remains.has_terminator |= opcode_is_terminator(opcode);
  }
  return remains;
}

static void close_block(Parser *p, Pos pos) {
  Body *const body = p->body;
  if (!body_has_open_block(body))
    return;
  body_begin_inst(body, OP_INDIRECTBR, pos);
  body_add_operand(body, constant_poison(p->module, type_pointer(p->module, TY_I8, 0)));
  ARRAY_APPEND(body->arena, &body->operands, p->values.items, p->values.count);
  body_add_operand(body, unknown_block(p));
  body_end_inst(body);
}

// It gets room for one edge, for guess_fall_throughs.
static void close_unterminated_block(Parser *p) {
  ARRAY_PUSH(p->arena, &p->unterminated, p->body->blocks.count - 1);
  const ValueId target = unknown_block(p);
  ARRAY_PUSH(p->arena, &p->values, target);
  close_block(p, p->body->blocks.items[p->body->blocks.count - 1].pos);
}

// A word by itself where a block must begin.
static bool open_block_without_colon(Parser *p) {
  if (body_has_open_block(p->body) || !at(p, TOKEN_WORD) || !strchr("\r\n", *token(p)->end))
    return false;
  Token name = *token(p);
  name.kind = TOKEN_LABEL;
  report_note(p->findings, site_at(POS_NONE), "a label ends with a colon");
  define_local(p, &name, body_add_block(p->body, NAME_NONE, here(p)), TY_LABEL, here(p));
  return true;
}

static void skip_statement(Parser *p, const char *error, TypeId type, const char *end) {
  // The instruction above has taken this one's name for its last operand.
  const char *const start = at(p, '=') ? line_start(p, p->statement) : p->statement;
  const char *const next = next_statement(p, error, end);
  lexer_seek(&p->lexer, start);
  const Remains remains = search_remains(p, token(p)->start, next);
  if (!remains.named && type != TY_VOID)
    define_unknown(p, NULL, pos_of(p, start));
  else if (!remains.named)
    excuse_next_number(p);
  lexer_seek(&p->lexer, next);
  if (remains.has_terminator || (!remains.opcode && (at_label(p) || at_end(p, end))))
    close_block(p, pos_of(p, p->statement));
}

bool recover(Parser *p, const char *end) {
  const char *const error = token(p)->start;
  const TypeId type = drop_instruction(p);
  p->damaged = p->in_function = true;
  parser_restart(p, p->statement);
  if (at_label(p) || at(p, '}') || at_end(p, end)) {
    if (body_has_open_block(p->body))
      close_unterminated_block(p);
  } else if (foreign_blank_size(p->statement)) {
    lexer_seek(&p->lexer, p->statement + foreign_blank_size(p->statement));
  } else if (open_block_without_colon(p)) {
    advance(p);
  } else {
    skip_statement(p, error, type, end);
  }
  parser_restart(p, token(p)->start);
  // An open block at the `}` has yet to be reported.
  if (!at_end(p, end) || (at(p, '}') && body_has_open_block(p->body)))
    return true;
  close_block(p, here(p));
  return false;
}

// A block that nothing jumps to was evidently meant to be entered from the unterminated one above it.
void guess_fall_throughs(Parser *p) {
  const Body *const body = p->body;
  if (!p->unterminated.count)
    return;
  Scratch scratch;
  bool *const is_target = ARENA_NEW(scratch_open(&scratch), bool, body->blocks.count);
  for (uint32_t block = 0; block < body->blocks.count; block++) {
    const Operands successors = successor_operands(body, block_terminator(body, block));
    for (uint32_t i = 0; i < successors.count; i++) {
      if (value_kind(successors.items[i]) == VALUE_BLOCK)
        is_target[value_index(successors.items[i])] = true;
    }
  }
  for (uint32_t i = 0; i < p->unterminated.count; i++) {
    const uint32_t block = p->unterminated.items[i];
    if (!is_target[block + 1])
      inst_operands(body, block_terminator(body, block))[1] = value_make(VALUE_BLOCK, block + 1);
  }
  scratch_close(&scratch);
}
