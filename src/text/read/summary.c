// Parses the entries of a ThinLTO summary, by the rows of summary.def.
#include "text/summary_text.h"

#include "support/sort.h"
#include "text/read/grammar.h"

typedef enum EntryKind { ENTRY_MODULE, ENTRY_VALUE, ENTRY_TYPE_ID } EntryKind;

static const char *const entry_kind_names[] = {"`module`", "`gv`", "`typeid`"};

typedef struct SummaryEntry {
  EntryKind kind;
  bool defined;
  uint32_t number;
  uint32_t id; // in the Summary's array for its kind
  Pos pos;     // of its definition, or else of its first use
  StrId name;  // of a global, if it has one
} SummaryEntry;

struct SummaryEntries {
  ARRAY(SummaryEntry) all;
  HashMap by_number; // to an index plus one
};

static Arena *summary_arena(const Parser *p) { return &p->file->module->arena; }

// Entries and their numbers.

static uint32_t new_entry_id(Parser *p, EntryKind kind) {
  Summary *const summary = p->module->summary;
  if (kind == ENTRY_VALUE)
    return (uint32_t)summary_add_value(p->file->module, GLOBAL_NONE, 0);
  if (kind == ENTRY_TYPE_ID)
    item_append(summary_arena(p), &summary->type_ids, ITEM_TYPE_ID);
  if (kind == ENTRY_MODULE)
    item_append(summary_arena(p), &summary->modules, ITEM_MODULE);
  return (kind == ENTRY_MODULE ? summary->modules.count : summary->type_ids.count) - 1;
}

// The pointer is valid until another entry is mentioned.
static SummaryEntry *mention_entry(Parser *p, uint32_t number, Pos pos, EntryKind kind) {
  struct SummaryEntries *const entries = p->file->summary_entries;
  uint32_t *const place = hash_map_slot(p->file->arena, &entries->by_number, number);
  if (!*place) {
    ARRAY_PUSH(p->file->arena, &entries->all,
               (SummaryEntry){kind, false, number, new_entry_id(p, kind), pos, STR_EMPTY});
    *place = entries->all.count;
  }
  SummaryEntry *const entry = &entries->all.items[*place - 1];
  if (entry->kind != kind)
    fail(p, RULE_SUMMARY, pos, "^%u cannot be both a %s entry and a %s entry", number,
         entry_kind_names[entry->kind], entry_kind_names[kind]);
  return entry;
}

static uint32_t parse_entry_number(Parser *p) {
  const uint64_t number = token(p)->number;
  if (!at(p, TOKEN_SUMMARY_NUMBER) || number > UINT32_MAX)
    fail_expected(p, "the number of a summary entry, such as ^1");
  advance(p);
  return (uint32_t)number;
}

static uint32_t parse_entry_use(Parser *p, EntryKind kind) {
  const Pos pos = here(p);
  return mention_entry(p, parse_entry_number(p), pos, kind)->id;
}

static SummaryEntry *define_entry(Parser *p, uint32_t number, Pos pos, EntryKind kind) {
  struct SummaryEntries *const entries = p->file->summary_entries;
  uint32_t *const place = hash_map_slot(p->file->arena, &entries->by_number, number);
  if (*place && entries->all.items[*place - 1].defined)
    *place = 0; // as in LLVM, both entries stay, and from here on the number means the new one
  SummaryEntry *const entry = mention_entry(p, number, pos, kind);
  entry->defined = true;
  entry->pos = pos;
  return entry;
}

// Parts.

static inline bool at_field(const Parser *p, const char *label) {
  return (at(p, TOKEN_LABEL) || at(p, TOKEN_WORD)) && token(p)->text.size &&
         token(p)->text.data[0] == label[0] && keys_equal(token(p)->text, str_of(label));
}

// Here a space may come before the colon.
static bool accept_label(Parser *p, const char *label) {
  if (!at_field(p, label))
    return false;
  const bool has_colon = at(p, TOKEN_LABEL);
  advance(p);
  if (!has_colon)
    expect(p, ':');
  return true;
}

static void expect_label(Parser *p, const char *label) {
  if (!accept_label(p, label))
    fail_expected(p, findings_format(p->findings, "`%s:`", label));
}

static uint64_t parse_part_keyword(Parser *p, const SummaryPart *part) {
  Str words = str_of(part->words);
  for (uint64_t number = 0; words.size && at(p, TOKEN_WORD); number++) {
    if (str_equal(str_split(&words, ' '), token(p)->text)) {
      advance(p);
      return number;
    }
  }
  fail_expected(p, findings_format(p->findings, "one of `%s`", part->words));
}

static SummaryRef parse_ref(Parser *p) {
  RefAccess access = REF_PLAIN;
  if (accept_word(p, "readonly"))
    access = REF_READ_ONLY;
  else if (accept_word(p, "writeonly"))
    access = REF_WRITE_ONLY;
  return (SummaryRef){parse_entry_use(p, ENTRY_VALUE), access};
}

