#include "intrinsics/intrinsic.h"

#include "intrinsics/table.h"

enum {
  DIGIT_BITS = 6,
  OFFSET_DIGITS = 3,
  MEANING_SIZE = 2 + OFFSET_DIGITS,
  MOST_SHARED = (1 << DIGIT_BITS) - 1
};

// A walk over the entries of the table.
typedef struct Cursor {
  const char *at;
  const char *meanings;
  char name[INTRINSIC_NAME_LIMIT];
} Cursor;

static uint32_t read_digits(const char *at, uint32_t count) {
  uint32_t number = 0;
  for (uint32_t i = 0; i < count; i++)
    number = number << DIGIT_BITS | (uint32_t)(at[i] - '0');
  return number;
}

static const char *block_start(uint32_t block) { return intrinsic_names + intrinsic_blocks[block]; }

static Str next_entry(Cursor *cursor) {
  const char *at = cursor->at;
  size_t size = read_digits(at++, 1);
  while (*at != ':' && *at != ' ')
    cursor->name[size++] = *at++;
  if (*at == ':')
    cursor->meanings = at + 1;
  while (*at != ' ')
    at++;
  cursor->at = at + 1;
  return (Str){cursor->name, size};
}

// The last block whose first name does not come after this one.
static uint32_t block_for(Str name) {
  uint32_t low = 0;
  for (uint32_t high = intrinsic_block_count; high - low > 1;) {
    const uint32_t middle = low + (high - low) / 2;
    const char *const first = block_start(middle) + 1;
    *(str_compare(str_between(first, strchr(first, ':')), name) <= 0 ? &low : &high) = middle;
  }
  return low;
}

typedef struct TableEntry {
  const char *meanings; // null if no release has exactly this name
  uint32_t number;
} TableEntry;

// The names are sorted, so only one that shares with the one before just what that had of `name` can have
// more.
static TableEntry find_entry(Str name) {
  const uint32_t block = block_for(name);
  TableEntry entry = {NULL, block * INTRINSIC_NAMES_PER_BLOCK};
  size_t matched = 0;
  for (const char *at = block_start(block); at < block_start(block + 1); entry.number++) {
    const size_t shared = read_digits(at++, 1);
    if (shared < matched && shared < MOST_SHARED)
      break;
    matched = min_u64(matched, shared);
    const bool is_candidate = shared == matched;
    for (; is_candidate && matched < name.size && *at == name.data[matched] && *at != ':' && *at != ' '; at++)
      matched++;
    const bool is_found = is_candidate && matched == name.size && (*at == ':' || *at == ' ');
    const char *const end = strchr(at, ' ');
    const char *const colon = memchr(at, ':', (size_t)(end - at));
    entry.meanings = colon ? colon + 1 : entry.meanings;
    if (is_found)
      return entry;
    at = end + 1;
  }
  return (TableEntry){0};
}

Str intrinsic_attribute_text(const Intrinsic *intrinsic, Release release) {
  enum { DIGITS = 2, HISTORY_SIZE = DIGITS * RELEASE_COUNT };
  const size_t entry = find_entry(intrinsic_stem(intrinsic->name)).number;
  const size_t history = read_digits(intrinsic_histories_by_name + DIGITS * entry, DIGITS);
  const size_t place = history * HISTORY_SIZE + (size_t)DIGITS * (release - RELEASE_OLDEST);
  const char *const list =
      intrinsic_attribute_lists + intrinsic_list_offsets[read_digits(intrinsic_histories + place, DIGITS)];
  return str_between(list, strchr(list, ';'));
}

static Intrinsic read_meaning(const char *meaning, Str name) {
  const char *const entry = intrinsic_signatures + read_digits(meaning + 2, OFFSET_DIGITS);
  return (Intrinsic){
      .name = name,
      .releases =
          BETWEEN(RELEASE_OLDEST + read_digits(meaning, 1), RELEASE_OLDEST + read_digits(meaning + 1, 1)),
      .traits = (uint8_t)read_digits(entry, 1),
      .immediates = signature_immediates(entry + 1),
      .signature = entry + 1,
  };
}

