// Metadata blocks: the numbering of strings, values and nodes, and named metadata.
//
// A number that is used before its record is given a node, which is what modern writers make it. Where an
// old file makes it a string or a value, the nodes that refer to it are mended at the end of the block.
#include "bitcode/read/decoder.h"
#include "bitcode/read/old_forms.h"

static MdId reserve_node(Decoder *d) {
  return md_make(d->node_kind, pool_reserve_one(d->pool_arena, d->pool));
}

MdId metadata_ahead(Decoder *d, uint64_t number) {
  const uint64_t own = number - d->tables->metadata.count;
  if (d->in.frame.span.id != BLOCK_METADATA || d->is_ahead || own - d->metadata_count > bits_left(&d->in) / 2)
    fail_undefined(d, "metadata", number);
  while (d->metadata.count <= own)
    ARRAY_PUSH(d->arena, &d->metadata, MD_NONE);
  if (!d->metadata.items[own])
    d->metadata.items[own] = reserve_node(d);
  return d->metadata.items[own];
}

static MdId *next_number(Decoder *d) {
  if (d->metadata_count == d->metadata.count)
    ARRAY_PUSH(d->arena, &d->metadata, MD_NONE);
  return &d->metadata.items[d->metadata_count++];
}

uint32_t define_node(Decoder *d) {
  if (d->is_ahead)
    return pool_reserve_one(d->pool_arena, d->pool);
  MdId *const md = next_number(d);
  if (!*md)
    *md = reserve_node(d);
  return md_index(*md);
}

void define_metadata(Decoder *d, MdId md) {
  MdId *const place = next_number(d);
  if (UNLIKELY(*place)) {
    if (metadata_is_local(md))
      bits_fail(&d->in, "a value of a function is used as metadata before its record");
    *hash_map_slot(d->arena, &d->not_nodes, *place) = md;
    pool_define(d->pool_arena, d->pool, md_index(*place), &(Node){.kind = NODE_TUPLE, .pos = d->in.pos},
                NULL);
  }
  *place = md;
}

static void mend_operands(Decoder *d, uint32_t first_node) {
  for (uint32_t i = first_node; i < d->pool->offsets.count; i++) {
    Node *const node = pool_node(d->pool, i);
    for (uint32_t slot = 0; slot < node_operand_count(node); slot++) {
      const uint32_t meant = hash_map_get(&d->not_nodes, node->words[slot]);
      node->words[slot] = meant ? meant : node->words[slot];
    }
  }
  hash_map_clear(&d->not_nodes);
}

MdId node_numbered(Decoder *d, uint64_t number) {
  check_index(d, number, d->tables->metadata.count + d->metadata_count, "metadata");
  const MdId md = metadata_numbered(d, number);
  if (UNLIKELY(!md_is_node(md)))
    bits_fail(&d->in, "metadata %U is used as a node, but is none", number);
  return md;
}

MdId value_as_metadata(Decoder *d, uint64_t number, TypeId type) {
  if (d->body && number >= decoded_value_count(d))
    return (MdId)(pending_value(d, number, type) | PENDING_IS_METADATA);
  const TypedValue value = defined_value(d, number);
  check_type(d, value.type, type);
  return md_wrap(value.id);
}

static MdId wrapped_value(Decoder *d) {
  const TypeId type = take_value_type(d);
  const uint64_t number = take(d);
  // A label is a block, unless it is an argument of that type.
  if (type == TY_LABEL && d->body &&
      (number >= decoded_value_count(d) || defined_value(d, number).type != type))
    return md_make(VALUE_MD_BLOCK, check_index(d, number, d->block_count, "block"));
  return value_as_metadata(d, number, type);
}

// The blob has all the lengths as a bitstream, and then all the characters.
static void strings(Decoder *d) {
  const Str blob = d->in.blob;
  const uint64_t count = take(d);
  const uint64_t offset = take(d);
  if (!blob.size || offset > blob.size || count > offset * 8 / WIDTH_FIELD)
    bits_fail(&d->in, "the record of strings is too small for %U of them", count);
  uint64_t at = (uint64_t)(blob.data - d->in.input) * 8;
  const uint64_t end = at + offset * 8;
  Str chars = str_after(blob, offset);
  if (!d->body)
    interner_reserve(&d->module->tables->strings, (uint32_t)count);
  for (uint64_t left = count; left;) {
    Str texts[INTERNER_BATCH];
    uint32_t ids[INTERNER_BATCH];
    uint32_t taken = 0;
    for (uint64_t size = 0; left && taken < INTERNER_BATCH; left--, chars = str_after(chars, size)) {
      if (!bits_blob_number(&d->in, &at, end, &size) || size > chars.size)
        bits_fail(&d->in, "a string lies outside the record of strings");
      texts[taken++] = (Str){chars.data, size};
    }
    intern_batch(&d->module->tables->strings, texts, taken, ids);
    for (uint32_t i = 0; i < taken; i++)
      define_metadata(d, md_string((StrId)ids[i]));
  }
}

