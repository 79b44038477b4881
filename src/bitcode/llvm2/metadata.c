// The metadata of LLVM 2.6 to 2.9, whose codes changed three times:
//
//                       2.6, and snapshots to January 2010    2.7    2.8, 2.9
//   node                2                                     2      8
//   node in a function                                        3      9
//   name, then list     3, 4                                  4, 5   4, 10
//   kind                5                                     6      6
#include "bitcode/llvm2/llvm2.h"

typedef struct ListEntry {
  StrId name;
  uint64_t number;
  Pos pos;
} ListEntry;

typedef struct MetadataBlock {
  Decoder *d;
  Module *module;           // null within a function
  U32Array codes;           // of all its records, and then two zeros
  ARRAY(ListEntry) entries; // they may refer forwards
  bool has_early_nodes;
  bool lost_local;
} MetadataBlock;

static void list_codes(MetadataBlock *block, BlockSpan span) {
  Decoder *const d = block->d;
  const BlockFrame outer = bits_enter(&d->in, span);
  while (bits_next_record(&d->in))
    ARRAY_PUSH(d->arena, &block->codes, d->in.code);
  bits_leave(&d->in, &outer);
  ARRAY_APPEND(d->arena, &block->codes, ((const uint32_t[]){0, 0}), 2U);
}

static bool is_later_name(const uint32_t *codes) {
  return codes[0] == NAME_OR_EARLY_LIST &&
         (codes[1] == EARLY_LIST_OR_KIND || codes[1] == METADATA_CODE_NAMED);
}

static bool is_name(const uint32_t *codes) {
  return is_later_name(codes) || (codes[0] == EARLY_LOCAL_NODE_OR_NAME && codes[1] == NAME_OR_EARLY_LIST &&
                                  !is_later_name(codes + 1));
}

void find_early_list_names(Decoder *d, BlockSpan block, DenseMap *names) {
  MetadataBlock state = {.d = d};
  list_codes(&state, block);
  const BlockFrame outer = bits_enter(&d->in, block);
  for (const uint32_t *code = state.codes.items; bits_next_record(&d->in); code++) {
    if (*code == EARLY_LOCAL_NODE_OR_NAME && is_name(code))
      *dense_slot(d->arena, names, module_intern(d->module, take_text(d))) = true;
  }
  bits_leave(&d->in, &outer);
}

static bool is_local_value(const Decoder *d, TypeId type, uint64_t number) {
  return type != TY_VOID && type != TY_METADATA &&
         (number >= decoded_value_count(d) || !value_is_constant(decoded_value(d, (uint32_t)number).id));
}

static MdId lose_local(MetadataBlock *block) {
  const Decoder *const d = block->d;
  if (!block->lost_local)
    report(d->in.findings, RULE_LIFTED, ALL_RELEASES, site_at(d->in.pos),
           "a node can no longer hold a value of a function, so it gets `null` instead");
  block->lost_local = true;
  return MD_NONE;
}

static MdId take_operand(MetadataBlock *block) {
  Decoder *const d = block->d;
  const TypeId type = take_type(d);
  const uint64_t number = take(d);
  if (type == TY_VOID)
    return MD_NONE;
  if (is_local_value(d, type, number))
    return lose_local(block);
  const MdId md = type == TY_METADATA ? metadata_numbered(d, number) : value_as_metadata(d, number, type);
  return metadata_is_local(md) ? lose_local(block) : md;
}

// A node of just one of its function's values is now that value.
static void node(MetadataBlock *block) {
  Decoder *const d = block->d;
  block->has_early_nodes |= d->in.code < METADATA_CODE_NODE_OLD;
  if (d->body && fields_left(d) == 2 && is_local_value(d, type_numbered(d, d->in.next[0]), d->in.next[1])) {
    const TypeId type = take_value_type(d);
    define_metadata(d, value_as_metadata(d, take(d), type));
    return;
  }
  for (d->words.count = 0; fields_left(d);)
    ARRAY_PUSH(d->arena, &d->words, take_operand(block));
  const Node head = {.kind = NODE_TUPLE, .pos = d->in.pos, .size = d->words.count};
  pool_define(d->pool_arena, d->pool, define_node(d), &head, d->words.items);
}

// Up to 2.7 a list takes a number, though nothing refers to it. An entry of all ones is a deleted node.
static void named_list(MetadataBlock *block) {
  Decoder *const d = block->d;
  const StrId name = module_intern(d->module, take_text(d));
  if (!name || !block->module)
    bits_fail(&d->in, "named metadata has an empty name, or is in a function");
  module_named_metadata(block->module, name, d->in.pos);
  bits_next_record(&d->in);
  while (fields_left(d)) {
    const uint64_t number = take(d);
    if ((uint32_t)number != UINT32_MAX)
      ARRAY_PUSH(d->arena, &block->entries, (ListEntry){name, number, d->in.pos});
  }
  if (d->in.code != METADATA_CODE_NAMED)
    define_metadata(d, md_string(STR_EMPTY));
}

static void fill_lists(const MetadataBlock *block) {
  Decoder *const d = block->d;
  for (uint32_t i = 0; i < block->entries.count; i++) {
    const ListEntry *const entry = &block->entries.items[i];
    d->in.pos = entry->pos;
    const MdId node = node_numbered(d, entry->number);
    NamedMetadata *const list = module_named_metadata(block->module, entry->name, entry->pos);
    ARRAY_PUSH(&block->module->arena, &list->nodes, node);
  }
}

static void plain_record(MetadataBlock *block) {
  Decoder *const d = block->d;
  switch (d->in.code) {
  case METADATA_CODE_STRING_OLD: define_metadata(d, md_string(module_intern(d->module, take_text(d)))); break;
  case EARLY_NODE:
  case EARLY_LOCAL_NODE_OR_NAME:
  case METADATA_CODE_NODE_OLD:
  case METADATA_CODE_LOCAL_NODE_OLD: node(block); break;
  default:
    if (!block->module || (d->in.code != EARLY_LIST_OR_KIND && d->in.code != METADATA_CODE_KIND))
      fail_unknown_record(d);
    d->in.code = METADATA_CODE_KIND;
    decode_attachment_kind(d, block->module, block->module->loader.state);
  }
}

static void decode_block(MetadataBlock *block, BlockSpan span) {
  Decoder *const d = block->d;
  list_codes(block, span);
  const BlockFrame outer = bits_enter(&d->in, span);
  const uint32_t first_node = d->pool->offsets.count;
  for (const uint32_t *code = block->codes.items; bits_next_record(&d->in); code++) {
    if (is_name(code)) {
      named_list(block);
      code++;
    } else {
      plain_record(block);
    }
  }
  finish_metadata_block(d, first_node);
  fill_lists(block);
  bits_leave(&d->in, &outer);
}

bool decode_llvm2_function_metadata(Decoder *d, BlockSpan block) {
  MetadataBlock state = {.d = d};
  decode_block(&state, block);
  return state.has_early_nodes;
}

void decode_llvm2_module_metadata(Module *module, Findings *findings) {
  ModuleTables *const tables = module->loader.state;
  Decoder d = {.pool = &module->nodes, .pool_arena = &module->arena, .node_kind = VALUE_MD_NODE};
  decoder_begin(&d, tables, findings, &module->arena);
  for (uint32_t i = 0; i < tables->metadata_blocks.count; i++)
    decode_block(&(MetadataBlock){.d = &d, .module = module}, tables->metadata_blocks.items[i].span);
  tables->metadata = d.metadata;
}
