// The triple, the data layout and the assembly at the level of the module.
#include "link/linker.h"

typedef struct Triple {
  Str processor;
  Str vendor;
  Str system;
  Str version; // of an Apple system
  Str environment;
} Triple;

// Each function says for itself whether it is ARM or Thumb code, so that is no part of the processor here.
static Triple split_triple(Str text) {
  Triple triple = {.processor = str_split(&text, '-')};
  triple.vendor = str_split(&text, '-');
  triple.system = triple.version = str_split(&text, '-');
  triple.environment = text;
  if (!str_consume(&triple.processor, STR("thumb")))
    str_consume(&triple.processor, STR("arm"));
  while (triple.version.size && !(str_is(triple.vendor, "apple") && is_digit(triple.version.data[0])))
    triple.version = str_after(triple.version, 1);
  triple.system.size -= triple.version.size;
  return triple;
}

static bool triples_agree(Triple a, Triple b) {
  return str_equal(a.processor, b.processor) && str_equal(a.vendor, b.vendor) &&
         str_equal(a.system, b.system) && str_equal(a.environment, b.environment);
}

static bool is_later_version(Str a, Str b) {
  uint64_t left = 0;
  uint64_t right = 0;
  while (left == right && (a.size || b.size)) {
    if (!str_to_u64(str_split(&a, '.'), &left))
      left = 0;
    if (!str_to_u64(str_split(&b, '.'), &right))
      right = 0;
  }
  return left > right;
}

// CUDA's library of mathematics is made to be linked into code for any NVIDIA target.
static bool is_libdevice(const Module *source) {
  return str_is(source->triple, "nvptx64-nvidia-gpulibs") || str_is(source->triple, "nvptx-unknown-unknown");
}

// A triple has no position, so the source that first named a target answers for both.
static void warn_of_difference(const Import *import, Pos pos, const char *what, Str ours, Str theirs) {
  Linker *const linker = import->linker;
  add_conflict(
      linker, RULE_LINK_MISMATCH, place_of(import, pos),
      findings_format(&linker->words, "the %s \"%S\" differs from that of an earlier module", what, theirs),
      linker->module->data_layout_pos, findings_format(&linker->words, "the result gets \"%S\"", ours));
}

static void link_triple(Import *import) {
  Module *const module = import->linker->module;
  const Str text = import->source->triple;
  const Triple ours = split_triple(module->triple);
  const Triple theirs = split_triple(text);
  const bool agree = triples_agree(ours, theirs);
  if (!module->triple.size || (agree && is_later_version(theirs.version, ours.version)))
    module->triple = arena_str(&module->arena, text);
  else if (text.size && !agree)
    warn_of_difference(import, import->source->data_layout_pos, "target triple", module->triple, text);
}

static void link_data_layout(Import *import) {
  Linker *const linker = import->linker;
  Module *const module = linker->module;
  const Str text = import->source->data_layout;
  if (!text.size || str_equal(text, module->data_layout))
    return;
  if (module->data_layout.size) {
    warn_of_difference(import, import->source->data_layout_pos, "data layout", module->data_layout, text);
    return;
  }
  module->data_layout = arena_str(&module->arena, text);
  module->data_layout_pos = place_of(import, import->source->data_layout_pos);
  layout_init(&linker->layout, module, linker->arena);
}

// The assembly of each module starts in the mode of its own triple.
static Str initial_mode(Str triple) {
  if (str_starts_with(triple, STR("thumb")))
    return STR(".text\n.balign 2\n.thumb\n");
  const bool is_arm = str_starts_with(triple, STR("arm")) && !str_starts_with(triple, STR("arm64"));
  return is_arm ? STR(".text\n.balign 4\n.arm\n") : STR("");
}

static void link_inline_asm(const Import *import) {
  Module *const module = import->linker->module;
  const ModuleAsm *const theirs = &import->source->inline_asm;
  for (uint32_t i = 0; i < theirs->parts.count; i++) {
    const Str *const properties = theirs->parts.items[i].properties;
    if (!i)
      module_asm_append(&module->arena, &module->inline_asm, initial_mode(import->source->triple),
                        properties);
    module_asm_append(&module->arena, &module->inline_asm, module_asm_part(theirs, i), properties);
  }
}

void link_target(Import *import) {
  Module *const module = import->linker->module;
  if (!module->triple.size && !module->data_layout.size)
    module->data_layout_pos = place_of(import, import->source->data_layout_pos);
  if (!is_libdevice(import->source) || !str_starts_with(module->triple, STR("nvptx"))) {
    link_triple(import);
    link_data_layout(import);
  }
  link_inline_asm(import);
}
