// Opening a module: its top-level blocks, and the module block as far as is needed to list its symbols.
#include "bitcode/reader.h"

#include "bitcode/read/old_forms.h"
#include "bitcode/read/opening.h"
#include "bitcode/read/streams.h"
#include "bitcode/stream/bit_scan.h"

static const BodyReader body_reader = {.read_body = decode_body, .prepare = decode_module_metadata};

uint32_t bitcode_count_modules(Str input) {
  ModulePlace place;
  return find_module(input, 0, &place);
}

uint32_t bitcode_refused_tail(Str input, uint32_t index) {
  ModulePlace place;
  find_module(input, index, &place);
  return place.refused_tail;
}

BlockSpan top_level_block(Decoder *d, Pos at) {
  bits_begin(&d->in, d->in.info, d->in.findings, d->arena, at, (Pos)d->module->input.size);
  const uint64_t first_id = (uint8_t)d->module->input.data[at] & low_bits(WIDTH_TOP_LEVEL_ABBREV);
  if (first_id != ABBREV_ENTER_BLOCK || bits_next(&d->in) != ENTRY_BLOCK)
    bits_fail(&d->in, "expected the start of a block");
  return d->in.inner;
}

static void set_producer(ModuleOpening *opening, Str producer) {
  Module *const module = opening->module;
  const uint32_t version = producer_version(producer);
  module->origin.producer = arena_str(&module->arena, producer);
  module->origin.release = (Release)(version ? min_u32(max_u32(version, RELEASE_BASE), RELEASE_NEWEST) : 0);
  module->origin.vintage = version < RELEASE_BASE ? version : 0;
  module->opaque_pointers = version && releases_have(WITH_OPAQUE_POINTERS, module->origin.release);
  const bool precedes_base = version == RELEASE_BASE && str_ends_with(producer, STR("git")); // a snapshot
  opening->tables->producer_version = version - precedes_base;
  if (version > RELEASE_NEWEST)
    opening->tables->stream.newer_producer = module->origin.producer;
}

static void identification(ModuleOpening *opening, BlockSpan block) {
  Decoder *const d = opening->d;
  const BlockFrame outer = bits_enter(&d->in, block);
  while (bits_next_record(&d->in)) {
    if (d->in.code == IDENTIFICATION_CODE_PRODUCER)
      set_producer(opening, take_text(d));
    else if (d->in.code != IDENTIFICATION_CODE_EPOCH)
      fail_unknown_record(d);
    else if (take(d) != BITCODE_EPOCH)
      bits_fail_unknown(&d->in, "epoch of the format,", d->in.next[-1]);
  }
  bits_leave(&d->in, &outer);
}

static void string_table(ModuleOpening *opening, BlockSpan block) {
  Decoder *const d = opening->d;
  const BlockFrame outer = bits_enter(&d->in, block);
  while (bits_next_record(&d->in)) {
    if (d->in.code == TABLE_CODE_BLOB)
      opening->tables->string_table = d->in.blob;
  }
  bits_leave(&d->in, &outer);
}

// A block that is a list of names.
static void names(ModuleOpening *opening, BlockSpan block, uint32_t code, StrIdArray *list) {
  Decoder *const d = opening->d;
  const BlockFrame outer = bits_enter(&d->in, block);
  for (list->count = 0; bits_next_record(&d->in);) {
    if (d->in.code != code)
      fail_unknown_record(d);
    ARRAY_PUSH(&opening->module->arena, list, module_intern(d->module, take_text(d)));
  }
  bits_leave(&d->in, &outer);
}

static void attachment_kinds(ModuleOpening *opening, BlockSpan block) {
  Decoder *const d = opening->d;
  const BlockFrame outer = bits_enter(&d->in, block);
  while (bits_next_record(&d->in))
    decode_attachment_kind(d, opening->module, opening->tables);
  bits_leave(&d->in, &outer);
}

static void types(ModuleOpening *opening, BlockSpan block) {
  if (opening->types.end || decoded_value_count(opening->d))
    bits_fail(&opening->d->in, "a table of types comes after the first, or after a value");
  opening->types = block;
  opening->module->opaque_pointers = has_opaque_pointers(opening->d, block);
  decode_types(opening->d, opening->module, opening->tables, block);
}

static bool needs_opaque_pointers(const Findings *findings) {
  return !(WITH_TYPED_POINTERS & EXCEPT(findings_against(findings, EFFECT_ERROR)));
}

// LLVM 16 could still be told to write typed pointers. The model has them only up to 15, so if the
// attributes show that the module is newer, its types are read again without their pointees.
static void attr_groups(ModuleOpening *opening, BlockSpan block) {
  Decoder *const d = opening->d;
  decode_attr_groups(d, opening->tables, &opening->attr_groups, block);
  if (opening->module->opaque_pointers || !opening->types.end || decoded_value_count(d) ||
      opening->tables->attr_lists.count > 1 || !needs_opaque_pointers(d->in.findings))
    return;
  opening->module->opaque_pointers = true;
  opening->attr_groups = (AttrGroups){0};
  decode_types(d, opening->module, opening->tables, opening->types);
  decode_attr_groups(d, opening->tables, &opening->attr_groups, block);
}

