// The locations of instructions. Each has a record of its own, yet equal ones must be one node, also with
// those in metadata blocks. They are a third of an optimised module with debug info, so they have a table of
// their own: open addressing, and in each slot a node's hash above its index plus one.
#include "bitcode/decoder.h"

enum { SMALLEST_TABLE = 64, BITS_PER_SLOT = 128 };

// The slot that has an equal node, or the free one where it belongs.
static inline uint64_t *find_slot(const LocationTable *table, const NodePool *pool, const Node *location,
                                  uint32_t hash) {
  for (uint32_t at = hash;; at++) {
    uint64_t *const slot = &table->slots.items[at & (table->slots.count - 1)];
    if (!*slot || (*slot >> 32 == hash && nodes_equal(pool_node(pool, (uint32_t)*slot - 1), location)))
      return slot;
  }
}

static void empty_table(Arena *arena, LocationTable *table, uint64_t least) {
  const uint32_t size = 1U << bit_length(max_u64(least, SMALLEST_TABLE) - 1);
  table->used = table->slots.count = 0;
  ARRAY_RESERVE(arena, &table->slots, size);
  memset(table->slots.items, 0, size * sizeof(uint64_t));
  table->slots.count = size;
}

// A function's table starts at a size that suits the function, and so stays in the cache.
static NOINLINE void grow_table(Decoder *d) {
  const LocationTable old = d->locations;
  if (!old.slots.count) {
    empty_table(d->arena, &d->locations, d->body ? d->body_bits / BITS_PER_SLOT : 0);
    return;
  }
  d->locations = (LocationTable){0};
  empty_table(d->arena, &d->locations, 2ULL * old.slots.count);
  d->locations.used = old.used;
  for (uint32_t i = 0; i < old.slots.count; i++) {
    const uint64_t slot = old.slots.items[i];
    if (slot)
      *find_slot(&d->locations, d->pool, pool_node(d->pool, (uint32_t)slot - 1), (uint32_t)(slot >> 32)) =
          slot;
  }
}

// Returns the index of an equal node, or if there is none notes that `index` will hold it.
static inline uint32_t find_or_add(Decoder *d, const Node *location, uint32_t hash, uint32_t index) {
  if (UNLIKELY(d->locations.used >= d->locations.slots.count / 2))
    grow_table(d);
  uint64_t *const slot = find_slot(&d->locations, d->pool, location, hash);
  if (!*slot) {
    *slot = (uint64_t)hash << 32 | (index + 1);
    d->locations.used++;
  }
  return (uint32_t)*slot - 1;
}

static inline uint32_t location_hash(const Node *location) {
  uint64_t state = 0;
  for (uint32_t slot = 0; slot < location->size; slot++)
    state = (state + location->words[slot]) * 0x9E3779B97F4A7C15;
  return hash_u64(state);
}

void remember_location(Decoder *d, uint32_t index) {
  const Node *const location = pool_node(d->pool, index);
  find_or_add(d, location, location_hash(location), index);
}

// The node has been put together at the end of the pool, which takes it in only if it is new.
static MdId unique_location(Decoder *d, const Node *location) {
  const uint32_t hash = location_hash(location);
  if (md_kind(node_operand(location, 0)) == VALUE_MD_NODE && d->catalog->locations.used) {
    const uint64_t shared = *find_slot(&d->catalog->locations, &d->module->nodes, location, hash);
    if (shared)
      return md_make(VALUE_MD_NODE, (uint32_t)shared - 1);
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

enum {
#define FIELD(node, name, form, slot, place, traits, initial, releases) SLOT_OF_##node##_##name = (slot),
#include "ir/nodes.def"
  LOCATION_WORDS = SLOT_OF_LOCATION_ATOM_RANK + 1
};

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
  uint32_t size = take_rare_fields(d, words) ? LOCATION_WORDS : SLOT_OF_LOCATION_IS_IMPLICIT_CODE;
  if (!words[SLOT_OF_LOCATION_SCOPE])
    return MD_NONE;
  while (!words[size - 1])
    size--;
  *node = (Node){.kind = NODE_LOCATION, .pos = d->in.pos, .size = size};
  return unique_location(d, node);
}
