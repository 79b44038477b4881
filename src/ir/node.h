// Metadata nodes: tuples and debug info. A node is a row of 32-bit words, its operands (MdIds) first.
// nodes.def says which word holds which field.
#ifndef IRK_IR_NODE_H
#define IRK_IR_NODE_H

#include "ir/ids.h"
#include "lang/keyword.h"

typedef enum NodeKind {
  NODE_UNDEFINED, // reserved, and never given contents: the findings say why
#define NODE(id, keyword, operands, code, releases) NODE_##id,
#include "lang/nodes.def"
  NODE_KIND_COUNT
} NodeKind;

typedef enum Field {
  FIELD_NONE,
#define FIELD_NAME(id, keyword) FIELD_##id,
#include "lang/field_names.def"
  FIELD_NAME_COUNT
} Field;

typedef enum FieldForm {
  // Operands.
  FORM_REF,
  FORM_STRING,      // MD_NONE stands for the empty string
  FORM_SOURCE,      // a string that may be absent or empty
  FORM_SIZE,        // an i64 constant, or from LLVM 21 on any metadata; before 21, bitcode has a plain number
  FORM_BOUND,       // any metadata; an integer constant is written as a bare number
  FORM_TYPED_BOUND, // the same, but printed with its type
  FORM_EXPR_BOUND,  // any metadata; a bare number stands for !DIExpression(DW_OP_consts, number)
  FORM_WIDE,        // an integer constant of any width. To LLVM it is a number, and no metadata.
  FORM_LIST,        // all operands from this slot on

  // Numbers.
  FORM_TAG, // kept in Node.tag
  FORM_BOOL,
  FORM_U8,
  FORM_U16,
  FORM_U32,
  FORM_I32,
  FORM_U64,       // two words, the low one first
  FORM_OPTIONAL,  // the number plus one, or 0 if absent
  FORM_ENUM_KIND, // likewise, for a DW_APPLE_ENUM_KIND_*
  FORM_FLAGS,
  FORM_SP_FLAGS,
  FORM_ENCODING,
  FORM_LANGUAGE,
  FORM_LANGUAGE_NAME,
  FORM_DIALECT,
  FORM_CONVENTION,
  FORM_MACINFO,
  FORM_VIRTUALITY,
  FORM_EMISSION,
  FORM_NAME_TABLE,
  FORM_CHECKSUM,
  FORM_FIXED_POINT,
  FORM_COUNT
} FieldForm;

typedef enum FieldTrait {
  REQUIRED = 1 << 0,        // text must give it
  NOT_NULL = 1 << 1,        // text may not give it as null or as an empty string
  ALWAYS_SHOWN = 1 << 2,    // printed even when it has its default value
  SHOWN_SPECIALLY = 1 << 3, // whether it is printed depends on more than its value
  INPUT_ONLY = 1 << 4,      // an older spelling that the parser folds into another field
} FieldTrait;

enum { ANY_NUMBER = INT32_MAX, NODE_FIELD_WORDS = 32 };

typedef struct NodeInfo {
  char keyword[28];
  uint32_t operand_count;
  Releases releases;
  uint8_t length;
  uint8_t code;
  uint16_t first_field; // its rows of field_info run up to the next kind's first
} NodeInfo;

typedef struct FieldInfo {
  uint8_t name; // Field
  uint8_t form; // FieldForm
  uint8_t slot;
  uint8_t place;
  uint8_t traits; // FieldTrait
  uint8_t initial;
  Releases releases;
} FieldInfo;

typedef struct FieldName {
  char text[31];
  uint8_t length;
} FieldName;

typedef struct FormInfo {
  uint8_t group;    // KeywordGroup: the names that its numbers have, if any
  uint64_t maximum; // for numbers
} FormInfo;

// Or position-independent code would fetch their addresses in its inner loops.
#pragma GCC visibility push(hidden)
extern const NodeInfo node_info[NODE_KIND_COUNT + 1];
extern const FieldInfo field_info[];
extern const FieldName field_names[FIELD_NAME_COUNT];
extern const FormInfo form_info[FORM_COUNT];
extern const uint16_t field_rows[NODE_KIND_COUNT][FIELD_NAME_COUNT];
#pragma GCC visibility pop

