#include "edit/keep_functions.h"

#include "edit/declare.h"
#include "load/load.h"

typedef struct Extraction {
  Module *module;
  Findings *findings;
  Arena *arena;
  bool *kept; // by GlobalId
  GlobalIdArray to_load;
} Extraction;

static void keep(Extraction *extraction, GlobalId id) {
  if (id && !extraction->kept[id]) {
    extraction->kept[id] = true;
    ARRAY_PUSH(extraction->arena, &extraction->to_load, id);
  }
}

static void keep_named(Extraction *extraction, Str name) {
  const GlobalId id = module_find_global(extraction->module, name);
  if (id && global_at(extraction->module, id)->flags & GLOBAL_HAS_BODY)
    keep(extraction, id);
  else
    report(extraction->findings, RULE_NO_SUCH_FUNCTION, ALL_RELEASES, site_at(POS_NONE),
           "the module does not define a function `%S`", name);
}

// A blockaddress needs the body that it points into, which may hold further ones.
static void load_kept(Extraction *extraction, uint32_t global_count) {
  Module *const module = extraction->module;
  uint32_t constants_seen = 0;
  do {
    if (!module_load_bodies(module, extraction->to_load.items, extraction->to_load.count,
                            extraction->findings))
      guard_fail();
    extraction->to_load.count = 0;
    for (; constants_seen < constant_count(module); constants_seen++) {
      const GlobalId function = function_pointed_into(module, constants_seen);
      if (function < global_count)
        keep(extraction, function);
    }
  } while (extraction->to_load.count);
}

// An alias or ifunc must lead to a definition. Each chain is followed once, and then settled from its end.
static void declare_dangling(Extraction *extraction) {
  const Module *const module = extraction->module;
  bool *const seen = ARENA_NEW(extraction->arena, bool, module->globals.count);
  GlobalIdArray chain = {0};
  for (uint32_t i = 0; i < module->order.count; i++) {
    for (GlobalId id = module->order.items[i]; global_is_indirect(global_at(module, id)) && !seen[id];
         id = global_under(module, global_at(module, id)->initializer)) {
      seen[id] = true;
      ARRAY_PUSH(extraction->arena, &chain, id);
    }
    while (chain.count) {
      Global *const global = global_at(module, ARRAY_POP(&chain));
      const GlobalId base = global_under(module, global->initializer);
      if (base && global_is_declaration(global_at(module, base)))
        make_declaration(module, global);
    }
  }
}

void keep_functions(Module *module, const char *const *names, size_t name_count, Findings *findings) {
  Scratch scratch;
  const uint32_t count = module->globals.count;
  Extraction extraction = {.module = module, .findings = findings, .arena = scratch_open(&scratch)};
  extraction.kept = ARENA_NEW(extraction.arena, bool, count);
  for (size_t i = 0; i < name_count; i++)
    keep_named(&extraction, str_of(names[i]));
  load_kept(&extraction, count);
  for (uint32_t id = 1; id < count; id++) {
    if (module->globals.items[id].flags & GLOBAL_HAS_BODY && !extraction.kept[id])
      make_declaration(module, &module->globals.items[id]);
  }
  declare_dangling(&extraction);
  module->summary = NULL;
  scratch_close(&scratch);
}