Intrinsics intrinsic_find(Str name) {
  Intrinsics found = {0};
  if (!is_intrinsic_name(name))
    return found;
  Releases undecided = ALL_RELEASES;
  for (size_t end = min_u64(name.size, INTRINSIC_PREFIX_SIZE + INTRINSIC_NAME_LIMIT);
       end > INTRINSIC_PREFIX_SIZE && undecided; end--) {
    if (end < name.size && name.data[end] != '.')
      continue;
    const Str base = {name.data, end};
    for (const char *at = find_entry(intrinsic_stem(base)).meanings; at && *at != ' '; at += MEANING_SIZE) {
      Intrinsic intrinsic = read_meaning(at, base);
      intrinsic.releases &= undecided;
      undecided &= EXCEPT(intrinsic.releases);
      if (intrinsic.releases && (end == name.size || intrinsic.traits & INTRINSIC_OVERLOADED)) {
        found.items[found.count++] = intrinsic;
        found.releases |= intrinsic.releases;
      }
    }
  }
  return found;
}

const Intrinsic *intrinsic_in(const Intrinsics *found, Release release) {
  for (uint32_t i = 0; i < found->count; i++)
    if (releases_have(found->items[i].releases, release))
      return &found->items[i];
  return NULL;
}

// The edits from `known` to the whole name or to its part before some dot.
static uint32_t distance_to_stem(Str name, Str known, uint32_t limit) {
  uint32_t best = UINT32_MAX;
  const size_t last = min_u64(name.size, known.size + limit);
  for (size_t end = known.size > limit ? known.size - limit : 1; end <= last; end++)
    if (end == name.size || name.data[end] == '.')
      best = min_u32(best, str_edit_distance((Str){name.data, end}, known));
  return best;
}

bool intrinsic_nearest(Buffer *out, Str name) {
  const Str wanted = intrinsic_stem(name);
  const size_t start = out->size;
  uint32_t best = UINT32_MAX;
  for (Cursor cursor = {.at = block_start(0)};
       wanted.size && cursor.at < block_start(intrinsic_block_count);) {
    const Str known = next_entry(&cursor);
    const uint32_t limit = known.size < 8 ? 1 : 2;
    const uint32_t distance =
        known.data[0] == wanted.data[0] ? distance_to_stem(wanted, known, limit) : UINT32_MAX;
    if (distance > limit || distance >= best)
      continue;
    best = distance;
    out->size = start;
    put_text(out, "llvm.");
    put_str(out, known);
  }
  return best != UINT32_MAX;
}

Mismatch intrinsic_mismatch(const Module *module, const Intrinsic *intrinsic, TypeId type,
                            Overloads *overloads) {
  const Pointees pointees = intrinsic->releases & WITH_TYPED_POINTERS ? POINTEES_COMPARED : POINTEES_IGNORED;
  return signature_match(module, intrinsic->signature, type, pointees, overloads);
}

bool intrinsic_match(const Module *module, const Intrinsic *intrinsic, TypeId type, Overloads *overloads) {
  return !intrinsic_mismatch(module, intrinsic, type, overloads).kind;
}

TypeId intrinsic_type(const Module *module, const Intrinsic *intrinsic, const Overloads *overloads) {
  return signature_type(module, intrinsic->signature, overloads);
}

// Mangling.

enum { LONGEST_NAME = 1 << 20 };

typedef struct Mangler {
  Buffer *out;
  const Module *module;
  bool unique;
} Mangler;

static void mangle(Mangler *mangler, TypeId id);

static void mangle_members(Mangler *mangler, const Type *type, const char *before_each) {
  for (uint32_t i = 0; i < type->member_count; i++) {
    put_text(mangler->out, before_each);
    mangle(mangler, type->members[i]);
  }
}

static void mangle_sized(Mangler *mangler, const char *prefix, const Type *type) {
  put_text(mangler->out, prefix);
  put_unsigned(mangler->out, type->size);
  if (type->element)
    mangle(mangler, type->element);
}

