#include "bitcode/write/summary.h"

#include "support/sort.h"

// The only flags of a Summary that a single module has.
enum { SPLITS_LTO_UNIT = 1 << 3, IS_UNIFIED_LTO = 1 << 9 };

static void add_number_of(SummaryEncoder *s, SummaryValueId value) {
  if (!s->numbers[value]) {
    ARRAY_PUSH(s->out->arena, &s->guids, (uint32_t)value);
    s->numbers[value] = ++s->next_number;
  }
  add_field(s->out, s->numbers[value] - 1);
}

bool add_summary_value(SummaryEncoder *s, SummaryValueId value) {
  if (!value ||
      (s->summary->is_combined && !s->numbers[value] && !s->summary->values.items[value].summaries.count))
    return false;
  add_number_of(s, value);
  return true;
}

void add_split_number(SummaryEncoder *s, uint64_t number, uint32_t version) {
  if (s->version >= version)
    add_field(s->out, number >> 32);
  add_field(s->out, s->version >= version ? (uint32_t)number : number);
}

// Records that are the parts of summary.def one after another. An item that names a value without a number
// cannot be written, and makes these return false.

static bool add_item(SummaryEncoder *s, SummaryItem item, const void *owner, bool ends_record);

// A list that ends its record has no count, and leaves out the items that cannot be written.
static bool add_list(SummaryEncoder *s, const void *array, SummaryItem item, bool ends_record) {
  if (!ends_record)
    add_field(s->out, item_count(array));
  for (uint32_t i = 0; i < item_count(array); i++) {
    const uint32_t start = s->out->fields.count;
    if (add_item(s, item, item_at(array, item, i), false))
      continue;
    if (!ends_record)
      return false;
    s->out->fields.count = start;
  }
  return true;
}

static void add_cfi_guid(SummaryEncoder *s, const CfiFunction *function) {
  const Str name = module_string(s->encoder->module, (StrId)function->name);
  if (s->version >= SUMMARY_VERSION_CFI_GUIDS)
    add_field(s->out, function->guid ? function->guid : guid_of_name(name));
}

static bool add_part(SummaryEncoder *s, const SummaryPart *part, const void *owner, bool ends_record) {
  const void *const contents = part_contents(part, owner);
  switch (part->form) {
  case PART_GROUP: return add_item(s, part->item, owner, ends_record);
  case PART_LIST: return add_list(s, contents, part->item, ends_record);
  case PART_VALUE: return add_summary_value(s, part_get(part, owner));
  case PART_STRING: add_table_string(s->encoder, (StrId)part_get(part, owner)); break;
  case PART_NAME_GUID: add_cfi_guid(s, owner); break;
  case PART_TYPE:
    add_field(s->out, guid_of_type(s->encoder->module, *(const SummaryType *)contents));
    *hash_map_slot(s->out->arena, &s->used_types, ARRAY_LAST(&s->out->fields)) = true;
    break;
  case PART_RANGE:
    add_signed_field(s->out, ((const OffsetRange *)contents)->start);
    add_signed_field(s->out, ((const OffsetRange *)contents)->end);
    break;
  default: add_field(s->out, part_get(part, owner));
  }
  return true;
}

static bool add_item(SummaryEncoder *s, SummaryItem item, const void *owner, bool ends_record) {
  for (const SummaryPart *part = parts_begin(item); part < parts_end(item); part++) {
    if (part->presence != PRESENCE_TEXT_ONLY &&
        !add_part(s, part, owner, ends_record && part + 1 == parts_end(item)))
      return false;
  }
  return true;
}

// Resolutions belong to a combined index, which keeps those in use, and vtables to a module's own summary.
static bool belongs(const SummaryEncoder *s, SummaryItem item, const void *owner) {
  if (item == ITEM_COMPATIBLE_VTABLES)
    return !s->summary->is_combined;
  if (item != ITEM_TYPE_ID)
    return true;
  const Str name = module_string(s->encoder->module, (StrId)((const TypeResolution *)owner)->name);
  return s->summary->is_combined && hash_map_get(&s->used_types, guid_of_name(name));
}

