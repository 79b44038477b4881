// Finding the globals that are to be extracted.
#include "edit/extract.h"

#include "support/buffer.h"

#include <regex.h>

static const char *const kind_names[] = {[GLOBAL_VARIABLE] = "variable",
                                         [GLOBAL_FUNCTION] = "function",
                                         [GLOBAL_ALIAS] = "alias",
                                         [GLOBAL_IFUNC] = "ifunc"};

// A declaration stays only if something needs it.
static void choose(const Module *module, GlobalId id, bool *chosen) {
  chosen[id] = !global_is_declaration(global_at(module, id));
}

void choose_by_name(const Module *module, GlobalKind kind, const char *name, bool *chosen,
                    Findings *findings) {
  const GlobalId id = module_find_global(module, str_of(name));
  if (global_at(module, id)->kind == kind) {
    choose(module, id, chosen);
    return;
  }
  report(findings, RULE_NO_SUCH_SYMBOL, ALL_RELEASES, site_at(POS_NONE), "the module has no %s `%S`",
         kind_names[kind], str_of(name));
  if (global_at(module, id)->kind)
    report_note(findings, site_of_global(module, id), "it has this %s of that name",
                kind_names[global_at(module, id)->kind]);
}

static void free_pattern(void *pattern) { regfree(pattern); }

static bool choose_matches(const Module *module, GlobalKind kind, const regex_t *pattern, bool *chosen) {
  Scratch scratch;
  Buffer name = {.arena = scratch_open(&scratch)};
  bool found = false;
  for (uint32_t i = 0; i < module->order.count; i++) {
    const GlobalId id = module->order.items[i];
    name.size = 0;
    put_str(&name, global_name(module, id));
    if (global_at(module, id)->kind == kind && !regexec(pattern, buffer_text(&name), 0, NULL, 0)) {
      choose(module, id, chosen);
      found = true;
    }
  }
  scratch_close(&scratch);
  return found;
}

void choose_by_pattern(const Module *module, GlobalKind kind, const char *pattern, bool *chosen,
                       Findings *findings) {
  regex_t compiled;
  const int error = regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB);
  if (error == REG_ESPACE)
    guard_no_memory();
  if (error) {
    report(findings, RULE_NO_SUCH_SYMBOL, ALL_RELEASES, site_at(POS_NONE),
           "`%S` is no valid regular expression", str_of(pattern));
    return;
  }
  Cleanup cleanup;
  cleanup_push(&cleanup, free_pattern, &compiled);
  if (!choose_matches(module, kind, &compiled, chosen))
    report(findings, RULE_NO_SUCH_SYMBOL, ALL_RELEASES, site_at(POS_NONE), "the name of no %s matches `%S`",
           kind_names[kind], str_of(pattern));
  cleanup_pop(&cleanup);
}
