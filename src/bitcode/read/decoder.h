// What the files of the bitcode reader share: its state, and ways to take a record's fields.
// Whatever is taken has been checked, and bad input leaves through bits_fail.
#ifndef IRK_BITCODE_READ_DECODER_H
#define IRK_BITCODE_READ_DECODER_H

#include "bitcode/stream/bit_reader.h"
#include "ir/attribute.h"
#include "ir/layout.h"
#include "load/load.h"
#include "support/hash_index.h"

typedef struct TypedValue {
  ValueId id;
  TypeId type;
} TypedValue;

typedef ARRAY(TypedValue) TypedValueArray;

// Global.body_start is an index into an array of these.
typedef struct StoredBody {
  BlockSpan span;
  uint32_t block_count;
} StoredBody;

// Zig's writer defines the common abbreviations anew before the bodies, so these are the ones of its time.
typedef struct StoredMetadata {
  BlockSpan span;
  AbbrevTable abbrevs;
} StoredMetadata;

// What the numbers in a module's records stand for. It is complete before any body is read.
typedef struct ModuleTables {
  StreamInfo stream;
  ModuleVersion version;
  uint32_t producer_version;
  bool has_untyped_attrs; // such as `byval` before LLVM 9
  Str string_table;
  TypeIdArray types;
  DenseMap pointees; // empty, but for a module of LLVM 2.x whose pointers are to become opaque; see TypeGraph
  ARRAY(AttrListId) attr_lists;
  StrIdArray sync_scopes;
  StrIdArray bundle_tags;
  TypedValueArray values;
  ARRAY(StoredBody) bodies;

  ARRAY(StoredMetadata) metadata_blocks;
  MdIdArray metadata;
  struct OldDebugInfo *old_debug_info;
  HashIndex locations; // the indices of DILocations, plus one
  HashMap kind_ranks;  // from a kind's number in the file to its place in `kinds`, never 0
  StrIdArray kinds;    // of attachments, in the order in which they are printed
} ModuleTables;

// A use of a value before its definition.
typedef struct EarlyUse {
  uint32_t index; // in Decoder.values
  TypeId type;
  Pos pos;
  uint32_t inst; // the user, or a debug record before it
} EarlyUse;

// A use of a value with a type that it does not have. Reading goes on, since the names come last.
typedef struct WrongUse {
  uint32_t number; // of the value
  TypeId type;
  Pos pos;
  uint32_t inst;
} WrongUse;

typedef struct KnownFlags {
  uint32_t field;
  uint32_t flags;
} KnownFlags;

// One thread's state. Values and metadata are numbered through the module's tables and then its own.
typedef struct Decoder {
  BitReader in;
  const Module *module;
  const ModuleTables *tables;
  Arena *arena;
  TypedValueArray values;
  MdIdArray metadata;      // it may reach past those defined, for the nodes that are referred to early
  uint32_t metadata_count; // how many are defined

  bool has_retired_expression; // among the constants read so far

  // Where nodes go.
  NodePool *pool;
  Arena *pool_arena;
  ValueKind node_kind;
  bool is_ahead;       // the tables have their numbers already; see nodes_ahead.c
  HashIndex locations; // the indices of DILocations, plus one
  HashMap not_nodes;   // from a node's index to the string or value that its number turned out to stand for

  // Of the function being read.
  Body *body; // null outside one
  uint64_t body_bits;
  uint32_t block_count;
  bool block_is_open;
  bool follows_inst; // nothing that could refer to the last instruction has come since
  MdId last_location;
  U32Array insts;       // by their number in the file, which leaves out debug records
  ValueIdArray bundles; // for the next call
  ARRAY(EarlyUse) early_uses;
  ARRAY(WrongUse) wrong_uses;
  U32Array arg_lists; // the nodes that may hold such uses
  HashIndex names;

  // What has passed its checks before. Only the first use of a construct needs a finding.
  uint64_t known_words[GROUP_CONVENTION]; // a bit for each number
  KnownFlags known_flags[OPCODE_COUNT];
  DenseMap fitting_signatures; // AttrListId to a function type that it fits

  // Room that serves one record or block after another.
  Buffer text;
  U32Array words;
  TypeIdArray types;
  Layout layout;
  struct ConstantRecipes *recipes;
  struct OldDebugInfo *old_debug_info;
} Decoder;