static void encode_list_record(SummaryEncoder *s, const ListRecord *record, const void *owner) {
  const void *const array = (const char *)owner + record->offset;
  if (!record->holds_one) {
    add_list(s, array, record->item, true);
    if (s->out->fields.count)
      end_record(s->out, record->code);
    return;
  }
  for (uint32_t i = 0; i < item_count(array); i++) {
    if (!belongs(s, record->item, item_at(array, record->item, i)))
      continue;
    add_item(s, record->item, item_at(array, record->item, i), true);
    end_record(s->out, record->code);
  }
}

// The summaries of globals.

static void add_head(SummaryEncoder *s, SummaryValueId value, const GlobalSummary *summary) {
  add_summary_value(s, value);
  if (s->summary->is_combined)
    add_field(s->out, s->summary->modules.items[summary->module].number);
  add_field(s->out, summary->flags);
}

// Returns how many were added.
static uint32_t add_refs(SummaryEncoder *s, const GlobalSummary *summary, RefAccess access) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < summary->refs.count; i++)
    count += summary->refs.items[i].access == access && add_summary_value(s, summary->refs.items[i].value);
  return count;
}

static void add_function_refs(SummaryEncoder *s, const GlobalSummary *function) {
  const uint32_t counts_at = s->out->fields.count;
  for (RefAccess access = REF_PLAIN; access <= REF_WRITE_ONLY; access++)
    add_field(s->out, 0);
  for (RefAccess access = REF_PLAIN; access <= REF_WRITE_ONLY; access++) {
    const uint32_t count = add_refs(s, function, access);
    s->out->fields.items[counts_at + access] = count;
    s->out->fields.items[counts_at] += access == REF_PLAIN ? 0 : count; // the first is the total
  }
}

static SummaryCode function_code(const SummaryEncoder *s, const GlobalSummary *function) {
  SummaryCall any = {0};
  for (uint32_t i = 0; i < function->calls.count; i++) {
    any.hotness |= function->calls.items[i].hotness;
    any.frequency |= function->calls.items[i].frequency;
    any.is_tail |= function->calls.items[i].is_tail;
  }
  const bool profiled = any.hotness || any.is_tail;
  if (s->summary->is_combined)
    return profiled ? SUMMARY_CODE_COMBINED_PROFILED_FUNCTION : SUMMARY_CODE_COMBINED_FUNCTION;
  if (any.frequency && !any.hotness && !module_was_parsed(s->encoder->module)) // as in llvm-as
    return SUMMARY_CODE_FUNCTION_WITH_FREQUENCIES;
  return profiled ? SUMMARY_CODE_PROFILED_FUNCTION : SUMMARY_CODE_FUNCTION;
}

static void add_call(SummaryEncoder *s, const SummaryCall *call, SummaryCode code) {
  if (!add_summary_value(s, call->callee) || code == SUMMARY_CODE_FUNCTION ||
      code == SUMMARY_CODE_COMBINED_FUNCTION)
    return;
  const uint64_t most = low_bits(CALL_FREQUENCY_BITS + !writes_for(s->encoder, WITH_TAIL_CALL_EDGES));
  add_field(s->out, code == SUMMARY_CODE_FUNCTION_WITH_FREQUENCIES
                        ? min_u64(call->frequency, most) | call->is_tail << CALL_FREQUENCY_BITS
                        : call->hotness | call->is_tail << CALL_HOTNESS_BITS);
}

static void encode_function(SummaryEncoder *s, SummaryValueId value, const GlobalSummary *function) {
  for (size_t i = 0; i < COUNT_OF(function_list_records); i++)
    encode_list_record(s, &function_list_records[i], function);
  encode_memory_profile(s, function);
  add_head(s, value, function);
  add_field(s->out, function->inst_count);
  add_field(s->out, function->kind_flags);
  if (s->summary->is_combined)
    add_field(s->out, function->entry_count);
  add_function_refs(s, function);
  const SummaryCode code = function_code(s, function);
  for (uint32_t i = 0; i < function->calls.count; i++)
    add_call(s, &function->calls.items[i], code);
  end_record(s->out, code);
}

