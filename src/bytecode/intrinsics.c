// Telling the old intrinsics, and declaring those that replace them.
#include "bytecode/intrinsics.h"

// The first row that fits decides. An empty prototype fits any.
static const OldIntrinsic with_held_lists[] = {
    {"va_start", "vp", AS_HELD_LIST, "", "", 0},
    {"va_copy", "vpx", AS_HELD_COPY, "", "", 0},
    {"va_end", "vp", AS_NOTHING, "", "", 0},
};

static const OldIntrinsic with_value_lists[] = {
    {"va_end", "vx", AS_NOTHING, "", "", 0},
};

static const OldIntrinsic with_any_lists[] = {
    {"va_start", "x", AS_NEW_LIST, "", "", 0},
    {"va_copy", "xx", AS_OPERAND, "", "", 0},
    {"isunordered", "bff", AS_UNORDERED, "", "", 0},
    {"bswap", "cc", AS_OPERAND, "", "", 0},
    {"gcread", "pp", AS_LOAD, "", "", 0},
    {"gcread", "ppp", AS_LOAD, "", "", 0},
    {"gcwrite", "vpp", AS_STORE, "", "", 0},
    {"gcwrite", "vppp", AS_STORE, "", "", 0},
    {"readio", "xp", AS_VOLATILE_LOAD, "", "", 0},
    {"writeio", "vxp", AS_VOLATILE_STORE, "", "", 0},
    {"dbg.stoppoint", "", AS_DEBUG_INFO, "", "", 0},
    {"dbg.func.start", "", AS_DEBUG_INFO, "", "", 0},
    {"dbg.region.start", "", AS_DEBUG_INFO, "", "", 0},
    {"dbg.region.end", "", AS_DEBUG_INFO, "", "", 0},
    {"dbg.declare", "", AS_DEBUG_INFO, "", "", 0},
};

static bool may_be_intrinsic(const OldGlobal *function) {
  return function->kind == GLOBAL_FUNCTION && !function->defined;
}

static TypeId signature_of(const BytecodeDecoder *d, const OldGlobal *function) {
  return lifted(d, part_of(d, function->type, 0));
}

static const OldIntrinsic *find_row(const BytecodeDecoder *d, const OldGlobal *function,
                                    const OldIntrinsic *rows, size_t count) {
  return may_be_intrinsic(function)
             ? lift_find_row(d->module, function->name, signature_of(d, function), rows, count)
             : NULL;
}

// llvm.va_end of a plain sbyte* looks like that of an address, but the other two functions do not.
static bool has_value_lists(const BytecodeDecoder *d) {
  bool found = !has(d, GLOBAL_FLAGS);
  for (uint32_t i = 0; !found && i < d->source->globals.count; i++) {
    const OldIntrinsic *const row =
        find_row(d, &d->source->globals.items[i], with_any_lists, COUNT_OF(with_any_lists));
    found = row && str_starts_with(str_of(row->name), STR("va_"));
  }
  return found;
}

static void give_plain_name(const BytecodeDecoder *d, OldGlobal *function) {
  if (function->kind != GLOBAL_FUNCTION || !str_starts_with(function->name, STR("llvm.")))
    return;
  const Str c_name = function->defined ? STR("") : lift_c_function(function->name);
  function->name =
      c_name.size ? c_name : lift_plain_name(d->findings, d->arena, function->name, function->pos);
}

void recognise_intrinsics(BytecodeDecoder *d, Source *source) {
  const bool value_lists = has_value_lists(d);
  bool has_debug_info = false;
  for (uint32_t i = 0; i < source->globals.count; i++) {
    OldGlobal *const function = &source->globals.items[i];
    if (has(d, HELD_LISTS))
      function->intrinsic = find_row(d, function, with_held_lists, COUNT_OF(with_held_lists));
    else if (value_lists)
      function->intrinsic = find_row(d, function, with_value_lists, COUNT_OF(with_value_lists));
    if (!function->intrinsic)
      function->intrinsic = find_row(d, function, with_any_lists, COUNT_OF(with_any_lists));
    if (!function->intrinsic && may_be_intrinsic(function))
      function->intrinsic = lift_find_intrinsic(d->module, function->name, signature_of(d, function));
    if (!function->intrinsic)
      give_plain_name(d, function);
    if (!has_debug_info && function->intrinsic && function->intrinsic->lifting == AS_DEBUG_INFO) {
      has_debug_info = true;
      report(d->findings, RULE_LIFTED, ALL_RELEASES, site_at(function->pos),
             "the calls of llvm.dbg.* are left out, since debug info of this age has no modern form");
    }
  }
}

void declare_replacements(BytecodeDecoder *d, Source *source, Module *module) {
  for (uint32_t i = 0; i < source->globals.count; i++) {
    OldGlobal *const function = &source->globals.items[i];
    if (function->intrinsic && function->intrinsic->modern_name[0]) {
      function->replacement =
          lift_declare_replacement(module, source->runtime, function->intrinsic, signature_of(d, function));
      runtime_use(function->replacement); // the file declared it, so it stays even if nothing calls it
    }
  }
}
