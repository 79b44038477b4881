// Instructions and debug records. Opcodes, flags and predicates also answer for constant expressions.
#ifndef IRK_INSTRUCTION_H
#define IRK_INSTRUCTION_H

#include "keyword.h"
#include "value.h"

IRK_BEGIN_DECLARATIONS

// Operands are in the order of the text, except as noted. Later versions add members.
typedef enum irk_op {
  IRK_OP_NONE = 0,
  IRK_OP_RET = 1,        // [value]
  IRK_OP_BR = 2,         // block, or: condition, true block, false block
  IRK_OP_SWITCH = 3,     // value, default block, (case, block)...
  IRK_OP_INDIRECTBR = 4, // address, block...
  IRK_OP_RESUME = 5,
  IRK_OP_UNREACHABLE = 6,
  IRK_OP_CLEANUPRET = 7,  // pad, [unwind block]
  IRK_OP_CATCHRET = 8,    // pad, block
  IRK_OP_CATCHSWITCH = 9, // parent pad, handler..., and with IRK_FLAG_UNWINDS the unwind block
  IRK_OP_INVOKE = 10,     // callee, argument..., normal block, unwind block, bundle...
  IRK_OP_CALLBR = 11,     // callee, argument..., default block, indirect block..., bundle...
  IRK_OP_CALL = 12,       // callee, argument..., bundle...
  IRK_OP_FNEG = 13,
  IRK_OP_ADD = 14,
  IRK_OP_SUB = 15,
  IRK_OP_MUL = 16,
  IRK_OP_UDIV = 17,
  IRK_OP_SDIV = 18,
  IRK_OP_UREM = 19,
  IRK_OP_SREM = 20,
  IRK_OP_SHL = 21,
  IRK_OP_LSHR = 22,
  IRK_OP_ASHR = 23,
  IRK_OP_AND = 24,
  IRK_OP_OR = 25,
  IRK_OP_XOR = 26,
  IRK_OP_FADD = 27,
  IRK_OP_FSUB = 28,
  IRK_OP_FMUL = 29,
  IRK_OP_FDIV = 30,
  IRK_OP_FREM = 31,
  IRK_OP_TRUNC = 32,
  IRK_OP_ZEXT = 33,
  IRK_OP_SEXT = 34,
  IRK_OP_FPTOUI = 35,
  IRK_OP_FPTOSI = 36,
  IRK_OP_UITOFP = 37,
  IRK_OP_SITOFP = 38,
  IRK_OP_FPTRUNC = 39,
  IRK_OP_FPEXT = 40,
  IRK_OP_PTRTOINT = 41,
  IRK_OP_INTTOPTR = 42,
  IRK_OP_BITCAST = 43,
  IRK_OP_ADDRSPACECAST = 44,
  IRK_OP_PTRTOADDR = 45,
  IRK_OP_ALLOCA = 46, // count, even if the text leaves it out
  IRK_OP_LOAD = 47,
  IRK_OP_STORE = 48, // value, pointer
  IRK_OP_FENCE = 49,
  IRK_OP_CMPXCHG = 50,
  IRK_OP_ATOMICRMW = 51,
  IRK_OP_GETELEMENTPTR = 52,
  IRK_OP_ICMP = 53,
  IRK_OP_FCMP = 54,
  IRK_OP_PHI = 55, // (value, block)...
  IRK_OP_SELECT = 56,
  IRK_OP_FREEZE = 57,
  IRK_OP_VA_ARG = 58,
  IRK_OP_EXTRACTELEMENT = 59,
  IRK_OP_INSERTELEMENT = 60,
  IRK_OP_SHUFFLEVECTOR = 61,
  IRK_OP_EXTRACTVALUE = 62,
  IRK_OP_INSERTVALUE = 63,
  IRK_OP_LANDINGPAD = 64, // clause...; one of array type is a filter
  IRK_OP_CATCHPAD = 65,
  IRK_OP_CLEANUPPAD = 66,
  IRK_OP_DBG_VALUE = 67, // value, variable, expression; also for the next two
  IRK_OP_DBG_DECLARE = 68,
  IRK_OP_DBG_DECLARE_VALUE = 69,
  IRK_OP_DBG_ASSIGN = 70, // value, variable, expression, id, address, address expression
  IRK_OP_DBG_LABEL = 71   // label
} irk_op;

