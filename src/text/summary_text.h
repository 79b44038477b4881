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

// By access, into the order that llvm-as gives them.
void sort_summary_refs(SummaryRef *refs, uint32_t count);

// Bitcode may leave any list empty.
static inline bool text_allows_empty_list_of(SummaryItem item) { return item == ITEM_STACK_ID; }

// Prints the module's summary, which it must have. Returns the label of a list that no parser will take, or
// null.
const char *print_summary(const Module *module, const Sink *sink);

#endif
