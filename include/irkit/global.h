// What functions, variables, aliases and ifuncs have, and the strings at the head of a module.
#ifndef IRK_GLOBAL_H
#define IRK_GLOBAL_H

#include "keyword.h"
#include "value.h"

IRK_BEGIN_DECLARATIONS

irk_string irk_source_filename(const irk_module *module);
irk_string irk_triple(const irk_module *module);
irk_string irk_data_layout(const irk_module *module);
irk_string irk_module_asm(const irk_module *module);

irk_linkage_kind irk_linkage_of(const irk_module *module, irk_value global);
irk_visibility irk_visibility_of(const irk_module *module, irk_value global);
irk_dll_storage irk_dll_storage_of(const irk_module *module, irk_value global);
irk_tls_model irk_tls_model_of(const irk_module *module, irk_value global);
irk_unnamed_addr irk_unnamed_addr_of(const irk_module *module, irk_value global);
irk_code_model irk_code_model_of(const irk_module *module, irk_value global);
irk_string irk_section(const irk_module *module, irk_value global);
irk_string irk_partition(const irk_module *module, irk_value global);
irk_string irk_gc(const irk_module *module, irk_value function);
// `name`, which may be null, receives that of the comdat.
irk_selection irk_comdat(const irk_module *module, irk_value global, irk_string *name);

enum {
  IRK_GLOBAL_DSO_LOCAL = 1 << 0, // also where the linkage or the visibility implies it
  IRK_GLOBAL_CONSTANT = 1 << 1,
  IRK_GLOBAL_EXTERNALLY_INITIALIZED = 1 << 2
};

uint32_t irk_global_flags(const irk_module *module, irk_value global);

enum {
  IRK_SANITIZER_NO_ADDRESS = 1,
  IRK_SANITIZER_NO_HWADDRESS = 2,
  IRK_SANITIZER_MEMTAG = 4,
  IRK_SANITIZER_DYNAMIC_INIT = 8
};

uint32_t irk_sanitizers(const irk_module *module, irk_value variable);

typedef enum irk_global_part {
  IRK_INITIALIZER = 0, // or the aliasee, or the resolver
  IRK_PERSONALITY = 1,
  IRK_PREFIX = 2,
  IRK_PROLOGUE = 3
} irk_global_part;

irk_value irk_global_operand(const irk_module *module, irk_value global, irk_global_part part);

IRK_END_DECLARATIONS

#endif