static int compare_fields(const void *left, const void *right, const void *context) {
  (void)context;
  return (*(const uint64_t *)left > *(const uint64_t *)right) -
         (*(const uint64_t *)left < *(const uint64_t *)right);
}

// In a module's own summary, LLVM has a variable's references in the order of their numbers.
static void encode_variable(SummaryEncoder *s, SummaryValueId value, const GlobalSummary *variable) {
  const bool combined = s->summary->is_combined;
  const bool is_vtable = variable->virtual_functions.count && !combined;
  add_head(s, value, variable);
  add_field(s->out, variable->kind_flags);
  if (is_vtable)
    add_field(s->out, variable->refs.count);
  const uint32_t first = s->out->fields.count;
  for (RefAccess access = REF_PLAIN; access <= REF_WRITE_ONLY; access++)
    add_refs(s, variable, access);
  if (!combined)
    sort_stable(s->out->fields.items + first, s->out->fields.count - first, sizeof(uint64_t), compare_fields,
                NULL);
  if (is_vtable)
    add_list(s, &variable->virtual_functions, ITEM_VIRTUAL_FUNCTION, true);
  const SummaryCode code = is_vtable ? SUMMARY_CODE_VTABLE : SUMMARY_CODE_VARIABLE;
  end_record(s->out, combined ? SUMMARY_CODE_COMBINED_VARIABLE : code);
}

static void encode_alias(SummaryEncoder *s, SummaryValueId value, const GlobalSummary *alias) {
  add_head(s, value, alias);
  if (alias->aliasee)
    add_number_of(s, alias->aliasee);
  else
    add_field(s->out, 0);
  end_record(s->out, s->summary->is_combined ? SUMMARY_CODE_COMBINED_ALIAS : SUMMARY_CODE_ALIAS);
}

static void encode_global_summary(SummaryEncoder *s, SummaryValueId value, const GlobalSummary *summary) {
  if (summary->kind == SUMMARY_OF_FUNCTION)
    encode_function(s, value, summary);
  else if (summary->kind == SUMMARY_OF_VARIABLE)
    encode_variable(s, value, summary);
  else
    encode_alias(s, value, summary);
  if (summary->original_name && s->summary->is_combined)
    emit_number_record(s->out, SUMMARY_CODE_ORIGINAL_NAME, summary->original_name);
}

// A module's own summary holds one for each of its definitions, and no more.
static uint32_t summaries_written(const SummaryEncoder *s, const SummaryValue *value) {
  if (s->summary->is_combined)
    return value->summaries.count;
  const Global *const global = global_at(s->encoder->module, value->global);
  return value->summaries.count && value->global && !global_is_declaration(global);
}

static void encode_global_summaries(SummaryEncoder *s, bool aliases) {
  for (uint32_t i = 1; i < s->summary->values.count; i++) {
    const SummaryValue *const value = &s->summary->values.items[i];
    for (uint32_t j = 0; j < summaries_written(s, value); j++) {
      if ((value->summaries.items[j].kind == SUMMARY_OF_ALIAS) == aliases)
        encode_global_summary(s, i, &value->summaries.items[j]);
    }
  }
}

// The blocks.

// GUIDs and stack ids are numbered as they are met, but must come first. So these records are made apart.
static BitWriter encode_contents(SummaryEncoder *s) {
  const BitWriter outer = *s->out;
  *s->out = (BitWriter){.arena = outer.arena, .abbrev_width = outer.abbrev_width};
  encode_global_summaries(s, false);
  encode_global_summaries(s, true); // each after its aliasee
  for (size_t i = 0; i < COUNT_OF(summary_list_records); i++)
    encode_list_record(s, &summary_list_records[i], s->summary);
  emit_number_record(s->out, SUMMARY_CODE_BLOCK_COUNT, s->summary->block_count);
  const BitWriter contents = *s->out;
  *s->out = outer;
  return contents;
}

