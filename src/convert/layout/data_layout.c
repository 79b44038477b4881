// The entries that releases have added to the data layouts of their targets.
#include "convert/layout/padding.h"

#include "convert/properties.h"
#include "convert/steps.h"
#include "lang/triple.h"
#include "support/pattern.h"

typedef enum Edit {
  APPEND,
  REPLACE,   // the entry `key`
  AFTER_RUN, // of the leading entries that fit `place`
  AFTER,     // the first entry that fits `place`, if there is one
  BEFORE,    // likewise, or else at the end
} Edit;

// LLVM makes some changes itself as it loads bitcode. The others only its code generator expects.
typedef enum Maker { BY_LOADER, BY_CONVERSION } Maker;

// A few changes do not hold for every system and layout of an architecture.
typedef bool Condition(const Conversion *conversion, Str layout);

typedef struct LayoutChange {
  const char *architectures; // a pattern
  Releases releases;
  Maker maker;
  Edit edit;
  const char *key; // a pattern; but for REPLACE, an entry that fits it means that there is nothing to do
  const char *text;
  const char *place; // patterns, with blanks between
  Condition *holds;  // or null
} LayoutChange;

static bool fits(const char *patterns, Str entry) {
  char pattern[32];
  for (Str rest = str_of(patterns); rest.size;) {
    const Str one = str_split(&rest, ' ');
    memcpy(pattern, one.data, one.size);
    pattern[one.size] = '\0';
    if (pattern_is(pattern, entry))
      return true;
  }
  return false;
}

static Str skip_run(Str layout, const char *patterns) {
  for (Str rest = layout; rest.size && fits(patterns, str_split(&rest, '-'));)
    layout = rest;
  return layout;
}

static bool is_stated(const Conversion *conversion, Str layout) {
  (void)conversion;
  return layout.size;
}

static bool is_msvc(const Conversion *conversion, Str layout) {
  (void)layout;
  return is_for(conversion, ON_ANY | IF_MSVC);
}

static bool is_aix(const Conversion *conversion, Str layout) {
  return layout.size && is_for(conversion, ON_ANY | IF_AIX);
}

static bool is_emscripten(const Conversion *conversion, Str layout) {
  (void)layout;
  return has_part(conversion->module->triple, "emscripten");
}

static bool is_zos(const Conversion *conversion, Str layout) {
  (void)layout;
  return has_part(conversion->module->triple, "zos");
}

static bool is_physical_spirv(const Conversion *conversion, Str layout) {
  (void)layout;
  return !has_part(conversion->module->triple, "spirv") && !has_part(conversion->module->triple, "spirv1*");
}

static bool is_64_bit_abi(const Conversion *conversion, Str layout) {
  (void)conversion;
  return !has_part(layout, "m:m");
}

// A function pointer there is the address of a descriptor.
static bool has_descriptors(const Conversion *conversion, Str layout) {
  const Str triple = conversion->module->triple;
  return is_aix(conversion, layout) ||
         (is_for(conversion, ON_POWERPC | IF_64_BITS) && str_starts_with(layout, STR("E")) &&
          !has_part(triple, "{musl,freebsd,openbsd}*"));
}

static bool has_no_descriptors(const Conversion *conversion, Str layout) {
  return !has_descriptors(conversion, layout);
}

// The endianness, the mangling, perhaps `p:32:32`, and then more.
static bool starts_as_usual(const Conversion *conversion, Str layout) {
  if (!fits("{e,E}", str_split(&layout, '-')) || !fits("m:*", str_split(&layout, '-')))
    return false;
  str_consume(&layout, STR("p:32:32-"));
  return target_in(conversion, SINCE(20)) ? layout.size : pattern_is("{i,f}64:*", layout);
}

// All entries about mangling, pointers and integers come first.
static bool is_in_usual_order(const Conversion *conversion, Str layout) {
  return str_is(str_split(&layout, '-'), "e") && !has_part(conversion->module->triple, "elfiamcu") &&
         !has_part(skip_run(layout, "{m,p,i}*"), "{m,p,i}*");
}

#define AARCH64 "{aarch64,arm64}*"
#define POWERPC "{powerpc,ppc}*"
#define MIXED_POINTERS "p270:32:32-p271:32:32-p272:64:64"
#define START "{e,E} m:*"
#define POINTERS START " p*"

