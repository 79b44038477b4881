// Prints the entries of a ThinLTO summary, by the rows of summary.def.
#include "text/summary_text.h"

#include "ir/spell.h"
#include "support/sort.h"

#define WITH_MODULES_IN_PATH_ORDER SINCE(18)

enum { SINGLE_IMPLEMENTATION = 1, UNIFORM_RESULT = 1, UNIQUE_RESULT = 2 };

// An entry to print. Each kind is sorted by key and then by name.
typedef struct Row {
  uint64_t key;
  Str name;
  uint32_t index; // in the Summary's array for its kind; 0 for a global that only the module has
} Row;

typedef ARRAY(Row) RowArray;

typedef struct SummaryPrinter {
  const Module *module;
  const Summary *summary;
  Arena *arena;
  const Sink *sink;
  Buffer out;
  uint32_t *module_numbers;
  uint32_t *value_numbers;
  HashMap type_numbers; // by GUID, plus one
  const char *empty_list;
} SummaryPrinter;

// Parts.

static void print_entry_number(SummaryPrinter *s, uint32_t number) {
  put_char(&s->out, '^');
  put_unsigned(&s->out, number);
}

static void print_label(SummaryPrinter *s, const char *label) {
  if (!*label)
    return;
  put_text(&s->out, label);
  put_text(&s->out, ": ");
}

// LLVM escapes nothing here, and then cannot read a name that has a quote or a backslash.
static void print_name(SummaryPrinter *s, Str name) {
  if (name.size && (memchr(name.data, '"', name.size) || memchr(name.data, '\\', name.size))) {
    spell_quoted(&s->out, name);
    return;
  }
  put_char(&s->out, '"');
  put_str(&s->out, name);
  put_char(&s->out, '"');
}

