// Numbered nodes are most of a file with debug info, and stand together at its end. They are parsed on
// several threads by guessing that a line like `!12 = ` starts one. Each chunk is then adopted in order, if
// the one before ended just where it begins. At the first thing that is not plainly right, the main parser
// takes over.
#include "text/read/grammar.h"

enum { CHUNK_SIZE = 128 << 10, FEWEST_CHUNKS = 4 };

typedef struct ParsedDefinition {
  uint32_t number;
  uint32_t index; // in the draft's pool, after the nodes that are written inside it
} ParsedDefinition;

// What one thread has parsed. In its nodes, a VALUE_MD_NODE still holds the number in the text.
typedef struct Chunk {
  Parser *p;
  Findings findings;
  Body draft;
  const char *start;
  const char *limit;
  const char *end; // of what was parsed without fault
  ARRAY(ParsedDefinition) definitions;
} Chunk;

typedef struct ParseAhead {
  Parser *main;
  const char *start;
  const char *reached;
  MdIdArray adopted; // by index in a chunk's pool
} ParseAhead;

static const char *chunk_start(const ParseAhead *ahead, uint32_t item) {
  const Str input = ahead->main->module->input;
  const char *const end = input.data + input.size;
  const char *line = ahead->start + min_u64((uint64_t)item * CHUNK_SIZE, (size_t)(end - ahead->start));
  // Giving up after one chunk's length keeps the search linear.
  const char *const limit = line + min_u64(CHUNK_SIZE, (size_t)(end - line));
  while (item > 0 && (line = memchr(line, '\n', (size_t)(limit - line)))) {
    if (*++line == '!' && is_digit(line[1]))
      break;
  }
  return line ? line : limit;
}

static void parse_definitions(void *context) {
  Chunk *const chunk = context;
  Parser *const p = chunk->p;
  while (at(p, TOKEN_METADATA_NUMBER) && token(p)->start < chunk->limit) {
    const uint32_t number = (uint32_t)token(p)->number;
    const Pos pos = here(p);
    pass_name_and_equals(p);
    const Node *const node = parse_node_contents(p, pos);
    if (p->complained)
      return;
    const uint32_t index = pool_add(p->arena, &chunk->draft.nodes, node, node->words);
    ARRAY_PUSH(p->arena, &chunk->definitions, (ParsedDefinition){number, index});
    chunk->end = token(p)->start;
  }
}

static Chunk *new_chunk(const ParseAhead *ahead, Arena *arena) {
  Chunk *const chunk = ARENA_NEW(arena, Chunk, 1);
  chunk->findings = (Findings){.module = ahead->main->module, .arena = arena};
  chunk->p = parser_new(ahead->main->file, &chunk->findings, arena);
  chunk->p->mode = MODE_AHEAD;
  chunk->p->body = &chunk->draft;
  return chunk;
}

static void parse_chunk(void *context, Worker *worker, uint32_t item) {
  const ParseAhead *const ahead = context;
  OutputSlot *const slot = worker->slot;
  if (!slot->state)
    slot->state = new_chunk(ahead, &worker->arena);
  Chunk *const chunk = slot->state;
  chunk->end = chunk->start = chunk_start(ahead, item);
  chunk->limit = chunk_start(ahead, item + 1);
  chunk->definitions.count = 0;
  body_begin(&chunk->draft, &worker->arena, GLOBAL_NONE);
  hash_map_clear(&chunk->p->unnumbered_nodes);
  parser_restart(chunk->p, chunk->start);
  guard_try(parse_definitions, chunk);
}

static Node *renumbered(ParseAhead *ahead, const Chunk *chunk, uint32_t index, Pos user) {
  Node *const node = pool_node(&chunk->draft.nodes, index);
  const uint32_t count = node_operand_count(node);
  for (uint32_t i = 0; i < count; i++) {
    const MdId operand = (MdId)node->words[i];
    if (md_kind(operand) == VALUE_MD_NODE)
      node->words[i] = use_node_number(ahead->main, md_index(operand), user);
    else if (md_kind(operand) == VALUE_MD_BODY_NODE)
      node->words[i] = ahead->adopted.items[md_index(operand)];
  }
  return node;
}

static void adopt_nodes(ParseAhead *ahead, const Chunk *chunk) {
  ARRAY_RESERVE(ahead->main->arena, &ahead->adopted, chunk->draft.nodes.offsets.count);
  uint32_t index = 0;
  for (uint32_t i = 0; i < chunk->definitions.count; i++, index++) {
    const ParsedDefinition definition = chunk->definitions.items[i];
    const Pos pos = pool_node(&chunk->draft.nodes, definition.index)->pos;
    for (; index < definition.index; index++)
      ahead->adopted.items[index] = add_unnumbered_node(ahead->main, renumbered(ahead, chunk, index, pos));
    define_numbered_node(ahead->main, definition.number, renumbered(ahead, chunk, index, pos));
  }
}

static void adopt_chunk(void *context, OutputSlot *slot) {
  ParseAhead *const ahead = context;
  Chunk *const chunk = slot->state;
  if (chunk->start != ahead->reached)
    guard_fail();
  adopt_nodes(ahead, chunk);
  // The main parser will come upon whatever was found past the end.
  while (chunk->findings.list.count &&
         ARRAY_LAST(&chunk->findings.list).site.pos >= pos_of(chunk->p, chunk->end))
    chunk->findings.list.count--;
  findings_absorb(ahead->main->findings, &chunk->findings);
  parser_take_over(ahead->main, chunk->p);
  ahead->reached = chunk->end;
  if (chunk->end != chunk->limit)
    guard_fail();
}

static uint32_t chunks_after(const Parser *p, const char *start) {
  return (uint32_t)((p->module->input.size - pos_of(p, start)) / CHUNK_SIZE) + 1;
}

static void parse_chunks(void *context) {
  ParseAhead *const ahead = context;
  Crew crew;
  crew_open(&crew, ahead->main->module->threads);
  crew_run_in_order(&crew, chunks_after(ahead->main, ahead->start), parse_chunk, adopt_chunk, ahead);
  crew_close(&crew);
}

void parse_nodes_ahead(Parser *p) {
  ParseAhead ahead = {.main = p, .start = token(p)->start, .reached = token(p)->start};
  if (p->module->threads < 2 || chunks_after(p, ahead.start) < FEWEST_CHUNKS)
    return;
  guard_try(parse_chunks, &ahead);
  lexer_seek(&p->lexer, ahead.reached);
}
