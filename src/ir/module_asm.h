// The assembly at the level of a module. From LLVM 23 on, each part of it may say what it is assembled for.
#ifndef IRK_IR_MODULE_ASM_H
#define IRK_IR_MODULE_ASM_H

#include "support/array.h"
#include "support/buffer.h"

// In the order in which they are printed.
typedef enum AsmProperty { ASM_TARGET_FEATURES, ASM_TARGET_CPU, ASM_PROPERTY_COUNT } AsmProperty;

extern const char asm_property_names[ASM_PROPERTY_COUNT][16];

// ASM_PROPERTY_COUNT if there is none.
AsmProperty asm_property_named(Str name);

typedef struct AsmPart {
  Str properties[ASM_PROPERTY_COUNT];
  size_t end; // in the text
} AsmPart;

// All zeros is empty. Each part is whole lines, and differs from its neighbours in some property.
typedef struct ModuleAsm {
  Buffer text;
  ARRAY(AsmPart) parts;
} ModuleAsm;

// Adds a line break if the text lacks one. `properties` may be null, and is copied.
void module_asm_append(Arena *arena, ModuleAsm *assembly, Str text, const Str *properties);
Str module_asm_part(const ModuleAsm *assembly, uint32_t index);

#endif