static SummaryType parse_summary_type(Parser *p, const SummaryPart *part) {
  if (at(p, TOKEN_SUMMARY_NUMBER))
    return (SummaryType){.entry = parse_entry_use(p, ENTRY_TYPE_ID) + 1ULL};
  if (*part->label)
    expect_label(p, part->label);
  return (SummaryType){.guid = parse_unsigned(p, UINT64_MAX)};
}

// Text includes the end. Every empty range is the same one.
static OffsetRange parse_offset_range(Parser *p) {
  expect(p, '[');
  const int64_t start = parse_signed(p, INT64_MIN, INT64_MAX);
  expect(p, ',');
  const int64_t end = (int64_t)((uint64_t)parse_signed(p, INT64_MIN, INT64_MAX) + 1);
  expect(p, ']');
  return start == end ? (OffsetRange){0} : (OffsetRange){start, end};
}

static void parse_item(Parser *p, SummaryItem item, void *owner);

static void parse_list(Parser *p, void *array, SummaryItem item) {
  expect(p, '(');
  if (text_allows_empty_list_of(item) && accept(p, ')'))
    return;
  do
    parse_item(p, item, item_append(summary_arena(p), array, item));
  while (list_continues(p, ')'));
}

static uint64_t parse_number_part(Parser *p, const SummaryPart *part) {
  switch (part->form) {
  case PART_FLAG: return parse_unsigned(p, UINT64_MAX) != 0;
  case PART_KEYWORD: return parse_part_keyword(p, part);
  case PART_STRING:
  case PART_PATH: return parse_interned_string(p);
  case PART_MODULE: return parse_entry_use(p, ENTRY_MODULE);
  case PART_VALUE: return parse_entry_use(p, ENTRY_VALUE);
  case PART_VALUE_OR_NULL: return accept_word(p, "null") ? 0 : parse_entry_use(p, ENTRY_VALUE);
  default: return parse_unsigned(p, low_bits(part->width));
  }
}

static void parse_part(Parser *p, const SummaryPart *part, void *owner) {
  needs(p, part->releases, part->label);
  if (*part->label && part->form != PART_TYPE)
    expect_label(p, part->label);
  void *const place = part_place(part, owner);
  switch (part->form) {
  case PART_GROUP: parse_item(p, part->item, owner); break;
  case PART_LIST: parse_list(p, place, part->item); break;
  case PART_REF: *(SummaryRef *)place = parse_ref(p); break;
  case PART_TYPE: *(SummaryType *)place = parse_summary_type(p, part); break;
  case PART_RANGE: *(OffsetRange *)place = parse_offset_range(p); break;
  default: part_set(part, owner, parse_number_part(p, part));
  }
}

static const SummaryPart *part_at_label(Parser *p, const SummaryPart *first, const SummaryPart *end) {
  for (const SummaryPart *part = first; part < end; part++) {
    if (at_field(p, part->label))
      return part;
  }
  fail_expected(p, first < end ? findings_format(p->findings, "a field such as `%s:`", first->label) : "`)`");
}

static void parse_item(Parser *p, SummaryItem item, void *owner) {
  const bool enclosed = summary_items[item].enclosed;
  if (enclosed)
    expect(p, '(');
  const SummaryPart *part = parts_begin(item);
  bool is_first = true;
  for (; part < parts_end(item) && part->presence <= PRESENCE_NEEDED; part++) {
    if (part->presence == PRESENCE_BITCODE_ONLY)
      continue;
    if (!is_first)
      expect(p, ',');
    parse_part(p, part, owner);
    is_first = false;
  }
  for (; enclosed && (is_first || list_continues(p, ')')); is_first = false)
    parse_part(p, part_at_label(p, part, parts_end(item)), owner);
}

// The kinds of entry.

// Bitcode can only say how many of the last references are read-only and write-only.
static int compare_access(const void *left, const void *right, const void *context) {
  (void)context;
  return (int)((const SummaryRef *)left)->access - (int)((const SummaryRef *)right)->access;
}

static void parse_global_summary(Parser *p, SummaryValueId value) {
  SummaryKind kind = SUMMARY_OF_FUNCTION;
  while (!accept_label(p, summary_kind_labels[kind])) {
    if (kind++ == SUMMARY_OF_ALIAS)
      fail_expected(p, "`function:`, `variable:` or `alias:`");
  }
  const Pos pos = here(p);
  GlobalSummary summary = {.kind = kind};
  parse_item(p, (SummaryItem)(ITEM_FUNCTION + (uint32_t)kind), &summary);
  for (uint32_t i = 0; i < summary.calls.count; i++) {
    if (summary.calls.items[i].hotness && summary.calls.items[i].frequency)
      fail(p, RULE_SUMMARY, pos, "a call in a summary may have `hotness` or `relbf`, but not both");
  }
  sort_stable(summary.refs.items, summary.refs.count, sizeof(SummaryRef), compare_access, NULL);
  *(GlobalSummary *)item_append(summary_arena(p), &p->module->summary->values.items[value].summaries,
                                ITEM_FUNCTION) = summary;
}

