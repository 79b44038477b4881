// Numbered nodes are most of a file with debug info, and stand together at its end, numbered without gaps.
// Other threads parse them while the main parser is still at the start, on the guess that a line like
// `!12 = ` starts one. A node's number serves as its index, so they need no table of names.
//
// What they parse without fault makes runs. The main parser adopts a run if it arrives just at its start, and
// parses all else itself: faults, and nodes that mention a global or a type, or have a node written inside.
#include "text/read/usual.h"

#include "text/scan.h"

enum { CHUNK_SIZE = 64 << 10, SHORTEST_DEFINITION = sizeof "!0=!{}", BYTES_PER_STRING = 1024 };

// Definitions that follow each other, and so do their numbers.
typedef struct Run {
  Pos start;
  Pos end; // where the next token is
  uint32_t first_number;
  uint32_t first_index; // in the pool that goes with it
  uint32_t count;
} Run;

typedef struct Parsed {
  NodePool pool;
  ARRAY(Run) runs;
  Findings findings; // of the constructs that the runs use
} Parsed;

struct NodesAhead {
  Parser *main;
  Str text; // from the first definition to the start of the last, and one more byte
  Parsed parsed;
  _Atomic bool is_futile; // a string or comment that has no end would be searched again from each line
  uint32_t adopted_runs;
  Pos adopted_end;
};

typedef struct ChunkParser {
  Parser *p;
  Findings findings;
  Parsed *parsed;
  const char *limit;
} ChunkParser;

// Finding them.

static bool starts_node(const char *line) { return line[0] == '!' && is_digit(line[1]); }

static const char *last_node_line(Str input) {
  for (size_t end = input.size; end > 0;) {
    end -= min_u64(end, SCAN_WIDTH);
    for (uint32_t marks = scan_set(input.data + end + 1, "!", 1); marks;
         marks &= ~(1U << (bit_length(marks) - 1))) {
      const char *const line = input.data + end + bit_length(marks);
      if (line[-1] == '\n' && starts_node(line))
        return line;
    }
  }
  return NULL;
}

// By halving, as if no other line came among them and none of them came earlier.
static const char *first_node_line(const char *low, const char *last) {
  const char *first = last;
  for (const char *high = last; low < high;) {
    const char *const middle = low + (high - low) / 2;
    const char *const line_end = memchr(middle, '\n', (size_t)(high - middle));
    if (line_end && !starts_node(line_end + 1)) {
      low = line_end + 1;
    } else {
      first = line_end ? line_end + 1 : first;
      high = middle;
    }
  }
  return first;
}

NodesAhead *find_nodes_ahead(Parser *p) {
  Module *const module = p->file->module;
  const char *const last = last_node_line(module->input);
  uint32_t number = 0;
  if (!last || !scan_digits(last + 1, &number))
    return NULL;
  const Str text = str_between(first_node_line(module->input.data, last), last + 1);
  if (number > text.size / SHORTEST_DEFINITION)
    return NULL;
  p->file->self_numbered = number + 1;
  pool_reserve(&module->arena, &module->nodes, number + 1);
  interner_reserve(&module->tables->strings, (uint32_t)(text.size / BYTES_PER_STRING));
  NodesAhead *const ahead = ARENA_NEW(p->arena, NodesAhead, 1);
  ahead->main = p;
  ahead->text = text;
  return ahead;
}

const char *nodes_ahead_start(const NodesAhead *ahead) { return ahead->text.data; }

// Parsing them.

// The first such line that starts after `at`, or else `limit`.
static const char *next_node_line(const char *at, const char *limit) {
  while (at < limit && (at = memchr(at, '\n', (size_t)(limit - at)))) {
    if (starts_node(++at))
      return at;
  }
  return limit;
}

// The node is the last of the pool, and the next token is at `end`.
static void add_to_runs(ChunkParser *chunk, uint32_t number, const char *end) {
  Parsed *const parsed = chunk->parsed;
  const Parser *const p = chunk->p;
  const Pos start = pos_of(p, p->statement);
  const Run *const last = parsed->runs.count ? &ARRAY_LAST(&parsed->runs) : NULL;
  if (!last || last->end != start || last->first_number + last->count != number)
    ARRAY_PUSH(p->arena, &parsed->runs, (Run){start, 0, number, parsed->pool.offsets.count - 1, 0});
  ARRAY_LAST(&parsed->runs).count++;
  ARRAY_LAST(&parsed->runs).end = pos_of(p, end);
  if (UNLIKELY(chunk->findings.list.count))
    findings_absorb(&parsed->findings, &chunk->findings);
}

// Of nodes and nulls, from after the `{`. They go on p->words.
static const char *take_elements(Parser *p, const char *at) {
  p->words.count = 0;
  for (bool more = *at != '}'; more; more = at && (pass(at, ", ") ? at += 2 : NULL)) {
    MdId element = MD_NONE;
    at = *at == 'n' ? pass(at, "null") : take_plain_node(p, at, &element);
    ARRAY_PUSH(p->arena, &p->words, element);
  }
  return pass(at, "}");
}

