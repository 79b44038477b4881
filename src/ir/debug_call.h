// The operands of debug records, and the `llvm.dbg.*` intrinsics whose calls say the same.
#ifndef IRK_IR_DEBUG_CALL_H
#define IRK_IR_DEBUG_CALL_H

#include "ir/body.h"

// All are metadata. A label record has only its label, and only dbg_assign has the last three.
enum {
  DBG_VALUE,
  DBG_VARIABLE,
  DBG_EXPRESSION,
  DBG_ID,
  DBG_ADDRESS,
  DBG_ADDRESS_EXPRESSION,
  DBG_MOST_OPERANDS
};

static inline uint32_t record_operand_count(Opcode opcode) {
  if (opcode == OP_DBG_LABEL)
    return 1;
  return opcode == OP_DBG_ASSIGN ? DBG_MOST_OPERANDS : DBG_EXPRESSION + 1;
}

typedef struct DebugIntrinsic {
  char name[20];
  Opcode opcode;    // of the record
  bool is_indirect; // its value is the address of what the record's is
  Releases known;
  Releases written;
} DebugIntrinsic;

// Ends with a row of zeros. The first row for an opcode is its own intrinsic.
extern const DebugIntrinsic debug_intrinsics[];

// LLVM drops the functions and the named metadata that have such a name along with all other debug info.
static inline bool is_debug_name(Str name) { return str_starts_with(name, STR("llvm.dbg.")); }

// Null for any other global.
const DebugIntrinsic *debug_intrinsic_of(const Module *module, GlobalId id);

// The record that an instruction is, or that it stands for as a call; otherwise OP_NONE.
Opcode debug_opcode(const Module *module, const Body *body, const Inst *inst);

// Whether it is llvm.dbg.value, .declare or .assign.
bool is_variable_intrinsic(Str name);

// As the argument of a call, a tuple of one constant is that constant and a tuple of one null is empty.
static inline bool is_unwrapped_argument(const Node *node) {
  return node && node->kind == NODE_TUPLE && node->size == 1 &&
         (!node_operand(node, 0) || md_is_constant(node_operand(node, 0)));
}

#endif
