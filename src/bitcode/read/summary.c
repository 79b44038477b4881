#include "bitcode/read/summary.h"

SummaryValueId summary_value_numbered(SummaryDecoder *s, uint64_t number) {
  uint32_t *const id = hash_map_slot(s->d->arena, &s->values, number);
  if (!*id) {
    const GlobalId global = value_global(defined_value(s->d, number).id);
    if (!global)
      bits_fail(&s->d->in, "the summary refers to value %U, which is not a global", number);
    *id = (uint32_t)summary_add_value(s->module, global, 0);
  }
  return *id;
}

static SummaryValueId take_summary_value(SummaryDecoder *s) { return summary_value_numbered(s, take(s->d)); }

uint32_t check_summary_count(const SummaryDecoder *s, uint64_t count) {
  if (count > fields_left(s->d))
    fail_short_record(s->d);
  return (uint32_t)count;
}

void check_summary_part(const SummaryDecoder *s, const SummaryPart *part, uint64_t number) {
  if (number > low_bits(part->width) || (part->form == PART_KEYWORD && !part_keyword(part, number).size))
    bits_fail_unknown(&s->d->in, findings_format(s->d->in.findings, "`%s` in a summary,", part->label),
                      number);
}

// Records that are the parts of summary.def one after another.

static void take_item(SummaryDecoder *s, SummaryItem item, void *owner, bool ends_record);

// A list that ends its record has no count.
static void take_list(SummaryDecoder *s, void *array, SummaryItem item, bool ends_record) {
  for (uint32_t count = ends_record ? 0 : check_summary_count(s, take(s->d));
       ends_record ? fields_left(s->d) : count--;)
    take_item(s, item, item_append(&s->module->arena, array, item), false);
}

static void take_part(SummaryDecoder *s, const SummaryPart *part, void *owner, bool ends_record) {
  switch (part->form) {
  case PART_GROUP: take_item(s, part->item, owner, ends_record); break;
  case PART_LIST: take_list(s, part_place(part, owner), part->item, ends_record); break;
  case PART_STRING:
    if (fields_left(s->d) < 2)
      fail_short_record(s->d);
    part_set(part, owner, take_table_string(s->d));
    break;
  case PART_VALUE: part_set(part, owner, take_summary_value(s)); break;
  case PART_NAME_GUID: part_set(part, owner, s->version >= SUMMARY_VERSION_CFI_GUIDS ? take(s->d) : 0); break;
  case PART_RANGE: {
    OffsetRange *const range = part_place(part, owner);
    range->start = sign_from_low_bit(take(s->d));
    range->end = sign_from_low_bit(take(s->d));
    break;
  }
  default: {
    const uint64_t number = take(s->d);
    check_summary_part(s, part, number);
    part_set(part, owner, number);
  }
  }
}

static void take_item(SummaryDecoder *s, SummaryItem item, void *owner, bool ends_record) {
  for (const SummaryPart *part = parts_begin(item); part < parts_end(item); part++) {
    if (part->presence != PRESENCE_TEXT_ONLY)
      take_part(s, part, owner, ends_record && part + 1 == parts_end(item));
  }
}

static bool decode_list_record(SummaryDecoder *s, const ListRecord *records, size_t count, void *owner) {
  for (const ListRecord *record = records; record < records + count; record++) {
    if (record->code != s->d->in.code)
      continue;
    void *const array = (char *)owner + record->offset;
    if (record->holds_one)
      take_item(s, record->item, item_append(&s->module->arena, array, record->item), true);
    else
      take_list(s, array, record->item, true);
    return true;
  }
  return false;
}

// The summaries of globals.

static uint64_t take_since(SummaryDecoder *s, uint64_t version) {
  return s->version >= version ? take(s->d) : 0;
}

