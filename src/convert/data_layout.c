// The entries that releases have added to the data layouts of their targets.
#include "convert/steps.h"
#include "ir/layout.h"

typedef enum Edit {
  APPEND,  // unless an entry starts with `key`
  PREPEND, // likewise
  INSERT,  // likewise, after the leading entries that start with one of the letters in `place`
  REPLACE, // the entry `key`
} Edit;

// A few changes do not hold for every system and layout of an architecture.
typedef bool Exemption(Str triple, Str layout);

typedef struct LayoutChange {
  const char *architectures; // their names start with one of these words
  Releases releases;
  Edit edit;
  const char *key;
  const char *text;
  const char *place;
  Exemption *is_exempt; // or null
} LayoutChange;

static bool has_part(Str text, const char *start) {
  while (text.size) {
    if (str_starts_with(str_split(&text, '-'), str_of(start)))
      return true;
  }
  return false;
}

static bool is_not_msvc(Str triple, Str layout) {
  (void)layout;
  return !has_part(triple, "msvc") && !has_part(triple, "win32") && !str_ends_with(triple, STR("windows"));
}

static bool is_not_aix(Str triple, Str layout) {
  (void)layout;
  return !has_part(triple, "aix");
}

static bool is_logical_spirv(Str triple, Str layout) {
  (void)layout;
  return str_starts_with(triple, STR("spirv-")) || str_is(triple, "spirv") ||
         str_starts_with(triple, STR("spirv1"));
}

static bool is_mcu_or_unusual(Str triple, Str layout) {
  return has_part(triple, "elfiamcu") || !str_starts_with(layout, STR("e"));
}

static bool is_32_bit_abi(Str triple, Str layout) {
  (void)triple;
  return !has_part(layout, "i64:64") || has_part(layout, "m:m");
}

static bool has_unusual_start(Str triple, Str layout) {
  (void)triple;
  return !has_part(layout, "m:") || has_part(layout, "p:64") || has_part(layout, "p0");
}

static bool is_empty(Str triple, Str layout) {
  (void)triple;
  return !layout.size;
}

#define X86 "x86_64 amd64 i386 i486 i586 i686"
#define AARCH64 "aarch64 arm64"
#define MIXED_POINTERS "p270:32:32-p271:32:32-p272:64:64"

// In the order in which LLVM makes them as it loads bitcode.
static const LayoutChange changes[] = {
    {"amdgcn r600", ALL_RELEASES, APPEND, "G", "G1", "", NULL},
    {"spir", SINCE(19), APPEND, "G", "G1", "", is_logical_spirv},
    {"amdgcn", SINCE(17), APPEND, "ni", "ni:7", "", NULL},
    {"amdgcn", SINCE(17), REPLACE, "ni:7", "ni:7:8", "", NULL},
    {"amdgcn", SINCE(18), REPLACE, "ni:7:8", "ni:7:8:9", "", NULL},
    {"amdgcn", SINCE(17), APPEND, "p7", "p7:160:256:256:32", "", NULL},
    {"amdgcn", SINCE(17), APPEND, "p8", "p8:128:128", "", NULL},
    {"amdgcn", SINCE(21), REPLACE, "p8:128:128", "p8:128:128:128:48", "", NULL},
    {"amdgcn", SINCE(18), APPEND, "p9", "p9:192:256:256:32", "", NULL},
    {"amdgcn r600", SINCE(22), PREPEND, "m:e", "m:e", "", NULL},
    {"riscv64", SINCE(16), REPLACE, "n64", "n32:64", "", NULL},
    {"loongarch64", SINCE(19), REPLACE, "n64", "n32:64", "", NULL},
    {AARCH64, SINCE(19), APPEND, "Fn32", "Fn32", "", is_empty},
    {AARCH64, SINCE(20), INSERT, "p270", MIXED_POINTERS, "eEmp:", has_unusual_start},
    {X86, ALL_RELEASES, INSERT, "p270", MIXED_POINTERS, "emp:", has_unusual_start},
    {X86, SINCE(18), INSERT, "i128", "i128:128", "empi", is_mcu_or_unusual},
    {"i386 i486 i586 i686", ALL_RELEASES, REPLACE, "f80:32", "f80:128", "", is_not_msvc},
    {"sparc mips64 powerpc64 ppc64 wasm", SINCE(20), INSERT, "i128", "i128:128", "eEmpFi", is_32_bit_abi},
    {"powerpc ppc", SINCE(22), INSERT, "f64", "f64:32:64", "eEmpFin", is_not_aix},
};

static bool is_for_architecture(const LayoutChange *change, Str triple) {
  for (Str names = str_of(change->architectures); names.size;) {
    if (str_starts_with(triple, str_split(&names, ' ')))
      return true;
  }
  return false;
}