static void print_value_use(SummaryPrinter *s, SummaryValueId value) {
  if (value)
    print_entry_number(s, s->value_numbers[value]);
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
  const uint32_t place = hash_map_get(&s->type_numbers, guid);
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
  case PART_WORD: put_str(&s->out, part_word(part, part_get(part, owner))); break;
  case PART_STRING: print_name(s, module_string(s->module, (StrId)part_get(part, owner))); break;
  case PART_PATH: spell_quoted(&s->out, module_string(s->module, (StrId)part_get(part, owner))); break;
  case PART_MODULE: print_entry_number(s, s->module_numbers[part_get(part, owner)]); break;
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

// The order of the entries.

static int compare_rows(const void *left, const void *right, const void *context) {
  (void)context;
  const Row *const a = left;
  const Row *const b = right;
  return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : str_compare(a->name, b->name);
}

static RowArray sorted(RowArray rows) {
  sort_stable(rows.items, rows.count, sizeof(Row), compare_rows, NULL);
  return rows;
}

static Str name_of(const SummaryPrinter *s, uint64_t name) { return module_string(s->module, (StrId)name); }

static RowArray module_rows(SummaryPrinter *s) {
  const bool by_path = releases_have(WITH_MODULES_IN_PATH_ORDER, s->module->release);
  RowArray rows = {0};
  for (uint32_t i = 0; i < s->summary->modules.count; i++) {
    const SummaryModule *const module = &s->summary->modules.items[i];
    ARRAY_PUSH(s->arena, &rows, (Row){by_path ? 0 : module->number, name_of(s, module->path), i});
  }
  return sorted(rows);
}

static Row global_row(const SummaryPrinter *s, GlobalId global, uint32_t value) {
  const bool named = summary_names_global(global_at(s->module, global));
  return (Row){guid_of_global(s->module, global), named ? global_name(s->module, global) : STR(""), value};
}

// A module's own summary has an entry for each of its globals. Rows with the same GUID make one entry.
static RowArray value_rows(SummaryPrinter *s) {
  RowArray rows = {0};
  bool *const listed = ARENA_NEW(s->arena, bool, s->module->globals.count);
  for (uint32_t i = 1; i < s->summary->values.count; i++) {
    const SummaryValue *const value = &s->summary->values.items[i];
    ARRAY_PUSH(s->arena, &rows,
               value->global ? global_row(s, value->global, i) : (Row){value->guid, STR(""), i});
    listed[value->global] = true;
  }
  for (uint32_t i = 0; i < s->module->order.count && !s->summary->is_combined; i++) {
    const GlobalId id = s->module->order.items[i];
    if (!listed[id] && summary_names_global(global_at(s->module, id)))
      ARRAY_PUSH(s->arena, &rows, global_row(s, id, 0));
  }
  return sorted(rows);
}

static RowArray type_rows(SummaryPrinter *s) {
  RowArray rows = {0};
  for (uint32_t i = 0; i < s->summary->type_ids.count; i++) {
    const Str name = name_of(s, s->summary->type_ids.items[i].name);
    ARRAY_PUSH(s->arena, &rows, (Row){guid_of_name(name), name, i});
  }
  return sorted(rows);
}

static RowArray vtable_rows(SummaryPrinter *s) {
  RowArray rows = {0};
  for (uint32_t i = 0; i < s->summary->compatible_vtables.count; i++)
    ARRAY_PUSH(s->arena, &rows, (Row){0, name_of(s, s->summary->compatible_vtables.items[i].name), i});
  return sorted(rows);
}

// Returns the number after the last.
static uint32_t number_values(SummaryPrinter *s, const RowArray *rows, uint32_t next) {
  s->value_numbers = ARENA_NEW(s->arena, uint32_t, s->summary->values.count);
  for (uint32_t i = 0; i < rows->count; i++) {
    next += !i || rows->items[i].key != rows->items[i - 1].key;
    s->value_numbers[rows->items[i].index] = next - 1;
  }
  return next;
}

// Entries.

static void begin_entry(SummaryPrinter *s, uint32_t number, const char *label) {
  enum { FLUSH_SIZE = 64 << 10 };
  if (s->out.size >= FLUSH_SIZE) {
    sink_write(s->sink, buffer_str(&s->out));
    s->out.size = 0;
  }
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
  const RowArray rows = module_rows(s);
  s->module_numbers = ARENA_NEW(s->arena, uint32_t, rows.count);
  for (uint32_t i = 0; i < rows.count; i++) {
    SummaryModule module = s->summary->modules.items[rows.items[i].index];
    if (!module.hash.count)
      module.hash = (U64Array){no_hash, MODULE_HASH_WORDS, MODULE_HASH_WORDS};
    s->module_numbers[rows.items[i].index] = i;
    begin_entry(s, i, "module");
    print_item(s, ITEM_MODULE, &module);
    put_char(&s->out, '\n');
  }
}

static void print_global_summaries(SummaryPrinter *s, const Row *first, const Row *end) {
  bool any = false;
  for (const Row *row = first; row < end; row++) {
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
static void print_value(SummaryPrinter *s, uint32_t number, const Row *first, const Row *end) {
  const Str name = end[-1].name;
  begin_entry(s, number, "gv");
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

static void print_values(SummaryPrinter *s, const RowArray *rows, uint32_t number) {
  for (uint32_t first = 0, end = 0; first < rows->count; first = end) {
    while (end < rows->count && rows->items[end].key == rows->items[first].key)
      end++;
    print_value(s, number++, rows->items + first, rows->items + end);
  }
}

static void print_named_entries(SummaryPrinter *s, const RowArray *rows, uint32_t number, const char *label,
                                const void *array, SummaryItem item) {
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
static void print_entries(SummaryPrinter *s) {
  const Summary *const summary = s->summary;
  const RowArray values = value_rows(s);
  const RowArray types = type_rows(s);
  const RowArray vtables = vtable_rows(s);
  const uint32_t first_vtable = number_values(s, &values, summary->modules.count);
  const uint32_t first_type = first_vtable + vtables.count;
  for (uint32_t i = 0; i < types.count; i++)
    *hash_map_slot(s->arena, &s->type_numbers, types.items[i].key) = first_type + i + 1;
  print_modules(s);
  print_values(s, &values, summary->modules.count);
  print_named_entries(s, &types, first_type, "typeid", &summary->type_ids, ITEM_TYPE_ID);
  print_named_entries(s, &vtables, first_vtable, "typeidCompatibleVTable", &summary->compatible_vtables,
                      ITEM_COMPATIBLE_VTABLES);
  uint32_t next = first_type + types.count;
  if (summary->flags)
    print_number_entry(s, next++, "flags", summary->flags);
  print_number_entry(s, next, "blockcount", summary->block_count);
}

const char *print_summary(const Module *module, const Sink *sink) {
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  SummaryPrinter s = {module, module->summary, arena, sink, .out = {.arena = arena}};
  put_char(&s.out, '\n');
  print_entries(&s);
  sink_write(sink, buffer_str(&s.out));
  scratch_close(&scratch);
  return s.empty_list;
}