static void check_flags(SummaryDecoder *s, SummaryItem item, const GlobalSummary *summary, uint64_t flags) {
  for (const SummaryPart *part = parts_begin(item); part < parts_end(item); part++) {
    check_summary_part(s, part, part_get(part, summary));
    if (part_get(part, summary))
      note_construct(s->d, part->releases, part->label);
    flags &= ~(low_bits(part->width) << part->shift);
  }
  if (flags)
    bits_fail_unknown(&s->d->in, "flag in a summary,", flags);
}

static uint64_t take_module(SummaryDecoder *s) {
  const uint64_t number = take(s->d);
  const uint32_t place = hash_map_get(&s->modules, number);
  if (!place)
    fail_undefined(s->d, "module", number);
  return place - 1;
}

// The pointer is valid until the value is given another summary.
static GlobalSummary *begin_summary(SummaryDecoder *s, SummaryKind kind, bool combined) {
  if (combined != s->summary->is_combined)
    bits_fail(&s->d->in, "the summary of one module and a combined index are mixed");
  s->last = take_summary_value(s);
  GlobalSummary *const summary =
      item_append(&s->module->arena, &s->summary->values.items[s->last].summaries, ITEM_FUNCTION);
  if (kind == SUMMARY_OF_FUNCTION) {
    *summary = s->next;
    s->next = (GlobalSummary){0};
  }
  summary->kind = kind;
  summary->module = combined ? take_module(s) : 0;
  summary->flags = take(s->d);
  if (s->version < SUMMARY_VERSION_LIVENESS)
    summary->flags = (summary->flags & (SUMMARY_NOT_IMPORTABLE - 1)) | SUMMARY_NOT_IMPORTABLE | SUMMARY_LIVE;
  check_flags(s, ITEM_FLAGS, summary, summary->flags);
  return summary;
}

static void take_refs(SummaryDecoder *s, GlobalSummary *summary, uint64_t count, RefAccess access) {
  ARRAY_RESERVE(&s->module->arena, &summary->refs, check_summary_count(s, count));
  for (uint64_t i = 0; i < count; i++)
    summary->refs.items[summary->refs.count++] = (SummaryRef){take_summary_value(s), access};
}

// Those that are only read, and then those that are only written, come last.
static void take_function_refs(SummaryDecoder *s, GlobalSummary *function) {
  const uint64_t count = take(s->d);
  const uint64_t read_only = take_since(s, SUMMARY_VERSION_READ_ONLY);
  const uint64_t write_only = take_since(s, SUMMARY_VERSION_WRITE_ONLY);
  if (read_only > count || write_only > count - read_only)
    bits_fail(&s->d->in, "a summary has fewer references than it marks as read or written");
  take_refs(s, function, count - read_only - write_only, REF_PLAIN);
  take_refs(s, function, read_only, REF_READ_ONLY);
  take_refs(s, function, write_only, REF_WRITE_ONLY);
}

static SummaryCall take_call(SummaryDecoder *s, SummaryCode code) {
  const bool profiled =
      code == SUMMARY_CODE_PROFILED_FUNCTION || code == SUMMARY_CODE_COMBINED_PROFILED_FUNCTION;
  SummaryCall call = {.callee = take_summary_value(s)};
  if (s->version < SUMMARY_VERSION_HOTNESS) { // counts, which no release from 14 on uses
    take(s->d);
    if (profiled)
      take(s->d);
  } else if (profiled) {
    const uint64_t field = take(s->d);
    call.hotness = field & low_bits(CALL_HOTNESS_BITS);
    call.is_tail = field >> CALL_HOTNESS_BITS & 1;
    check_summary_part(s, parts_begin(ITEM_CALL) + 1, call.hotness);
  } else if (code == SUMMARY_CODE_FUNCTION_WITH_FREQUENCIES) {
    const uint64_t field = take(s->d);
    const bool has_tail =
        releases_have(WITH_TAIL_CALL_EDGES, max_u32(s->module->origin.release, RELEASE_BASE));
    call.frequency = field & low_bits(CALL_FREQUENCY_BITS + !has_tail);
    call.is_tail = has_tail && field >> CALL_FREQUENCY_BITS & 1;
  }
  if (call.is_tail)
    note_construct(s->d, WITH_TAIL_CALL_EDGES, "a tail call in a summary");
  return call;
}

