// What clang packs the code for several targets into: offload bundles, and the later offload binaries.
#include "container/unwrap.h"

#include "ir/limits.h"
#include "support/buffer.h"

enum { BUNDLE_COUNT_AT = sizeof BUNDLE_MAGIC - 1, BUNDLE_ENTRY_SIZE = 24, MOST_TEXT_PARTS = 256 };
enum { VERSION_AT = 4, SIZE_AT = 8, ENTRIES_AT = 16, COUNT_AT = 24, HEADER_SIZE = 32, NEWEST_VERSION = 2 };
enum {
  STRINGS_AT = 8,
  STRING_COUNT_AT = 16,
  IMAGE_AT = 24,
  IMAGE_SIZE_AT = 32,
  ENTRY_SIZE = 40,
  MOST_STRINGS = 64
};

// A linker joins sections, with zeros between.
static bool has_another(const Box *box, uint64_t *at, Str magic) {
  while (*at < box->bytes.size && !box->bytes.data[*at])
    ++*at;
  return !box->damaged && *at < box->bytes.size && str_starts_with(str_after(box->bytes, (size_t)*at), magic);
}

// An entry is an offset, a size, the length of its target's name, and that name. Returns the bundle's end.
static uint64_t open_bundle(Box *box, uint64_t start) {
  uint64_t at = start + BUNDLE_COUNT_AT + 8;
  uint64_t end = at;
  for (uint64_t left = box_number(box, at - 8, 8); left && !box->damaged; left--) {
    const uint64_t offset = start + box_number(box, at, 8);
    const Str code = box_slice(box, offset, box_number(box, at + 8, 8));
    const Str target = box_slice(box, at + BUNDLE_ENTRY_SIZE, box_number(box, at + 16, 8));
    box_open_variant(box, code, target);
    at += BUNDLE_ENTRY_SIZE + target.size;
    end = max_u64(max_u64(end, at), offset + code.size);
  }
  return end;
}

void unwrap_bundle(Box *box) {
  uint64_t at = 0;
  while (has_another(box, &at, STR(BUNDLE_MAGIC)))
    at = open_bundle(box, at);
  if (has_another(box, &at, STR(COMPRESSED_BUNDLE_MAGIC)))
    box_add_problem(box,
                    "this offload bundle is compressed; `clang-offload-bundler --unbundle` unpacks it, or "
                    "compile with --no-offload-compress");
}

// Blank lines stand for what comes before, so that a line keeps the number that it has in the file.
static void add_text_part(Box *box, Str text, Str target, size_t lines_before) {
  char *const copy = ARENA_NEW(box->search->arena, char, lines_before + text.size + INPUT_PADDING);
  memset(copy, '\n', lines_before);
  copy_bytes(copy + lines_before, text.data, text.size);
  box_add_text(box, (Str){copy, lines_before + text.size}, target);
}

void unwrap_text_bundle(Box *box) {
  const Str marker = str_after(STR(TEXT_BUNDLE_START), 1);
  Str target = STR("");
  const char *start = NULL;
  size_t lines_before = 0;
  uint32_t parts = 0;
  Str rest = box->bytes;
  for (size_t line = 0; rest.size && !box->damaged; line++) {
    const char *const line_start = rest.data;
    Str text = str_split(&rest, '\n');
    if (!str_consume(&text, marker))
      continue;
    if (start)
      add_text_part(box, str_between(start, line_start), target, lines_before);
    start = line_start;
    target = str_split(&text, '\r');
    lines_before = line;
    box->damaged |= ++parts > MOST_TEXT_PARTS;
  }
  if (start)
    add_text_part(box, str_between(start, box->bytes.data + box->bytes.size), target, lines_before);
}

// An entry has a map of strings. Version 2 adds the size of each value to the two offsets.
static Str entry_string(Box *box, uint64_t start, uint64_t entry, const char *key) {
  const uint64_t stride = box_number(box, start + VERSION_AT, 4) == 1 ? 16 : 24;
  const uint64_t count = min_u64(box_number(box, entry + STRING_COUNT_AT, 8), MOST_STRINGS);
  for (uint64_t i = 0; i < count && !box->damaged; i++) {
    const uint64_t at = start + box_number(box, entry + STRINGS_AT, 8) + i * stride;
    if (str_is(box_name(box, start + box_number(box, at, 8), LONGEST_TARGET), key))
      return box_name(box, start + box_number(box, at + 8, 8), LONGEST_TARGET);
  }
  return STR("");
}

static void open_image(Box *box, uint64_t start, uint64_t entry) {
  const Str target = join_names(box->search->arena, entry_string(box, start, entry, "triple"), "-",
                                entry_string(box, start, entry, "arch"));
  const uint64_t offset = start + box_number(box, entry + IMAGE_AT, 8);
  box_open_variant(box, box_slice(box, offset, box_number(box, entry + IMAGE_SIZE_AT, 8)), target);
}

void unwrap_offload_binary(Box *box) {
  for (uint64_t at = 0; has_another(box, &at, STR(OFFLOAD_BINARY_MAGIC));) {
    const uint64_t version = box_number(box, at + VERSION_AT, 4);
    if (version > NEWEST_VERSION) {
      box_add_problem(box, "this offload binary is of a later version than 2, the last that irkit knows");
      return;
    }
    const uint64_t size = box_slice(box, at, box_number(box, at + SIZE_AT, 8)).size;
    const uint64_t count = version == 1 ? 1 : box_number(box, at + COUNT_AT, 8);
    box->damaged |= size < HEADER_SIZE || count > size / ENTRY_SIZE;
    for (uint64_t i = 0; i < count && !box->damaged; i++)
      open_image(box, at, at + box_number(box, at + ENTRIES_AT, 8) + i * ENTRY_SIZE);
    at += size;
  }
}
