// The locations of instructions. Each has a record of its own, yet equal ones must be one node, also with
// those in metadata blocks. So locations are kept in maps, from a hash to the node's index plus one.
#include "bitcode/decoder.h"

// Gives the key's slot in the map: one that holds an equal node, or a new one.
static uint32_t *find_or_add(Decoder *d, const Node *location) {
  for (uint64_t key = node_hash(location);; key = hash_map_next_key(key)) {
    uint32_t *const place = hash_map_slot(d->arena, &d->locations, key);
    if (!*place || nodes_equal(pool_node(d->pool, *place - 1), location))
      return place;
  }
}

static MdId find_in_module(const Decoder *d, const Node *location) {
  if (md_kind(node_operand(location, 0)) != VALUE_MD_NODE || !d->catalog->locations.count)
    return MD_NONE;
  for (uint64_t key = node_hash(location);; key = hash_map_next_key(key)) {
    const uint32_t place = hash_map_get(&d->catalog->locations, key);
    if (!place || nodes_equal(pool_node(&d->module->nodes, place - 1), location))
      return place ? md_make(VALUE_MD_NODE, place - 1) : MD_NONE;
  }
}

void remember_location(Decoder *d, uint32_t index) {
  uint32_t *const place = find_or_add(d, pool_node(d->pool, index));
  if (!*place)
    *place = index + 1;
}

// The node is the last in the pool, and is taken out again if there is an equal one.
static MdId unique_location(Decoder *d, uint32_t index) {
  const Node *const location = pool_node(d->pool, index);
  MdId md = find_in_module(d, location);
  if (!md) {
    uint32_t *const place = find_or_add(d, location);
    if (!*place) {
      *place = index + 1;
      return md_make(VALUE_MD_BODY_NODE, index);
    }
    md = md_make(VALUE_MD_BODY_NODE, *place - 1);
  }
  d->pool->words.count = ARRAY_POP(&d->pool->offsets);
  return md;
}

static MdId take_scope(Decoder *d) {
  const uint64_t field = take(d);
  const MdId md = field ? metadata_numbered(d, field - 1) : MD_NONE;
  if (UNLIKELY(md && !md_is_node(md)))
    bits_fail(&d->in, "a location has metadata %U, which is no node, as a scope", field - 1);
  return md;
}

static void take_atom(Decoder *d, NodeDraft *draft) {
  const uint64_t group = take_optional(d);
  const uint8_t rank = (uint8_t)take_optional(d);
  if (group || rank) {
    note_construct(d, field_of(NODE_LOCATION, FIELD_ATOM_GROUP)->releases, field_names[FIELD_ATOM_GROUP].text);
    draft_set(draft, FIELD_ATOM_GROUP, group);
    draft_set(draft, FIELD_ATOM_RANK, rank);
  }
  check_rest_is_zero(d);
}

MdId decode_location(Decoder *d) {
  NodeDraft draft = {.kind = NODE_LOCATION, .pos = d->in.pos};
  draft_set(&draft, FIELD_LINE, take(d));
  const uint64_t column = take(d);
  draft_set(&draft, FIELD_COLUMN, column > UINT16_MAX ? 0 : column);
  const MdId scope = take_scope(d);
  if (!scope)
    return MD_NONE;
  draft_set(&draft, FIELD_SCOPE, scope);
  draft_set(&draft, FIELD_INLINED_AT, take_scope(d));
  draft_set(&draft, FIELD_IS_IMPLICIT_CODE, take_optional(d) != 0);
  take_atom(d, &draft);
  const uint32_t index = pool_reserve(d->pool_arena, d->pool, 1);
  pool_define_draft(d->pool_arena, d->pool, index, &draft);
  return unique_location(d, index);
}
