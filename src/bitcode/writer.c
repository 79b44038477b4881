// Writes a file of bitcode. Once all is numbered, its parts are made apart and in parallel: the head of the
// module, its metadata, and the batches of bodies. A short tail follows them.
#include "bitcode/writer.h"

#include "bitcode/encoder.h"
#include "bitcode/wrapper.h"
#include "bitcode/write_summary.h"
#include "ir/layout.h"
#include "support/digest.h"

enum { WORD_BYTES = 4, IDENTIFICATION_BLOCK_WIDTH = 5 };

typedef struct Writing {
  Numbering numbering;
  StringTable strings;
  Encoder pattern; // what each encoder starts as
  Encoder head;
  Encoder neck; // from after the strings of the metadata, up to the bodies
  Encoder tail;
  uint64_t bodies_start;
  OpenBlock module_block;
  OpenBlock metadata_block;
  uint64_t names_offset_bit; // where the head says at which word the names block is
} Writing;

static bool has_metadata(const Numbering *numbering) {
  return module_metadata_count(numbering) || numbering->module->named_metadata.count;
}

static Encoder new_encoder(const Writing *writing, Arena *arena, uint32_t abbrev_width) {
  Encoder encoder = writing->pattern;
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

static void encode_head(Writing *writing, Arena *arena) {
  const Numbering *const numbering = &writing->numbering;
  Encoder head = new_encoder(writing, arena, WIDTH_TOP_LEVEL_ABBREV);
  writing->strings.bytes.arena = arena;
  writing->module_block = begin_module_block(&head);
  encode_block_info(&head);
  encode_types(&head);
  encode_attributes(&head);
  encode_globals(&head);
  define_shape(&head.out, &record_shapes[SHAPE_NAMES_OFFSET]);
  begin_record_as(&head.out, SHAPE_NAMES_OFFSET);
  writing->names_offset_bit = bits_written(&head.out);
  emit_bits(&head.out, 0, 8 * WORD_BYTES);
  encode_constants(&head, numbering->constants.items, numbering->constants.count);
  encode_attachment_kinds(&head);
  if (has_metadata(numbering))
    writing->metadata_block = begin_module_metadata(&head);
  writing->head = head;
}

static void encode_strings_of(Encoder *encoder, uint32_t code, const Roster *roster) {
  for (uint32_t i = 0; i < roster->ids.count; i++)
    emit_text_record(&encoder->out, code, module_string(encoder->module, (StrId)roster->ids.items[i]));
}

// It ends with a block, so the bodies start on a word.
static void encode_neck(Writing *writing, Crew *crew) {
  const Numbering *const numbering = &writing->numbering;
  const uint64_t start = bytes_written(&writing->head.out) + metadata_strings_size(numbering);
  Encoder *const neck = &writing->neck;
  *neck = new_encoder(writing, numbering->arena, writing->head.out.abbrev_width);
  if (has_metadata(numbering)) {
    encode_module_metadata(neck, crew);
    emit_block_end(&neck->out, writing->metadata_block);
    patch_block_size(&writing->head.out, writing->metadata_block,
                     start + bytes_written(&neck->out) - writing->metadata_block.start);
  }
  if (numbering->bundle_tags.ids.count) {
    const OpenBlock block = enter_block(&neck->out, BLOCK_BUNDLE_TAGS, PLAIN_BLOCK_WIDTH);
    encode_strings_of(neck, BUNDLE_CODE_TAG, &numbering->bundle_tags);
    leave_block(&neck->out, block);
  }
  if (numbering->sync_scopes.ids.count) {
    const OpenBlock block = enter_block(&neck->out, BLOCK_SYNC_SCOPES, PLAIN_BLOCK_WIDTH);
    emit_text_record(&neck->out, SYNC_SCOPE_CODE_NAME, module_string(neck->module, STR_SINGLETHREAD));
    emit_text_record(&neck->out, SYNC_SCOPE_CODE_NAME, STR(""));
    encode_strings_of(neck, SYNC_SCOPE_CODE_NAME, &numbering->sync_scopes);
    leave_block(&neck->out, block);
  }
  writing->bodies_start = start + bytes_written(&neck->out);
}

// A body renumbers the constants that it repeats, so each worker has a table of its own for them.
static Encoder *body_encoder(const Writing *writing, Worker *worker) {
  if (!worker->state) {
    Encoder *const encoder = worker->state = ARENA_NEW(&worker->arena, Encoder, 1);
    *encoder = new_encoder(writing, &worker->arena, PLAIN_BLOCK_WIDTH);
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
  Writing *const writing = context;
  if (item == 0)
    encode_head(writing, &worker->arena);
  else
    encode_batch(body_encoder(writing, worker), &writing->numbering.batches.items[item - 1]);
}

// Says at which word each body is, so that a reader can load them on demand. Returns where the bodies end.
static uint64_t encode_body_offsets(Writing *writing) {
  Encoder *const tail = &writing->tail;
  uint64_t offset = writing->bodies_start;
  const OpenBlock block = enter_block(&tail->out, BLOCK_VALUE_NAMES, NAMES_BLOCK_WIDTH);
  for (uint32_t i = 0; i < writing->numbering.batches.count; i++) {
    const Batch *const batch = &writing->numbering.batches.items[i];
    for (uint32_t j = 0; j < batch->count; j++) {
      add_absolute(tail, global_value(batch->plans[j].body->function));
      add_field(&tail->out, (offset + batch->plans[j].offset) / WORD_BYTES);
      end_record_as(&tail->out, SHAPE_FUNCTION_OFFSET);
    }
    offset += batch->bytes.size;
  }
  leave_block(&tail->out, block);
  return offset;
}

static void send_from(const Writing *writing, size_t start, const Sink *sink) {
  sink_write(sink, str_after(bit_writer_str(&writing->head.out), start));
  send_metadata_strings(&writing->numbering, sink);
  sink_write(sink, bit_writer_str(&writing->neck.out));
  for (uint32_t i = 0; i < writing->numbering.batches.count; i++)
    sink_write(sink, writing->numbering.batches.items[i].bytes);
  sink_write(sink, bit_writer_str(&writing->tail.out));
}

static bool add_to_digest(void *digest, const void *data, size_t size) {
  digest_add(digest, (Str){data, size});
  return true;
}

// Covers the names of the globals, and the module block so far.
static void encode_hash(Writing *writing) {
  Digest sha1 = sha1_begin();
  digest_add(&sha1, buffer_str(&writing->strings.bytes));
  send_from(writing, writing->module_block.start, &(Sink){add_to_digest, &sha1});
  digest_finish(&sha1);
  for (size_t i = 0; i < COUNT_OF(sha1.state); i++)
    add_field(&writing->tail.out, sha1.state[i]);
  end_record(&writing->tail.out, MODULE_CODE_HASH);
}

// Like llvm-as, this forgets the hash that text gives: the text may have been edited, and caches go by the
// hash.
static bool keeps_given_hash(const Module *module) {
  const Summary *const summary = module->summary;
  return summary && module->format == FORMAT_BITCODE && summary->modules.items[0].hash.count;
}

static void encode_given_hash(BitWriter *out, const U64Array *hash) {
  ARRAY_APPEND(out->arena, &out->fields, hash->items, hash->count);
  end_record(out, MODULE_CODE_HASH);
}

static void encode_string_table(BitWriter *out, Str strings) {
  const OpenBlock block = enter_block(out, BLOCK_STRING_TABLE, PLAIN_BLOCK_WIDTH);
  define_shape(out, &record_shapes[SHAPE_STRING_TABLE]);
  begin_record_as(out, SHAPE_STRING_TABLE);
  emit_blob_size(out, strings.size);
  emit_bytes(out, strings);
  emit_padding(out);
  leave_block(out, block);
}

// Returns the size of the whole stream.
static uint64_t encode_tail(Writing *writing, const BitcodeWriteOptions *options) {
  writing->tail = new_encoder(writing, writing->numbering.arena, PLAIN_BLOCK_WIDTH);
  BitWriter *const out = &writing->tail.out;
  const uint64_t start = encode_body_offsets(writing);
  patch_word(&writing->head.out, writing->names_offset_bit, (uint32_t)(start / WORD_BYTES));
  if (writing->tail.module->summary)
    encode_summary(&writing->tail);
  if (options->module_hash)
    encode_hash(writing);
  else if (keeps_given_hash(writing->tail.module))
    encode_given_hash(out, &writing->tail.module->summary->modules.items[0].hash);
  emit_block_end(out, writing->module_block);
  patch_block_size(&writing->head.out, writing->module_block,
                   start + bytes_written(out) - writing->module_block.start);
  encode_string_table(out, buffer_str(&writing->strings.bytes));
  return start + bytes_written(out);
}

static void prepare_encoders(Writing *writing) {
  const Numbering *const numbering = &writing->numbering;
  const Module *const module = numbering->module;
  const uint32_t metadata_count = module_metadata_count(numbering) + numbering->most_local_metadata;
  const uint32_t metadata_bits = bit_length(metadata_count | 1);
  Layout layout;
  layout_init(&layout, module, numbering->arena);
  writing->pattern = (Encoder){
      .out.named_widths = {bit_length(numbering->types.count | 1), metadata_bits},
      .numbers = numbering->numbers,
      .type_numbers = numbering->type_numbers,
      .work = work_limit(module_portion(module)),
      .module = module,
      .numbering = numbering,
      .node_layouts = metadata_count ? lay_out_nodes(numbering->arena, module->release, metadata_bits) : NULL,
      .strings = &writing->strings,
      .alloca_space = layout.alloca_space,
      .fixed_kind_count = fixed_attachment_kind_count(module->release),
  };
}

static void send_parts(const Writing *writing, uint64_t size, const Sink *sink) {
  const Str triple = writing->numbering.module->triple;
  if (triple_needs_wrapper(triple))
    write_wrapper_head(sink, triple, size);
  send_from(writing, 0, sink);
  if (triple_needs_wrapper(triple))
    write_wrapper_padding(sink, size);
}

static void write_combined_index(const Module *module, Arena *arena, const Sink *sink) {
  StringTable strings = {.bytes.arena = arena};
  const Numbering nothing = {.module = module};
  Encoder encoder = {.out = {.arena = arena, .abbrev_width = WIDTH_TOP_LEVEL_ABBREV},
                     .module = module,
                     .numbering = &nothing,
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
  crew_open(&crew, module->threads);
  Writing writing = {0};
  number_module(&writing.numbering, module, arena, &crew);
  prepare_encoders(&writing);
  crew_run(&crew, 1 + writing.numbering.batches.count, encode_part, &writing);
  encode_neck(&writing, &crew);
  send_parts(&writing, encode_tail(&writing, options), sink);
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
