// Writes a file of bitcode. Once all is numbered, its parts are made apart and in parallel: the head of the
// module, its metadata, and the batches of bodies. A short tail follows them.
#include "bitcode/writer.h"

#include "bitcode/write/encoder.h"
#include "bitcode/write/summary.h"
#include "bitcode/write/wrapper.h"
#include "ir/layout.h"
#include "support/digest.h"

enum { IDENTIFICATION_BLOCK_WIDTH = 5 };

typedef struct FileWriter {
  Enumerator enumerator;
  StringTable strings;
  _Atomic uint64_t wide_bytes;
  Encoder pattern; // what each encoder starts as
  Encoder head;
  Encoder metadata_part; // from after the strings of the metadata, up to the bodies
  Encoder tail;
  uint64_t bodies_start;
  OpenBlock module_block;
  OpenBlock metadata_block;
  uint64_t names_offset_bit; // where the head says at which word the names block is
} FileWriter;

static bool has_metadata(const Enumerator *enumerator) {
  return module_metadata_count(enumerator) || enumerator->module->named_metadata.count;
}

static Encoder new_encoder(const FileWriter *writer, Arena *arena, uint32_t abbrev_width) {
  Encoder encoder = writer->pattern;
  encoder.out.arena = arena;
  encoder.out.abbrev_width = abbrev_width;
  return encoder;
}

static void encode_identification(BitWriter *out, Release release) {
  Buffer producer = {.arena = out->arena};
  put_text(&producer, "irkit for LLVM ");
  put_unsigned(&producer, release);
  const OpenBlock block = enter_block(out, BLOCK_IDENTIFICATION, IDENTIFICATION_BLOCK_WIDTH);
  emit_text_record(out, IDENTIFICATION_CODE_PRODUCER, buffer_str(&producer));
  emit_number_record(out, IDENTIFICATION_CODE_EPOCH, BITCODE_EPOCH);
  leave_block(out, block);
}

static OpenBlock begin_module_block(Encoder *encoder) {
  emit_bytes(&encoder->out, BITCODE_MAGIC);
  encode_identification(&encoder->out, encoder->module->release);
  const OpenBlock block = enter_block(&encoder->out, BLOCK_MODULE, PLAIN_BLOCK_WIDTH);
  emit_number_record(&encoder->out, MODULE_CODE_VERSION, VERSION_STRING_TABLE);
  return block;
}

static void encode_head(FileWriter *writer, Arena *arena) {
  const Enumerator *const enumerator = &writer->enumerator;
  Encoder head = new_encoder(writer, arena, WIDTH_TOP_LEVEL_ABBREV);
  writer->strings.bytes.arena = arena;
  writer->module_block = begin_module_block(&head);
  encode_block_info(&head);
  encode_types(&head);
  encode_attributes(&head);
  encode_globals(&head);
  emit_abbrev(&head.out, &abbrevs[ABBREV_NAMES_OFFSET]);
  begin_record_as(&head.out, ABBREV_NAMES_OFFSET);
  writer->names_offset_bit = bits_written(&head.out);
  emit_bits(&head.out, 0, 8 * WORD_BYTES);
  encode_constants(&head, enumerator->constants.items, enumerator->constants.count);
  encode_attachment_kinds(&head);
  if (has_metadata(enumerator))
    writer->metadata_block = begin_module_metadata(&head);
  writer->head = head;
}

// It ends with a block, so the bodies start on a word.
static void encode_metadata_part(FileWriter *writer, Crew *crew) {
  const Enumerator *const enumerator = &writer->enumerator;
  const uint64_t start = bytes_written(&writer->head.out) + metadata_strings_size(enumerator);
  Encoder *const metadata_part = &writer->metadata_part;
  *metadata_part = new_encoder(writer, enumerator->arena, writer->head.out.abbrev_width);
  if (has_metadata(enumerator)) {
    encode_module_metadata(metadata_part, crew);
    emit_block_end(&metadata_part->out, writer->metadata_block);
    patch_block_size(&writer->head.out, writer->metadata_block,
                     start + bytes_written(&metadata_part->out) - writer->metadata_block.start);
  }
  if (enumerator->bundle_tags.ids.count) {
    const OpenBlock block = enter_block(&metadata_part->out, BLOCK_BUNDLE_TAGS, PLAIN_BLOCK_WIDTH);
    encode_strings_of(metadata_part, BUNDLE_CODE_TAG, &enumerator->bundle_tags);
    leave_block(&metadata_part->out, block);
  }
  if (enumerator->sync_scopes.ids.count) {
    const OpenBlock block = enter_block(&metadata_part->out, BLOCK_SYNC_SCOPES, PLAIN_BLOCK_WIDTH);
    emit_text_record(&metadata_part->out, SYNC_SCOPE_CODE_NAME,
                     module_string(metadata_part->module, STR_SINGLETHREAD));
    emit_text_record(&metadata_part->out, SYNC_SCOPE_CODE_NAME, STR(""));
    encode_strings_of(metadata_part, SYNC_SCOPE_CODE_NAME, &enumerator->sync_scopes);
    leave_block(&metadata_part->out, block);
  }
  writer->bodies_start = start + bytes_written(&metadata_part->out);
}