// The rows of the loader are in the order in which it makes its changes. It only appends AMDGPU's address
// spaces, so conversion first puts them where the code generator has them.
static const LayoutChange changes[] = {
    {"{arm,thumb}*", WITH_FUNCTION_ALIGNMENT, BY_CONVERSION, AFTER_RUN, "F*", "Fi8", POINTERS, NULL},
    {"bpf*", SINCE(11), BY_CONVERSION, AFTER, "i128*", "i128:128", "i64*", NULL},
    {"{powerpc,ppc}64*", SINCE(12), BY_CONVERSION, APPEND, "v256*", "v256:256:256-v512:512:512", "", NULL},
    {"{powerpc,ppc}64*", SINCE(13), BY_CONVERSION, AFTER, "S*", "S128", "n*", NULL},
    {"wasm*", SINCE(13), BY_CONVERSION, APPEND, "ni*", "ni:1:10:20", "", NULL},
    {"wasm*", SINCE(13), BY_CONVERSION, AFTER, "f128*", "f128:64", "i64*", is_emscripten},
    {"wasm*", SINCE(14), BY_CONVERSION, AFTER_RUN, "p10*", "p10:8:8-p20:8:8", POINTERS, NULL},
    {"amdgcn", SINCE(17), BY_CONVERSION, AFTER_RUN, "p7*", "p7:160:256:256:32", POINTERS, NULL},
    {"amdgcn", SINCE(17), BY_CONVERSION, AFTER_RUN, "p8*", "p8:128:128", POINTERS, NULL},
    {"amdgcn", SINCE(18), BY_CONVERSION, AFTER_RUN, "p9*", "p9:192:256:256:32", POINTERS, NULL},
    {"avr", SINCE(22), BY_CONVERSION, REPLACE, "n8", "n8:16", "", NULL},
    {"nvptx*", SINCE(21), BY_CONVERSION, AFTER_RUN, "p6*", "p6:32:32", START " p{:,3:,4:,5:}*", NULL},
    {"nvptx", SINCE(21), BY_CONVERSION, AFTER_RUN, "p7*", "p7:32:32", POINTERS, NULL},
    {"nvptx*", SINCE(22), BY_CONVERSION, AFTER, "i256*", "i256:256", "i128*", NULL},
    {POWERPC, SINCE(17), BY_CONVERSION, AFTER_RUN, "F*", "Fn32", POINTERS, has_no_descriptors},
    {"{powerpc,ppc}64", SINCE(17), BY_CONVERSION, AFTER_RUN, "F*", "Fi64", POINTERS, has_descriptors},
    {"{powerpc,ppc}", SINCE(17), BY_CONVERSION, AFTER_RUN, "F*", "Fi32", POINTERS, has_descriptors},
    {"{s390x,systemz}", WITH_FIXED_VECTOR_ALIGNMENT, BY_CONVERSION, AFTER, "v128*", "v128:64", "f128*", NULL},
    {"{s390x,systemz}", SINCE(20), BY_CONVERSION, AFTER_RUN, "p1*", "p1:32:32", START, is_zos},

    {"{amdgcn,r600}", WITH_GLOBALS_SPACE, BY_LOADER, APPEND, "G*", "G1", "", NULL},
    {"spir*", SINCE(19), BY_LOADER, APPEND, "G*", "G1", "", is_physical_spirv},
    {"amdgcn", SINCE(17), BY_LOADER, APPEND, "ni*", "ni:7", "", NULL},
    {"amdgcn", SINCE(17), BY_LOADER, REPLACE, "ni:7", "ni:7:8", "", NULL},
    {"amdgcn", SINCE(18), BY_LOADER, REPLACE, "ni:7:8", "ni:7:8:9", "", NULL},
    {"amdgcn", SINCE(17), BY_LOADER, APPEND, "p7*", "p7:160:256:256:32", "", NULL},
    {"amdgcn", SINCE(17), BY_LOADER, APPEND, "p8*", "p8:128:128", "", NULL},
    {"amdgcn", SINCE(21), BY_LOADER, REPLACE, "p8:128:128", "p8:128:128:128:48", "", NULL},
    {"amdgcn", SINCE(18), BY_LOADER, APPEND, "p9*", "p9:192:256:256:32", "", NULL},
    {"{amdgcn,r600}", SINCE(22), BY_CONVERSION, AFTER_RUN, "m:e", "m:e", "e", NULL},
    {"{amdgcn,r600}", SINCE(22), BY_LOADER, AFTER_RUN, "m:e", "m:e", "", NULL},
    {"riscv64", SINCE(16), BY_LOADER, REPLACE, "n64", "n32:64", "", NULL},
    {"loongarch64", SINCE(19), BY_LOADER, REPLACE, "n64", "n32:64", "", NULL},
    {AARCH64, SINCE(19), BY_LOADER, APPEND, "Fn32", "Fn32", "", is_stated},
    {AARCH64, SINCE(20), BY_LOADER, AFTER_RUN, "p270:32:32", MIXED_POINTERS, START " p:32:32",
     starts_as_usual},
    {X86_TRIPLES, WITH_MIXED_POINTERS, BY_LOADER, AFTER_RUN, "p270:32:32", MIXED_POINTERS, START " p:32:32",
     starts_as_usual},
    {X86_TRIPLES, SINCE(18), BY_LOADER, AFTER_RUN, "i128:128*", "i128:128", "e {m,p,i}*", is_in_usual_order},
    {"i{3,4,5,6}86", SINCE(14), BY_LOADER, REPLACE, "f80:32", "f80:128", "", is_msvc},
    {"{sparc,mips64,powerpc64,ppc64,wasm}*", SINCE(20), BY_LOADER, AFTER, "i128:128*", "i128:128", "i64:64*",
     is_64_bit_abi},
    {POWERPC, SINCE(22), BY_LOADER, BEFORE, "f64:32:64", "f64:32:64", "S128", is_aix},
    {"{s390x,systemz}", SINCE(23), BY_LOADER, AFTER, "S64", "S64", "E", NULL},
};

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

