// irkit: read, verify, convert and write LLVM IR without LLVM.
//
// An input is a file's bytes, which hold one or more modules. A module is opened from an input and then
// verified, walked or written. The library keeps no global state and never prints or exits: any threads may
// share an input, and each module may be used by one thread at a time.
#ifndef IRK_IRKIT_H
#define IRK_IRKIT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct irk_input irk_input;
typedef struct irk_module irk_module;

typedef enum irk_status {
  IRK_OK,
  IRK_INVALID,   // the module is at fault, and its diagnostics say how
  IRK_IO_ERROR,  // errno says why, or the caller's own write function failed
  IRK_NO_MEMORY, // a module that has given this can only be closed
  IRK_MISUSE     // an argument is out of range
} irk_status;

// Bytes that may hold NULs and need not end in one. `data` is never null.
typedef struct irk_string {
  const char *data;
  size_t size;
} irk_string;

// Such as "1.2.3".
const char *irk_version(void);
// The range of LLVM releases that this library can judge for and write for.
uint32_t irk_oldest_release(void);
uint32_t irk_newest_release(void);
// How many threads this process can run at once.
uint32_t irk_processor_count(void);

// Inputs. Their kind is told from their content. `*input` is null unless the result is IRK_OK.
// `name` is for diagnostics and `; ModuleID`.

// The file may be mapped into memory, so it must not be changed in place until the input is closed.
irk_status irk_input_open_file(const char *path, irk_input **input);
// Reads to the end, and leaves the descriptor open.
irk_status irk_input_open_fd(int fd, const char *name, irk_input **input);
// Copies the bytes.
irk_status irk_input_open_memory(const void *data, size_t size, const char *name, irk_input **input);
// Close its modules first. Null is allowed.
void irk_input_close(irk_input *input);

irk_string irk_input_bytes(const irk_input *input);
// At least 1: what holds no IR counts as a module, whose opening says what is wrong.
uint32_t irk_input_module_count(const irk_input *input);
// The name of the archive member that holds a module; empty outside archives.
irk_string irk_input_member(const irk_input *input, uint32_t index);

// Modules.

enum {
  IRK_DISCARD_VALUE_NAMES = 1 << 0, // of arguments, blocks and instructions
  IRK_WARNINGS_ARE_ERRORS = 1 << 1,
  IRK_REMARKS = 1 << 2,               // also say what is harmless, such as what conversion left out
  IRK_ACCEPT_EMPTY_INPUT = 1 << 3,    // zero bytes are an empty module, with a warning
  IRK_DROP_BAD_DEBUG_INFO = 1 << 4,   // broken debug info is a warning, and conversion removes it
  IRK_KEEP_ALL_DEBUG_INFO = 1 << 5,   // conversion keeps debug info that has no valid version
  IRK_FORGET_VERIFIED_BODIES = 1 << 6 // saves memory when verifying is all that is wanted
};

// Start from irk_default_options(). Later versions add fields at the end, with 0 as their default.
typedef struct irk_options {
  size_t size;
  uint32_t flags;
  uint32_t threads;         // 0: one for each processor. Small modules use one anyway.
  uint32_t verdict_release; // the LLVM release that must accept the module as it stands; 0: any
  uint32_t target_release;  // the LLVM release to convert to; 0: the module's own
  const char *data_layout;  // replaces the module's, if not null
  size_t error_limit;       // at most this many errors are listed, and as many warnings; 0: all
} irk_options;

static inline irk_options irk_default_options(void) {
  irk_options options;
  memset(&options, 0, sizeof options);
  options.size = sizeof options;
  return options;
}

// Reads text whole, and binary formats all but their function bodies. `options` may be null.
// `*module` is set for IRK_OK and also for IRK_INVALID, when verifying it may find further errors.
irk_status irk_module_open(const irk_input *input, uint32_t index, const irk_options *options,
                           irk_module **module);
// Null is allowed.
void irk_module_close(irk_module *module);
// Printable, as in "libx.a(x.o)".
const char *irk_module_name(const irk_module *module);

// The calls from here to irk_module_describe outdate the values and strings taken from the module before.

irk_status irk_module_verify(irk_module *module);
// Makes declarations of all functions but the named ones and those whose blocks have their address taken.
irk_status irk_module_keep_functions(irk_module *module, const char *const *names, size_t count);
// Loads all bodies and puts the module into the form that its target release writes. It does not verify.
irk_status irk_module_convert(irk_module *module);

typedef enum irk_format { IRK_TEXT, IRK_BITCODE, IRK_BYTECODE /* can only be read */ } irk_format;

enum {
  IRK_WRITE_MODULE_HASH = 1 << 0, // for bitcode
  IRK_WRITE_ANNOTATIONS = 1 << 1, // for text: comments with types, use counts and source locations
  IRK_WRITE_NO_BODIES = 1 << 2    // for text: `{}` stands for each body, so it is only for looking at
};

// Returns false if it fails. It gets the pieces in order, one at a time, but not always on the same thread.
typedef bool irk_write_function(void *context, const void *data, size_t size);

// Converts first, if that has not been done.
irk_status irk_module_write(irk_module *module, irk_format format, uint32_t flags, irk_write_function *write,
                            void *context);

// The strings are printable UTF-8, and empty where there is nothing to say. Later versions add fields.
typedef struct irk_description {
  const char *container; // such as "archive, ELF file"
  irk_format format;
  const char *producer;
  const char *triple;
  const char *data_layout;
  bool opaque_pointers;
  uint32_t release;               // the module's own
  uint32_t oldest_release;        // the oldest that has all its constructs
  const char *deciding_construct; // one that the release before that lacks
  uint64_t definitions, declarations, variables, aliases, blocks, instructions; // ifuncs count as aliases
} irk_description;

// Reads every body. The description lasts until the module is closed, and is null if it cannot be read.
irk_status irk_module_describe(irk_module *module, const irk_description **description);

// Diagnostics: all that is known against the module so far, in the order of the input.

typedef enum irk_severity { IRK_ERROR, IRK_WARNING, IRK_REMARK, IRK_NOTE } irk_severity;

// The strings are printable UTF-8, and empty where there is nothing to say. Later versions add fields.
typedef struct irk_diagnostic {
  irk_severity severity;
  const char *rule; // a stable name such as "dominance"; empty for a note
  const char *message;
  const char *file;     // irk_module_name
  int64_t offset;       // in bytes from the start of the module's text or bitcode; -1 if it has no place
  uint32_t line;        // from 1; 0 unless the input is text
  uint32_t column;      // from 1, in bytes
  const char *function; // such as "@main"
  const char *block;    // such as "%entry"; only for binary input
  const char *excerpt;  // the source line, or for binary input the instruction
  uint32_t caret;       // which character of a source line's excerpt is meant, from 1; otherwise 0
  const struct irk_diagnostic *note; // the next of the notes that go with it, or null
} irk_diagnostic;

uint32_t irk_module_diagnostic_count(const irk_module *module);
// Valid until the next call on the module. Null past the end, or if memory runs out.
const irk_diagnostic *irk_module_diagnostic(irk_module *module, uint32_t index);

// Walking. A value is anything in a module that can be an operand. Asking a value for what it does not
// have, or for an index past the end, gives 0, an empty string or a value of kind IRK_NO_VALUE.

typedef struct irk_value {
  uint64_t opaque; // equal for equal values of one module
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
  IRK_INSTRUCTION,
  IRK_INDEX,  // a plain number in extractvalue or insertvalue
  IRK_BUNDLE, // starts an operand bundle, whose tag is its name and whose inputs follow it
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

#ifdef __cplusplus
}
#endif

#endif