// Whether the module may come from before LLVM 14, and so may need lifting.
static inline bool is_old(const Decoder *d) {
  return d->tables->producer_version < RELEASE_BASE && !d->module->opaque_pointers;
}

// False for a producer that names no release.
static inline bool producer_in(const Decoder *d, Releases releases) {
  return d->module->origin.release && releases_have(releases, d->module->origin.release);
}

// Fields.

static inline uint32_t fields_left(const Decoder *d) { return (uint32_t)(d->in.end - d->in.next); }

COLD _Noreturn void fail_short_record(const Decoder *d);
COLD _Noreturn void fail_unknown_record(const Decoder *d);
COLD _Noreturn void fail_align(const Decoder *d, uint64_t field);
COLD _Noreturn void fail_undefined(const Decoder *d, const char *what, uint64_t number);

static inline uint64_t take(Decoder *d) {
  if (UNLIKELY(d->in.next == d->in.end))
    fail_short_record(d);
  return *d->in.next++;
}

// For the fields that older releases leave off: 0 if the record has ended.
static inline uint64_t take_optional(Decoder *d) { return d->in.next < d->in.end ? *d->in.next++ : 0; }

static inline uint32_t check_index(const Decoder *d, uint64_t index, uint32_t count, const char *what) {
  if (UNLIKELY(index >= count))
    fail_undefined(d, what, index);
  return (uint32_t)index;
}

static inline Align check_align(const Decoder *d, uint64_t field) {
  if (UNLIKELY(field > ALIGNMENT_LOG2_LIMIT + 1))
    fail_align(d, field);
  return (Align)field;
}

static inline TypeId type_numbered(const Decoder *d, uint64_t number) {
  return d->tables->types.items[check_index(d, number, d->tables->types.count, "type")];
}

static inline TypeId take_type(Decoder *d) { return type_numbered(d, take(d)); }

static inline AttrListId attr_list_numbered(const Decoder *d, uint64_t number) {
  return d->tables->attr_lists.items[check_index(d, number, d->tables->attr_lists.count, "attribute list")];
}

// A type that an operand or a constant can have.
TypeId check_value_type(const Decoder *d, TypeId type);

static inline TypeId take_value_type(Decoder *d) {
  const TypeId type = take_type(d);
  return LIKELY(type >= TY_I1 && type <= TY_PTR) ? type : check_value_type(d, type);
}

// `count` fields as bytes, valid until the next text is taken. INPUT_PADDING more can be read.
Str take_chars(Decoder *d, uint64_t count);
// The rest of the record.
static inline Str take_text(Decoder *d) {
  return d->in.blob.size ? d->in.blob : take_chars(d, fields_left(d));
}
// An integer constant from `count` words, the lowest first, each with its sign in the lowest bit.
ValueId take_wide_int(Decoder *d, TypeId type, uint64_t count);
// The start and end of a range of integers.
void take_range(Decoder *d, TypeId type, ValueId *start, ValueId *end);
// What a newer release has added to a record may be passed over only if it is zero.
void check_rest_is_zero(const Decoder *d);
// An offset into the string table, and a size.
StrId take_table_string(Decoder *d);

TypeId check_integer_type(const Decoder *d, uint64_t bits);
uint32_t check_address_space(const Decoder *d, uint64_t number);
uint16_t check_convention(const Decoder *d, uint64_t number);
// The number must be that of a word in the group. `what` names the group.
uint8_t check_keyword_number(Decoder *d, KeywordGroup group, uint64_t number, const char *what);
// Pointers that are to become opaque need only be in one address space.
bool types_agree(const Decoder *d, TypeId a, TypeId b);
void check_type(const Decoder *d, TypeId found, TypeId expected);
// Where an old record leaves a type to be taken from a pointer.
TypeId check_pointee(const Decoder *d, TypeId pointer);
TypeId check_vector_element(const Decoder *d, TypeId vector);
Layout *decoder_layout(Decoder *d);

