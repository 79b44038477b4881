// The `^N = ...` entries of a ThinLTO summary.
#ifndef IRK_TEXT_SUMMARY_TEXT_H
#define IRK_TEXT_SUMMARY_TEXT_H

#include "ir/summary_parts.h"
#include "support/buffer.h"

struct Parser;

// One entry, from its number.
void parse_summary_entry(struct Parser *p);
// For when the module's globals are known.
void finish_summary(struct Parser *p);

// Bitcode may leave any list empty.
static inline bool text_allows_empty_list_of(SummaryItem item) { return item == ITEM_STACK_ID; }

// An entry to print. Each kind is sorted by key and then by name.
typedef struct SummaryRow {
  uint64_t key;
  Str name;
  uint32_t index;  // in the Summary's array for its kind; 0 for a global that only the module has
  uint32_t number; // of a value's entry, which those with one key share
} SummaryRow;

typedef ARRAY(SummaryRow) SummaryRows;

// The order and the numbers of the entries.
typedef struct SummaryPlan {
  const Module *module;
  SummaryRows modules;
  SummaryRows values;
  SummaryRows types;
  SummaryRows vtables;
  uint32_t *module_numbers;
  uint32_t *value_numbers;
  HashMap type_numbers; // by GUID, plus one
  uint32_t first_vtable;
} SummaryPlan;

// The module must have a summary.
SummaryPlan plan_summary(const Module *module, Arena *arena);
uint32_t summary_piece_count(const SummaryPlan *plan);
// Appends it. Returns the label of a list that no parser will take, or null.
const char *print_summary_piece(const SummaryPlan *plan, uint32_t piece, Buffer *out);

#endif
