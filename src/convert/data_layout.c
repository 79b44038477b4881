// The entries that releases have added to the data layouts of their targets.
#include "convert/steps.h"
#include "ir/layout.h"

typedef enum Edit {
  APPEND,  // unless an entry starts with `key`
  PREPEND, // likewise
  INSERT,  // likewise, after the leading entries that start with one of the letters in `place`
  REPLACE, // the entry `key`
} Edit;

typedef struct LayoutChange {
  const char *architectures; // their names start with one of these words
  Release since;
  Edit edit;
  const char *key;
  const char *text;
  const char *place;
} LayoutChange;

#define X86 "x86_64 amd64 i386 i486 i586 i686"
#define AARCH64 "aarch64 arm64"
#define MIXED_POINTERS "p270:32:32-p271:32:32-p272:64:64"

// In the order in which LLVM makes them as it loads bitcode.
static const LayoutChange changes[] = {
    {"amdgcn r600", 14, APPEND, "G", "G1", ""},
    {"spir", 19, APPEND, "G", "G1", ""},
    {"amdgcn", 17, APPEND, "ni", "ni:7", ""},
    {"amdgcn", 17, REPLACE, "ni:7", "ni:7:8", ""},
    {"amdgcn", 18, REPLACE, "ni:7:8", "ni:7:8:9", ""},
    {"amdgcn", 17, APPEND, "p7", "p7:160:256:256:32", ""},
    {"amdgcn", 17, APPEND, "p8", "p8:128:128", ""},
    {"amdgcn", 21, REPLACE, "p8:128:128", "p8:128:128:128:48", ""},
    {"amdgcn", 18, APPEND, "p9", "p9:192:256:256:32", ""},
    {"amdgcn r600", 22, PREPEND, "m:e", "m:e", ""},
    {"riscv64", 16, REPLACE, "n64", "n32:64", ""},
    {"loongarch64", 19, REPLACE, "n64", "n32:64", ""},
    {AARCH64, 19, APPEND, "Fn32", "Fn32", ""},
    {AARCH64, 20, INSERT, "p270", MIXED_POINTERS, "eEmp:"},
    {X86, 14, INSERT, "p270", MIXED_POINTERS, "emp:"},
    {X86, 18, INSERT, "i128", "i128:128", "empi"},
    {"i386 i486 i586 i686", 14, REPLACE, "f80:32", "f80:128", ""},
    {"sparc mips64 powerpc64 ppc64 wasm", 20, INSERT, "i128", "i128:128", "eEmpFi"},
    {"powerpc ppc", 22, INSERT, "f64", "f64:32:64", "eEmpFin"},
};

static bool is_for_architecture(const LayoutChange *change, Str triple) {
  for (Str names = str_of(change->architectures); names.size;) {
    if (str_starts_with(triple, str_split(&names, ' ')))
      return true;
  }
  return false;
}

static bool has_part(Str text, const char *start) {
  while (text.size) {
    if (str_starts_with(str_split(&text, '-'), str_of(start)))
      return true;
  }
  return false;
}

// The few changes that do not hold for every system and layout of an architecture.
static bool is_exempt(const LayoutChange *change, Str triple, Str layout) {
  const Str key = str_of(change->key);
  if (str_is(key, "f80:32"))
    return !has_part(triple, "msvc") && !has_part(triple, "win32") && !str_ends_with(triple, STR("windows"));
  if (str_is(key, "f64"))
    return !has_part(triple, "aix");
  if (str_is(key, "i128") && change->since == 20)
    return !has_part(layout, "i64:64") || has_part(layout, "m:m");
  if (str_is(key, "i128"))
    return has_part(triple, "elfiamcu") || !str_starts_with(layout, STR("e"));
  if (str_is(key, "p270"))
    return !has_part(layout, "m:") || has_part(layout, "p:64") || has_part(layout, "p0");
  if (str_is(key, "G"))
    return str_starts_with(triple, STR("spirv-")) || str_is(triple, "spirv") ||
           str_starts_with(triple, STR("spirv1"));
  return str_is(key, "Fn32") && !layout.size;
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
  if (!is_for_architecture(change, module->triple) || is_exempt(change, module->triple, module->data_layout))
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
  if (conversion->target == conversion->source && conversion->module->format == FORMAT_TEXT)
    return;
  for (size_t i = COUNT_OF(changes); i-- > 0;) {
    if (conversion_leaves(conversion, SINCE(changes[i].since)))
      make_change(conversion, &changes[i], false);
  }
  for (size_t i = 0; i < COUNT_OF(changes); i++) {
    if (conversion->target >= changes[i].since)
      make_change(conversion, &changes[i], true);
  }
}
