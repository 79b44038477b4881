// The numbers by which bitcode refers to types, values, metadata and the rest. Only what is reachable gets
// one, in the order of first use, so the result depends neither on interned ids nor on threads.
//
// A small constant without parts is repeated in each function that uses it, where it is a short distance
// away. The other constants, and all metadata but a body's own, are written once for the module.
#ifndef IRK_BITCODE_WRITE_ENUMERATOR_H
#define IRK_BITCODE_WRITE_ENUMERATOR_H

#include "bitcode/write/node_walk.h"
#include "ir/attribute.h"
#include "ir/body.h"
#include "support/threads/crew.h"

// Ids in the order of their first use. Their places count from 1.
typedef struct IdTable {
  U32Array ids;
  DenseMap places;
} IdTable;

static inline uint32_t id_table_place(const IdTable *table, uint32_t id) {
  return dense_get(&table->places, id);
}
// Returns whether the id is new.
bool id_table_add(Arena *arena, IdTable *table, uint32_t id);

// Tables of numbers, by ValueKind and then by index. Those of values count from 0. Those of metadata count
// from 1, which leaves 0 for MD_NONE.
typedef struct NumberTables {
  uint32_t *by_kind[VALUE_MD_STRING + 1];
} NumberTables;

static inline uint32_t *number_slot(const NumberTables *tables, ValueId value) {
  return &tables->by_kind[value_kind(value)][value_index(value)];
}
static inline uint32_t *md_number_slot(const NumberTables *tables, MdId md) {
  return number_slot(tables, md_as_operand(md));
}

// Points the tables of a body's own values and metadata at zeros in `memory`.
void clear_local_numbers(NumberTables *tables, Arena *arena, U32Array *memory, const Module *module,
                         const Body *body);

typedef struct BlockAddressUser {
  GlobalId function; // whose block it is
  GlobalId user;
} BlockAddressUser;

// What a body has blocks of its own for. Its constants, then its metadata, are a run of Batch.locals.
typedef struct BodyPlan {
  GlobalId function;
  const Body *body; // until it is encoded
  uint32_t first_local;
  uint32_t constant_count;
  uint32_t metadata_count;
  GlobalIdArray block_address_users;
  uint64_t offset; // of its block in Batch.bytes
} BodyPlan;

// Consecutive bodies that one thread collects the uses of, and later encodes.
typedef struct Batch {
  BodyPlan *plans;
  uint32_t count;
  uint32_t inst_count;
  ValueIdArray locals;

  // What these bodies need the module to have. It may leave out what an earlier batch lists.
  TypeIdArray types;
  U32Array attr_lists;
  U32Array sync_scopes;
  ValueIdArray operands; // constants, metadata and bundle tags
  ARRAY(BlockAddressUser) block_address_uses;

  Str bytes;
} Batch;

typedef struct Enumerator {
  const Module *module;
  Arena *arena;
  NumberTables numbers;
  uint32_t *type_numbers; // by TypeId
  uint32_t number_slots[NODE_KIND_COUNT];

  TypeIdArray types;
  GlobalIdArray globals;
  ValueIdArray constants;
  MdIdArray strings;
  uint64_t string_bytes;
  MdIdArray metadata; // the wrapped values, then the nodes
  IdTable attr_lists;
  IdTable comdats;
  IdTable sections;
  IdTable collectors;
  IdTable bundle_tags;
  IdTable sync_scopes; // without the two that always exist
  IdTable attachment_kinds;

  ARRAY(BodyPlan) plans;
  ARRAY(Batch) batches;
  uint32_t most_local_metadata; // in any body
} Enumerator;

static inline uint32_t module_value_count(const Enumerator *enumerator) {
  return enumerator->globals.count + enumerator->constants.count;
}
static inline uint32_t module_metadata_count(const Enumerator *enumerator) {
  return enumerator->strings.count + enumerator->metadata.count;
}

static inline bool constant_is_local(const Constant *constant) {
  return constant->kind <= CONSTANT_POISON && constant->data_size <= sizeof(FloatBits);
}

// The node of an instruction's !dbg, if it can be written as a location record.
static inline const Node *plain_location(const Module *module, const Body *body, const Inst *inst) {
  const Node *const node = md_node(module, body, inst->location);
  return node && node->kind == NODE_LOCATION && !opcode_is_debug_record((Opcode)inst->opcode) ? node : NULL;
}

// Whether a debug record's value is written as an operand, rather than as metadata. It may not lie ahead.
static inline bool is_simple_dbg_value(const Body *body, const Inst *record) {
  const ValueId value = inst_operands(body, record)[0];
  return record->opcode == OP_DBG_VALUE &&
         (value_kind(value) == VALUE_MD_ARGUMENT ||
          (value_kind(value) == VALUE_MD_INST && value_index(value) < inst_index(body, record) &&
           body->insts.items[value_index(value)].type != TY_VOID));
}

// Uses the crew's arenas, which must last as long as the numbering.
void enumerate_module(Enumerator *enumerator, const Module *module, Arena *arena, Crew *crew);

// The steps of enumerate_module that have files of their own.
// It hands each batch to `merge`: in order, on this thread, and while the others are still being listed.
typedef void BatchMerger(void *context, const Batch *batch);
void collect_uses(Enumerator *enumerator, Crew *crew, BatchMerger *merge, void *context);
void order_attachment_kinds(Enumerator *enumerator);

#endif
