// AArch64 and ARM: branch protection, and the state of the matrix extension.
//
// Up to LLVM 18 the module flags say how functions are protected, and an attribute makes an exception.
// From 19 on only the attributes count.
#include "convert/properties.h"

#include "convert/steps.h"
#include "ir/memory_effects.h"

#define SIGNING STR("sign-return-address")
#define SIGNING_KEY STR("sign-return-address-key")

// Each is a module flag, and an attribute that is there or not, or earlier `true` or `false`.
static const Str switches[] = {STR_INIT("branch-target-enforcement"), STR_INIT("branch-protection-pauth-lr"),
                               STR_INIT("guarded-control-stack")};
static const Str signing_flags[] = {STR_INIT("sign-return-address"), STR_INIT("sign-return-address-all"),
                                    STR_INIT("sign-return-address-with-bkey")};
enum { SIGNS, SIGNS_LEAVES, SIGNS_WITH_KEY_B };

typedef struct Defaults {
  bool switches[COUNT_OF(switches)];
  bool signing[COUNT_OF(signing_flags)];
} Defaults;

static bool has_string(const Conversion *conversion, AttrSetId id, Str key) {
  return string_in(conversion, id, key).data;
}

AttrSetId respell_protection(const Conversion *conversion, AttrSetId id) {
  if (!is_for(conversion, ON_AARCH64 | ON_ARM))
    return id;
  const bool is_bare = target_in(conversion, WITH_PROTECTION_ATTRIBUTES);
  for (size_t i = 0; i < COUNT_OF(switches); i++) {
    const Str value = string_in(conversion, id, switches[i]);
    if (is_bare && str_is(value, "false"))
      id = without_string(conversion, id, switches[i]);
    else if (value.data && !str_is(value, "false"))
      id = with_string(conversion, id, switches[i], is_bare ? STR("") : STR("true"));
  }
  if (!has_string(conversion, id, STR("ptrauth-returns")) || target_in(conversion, WITH_PTRAUTH))
    return id;
  id = with_string(conversion, without_string(conversion, id, STR("ptrauth-returns")), SIGNING,
                   STR("non-leaf"));
  return with_string(conversion, id, SIGNING_KEY, STR("b_key"));
}

// What the flags meant for a function that says nothing, or would come to mean, is now said of it.
static AttrSetId state_protection(Conversion *conversion, Global *function, AttrSetId id, void *context) {
  const Defaults *const defaults = context;
  const bool inherits = !releases_have(WITH_PROTECTION_ATTRIBUTES, conversion->author);
  if (global_is_declaration(function))
    return id;
  for (size_t i = 0; i < COUNT_OF(switches); i++) {
    if (defaults->switches[i] && !has_string(conversion, id, switches[i]))
      id = with_string(conversion, id, switches[i], inherits ? STR("true") : STR("false"));
  }
  if (defaults->signing[SIGNS] && !has_string(conversion, id, SIGNING))
    id = with_string(conversion, id, SIGNING,
                     !inherits                         ? STR("none")
                     : defaults->signing[SIGNS_LEAVES] ? STR("all")
                                                       : STR("non-leaf"));
  if (defaults->signing[SIGNS_WITH_KEY_B] && !has_string(conversion, id, SIGNING_KEY))
    id = with_string(conversion, id, SIGNING_KEY, inherits ? STR("b_key") : STR("a_key"));
  return id;
}

// Flags can be linked only with equal ones, so they get the value that the target's clang gives them.
static bool restate_flag(Conversion *conversion, Str key) {
  const bool is_set = flag_number(conversion, key);
  if (is_set && conversion->author != conversion->target)
    set_flag(conversion, key, target_in(conversion, WITH_PROTECTION_UPGRADE) ? 2 : 1, BEHAVIOUR_MIN);
  return is_set;
}

void convert_branch_protection(Conversion *conversion) {
  if (!is_for(conversion, ON_AARCH64 | ON_ARM))
    return;
  Defaults defaults;
  for (size_t i = 0; i < COUNT_OF(switches); i++)
    defaults.switches[i] = restate_flag(conversion, switches[i]);
  for (size_t i = 0; i < COUNT_OF(signing_flags); i++)
    defaults.signing[i] = restate_flag(conversion, signing_flags[i]);
  if (back_end_enters(conversion, WITH_PROTECTION_ATTRIBUTES) ||
      back_end_leaves(conversion, WITH_PROTECTION_ATTRIBUTES) ||
      back_end_lacks(conversion, is_for(conversion, ON_ARM) ? SINCE_BASE : WITH_PROTECTION_FLAGS))
    convert_each_function(conversion, state_protection, &defaults);
}

