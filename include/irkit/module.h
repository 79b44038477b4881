// Modules: opening, verifying, converting, writing and describing them.
#ifndef IRK_MODULE_H
#define IRK_MODULE_H

#include "base.h"

#include <string.h>

IRK_BEGIN_DECLARATIONS

enum {
  IRK_DISCARD_VALUE_NAMES = 1 << 0, // of arguments, blocks and instructions
  IRK_WARNINGS_ARE_ERRORS = 1 << 1,
  IRK_REMARKS = 1 << 2,                // also say what is harmless, such as what conversion left out
  IRK_ACCEPT_EMPTY_INPUT = 1 << 3,     // zero bytes are an empty module, with a warning
  IRK_DROP_BAD_DEBUG_INFO = 1 << 4,    // broken debug info is a warning, and conversion removes it
  IRK_KEEP_ALL_DEBUG_INFO = 1 << 5,    // conversion keeps debug info that has no valid version
  IRK_FORGET_VERIFIED_BODIES = 1 << 6, // saves memory when verifying is all that is wanted
  IRK_STRIP_DEBUG_INFO = 1 << 7        // conversion removes all debug info
};

// More flags of irk_options.
enum {
  IRK_NO_LIMITS = 1 << 16, // lifts the limits that keep a small input from taking much time or memory
  // At most one of each pair. They choose a spelling where the target release has two, and choose the target
  // if none is given.
  IRK_WITH_OPAQUE_POINTERS = 1 << 17,
  IRK_WITH_TYPED_POINTERS = 1 << 18, // a module that has opaque ones must be converted to LLVM 14
  IRK_WITH_DEBUG_RECORDS = 1 << 19,
  IRK_WITH_DEBUG_CALLS = 1 << 20,
  // The module's threads wait from call to call until it is closed, which is quicker than starting new ones.
  // A child of `fork` must then leave the module alone.
  IRK_KEEP_THREADS = 1 << 21
};

typedef enum irk_warning_level {
  IRK_WARNING_DEFAULT, // as IRK_WARNINGS_ARE_ERRORS says
  IRK_WARNING_IGNORED,
  IRK_WARNING_SHOWN,
  IRK_WARNING_FAILS
} irk_warning_level;

// What becomes of the warnings that name a rule. Its errors stay errors.
typedef struct irk_warning_setting {
  const char *rule;
  irk_warning_level level;
} irk_warning_setting;

// Start from irk_default_options(). Later versions add fields at the end, with 0 as their default.
typedef struct irk_options {
  size_t size;
  uint32_t flags;
  uint32_t threads;                    // 0: one for each processor. Small modules use one anyway.
  uint32_t verdict_release;            // the LLVM release that must accept the module as it stands; 0: any
  uint32_t target_release;             // the LLVM release to convert to; 0: the module's own
  const char *data_layout;             // replaces the module's, if not null
  size_t error_limit;                  // at most this many errors are listed, and as many warnings; 0: all
  const irk_warning_setting *warnings; // of two for one rule, the later counts
  size_t warning_count;
  // What conversion may leave out although it changes the program, by the names that its refusals give.
  const char *const *allowed_losses;
  size_t allowed_loss_count;
} irk_options;

static inline irk_options irk_default_options(void) {
  irk_options options;
  memset(&options, 0, sizeof options);
  options.size = sizeof options;
  return options;
}

// Reads text and bitcode from before LLVM 14 whole, and other input all but its function bodies. `options`
// may be null.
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
  IRK_WRITE_NO_BODIES = 1 << 2,   // for text: `{}` stands for each body, so it is only for looking at
  IRK_WRITE_STABLE = 1 << 3,      // for text: as `ir-dis --stable` prints it, which is only for comparing
  IRK_WRITE_LAST_USE = 1 << 4     // saves memory; afterwards the module is invalid, and only fit to be closed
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
  bool has_debug_info;
  bool has_summary;  // for ThinLTO or full LTO
  bool is_complete;  // reading found no error
  bool has_contents; // otherwise an error came so early that the fields from `opaque_pointers` on say nothing
} irk_description;

// Reads every body. The description lasts until the module is closed, and is null if it cannot be read.
irk_status irk_module_describe(irk_module *module, const irk_description **description);

IRK_END_DECLARATIONS

#endif
