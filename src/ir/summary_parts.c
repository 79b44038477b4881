#include "ir/summary_parts.h"

#define WHOLE(bits) .width = (bits)
#define BITS(type, member, from, bits) .offset = offsetof(type, member), .shift = (from), .width = (bits)
#define AT(type, member) BITS(type, member, 0, 64)
#define WORDS(type, member, from, bits, keywords) BITS(type, member, from, bits), .words = (keywords)
#define OF(id) .item = ITEM_##id
#define EACH(type, member, id) AT(type, member), OF(id)

const SummaryPart summary_parts[] = {
#define PART(label, form, detail, presence, releases)                                                        \
  {label, PART_##form, PRESENCE_##presence, releases, detail},
#include "lang/summary.def"
};

// Numbers the parts. Each item's FIRST_PART takes the number that its first part is about to get.
#define PART_ON_LINE(line) PART_ON_LINE_NUMBERED(line)
#define PART_ON_LINE_NUMBERED(line) PART_ON_LINE_##line
enum {
#define ITEM(id, type, enclosed) FIRST_PART_##id, BEFORE_PARTS_##id = FIRST_PART_##id - 1,
#define PART(label, form, detail, presence, releases) PART_ON_LINE(__LINE__),
#include "lang/summary.def"
};

const SummaryItemInfo summary_items[] = {
#define ITEM(id, type, enclosed) {sizeof(type), enclosed, FIRST_PART_##id},
#include "lang/summary.def"
};

const char summary_kind_labels[][12] = {
    [SUMMARY_OF_FUNCTION] = "function", [SUMMARY_OF_VARIABLE] = "variable", [SUMMARY_OF_ALIAS] = "alias"};

void part_set(const SummaryPart *part, void *owner, uint64_t number) {
  uint64_t *const place = part_place(part, owner);
  *place = (*place & ~(low_bits(part->width) << part->shift)) | number << part->shift;
}

Str part_keyword(const SummaryPart *part, uint64_t number) {
  Str words = str_of(part->words);
  for (; number && words.size; number--)
    str_split(&words, ' ');
  return str_split(&words, ' ');
}

bool part_is_set(const SummaryPart *part, const void *owner) {
  if (part->form == PART_LIST)
    return item_count(part_contents(part, owner));
  if (part->form != PART_GROUP)
    return part_get(part, owner);
  for (const SummaryPart *inner = parts_begin(part->item); inner < parts_end(part->item); inner++) {
    if (part_is_set(inner, owner))
      return true;
  }
  return false;
}

typedef ARRAY(char) AnyArray;

static AnyArray any_array(const void *array) {
  AnyArray any;
  memcpy(&any, array, sizeof any);
  return any;
}

uint32_t item_count(const void *array) { return any_array(array).count; }

const void *item_at(const void *array, SummaryItem item, uint32_t index) {
  return any_array(array).items + (size_t)index * summary_items[item].size;
}

// Most of these arrays hold one item, so the first has room for no more.
void *item_append(Arena *arena, void *array, SummaryItem item) {
  const size_t size = summary_items[item].size;
  AnyArray any = any_array(array);
  if (!any.capacity)
    any = (AnyArray){arena_alloc(arena, size), 0, 1};
  else if (any.count == any.capacity)
    any.items = array_grow(arena, any.items, &any.capacity, any.count + 1ULL, size);
  void *const added = memset(any.items + any.count++ * size, 0, size);
  memcpy(array, &any, sizeof any);
  return added;
}
