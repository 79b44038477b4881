// Metadata: nodes, strings, wrapped values, named metadata and attachments.
// A node is put together on p->words, head first, and goes from there into a pool.
#include "text/read/usual.h"

#include "support/sort.h"
#include "text/scan.h"
#include "text/text.h"

static void push_word(Parser *p, uint32_t word) { ARRAY_PUSH(p->arena, &p->words, word); }

static uint32_t begin_node(Parser *p) {
  ARRAY_RESERVE(p->arena, &p->words, (uint32_t)NODE_HEAD_WORDS + NODE_FIELD_WORDS);
  p->words.count += NODE_HEAD_WORDS;
  return p->words.count - NODE_HEAD_WORDS;
}

// Pops the node, which stays in place until the next push.
static Node *end_node(Parser *p, uint32_t first, NodeKind kind, Pos pos) {
  Node *const node = (void *)(p->words.items + first);
  *node = (Node){.kind = (uint8_t)kind, .pos = pos, .size = p->words.count - first - NODE_HEAD_WORDS};
  p->words.count = first;
  return node;
}

MdId add_unnumbered_node(Parser *p, const Node *node) {
  if (p->mode == MODE_AHEAD)
    guard_fail();
  Module *const module = p->file->module;
  NodePool *const pool = p->body ? &p->body->nodes : &module->nodes;
  Arena *const arena = p->body ? p->body->arena : &module->arena;
  uint32_t *place = NULL;
  for (uint64_t key = node_hash(node);; key = hash_map_next_key(key)) {
    place = hash_map_slot(p->arena, &p->unnumbered_nodes, key);
    if (!*place || nodes_equal(node, pool_node(pool, *place - 1)))
      break;
  }
  if (!*place)
    *place = pool_add(arena, pool, node, node->words) + 1;
  return md_make(p->body ? VALUE_MD_BODY_NODE : VALUE_MD_NODE, *place - 1);
}

// From a comma, takes what follows as `, !12` without reading tokens.
static void push_plain_nodes(Parser *p) {
  const char *at = token(p)->start;
  uint32_t number = 0;
  for (uint32_t digits = 0; !memcmp(at, ", !", 3) && (digits = scan_digits(at + 3, &number));
       at += 3 + digits)
    push_word(p, use_node_number(p, number, pos_of(p, at + 2)));
  if (at != token(p)->start)
    lexer_seek(&p->lexer, at);
}

void parse_tuple_elements(Parser *p) {
  expect(p, '{');
  FOR_EACH_ITEM(p, '}') {
    push_word(p, accept_word(p, "null") ? MD_NONE : parse_metadata(p));
    if (p->plain_nodes)
      push_plain_nodes(p);
  }
}

static void push_element(Parser *p, uint64_t element) {
  push_word(p, (uint32_t)element);
  push_word(p, (uint32_t)(element >> 32));
}

MdId signed_expression(Parser *p, Pos pos, int64_t number) {
  const uint32_t first = begin_node(p);
  push_element(p, DW_OP_consts);
  push_element(p, (uint64_t)number);
  return add_unnumbered_node(p, end_node(p, first, NODE_EXPRESSION, pos));
}

static void parse_expression_elements(Parser *p) {
  expect(p, '(');
  FOR_EACH_ITEM(p, ')') {
    uint32_t code = 0;
    if (at(p, TOKEN_INTEGER))
      push_element(p, parse_unsigned(p, UINT64_MAX));
    else if (accept_in(p, GROUP_DW_OP, &code) || accept_in(p, GROUP_DW_ATE, &code))
      push_element(p, code);
    else
      fail_expected_in(p, GROUP_DW_OP, "a DW_OP_ operation or a number");
  }
}

// The names of the module are not yet known, so it takes only what cannot mention one.
static MdId parse_integer_ahead(Parser *p) {
  const TypeId type = token(p)->meaning->type;
  advance(p);
  if (!type_is_integer(p->module, type) ||
      !(at(p, TOKEN_INTEGER) || at_word(p, "true") || at_word(p, "false")))
    guard_fail();
  return md_wrap(parse_value(p, type));
}

static MdId parse_wrapped_value(Parser *p) {
  if (p->mode == MODE_AHEAD)
    return parse_integer_ahead(p);
  const Pos pos = here(p);
  const TypeId type = parse_type(p);
  if (type == TY_METADATA)
    fail(p, RULE_SYNTAX, pos, "within metadata, the type `metadata` is left out");
  return wrap_value(parse_value(p, type));
}

