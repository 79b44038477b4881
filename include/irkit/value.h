// Walking. A value is anything in a module that can be an operand. Asking a value for what it does not
// have, or for an index past the end, gives 0, false, an empty string or a value of kind IRK_NO_VALUE, and
// empties what the call would have filled. So does a value that is outdated, or from another module.
// The calls that return a status give IRK_MISUSE for it.
// The structs that the caller hands in to be filled never grow.
#ifndef IRK_VALUE_H
#define IRK_VALUE_H

#include "base.h"

IRK_BEGIN_DECLARATIONS

typedef struct irk_value {
  uint64_t opaque; // equal for equal values of one module, and 0 for none
} irk_value;

typedef enum irk_value_kind {
  IRK_NO_VALUE,
  IRK_FUNCTION,
  IRK_VARIABLE,
  IRK_ALIAS,
  IRK_IFUNC,
  IRK_CONSTANT,
  IRK_ARGUMENT,
  IRK_BLOCK,
  IRK_INSTRUCTION, // or a debug record
  IRK_INDEX,       // a plain number in extractvalue or insertvalue
  IRK_BUNDLE,      // starts an operand bundle, whose tag is its name and whose inputs follow it
  IRK_METADATA_NODE,
  IRK_METADATA_STRING, // its name is its text
  IRK_METADATA_VALUE   // its one operand is the value that it wraps
} irk_value_kind;

uint32_t irk_global_count(const irk_module *module);
irk_value irk_global(const irk_module *module, uint32_t index);
// The `@` before the name may be left out.
irk_value irk_global_named(const irk_module *module, const char *name);
bool irk_is_definition(const irk_module *module, irk_value global);
// Such as "external" or "internal".
const char *irk_linkage(const irk_module *module, irk_value global);

// Decodes a function's body, if that has not been done, and the module's metadata. Until then, a function
// of a binary module shows no blocks, and attachments may be missing.
irk_status irk_materialize(irk_module *module, irk_value function);
// The same for every function, on several threads. After IRK_INVALID, the bodies that could be read are
// there.
irk_status irk_materialize_all(irk_module *module);

irk_value_kind irk_kind(const irk_module *module, irk_value value);
// Without `@` or `%`; empty for a numbered value.
irk_string irk_name(const irk_module *module, irk_value value);
// The keyword of an instruction, a constant expression or a kind of node: "add", "DILocation".
const char *irk_opcode(const irk_module *module, irk_value value);
// These two give text as in a .ll file: a whole instruction, or any other value as an operand shows it.
// It is valid until the next call on the module, and null if it is past the limit on text or memory runs out.
const char *irk_text(irk_module *module, irk_value value);
const char *irk_type_text(irk_module *module, irk_value value);

uint32_t irk_block_count(const irk_module *module, irk_value function);
irk_value irk_block(const irk_module *module, irk_value function, uint32_t index);
uint32_t irk_instruction_count(const irk_module *module, irk_value block);
irk_value irk_instruction(const irk_module *module, irk_value block, uint32_t index);
// Of instructions, constants and nodes. A call's first is its callee, and a variable's is its initializer.
uint32_t irk_operand_count(const irk_module *module, irk_value value);
irk_value irk_operand(const irk_module *module, irk_value value, uint32_t index);
// Of instructions and globals. `kind`, which may be null, receives a name such as "dbg".
uint32_t irk_attachment_count(const irk_module *module, irk_value value);
irk_value irk_attachment(const irk_module *module, irk_value value, uint32_t index, irk_string *kind);

// The block of an instruction or a debug record, or the function of a block or an argument.
irk_value irk_parent(const irk_module *module, irk_value value);
// The index at which irk_instruction, irk_block or irk_argument gives the value.
uint32_t irk_index_in_parent(const irk_module *module, irk_value value);

// As in irk_diagnostic.
typedef struct irk_position {
  int64_t offset;
  uint32_t line, column; // 0 unless the input is text
} irk_position;

// Where the input defines a global, a block, an instruction or a node. An argument is where its function is.
// False for a constant, which may be written in many places.
bool irk_position_of(irk_module *module, irk_value value, irk_position *position);

typedef struct irk_use {
  irk_value user;   // an instruction, a global, or a constant that is itself used
  uint32_t operand; // for irk_operand, or with a global for irk_global_operand
} irk_use;

// The uses of a value, by global and then by instruction. As in LLVM, metadata uses nothing, and neither the
// blocks of a phi nor the mask of a shufflevector are uses. The first call decodes all bodies and lists all
// uses; if a body cannot be read, the result is IRK_INVALID and there are none. They last as the value does.
irk_status irk_uses(irk_module *module, irk_value value, const irk_use **uses, uint32_t *count);

IRK_END_DECLARATIONS

#endif
