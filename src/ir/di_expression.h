// The operations of a DIExpression: how its elements divide into them, and which releases take them.
#ifndef IRK_IR_DI_EXPRESSION_H
#define IRK_IR_DI_EXPRESSION_H

#include "ir/node.h"

typedef enum ExpressionFlaw {
  FLAW_NONE,
  FLAW_UNKNOWN_OPERATION,
  FLAW_MISSING_OPERAND,
  FLAW_FRAGMENT_NOT_LAST,
  FLAW_STACK_VALUE_NOT_LAST,
  FLAW_LONE_SWAP,
  FLAW_ENTRY_VALUE_NOT_FIRST,
  FLAW_ENTRY_VALUE_SIZE,
} ExpressionFlaw;

typedef struct ExpressionVerdict {
  Releases valid;
  ExpressionFlaw flaw; // of the last operation that cost a release
  uint32_t element;    // where that operation starts
} ExpressionVerdict;

// How many elements an operation takes up, itself included.
uint32_t operation_size(uint64_t operation);
ExpressionVerdict expression_judge(const Node *expression);

typedef struct Fragment {
  uint64_t offset; // in bits
  uint64_t size;
} Fragment;

// False if the expression describes a whole variable.
bool expression_fragment(const Node *expression, Fragment *fragment);

#endif
