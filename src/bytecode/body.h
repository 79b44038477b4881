// Reading one function's body.
#ifndef IRK_BYTECODE_BODY_H
#define IRK_BYTECODE_BODY_H

#include "analysis/flow.h"
#include "bytecode/decoder.h"
#include "load/load.h"

// An instruction as the file has it.
typedef struct OldInst {
  OldOperation operation;
  OldTypeId type; // usually that of the first operand
  U32Array numbers;
  uint32_t taken;
} OldInst;

// The use of an instruction that comes later. A VALUE_PENDING holds its index.
typedef struct Forward {
  Slot slot;
  Pos pos;
} Forward;

static const Operand NO_RESULT = {VALUE_NONE, (OldTypeId)KIND_VOID};

// It serves one body after another.
typedef struct BodyDecoder {
  BytecodeDecoder d;
  Rewriter rewriter;
  OldInst inst;
  ValueId block; // the one being filled, or none after a terminator
  uint32_t blocks_needed;
  Pos neediest; // the instruction that needs so many
  ARRAY(Forward) forwards;
  HashMap dropped_edges;  // a pair of blocks, to how many edges between them are gone
  HashMap assembly_attrs; // inline assembly and its signature, to the AttrListId of a call plus one
  HashMap seen;
  ValueIdArray values; // the operands of the instruction being lifted
  OperandArray operands;
  OldTypeIdArray types;
  SymbolArray symbols;
  LocalNamer namer;
  Flow flow;
} BodyDecoder;

void bytecode_read_body(const Module *module, GlobalId function, BodyWorker *worker);

// operands.c: these take the instruction's numbers one by one.

void read_instruction(BodyDecoder *b);
static inline uint32_t numbers_left(const BodyDecoder *b) { return b->inst.numbers.count - b->inst.taken; }
uint32_t take_number(BodyDecoder *b);
static inline OldTypeId take_type(BodyDecoder *b) { return type_numbered(&b->d, take_number(b)); }
ValueId take_block_number(BodyDecoder *b);
// This one alone may give an intrinsic.
ValueId take_callee(BodyDecoder *b);
ValueId value_in_slot(BodyDecoder *b, OldTypeId type, uint32_t slot);
static inline ValueId take_value(BodyDecoder *b, OldTypeId type) {
  return value_in_slot(b, type, take_number(b));
}
void resolve_forwards(BodyDecoder *b);

static inline void push_value(BodyDecoder *b, ValueId value) { ARRAY_PUSH(b->d.arena, &b->values, value); }

// instructions.c and calls.c

// Each lifts b->inst and returns its result, whose type is void if it has none.
Operand lift_instruction(BodyDecoder *b);
Operand lift_call_or_invoke(BodyDecoder *b);

// `address` is a pointer to `type`.
ValueId emit_load(BytecodeDecoder *d, OldTypeId type, ValueId address, uint32_t flags);
void emit_store(BytecodeDecoder *d, Operand value, ValueId address, uint32_t flags);

// switches.c

Operand lift_switch(BodyDecoder *b);
// Takes out of the phis the entries for the edges that lift_switch has dropped.
void drop_phi_entries(BodyDecoder *b);

// invoke_results.c

void repair_invoke_results(BodyDecoder *b, Body *draft);

// varargs.c: between an old list and the address of a modern one.

ValueId list_address(BytecodeDecoder *d, Operand list);
Operand list_at(BytecodeDecoder *d, ValueId address, OldTypeId type);
Operand lift_argument_fetch(BodyDecoder *b);
void protect_lists(BodyDecoder *b);

#endif