static Str join(Arena *arena, Str before, Str middle, Str after) {
  Buffer out = {.arena = arena};
  const Str parts[] = {before, middle, after};
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    put_text(&out, out.size && parts[i].size ? "-" : "");
    put_str(&out, parts[i]);
  }
  return buffer_str(&out);
}

// The entries before `rest`, which is the end of `layout`.
static Str entries_before(Str layout, Str rest) {
  const size_t size = layout.size - rest.size;
  return (Str){layout.data, size - (size && rest.size)};
}

// `old` is one or more whole entries.
static Str replace_entries(Arena *arena, Str layout, Str old, Str text) {
  for (Str rest = layout; rest.size; str_split(&rest, '-')) {
    Str after = rest;
    if (str_consume(&after, old) && (!after.size || str_consume(&after, STR("-"))))
      return join(arena, entries_before(layout, rest), text, after);
  }
  return layout;
}

// A `:` among the letters means that only the default address space counts as a `p`.
static bool comes_before(const LayoutChange *change, Str entries) {
  if (!entries.size || !entries.data[0] || !strchr(change->place, entries.data[0]))
    return false;
  return entries.data[0] != 'p' || !strchr(change->place, ':') || str_starts_with(entries, STR("p:"));
}

static Str apply(Arena *arena, const LayoutChange *change, Str layout) {
  const Str text = str_of(change->text);
  if (change->edit == REPLACE)
    return replace_entries(arena, layout, str_of(change->key), text);
  if (has_part(layout, change->key))
    return layout;
  Str rest = change->edit == APPEND ? STR("") : layout;
  while (comes_before(change, rest))
    str_split(&rest, '-');
  return join(arena, entries_before(layout, rest), text, rest);
}

static Str undo(Arena *arena, const LayoutChange *change, Str layout) {
  return replace_entries(arena, layout, str_of(change->text),
                         str_of(change->edit == REPLACE ? change->key : ""));
}

static bool lays_out_alike(Layout *a, Layout *b, TypeId id) {
  const Type *const type = type_at(a->module, id);
  uint64_t end = 0;
  for (uint32_t i = 0; i < type->member_count; i++) {
    const TypeLayout first = layout_of(a, type->members[i]);
    const TypeLayout second = layout_of(b, type->members[i]);
    const uint64_t offset = round_up(end, type->flags & TYPE_PACKED ? 1 : first.abi_align);
    if (offset != round_up(end, type->flags & TYPE_PACKED ? 1 : second.abi_align))
      return false;
    end = offset + layout_alloc_size(first);
  }
  return layout_alloc_size(layout_of(a, id)) == layout_alloc_size(layout_of(b, id));
}

static bool moves_members(Conversion *conversion, Str changed) {
  Module *const module = conversion->module;
  const Str original = module->data_layout;
  Layout before;
  Layout after;
  layout_init(&before, module, conversion->arena);
  module->data_layout = changed;
  layout_init(&after, module, conversion->arena);
  module->data_layout = original;
  for (uint32_t id = 0; id < type_count(module); id++) {
    if (type_kind(module, (TypeId)id) == TYPE_STRUCT && !lays_out_alike(&before, &after, (TypeId)id))
      return true;
  }
  return false;
}

static void make_change(Conversion *conversion, const LayoutChange *change, bool upward) {
  Module *const module = conversion->module;
  if (!is_for_architecture(change, module->triple) ||
      (change->is_exempt && change->is_exempt(module->triple, module->data_layout)))
    return;
  const Str changed = (upward ? apply : undo)(conversion->arena, change, module->data_layout);
  if (str_equal(changed, module->data_layout))
    return;
  if (conversion->target != conversion->source && moves_members(conversion, changed)) {
    report(conversion->findings, RULE_LAYOUT_CHANGE, ALL_RELEASES, site_at(module->data_layout_pos),
           upward ? "LLVM %u adds `%s` to this data layout as it loads the module, which moves the members "
                    "of a struct"
                  : "the code generator of LLVM %u does not expect `%s` in the data layout; it stays, "
                    "because a struct depends on it",
           (uint32_t)conversion->target, change->text);
    if (!upward)
      return;
  }
  module->data_layout = arena_str(&module->arena, changed);
}

// LLVM makes these changes to bitcode only, so text that stays in its release stays as it is.
void convert_data_layout(Conversion *conversion) {
  if (conversion->target == conversion->source && module_was_parsed(conversion->module))
    return;
  for (size_t i = COUNT_OF(changes); i-- > 0;) {
    if (conversion_leaves(conversion, changes[i].releases))
      make_change(conversion, &changes[i], false);
  }
  for (size_t i = 0; i < COUNT_OF(changes); i++) {
    if (target_in(conversion, changes[i].releases))
      make_change(conversion, &changes[i], true);
  }
}
