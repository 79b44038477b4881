// The rows of summary.def, and access to a summary's structs through them.
#ifndef IRK_IR_SUMMARY_PARTS_H
#define IRK_IR_SUMMARY_PARTS_H

#include "ir/summary.h"

typedef enum SummaryItem {
#define ITEM(id, type, enclosed) ITEM_##id,
#include "lang/summary.def"
} SummaryItem;

typedef enum PartForm {
  PART_NUMBER,
  PART_FLAG,
  PART_NAME_GUID, // of a CfiFunction
  PART_KEYWORD,
  PART_STRING,
  PART_PATH, // a string that is printed with escapes
  PART_MODULE,
  PART_VALUE,
  PART_VALUE_OR_NULL,
  PART_REF,   // SummaryRef
  PART_TYPE,  // SummaryType; its label stands only before a GUID
  PART_RANGE, // OffsetRange
  PART_GROUP,
  PART_LIST,
} PartForm;

// When text has the part. Those that it needs come first, and the others may follow in any order.
typedef enum Presence {
  PRESENCE_BITCODE_ONLY,
  PRESENCE_TEXT_ONLY, // and needed there
  PRESENCE_NEEDED,
  PRESENCE_SHOWN,
  PRESENCE_IF_SET,
  PRESENCE_IF_VTABLE,
  PRESENCE_IF_SINGLE_IMPL,
  PRESENCE_IF_KNOWN_RESULT,
  PRESENCE_IF_BYTE_OR_BIT,
} Presence;

typedef struct SummaryPart {
  char label[28];
  uint8_t form;     // PartForm
  uint8_t presence; // Presence
  Releases releases;
  uint16_t offset;
  uint8_t shift;
  uint8_t width;
  uint8_t item; // SummaryItem
  const char *words;
} SummaryPart;

typedef struct SummaryItemInfo {
  uint16_t size;
  bool enclosed;
  uint8_t first_part;
} SummaryItemInfo;

extern const SummaryPart summary_parts[];
extern const SummaryItemInfo summary_items[];
// By SummaryKind.
extern const char summary_kind_labels[SUMMARY_OF_ALIAS + 1][12];

static inline const SummaryPart *parts_begin(SummaryItem item) {
  return &summary_parts[summary_items[item].first_part];
}
static inline const SummaryPart *parts_end(SummaryItem item) { return parts_begin((SummaryItem)(item + 1)); }

static inline void *part_place(const SummaryPart *part, void *owner) { return (char *)owner + part->offset; }
static inline const void *part_contents(const SummaryPart *part, const void *owner) {
  return (const char *)owner + part->offset;
}

// These two are for the forms that are one number. The number must fit.
static inline uint64_t part_get(const SummaryPart *part, const void *owner) {
  return *(const uint64_t *)part_contents(part, owner) >> part->shift & low_bits(part->width);
}
void part_set(const SummaryPart *part, void *owner, uint64_t number);

// The keyword of a PART_KEYWORD for the number; empty if it has none.
Str part_keyword(const SummaryPart *part, uint64_t number);
// False if the part is zero or empty, as is each part of a group.
bool part_is_set(const SummaryPart *part, const void *owner);

// These take any ARRAY of that item.
uint32_t item_count(const void *array);
const void *item_at(const void *array, SummaryItem item, uint32_t index);
// Appends one that is all zeros.
void *item_append(Arena *arena, void *array, SummaryItem item);

#endif
