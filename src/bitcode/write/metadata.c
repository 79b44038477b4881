// Writes the module's metadata block, and the kinds of attachment. The block has an index of its records,
// which lets ThinLTO load only the nodes that an imported function needs.
#include "bitcode/write/encoder.h"

// A fixed kind keeps the number that LLVM gives it.
static uint32_t kind_number(const Encoder *encoder, StrId kind) {
  if (kind && kind <= encoder->fixed_kind_count)
    return kind - 1;
  return encoder->fixed_kind_count + id_table_place(&encoder->enumerator->attachment_kinds, kind) - 1;
}

void encode_attachment_kinds(Encoder *encoder) {
  const U32Array *const kinds = &encoder->enumerator->attachment_kinds.ids;
  const OpenBlock block = enter_block(&encoder->out, BLOCK_ATTACHMENT_KINDS, PLAIN_BLOCK_WIDTH);
  for (uint32_t i = 0; i < kinds->count; i++) {
    const StrId kind = (StrId)kinds->items[i];
    add_field(&encoder->out, kind_number(encoder, kind));
    emit_text_record(&encoder->out, METADATA_CODE_KIND, module_string(encoder->module, kind));
  }
  leave_block(&encoder->out, block);
}

void add_attachments(Encoder *encoder, Attachments attachments) {
  for (uint32_t i = 0; i < attachments.count; i++) {
    add_field(&encoder->out, kind_number(encoder, attachments.items[i].kind));
    add_metadata(encoder, attachments.items[i].node);
  }
}

enum { PIECE_BYTES = 64 << 10, CHUNK_RECORDS = 4096 };

// One blob holds the sizes of all the strings, and then their bytes.
static void begin_strings(Encoder *encoder, const MdIdArray *strings) {
  BitWriter *const out = &encoder->out;
  BitWriter sizes = {.arena = out->arena};
  for (uint32_t i = 0; i < strings->count; i++)
    emit_vbr(&sizes, md_text(encoder->module, strings->items[i]).size, WIDTH_FIELD);
  emit_padding(&sizes);
  begin_record_as(out, ABBREV_STRINGS);
  emit_vbr(out, strings->count, WIDTH_FIELD);
  emit_vbr(out, bytes_written(&sizes), WIDTH_FIELD);
  emit_blob_size(out, bytes_written(&sizes) + encoder->enumerator->string_bytes);
  emit_stream(out, &sizes);
}

OpenBlock begin_module_metadata(Encoder *encoder) {
  const OpenBlock block = enter_block(&encoder->out, BLOCK_METADATA, METADATA_BLOCK_WIDTH);
  if (encoder->enumerator->strings.count)
    begin_strings(encoder, &encoder->enumerator->strings);
  return block;
}

uint64_t metadata_strings_size(const Enumerator *enumerator) {
  return round_up(enumerator->string_bytes, WORD_BYTES);
}

void send_metadata_strings(const Enumerator *enumerator, const Sink *sink) {
  Scratch scratch;
  Buffer piece = {.arena = scratch_open(&scratch)};
  for (uint32_t i = 0; i < enumerator->strings.count; i++) {
    put_str(&piece, md_text(enumerator->module, enumerator->strings.items[i]));
    if (piece.size >= PIECE_BYTES) {
      sink_write(sink, buffer_str(&piece));
      piece.size = 0;
    }
  }
  for (uint64_t total = enumerator->string_bytes; total % WORD_BYTES; total++)
    put_char(&piece, 0);
  sink_write(sink, buffer_str(&piece));
  scratch_close(&scratch);
}

// Nodes are written in another order than they lie in memory. First its offset is fetched, later the node.
static inline void fetch_ahead(const NodePool *pool, const MdIdArray *metadata, uint32_t index) {
  enum { NODE_DISTANCE = 8, OFFSET_DISTANCE = 16 };
  if (index + OFFSET_DISTANCE >= metadata->count || !md_is_node(metadata->items[index]))
    return;
  __builtin_prefetch(pool->offsets.items + md_index(metadata->items[index + OFFSET_DISTANCE]));
  __builtin_prefetch(pool_node(pool, md_index(metadata->items[index + NODE_DISTANCE])));
}

