// Editing a finished body: insert, change, replace and drop instructions anywhere, in any order.
//
// The edits go into `work`, a copy in which every value keeps its id and new ones get the ids after them.
// So value_type, inst_operands and md_node apply to it, and its instructions, operands and attachments may
// be changed in place. Only the order is kept elsewhere: walk the `original` for that. rewrite_finish
// renumbers everything, function-local metadata included.
#ifndef IRK_EDIT_REWRITE_H
#define IRK_EDIT_REWRITE_H

#include "ir/body.h"

// The instructions of a block form a ring, closed by a dummy instruction that stands for the block's end.
typedef struct RewriteLink {
  uint32_t previous;
  uint32_t next;
  ValueId replacement; // set once the instruction is dropped
  ValueId place;       // what it is in the result
} RewriteLink;

// Start with {.module = ..., .arena = ...}. One rewriter can serve body after body.
typedef struct Rewriter {
  const Module *module;
  Arena *arena;
  Arena *body_arena;    // may be null; see body_install_in
  const Body *original; // unchanged, and valid until rewrite_finish
  Body work;            // inserting moves its arrays
  uint32_t cursor;      // new instructions go before this one
  MdId location;        // and get this location and position
  Pos pos;
  ARRAY(RewriteLink) links;
  U32Array block_ends;
  U32Array block_exits; // by original block: the block that its terminator is now in
  struct {
    uint32_t first; // the original instructions that moved
    uint32_t last;
    uint32_t end; // of the block that they are in now
  } last_split;
  U32Array dropped;
  Body result;
  Budget insertions; // for all bodies together
} Rewriter;

// How many instructions it may still insert.
Budget *rewrite_budget(Rewriter *rewriter);

void rewrite_begin(Rewriter *rewriter, const Body *body);
// Installs the result as the function's body, which frees the original if that was installed.
void rewrite_finish(Rewriter *rewriter);
// The same, but the result replaces the contents of a draft that grows in the rewriter's arena.
void rewrite_finish_into(Rewriter *rewriter, Body *draft);

static inline Inst *rewrite_inst(const Rewriter *rewriter, uint32_t inst) {
  return &rewriter->work.insts.items[inst];
}

static inline TypeId rewrite_type(const Rewriter *rewriter, ValueId value) {
  return value_type(rewriter->module, &rewriter->work, value);
}

// The first and the last instruction that a block now has.
static inline uint32_t rewrite_first(const Rewriter *rewriter, ValueId block) {
  return rewriter->links.items[rewriter->block_ends.items[value_index(block)]].next;
}
static inline uint32_t rewrite_last(const Rewriter *rewriter, ValueId block) {
  return rewriter->links.items[rewriter->block_ends.items[value_index(block)]].previous;
}

// These move the cursor. The first three also take on the instruction's location and position.
void rewrite_before(Rewriter *rewriter, uint32_t inst);
void rewrite_after(Rewriter *rewriter, uint32_t inst);
void rewrite_at_entry(Rewriter *rewriter);
void rewrite_at_end(Rewriter *rewriter, ValueId block);

// Inserts at the cursor. `inst` needs no operand range, position or, unless it has its own, location.
// Here and below, `operands` must not lie in `work`.
ValueId rewrite_insert(Rewriter *rewriter, Inst inst, const ValueId *operands, uint32_t count);
// For an instruction that is no more than its opcode, type and operands.
ValueId rewrite_emit(Rewriter *rewriter, Opcode opcode, TypeId type, const ValueId *operands, uint32_t count);
ValueId rewrite_cast(Rewriter *rewriter, Opcode opcode, ValueId value, TypeId type);
ValueId rewrite_binary(Rewriter *rewriter, Opcode opcode, ValueId left, ValueId right);
ValueId rewrite_select(Rewriter *rewriter, ValueId condition, ValueId yes, ValueId no);
ValueId rewrite_compare(Rewriter *rewriter, uint8_t predicate, ValueId left, ValueId right);
// Takes the function's own type and convention.
ValueId rewrite_call(Rewriter *rewriter, GlobalId function, const ValueId *arguments, uint32_t count);
// One that stands for all or part of the original's. It gets the attachments that do not depend on the value.
ValueId rewrite_access(Rewriter *rewriter, Inst access, const ValueId *operands, uint32_t count,
                       const Inst *original);

void rewrite_set_operands(Rewriter *rewriter, uint32_t inst, const ValueId *operands, uint32_t count);
// Adds an attachment. To remove one, set its node in `work` to MD_NONE.
void rewrite_attach(Rewriter *rewriter, uint32_t inst, StrId kind, MdId node);

// Drops the instruction; its uses get the value. A new instruction without a name takes over its name.
void rewrite_replace(Rewriter *rewriter, uint32_t inst, ValueId value);
// Its uses, if it has any, get poison.
void rewrite_drop(Rewriter *rewriter, uint32_t inst);

// An empty block. New blocks go to the end of the function, so that block addresses keep their numbers.
ValueId rewrite_new_block(Rewriter *rewriter);
// Moves the cursor's instruction and the rest of its block into a new block, and leaves the cursor at the
// end of what stays, which needs a terminator. The original phis follow the terminator that moved. Static
// allocas stay in the entry block.
ValueId rewrite_split(Rewriter *rewriter);
// Splits likewise, and leads what stays into the empty head of a loop, where it leaves the cursor.
typedef struct NewLoop {
  ValueId preheader, head, exit;
} NewLoop;
NewLoop rewrite_open_loop(Rewriter *rewriter);
// Puts a new block, which only branches on, into an edge of the original: that of this operand of the
// terminator.
ValueId rewrite_split_edge(Rewriter *rewriter, uint32_t terminator, uint32_t operand);

#endif
