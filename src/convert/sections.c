// LLVM's parser, unlike its bitcode reader, takes the spaces out of the section of Objective-C's categories.
#include "convert/steps.h"

static Str without_outer_spaces(Str text) {
  while (str_consume(&text, STR(" ")))
    continue;
  while (text.size && text.data[text.size - 1] == ' ')
    text.size--;
  return text;
}

void respell_category_sections(Conversion *conversion) {
  Module *const module = conversion->module;
  for (uint32_t i = 0; i < module->order.count && module_was_parsed(module); i++) {
    Global *const global = global_at(module, module->order.items[i]);
    Str rest = module_string(module, global->section);
    if (global->kind != GLOBAL_VARIABLE || !str_starts_with(rest, STR("__DATA, __objc_catlist")))
      continue;
    Buffer section = {.arena = conversion->arena};
    while (rest.size) {
      put_text(&section, section.size ? "," : "");
      put_str(&section, without_outer_spaces(str_split(&rest, ',')));
    }
    global->section = module_intern(module, buffer_str(&section));
  }
}