static void decode_function(SummaryDecoder *s, bool combined) {
  GlobalSummary *const function = begin_summary(s, SUMMARY_OF_FUNCTION, combined);
  function->inst_count = (uint32_t)take(s->d);
  function->kind_flags = take_since(s, SUMMARY_VERSION_FUNCTION_FLAGS);
  check_flags(s, ITEM_FUNCTION_FLAGS, function, function->kind_flags);
  function->entry_count = combined ? take_since(s, SUMMARY_VERSION_ENTRY_COUNT) : 0;
  take_function_refs(s, function);
  while (fields_left(s->d))
    ARRAY_PUSH(&s->module->arena, &function->calls, take_call(s, (SummaryCode)s->d->in.code));
}

static void decode_variable(SummaryDecoder *s, bool combined) {
  GlobalSummary *const variable = begin_summary(s, SUMMARY_OF_VARIABLE, combined);
  variable->kind_flags = take_since(s, SUMMARY_VERSION_READ_ONLY);
  check_flags(s, ITEM_VARIABLE_FLAGS, variable, variable->kind_flags);
  take_refs(s, variable, s->d->in.code == SUMMARY_CODE_VTABLE ? take(s->d) : fields_left(s->d), REF_PLAIN);
  take_list(s, &variable->virtual_functions, ITEM_VIRTUAL_FUNCTION, true);
}

static void decode_alias(SummaryDecoder *s, bool combined) {
  GlobalSummary *const alias = begin_summary(s, SUMMARY_OF_ALIAS, combined);
  const uint64_t number = take(s->d);
  // An index for one backend may leave the aliasee out.
  if (number || !combined || hash_map_get(&s->values, number))
    alias->aliasee = summary_value_numbered(s, number);
}

static void decode_original_name(SummaryDecoder *s) {
  if (!s->last)
    bits_fail(&s->d->in, "an original name follows no summary");
  ARRAY_LAST(&s->summary->values.items[s->last].summaries).original_name = take(s->d);
}

// The blocks.

static void decode_guid(SummaryDecoder *s, bool split) {
  const uint64_t number = take(s->d);
  Guid guid = take(s->d);
  if (split)
    guid = guid << 32 | take(s->d);
  *hash_map_slot(s->d->arena, &s->values, number) = (uint32_t)summary_add_value(s->module, GLOBAL_NONE, guid);
}

static void decode_summary_record(SummaryDecoder *s) {
  switch (s->d->in.code) {
  case SUMMARY_CODE_FUNCTION:
  case SUMMARY_CODE_PROFILED_FUNCTION:
  case SUMMARY_CODE_FUNCTION_WITH_FREQUENCIES: decode_function(s, false); break;
  case SUMMARY_CODE_COMBINED_FUNCTION:
  case SUMMARY_CODE_COMBINED_PROFILED_FUNCTION: decode_function(s, true); break;
  case SUMMARY_CODE_VARIABLE:
  case SUMMARY_CODE_VTABLE: decode_variable(s, false); break;
  case SUMMARY_CODE_COMBINED_VARIABLE: decode_variable(s, true); break;
  case SUMMARY_CODE_ALIAS: decode_alias(s, false); break;
  case SUMMARY_CODE_COMBINED_ALIAS: decode_alias(s, true); break;
  case SUMMARY_CODE_ORIGINAL_NAME: decode_original_name(s); break;
  case SUMMARY_CODE_GUID: decode_guid(s, s->version >= SUMMARY_VERSION_SPLIT_GUIDS); break;
  case SUMMARY_CODE_FLAGS: s->summary->flags = take(s->d); break;
  case SUMMARY_CODE_BLOCK_COUNT: s->summary->block_count += take(s->d); break;
  default:
    if (!decode_list_record(s, function_list_records, COUNT_OF(function_list_records), &s->next) &&
        !decode_list_record(s, summary_list_records, COUNT_OF(summary_list_records), s->summary) &&
        !decode_memory_profile_record(s))
      fail_unknown_record(s->d);
  }
}

