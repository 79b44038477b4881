// A function's body: its blocks, and what stands around each instruction.
#include "ir/debug_call.h"
#include "text/read/grammar.h"

// Of two with the same kind, the later counts.
static void attach(Parser *p, StrId kind, MdId node) {
  uint32_t *const place = dense_slot(p->arena, &p->attachment_places, kind);
  if (*place >= p->attachments.count || p->attachments.items[*place].kind != kind) {
    *place = p->attachments.count;
    ARRAY_PUSH(p->arena, &p->attachments, (Attachment){.kind = kind});
  }
  p->attachments.items[*place].node = node;
}

bool loses_assignment_id(const Parser *p, MdId id, Pos pos) {
  return md_kind(id) != VALUE_MD_NODE || md_node(p->module, NULL, id)->pos < pos;
}

// After the comma before the first.
static void parse_attachments(Parser *p, uint32_t inst) {
  do {
    const StrId kind = parse_attachment_kind(p);
    const MdId node = parse_node(p);
    const Pos pos = p->body->insts.items[inst].pos;
    if (kind == STR_MD_DBG)
      p->body->insts.items[inst].location = node;
    else if (kind == STR_MD_DI_ASSIGN_ID && loses_assignment_id(p, node, pos))
      report(p->findings, RULE_DROPPED, ALL_RELEASES, site_at(pos),
             "dropped, as LLVM does: a `!DIAssignID` whose node is not defined further down");
    else
      attach(p, kind, node);
  } while (accept(p, ','));
  const Attachments all = pop_attachments(p);
  for (uint32_t i = 0; i < all.count; i++)
    body_attach(p->body, inst, all.items[i].kind, all.items[i].node);
}

static void parse_record_operands(Parser *p, Inst *inst, Opcode opcode) {
  inst->opcode = (uint8_t)opcode;
  advance(p);
  expect(p, '(');
  for (uint32_t i = 0; i < record_operand_count(opcode); i++) {
    const bool any_metadata = opcode != OP_DBG_LABEL && (i == DBG_VALUE || i == DBG_ADDRESS);
    const bool is_empty = !memcmp(token(p)->start, "!DIExpression()", strlen("!DIExpression()"));
    const MdId operand = any_metadata ? parse_metadata(p) : parse_node(p);
    p->empty_expression = is_empty ? operand : p->empty_expression;
    body_add_operand(p->body, md_as_operand(operand));
    expect(p, ',');
  }
  inst->location = parse_node(p);
  expect(p, ')');
}

static void parse_debug_record(Parser *p) {
  const Opcode opcode = (Opcode)token(p)->meaning->opcode;
  p->statement = token(p)->start;
  Inst *const inst = body_begin_inst(p->body, opcode, here(p));
  if (!opcode_is_debug_record(opcode))
    fail_expected(p, "a debug record, such as #dbg_value");
  needs(p, opcode_info[opcode].releases,
        opcode == OP_DBG_DECLARE_VALUE ? "#dbg_declare_value" : "a debug record");
  mark(p, FIRST_DEBUG_RECORD, inst->pos);
  if (!take_usual_debug_record(p, inst))
    parse_record_operands(p, inst, opcode);
  if (UNLIKELY(p->complained))
    guard_fail();
  body_end_inst(p->body);
}

static COLD _Noreturn void fail_no_instruction(Parser *p, bool named) {
  const uint32_t block = p->body->blocks.count - 1;
  const bool ends_block = at(p, '}') || at_label(p);
  if (!named && (at(p, TOKEN_END) || at_word(p, "define") || at_word(p, "declare")))
    fail(p, RULE_SYNTAX, here(p), "the body of %G has no closing `}`", p->body->function);
  if (!named && at(p, '='))
    fail(p, RULE_SYNTAX, here(p),
         "expected an instruction, found `=`; is a name missing, or an operand above?");
  if (named || !ends_block)
    fail_expected_from(p, WORDS_INSTRUCTION, "an instruction");
  complain(p, RULE_MISSING_TERMINATOR, here(p), "the block %V ends here without a terminator",
           value_make(VALUE_BLOCK, block));
  report_note(p->findings, site_at(p->body->blocks.items[block].pos),
              at(p, '}') ? "it begins here; end it with `ret`, `br` or `unreachable`"
                         : "it begins here; a block does not fall through to the next, so end it with `br`");
  guard_fail();
}