static void parse_value_entry(Parser *p, SummaryEntry *entry) {
  const SummaryValueId value = entry->id;
  expect(p, '(');
  if (accept_label(p, "name")) {
    entry->pos = here(p);
    entry->name = parse_interned_string(p);
  } else if (accept_label(p, "guid")) {
    p->module->summary->values.items[value].guid = parse_unsigned(p, UINT64_MAX);
  } else {
    fail_expected(p, "`name:` or `guid:`");
  }
  if (!list_continues(p, ')'))
    return;
  expect_label(p, "summaries");
  expect(p, '(');
  do
    parse_global_summary(p, value);
  while (list_continues(p, ')'));
  expect(p, ')');
}

static void parse_module_entry(Parser *p, const SummaryEntry *entry) {
  SummaryModule module = {.number = entry->number};
  parse_item(p, ITEM_MODULE, &module);
  if (module.hash.count != MODULE_HASH_WORDS)
    fail(p, RULE_SUMMARY, entry->pos, "the hash of a module has %u numbers, not %u",
         (uint32_t)MODULE_HASH_WORDS, module.hash.count);
  p->module->summary->modules.items[entry->id] = module;
}

void parse_summary_entry(Parser *p) {
  Summary *const summary = module_summary(p->file->module);
  if (!p->file->summary_entries)
    p->file->summary_entries = ARENA_NEW(p->file->arena, struct SummaryEntries, 1);
  const Pos pos = here(p);
  const uint32_t number = parse_entry_number(p);
  expect(p, '=');
  if (accept_label(p, "gv"))
    parse_value_entry(p, define_entry(p, number, pos, ENTRY_VALUE));
  else if (accept_label(p, "module"))
    parse_module_entry(p, define_entry(p, number, pos, ENTRY_MODULE));
  else if (accept_label(p, "typeid")) {
    const uint32_t id = define_entry(p, number, pos, ENTRY_TYPE_ID)->id;
    parse_item(p, ITEM_TYPE_ID, &summary->type_ids.items[id]);
  } else if (accept_label(p, "typeidCompatibleVTable"))
    parse_item(p, ITEM_COMPATIBLE_VTABLES,
               item_append(summary_arena(p), &summary->compatible_vtables, ITEM_COMPATIBLE_VTABLES));
  else if (accept_label(p, "flags"))
    summary->flags = parse_unsigned(p, UINT64_MAX);
  else if (accept_label(p, "blockcount"))
    summary->block_count = parse_unsigned(p, UINT64_MAX);
  else
    fail_expected(p, "`gv:`, `module:`, `typeid:`, `typeidCompatibleVTable:`, `flags:` or `blockcount:`");
}

// Once all is read.

static void resolve_entry(Parser *p, const SummaryEntry *entry) {
  if (!entry->defined)
    complain(p, RULE_SUMMARY, entry->pos, "summary entry ^%u is not defined", entry->number);
  if (!entry->name)
    return;
  const GlobalId global = module_global_named(p->module, entry->name);
  p->module->summary->values.items[entry->id].global = global;
  if (!global)
    complain(p, RULE_SUMMARY, entry->pos, "the summary names `%N`, which is not a global of this module",
             entry->name);
}

// The release is not yet chosen, so a local may have either of its GUIDs.
static void index_globals(Parser *p, HashMap *by_guid) {
  for (uint32_t i = 0; i < p->module->order.count; i++) {
    const GlobalId id = p->module->order.items[i];
    *hash_map_slot(p->arena, by_guid, guid_with_separator(p->module, id, false)) = id;
    *hash_map_slot(p->arena, by_guid, guid_with_separator(p->module, id, true)) = id;
  }
}

// A module's own summary may give one of its globals by GUID.
static void resolve_guids(Parser *p, Summary *summary) {
  HashMap globals = {0};
  for (uint32_t i = 1; i < summary->values.count; i++) {
    SummaryValue *const value = &summary->values.items[i];
    if (value->global || !value->summaries.count)
      continue;
    if (!globals.count)
      index_globals(p, &globals);
    value->global = (GlobalId)hash_map_get(&globals, value->guid);
  }
}

static bool has_variables_or_functions(const Module *module) {
  for (uint32_t i = 0; i < module->order.count; i++) {
    if (global_at(module, module->order.items[i])->kind <= GLOBAL_FUNCTION)
      return true;
  }
  return false;
}

void finish_summary(Parser *p) {
  const struct SummaryEntries *const entries = p->file->summary_entries;
  Summary *const summary = p->module->summary;
  if (!entries)
    return;
  for (uint32_t i = 0; i < entries->all.count; i++)
    resolve_entry(p, &entries->all.items[i]);
  summary->is_combined = !has_variables_or_functions(p->module);
  if (!summary->is_combined)
    resolve_guids(p, summary);
  if (summary->values.count == 1 && !summary->flags) // it says nothing, and LLVM writes none
    p->file->module->summary = NULL;
}