static void decode_summary_block(SummaryDecoder *s, BlockSpan block) {
  BitReader *const in = &s->d->in;
  const BlockFrame outer = bits_enter(in, block);
  if (!bits_next_record(in) || in->code != SUMMARY_CODE_VERSION)
    bits_fail(in, "a summary does not start with its version");
  s->version = take(s->d);
  if (!s->version || s->version > SUMMARY_VERSION_NEWEST)
    bits_fail_unknown(in, "version of the summary,", s->version);
  while (bits_next_record(in))
    decode_summary_record(s);
  bits_leave(in, &outer);
}

U64Array take_module_hash(Decoder *d, Module *module) {
  U64Array hash = {0};
  for (uint32_t i = 0; i < MODULE_HASH_WORDS; i++)
    ARRAY_PUSH(&module->arena, &hash, (uint32_t)take(d));
  return hash;
}

static void add_module(SummaryDecoder *s, uint64_t number, Str path) {
  ARRAY_PUSH(&s->module->arena, &s->summary->modules,
             (SummaryModule){.number = number, .path = module_intern(s->module, path)});
  *hash_map_slot(s->d->arena, &s->modules, number) = s->summary->modules.count;
}

static void decode_paths(SummaryDecoder *s, BlockSpan block) {
  Decoder *const d = s->d;
  const BlockFrame outer = bits_enter(&d->in, block);
  while (bits_next_record(&d->in)) {
    if (d->in.code == PATH_CODE_MODULE) {
      const uint64_t number = take(d);
      add_module(s, number, take_text(d));
    } else if (d->in.code == PATH_CODE_HASH && s->summary->modules.count) {
      ARRAY_LAST(&s->summary->modules).hash = take_module_hash(d, s->module);
    } else {
      fail_unknown_record(d);
    }
  }
  bits_leave(&d->in, &outer);
}

static void decode_old_guids(SummaryDecoder *s, BlockSpan block) {
  const BlockFrame outer = bits_enter(&s->d->in, block);
  while (bits_next_record(&s->d->in)) {
    if (s->d->in.code == NAME_CODE_GUID_OLD)
      decode_guid(s, false);
  }
  bits_leave(&s->d->in, &outer);
}

// LLVM does not name itself in a combined index. The oldest version here served several releases.
static void guess_producer(Module *module, uint64_t version) {
  const Releases releases = version > SUMMARY_VERSION_SPLIT_STACK_IDS ? WITH_SUMMARY_VERSION_14
                            : version >= SUMMARY_VERSION_SPLIT_GUIDS  ? WITH_SUMMARY_VERSION_12
                                                                      : WITH_SUMMARY_VERSION_10;
  module->opaque_pointers = true; // it has no pointers, and this rules out the fewest releases
  if (version > SUMMARY_VERSION_OF_OLDEST_RELEASE)
    module->origin.release = releases_oldest(releases);
}

void decode_summary(Decoder *d, Module *module, const SummarySources *sources) {
  if (!sources->summary.id)
    return;
  SummaryDecoder s = {.d = d, .module = module, .summary = module_summary(module)};
  s.summary->is_combined = sources->paths.id;
  if (s.summary->is_combined) {
    decode_paths(&s, sources->paths);
    if (sources->names.id)
      decode_old_guids(&s, sources->names);
  } else {
    add_module(&s, 0, module->identifier);
    s.summary->modules.items[0].hash = sources->hash;
  }
  decode_summary_block(&s, sources->summary);
  if (s.summary->is_combined && !module->origin.release)
    guess_producer(module, s.version);
}