// The end of the layout that is to follow the new entry. Its `data` is null if there is no place for that.
static Str what_follows(const LayoutChange *change, Str layout) {
  if (change->edit == AFTER_RUN)
    return layout.size ? skip_run(layout, change->place) : STR("");
  for (Str rest = layout; rest.size && change->edit != APPEND; layout = rest) {
    if (fits(change->place, str_split(&rest, '-')))
      return change->edit == AFTER ? rest : layout;
  }
  return change->edit == AFTER ? (Str){0} : STR("");
}

static Str apply(const Conversion *conversion, const LayoutChange *change, Str layout) {
  if (change->holds && !change->holds(conversion, layout))
    return layout;
  if (change->edit == REPLACE)
    return replace_entries(conversion->arena, layout, str_of(change->key), str_of(change->text));
  const Str rest = what_follows(change, layout);
  if (has_part(layout, change->key) || !rest.data)
    return layout;
  return join(conversion->arena, entries_before(layout, rest), str_of(change->text), rest);
}

// An entry that the change would not have made is the module's own.
static Str undo(const Conversion *conversion, const LayoutChange *change, Str layout) {
  const Str undone = replace_entries(conversion->arena, layout, str_of(change->text),
                                     str_of(change->edit == REPLACE ? change->key : ""));
  return change->holds && change->holds != starts_as_usual && !change->holds(conversion, undone) ? layout
                                                                                                 : undone;
}

// Up to LLVM 15, the code generator expects `v128:64` exactly for a processor that has vector registers.
static bool keeps_vector_alignment(const Conversion *conversion) {
  const Module *const module = conversion->module;
  if (!is_for(conversion, ON_SYSTEMZ) || target_in(conversion, WITH_FIXED_VECTOR_ALIGNMENT))
    return false;
  for (uint32_t id = 0; id < interner_count(&module->tables->attr_sets); id++) {
    if (feature_sign(string_in(conversion, (AttrSetId)id, FEATURES), STR("vector")) == '+')
      return true;
  }
  return false;
}

// The loader puts `i128:128` into the middle of an entry such as `i64:64:64`, and then refuses the result.
static bool would_be_garbled(const LayoutChange *change, Str layout) {
  return change->edit == AFTER && change->maker == BY_LOADER && has_part(layout, "i64:64:*");
}

// These only say where an optimiser may put new globals, and what it may assume of a function's address.
static Str without_unknown_entries(const Conversion *conversion, Str layout) {
  for (Str rest = layout; rest.size;) {
    const Str entry = str_split(&rest, '-');
    if ((pattern_is("F*", entry) && !target_in(conversion, WITH_FUNCTION_ALIGNMENT)) ||
        (pattern_is("G*", entry) && !target_in(conversion, WITH_GLOBALS_SPACE)))
      layout = replace_entries(conversion->arena, layout, entry, STR(""));
  }
  return layout;
}

static Str layout_for_target(const Conversion *conversion) {
  const Module *const module = conversion->module;
  Str triple = module->triple;
  const Str architecture = str_split(&triple, '-');
  const bool crosses = conversion->author != conversion->target;
  Str layout = module->data_layout;
  for (const LayoutChange *change = changes + COUNT_OF(changes); change-- > changes;) {
    if (pattern_is(change->architectures, architecture) && (crosses || change->edit != REPLACE) &&
        back_end_lacks(conversion, change->releases) && !predates(conversion, change->releases))
      layout = undo(conversion, change, layout);
  }
  for (const LayoutChange *change = changes; change < changes + COUNT_OF(changes); change++) {
    const bool is_due = change->maker == BY_LOADER
                            ? crosses || !module_was_parsed(module) || would_be_garbled(change, layout)
                            : layout.size && back_end_enters(conversion, change->releases);
    if (is_due && target_in(conversion, change->releases) && pattern_is(change->architectures, architecture))
      layout = apply(conversion, change, layout);
  }
  return without_unknown_entries(conversion, layout);
}

// The loader of the module's own release has the last word on what bitcode means. Text that names no other
// release keeps the entries that its author wrote, unless the code generator would then misplace something.
void convert_data_layout(Conversion *conversion) {
  Module *const module = conversion->module;
  const Str layout = layout_for_target(conversion);
  const bool crosses = conversion->author != conversion->target;
  const bool loses_entries = layout.size < module->data_layout.size;
  if (str_equal(layout, module->data_layout) ||
      (!crosses && loses_entries && !lies_differently(conversion, layout)))
    return;
  if (module->data_layout.size && (crosses || loses_entries))
    pin_memory_layout(conversion, layout);
  if (!keeps_vector_alignment(conversion))
    module->data_layout = arena_str(&module->arena, layout);
}