// Later releases read all that earlier ones wrote, so only the first release to have a construct counts.
// What an old producer seems to have had too early comes from lifting its records.
static inline void note_construct(Decoder *d, Releases releases, const char *name) {
  if (LIKELY(releases & ONLY(RELEASE_OLDEST)))
    return;
  const uint32_t producer = d->tables->producer_version;
  const Release first = releases_oldest(releases);
  if (first > RELEASE_BASE || !producer || first <= producer)
    report_construct(d->in.findings, d->in.pos, SINCE(first), name);
}

// For the form of a record, which only releases before LLVM 14 can lack.
static inline void note_old_limit(Decoder *d, Releases releases, const char *name) {
  if (!d->module->opaque_pointers)
    note_construct(d, releases, name);
}

// Values and metadata.

static inline uint32_t decoded_value_count(const Decoder *d) {
  return d->tables->values.count + d->values.count;
}

// The number must be below decoded_value_count.
static inline TypedValue decoded_value(const Decoder *d, uint32_t number) {
  const TypedValueArray *const shared = &d->tables->values;
  return *(number < shared->count ? &shared->items[number] : &d->values.items[number - shared->count]);
}

static inline TypedValue defined_value(const Decoder *d, uint64_t number) {
  return decoded_value(d, check_index(d, number, decoded_value_count(d), "value"));
}

static inline void define_value(Decoder *d, ValueId value, TypeId type) {
  ARRAY_PUSH(d->arena, &d->values, (TypedValue){value, type});
}

// Stands for one of Decoder.values, or for that value as metadata, until the body is complete.
enum { PENDING_IS_METADATA = 1, PENDING_INDEX_SHIFT = 1 };
ValueId pending_value(Decoder *d, uint64_t number, TypeId type);
// Gives a stand-in of that type, unless the types agree after all.
COLD ValueId mismatched_value(Decoder *d, uint32_t number, TypeId type);
MdId value_as_metadata(Decoder *d, uint64_t number, TypeId type);

MdId metadata_ahead(Decoder *d, uint64_t number);

// Within a metadata block, it may be yet to come.
static inline MdId metadata_numbered(Decoder *d, uint64_t number) {
  const MdIdArray *const shared = &d->tables->metadata;
  if (number < shared->count)
    return shared->items[number];
  const uint64_t own = number - shared->count;
  return LIKELY(own < d->metadata_count) ? d->metadata.items[own] : metadata_ahead(d, number);
}

static inline bool metadata_is_local(MdId md) {
  const uint32_t kinds = 1U << VALUE_PENDING | 1U << VALUE_MD_ARGUMENT | 1U << VALUE_MD_INST;
  return kinds >> md_kind(md) & 1;
}

// An operand of a node: its number plus one, or 0 for none.
static inline MdId node_operand_numbered(Decoder *d, uint64_t field) {
  const MdId md = field ? metadata_numbered(d, field - 1) : MD_NONE;
  if (UNLIKELY(metadata_is_local(md)))
    bits_fail(&d->in, "a node has a value of a function as its operand");
  return md;
}

// A node that is already defined.
MdId node_numbered(Decoder *d, uint64_t number);
static inline MdId take_node(Decoder *d) { return node_numbered(d, take(d)); }
// These give the next number its meaning. define_node returns the index in the pool that is to hold it.
void define_metadata(Decoder *d, MdId md);
uint32_t define_node(Decoder *d);

// Blocks and records. Those that take a Catalog add to it, and are for outside the functions.

void decoder_begin(Decoder *d, const ModuleTables *tables, Findings *findings, Arena *arena);
// A block that means nothing where it stands. The format lets a reader pass over it.
void decode_unknown_block(const Decoder *d);

TypeId decode_simple_type(const Decoder *d);
bool has_opaque_pointers(Decoder *d, BlockSpan types);
void decode_types(Decoder *d, Module *module, ModuleTables *tables, BlockSpan block);

typedef struct AttrGroups {
  HashMap places; // from a group's number to its place in `groups` plus one
  ARRAY(struct AttrGroup) groups;
} AttrGroups;

void decode_attr_groups(Decoder *d, ModuleTables *tables, AttrGroups *groups, BlockSpan block);
void decode_attr_lists(Decoder *d, Module *module, ModuleTables *tables, AttrGroups *groups, BlockSpan block);
void decode_attr_list(Decoder *d, Module *module, ModuleTables *tables, const AttrGroups *groups);
// The list as it is to stand on a function or call of these types.
AttrListId fit_attrs(const Decoder *d, AttrListId id, TypeId result, const TypeId *params, uint32_t count);

