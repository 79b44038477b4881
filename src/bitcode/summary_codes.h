// The numbers of the blocks that hold a summary.
#ifndef IRK_BITCODE_SUMMARY_CODES_H
#define IRK_BITCODE_SUMMARY_CODES_H

#include "ir/summary_parts.h"

enum {
  PATH_CODE_MODULE = 1, // MST_CODE_ENTRY
  PATH_CODE_HASH = 2,   // MST_CODE_HASH
};
enum { NAME_CODE_GUID_OLD = 5 }; // VST_CODE_COMBINED_ENTRY; among the names of values, in a combined index

typedef enum SummaryCode {
  SUMMARY_CODE_FUNCTION = 1,                       // FS_PERMODULE
  SUMMARY_CODE_PROFILED_FUNCTION = 2,              // FS_PERMODULE_PROFILE
  SUMMARY_CODE_VARIABLE = 3,                       // FS_PERMODULE_GLOBALVAR_INIT_REFS
  SUMMARY_CODE_COMBINED_FUNCTION = 4,              // FS_COMBINED
  SUMMARY_CODE_COMBINED_PROFILED_FUNCTION = 5,     // FS_COMBINED_PROFILE
  SUMMARY_CODE_COMBINED_VARIABLE = 6,              // FS_COMBINED_GLOBALVAR_INIT_REFS
  SUMMARY_CODE_ALIAS = 7,                          // FS_ALIAS
  SUMMARY_CODE_COMBINED_ALIAS = 8,                 // FS_COMBINED_ALIAS
  SUMMARY_CODE_ORIGINAL_NAME = 9,                  // FS_COMBINED_ORIGINAL_NAME
  SUMMARY_CODE_VERSION = 10,                       // FS_VERSION
  SUMMARY_CODE_TYPE_TESTS = 11,                    // FS_TYPE_TESTS
  SUMMARY_CODE_ASSUMED_CALLS = 12,                 // FS_TYPE_TEST_ASSUME_VCALLS
  SUMMARY_CODE_CHECKED_CALLS = 13,                 // FS_TYPE_CHECKED_LOAD_VCALLS
  SUMMARY_CODE_ASSUMED_CONSTANT_CALL = 14,         // FS_TYPE_TEST_ASSUME_CONST_VCALL
  SUMMARY_CODE_CHECKED_CONSTANT_CALL = 15,         // FS_TYPE_CHECKED_LOAD_CONST_VCALL
  SUMMARY_CODE_GUID = 16,                          // FS_VALUE_GUID
  SUMMARY_CODE_CFI_DEFINITIONS = 17,               // FS_CFI_FUNCTION_DEFS
  SUMMARY_CODE_CFI_DECLARATIONS = 18,              // FS_CFI_FUNCTION_DECLS
  SUMMARY_CODE_FUNCTION_WITH_FREQUENCIES = 19,     // FS_PERMODULE_RELBF
  SUMMARY_CODE_FLAGS = 20,                         // FS_FLAGS
  SUMMARY_CODE_TYPE_ID = 21,                       // FS_TYPE_ID
  SUMMARY_CODE_COMPATIBLE_VTABLES = 22,            // FS_TYPE_ID_METADATA
  SUMMARY_CODE_VTABLE = 23,                        // FS_PERMODULE_VTABLE_GLOBALVAR_INIT_REFS
  SUMMARY_CODE_BLOCK_COUNT = 24,                   // FS_BLOCK_COUNT
  SUMMARY_CODE_PARAMS = 25,                        // FS_PARAM_ACCESS
  SUMMARY_CODE_CALLSITE = 26,                      // FS_PERMODULE_CALLSITE_INFO
  SUMMARY_CODE_ALLOC = 27,                         // FS_PERMODULE_ALLOC_INFO
  SUMMARY_CODE_COMBINED_CALLSITE = 28,             // FS_COMBINED_CALLSITE_INFO
  SUMMARY_CODE_COMBINED_ALLOC = 29,                // FS_COMBINED_ALLOC_INFO
  SUMMARY_CODE_STACK_IDS = 30,                     // FS_STACK_IDS
  SUMMARY_CODE_CONTEXT_IDS = 31,                   // FS_ALLOC_CONTEXT_IDS
  SUMMARY_CODE_STACK_TREE = 32,                    // FS_CONTEXT_RADIX_TREE_ARRAY
  SUMMARY_CODE_COMBINED_ALLOC_WITHOUT_STACKS = 33, // FS_COMBINED_ALLOC_INFO_NO_CONTEXT
} SummaryCode;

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
  SUMMARY_VERSION_NEWEST = 12,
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
    {SUMMARY_CODE_CFI_DEFINITIONS, ITEM_NAME, false, offsetof(Summary, cfi_definitions)},
    {SUMMARY_CODE_CFI_DECLARATIONS, ITEM_NAME, false, offsetof(Summary, cfi_declarations)},
    {SUMMARY_CODE_TYPE_ID, ITEM_TYPE_ID, true, offsetof(Summary, type_ids)},
    {SUMMARY_CODE_COMPATIBLE_VTABLES, ITEM_COMPATIBLE_VTABLES, true, offsetof(Summary, compatible_vtables)},
};

#endif