static void encode_numbers_met(SummaryEncoder *s) {
  for (uint32_t i = 0; i < s->guids.count; i++) {
    add_summary_value(s, s->guids.items[i]);
    add_split_number(s, guid_of_value(s->encoder->module, s->guids.items[i]), SUMMARY_VERSION_SPLIT_GUIDS);
    end_record(s->out, SUMMARY_CODE_GUID);
  }
  for (uint32_t i = 0; i < s->stack_ids.count; i++)
    add_split_number(s, s->stack_ids.items[i], SUMMARY_VERSION_SPLIT_STACK_IDS);
  if (s->stack_ids.count)
    end_record(s->out, SUMMARY_CODE_STACK_IDS);
}

static void encode_paths(SummaryEncoder *s) {
  const OpenBlock block = enter_block(s->out, BLOCK_MODULE_PATHS, PLAIN_BLOCK_WIDTH);
  for (uint32_t i = 0; i < s->summary->modules.count; i++) {
    const SummaryModule *const module = &s->summary->modules.items[i];
    add_field(s->out, module->number);
    emit_text_record(s->out, PATH_CODE_MODULE, module_string(s->encoder->module, (StrId)module->path));
    add_list(s, &module->hash, ITEM_NUMBER, true);
    if (module->hash.count)
      end_record(s->out, PATH_CODE_HASH);
  }
  leave_block(s->out, block);
}

static void number_globals(SummaryEncoder *s) {
  s->next_number = max_u32(s->encoder->enumerator->globals.count, 1); // 0 may stand for no value
  for (uint32_t i = 1; i < s->summary->values.count && !s->summary->is_combined; i++) {
    const GlobalId id = s->summary->values.items[i].global;
    if (id && summary_names_global(global_at(s->encoder->module, id)))
      s->numbers[i] = *number_slot(&s->encoder->numbers, global_value(id)) + 1;
  }
}

static uint32_t version_for(const Encoder *encoder) {
  if (writes_for(encoder, WITH_SUMMARY_VERSION_14))
    return SUMMARY_VERSION_CFI_GUIDS;
  if (writes_for(encoder, WITH_SUMMARY_VERSION_12))
    return SUMMARY_VERSION_SPLIT_STACK_IDS;
  return writes_for(encoder, WITH_SUMMARY_VERSION_10) ? SUMMARY_VERSION_CONTEXT_COUNT
                                                      : SUMMARY_VERSION_OF_OLDEST_RELEASE;
}

static uint64_t flags_written(const SummaryEncoder *s) {
  const uint64_t own = SPLITS_LTO_UNIT | (writes_for(s->encoder, WITH_UNIFIED_LTO) ? IS_UNIFIED_LTO : 0U);
  return s->summary->flags & (s->summary->is_combined ? UINT64_MAX : own);
}

static BlockId block_for(const Module *module) {
  uint64_t is_thin = true;
  constant_as_unsigned(module, md_unwrap(module_flag(module, STR("ThinLTO"))), &is_thin);
  return is_thin || module->summary->is_combined ? BLOCK_SUMMARY : BLOCK_FULL_LTO_SUMMARY;
}

void encode_summary(Encoder *encoder) {
  SummaryEncoder s = {encoder, &encoder->out, encoder->module->summary, .version = version_for(encoder)};
  s.numbers = ARENA_NEW(s.out->arena, uint32_t, s.summary->values.count);
  number_globals(&s);
  if (s.summary->is_combined)
    encode_paths(&s);
  const OpenBlock block = enter_block(s.out, block_for(encoder->module), PLAIN_BLOCK_WIDTH);
  emit_number_record(s.out, SUMMARY_CODE_VERSION, s.version);
  emit_number_record(s.out, SUMMARY_CODE_FLAGS, flags_written(&s));
  const BitWriter contents = encode_contents(&s);
  encode_numbers_met(&s);
  emit_stream(s.out, &contents);
  leave_block(s.out, block);
}