static bool precedes_node_line(const char *at) { return at && *at == '\n' && starts_node(at + 1); }

// Returns the start of the next definition.
static const char *take_definition(ChunkParser *chunk, const char *at) {
  Parser *const p = chunk->p;
  NodePool *const pool = &chunk->parsed->pool;
  MdId self = MD_NONE;
  NodeKind kind = NODE_TUPLE;
  at = pass(take_plain_node(p, at, &self), " = ");
  const bool distinct = pass(at, "distinct ");
  at = pass(distinct ? at + strlen("distinct ") : at, "!");
  if (pass(at, "{")) {
    at = take_elements(p, at + 1);
    const Node head = {NODE_TUPLE, distinct, 0, pos_of(p, p->statement), p->words.count};
    p->words.count = 0;
    if (!precedes_node_line(at))
      return NULL;
    pool_add(p->arena, pool, &head, p->words.items);
  } else {
    at = at ? take_node_kind(p, at, &kind) : NULL;
    if (!at || kind == NODE_GENERIC || kind == NODE_EXPRESSION || kind == NODE_ARG_LIST || kind == NODE_TUPLE)
      return NULL;
    NodeDraft draft;
    draft_begin(&draft, kind, pos_of(p, p->statement));
    draft.distinct = distinct;
    at = take_fields(p, at, &draft);
    if (!precedes_node_line(at) || p->complained || p->lexer.first_block_comment)
      return NULL;
    pool_add_draft(p->arena, pool, &draft);
  }
  add_to_runs(chunk, md_index(self), at + 1);
  return at + 1;
}

// The same by the grammar. Null if the run cannot go on.
static const char *parse_definition(ChunkParser *chunk) {
  Parser *const p = chunk->p;
  lexer_seek(&p->lexer, p->statement);
  if (!at(p, TOKEN_METADATA_NUMBER))
    return NULL;
  const uint32_t number = md_index(use_node_number(p, (uint32_t)token(p)->number, POS_NONE));
  pass_name_and_equals(p);
  const Node *const node = parse_node_contents(p, pos_of(p, p->statement));
  if (p->complained || p->lexer.first_block_comment)
    return NULL;
  pool_add(p->arena, &chunk->parsed->pool, node, node->words);
  add_to_runs(chunk, number, token(p)->start);
  return token(p)->start;
}

static void parse_definitions(void *context) {
  ChunkParser *const chunk = context;
  Parser *const p = chunk->p;
  for (const char *at = token(p)->start; at && (p->statement = at) < chunk->limit;) {
    at = take_definition(chunk, at);
    at = at ? at : parse_definition(chunk);
  }
}

static ChunkParser *new_chunk_parser(TextFile *file, Arena *arena) {
  ChunkParser *const chunk = ARENA_NEW(arena, ChunkParser, 1);
  chunk->findings = (Findings){.module = file->module, .arena = arena};
  chunk->p = parser_new(file, &chunk->findings, arena);
  chunk->p->mode = MODE_AHEAD;
  chunk->p->plain_nodes = file->self_numbered;
  return chunk;
}

static Parsed *empty_result(const Module *module, Worker *worker) {
  if (!worker->slot->state)
    worker->slot->state = ARENA_NEW(&worker->arena, Parsed, 1);
  Parsed *const parsed = worker->slot->state;
  parsed->findings.module = module;
  parsed->findings.arena = &worker->arena;
  parsed->pool.offsets.count = parsed->pool.words.count = parsed->runs.count = 0;
  return parsed;
}

static void parse_chunk(void *context, Worker *worker, uint32_t item) {
  NodesAhead *const ahead = context;
  if (!worker->state)
    worker->state = new_chunk_parser(ahead->main->file, &worker->arena);
  ChunkParser *const chunk = worker->state;
  Parser *const p = chunk->p;
  const char *const start = ahead->text.data + (size_t)item * CHUNK_SIZE;
  chunk->limit = ahead->text.data + min_u64((item + 1ULL) * CHUNK_SIZE, ahead->text.size);
  chunk->parsed = empty_result(p->module, worker);
  for (const char *at = start - 1;
       !ahead->is_futile && (at = next_node_line(at, chunk->limit)) < chunk->limit;) {
    p->lexer.first_block_comment = 0;
    parser_restart(p, at);
    guard_try(parse_definitions, chunk);
    if (chunk->findings.list.count) // the main parser will come upon these, or upon nothing from here on
      chunk->findings = (Findings){.module = p->module, .arena = p->arena, .work = chunk->findings.work};
    if (token(p)->kind == TOKEN_INVALID)
      ahead->is_futile = true;
    at = token(p)->start > p->statement ? token(p)->start - 1 : p->statement;
  }
}