// `fast` is the first seven. Later versions add members.
enum {
  IRK_FLAG_REASSOC = 1 << 0,
  IRK_FLAG_NNAN = 1 << 1,
  IRK_FLAG_NINF = 1 << 2,
  IRK_FLAG_NSZ = 1 << 3,
  IRK_FLAG_ARCP = 1 << 4,
  IRK_FLAG_CONTRACT = 1 << 5,
  IRK_FLAG_AFN = 1 << 6,
  IRK_FLAG_INBOUNDS = 1 << 7,
  IRK_FLAG_NUSW = 1 << 8, // also where inbounds implies it
  IRK_FLAG_NUW = 1 << 9,
  IRK_FLAG_NSW = 1 << 10,
  IRK_FLAG_EXACT = 1 << 11,
  IRK_FLAG_DISJOINT = 1 << 12,
  IRK_FLAG_NNEG = 1 << 13,
  IRK_FLAG_SAMESIGN = 1 << 14,
  IRK_FLAG_WEAK = 1 << 15,
  IRK_FLAG_VOLATILE = 1 << 16,
  IRK_FLAG_INALLOCA = 1 << 17,
  IRK_FLAG_SWIFTERROR = 1 << 18,
  IRK_FLAG_CLEANUP = 1 << 19,
  IRK_FLAG_UNWINDS = 1 << 20,
  IRK_FLAG_ELEMENTWISE = 1 << 21
};

irk_op irk_op_of(const irk_module *module, irk_value value);
uint32_t irk_flags(const irk_module *module, irk_value value);
irk_predicate irk_predicate_of(const irk_module *module, irk_value comparison);
irk_rmw irk_rmw_of(const irk_module *module, irk_value atomicrmw);
irk_tail irk_tail_of(const irk_module *module, irk_value call);
// Of a cmpxchg, the first is that on success.
irk_ordering irk_ordering_of(const irk_module *module, irk_value instruction);
irk_ordering irk_failure_ordering_of(const irk_module *module, irk_value cmpxchg);
// Such as "singlethread"; empty for the whole system.
irk_string irk_sync_scope(const irk_module *module, irk_value instruction);
// In bytes, of an instruction or a global. Only a global can be without one.
uint64_t irk_alignment(const irk_module *module, irk_value value);

// These go through a block without its debug records, which irk_instruction includes.
irk_value irk_first_instruction(const irk_module *module, irk_value block);
irk_value irk_next_instruction(const irk_module *module, irk_value instruction);
irk_value irk_terminator(const irk_module *module, irk_value block);

// The debug records that stand before an instruction. Their operands are metadata. Up to LLVM 18 a module has
// calls to `llvm.dbg.*` instead, until it is converted to a later release.
irk_value irk_first_debug_record(const irk_module *module, irk_value instruction);
irk_value irk_next_debug_record(const irk_module *module, irk_value record);
bool irk_is_debug_record(const irk_module *module, irk_value value);

// The next three take a function, or a call, invoke or callbr. The arguments of a function have no name or
// text until its body is decoded.
uint32_t irk_argument_count(const irk_module *module, irk_value value);
irk_value irk_argument(const irk_module *module, irk_value value, uint32_t index);
// LLVM's number: 0 for C, 8 for fastcc. irk_keyword gives its name.
uint32_t irk_calling_convention(const irk_module *module, irk_value value);

// Of a block or its terminator, in the order of the operands. A block that is named twice comes twice.
uint32_t irk_successor_count(const irk_module *module, irk_value value);
irk_value irk_successor(const irk_module *module, irk_value value, uint32_t index);

uint32_t irk_incoming_count(const irk_module *module, irk_value phi);
irk_value irk_incoming_value(const irk_module *module, irk_value phi, uint32_t index);
irk_value irk_incoming_block(const irk_module *module, irk_value phi, uint32_t index);

IRK_END_DECLARATIONS

#endif