static void parse_opcode(Parser *p, Inst *inst, bool named) {
  if (UNLIKELY(!token(p)->meaning->opcode)) {
    inst->tail = optional_in(p, GROUP_TAIL);
    if (!inst->tail)
      fail_no_instruction(p, named);
    if (!at_word(p, "call"))
      fail_expected_word(p, "call");
  }
  inst->opcode = token(p)->meaning->opcode;
  const OpcodeInfo *const info = &opcode_info[inst->opcode];
  if (UNLIKELY(info->class == CLASS_DEBUG_RECORD))
    fail_expected(p, "an instruction");
  needs(p, info->releases, info->keyword);
  advance(p);
}

// Returns whether it was a terminator. The name has been passed already, unless it is a TOKEN_END.
static bool parse_statement(Parser *p, Token name) {
  p->statement = name.kind ? name.start : token(p)->start;
  Inst *const inst = body_begin_inst(p->body, OP_NONE, pos_of(p, p->statement));
  if (!name.kind && at_local(p)) {
    name = *token(p);
    pass_name_and_equals(p);
  }
  const bool named = name.kind != TOKEN_END;
  parse_opcode(p, inst, named);
  p->types.count = 0;
  const bool took_comma = parse_instruction(p, inst);
  const ValueId value = body_end_inst(p->body);
  if (took_comma || accept(p, ','))
    parse_attachments(p, value_index(value));
  if (UNLIKELY(p->complained))
    guard_fail();
  if (inst->type != TY_VOID)
    define_local(p, named ? &name : NULL, value, inst->type, inst->pos);
  else if (UNLIKELY(named))
    fail(p, RULE_SYNTAX, inst->pos, "this `%s` gives no value, so it cannot have the name %S",
         opcode_info[inst->opcode].keyword, token_source(&name));
  return opcode_is_terminator((Opcode)inst->opcode);
}

// What is left over after a terminator opens no block, which would take a number.
static void check_unlabelled_start(Parser *p) {
  p->locals.implicit_block = here(p);
  if (at_instruction(p) || at(p, TOKEN_HASH))
    return;
  p->statement = token(p)->start;
  fail_no_instruction(p, false);
}

static void begin_block(Parser *p) {
  const Pos pos = here(p);
  const bool labelled = at_label(p);
  if (!labelled && p->body->blocks.count)
    check_unlabelled_start(p);
  if (at(p, TOKEN_LABEL_NUMBER))
    needs(p, WITH_NUMBERED_LABELS, "a number as a label");
  define_local(p, labelled ? token(p) : NULL, body_add_block(p->body, NAME_NONE, pos), TY_LABEL, pos);
  if (labelled)
    advance(p);
}

// It can go on in the middle of a block.
static void parse_blocks(void *parser) {
  Parser *const p = parser;
  for (bool open = body_has_open_block(p->body);; open = false) {
    if (!open && p->body->blocks.count && (at(p, '}') || at_word(p, "uselistorder")))
      return;
    if (!open)
      begin_block(p);
    for (bool ends = false; !ends;) {
      while (at(p, TOKEN_HASH))
        parse_debug_record(p);
      Token name;
      name.kind = TOKEN_END;
      ends = take_usual_instructions(p, &name) || (!at(p, TOKEN_HASH) && parse_statement(p, name));
    }
  }
}

static void parse_ending(Parser *p, const char *end) {
  while (!at(p, '}') && !p->complained)
    parse_use_list_order(p);
  if (p->complained)
    guard_fail();
  if (token(p)->end < end) { // see end_of_body
    advance(p);
    fail_expected_from(p, WORDS_ENTITY, "a function, a global, a type or metadata");
  }
}

void parse_body(Parser *p, GlobalId function) {
  const TextFile *const file = p->file;
  const Definition *const definition = &file->definitions.items[global_at(p->module, function)->body_start];
  const char *const brace = p->module->input.data + definition->brace;
  const uint32_t deferred = p->deferred.count;
  p->in_function = true;
  p->damaged = false;
  p->unterminated.count = 0;
  hash_map_clear(&p->unnumbered_nodes);
  p->empty_expression = MD_NONE;
  locals_reset(p, definition->size);
  ARRAY_APPEND(p->body->arena, &p->body->own_attachments,
               file->attachments.items + definition->first_attachment, definition->attachment_count);
  define_arguments(p, body_signature(p->module, p->body), definition->first_argument);
  parser_restart(p, brace + 1);
  if (at(p, '}'))
    fail(p, RULE_MISSING_TERMINATOR, here(p), "the body of %G is empty; without one, write `declare`",
         function);
  for (bool more = true; more && !guard_try(parse_blocks, p); more = recover(p, brace + definition->size)) {
    if (p->deferred.count > deferred)
      guard_fail();
  }
  report_undefined_locals(p);
  locals_finish(p);
  if (UNLIKELY(p->damaged))
    guess_fall_throughs(p);
  else
    parse_ending(p, brace + definition->size);
}