static void join_chunk(void *context, OutputSlot *slot) {
  Parsed *const all = &((NodesAhead *)context)->parsed;
  Parsed *const chunk = slot->state;
  Arena *const arena = all->findings.arena;
  for (uint32_t i = 0; i < chunk->runs.count; i++)
    chunk->runs.items[i].first_index += all->pool.offsets.count;
  ARRAY_APPEND(arena, &all->runs, chunk->runs.items, chunk->runs.count);
  for (uint32_t i = 0; i < chunk->pool.offsets.count; i++)
    chunk->pool.offsets.items[i] += all->pool.words.count;
  ARRAY_APPEND(arena, &all->pool.offsets, chunk->pool.offsets.items, chunk->pool.offsets.count);
  ARRAY_APPEND(arena, &all->pool.words, chunk->pool.words.items, chunk->pool.words.count);
  findings_absorb(&all->findings, &chunk->findings);
}

// They become those of the module, whose own few nodes move in behind them.
static void hand_over_words(Module *module, U32Array words) {
  const NodePool own = module->nodes;
  module->nodes.words = words;
  for (uint32_t i = 0; i < own.offsets.count; i++) {
    const Node *const node = pool_node(&own, i);
    if (own.offsets.items[i])
      pool_define(&module->arena, &module->nodes, i, node, node->words);
  }
}

void parse_nodes_ahead(NodesAhead *ahead, Job *meanwhile, void *context) {
  Module *const module = ahead->main->file->module;
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  *arena = (Arena){0}; // nothing may lie on the stack
  ahead->parsed.findings = (Findings){.module = module, .arena = arena};
  pool_reserve(arena, &ahead->parsed.pool, 0);
  ARRAY_RESERVE(arena, &ahead->parsed.pool.offsets, ahead->main->file->self_numbered);
  Crew crew;
  crew_open(&crew, module->team);
  crew_meanwhile(&crew, meanwhile, context);
  crew_run_in_order(&crew, (uint32_t)((ahead->text.size - 1) / CHUNK_SIZE + 1), parse_chunk, join_chunk,
                    ahead);
  crew_close(&crew);
  arena_absorb(&module->arena, arena);
  scratch_close(&scratch);
  hand_over_words(module, ahead->parsed.pool.words);
}

// Adopting them.

static bool all_are(const uint32_t *offsets, uint32_t count, bool defined) {
  bool all = true;
  for (uint32_t i = 0; i < count; i++)
    all &= (offsets[i] != 0) == defined;
  return all;
}

// Once a run has been passed over, no other is adopted, since it may lack findings that the first had.
bool adopt_nodes(NodesAhead *ahead) {
  Parser *const p = ahead->main;
  if (ahead->adopted_runs == ahead->parsed.runs.count)
    return false;
  const Run *const run = &ahead->parsed.runs.items[ahead->adopted_runs];
  uint32_t *const offsets = p->module->nodes.offsets.items + run->first_number;
  if (here(p) != run->start || !all_are(offsets, run->count, false))
    return false;
  memcpy(offsets, ahead->parsed.pool.offsets.items + run->first_index, run->count * sizeof *offsets);
  ahead->adopted_runs++;
  ahead->adopted_end = run->end;
  lexer_seek(&p->lexer, p->module->input.data + run->end);
  return true;
}

static void make_symbols_for(Parser *p, uint32_t number) {
  symbol_for_node(p, number);
  const Node *const node = pool_node(&p->module->nodes, number);
  for (uint32_t i = 0; i < node_operand_count(node); i++) {
    const MdId operand = node_operand(node, i);
    if (md_kind(operand) != VALUE_MD_NODE || md_index(operand) >= p->file->self_numbered)
      continue;
    use_node_slowly(p, md_index(operand), node->pos);
    Symbol *const used = symbol_numbered(&p->file->nodes, md_index(operand));
    if (used->state == NAME_USED)
      used->pos = min_u32(used->pos, node->pos);
  }
}

// So that what is not defined can be reported, at its first user.
static void make_symbols(const NodesAhead *ahead) {
  for (uint32_t i = 0; i < ahead->adopted_runs; i++) {
    const Run *const run = &ahead->parsed.runs.items[i];
    for (uint32_t k = 0; k < run->count; k++)
      make_symbols_for(ahead->main, run->first_number + k);
  }
}

void finish_nodes_ahead(NodesAhead *ahead, bool is_at_end) {
  Parser *const p = ahead->main;
  TextFile *const file = p->file;
  Findings *const findings = &ahead->parsed.findings;
  while (findings->list.count && ARRAY_LAST(&findings->list).site.pos >= ahead->adopted_end)
    findings->list.count--;
  findings_absorb(p->findings, findings);
  const U32Array *const offsets = &ahead->parsed.pool.offsets;
  arena_release(&file->module->arena, offsets->items, offsets->capacity * sizeof(uint32_t));
  if (!is_at_end || !all_are(p->module->nodes.offsets.items, file->self_numbered, true)) {
    make_symbols(ahead);
    return;
  }
  file->plain_nodes = p->plain_nodes = file->self_numbered;
  for (uint32_t i = 0; i < file->nodes.symbols.count; i++) {
    Symbol *const symbol = &file->nodes.symbols.items[i];
    if (md_index((MdId)symbol->id) < file->plain_nodes)
      symbol->state = NAME_DEFINED;
  }
}