// The same for a function type, whose parameters `params` starts with.
static inline AttrListId fit_attrs_to_signature(Decoder *d, AttrListId id, TypeId signature,
                                                const TypeId *params, uint32_t count) {
  if (dense_get(&d->fitting_signatures, id) == signature)
    return id;
  const Type *const type = type_at(d->module, signature);
  const AttrListId fitted = fit_attrs(d, id, type->element, params, count);
  if (fitted == id && !(type->flags & TYPE_VARIADIC))
    *dense_slot(d->arena, &d->fitting_signatures, id) = signature;
  return fitted;
}

void decode_constants(Decoder *d, BlockSpan block);
TypedValue constant_numbered(const Decoder *d, uint64_t number);
// For when all bodies have been found.
void check_block_addresses(Decoder *d);
// The opcode of that class with that number.
Opcode decode_opcode(Decoder *d, OpcodeClass class, uint64_t number);
Opcode decode_binary_opcode(Decoder *d, TypeId type, uint64_t number);
uint32_t decode_new_flags(Decoder *d, Opcode opcode, uint64_t field);

static inline uint32_t decode_flags(Decoder *d, Opcode opcode, uint64_t field) {
  return field == d->known_flags[opcode].field ? d->known_flags[opcode].flags
                                               : decode_new_flags(d, opcode, field);
}

// Gives the opcode, OP_ICMP or OP_FCMP, of a comparison with this predicate.
Opcode decode_predicate(const Decoder *d, uint64_t predicate);

// Reads the metadata outside the functions.
void decode_module_metadata(Module *module, Findings *findings);
void decode_function_metadata(Decoder *d, BlockSpan block);
// Settles the forward references of the block whose nodes start at that index.
void finish_metadata_block(Decoder *d, uint32_t first_node);
MdId number_as_metadata(const Decoder *d, uint64_t number);
// NODE_UNDEFINED if the record is no node.
NodeKind record_node_kind(const Decoder *d);
// False if the record is no node.
bool decode_node(Decoder *d);

// The records that the index of a metadata block lists. The index itself comes right after them.
typedef struct RecordIndex {
  uint64_t start;
  uint64_t end;
  uint32_t first_number;
} RecordIndex;

// For the record of the module's first node, which has just been read from `start`. Returns whether that and
// the rest of the listed records have been decoded, and the index passed.
bool decode_nodes_ahead(Decoder *d, const RecordIndex *index, uint64_t start);

void remember_location(Decoder *d, uint32_t index);

// Lets later locations find the node at that index.
static inline void remember_if_location(Decoder *d, uint32_t index) {
  const Node *const node = pool_node(d->pool, index);
  if (node->kind == NODE_LOCATION && !node->distinct && !d->is_ahead)
    remember_location(d, index);
}

MdId decode_location(Decoder *d);

void decode_attachment_kind(Decoder *d, Module *module, ModuleTables *tables);
void decode_global_attachments(Decoder *d, Module *module);
void decode_attachments(Decoder *d, BlockSpan block);
// Its steps. The second takes the rest of a record, for the instruction of that number.
BlockFrame begin_attachments(Decoder *d, BlockSpan block);
void decode_inst_attachments(Decoder *d, uint64_t number);
void finish_attachments(Decoder *d, const BlockFrame *outer);

void decode_body(const Module *module, GlobalId function, BodyWorker *worker);
// Its steps.
Decoder *begin_decoding_body(const Module *module, GlobalId function, BodyWorker *worker);
void decode_function_record(Decoder *d);
void decode_function_block(Decoder *d, BlockSpan block);
void finish_decoding_body(Decoder *d);

// For a body that has wrong uses, or whose reading has `failed` with the last finding. It says where in the
// function that is, installs what can be shown of the body, and leaves through guard_fail.
COLD _Noreturn void salvage_body(Decoder *d, BlockSpan span, bool failed);
// For the record at hand. `counter` starts at 0 in each block.
void decode_local_name(Decoder *d, uint32_t *counter);
void decode_local_names(Decoder *d, BlockSpan block);
void decode_use_lists(Decoder *d, BlockSpan block);

#endif