// Upward, the first row that fits counts.
static const struct {
  const char *newer, *older, *also_older;
} za_states[] = {
    {"aarch64_new_za", "aarch64_pstate_za_new", NULL},
    {"aarch64_preserves_za", "aarch64_pstate_za_shared", "aarch64_pstate_za_preserved"},
    {"aarch64_inout_za", "aarch64_pstate_za_shared", NULL},
    {"aarch64_in_za", "aarch64_pstate_za_shared", NULL},
    {"aarch64_out_za", "aarch64_pstate_za_shared", NULL},
};

static AttrSetId za_to_newer(const Conversion *conversion, AttrSetId id) {
  for (size_t i = 0; i < COUNT_OF(za_states); i++) {
    const Str older = str_of(za_states[i].older);
    if (has_string(conversion, id, older) &&
        (!za_states[i].also_older || has_string(conversion, id, str_of(za_states[i].also_older))))
      id =
          with_string(conversion, without_string(conversion, id, older), str_of(za_states[i].newer), STR(""));
  }
  // Alone, it only spares the caller from saving the state.
  return without_string(conversion, id, STR("aarch64_pstate_za_preserved"));
}

static AttrSetId za_to_older(const Conversion *conversion, AttrSetId id) {
  for (size_t i = 0; i < COUNT_OF(za_states); i++) {
    const Str newer = str_of(za_states[i].newer);
    if (!has_string(conversion, id, newer))
      continue;
    id = with_string(conversion, without_string(conversion, id, newer), str_of(za_states[i].older), STR(""));
    if (za_states[i].also_older)
      id = with_string(conversion, id, str_of(za_states[i].also_older), STR(""));
  }
  return id;
}

AttrSetId convert_za_state(const Conversion *conversion, AttrSetId id) {
  if (!is_for(conversion, ON_AARCH64) || !target_in(conversion, WITH_SME))
    return id;
  return (target_in(conversion, WITH_ZA_DIRECTIONS) ? za_to_newer : za_to_older)(conversion, id);
}

// The state of SME was part of inaccessible memory, and is now the target's own.
static AttrSetId move_sme_state(void *context, AttrSetId id, AttrSlot slot) {
  (void)slot;
  const Conversion *const conversion = context;
  const Attr *const memory = attr_set_find(attr_set_at(conversion->module, id), ATTR_MEMORY);
  if (!memory)
    return id;
  uint64_t effects = memory->number;
  for (uint32_t place = PLACE_TARGET0; place <= PLACE_TARGET1; place++) {
    effects |= target_in(conversion, WITH_SME_IN_TARGET_MEMORY)
                   ? memory_with_access(0, place, memory_access(effects, PLACE_INACCESSIBLE))
                   : memory_with_access(0, PLACE_INACCESSIBLE, memory_access(effects, place));
  }
  return attr_set_with(conversion->module, id, (Attr){ATTR_MEMORY, .number = effects});
}

void convert_sme_memory(Conversion *conversion) {
  if (is_for(conversion, ON_AARCH64) && (back_end_enters(conversion, WITH_SME_IN_TARGET_MEMORY) ||
                                         back_end_leaves(conversion, WITH_SME_IN_TARGET_MEMORY)))
    convert_remap(conversion, (Mapping){.attr_set = move_sme_state});
}

// Clang 23 states it for every module on Linux. Earlier code generators would mark the object as having it.
void drop_empty_pauth_abi(Conversion *conversion) {
  enum { PLATFORM_LINUX = 0x10000002 };
  const Str platform = STR("aarch64-elf-pauthabi-platform");
  const Str version = STR("aarch64-elf-pauthabi-version");
  if (!back_end_leaves(conversion, WITH_EMPTY_PAUTH_ABI) ||
      flag_number(conversion, platform) != PLATFORM_LINUX || flag_number(conversion, version))
    return;
  remove_flag(conversion, platform);
  remove_flag(conversion, version);
}