static inline const FieldInfo *fields_begin(NodeKind kind) {
  return &field_info[node_info[kind].first_field];
}
static inline const FieldInfo *fields_end(NodeKind kind) { return fields_begin((NodeKind)(kind + 1)); }
static inline bool form_is_operand(FieldForm form) { return form < FORM_TAG; }

// A bit for each of its rows that is REQUIRED.
uint32_t required_fields(NodeKind kind);

// Null if the kind has no such field.
static inline const FieldInfo *field_of(NodeKind kind, Field field) {
  return field_rows[kind][field] ? &field_info[field_rows[kind][field]] : NULL;
}

typedef struct Node {
  uint8_t kind; // NodeKind
  bool distinct;
  uint16_t tag;  // DW_TAG_*, for the kinds that have a `tag` field
  Pos pos;       // in text, of the `!N` that defines it, or of the node itself if it is written in place
  uint32_t size; // in words. A node with fields leaves off the zeros at its end.
  uint32_t words[];
} Node;

enum { NODE_HEAD_WORDS = sizeof(Node) / sizeof(uint32_t) };

static inline uint32_t node_word(const Node *node, uint32_t slot) {
  return slot < node->size ? node->words[slot] : 0;
}
static inline MdId node_operand(const Node *node, uint32_t index) { return (MdId)node_word(node, index); }

static inline uint32_t node_operand_count(const Node *node) {
  return min_u32(node->size, node_info[node->kind].operand_count);
}

// A number, or for an operand its MdId.
static inline uint64_t node_get(const Node *node, const FieldInfo *field) {
  if (field->form == FORM_TAG)
    return node->tag;
  const uint64_t high = field->form == FORM_U64 ? node_word(node, field->slot + 1U) : 0;
  return high << 32 | node_word(node, field->slot);
}

// These two take any node, and give MD_NONE or 0 if it has no such field.
static inline MdId node_ref(const Node *node, Field name) {
  const FieldInfo *const field = field_of((NodeKind)node->kind, name);
  return field && form_is_operand((FieldForm)field->form) ? node_operand(node, field->slot) : MD_NONE;
}

static inline uint64_t node_number(const Node *node, Field name) {
  const FieldInfo *const field = field_of((NodeKind)node->kind, name);
  return field && !form_is_operand((FieldForm)field->form) ? node_get(node, field) : 0;
}

// Whether it is a kind of type that can have a file and a line.
static inline bool node_is_placed_type(const Node *node) {
  return node->kind == NODE_DERIVED_TYPE || node->kind == NODE_COMPOSITE_TYPE ||
         node->kind == NODE_BASIC_TYPE || node->kind == NODE_FIXED_POINT_TYPE ||
         node->kind == NODE_SUBRANGE_TYPE;
}

// How to read the node's fields of FORM_WIDE.
static inline bool wide_field_is_unsigned(const Node *node) {
  return node->kind == NODE_ENUMERATOR ? node_number(node, FIELD_IS_UNSIGNED)
                                       : node_number(node, FIELD_ENCODING) != DW_ATE_signed_fixed;
}

// For a field of a subprogram that is INPUT_ONLY: its part of `spFlags`, which LLVM 7 does not have.
uint32_t subprogram_old_field(const Node *node, Field name);

enum { LARGEST_PTR_AUTH_KEY = 7 };

static inline uint32_t expression_length(const Node *node) { return node->size / 2; }

static inline uint64_t expression_element(const Node *node, uint32_t index) {
  return (uint64_t)node_word(node, 2 * index + 1) << 32 | node_word(node, 2 * index);
}

// What is needed to make a node with fields.
typedef struct NodeDraft {
  NodeKind kind;
  bool distinct;
  uint16_t tag;
  Pos pos;
  uint32_t words[NODE_FIELD_WORDS];
} NodeDraft;

