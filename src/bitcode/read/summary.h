// Reading a ThinLTO summary.
#ifndef IRK_BITCODE_READ_SUMMARY_H
#define IRK_BITCODE_READ_SUMMARY_H

#include "bitcode/read/decoder.h"
#include "bitcode/summary_codes.h"

// What a module block has that bears on its summary. A block that it lacks is all zeros.
typedef struct SummarySources {
  BlockSpan summary;
  BlockSpan paths; // of the modules of a combined index
  BlockSpan names;
  U64Array hash;
} SummarySources;

// From a record that holds the hash of a module.
U64Array take_module_hash(Decoder *d, Module *module);
// For when the module's globals are known. Does nothing if there is no summary.
void decode_summary(Decoder *d, Module *module, const SummarySources *sources);

// What the files that read a summary share.

typedef struct SummaryDecoder {
  Decoder *d;
  Module *module;
  Summary *summary;
  uint64_t version;
  HashMap values;      // from a number in the file to a SummaryValueId
  HashMap modules;     // likewise to an index plus one
  GlobalSummary next;  // gathers the records that come before a function's own
  SummaryValueId last; // the value that was last given a summary

  U64Array stack_ids;
  U64Array stack_tree;
  uint64_t stack_frames; // read so far
} SummaryDecoder;

SummaryValueId summary_value_numbered(SummaryDecoder *s, uint64_t number);
// A count of things that each take a field of the rest of the record.
uint32_t check_summary_count(const SummaryDecoder *s, uint64_t count);
// Checks that the number is a possible value of the part.
void check_summary_part(const SummaryDecoder *s, const SummaryPart *part, uint64_t number);
// False if the record is not one of a memory profile.
bool decode_memory_profile_record(SummaryDecoder *s);

#endif