static void mangle_struct(Mangler *mangler, const Type *type) {
  if (type->flags & TYPE_IDENTIFIED) {
    put_text(mangler->out, "s_");
    put_str(mangler->out, module_string(mangler->module, type->name));
    mangler->unique &= type->name != STR_EMPTY;
  } else {
    put_text(mangler->out, "sl_");
    mangle_members(mangler, type, "");
  }
  put_char(mangler->out, 's');
}

static void mangle_function(Mangler *mangler, const Type *type) {
  put_text(mangler->out, "f_");
  mangle(mangler, type->element);
  mangle_members(mangler, type, "");
  put_text(mangler->out, type->flags & TYPE_VARIADIC ? "varargf" : "f");
}

static void mangle_target(Mangler *mangler, const Type *type) {
  put_char(mangler->out, 't');
  put_str(mangler->out, module_string(mangler->module, type->name));
  mangle_members(mangler, type, "_");
  for (uint32_t i = 0; i < type->size; i++) {
    put_char(mangler->out, '_');
    put_unsigned(mangler->out, type_target_integer(type, i));
  }
  put_char(mangler->out, 't');
}

static void mangle(Mangler *mangler, TypeId id) {
  static const char simple[TYPE_INTEGER][9] = {
      [TYPE_VOID] = "isVoid",    [TYPE_HALF] = "f16",          [TYPE_BFLOAT] = "bf16",
      [TYPE_FLOAT] = "f32",      [TYPE_DOUBLE] = "f64",        [TYPE_X86_FP80] = "f80",
      [TYPE_FP128] = "f128",     [TYPE_PPC_FP128] = "ppcf128", [TYPE_METADATA] = "Metadata",
      [TYPE_X86_MMX] = "x86mmx", [TYPE_X86_AMX] = "x86amx",    [TYPE_LABEL] = "label",
      [TYPE_TOKEN] = "token"};
  if (mangler->out->size > LONGEST_NAME)
    guard_over_limit("the name of an intrinsic, with its types, may take at most 1 MiB");
  const Type *const type = type_at(mangler->module, id);
  switch ((TypeKind)type->kind) {
  case TYPE_INTEGER: mangle_sized(mangler, "i", type); break;
  case TYPE_BYTE: mangle_sized(mangler, "b", type); break;
  case TYPE_POINTER: mangle_sized(mangler, "p", type); break;
  case TYPE_ARRAY: mangle_sized(mangler, "a", type); break;
  case TYPE_VECTOR: mangle_sized(mangler, type->flags & TYPE_SCALABLE ? "nxv" : "v", type); break;
  case TYPE_STRUCT: mangle_struct(mangler, type); break;
  case TYPE_FUNCTION: mangle_function(mangler, type); break;
  case TYPE_TARGET: mangle_target(mangler, type); break;
#include "lang/simple_type_cases.def"
    put_text(mangler->out, simple[type->kind]);
  }
}

bool intrinsic_mangle(Buffer *out, const Module *module, Str name, const Overloads *overloads) {
  Mangler mangler = {out, module, true};
  put_str(out, name);
  for (uint32_t i = 0; i < overloads->count; i++) {
    put_char(out, '.');
    mangle(&mangler, overloads->types[i]);
  }
  return mangler.unique;
}

Releases intrinsic_full_name(Buffer *out, const Module *module, Str name, TypeId type, Releases releases) {
  const Intrinsics found = intrinsic_find(name);
  const size_t start = out->size;
  Releases agreeing = NO_RELEASE;
  for (releases &= found.releases; releases;) {
    Intrinsic intrinsic = *intrinsic_in(&found, releases_newest(releases));
    intrinsic.releases &= releases;
    releases &= EXCEPT(intrinsic.releases);
    Overloads overloads;
    if (!intrinsic_match(module, &intrinsic, type, &overloads))
      continue;
    const size_t end = out->size;
    intrinsic_mangle(out, module, intrinsic.name, &overloads);
    const Str written = buffer_str(out);
    if (!agreeing || str_equal((Str){written.data + start, end - start}, str_after(written, end)))
      agreeing |= intrinsic.releases;
    if (end != start)
      out->size = end;
  }
  return agreeing;
}
