// Writing a ThinLTO summary.
#ifndef IRK_BITCODE_WRITE_SUMMARY_H
#define IRK_BITCODE_WRITE_SUMMARY_H

#include "bitcode/summary_codes.h"
#include "bitcode/write/encoder.h"

// For a combined index, the block of its modules' paths too.
void encode_summary(Encoder *encoder);

// What the files that write a summary share.

typedef struct SummaryEncoder {
  Encoder *encoder;
  BitWriter *out;
  const Summary *summary;
  uint32_t version;
  uint32_t *numbers;    // by SummaryValueId: its number in the file plus one, if it has one
  uint32_t next_number; // for a GUID
  U32Array guids;       // the values that have been numbered as GUIDs
  HashMap used_types;   // by GUID
  HashMap stack_places; // from a stack id to its index in `stack_ids` plus one
  U64Array stack_ids;
} SummaryEncoder;

// A combined index has no number for a value without a summary. Then this adds nothing and returns false.
bool add_summary_value(SummaryEncoder *s, SummaryValueId value);
// In one field, or from that version of the block on in two.
void add_split_number(SummaryEncoder *s, uint64_t number, uint32_t version);
void encode_memory_profile(SummaryEncoder *s, const GlobalSummary *function);

#endif