static void parse_argument_list(Parser *p, bool in_function) {
  if (!in_function)
    needs(p, WITH_ARG_LISTS_AS_NODES, "a !DIArgList outside a function's instructions");
  p->in_function = in_function;
  expect(p, '(');
  FOR_EACH_ITEM(p, ')') { push_word(p, parse_wrapped_value(p)); }
}

static COLD _Noreturn void fail_unknown_kind(Parser *p) {
  complain(p, RULE_SYNTAX, here(p), "expected a node, found %S, which is no kind of node",
           token_source(token(p)));
  Guess guess = guess_for(token(p)->text);
  for (uint32_t kind = NODE_TUPLE + 1; kind < NODE_KIND_COUNT; kind++)
    guess_offer(&guess, str_of(node_info[kind].keyword));
  report_guess(p->findings, &guess, "!", "");
  guard_fail();
}

static inline bool names_kind(Str name, uint32_t kind) {
  return keys_equal(name, (Str){node_info[kind].keyword, node_info[kind].length});
}

static NodeKind find_kind(Parser *p, Str name) {
  for (uint32_t kind = NODE_TUPLE + 1; kind < NODE_KIND_COUNT; kind++) {
    if (names_kind(name, kind))
      return (NodeKind)kind;
  }
  fail_unknown_kind(p);
}

static inline uint8_t *remembered_kind(Parser *p, Str name) {
  return &p->remembered_kinds[hash_u64(load_le(name.data, 8) + name.size) % REMEMBERED_KINDS];
}

const char *take_node_kind(Parser *p, const char *at, NodeKind *kind) {
  const Str name = str_between(at, SKIP_TO(at, "(\n"));
  *kind = (NodeKind)*remembered_kind(p, name);
  if (!*kind || !names_kind(name, *kind))
    return NULL;
  report_construct(p->findings, pos_of(p, at - 1), node_info[*kind].releases, node_info[*kind].keyword);
  return at + name.size;
}

static NodeKind parse_kind(Parser *p) {
  const Str name = token(p)->text;
  uint8_t *const kind = remembered_kind(p, name);
  if (UNLIKELY(!names_kind(name, *kind)))
    *kind = (uint8_t)find_kind(p, name);
  needs(p, node_info[*kind].releases, node_info[*kind].keyword);
  advance(p);
  return (NodeKind)*kind;
}

static uint16_t parse_node_with_fields(Parser *p, NodeKind kind, Pos pos, bool distinct) {
  const uint32_t first = p->words.count;
  NodeDraft draft;
  draft_begin(&draft, kind, pos);
  draft.distinct = distinct;
  if (kind == NODE_GENERIC)
    push_word(p, MD_NONE); // its header, before its list
  parse_fields(p, &draft);
  if (kind == NODE_GENERIC) {
    p->words.items[first] = draft.words[0];
  } else {
    memcpy(p->words.items + first, draft.words, sizeof draft.words); // begin_node made room
    p->words.count = first + draft_size(&draft);
  }
  return draft.tag;
}

// From after the `!` of a tuple, or from the name of another kind.
static const Node *parse_contents(Parser *p, Pos pos, bool distinct) {
  const bool in_function = p->in_function;
  p->in_function = false;
  descend(p);
  const uint32_t first = begin_node(p);
  const NodeKind kind = at(p, TOKEN_METADATA) ? parse_kind(p) : NODE_TUPLE;
  uint16_t tag = 0;
  if (kind == NODE_TUPLE)
    parse_tuple_elements(p);
  else if (kind == NODE_EXPRESSION)
    parse_expression_elements(p);
  else if (kind == NODE_ARG_LIST)
    parse_argument_list(p, in_function);
  else
    tag = parse_node_with_fields(p, kind, pos, distinct);
  p->depth--;
  p->in_function = in_function;
  Node *const node = end_node(p, first, kind, pos);
  node->distinct = distinct;
  node->tag = tag;
  return node;
}

// After a `!` by itself.
static MdId parse_after_mark(Parser *p, Pos pos) {
  if (at(p, TOKEN_INTEGER))
    return use_node_number(p, parse_u32(p), pos);
  return add_unnumbered_node(p, parse_contents(p, pos, false));
}

MdId parse_node(Parser *p) {
  const Pos pos = here(p);
  if (LIKELY(at(p, TOKEN_METADATA_NUMBER))) {
    const MdId node = use_node_number(p, (uint32_t)token(p)->number, pos);
    advance(p);
    return node;
  }
  if (at(p, TOKEN_METADATA))
    return add_unnumbered_node(p, parse_contents(p, pos, false));
  if (!accept(p, '!'))
    fail_expected(p, "a metadata node");
  return parse_after_mark(p, pos);
}

