// Looking into a module that may be damaged, and into its module-level assembly.
#ifndef IRK_INSPECT_H
#define IRK_INSPECT_H

#include "keyword.h"
#include "module.h"

IRK_BEGIN_DECLARATIONS

// Like irk_module_describe, but the description is null only if there is no IR at all.
irk_status irk_module_describe_partly(irk_module *module, const irk_description **description);
// For bitcode whose conversion has failed because some function bodies have errors: prints it as far as it
// goes, as text that no tool takes, and gives IRK_INVALID. For any other module it gives IRK_MISUSE.
irk_status irk_module_write_partly(irk_module *module, irk_write_function *write, void *context);
// Prints the blocks, abbreviations and records of bitcode, and a table of their sizes. The diagnostics then
// cover all of the module's records. IRK_MISUSE for other formats.
irk_status irk_module_dump(irk_module *module, irk_write_function *write, void *context);

// Later versions add fields.
typedef struct irk_asm_symbol {
  irk_string name;
  const char *linkage; // "internal", "external", "weak" or "common"
  irk_visibility visibility;
  const struct irk_asm_symbol *next; // or null
} irk_asm_symbol;

// The symbols that the assembly defines, or null. They are valid until the next call that gives a status or a
// text. Macros are not expanded, and conditions are not evaluated.
irk_status irk_asm_symbols(irk_module *module, const irk_asm_symbol **first);

IRK_END_DECLARATIONS

#endif