static void named_metadata(Decoder *d, Module *module) {
  const StrId name = module_intern(module, take_text(d));
  if (!name)
    bits_fail(&d->in, "named metadata has an empty name");
  NamedMetadata *const named = module_named_metadata(module, name, d->in.pos);
  if (!bits_next_record(&d->in) || d->in.code != METADATA_CODE_NAMED)
    bits_fail(&d->in, "the name `%N` is not followed by its nodes", name);
  while (fields_left(d))
    ARRAY_PUSH(&module->arena, &named->nodes, take_node(d));
}

static RecordIndex take_index_offset(Decoder *d) {
  const uint64_t low = take_optional(d);
  return (RecordIndex){d->in.frame.at, d->in.frame.at + low + (take_optional(d) << 32), d->metadata_count};
}

// The records that only the module's blocks have.
static void module_record(Decoder *d, Module *module, RecordIndex *index) {
  switch (module ? d->in.code : 0) {
  case METADATA_CODE_NAME: named_metadata(d, module); break;
  case METADATA_CODE_KIND: decode_attachment_kind(d, module, module->loader.state); break;
  case METADATA_CODE_GLOBAL_ATTACHMENT: decode_global_attachments(d, module); break;
  case METADATA_CODE_INDEX_OFFSET: *index = take_index_offset(d); break;
  case METADATA_CODE_INDEX: break;
  default: fail_unknown_record(d);
  }
}

void finish_metadata_block(Decoder *d, uint32_t first_node) {
  if (d->metadata.count > d->metadata_count)
    fail_undefined(d, "metadata", d->tables->metadata.count + d->metadata.count - 1ULL);
  if (d->not_nodes.count)
    mend_operands(d, first_node);
}

// `module` is null within a function.
static void metadata_block(Decoder *d, Module *module, BlockSpan block, const AbbrevTable *abbrevs) {
  const BlockFrame outer = bits_enter(&d->in, block);
  d->in.frame.common = abbrevs;
  const uint32_t first_node = d->pool->offsets.count;
  RecordIndex index = {0};
  for (uint64_t start = d->in.frame.at; bits_next_record(&d->in); start = d->in.frame.at) {
    if (UNLIKELY(index.end) && !d->pool->offsets.count && record_node_kind(d) &&
        decode_nodes_ahead(d, &index, start))
      continue;
    switch (d->in.code) {
    case METADATA_CODE_VALUE: define_metadata(d, wrapped_value(d)); break;
    case METADATA_CODE_STRINGS: strings(d); break;
    case METADATA_CODE_STRING_OLD:
      define_metadata(d, md_string(module_intern(d->module, take_text(d))));
      break;
    case METADATA_CODE_NODE_OLD:
    case METADATA_CODE_LOCAL_NODE_OLD: decode_old_node(d); break;
    default:
      if (!decode_node(d))
        module_record(d, module, &index);
    }
  }
  finish_metadata_block(d, first_node);
  bits_leave(&d->in, &outer);
}

void decode_function_metadata(Decoder *d, BlockSpan block) {
  metadata_block(d, NULL, block, &d->tables->stream.abbrevs[BLOCK_METADATA]);
}

void decode_module_metadata(Module *module, Findings *findings) {
  ModuleTables *const tables = module->loader.state;
  Decoder d = {.pool = &module->nodes, .pool_arena = &module->arena, .node_kind = VALUE_MD_NODE};
  decoder_begin(&d, tables, findings, &module->arena); // nearly all that it allocates is kept
  for (uint32_t i = 0; i < tables->metadata_blocks.count; i++)
    metadata_block(&d, module, tables->metadata_blocks.items[i].span,
                   &tables->metadata_blocks.items[i].abbrevs);
  lift_linker_options(module);
  tables->metadata = d.metadata;
  tables->locations = d.locations;
  tables->old_debug_info = d.old_debug_info;
}
