// Where the fields of nodes are, for the paths that are too hot to look that up.
#ifndef IRK_IR_NODE_SLOTS_H
#define IRK_IR_NODE_SLOTS_H

enum {
#define FIELD(node, name, form, slot, place, traits, initial, releases) SLOT_OF_##node##_##name = (slot),
#include "lang/nodes.def"
};

#endif
