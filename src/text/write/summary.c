// Prints the entries of a ThinLTO summary, by the rows of summary.def.
#include "text/summary_text.h"

#include "ir/spell.h"

enum { SINGLE_IMPLEMENTATION = 1, UNIFORM_RESULT = 1, UNIQUE_RESULT = 2, PIECE_ROWS = 256 };

typedef struct SummaryPrinter {
  const Module *module;
  const Summary *summary;
  const SummaryPlan *plan;
  Buffer out;
  const char *empty_list;
} SummaryPrinter;

// Parts.

static void print_entry_number(SummaryPrinter *s, uint32_t number) {
  put_char(&s->out, '^');
  put_unsigned(&s->out, number);
}

static inline void print_label(SummaryPrinter *s, const char *label) {
  if (!*label)
    return;
  put_text(&s->out, label);
  put_text(&s->out, ": ");
}

// LLVM escapes nothing here, and then cannot read a name that has a quote or a backslash.
static void print_name(SummaryPrinter *s, Str name) {
  if (str_has(name, '"') || str_has(name, '\\')) {
    spell_quoted(&s->out, name);
    return;
  }
  put_char(&s->out, '"');
  put_str(&s->out, name);
  put_char(&s->out, '"');
}

static void print_value_use(SummaryPrinter *s, SummaryValueId value) {
  if (value)
    print_entry_number(s, s->plan->value_numbers[value]);
  else
    put_text(&s->out, "null");
}

static void print_ref(SummaryPrinter *s, const SummaryRef *ref) {
  if (ref->access != REF_PLAIN)
    put_text(&s->out, ref->access == REF_READ_ONLY ? "readonly " : "writeonly ");
  print_value_use(s, ref->value);
}

static void print_type_use(SummaryPrinter *s, const char *label, const SummaryType *type) {
  const Guid guid = guid_of_type(s->module, *type);
  const uint32_t place = hash_map_get(&s->plan->type_numbers, guid);
  if (place) {
    print_entry_number(s, place - 1);
    return;
  }
  print_label(s, label);
  put_unsigned(&s->out, guid);
}

// Its least and greatest members, even if it wraps around.
static void print_offset_range(SummaryPrinter *s, const OffsetRange *range) {
  const bool wraps = range->start > range->end;
  put_char(&s->out, '[');
  put_signed(&s->out, wraps && range->end != INT64_MIN ? INT64_MIN : range->start);
  put_text(&s->out, ", ");
  put_signed(&s->out, wraps ? INT64_MAX : (int64_t)((uint64_t)range->end - 1));
  put_char(&s->out, ']');
}

static void print_item(SummaryPrinter *s, SummaryItem item, const void *owner);

static void print_list(SummaryPrinter *s, const void *array, const SummaryPart *part) {
  const SummaryItem item = part->item;
  if (!item_count(array) && !text_allows_empty_list_of(item))
    s->empty_list = part->label;
  put_char(&s->out, '(');
  for (uint32_t i = 0, count = item_count(array); i < count; i++) {
    if (i)
      put_text(&s->out, ", ");
    print_item(s, item, item_at(array, item, i));
  }
  put_char(&s->out, ')');
}

static void print_part(SummaryPrinter *s, const SummaryPart *part, const void *owner) {
  const void *const contents = part_contents(part, owner);
  if (part->form != PART_TYPE)
    print_label(s, part->label);
  switch (part->form) {
  case PART_GROUP: print_item(s, part->item, owner); break;
  case PART_LIST: print_list(s, contents, part); break;
  case PART_REF: print_ref(s, contents); break;
  case PART_TYPE: print_type_use(s, part->label, contents); break;
  case PART_RANGE: print_offset_range(s, contents); break;
  case PART_KEYWORD: put_str(&s->out, part_keyword(part, part_get(part, owner))); break;
  case PART_STRING: print_name(s, module_string(s->module, (StrId)part_get(part, owner))); break;
  case PART_PATH: spell_quoted(&s->out, module_string(s->module, (StrId)part_get(part, owner))); break;
  case PART_MODULE: print_entry_number(s, s->plan->module_numbers[part_get(part, owner)]); break;
  case PART_VALUE:
  case PART_VALUE_OR_NULL: print_value_use(s, part_get(part, owner)); break;
  default: put_unsigned(&s->out, part_get(part, owner));
  }
}

static bool is_shown(const SummaryPart *part, const void *owner) {
  const ArgumentResolution *const result = owner;
  switch (part->presence) {
  case PRESENCE_BITCODE_ONLY: return false;
  case PRESENCE_IF_SET: return part_is_set(part, owner);
  case PRESENCE_IF_VTABLE: return ((const GlobalSummary *)owner)->virtual_functions.count;
  case PRESENCE_IF_SINGLE_IMPL: return ((const CallResolution *)owner)->kind == SINGLE_IMPLEMENTATION;
  case PRESENCE_IF_KNOWN_RESULT: return result->kind == UNIFORM_RESULT || result->kind == UNIQUE_RESULT;
  case PRESENCE_IF_BYTE_OR_BIT: return result->byte || result->bit;
  default: return true;
  }
}

