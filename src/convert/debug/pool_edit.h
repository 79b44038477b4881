// Changing the nodes of the module and of its bodies where they stand, so that what refers to them need not
// change.
#ifndef IRK_CONVERT_DEBUG_POOL_EDIT_H
#define IRK_CONVERT_DEBUG_POOL_EDIT_H

#include "convert/conversion.h"

typedef struct PoolEdit {
  Conversion *conversion;
  void *context;
  NodePool *pool;
  const Body *body; // that has the pool, if any
} PoolEdit;

// Visits the module's pool, and then that of each body, by the rules of convert_each_body.
typedef bool PoolVisitor(PoolEdit *edit);
void convert_each_pool(Conversion *conversion, PoolVisitor *visit, void *context);

// This may move the pool and its nodes.
void redefine_node(PoolEdit *edit, uint32_t index, const NodeDraft *draft);

#endif
