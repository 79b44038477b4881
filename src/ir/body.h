// A function's body: flat arrays that refer only to each other and, read-only, to the module.
// That is what lets bodies be loaded one at a time, worked on by several threads, and dropped.
#ifndef IRK_IR_BODY_H
#define IRK_IR_BODY_H

#include "ir/constant.h"
#include "lang/bundle.h"

// The name of an argument, instruction or block. One without a name may keep the number that the text
// gave it, for diagnostics: twice the number plus one. Otherwise it is twice an offset into Body.names.
typedef enum LocalName { NAME_NONE, ID_RANGE(NAME_RANGE) } LocalName;

enum { NAME_PADDING = 32 };

typedef struct Inst {
  uint8_t opcode; // Opcode
  union {
    uint8_t predicate; // ICMP_* or FCMP_*
    uint8_t operation; // RMW_*
    uint8_t tail;      // TAIL_*
  };
  uint16_t convention;    // of a call
  uint32_t flags;         // InstFlag
  TypeId type;            // of the result; TY_VOID if there is none
  TypeId element_type;    // see opcodes.def
  uint32_t first_operand; // not always in the order of the instructions
  uint32_t operand_count;
  union {
    struct {
      AttrListId attrs;
      uint32_t argument_count;
    } call;
    struct {
      StrId scope; // STR_EMPTY is the whole system
      Align align; // readers fill in the default
      uint8_t ordering;
      uint8_t failure_ordering;
    } memory;
  };
  MdId location; // its !dbg, which is not among the attachments
  LocalName name;
  Pos pos;
} Inst;

// In a body that a reader hands on, every block ends in its only terminator.
typedef struct Block {
  uint32_t first; // instruction
  uint32_t count;
  LocalName name;
  Pos pos;
} Block;

// The order of a block's uses where the input gives one, which shows in `; preds =`. Taking the uses from
// the last in the function to the first, each has an entry in Body.use_places: its place in that order.
typedef struct UseOrder {
  uint32_t block;
  uint32_t first;
  uint32_t count;
} UseOrder;

// What the instructions of an installed body may have, so that a pass can skip the body. Whoever gives one
// another opcode in place adds that.
typedef struct Census {
  OpcodeMask opcodes;
  bool has_locations;
  bool has_orderings;
} Census;

// A body is built as a draft that grows in an arena and serves one function after another.
// body_install then packs a copy into a single allocation, whose arrays can change but not grow.
struct Body {
  GlobalId function;
  ARRAY(Inst) insts;
  ValueIdArray operands; // in the order of their instructions; some between those may be unused
  ARRAY(Block) blocks;
  ARRAY(LocalName) argument_names; // may stop short of the last argument
  ARRAY(char) names;
  AttachmentArray attachments;     // of instructions, sorted by instruction
  AttachmentArray own_attachments; // of the function
  NodePool nodes;
  ARRAY(UseOrder) use_orders;
  U32Array use_places;
  Census census;
  Arena *arena;  // a draft's
  bool in_arena; // and so not freed by itself
};

// Reading.

static inline ValueId *inst_operands(const Body *body, const Inst *inst) {
  return body->operands.items + inst->first_operand;
}

static inline uint32_t inst_index(const Body *body, const Inst *inst) {
  return (uint32_t)(inst - body->insts.items);
}
static inline ValueId inst_value(const Body *body, const Inst *inst) {
  return value_make(VALUE_INST, inst_index(body, inst));
}

// Null if the value is something else.
static inline Inst *value_inst(const Body *body, ValueId value) {
  return value_kind(value) == VALUE_INST ? &body->insts.items[value_index(value)] : NULL;
}

static inline Inst *block_terminator(const Body *body, uint32_t block) {
  return &body->insts.items[body->blocks.items[block].first + body->blocks.items[block].count - 1];
}

// Text with errors leaves a body that only the verifier may use. It lacks the instructions at fault, and ends
// with one more block, which holds a `freeze` for each value that is unknown. That block also stands for each
// unknown block, so a terminator that leads there may lead anywhere. One that was at fault itself has become
// an `indirectbr` that lists it last. This gives that block, or VALUE_NONE for a sound body.
static inline ValueId damaged_block(const Module *module, const Body *body) {
  const bool is_damaged = global_at(module, body->function)->flags & GLOBAL_BROKEN;
  return is_damaged ? value_make(VALUE_BLOCK, body->blocks.count - 1) : VALUE_NONE;
}

// A broken function of bitcode has a body that is only for showing. It has no metadata, its types may not
// fit, and this tells the instructions that stand for what could not be read.
static inline bool inst_is_gap(const Inst *inst) {
  return inst->opcode == OP_UNREACHABLE && inst->pos == POS_NONE;
}