// All zeros. For one memset of this size gcc uses a string instruction, which is slow to start.
static inline void draft_clear(NodeDraft *draft, NodeKind kind, Pos pos) {
  draft->kind = kind;
  draft->distinct = false;
  draft->tag = 0;
  draft->pos = pos;
  memset(draft->words, 0, sizeof draft->words / 2);
  memset(draft->words + NODE_FIELD_WORDS / 2, 0, sizeof draft->words / 2);
}

// With every field at its default.
void draft_begin(NodeDraft *draft, NodeKind kind, Pos pos);

static inline NodeDraft node_draft(NodeKind kind, Pos pos) {
  NodeDraft draft;
  draft_begin(&draft, kind, pos);
  return draft;
}

// To change a node that has fields: copy it, set fields, and define it again.
NodeDraft node_draft_from(const Node *node);

static ALWAYS_INLINE void draft_put(NodeDraft *draft, const FieldInfo *field, uint64_t value) {
  if (field->form == FORM_TAG) {
    draft->tag = (uint16_t)value;
    return;
  }
  draft->words[field->slot] = (uint32_t)value;
  if (field->form == FORM_U64)
    draft->words[field->slot + 1] = (uint32_t)(value >> 32);
}

// The kind must have the field.
static inline void draft_set(NodeDraft *draft, Field name, uint64_t value) {
  draft_put(draft, &field_info[field_rows[draft->kind][name]], value);
}

// How many words the node will have.
uint32_t draft_size(const NodeDraft *draft);

// The nodes of a module or of a body. All zeros is empty. Defining a node moves the others.
typedef struct NodePool {
  U32Array offsets; // by index: where the node starts in `words`. A reserved one is a NODE_UNDEFINED at 0.
  U32Array words;
} NodePool;

static inline Node *pool_node(const NodePool *pool, uint32_t index) {
  return (void *)(pool->words.items + pool->offsets.items[index]);
}

// Returns the first of `count` new indices.
uint32_t pool_reserve(Arena *arena, NodePool *pool, uint32_t count);

static inline uint32_t pool_reserve_one(Arena *arena, NodePool *pool) {
  const uint32_t index = pool->offsets.count;
  if (UNLIKELY(!index || index >= min_u32(pool->offsets.capacity, VALUE_INDEX_LIMIT - 1)))
    return pool_reserve(arena, pool, 1);
  pool->offsets.items[pool->offsets.count++] = 0;
  return index;
}

// Gives an index its contents, or new ones. `words` must not lie in the pool.
void pool_define(Arena *arena, NodePool *pool, uint32_t index, const Node *head, const uint32_t *words);
void pool_define_draft(Arena *arena, NodePool *pool, uint32_t index, const NodeDraft *draft);
// These reserve an index and define it.
uint32_t pool_add(Arena *arena, NodePool *pool, const Node *head, const uint32_t *words);
uint32_t pool_add_draft(Arena *arena, NodePool *pool, const NodeDraft *draft);

// For a node that may not be needed: room for that many words at the end of the pool, until the pool changes.
static inline Node *pool_next(Arena *arena, NodePool *pool, uint32_t size) {
  if (UNLIKELY(!pool->words.count))
    pool_reserve(arena, pool, 0);
  ARRAY_RESERVE(arena, &pool->words, NODE_HEAD_WORDS + size);
  return (void *)(pool->words.items + pool->words.count);
}

// Gives that node the next index.
static inline void pool_commit(Arena *arena, NodePool *pool) {
  const uint32_t index = pool_reserve_one(arena, pool);
  pool->offsets.items[index] = pool->words.count;
  pool->words.count += NODE_HEAD_WORDS + pool_node(pool, index)->size;
}

// find_kinds among the pool's words. What it finds may be a mere number. But where it finds nothing, no node
// need be looked at.
static inline uint32_t pool_find_kinds(const NodePool *pool, uint32_t at, ValueKind first, ValueKind last) {
  return find_kinds((const ValueId *)pool->words.items, at, pool->words.count, first, last);
}

// Whether two nodes have the same kind and words.
bool nodes_equal(const Node *a, const Node *b);
uint32_t node_hash(const Node *node);

#endif
