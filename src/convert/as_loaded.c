// What LLVM changes in a global as it loads one format, but not the other. We may write either.
#include "convert/steps.h"

static Str without_outer_spaces(Str text) {
  while (str_consume(&text, STR(" ")))
    continue;
  while (text.size && text.data[text.size - 1] == ' ')
    text.size--;
  return text;
}

// The parser takes the spaces out of the section of Objective-C's categories.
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

// The reader of bitcode drops it, and the parser refuses it. A local symbol was never exported or imported.
void drop_local_dll_storage(Conversion *conversion) {
  Module *const module = conversion->module;
  if (module_was_parsed(module) && !conversion_goes_up(conversion))
    return;
  for (uint32_t i = 0; i < module->order.count; i++) {
    Global *const global = global_at(module, module->order.items[i]);
    if (!global->dll_storage || !global_is_local(global))
      continue;
    conversion->site = site_of_global(module, module->order.items[i]);
    convert_drop(conversion, "DLL storage of local globals", NULL);
    global->dll_storage = DLL_NONE;
  }
}
