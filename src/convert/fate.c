#include "convert/fate.h"

static bool is_allowed(const Conversion *conversion, Str name) {
  for (size_t i = 0; i < conversion->options->allowed_loss_count; i++) {
    if (str_is(name, conversion->options->allowed_losses[i]))
      return true;
  }
  return false;
}

static uint64_t key_of(const Conversion *conversion, const Loss *loss) {
  const uint64_t name = module_intern(conversion->module, loss->name);
  return ((uint64_t)(uintptr_t)loss->kind + ((uint64_t)loss->fate << 30)) << 32 ^ name;
}

void convert_lose(Conversion *conversion, Loss loss) {
  if (!convert_is_earliest(conversion, key_of(conversion, &loss)))
    return;
  if (loss.fate == FATE_HINT || is_allowed(conversion, loss.name)) {
    report(conversion->findings, RULE_DROPPED, ALL_RELEASES, conversion->site, "dropped for LLVM %u: %s `%S`",
           (uint32_t)conversion->target, loss.kind, loss.name);
    return;
  }
  convert_refuse(conversion, loss.kept_by, loss.value.size ? "%s `%S` with the value `%S`" : "%s `%S`",
                 loss.kind, loss.name, loss.value);
  ARRAY_LAST(&conversion->findings->list).is_said_once = true;
  report_note(conversion->findings, site_at(POS_NONE),
              str_has(loss.name, ' ') ? "to do without it, pass --allow-loss='%S'"
                                      : "to do without it, pass --allow-loss=%S",
              loss.name);
}
