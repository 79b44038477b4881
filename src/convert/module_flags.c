// Flags can be linked only if they merge alike, so each gets the behaviour that the target gives its own.
#include "convert/steps.h"
#include "ir/module_flag.h"

static uint64_t convert_behaviour(const Conversion *conversion, Str id, uint64_t behaviour) {
  uint64_t converted = behaviour;
  for (const FlagUpgrade *upgrade = flag_upgrades; upgrade->releases; upgrade++) {
    if (!flag_upgrade_names(upgrade, id))
      continue;
    if (upgrade->from == behaviour && target_in(conversion, upgrade->releases))
      converted = upgrade->to;
    else if (upgrade->to == behaviour && conversion_goes_down(conversion) &&
             conversion_leaves(conversion, upgrade->releases))
      converted = upgrade->from;
  }
  return converted == BEHAVIOUR_MIN && conversion_leaves(conversion, WITH_BEHAVIOUR_MIN) ? BEHAVIOUR_ERROR
                                                                                         : converted;
}

void convert_module_flags(Conversion *conversion) {
  const Module *const module = conversion->module;
  const NamedMetadata *const flags = module_find_named_metadata(module, MODULE_FLAGS);
  for (uint32_t i = 0; flags && i < flags->nodes.count; i++) {
    Node *const flag = convert_node_at(conversion, NULL, flags->nodes.items[i]);
    uint64_t behaviour = 0;
    if (!flag || flag->kind != NODE_TUPLE ||
        !constant_as_unsigned(module, md_unwrap(node_operand(flag, FLAG_BEHAVIOUR)), &behaviour))
      continue;
    const uint64_t converted =
        convert_behaviour(conversion, md_text(module, node_operand(flag, FLAG_ID)), behaviour);
    if (converted != behaviour)
      flag->words[FLAG_BEHAVIOUR] = md_wrap(constant_int(module, TY_I32, (int64_t)converted));
  }
}
