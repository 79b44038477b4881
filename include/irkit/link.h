// Joining modules, cutting one down, and putting modules back into their file.
#ifndef IRK_LINK_H
#define IRK_LINK_H

#include "module.h"
#include "value.h"

IRK_BEGIN_DECLARATIONS

enum {
  IRK_LINK_ONLY_NEEDED = 1 << 0, // take only what the earlier sources declare, and what that needs
  IRK_LINK_INTERNALIZE = 1 << 1, // make what is taken internal
  IRK_LINK_OVERRIDE = 1 << 2,    // its definitions replace earlier ones
  IRK_LINK_KEEP_FIRST = 1 << 3,  // a definition that clashes with an earlier one is left out
  // It forms a library with the source before it. The first three flags then count for the library as a
  // whole.
  IRK_LINK_SAME_LIBRARY = 1 << 4
};

typedef struct irk_link_source {
  const irk_input *input;
  uint32_t index; // of the module in the input
  uint32_t flags;
} irk_link_source;

// Verifies the sources, converts them to the target release, or else to the newest among them, and links them
// in order. `options` may be null. `*module` is set for IRK_OK and IRK_INVALID, and has the diagnostics of
// all sources. Close it before the inputs.
irk_status irk_link(const irk_link_source *sources, size_t count, const char *name,
                    const irk_options *options, irk_module **module);

// wllvm and gllvm leave no IR in an object or program, but the paths of bitcode files. These are they, one on
// each line. Empty for any other module.
irk_string irk_input_listed_files(const irk_input *input, uint32_t index);

enum {
  IRK_EXTRACT_DELETE = 1 << 0,        // keep all definitions but the chosen ones
  IRK_EXTRACT_RECURSIVE = 1 << 1,     // also choose all that the chosen functions call
  IRK_EXTRACT_KEEP_CONSTANTS = 1 << 2 // a constant keeps its initializer in any case
};

typedef struct irk_symbol_choice {
  irk_value_kind kind; // IRK_FUNCTION, IRK_VARIABLE, IRK_ALIAS or IRK_IFUNC
  bool is_pattern;     // `name` is a POSIX extended regular expression, which may match anywhere
  const char *name;
} irk_symbol_choice;

// Keeps the chosen definitions, declares what they refer to, and removes the rest. A choice that finds
// nothing is an error. It decodes only the bodies that it needs, and outdates values and strings as
// irk_module_verify does.
irk_status irk_module_extract(irk_module *module, const irk_symbol_choice *choices, size_t count,
                              uint32_t flags);

// Writes a file of the input's shape. `bitcode` has an entry for each of its modules: a bitcode file to stand
// in its place, which must define the same symbols, or no bytes to leave it. An archive gets a new index.
// After IRK_INVALID, `*problem` is a static phrase that says why such a file cannot be written.
irk_status irk_input_repack(const irk_input *input, const irk_string *bitcode, irk_write_function *write,
                            void *context, const char **problem);

IRK_END_DECLARATIONS

#endif
