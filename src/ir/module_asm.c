#include "ir/module_asm.h"

const char asm_property_names[ASM_PROPERTY_COUNT][16] = {"target_features", "target_cpu"};

AsmProperty asm_property_named(Str name) {
  AsmProperty property = ASM_TARGET_FEATURES;
  while (property < ASM_PROPERTY_COUNT && !str_is(name, asm_property_names[property]))
    property++;
  return property;
}

void module_asm_append(Arena *arena, ModuleAsm *assembly, Str text, const Str *properties) {
  if (!text.size)
    return;
  assembly->text.arena = arena;
  put_str(&assembly->text, text);
  put_text(&assembly->text, str_ends_with(text, STR("\n")) ? "" : "\n");
  AsmPart part = {.end = assembly->text.size};
  bool continues = assembly->parts.count;
  for (uint32_t i = 0; i < ASM_PROPERTY_COUNT; i++) {
    if (properties && properties[i].size)
      part.properties[i] = arena_str(arena, properties[i]);
    continues = continues && str_equal(part.properties[i], ARRAY_LAST(&assembly->parts).properties[i]);
  }
  assembly->parts.count -= continues;
  ARRAY_PUSH(arena, &assembly->parts, part);
}

Str module_asm_part(const ModuleAsm *assembly, uint32_t index) {
  const size_t start = index ? assembly->parts.items[index - 1].end : 0;
  return (Str){assembly->text.data + start, assembly->parts.items[index].end - start};
}