// Asks for the parts of a body that are not read in order, and that the processor would wait for one by one.
void body_prefetch(const Body *body);

// The block that holds an instruction, by binary search.
uint32_t body_block_of(const Body *body, uint32_t inst);

static inline ValueId call_callee(const Body *body, const Inst *call) { return inst_operands(body, call)[0]; }
static inline ValueId *call_arguments(const Body *body, const Inst *call) {
  return inst_operands(body, call) + 1;
}

// A run of operands.
typedef struct Operands {
  const ValueId *items;
  uint32_t count;
} Operands;

// The blocks of an invoke or callbr.
Operands call_blocks(const Body *body, const Inst *call);
// All of a call's bundles. bundle_take removes the first and gives its tag and inputs, or is false at the
// end.
Operands call_bundles(const Body *body, const Inst *call);
bool bundle_take(Operands *bundles, StrId *tag, Operands *inputs);
// How many bundles are of that kind. If any does, `first` gets the inputs of the first.
uint32_t call_find_bundle(const Module *module, const Body *body, const Inst *call, BundleKind kind,
                          Operands *first);
// The operands of a terminator among which its successors are: every one of kind VALUE_BLOCK.
Operands successor_operands(const Body *body, const Inst *terminator);

static inline const Type *body_signature(const Module *module, const Body *body) {
  return type_at(module, global_at(module, body->function)->value_type);
}

// `body` may be null for a constant.
static inline TypeId value_type(const Module *module, const Body *body, ValueId value) {
  const ValueKind kind = value_kind(value);
  if (LIKELY(kind == VALUE_INST))
    return body->insts.items[value_index(value)].type;
  if (kind <= VALUE_GLOBAL)
    return kind == VALUE_GLOBAL ? global_at(module, value_global(value))->type
                                : constant_at(module, value)->type;
  if (kind == VALUE_ARGUMENT)
    return body_signature(module, body)->members[value_index(value)];
  return kind == VALUE_BLOCK ? TY_LABEL : value_is_metadata(value) ? TY_METADATA : TY_NONE;
}

static inline bool name_is_text(LocalName name) { return name && !(name & 1); }
static inline uint32_t name_number(LocalName name) { return (uint32_t)name >> 1; }
static inline LocalName name_of_number(uint32_t number) {
  return number <= NAME_RANGE / 2 ? (LocalName)(number << 1 | 1) : NAME_NONE;
}

// Empty unless name_is_text. In an installed body, NAME_PADDING bytes can be read from its start.
static inline Str name_text(const Body *body, LocalName name) {
  if (!name_is_text(name))
    return STR("");
  const char *const text = body->names.items + (name >> 1);
  return (Str){text, load_le(text - sizeof(uint32_t), sizeof(uint32_t))};
}

static inline LocalName argument_name(const Body *body, uint32_t index) {
  return index < body->argument_names.count ? body->argument_names.items[index] : NAME_NONE;
}

// Of an argument, instruction or block.
static inline LocalName local_name(const Body *body, ValueId value) {
  const uint32_t index = value_index(value);
  if (value_kind(value) == VALUE_INST)
    return body->insts.items[index].name;
  return value_kind(value) == VALUE_BLOCK ? body->blocks.items[index].name : argument_name(body, index);
}

// The number that printed text gives one without a name. `known` starts empty, and keeps those of
// every body that it has been used for.
uint32_t local_number(Arena *arena, HashMap *known, const Module *module, const Body *body, ValueId value);

typedef struct Attachments {
  const Attachment *items;
  uint32_t count;
} Attachments;

Attachments inst_attachments(const Body *body, const Inst *inst);

// The same without a search, for instructions that are taken in order. `*passed` starts at 0.
static inline Attachments next_attachments(const Body *body, const Inst *inst, uint32_t *passed) {
  const AttachmentArray *const all = &body->attachments;
  const uint32_t index = inst_index(body, inst);
  uint32_t first = *passed;
  while (first < all->count && all->items[first].inst < index)
    first++;
  uint32_t end = first;
  while (end < all->count && all->items[end].inst == index)
    end++;
  *passed = end;
  return end > first ? (Attachments){all->items + first, end - first} : (Attachments){0};
}

// Wherever they are kept. The body of a definition must be loaded.
Attachments global_attachments(const Global *global);
// The first of that kind, or MD_NONE.
MdId attachment_of_kind(Attachments attachments, StrId kind);

// Null if the metadata is no node. `body` may be null for metadata outside a body, which never refers into
// one.
static inline const Node *md_node(const Module *module, const Body *body, MdId md) {
  if (md_kind(md) == VALUE_MD_NODE)
    return pool_node(&module->nodes, md_index(md));
  return body && md_kind(md) == VALUE_MD_BODY_NODE ? pool_node(&body->nodes, md_index(md)) : NULL;
}