// Some of the records, and their sizes for the index. They are made apart, and joined in order.
typedef struct RecordChunk {
  Encoder encoder;
  BitWriter sizes;
} RecordChunk;

typedef struct Joining {
  Encoder pattern;
  BitWriter *records;
  BitWriter sizes;
} Joining;

static RecordChunk *empty_chunk(const Joining *joining, Worker *worker) {
  if (!worker->slot->state) {
    RecordChunk *const chunk = worker->slot->state = ARENA_NEW(&worker->arena, RecordChunk, 1);
    chunk->encoder = joining->pattern;
    chunk->encoder.out.arena = chunk->sizes.arena = &worker->arena;
  }
  RecordChunk *const chunk = worker->slot->state;
  bit_writer_clear(&chunk->encoder.out);
  bit_writer_clear(&chunk->sizes);
  return chunk;
}

// The index gives each record's distance from the one before, so the size of the last is left out.
static void encode_chunk(void *context, Worker *worker, uint32_t item) {
  RecordChunk *const chunk = empty_chunk(context, worker);
  Encoder *const encoder = &chunk->encoder;
  const MdIdArray *const metadata = &encoder->enumerator->metadata;
  const uint32_t end = min_u32((item + 1) * CHUNK_RECORDS, metadata->count);
  for (uint32_t i = item * CHUNK_RECORDS; i < end; i++) {
    fetch_ahead(&encoder->module->nodes, metadata, i);
    const uint64_t start = bits_written(&encoder->out);
    encode_metadata(encoder, metadata->items[i]);
    if (i + 1 < metadata->count)
      emit_vbr(&chunk->sizes, bits_written(&encoder->out) - start, INDEX_ENTRY_WIDTH);
  }
}

static void join_chunk(void *context, OutputSlot *slot) {
  Joining *const joining = context;
  const RecordChunk *const chunk = slot->state;
  emit_stream(joining->records, &chunk->encoder.out);
  emit_stream(&joining->sizes, &chunk->sizes);
}

static void encode_indexed_records(Encoder *encoder, Crew *crew) {
  BitWriter *const out = &encoder->out;
  const uint32_t count = encoder->enumerator->metadata.count;
  Joining joining = {.pattern = *encoder, .records = out, .sizes.arena = out->arena};
  add_field(out, 0);
  add_field(out, 0);
  end_record_as(out, ABBREV_INDEX_OFFSET);
  const uint64_t start = bits_written(out);
  crew_run_in_order(crew, (count - 1) / CHUNK_RECORDS + 1, encode_chunk, join_chunk, &joining);
  const uint64_t index_offset = bits_written(out) - start;
  patch_word(out, start - 64, (uint32_t)index_offset);
  patch_word(out, start - 32, (uint32_t)(index_offset >> 32));
  begin_record_as(out, ABBREV_INDEX);
  emit_vbr(out, count, WIDTH_FIELD);
  emit_vbr(out, 0, INDEX_ENTRY_WIDTH);
  emit_stream(out, &joining.sizes);
}

static void encode_named_metadata(Encoder *encoder, const NamedMetadata *named) {
  emit_text_record(&encoder->out, METADATA_CODE_NAME, module_string(encoder->module, named->name));
  for (uint32_t i = 0; i < named->nodes.count; i++)
    add_metadata(encoder, named->nodes.items[i]);
  end_record(&encoder->out, METADATA_CODE_NAMED);
}

static void encode_global_attachments(Encoder *encoder, GlobalId id) {
  const Global *const global = global_at(encoder->module, id);
  if (global->flags & GLOBAL_HAS_BODY || !global->attachments.count)
    return;
  add_absolute(encoder, global_value(id));
  add_attachments(encoder, global_attachments(global));
  end_record(&encoder->out, METADATA_CODE_GLOBAL_ATTACHMENT);
}

void encode_module_metadata(Encoder *encoder, Crew *crew) {
  if (encoder->enumerator->metadata.count)
    encode_indexed_records(encoder, crew);
  for (uint32_t i = 0; i < encoder->module->named_metadata.count; i++)
    encode_named_metadata(encoder, &encoder->module->named_metadata.items[i]);
  for (uint32_t i = 0; i < encoder->enumerator->globals.count; i++)
    encode_global_attachments(encoder, encoder->enumerator->globals.items[i]);
}
