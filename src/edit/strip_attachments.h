// Taking one kind of attachment off all instructions.
#ifndef IRK_EDIT_STRIP_ATTACHMENTS_H
#define IRK_EDIT_STRIP_ATTACHMENTS_H

#include "ir/body.h"

// In the bodies that are loaded.
void strip_attachments(const Module *module, StrId kind);
// Takes out those whose node has been set to MD_NONE.
void sweep_attachments(Body *body);

#endif
