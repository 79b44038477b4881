// What the back ends before LLVM 14 look up under other names, or cannot be asked for.
#include "convert/properties.h"

#include "convert/steps.h"
#include "edit/declare.h"
#include "support/pattern.h"

#define STATIC_MODES "{ieee,preserve-sign,positive-zero},{ieee,preserve-sign,positive-zero}"

// Of two mentions of a feature the later counts.
static AttrSetId with_feature(const Conversion *conversion, AttrSetId id, char sign, const char *name) {
  Buffer list = {.arena = conversion->arena};
  put_str(&list, string_in(conversion, id, FEATURES));
  findings_spend(conversion->findings, list.size);
  put_text(&list, list.size ? "," : "");
  put_str(&list, (Str){&sign, 1});
  put_text(&list, name);
  return with_string(conversion, id, FEATURES, buffer_str(&list));
}

// Before LLVM 9 a floating-point unit is a whole one, and two more features take parts of it away.
static AttrSetId name_whole_units(const Conversion *conversion, AttrSetId id) {
  static const char *const units[][4] = {{"vfp2", "vfp2sp", "vfp2d16", "vfp2d16sp"},
                                         {"vfp3", "vfp3sp", "vfp3d16", "vfp3d16sp"},
                                         {"vfp4", "vfp4sp", "vfp4d16", "vfp4d16sp"},
                                         {"fp-armv8", "fp-armv8sp", "fp-armv8d16", "fp-armv8d16sp"}};
  const Str given = string_in(conversion, id, FEATURES);
  const char *unit = NULL;
  bool has_doubles = feature_sign(given, STR("fp64")) == '+';
  bool has_32_registers = feature_sign(given, STR("d32")) == '+';
  for (size_t i = 0; i < COUNT_OF(units); i++) {
    for (size_t form = 0; form < COUNT_OF(units[i]); form++) {
      if (feature_sign(given, str_of(units[i][form])) != '+')
        continue;
      unit = units[i][0];
      has_doubles |= form % 2 == 0;
      has_32_registers |= i && form < 2;
    }
  }
  if (unit)
    id = with_feature(conversion, id, '+', unit);
  if (feature_sign(given, STR("fp64")) == '-' || (unit && !has_doubles))
    id = with_feature(conversion, id, '+', "fp-only-sp");
  if (feature_sign(given, STR("d32")) == '-' || (unit && !has_32_registers))
    id = with_feature(conversion, id, '+', "d16");
  return id;
}

// Before LLVM 11 there is one mode for results and operands, and GPUs have switches of their own.
static AttrSetId state_denormals(const Conversion *conversion, AttrSetId id) {
  const Str general_key = STR("denormal-fp-math");
  const Str float_key = STR("denormal-fp-math-f32");
  const Str general = string_in(conversion, id, general_key);
  const Str for_floats = string_in(conversion, id, float_key);
  const bool flushes_floats = pattern_is("preserve-sign*", for_floats.size ? for_floats : general);
  if (is_for(conversion, ON_NVPTX) && flushes_floats)
    id = with_string(conversion, id, STR("nvptx-f32ftz"), STR("true"));
  if (is_for(conversion, ON_AMDGPU) && optimiser_lacks(conversion, WITH_DENORMAL_PAIRS)) {
    id = with_feature(conversion, id, flushes_floats ? '-' : '+', "fp32-denormals");
    id = with_feature(conversion, id, pattern_is("preserve-sign*", general) ? '-' : '+',
                      "fp64-fp16-denormals");
  }
  // A `dynamic` mode is left for its row to refuse.
  if (pattern_is(STATIC_MODES, general)) {
    Str rest = general;
    id = with_string(conversion, id, general_key, str_split(&rest, ','));
  }
  return is_for(conversion, ON_NVPTX | ON_AMDGPU) && pattern_is(STATIC_MODES, for_floats)
             ? without_string(conversion, id, float_key)
             : id;
}

static AttrSetId respell(Conversion *conversion, Global *function, AttrSetId id, void *context) {
  (void)context;
  if (global_is_declaration(function))
    return id;
  if (is_for(conversion, ON_ARM) && optimiser_lacks(conversion, WITH_PARTIAL_FLOAT_UNITS))
    id = name_whole_units(conversion, id);
  if (back_end_lacks(conversion, WITH_DENORMAL_PAIRS) && !predates(conversion, WITH_DENORMAL_PAIRS))
    id = state_denormals(conversion, id);
  return id;
}

// Since LLVM 13, an ELF linker may not collect what `llvm.used` lists. Some sections it never does.
static void lose_retention(Conversion *conversion) {
  const Module *const module = conversion->module;
  const GlobalId list = module_lookup_global(module, STR("llvm.used"));
  if (!list || constant_kind(module, global_at(module, list)->initializer) != CONSTANT_AGGREGATE)
    return;
  const Global *const array = global_at(module, list);
  for (uint64_t i = 0; i < type_length(module, array->value_type); i++) {
    const GlobalId id = global_under(module, constant_element(module, array->initializer, i));
    if (!id || global_is_declaration(global_at(module, id)) ||
        pattern_is(".{init_array,fini_array,preinit_array,ctors,dtors,note}*",
                   module_string(module, global_at(module, id)->section)))
      continue;
    conversion->site = site_of_global(module, id);
    convert_lose(conversion,
                 (Loss){FATE_BINDING, WITH_RETAINED_SECTIONS, "the section flag", STR("retain"), STR("")});
  }
}

void convert_for_old_back_end(Conversion *conversion) {
  convert_each_function(conversion, respell, NULL);
  probe_stacks_by_call(conversion);
  // LLVM 7 would write lists of locations in a draft's format, which no debugger reads.
  if (optimiser_lacks(conversion, WITH_DWARF_5) && flag_number(conversion, STR("Dwarf Version")) > 4)
    set_flag(conversion, STR("Dwarf Version"), 4, BEHAVIOUR_MAX);
  if (is_for(conversion, (ON_ANY & ~(ON_GPU | ON_WASM | ON_BPF | ON_OTHER)) | IF_ELF) &&
      optimiser_lacks(conversion, WITH_RETAINED_SECTIONS))
    lose_retention(conversion);
}