void decode_module_block(ModuleOpening *opening, BlockSpan block) {
  Decoder *const d = opening->d;
  Module *const module = opening->module;
  ModuleTables *const tables = opening->tables;
  switch (block.id) {
  case BLOCK_INFO: bits_read_block_info(&d->in, block, &tables->stream, &module->arena); break;
  case BLOCK_TYPES: types(opening, block); break;
  case BLOCK_ATTR_GROUPS: attr_groups(opening, block); break;
  case BLOCK_ATTR_LISTS: decode_attr_lists(d, module, tables, &opening->attr_groups, block); break;
  case BLOCK_CONSTANTS: decode_constants(d, block); break;
  case BLOCK_METADATA:
    ARRAY_PUSH(&module->arena, &tables->metadata_blocks,
               (StoredMetadata){block, tables->stream.abbrevs[BLOCK_METADATA]});
    break;
  case BLOCK_ATTACHMENT_KINDS: attachment_kinds(opening, block); break;
  case BLOCK_BUNDLE_TAGS: names(opening, block, BUNDLE_CODE_TAG, &tables->bundle_tags); break;
  case BLOCK_SYNC_SCOPES: names(opening, block, SYNC_SCOPE_CODE_NAME, &tables->sync_scopes); break;
  case BLOCK_FUNCTION: store_body(&opening->globals, block); break;
  case BLOCK_VALUE_NAMES:
    if (opening->summary.paths.id)
      opening->summary.names = block;
    else
      decode_global_names(&opening->globals, block);
    break;
  case BLOCK_USE_LISTS: break; // only the order of a block's uses shows in the text
  case BLOCK_MODULE_PATHS: opening->summary.paths = block; break;
  case BLOCK_SUMMARY:
  case BLOCK_FULL_LTO_SUMMARY: opening->summary.summary = block; break;
  default: decode_unknown_block(d);
  }
}

static void set_version(ModuleOpening *opening) {
  const uint64_t version = take(opening->d);
  if (version > VERSION_STRING_TABLE)
    bits_fail_unknown(&opening->d->in, "version of the module,", version);
  opening->tables->version = (ModuleVersion)version;
}

static Str keep_text(ModuleOpening *opening) {
  return arena_str(&opening->module->arena, take_text(opening->d));
}

static void note_asm_property(ModuleOpening *opening) {
  note_construct(opening->d, WITH_ASM_PROPERTIES, "a property of `module asm`");
  Str value = keep_text(opening);
  const Str name = str_split(&value, '\0');
  if (asm_property_named(name) == ASM_PROPERTY_COUNT)
    bits_fail(&opening->d->in, "`module asm` has the unknown property `%S`", name);
  opening->asm_properties[asm_property_named(name)] = value;
}

static void add_inline_asm(ModuleOpening *opening) {
  Module *const module = opening->module;
  module_asm_append(&module->arena, &module->inline_asm, take_text(opening->d), opening->asm_properties);
  memset(opening->asm_properties, 0, sizeof opening->asm_properties);
}

void decode_module_record(ModuleOpening *opening) {
  Module *const module = opening->module;
  switch (opening->d->in.code) {
  case MODULE_CODE_VERSION: set_version(opening); break;
  case MODULE_CODE_TRIPLE: module->triple = keep_text(opening); break;
  case MODULE_CODE_SOURCE_FILENAME: module->source_filename = keep_text(opening); break;
  case MODULE_CODE_ASM: add_inline_asm(opening); break;
  case MODULE_CODE_ASM_PROPERTY: note_asm_property(opening); break;
  case MODULE_CODE_GUIDS: // it only repeats the names and the `!guid` attachments
    note_construct(opening->d, WITH_STATED_GUIDS, "the list of GUIDs");
    break;
  case MODULE_CODE_DATA_LAYOUT:
    module->data_layout = keep_text(opening);
    module->data_layout_pos = opening->d->in.pos;
    break;
  case MODULE_CODE_HASH: opening->summary.hash = take_module_hash(opening->d, module); break;
  case MODULE_CODE_NAMES_OFFSET:
  case MODULE_CODE_LIBRARY_OLD:
  case MODULE_CODE_METADATA_COUNT_OLD: break;
  default: decode_global_record(&opening->globals);
  }
}