MdId parse_metadata(Parser *p) {
  const Pos pos = here(p);
  if (at(p, TOKEN_METADATA_NUMBER) || at(p, TOKEN_METADATA))
    return parse_node(p);
  if (!accept(p, '!'))
    return parse_wrapped_value(p);
  return at(p, TOKEN_STRING) ? md_string(parse_interned_string(p)) : parse_after_mark(p, pos);
}

const Node *parse_node_contents(Parser *p, Pos pos) {
  const bool distinct = accept_word(p, "distinct");
  if (!at(p, TOKEN_METADATA) && !accept(p, '!'))
    fail_expected(p, "a node, such as `!{...}`");
  if (UNLIKELY(at(p, TOKEN_STRING)))
    fail(p, RULE_SYNTAX, here(p), "only nodes have numbers; write the string inside one, as in !{!\"...\"}");
  return parse_contents(p, pos, distinct);
}

static void define_numbered_node(Parser *p, uint32_t number, const Node *node) {
  Module *const module = p->file->module;
  const MdId md = use_node_number(p, number, node->pos);
  if (UNLIKELY(number < p->file->self_numbered && module->nodes.offsets.items[number]))
    symbol_for_node(p, number);
  Symbol *const symbol = symbol_numbered(&p->file->nodes, number);
  if (UNLIKELY(symbol->state != NAME_USED)) {
    complain(p, RULE_REDEFINITION, node->pos, "!%u is defined twice", number);
    report_note(p->findings, site_at(symbol->pos), "the first definition is here");
    return;
  }
  symbol->state = NAME_DEFINED;
  symbol->pos = node->pos;
  pool_define(&module->arena, &module->nodes, md_index(md), node, node->words);
}

void parse_node_definition(Parser *p) {
  const Pos pos = here(p);
  uint32_t number = (uint32_t)token(p)->number;
  if (at(p, TOKEN_METADATA_NUMBER)) {
    pass_name_and_equals(p);
  } else {
    advance(p);
    number = parse_u32(p);
    expect(p, '=');
  }
  define_numbered_node(p, number, parse_node_contents(p, pos));
}

void parse_named_metadata(Parser *p) {
  Module *const module = p->file->module;
  const StrId name = module_intern(module, token(p)->text);
  const Pos pos = here(p);
  advance(p);
  expect(p, '=');
  expect(p, '!');
  expect(p, '{');
  NamedMetadata *const named = module_named_metadata(module, name, pos);
  FOR_EACH_ITEM(p, '}') {
    if (!at(p, TOKEN_METADATA_NUMBER) && !(at(p, TOKEN_METADATA) && str_is(token(p)->text, "DIExpression")))
      fail_expected(p, "the number of a node, such as !0");
    const MdId node = parse_node(p);
    ARRAY_PUSH(&module->arena, &named->nodes, node);
  }
}

// The fixed metadata kinds come first, and the others stay as they were written.
static uint32_t rank_of(StrId kind) { return min_u32(kind, STR_SINGLETHREAD); }

StrId attachment_kind(Parser *p, Str name) {
  uint8_t *const known = &p->remembered_attachments[hash_padded(name) % REMEMBERED_KINDS];
  if (LIKELY(keys_equal(name, module_string(p->module, (StrId)*known))))
    return (StrId)*known;
  const StrId kind = module_intern(p->module, name);
  *known = kind < STR_KNOWN_COUNT ? (uint8_t)kind : *known;
  return kind;
}

StrId parse_attachment_kind(Parser *p) {
  if (!at(p, TOKEN_METADATA))
    fail_expected(p, "an attachment, such as `!dbg !0`");
  const StrId kind = attachment_kind(p, token(p)->text);
  advance(p);
  return kind;
}

static int compare_attachments(const void *left, const void *right, const void *context) {
  (void)context;
  return (int)rank_of(((const Attachment *)left)->kind) - (int)rank_of(((const Attachment *)right)->kind);
}

Attachments pop_attachments(Parser *p) {
  const Attachments all = {p->attachments.items, p->attachments.count};
  sort_stable(p->attachments.items, all.count, sizeof(Attachment), compare_attachments, NULL);
  p->attachments.count = 0;
  return all;
}

void parse_global_attachment(Parser *p) {
  const StrId kind = parse_attachment_kind(p);
  const MdId node = parse_node(p);
  ARRAY_PUSH(p->arena, &p->attachments, (Attachment){.kind = kind, .node = node});
}
