#include "ir/node.h"

#include "support/hash.h"

// Numbers the rows. Each kind's FIRST_ROW takes the number that its first field is about to get.
enum {
  ROW_NONE,
#define NODE(id, keyword, operands, code, releases) FIRST_ROW_##id, BEFORE_ROWS_##id = FIRST_ROW_##id - 1,
#define FIELD(node, name, form, slot, place, traits, initial, releases) ROW_##node##_##name,
#include "lang/nodes.def"
  ROW_COUNT
};

const NodeInfo node_info[NODE_KIND_COUNT + 1] = {
    [NODE_UNDEFINED] = {.first_field = ROW_NONE + 1},
    [NODE_KIND_COUNT] = {.first_field = ROW_COUNT},
#define NODE(id, keyword, operands, code, releases)                                                          \
  [NODE_##id] = {keyword, operands, releases, sizeof(keyword) - 1, code, FIRST_ROW_##id},
#include "lang/nodes.def"
};

const FieldInfo field_info[ROW_COUNT] = {
#define FIELD(node, name, form, slot, place, traits, initial, releases)                                      \
  [ROW_##node##_##name] = {FIELD_##name, FORM_##form, slot, place, traits, initial, releases},
#include "lang/nodes.def"
};

const uint16_t field_rows[NODE_KIND_COUNT][FIELD_NAME_COUNT] = {
#define FIELD(node, name, form, slot, place, traits, initial, releases)                                      \
  [NODE_##node][FIELD_##name] = ROW_##node##_##name,
#include "lang/nodes.def"
};

const FieldName field_names[FIELD_NAME_COUNT] = {
#define FIELD_NAME(id, keyword) [FIELD_##id] = {keyword, sizeof(keyword) - 1},
#include "lang/field_names.def"
};

const FormInfo form_info[FORM_COUNT] = {
    [FORM_TAG] = {GROUP_DW_TAG, UINT16_MAX},
    [FORM_BOOL] = {GROUP_NONE, 1},
    [FORM_U8] = {GROUP_NONE, UINT8_MAX},
    [FORM_U16] = {GROUP_NONE, UINT16_MAX},
    [FORM_U32] = {GROUP_NONE, UINT32_MAX},
    [FORM_I32] = {GROUP_NONE, INT32_MAX},
    [FORM_U64] = {GROUP_NONE, UINT64_MAX},
    [FORM_OPTIONAL] = {GROUP_NONE, UINT32_MAX},
    [FORM_ENUM_KIND] = {GROUP_DW_APPLE_ENUM_KIND, DW_APPLE_ENUM_KIND_Open},
    [FORM_FLAGS] = {GROUP_DI_FLAG, UINT32_MAX},
    [FORM_SP_FLAGS] = {GROUP_SP_FLAG, UINT32_MAX},
    [FORM_ENCODING] = {GROUP_DW_ATE, UINT8_MAX},
    [FORM_LANGUAGE] = {GROUP_DW_LANG, UINT16_MAX},
    [FORM_LANGUAGE_NAME] = {GROUP_DW_LNAME, UINT32_MAX},
    [FORM_DIALECT] = {GROUP_DW_LLVM_LANG_DIALECT, DW_LLVM_LANG_DIALECT_tile},
    [FORM_CONVENTION] = {GROUP_DW_CC, UINT8_MAX},
    [FORM_MACINFO] = {GROUP_DW_MACINFO, UINT8_MAX},
    [FORM_VIRTUALITY] = {GROUP_DW_VIRTUALITY, DW_VIRTUALITY_pure_virtual},
    [FORM_EMISSION] = {GROUP_EMISSION, EMISSION_DIRECTIVES},
    [FORM_NAME_TABLE] = {GROUP_NAME_TABLE, NAME_TABLE_APPLE},
    [FORM_CHECKSUM] = {GROUP_CHECKSUM, CHECKSUM_SHA256},
    [FORM_FIXED_POINT] = {GROUP_FIXED_POINT, FIXED_POINT_RATIONAL},
};

static ALWAYS_INLINE void put_initial(NodeDraft *draft, FieldInfo field) {
  if (field.initial)
    draft_put(draft, &field, field.initial);
}

void draft_begin(NodeDraft *draft, NodeKind kind, Pos pos) {
  draft_clear(draft, kind, pos);
  switch (kind) {
  default:
#define EACH_FIELD(field) put_initial(draft, field);
#include "lang/node_cases.def"
  }
}

uint32_t required_fields(NodeKind kind) {
  uint32_t required = 0;
  uint32_t row = 0;
  switch (kind) {
  default:
#define EACH_FIELD(field) required |= (field.traits & REQUIRED ? 1U : 0U) << row++;
#include "lang/node_cases.def"
  }
  return required;
}

NodeDraft node_draft_from(const Node *node) {
  NodeDraft draft = {
      .kind = (NodeKind)node->kind, .distinct = node->distinct, .tag = node->tag, .pos = node->pos};
  memcpy(draft.words, node->words, min_u32(node->size, NODE_FIELD_WORDS) * sizeof(uint32_t));
  return draft;
}

static ALWAYS_INLINE void append_node(Arena *arena, NodePool *pool, const Node *head, const uint32_t *words) {
  ARRAY_RESERVE(arena, &pool->words, NODE_HEAD_WORDS + (uint64_t)head->size);
  uint32_t *const end = pool->words.items + pool->words.count;
  memcpy(end, head, sizeof(Node));
  copy_bytes(end + NODE_HEAD_WORDS, words, head->size * sizeof(uint32_t));
  pool->words.count += NODE_HEAD_WORDS + head->size;
}

uint32_t pool_reserve(Arena *arena, NodePool *pool, uint32_t count) {
  const uint32_t first = pool->offsets.count;
  if (UNLIKELY(count >= VALUE_INDEX_LIMIT - first))
    guard_over_limit("a module may have at most 134,217,727 metadata nodes");
  if (UNLIKELY(!pool->words.count))
    append_node(arena, pool, &(Node){.kind = NODE_UNDEFINED, .pos = POS_NONE}, NULL);
  ARRAY_RESERVE(arena, &pool->offsets, count);
  for (uint32_t i = 0; i < count; i++)
    pool->offsets.items[first + i] = 0;
  pool->offsets.count += count;
  return first;
}

void pool_define(Arena *arena, NodePool *pool, uint32_t index, const Node *head, const uint32_t *words) {
  pool->offsets.items[index] = pool->words.count;
  append_node(arena, pool, head, words);
}

static inline bool are_zeros(const uint32_t *words, uint32_t count) {
  uint64_t any = 0;
#pragma GCC unroll 8
  for (uint32_t i = 0; i < count; i += 2)
    any |= load_le(words + i, 8);
  return !any;
}

uint32_t draft_size(const NodeDraft *draft) {
  const uint32_t *const words = draft->words;
  uint32_t size = are_zeros(words + 16, 16) ? 16 : NODE_FIELD_WORDS;
  size -= are_zeros(words + size - 8, 8) ? 8 : 0;
  size -= are_zeros(words + size - 4, 4) ? 4 : 0;
  size -= are_zeros(words + size - 2, 2) ? 2 : 0;
  size -= !words[size - 1];
  return size - !words[size - 1];
}

// It copies more than the node has, which is quicker than a call for the exact size.
static ALWAYS_INLINE void define_as_draft(Arena *arena, NodePool *pool, uint32_t index,
                                          const NodeDraft *draft) {
  enum { HALF = NODE_FIELD_WORDS / 2 };
  const uint32_t size = draft_size(draft);
  Node *const node = pool_next(arena, pool, NODE_FIELD_WORDS);
  *node = (Node){(uint8_t)draft->kind, draft->distinct, draft->tag, draft->pos, size};
  memcpy(node->words, draft->words, HALF * sizeof(uint32_t));
  if (size > HALF)
    memcpy(node->words + HALF, draft->words + HALF, HALF * sizeof(uint32_t));
  pool->offsets.items[index] = pool->words.count;
  pool->words.count += NODE_HEAD_WORDS + size;
}

void pool_define_draft(Arena *arena, NodePool *pool, uint32_t index, const NodeDraft *draft) {
  define_as_draft(arena, pool, index, draft);
}

uint32_t pool_add(Arena *arena, NodePool *pool, const Node *head, const uint32_t *words) {
  const uint32_t index = pool_reserve_one(arena, pool);
  pool_define(arena, pool, index, head, words);
  return index;
}

uint32_t pool_add_draft(Arena *arena, NodePool *pool, const NodeDraft *draft) {
  const uint32_t index = pool_reserve_one(arena, pool);
  define_as_draft(arena, pool, index, draft);
  return index;
}

bool nodes_equal(const Node *a, const Node *b) {
  return a->kind == b->kind && a->tag == b->tag && a->size == b->size &&
         !memcmp(a->words, b->words, a->size * sizeof(uint32_t));
}

uint32_t node_hash(const Node *node) {
  return hash_bytes(node->words, node->size * sizeof(uint32_t)) + node->kind;
}

uint32_t subprogram_old_field(const Node *node, Field name) {
  const uint32_t flags = (uint32_t)node_number(node, FIELD_SP_FLAGS);
  switch (name) {
  case FIELD_IS_LOCAL: return (flags & SP_FLAG_LOCAL_TO_UNIT) != 0;
  case FIELD_IS_DEFINITION: return (flags & SP_FLAG_DEFINITION) != 0;
  case FIELD_IS_OPTIMIZED: return (flags & SP_FLAG_OPTIMIZED) != 0;
  default: return flags & (SP_FLAG_VIRTUAL | SP_FLAG_PURE_VIRTUAL);
  }
}