ModuleOpening begin_opening(Decoder *d, Module *module, ModuleTables *tables, const BodyReader *reader) {
  ARRAY_PUSH(&module->arena, &tables->attr_lists, ATTR_LIST_EMPTY);
  ARRAY_PUSH(&module->arena, &tables->sync_scopes, STR_SINGLETHREAD);
  ARRAY_PUSH(&module->arena, &tables->sync_scopes, STR_EMPTY);
  module->loader.state = tables;
  module->loader.reader = reader;
  module->source_filename = module->identifier;
  module->origin.forgives_tbaa = true;
  return (ModuleOpening){d, module, tables, .globals = {.d = d, .module = module, .tables = tables}};
}

static void read_module_block(ModuleOpening *opening, BlockSpan block) {
  Decoder *const d = opening->d;
  bits_enter(&d->in, block);
  for (StreamEntry entry = ENTRY_END; (entry = bits_next(&d->in));) {
    if (entry == ENTRY_BLOCK)
      decode_module_block(opening, d->in.inner);
    else
      decode_module_record(opening);
  }
  finish_opening(opening);
}

void finish_opening(ModuleOpening *opening) {
  Decoder *const d = opening->d;
  finish_globals(&opening->globals);
  check_block_addresses(d);
  decode_summary(d, opening->module, &opening->summary);
  TypedValueArray *const values = &opening->tables->values;
  ARRAY_APPEND(&opening->module->arena, values, d->values.items, d->values.count);
  d->values.count = 0;
}

// Spares the tables some growing. With other modules in the file, the names are those of all.
static void expect_globals(const ModuleOpening *opening) {
  enum { BYTES_PER_NAME = 12, MOST_EXPECTED = 8000 };
  Module *const module = opening->module;
  const size_t bytes = module->siblings ? 0 : opening->tables->string_table.size;
  const uint32_t count = (uint32_t)min_u64(bytes / BYTES_PER_NAME, MOST_EXPECTED);
  interner_reserve(&module->tables->strings, count);
  ARRAY_RESERVE(&module->arena, &module->globals, count);
}

typedef struct Glimpse {
  Decoder *d;
  Module *module;
} Glimpse;

static void glimpse_target(void *context) {
  const Glimpse *const glimpse = context;
  Decoder *const d = glimpse->d;
  take_fixed(&d->in, WIDTH_TOP_LEVEL_ABBREV);
  pass_any_block(&d->in);
  bits_enter(&d->in, d->in.inner);
  while (bits_next_record(&d->in)) {
    if (d->in.code == MODULE_CODE_TRIPLE)
      glimpse->module->triple = arena_str(&glimpse->module->arena, take_text(d));
    else if (d->in.code == MODULE_CODE_DATA_LAYOUT)
      glimpse->module->data_layout = arena_str(&glimpse->module->arena, take_text(d));
  }
}

// So that even a file that is cut short can be described.
static void glimpse_module(ModuleOpening *opening, Pos at) {
  Decoder *const d = opening->d;
  Findings *const findings = d->in.findings;
  const uint32_t count = findings->list.count;
  bits_begin(&d->in, d->in.info, findings, d->arena, at, (Pos)d->module->input.size);
  guard_try(glimpse_target, &(Glimpse){d, opening->module});
  findings->list.count = count;
}

BlockSpan find_module_block(ModuleOpening *opening, uint32_t index) {
  Decoder *const d = opening->d;
  ModulePlace place;
  find_module(opening->module->input, index, &place);
  opening->tables->stream.origin = place.stream * 8ULL;
  if (place.identification != POS_NONE)
    identification(opening, top_level_block(d, place.identification));
  if (place.damage != POS_NONE) {
    if (place.module != POS_NONE)
      glimpse_module(opening, place.module);
    top_level_block(d, place.damage);
    bits_fail(&d->in, "a block is not aligned");
  }
  if (place.module == POS_NONE) {
    bits_begin(&d->in, d->in.info, d->in.findings, d->arena, place.stream, place.stream);
    bits_fail(&d->in, "the bitcode ends before any module");
  }
  if (place.string_table != POS_NONE)
    string_table(opening, top_level_block(d, place.string_table));
  expect_globals(opening);
  return top_level_block(d, place.module);
}

void bitcode_read(Module *module, uint32_t index, Findings *findings) {
  ModuleTables *const tables = ARENA_NEW(&module->arena, ModuleTables, 1);
  Scratch scratch;
  Decoder d = {0};
  decoder_begin(&d, tables, findings, scratch_open(&scratch));
  ModuleOpening opening = begin_opening(&d, module, tables, &body_reader);
  read_module_block(&opening, find_module_block(&opening, index));
  scratch_close(&scratch);
  if (!tables->types.count && needs_opaque_pointers(findings)) // a combined index names no producer
    module->opaque_pointers = true;
  if (is_old(&d))
    lift_module(module, findings);
  else if (has_old_objc_calls(module))
    lift_only_objc_calls(module, findings);
  for (uint32_t i = 0; i < module->order.count; i++)
    lift_structor_list(module, global_at(module, module->order.items[i]));
}
