// Writes the module's metadata block, and the kinds of attachment. The block has an index of its records,
// which lets ThinLTO load only the nodes that an imported function needs.
#include "bitcode/encoder.h"

// A kind that the release knows by heart keeps the number that LLVM gives it.
static uint32_t kind_number(const Encoder *encoder, StrId kind) {
  if (kind && kind <= encoder->fixed_kind_count)
    return kind - 1;
  return encoder->fixed_kind_count + roster_place(&encoder->numbering->attachment_kinds, kind) - 1;
}

void encode_attachment_kinds(Encoder *encoder) {
  const U32Array *const kinds = &encoder->numbering->attachment_kinds.ids;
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

// One blob holds the sizes of all the strings, and then their bytes.
static void encode_strings(Encoder *encoder, const MdIdArray *strings) {
  BitWriter *const out = &encoder->out;
  BitWriter sizes = {.arena = out->arena};
  uint64_t total = 0;
  for (uint32_t i = 0; i < strings->count; i++) {
    const size_t size = md_text(encoder->module, strings->items[i]).size;
    emit_vbr(&sizes, size, WIDTH_FIELD);
    total += size;
  }
  emit_padding(&sizes);
  begin_record_as(out, SHAPE_STRINGS);
  emit_vbr(out, strings->count, WIDTH_FIELD);
  emit_vbr(out, bytes_written(&sizes), WIDTH_FIELD);
  emit_blob_size(out, bytes_written(&sizes) + total);
  bits_reserve(out, bytes_written(&sizes) + total);
  emit_stream(out, &sizes);
  for (uint32_t i = 0; i < strings->count; i++)
    emit_bytes(out, md_text(encoder->module, strings->items[i]));
  emit_padding(out);
}

OpenBlock begin_module_metadata(Encoder *encoder) {
  const OpenBlock block = enter_block(&encoder->out, BLOCK_METADATA, METADATA_BLOCK_WIDTH);
  if (encoder->numbering->strings.count)
    encode_strings(encoder, &encoder->numbering->strings);
  return block;
}

// Nodes are written in another order than they lie in memory. First its offset is fetched, later the node.
static inline void fetch_ahead(const NodePool *pool, const MdIdArray *metadata, uint32_t index) {
  enum { NODE_DISTANCE = 8, OFFSET_DISTANCE = 16 };
  if (index + OFFSET_DISTANCE >= metadata->count || !md_is_node(metadata->items[index]))
    return;
  __builtin_prefetch(pool->offsets.items + md_index(metadata->items[index + OFFSET_DISTANCE]));
  __builtin_prefetch(pool_node(pool, md_index(metadata->items[index + NODE_DISTANCE])));
}

// The index gives each record's distance from the one before, so the size of the last is left out.
void encode_metadata_chunk(Encoder *encoder, MetadataChunk *chunk) {
  const MdIdArray *const metadata = &encoder->numbering->metadata;
  BitWriter sizes = {.arena = encoder->out.arena};
  for (uint32_t i = chunk->first; i < chunk->first + chunk->count; i++) {
    fetch_ahead(&encoder->module->nodes, metadata, i);
    const uint64_t start = bits_written(&encoder->out);
    encode_metadata(encoder, metadata->items[i]);
    if (i + 1 < metadata->count)
      emit_vbr(&sizes, bits_written(&encoder->out) - start, INDEX_ENTRY_WIDTH);
  }
  chunk->records = encoder->out;
  chunk->sizes = sizes;
}

static void join_chunks(Encoder *encoder, const MetadataChunk *chunks, uint32_t count) {
  BitWriter *const out = &encoder->out;
  uint64_t index_offset = 0;
  for (uint32_t i = 0; i < count; i++)
    index_offset += bits_written(&chunks[i].records);
  add_field(out, (uint32_t)index_offset);
  add_field(out, index_offset >> 32);
  end_record_as(out, SHAPE_INDEX_OFFSET);
  for (uint32_t i = 0; i < count; i++)
    emit_stream(out, &chunks[i].records);
  begin_record_as(out, SHAPE_INDEX);
  emit_vbr(out, encoder->numbering->metadata.count, WIDTH_FIELD);
  emit_vbr(out, 0, INDEX_ENTRY_WIDTH);
  for (uint32_t i = 0; i < count; i++)
    emit_stream(out, &chunks[i].sizes);
}

static void encode_named_metadata(Encoder *encoder, const NamedMetadata *named) {
  emit_text_record(&encoder->out, METADATA_CODE_NAME, module_string(encoder->module, named->name));
  for (uint32_t i = 0; i < named->nodes.count; i++)
    add_metadata(encoder, named->nodes.items[i]);
  end_record(&encoder->out, METADATA_CODE_NAMED);
}

static void encode_global_attachments(Encoder *encoder, GlobalId id) {
  const Global *const global = global_at(encoder->module, id);
  if (global->body || !global->attachments.count)
    return;
  add_absolute(encoder, global_value(id));
  add_attachments(encoder, global_attachments(global));
  end_record(&encoder->out, METADATA_CODE_GLOBAL_ATTACHMENT);
}

void finish_module_metadata(Encoder *encoder, OpenBlock block, const MetadataChunk *chunks, uint32_t count) {
  if (count)
    join_chunks(encoder, chunks, count);
  for (uint32_t i = 0; i < encoder->module->named_metadata.count; i++)
    encode_named_metadata(encoder, &encoder->module->named_metadata.items[i]);
  for (uint32_t i = 0; i < encoder->numbering->globals.count; i++)
    encode_global_attachments(encoder, encoder->numbering->globals.items[i]);
  leave_block(&encoder->out, block);
}
