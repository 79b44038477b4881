// The symbols that module-level assembly defines, as far as its labels and directives tell without an
// assembler.
#ifndef IRK_ANALYSIS_ASM_SYMBOLS_H
#define IRK_ANALYSIS_ASM_SYMBOLS_H

#include "ir/module.h"

typedef struct AsmSymbol {
  Str name;
  uint8_t linkage;    // LINKAGE_*
  uint8_t visibility; // VISIBILITY_*
  bool is_defined;
} AsmSymbol;

typedef ARRAY(AsmSymbol) AsmSymbolArray;

// In the order in which they are first named.
AsmSymbolArray find_asm_symbols(const Module *module, Arena *arena);

#endif