static void print_item(SummaryPrinter *s, SummaryItem item, const void *owner) {
  if (summary_items[item].enclosed)
    put_char(&s->out, '(');
  bool is_first = true;
  for (const SummaryPart *part = parts_begin(item); part < parts_end(item); part++) {
    if (!releases_have(part->releases, s->module->release) || !is_shown(part, owner))
      continue;
    if (!is_first)
      put_text(&s->out, ", ");
    print_part(s, part, owner);
    is_first = false;
  }
  if (summary_items[item].enclosed)
    put_char(&s->out, ')');
}

// Entries.

static void begin_entry(SummaryPrinter *s, uint32_t number, const char *label) {
  print_entry_number(s, number);
  put_text(&s->out, " = ");
  print_label(s, label);
}

static void end_named_entry(SummaryPrinter *s, Guid guid) {
  put_text(&s->out, " ; guid = ");
  put_unsigned(&s->out, guid);
  put_char(&s->out, '\n');
}

static void print_modules(SummaryPrinter *s) {
  uint64_t no_hash[MODULE_HASH_WORDS] = {0};
  const SummaryRows rows = s->plan->modules;
  for (uint32_t i = 0; i < rows.count; i++) {
    SummaryModule module = s->summary->modules.items[rows.items[i].index];
    if (!module.hash.count)
      module.hash = (U64Array){no_hash, MODULE_HASH_WORDS, MODULE_HASH_WORDS};

    begin_entry(s, i, "module");
    print_item(s, ITEM_MODULE, &module);
    put_char(&s->out, '\n');
  }
}

static void print_global_summaries(SummaryPrinter *s, const SummaryRow *first, const SummaryRow *end) {
  bool any = false;
  for (const SummaryRow *row = first; row < end; row++) {
    const SummaryValue *const value = &s->summary->values.items[row->index];
    for (uint32_t i = 0; i < value->summaries.count; i++) {
      const GlobalSummary *const summary = &value->summaries.items[i];
      put_text(&s->out, any ? ", " : ", summaries: (");
      print_label(s, summary_kind_labels[summary->kind]);
      print_item(s, (SummaryItem)(ITEM_FUNCTION + (uint32_t)summary->kind), summary);
      any = true;
    }
  }
  put_text(&s->out, any ? "))" : ")");
}

// Of the rows with one GUID, the last has a name if any does.
static void print_value(SummaryPrinter *s, const SummaryRow *first, const SummaryRow *end) {
  const Str name = end[-1].name;
  begin_entry(s, first->number, "gv");
  put_text(&s->out, name.size ? "(name: " : "(guid: ");
  if (name.size)
    print_name(s, name);
  else
    put_unsigned(&s->out, first->key);
  print_global_summaries(s, first, end);
  if (name.size)
    end_named_entry(s, first->key);
  else
    put_char(&s->out, '\n');
}

// The entries whose first row is in that range.
static void print_values(SummaryPrinter *s, uint32_t first, uint32_t limit) {
  const SummaryRows *const rows = &s->plan->values;
  for (uint32_t i = first; i < min_u32(limit, rows->count); i++) {
    if (i && rows->items[i - 1].key == rows->items[i].key)
      continue;
    uint32_t end = i + 1;
    while (end < rows->count && rows->items[end].key == rows->items[i].key)
      end++;
    print_value(s, rows->items + i, rows->items + end);
  }
}

static void print_named_entries(SummaryPrinter *s, const SummaryRows *rows, uint32_t number,
                                const char *label, const void *array, SummaryItem item) {
  for (uint32_t i = 0; i < rows->count; i++) {
    begin_entry(s, number + i, label);
    print_item(s, item, item_at(array, item, rows->items[i].index));
    end_named_entry(s, guid_of_name(rows->items[i].name));
  }
}

static void print_number_entry(SummaryPrinter *s, uint32_t number, const char *label, uint64_t value) {
  begin_entry(s, number, label);
  put_unsigned(&s->out, value);
  put_char(&s->out, '\n');
}

// The vtables are numbered before the type identifiers, but printed after them.
static void print_last_entries(SummaryPrinter *s) {
  const Summary *const summary = s->summary;
  const SummaryPlan *const plan = s->plan;
  const uint32_t first_type = plan->first_vtable + plan->vtables.count;
  print_named_entries(s, &plan->types, first_type, "typeid", &summary->type_ids, ITEM_TYPE_ID);
  print_named_entries(s, &plan->vtables, plan->first_vtable, "typeidCompatibleVTable",
                      &summary->compatible_vtables, ITEM_COMPATIBLE_VTABLES);
  uint32_t next = first_type + plan->types.count;
  if (summary->flags)
    print_number_entry(s, next++, "flags", summary->flags);
  print_number_entry(s, next, "blockcount", summary->block_count);
}

uint32_t summary_piece_count(const SummaryPlan *plan) { return plan->values.count / PIECE_ROWS + 1; }

const char *print_summary_piece(const SummaryPlan *plan, uint32_t piece, Buffer *out) {
  SummaryPrinter s = {plan->module, plan->module->summary, plan, .out = *out};
  if (!piece) {
    put_char(&s.out, '\n');
    print_modules(&s);
  }
  print_values(&s, piece * PIECE_ROWS, (piece + 1) * PIECE_ROWS);
  if (piece + 1 == summary_piece_count(plan))
    print_last_entries(&s);
  *out = s.out;
  return s.empty_list;
}