// A body renumbers the constants that it repeats, so each worker has a table of its own for them.
static Encoder *body_encoder(const FileWriter *writer, Worker *worker) {
  if (!worker->state) {
    Encoder *const encoder = worker->state = ARENA_NEW(&worker->arena, Encoder, 1);
    *encoder = new_encoder(writer, &worker->arena, PLAIN_BLOCK_WIDTH);
    uint32_t **const constants = &encoder->numbers.by_kind[VALUE_CONSTANT];
    *constants = arena_copy(&worker->arena, *constants, constant_count(encoder->module) * sizeof(uint32_t));
  }
  return worker->state;
}

static void encode_batch(Encoder *encoder, Batch *batch) {
  static const ValueId no_locals[1];
  const ValueId *const locals = batch->locals.count ? batch->locals.items : no_locals;
  for (uint32_t i = 0; i < batch->count; i++) {
    batch->plans[i].offset = bytes_written(&encoder->out);
    encode_body(encoder, &batch->plans[i], locals + batch->plans[i].first_local);
  }
  const Str bytes = bit_writer_str(&encoder->out);
  batch->bytes = (Str){arena_copy(encoder->out.arena, bytes.data, bytes.size), bytes.size};
  bit_writer_clear(&encoder->out);
}

static void encode_part(void *context, Worker *worker, uint32_t item) {
  FileWriter *const writer = context;
  if (item == 0)
    encode_head(writer, &worker->arena);
  else
    encode_batch(body_encoder(writer, worker), &writer->enumerator.batches.items[item - 1]);
}

// The head, which is item 0, looks at all bodies. The summary comes later, and needs the GUIDs that they
// state.
static void drop_encoded_bodies(void *context, uint32_t item) {
  const Enumerator *const enumerator = &((const FileWriter *)context)->enumerator;
  const Batch *const batch = item ? &enumerator->batches.items[item - 1] : &(Batch){0};
  for (uint32_t i = 0; i < batch->count; i++) {
    Global *const function = global_at(enumerator->module, batch->plans[i].function);
    if (!attachment_of_kind(global_attachments(function), STR_MD_GUID))
      global_drop_body(function);
  }
}

// Says at which word each body is, so that a reader can load them on demand. Returns where the bodies end.
static uint64_t encode_body_offsets(FileWriter *writer) {
  Encoder *const tail = &writer->tail;
  uint64_t offset = writer->bodies_start;
  const OpenBlock block = enter_block(&tail->out, BLOCK_VALUE_NAMES, NAMES_BLOCK_WIDTH);
  for (uint32_t i = 0; i < writer->enumerator.batches.count; i++) {
    const Batch *const batch = &writer->enumerator.batches.items[i];
    for (uint32_t j = 0; j < batch->count; j++) {
      add_absolute(tail, global_value(batch->plans[j].function));
      add_field(&tail->out, (offset + batch->plans[j].offset) / WORD_BYTES);
      end_record_as(&tail->out, ABBREV_FUNCTION_OFFSET);
    }
    offset += batch->bytes.size;
  }
  leave_block(&tail->out, block);
  return offset;
}

static void send_from(const FileWriter *writer, size_t start, const Sink *sink) {
  sink_write(sink, str_after(bit_writer_str(&writer->head.out), start));
  send_metadata_strings(&writer->enumerator, sink);
  sink_write(sink, bit_writer_str(&writer->metadata_part.out));
  for (uint32_t i = 0; i < writer->enumerator.batches.count; i++)
    sink_write(sink, writer->enumerator.batches.items[i].bytes);
  sink_write(sink, bit_writer_str(&writer->tail.out));
}

static bool add_to_digest(void *digest, const void *data, size_t size) {
  digest_add(digest, (Str){data, size});
  return true;
}

// Covers the names of the globals, and the module block so far.
static void encode_hash(FileWriter *writer) {
  Digest sha1 = sha1_begin();
  digest_add(&sha1, buffer_str(&writer->strings.bytes));
  send_from(writer, writer->module_block.start, &(Sink){add_to_digest, &sha1});
  digest_finish(&sha1);
  for (size_t i = 0; i < COUNT_OF(sha1.state); i++)
    add_field(&writer->tail.out, sha1.state[i]);
  end_record(&writer->tail.out, MODULE_CODE_HASH);
}

// Like llvm-as, this forgets the hash that text gives: the text may have been edited, and caches go by the
// hash.
static bool keeps_given_hash(const Module *module) {
  const Summary *const summary = module->summary;
  return summary && module->origin.format == FORMAT_BITCODE && summary->modules.items[0].hash.count;
}

