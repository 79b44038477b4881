// Reading a bitstream: its blocks, abbreviations and records. It knows nothing of what they mean.
#ifndef IRK_BITCODE_STREAM_BIT_READER_H
#define IRK_BITCODE_STREAM_BIT_READER_H

#include "bitcode/codes.h"
#include "diag/findings.h"

// Where the contents of a block are, in bits from the start of the input.
typedef struct BlockSpan {
  uint64_t start;
  uint64_t end;
  uint32_t id;    // BlockId, or any other number
  uint32_t width; // of its abbreviation ids
} BlockSpan;

#define NO_BLOCK UINT32_MAX

// Single fields are read in runs of up to four, by straight code for each order of VBRs and other fields.
// Below a leading 1, a run's pattern has a bit for each VBR, the first field's lowest.
enum { LONGEST_RUN = 4 };

// The masks of a VBR cover as many chunks as a run reads in one step.
typedef struct FieldLayout {
  uint64_t literal;
  uint32_t value_bits;
  uint32_t marks;       // the bits that say of each chunk that another follows
  uint32_t odd_chunks;  // the second and the fourth
  uint32_t second_half; // the third and the fourth
  Encoding encoding;
  uint8_t width;
  uint8_t run; // the pattern of the one that starts here
} FieldLayout;

// The fields are the record's code, its single fields and, for an array, the element.
typedef struct AbbrevLayout {
  uint32_t first;
  uint32_t single_count; // the code included
  Encoding tail;         // ENCODING_ARRAY, ENCODING_BLOB, or ENCODING_LITERAL if there is neither
  bool has_runs;         // the code is a literal, and the other single fields suit runs
  bool is_malformed;
} AbbrevLayout;

typedef struct AbbrevTable {
  ARRAY(AbbrevLayout) abbrevs;
  ARRAY(FieldLayout) fields;
} AbbrevTable;

// What all readers of one stream share.
typedef struct StreamInfo {
  uint64_t origin;                     // the bit at which the stream starts, which alignment counts from
  Str newer_producer;                  // if the stream says that it comes from after the newest release
  AbbrevTable abbrevs[BLOCK_ID_COUNT]; // those that every block of a kind starts with
} StreamInfo;

// The state to go back to after a block.
typedef struct BlockFrame {
  BlockSpan span;
  const AbbrevTable *common;
  uint32_t first_abbrev; // of the block's own abbreviations
  uint32_t first_field;
  uint32_t text_field; // may be set: an array of characters that starts at this field then comes as a blob
  uint64_t at;
} BlockFrame;

typedef enum StreamEntry { ENTRY_END, ENTRY_RECORD, ENTRY_BLOCK } StreamEntry;

typedef struct BitReader {
  const char *input;
  const StreamInfo *info;
  Findings *findings;
  Arena *arena;
  BlockFrame frame;
  AbbrevTable own; // of all open blocks
  U64Array storage;
  ARRAY(char) text;

  // The last entry.
  Pos pos;
  uint32_t code;
  uint64_t *next; // the first field that has not been taken
  uint64_t *end;
  Str blob; // INPUT_PADDING bytes can be read past its end
  bool blob_is_char6;
  BlockSpan inner;
} BitReader;

// Stands outside any block, before the given range of bytes.
void bits_begin(BitReader *in, const StreamInfo *info, Findings *findings, Arena *arena, Pos start, Pos end);

// Reads a record, or passes over a block and leaves its place in `inner`.
StreamEntry bits_next(BitReader *in);
// Passes over any blocks. False at the end.
static inline bool bits_next_record(BitReader *in) {
  StreamEntry entry = bits_next(in);
  while (UNLIKELY(entry == ENTRY_BLOCK))
    entry = bits_next(in);
  return entry == ENTRY_RECORD;
}

// Any block may be entered at any time. Pass the result to bits_leave.
BlockFrame bits_enter(BitReader *in, BlockSpan block);
void bits_leave(BitReader *in, const BlockFrame *outer);

// Makes it stand where another does, in that one's innermost block.
void bits_join(BitReader *in, const BitReader *other);
// Goes to a bit of the open block. False if it has no such bit.
bool bits_seek(BitReader *in, uint64_t at);

// Reads a BLOCK_INFO, keeping its abbreviations in the arena. They replace those of any earlier one.
void bits_read_block_info(BitReader *in, BlockSpan block, StreamInfo *info, Arena *arena);

// Reads a VBR of 6-bit chunks within a blob. False if it does not end before `end`.
bool bits_blob_number(const BitReader *in, uint64_t *at, uint64_t end, uint64_t *number);

static inline uint64_t bits_left(const BitReader *in) { return in->frame.span.end - in->frame.at; }

// Reports the last entry, with the block that it is in, and leaves through guard_fail.
COLD _Noreturn void bits_fail(const BitReader *in, const char *format, ...);
// The same for a number that has no known meaning, as in "record code 70".
COLD _Noreturn void bits_fail_unknown(const BitReader *in, const char *what, uint64_t number);

#endif
