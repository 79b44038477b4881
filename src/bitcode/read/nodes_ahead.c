// The nodes of the module's metadata block are much of a file with debug info. Where the block has an index
// of its records, they are decoded in chunks on several threads, on the guess that all from the first node on
// are nodes. If anything is not plainly right, all of it is undone and left to the usual way.
#include "bitcode/read/decoder.h"

enum {
  CHUNK_RECORDS = 2048,
  MOST_ABBREV_FIELDS = 4096, // each thread has a copy
};

typedef struct DecodeAhead {
  Decoder *main;
  const RecordIndex *index;
  uint64_t start;        // of the first node's record
  U64Array chunk_starts; // and the end of the last
  uint64_t after_index;
  uint32_t count;
  uint32_t next_node;
  ModuleTables tables; // with the numbers of all the nodes
} DecodeAhead;

// One that reads the same block, and keeps its findings to itself.
static Decoder *new_decoder(const DecodeAhead *ahead, Arena *arena) {
  const Findings findings = {.module = ahead->main->module, .arena = arena};
  Decoder *const d = ARENA_NEW(arena, Decoder, 1);
  decoder_begin(d, &ahead->tables, arena_copy(arena, &findings, sizeof findings), arena);
  bits_join(&d->in, &ahead->main->in);
  d->pool_arena = arena;
  d->is_ahead = true;
  return d;
}

// Each entry is a record's distance from the one before.
static void read_index(DecodeAhead *ahead, Arena *arena) {
  Decoder *const d = new_decoder(ahead, arena);
  const RecordIndex *const index = ahead->index;
  const uint32_t passed = ahead->main->metadata_count - index->first_number;
  if (!bits_seek(&d->in, index->end) || bits_next(&d->in) != ENTRY_RECORD ||
      d->in.code != METADATA_CODE_INDEX || fields_left(d) <= passed ||
      d->in.own.abbrevs.count != ahead->main->in.own.abbrevs.count)
    guard_fail();
  ahead->count = fields_left(d) - passed;
  ahead->after_index = d->in.frame.at;
  uint64_t at = index->start;
  for (uint32_t i = 0; i < passed + ahead->count; i++) {
    at += d->in.next[i];
    if (i >= passed && (i - passed) % CHUNK_RECORDS == 0)
      ARRAY_PUSH(ahead->main->arena, &ahead->chunk_starts, at);
  }
  ARRAY_PUSH(ahead->main->arena, &ahead->chunk_starts, index->end);
  if (ahead->chunk_starts.items[0] != ahead->start ||
      ahead->count > (index->end - ahead->start) / WIDTH_TOP_LEVEL_ABBREV)
    guard_fail();
}

static void number_nodes(DecodeAhead *ahead) {
  Decoder *const d = ahead->main;
  ahead->next_node = pool_reserve(d->pool_arena, d->pool, ahead->count);
  ARRAY_RESERVE(d->arena, &d->metadata, ahead->count);
  for (uint32_t i = 0; i < ahead->count; i++)
    d->metadata.items[d->metadata.count++] = md_make(VALUE_MD_NODE, ahead->next_node + i);
  ahead->tables.metadata = d->metadata;
}

static void decode_chunk(void *context, Worker *worker, uint32_t item) {
  const DecodeAhead *const ahead = context;
  if (!worker->state)
    worker->state = new_decoder(ahead, &worker->arena);
  if (!worker->slot->state)
    worker->slot->state = ARENA_NEW(&worker->arena, NodePool, 1);
  Decoder *const d = worker->state;
  d->pool = worker->slot->state;
  d->pool->offsets.count = d->pool->words.count = 0;
  bool is_plain = bits_seek(&d->in, ahead->chunk_starts.items[item]);
  for (uint32_t left = min_u32(CHUNK_RECORDS, ahead->count - item * CHUNK_RECORDS); left && is_plain; left--)
    is_plain = bits_next(&d->in) == ENTRY_RECORD && decode_node(d);
  if (!is_plain || d->in.frame.at != ahead->chunk_starts.items[item + 1] || d->old_debug_info ||
      d->in.own.abbrevs.count != ahead->main->in.own.abbrevs.count)
    guard_fail();
}

static void adopt_chunk(void *context, OutputSlot *slot) {
  DecodeAhead *const ahead = context;
  Decoder *const d = ahead->main;
  const NodePool *const chunk = slot->state;
  const uint32_t base = d->pool->words.count;
  ARRAY_APPEND(d->pool_arena, &d->pool->words, chunk->words.items, chunk->words.count);
  for (uint32_t i = 0; i < chunk->offsets.count; i++, ahead->next_node++) {
    d->pool->offsets.items[ahead->next_node] = base + chunk->offsets.items[i];
    remember_if_location(d, ahead->next_node);
  }
}

static void decode_chunks(void *context) {
  DecodeAhead *const ahead = context;
  Scratch scratch;
  read_index(ahead, scratch_open(&scratch));
  scratch_close(&scratch);
  number_nodes(ahead);
  Crew crew;
  crew_open(&crew, ahead->main->module->team);
  crew_run_in_order(&crew, ahead->chunk_starts.count - 1, decode_chunk, adopt_chunk, ahead);
  for (uint32_t i = 0; i < crew.size; i++) {
    if (crew.workers[i].state)
      findings_absorb(ahead->main->in.findings, ((Decoder *)crew.workers[i].state)->in.findings);
  }
  crew_close(&crew);
}

bool decode_nodes_ahead(Decoder *d, const RecordIndex *index, uint64_t start) {
  DecodeAhead ahead = {.main = d, .index = index, .start = start, .tables = *d->tables};
  if (d->in.own.fields.count > MOST_ABBREV_FIELDS)
    return false;
  const Outcome outcome = guard_run(decode_chunks, &ahead); // a wrong index may also lead past a limit
  if (outcome.kind == OUTCOME_NO_MEMORY)
    guard_no_memory();
  if (outcome.kind == OUTCOME_DONE) {
    d->metadata_count = d->metadata.count;
    return bits_seek(&d->in, ahead.after_index);
  }
  d->pool->offsets.count = d->pool->words.count = 0;
  d->metadata.count = d->metadata_count;
  hash_index_clear(&d->locations);
  return false;
}