// Empty if the metadata is no string.
static inline Str md_text(const Module *module, MdId md) {
  return module_string(module, md_is_string(md) ? (StrId)md_index(md) : STR_EMPTY);
}

// Building. These take a draft.

// Empties the draft for another function. The first time, it must be all zeros.
void body_begin(Body *draft, Arena *arena, GlobalId function);
// Makes a packed copy the body of its function, in place of any other. Threads may do so for different
// functions.
void body_install(const Module *module, const Body *draft);
// The same for one that is as good as sure to be kept. A small one lies in the arena, which is quicker.
void body_install_in(const Module *module, const Body *draft, Arena *arena);
// Gives an installed body a copy of the draft's operands, in an arena that outlasts it.
void body_take_operands(Body *body, const Body *draft, Arena *arena);
void global_drop_body(Global *function);

// The place of the next instruction, to be filled in where it is. Its operands are those added from now on.
static inline Inst *body_begin_inst(Body *draft, Opcode opcode, Pos pos) {
  if (UNLIKELY(draft->insts.count == VALUE_INDEX_LIMIT))
    guard_over_limit("a function may have at most 134,217,728 instructions");
  ARRAY_RESERVE(draft->arena, &draft->insts, 1U);
  Inst *const inst = &draft->insts.items[draft->insts.count];
  *inst =
      (Inst){.opcode = (uint8_t)opcode, .type = TY_VOID, .first_operand = draft->operands.count, .pos = pos};
  return inst;
}

// Makes it part of the last block.
static inline ValueId body_end_inst(Body *draft) {
  const uint32_t index = draft->insts.count++;
  Inst *const inst = &draft->insts.items[index];
  inst->operand_count = draft->operands.count - inst->first_operand;
  ARRAY_LAST(&draft->blocks).count++;
  return value_make(VALUE_INST, index);
}

// Both, for a copy. Its operands are those added since `inst->first_operand`.
static inline ValueId body_add_inst(Body *draft, const Inst *inst) {
  *body_begin_inst(draft, OP_NONE, POS_NONE) = *inst;
  return body_end_inst(draft);
}

static inline void body_add_operand(Body *draft, ValueId operand) {
  ARRAY_PUSH(draft->arena, &draft->operands, operand);
}

static inline void body_add_operands(Body *draft, const ValueId *operands, uint32_t count) {
  ARRAY_RESERVE(draft->arena, &draft->operands, count);
  ValueId *const to = draft->operands.items + draft->operands.count;
  draft->operands.count += count;
  for (uint32_t i = 0; i < count; i++)
    to[i] = operands[i];
}

static inline ValueId body_add_block(Body *draft, LocalName name, Pos pos) {
  ARRAY_PUSH(draft->arena, &draft->blocks, (Block){.first = draft->insts.count, .name = name, .pos = pos});
  return value_make(VALUE_BLOCK, draft->blocks.count - 1);
}

// Whether the last block still lacks its terminator.
static inline bool body_has_open_block(const Body *draft) {
  return draft->blocks.count && (!ARRAY_LAST(&draft->blocks).count ||
                                 !opcode_is_terminator((Opcode)ARRAY_LAST(&draft->insts).opcode));
}

// NAME_NONE for empty text. The caller keeps the names of a function unique.
LocalName body_add_name(Body *draft, Str text);

// The same, and quicker, for text from whose start NAME_PADDING bytes can be read.
static inline LocalName body_add_padded_name(Body *draft, Str text) {
  const uint32_t offset = draft->names.count + (uint32_t)sizeof(uint32_t);
  if (UNLIKELY(text.size - 1 >= NAME_PADDING ||
               offset + NAME_PADDING > min_u32(draft->names.capacity, NAME_RANGE / 2)))
    return body_add_name(draft, text);
  char *const copy = draft->names.items + offset;
  draft->names.count = offset + (uint32_t)text.size;
  store_le(copy - sizeof(uint32_t), text.size, sizeof(uint32_t));
  memcpy(copy, text.data, NAME_PADDING);
  return (LocalName)(offset << 1);
}

void body_name_argument(Body *draft, uint32_t index, LocalName name);

static inline void body_set_name(Body *draft, ValueId value, LocalName name) {
  if (value_kind(value) == VALUE_INST)
    draft->insts.items[value_index(value)].name = name;
  else if (value_kind(value) == VALUE_BLOCK)
    draft->blocks.items[value_index(value)].name = name;
  else
    body_name_argument(draft, value_index(value), name);
}

// Attachments must come in the order of their instructions. A !dbg goes into Inst.location instead.
void body_attach(Body *draft, uint32_t inst, StrId kind, MdId node);

#endif