static void encode_given_hash(BitWriter *out, const U64Array *hash) {
  ARRAY_APPEND(out->arena, &out->fields, hash->items, hash->count);
  end_record(out, MODULE_CODE_HASH);
}

static void encode_string_table(BitWriter *out, Str strings) {
  const OpenBlock block = enter_block(out, BLOCK_STRING_TABLE, PLAIN_BLOCK_WIDTH);
  emit_abbrev(out, &abbrevs[ABBREV_STRING_TABLE]);
  begin_record_as(out, ABBREV_STRING_TABLE);
  emit_blob_size(out, strings.size);
  emit_bytes(out, strings);
  emit_padding(out);
  leave_block(out, block);
}

// Returns the size of the whole stream.
static uint64_t encode_tail(FileWriter *writer, const BitcodeWriteOptions *options) {
  writer->tail = new_encoder(writer, writer->enumerator.arena, PLAIN_BLOCK_WIDTH);
  BitWriter *const out = &writer->tail.out;
  const uint64_t start = encode_body_offsets(writer);
  patch_word(&writer->head.out, writer->names_offset_bit, (uint32_t)(start / WORD_BYTES));
  if (writer->tail.module->summary)
    encode_summary(&writer->tail);
  const bool has_hash = keeps_given_hash(writer->tail.module);
  if (options->module_hash || (has_hash && options->is_changed))
    encode_hash(writer);
  else if (has_hash)
    encode_given_hash(out, &writer->tail.module->summary->modules.items[0].hash);
  emit_block_end(out, writer->module_block);
  patch_block_size(&writer->head.out, writer->module_block,
                   start + bytes_written(out) - writer->module_block.start);
  encode_string_table(out, buffer_str(&writer->strings.bytes));
  return start + bytes_written(out);
}

static void prepare_encoders(FileWriter *writer) {
  const Enumerator *const enumerator = &writer->enumerator;
  const Module *const module = enumerator->module;
  const uint32_t metadata_count = module_metadata_count(enumerator) + enumerator->most_local_metadata;
  const uint32_t metadata_bits = bit_length(metadata_count | 1);
  Layout layout;
  layout_init(&layout, module, enumerator->arena);
  writer->pattern = (Encoder){
      .out.named_widths = {bit_length(enumerator->types.count | 1), metadata_bits},
      .numbers = enumerator->numbers,
      .type_numbers = enumerator->type_numbers,
      .wide_bytes = &writer->wide_bytes,
      .module = module,
      .enumerator = enumerator,
      .node_layouts =
          metadata_count ? lay_out_nodes(enumerator->arena, module->release, metadata_bits) : NULL,
      .strings = &writer->strings,
      .alloca_space = layout.alloca_space,
      .fixed_kind_count = fixed_attachment_kind_count(module->release),
  };
}

static void send_parts(const FileWriter *writer, uint64_t size, const Sink *sink) {
  const Str triple = writer->enumerator.module->triple;
  if (triple_needs_wrapper(triple))
    write_wrapper_head(sink, triple, size);
  send_from(writer, 0, sink);
  if (triple_needs_wrapper(triple))
    write_wrapper_padding(sink, size);
}

static void write_combined_index(const Module *module, Arena *arena, const Sink *sink) {
  StringTable strings = {.bytes.arena = arena};
  const Enumerator nothing = {.module = module};
  Encoder encoder = {.out = {.arena = arena, .abbrev_width = WIDTH_TOP_LEVEL_ABBREV},
                     .module = module,
                     .enumerator = &nothing,
                     .strings = &strings};
  const OpenBlock block = begin_module_block(&encoder);
  encode_summary(&encoder);
  leave_block(&encoder.out, block);
  encode_string_table(&encoder.out, buffer_str(&strings.bytes));
  sink_write(sink, bit_writer_str(&encoder.out));
}

static void write_whole_module(const Module *module, const BitcodeWriteOptions *options, Arena *arena,
                               const Sink *sink) {
  Crew crew;
  crew_open(&crew, module->team);
  FileWriter writer = {0};
  enumerate_module(&writer.enumerator, module, arena, &crew);
  prepare_encoders(&writer);
  const uint32_t part_count = 1 + writer.enumerator.batches.count;
  if (options->drops_bodies)
    crew_run_and_follow(&crew, part_count, encode_part, drop_encoded_bodies, &writer);
  else
    crew_run(&crew, part_count, encode_part, &writer);
  encode_metadata_part(&writer, &crew);
  send_parts(&writer, encode_tail(&writer, options), sink);
  crew_close(&crew);
}

void bitcode_write(const Module *module, const BitcodeWriteOptions *options, const Sink *sink) {
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  if (module->summary && module->summary->is_combined)
    write_combined_index(module, arena, sink);
  else
    write_whole_module(module, options, arena, sink);
  scratch_close(&scratch);
}
