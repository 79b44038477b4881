// The locations of instructions. Each has a record of its own, yet equal ones must be one node, also with
// those in metadata blocks. They are a third of an optimised module with debug info.
#include "bitcode/read/decoder.h"

#include "ir/node_slots.h"

enum {
  COMMON_WORDS = SLOT_OF_LOCATION_IS_IMPLICIT_CODE,
  LOCATION_WORDS = SLOT_OF_LOCATION_ATOM_RANK + 1,
  BITS_PER_LOCATION = 256, // of a function, as a guess
};

static inline bool same_location(const Node *a, const Node *b) {
  if (LIKELY(a->size == COMMON_WORDS && b->size == COMMON_WORDS))
    return !memcmp(a->words, b->words, COMMON_WORDS * sizeof(uint32_t));
  return nodes_equal(a, b);
}

// The slot that has an equal node, or the free one where it belongs.
static inline HashSlot *find_slot(const HashIndex *index, const NodePool *pool, const Node *location,
                                  uint32_t hash) {
  for (uint32_t at = hash;;) {
    HashSlot *const slot = hash_index_probe(index, hash, &at);
    if (!slot->item || same_location(pool_node(pool, slot->item - 1), location))
      return slot;
  }
}

// Returns the index of an equal node, or if there is none notes that `index` will hold it.
static inline uint32_t find_or_add(Decoder *d, const Node *location, uint32_t hash, uint32_t index) {
  hash_index_reserve(d->arena, &d->locations, d->body ? d->body_bits / BITS_PER_LOCATION : 0);
  HashSlot *const slot = find_slot(&d->locations, d->pool, location, hash);
  if (!slot->item)
    hash_index_fill(&d->locations, slot, hash, index + 1);
  return slot->item - 1;
}

// Of at least COMMON_WORDS words.
static inline uint32_t hash_words(const uint32_t *words, uint32_t count) {
  uint64_t state = hash_step((uint64_t)words[0] << 32 | words[1], 0) + ((uint64_t)words[2] << 32 | words[3]);
  for (uint32_t slot = COMMON_WORDS; slot < count; slot++)
    state = hash_step(state, words[slot]);
  return hash_u64(state);
}

void remember_location(Decoder *d, uint32_t index) {
  const Node *const location = pool_node(d->pool, index);
  const uint32_t start[COMMON_WORDS] = {node_word(location, 0), node_word(location, 1),
                                        node_word(location, 2)};
  find_or_add(d, location,
              hash_words(location->size < COMMON_WORDS ? start : location->words, location->size), index);
}

// The node has been put together at the end of the pool, which takes it in only if it is new.
static MdId unique_location(Decoder *d, const Node *location) {
  const uint32_t hash = hash_words(location->words, location->size);
  if (md_kind(node_operand(location, 0)) == VALUE_MD_NODE && d->tables->locations.used) {
    const uint32_t shared = find_slot(&d->tables->locations, &d->module->nodes, location, hash)->item;
    if (shared)
      return md_make(VALUE_MD_NODE, shared - 1);
  }
  const uint32_t index = find_or_add(d, location, hash, d->pool->offsets.count);
  if (index == d->pool->offsets.count)
    pool_commit(d->pool_arena, d->pool);
  return md_make(VALUE_MD_BODY_NODE, index);
}

static inline MdId take_scope(Decoder *d) {
  const uint64_t field = take(d);
  const MdId md = field ? metadata_numbered(d, field - 1) : MD_NONE;
  if (UNLIKELY(md && !md_is_node(md)))
    bits_fail(&d->in, "a location has metadata %U, which is no node, as a scope", field - 1);
  return md;
}

static inline bool has_rare_fields(const Decoder *d) {
  const uint64_t *const rest = d->in.next;
  return fields_left(d) == 3 ? rest[0] | rest[1] | rest[2] : fields_left(d) != 1 || rest[0];
}

// Returns whether any of them is set.
static bool take_rare_fields(Decoder *d, uint32_t *words) {
  const bool is_implicit = take_optional(d);
  const uint64_t group = take_optional(d);
  const uint8_t rank = (uint8_t)take_optional(d);
  if (UNLIKELY(fields_left(d)))
    check_rest_is_zero(d);
  words[SLOT_OF_LOCATION_IS_IMPLICIT_CODE] = is_implicit;
  words[SLOT_OF_LOCATION_ATOM_GROUP] = (uint32_t)group;
  words[SLOT_OF_LOCATION_ATOM_GROUP + 1] = (uint32_t)(group >> 32);
  words[SLOT_OF_LOCATION_ATOM_RANK] = rank;
  if (group || rank)
    note_construct(d, field_of(NODE_LOCATION, FIELD_ATOM_GROUP)->releases,
                   field_names[FIELD_ATOM_GROUP].text);
  return is_implicit || group || rank;
}

MdId decode_location(Decoder *d) {
  Node *const node = pool_next(d->pool_arena, d->pool, LOCATION_WORDS);
  uint32_t *const words = node->words;
  words[SLOT_OF_LOCATION_LINE] = (uint32_t)take(d);
  const uint64_t column = take(d);
  words[SLOT_OF_LOCATION_COLUMN] = column > UINT16_MAX ? 0 : (uint32_t)column;
  words[SLOT_OF_LOCATION_SCOPE] = take_scope(d);
  words[SLOT_OF_LOCATION_INLINED_AT] = take_scope(d);
  uint32_t size = has_rare_fields(d) && take_rare_fields(d, words) ? LOCATION_WORDS : COMMON_WORDS;
  if (!words[SLOT_OF_LOCATION_SCOPE])
    return MD_NONE;
  while (!words[size - 1])
    size--;
  *node = (Node){.kind = NODE_LOCATION, .pos = d->in.pos, .size = size};
  return unique_location(d, node);
}
