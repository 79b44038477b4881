// The numbers of the blocks that hold a summary.
#ifndef IRK_BITCODE_SUMMARY_CODES_H
#define IRK_BITCODE_SUMMARY_CODES_H

#include "bitcode/codes.h"
#include "ir/summary_parts.h"

// What each version of the block brought.
enum {
  SUMMARY_VERSION_HOTNESS = 2,
  SUMMARY_VERSION_LIVENESS = 3,
  SUMMARY_VERSION_FUNCTION_FLAGS = 4,
  SUMMARY_VERSION_READ_ONLY = 5,
  SUMMARY_VERSION_ENTRY_COUNT = 6,
  SUMMARY_VERSION_WRITE_ONLY = 7,
  SUMMARY_VERSION_OF_OLDEST_RELEASE = 9,
  SUMMARY_VERSION_CONTEXT_COUNT = 10,
  SUMMARY_VERSION_SPLIT_GUIDS = 11, // into 32-bit halves, the high one first
  SUMMARY_VERSION_SPLIT_STACK_IDS = 12,
  SUMMARY_VERSION_CFI_GUIDS = 14,
  SUMMARY_VERSION_NEWEST = 14,
};

// A call's hotness or frequency has the tail flag above it.
enum { CALL_HOTNESS_BITS = 3, CALL_FREQUENCY_BITS = 28 };

// A record that holds a list of a GlobalSummary or of the Summary, in the order of summary.def.
typedef struct ListRecord {
  uint8_t code;
  uint8_t item;   // SummaryItem
  bool holds_one; // there is a record for each item
  uint16_t offset;
} ListRecord;

// These come before the function that they belong to.
static const ListRecord function_list_records[] = {
    {SUMMARY_CODE_TYPE_TESTS, ITEM_TYPE_TEST, false, offsetof(GlobalSummary, type_tests)},
    {SUMMARY_CODE_ASSUMED_CALLS, ITEM_VIRTUAL_CALL, false, offsetof(GlobalSummary, assumed_calls)},
    {SUMMARY_CODE_CHECKED_CALLS, ITEM_VIRTUAL_CALL, false, offsetof(GlobalSummary, checked_calls)},
    {SUMMARY_CODE_ASSUMED_CONSTANT_CALL, ITEM_CONSTANT_CALL, true,
     offsetof(GlobalSummary, assumed_constant_calls)},
    {SUMMARY_CODE_CHECKED_CONSTANT_CALL, ITEM_CONSTANT_CALL, true,
     offsetof(GlobalSummary, checked_constant_calls)},
    {SUMMARY_CODE_PARAMS, ITEM_PARAM, false, offsetof(GlobalSummary, params)},
};

static const ListRecord summary_list_records[] = {
    {SUMMARY_CODE_CFI_DEFINITIONS, ITEM_CFI_FUNCTION, false, offsetof(Summary, cfi_definitions)},
    {SUMMARY_CODE_CFI_DECLARATIONS, ITEM_CFI_FUNCTION, false, offsetof(Summary, cfi_declarations)},
    {SUMMARY_CODE_TYPE_ID, ITEM_TYPE_ID, true, offsetof(Summary, type_ids)},
    {SUMMARY_CODE_COMPATIBLE_VTABLES, ITEM_COMPATIBLE_VTABLES, true, offsetof(Summary, compatible_vtables)},
};

#endif
