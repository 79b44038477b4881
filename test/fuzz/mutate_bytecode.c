// Changing bytecode inside one of its blocks, with the sizes of the blocks around it put right.
#include "mutate.h"

#include "bytecode/bzip2.h"

enum { KEYWORD = 4, SHORT_ID_BITS = 5, LONGEST_SPLICE = 12, LARGEST_EXPANSION = 1 << 13 };
enum { FIRST_SHORT_VERSION = 0x30, FIRST_UNPADDED_VERSION = 0x40, SHORT_FUNCTION = 2, LONG_FUNCTION = 0x11 };

typedef struct Splice {
  Str file;
  size_t origin; // of the module block
  bool short_headers;
  bool padded;
  size_t at;
  size_t removed;
  Str added;
} Splice;

static uint64_t word_at(const Splice *splice, size_t at) {
  return at + KEYWORD <= splice->file.size ? load_le(splice->file.data + at, KEYWORD) : 0;
}

static size_t padded(const Splice *splice, size_t at) {
  return splice->padded ? splice->origin + round_up(at - splice->origin, KEYWORD) : at;
}

static void resize(const Splice *splice, char *result, size_t at, uint32_t shift) {
  store_le(result + at, word_at(splice, at) + ((splice->added.size - splice->removed) << shift), KEYWORD);
}

static void resize_blocks(const Splice *splice, char *result, size_t at) {
  const size_t header = splice->short_headers ? KEYWORD : 2 * KEYWORD;
  const uint32_t shift = splice->short_headers ? SHORT_ID_BITS : 0;
  while (at + header <= splice->at) {
    const size_t end = at + header + (word_at(splice, at + header - KEYWORD) >> shift);
    if (splice->at >= end) {
      at = padded(splice, end);
      continue;
    }
    resize(splice, result, at + header - KEYWORD, shift);
    const uint64_t id = word_at(splice, at) & low_bits(shift ? shift : 32);
    if (id != (splice->short_headers ? SHORT_FUNCTION : LONG_FUNCTION))
      return;
    at += header + 1; // the linkage
  }
}

// What comes out counts even if a checksum is wrong, so that changes to a stream get through to the decoder.
static void expand(Mutation *mutation) {
  Buffer module = {.arena = mutation->result.arena};
  bzip2_expand(str_after(mutation->input, strlen("llvc2")), LARGEST_EXPANSION, &module);
  put_text(&mutation->result, "llvm");
  put_str(&mutation->result, buffer_str(&module));
}

static void splice_in(Mutation *mutation, Splice *splice, size_t version_at) {
  const Str source = pick(mutation, 2) ? mutation->donor : mutation->input;
  const size_t unit = splice->padded || pick(mutation, 2) ? KEYWORD : 1;
  splice->at = version_at + 1 + pick(mutation, splice->file.size - version_at - 1);
  splice->removed = min_u64(unit * pick(mutation, LONGEST_SPLICE / KEYWORD), splice->file.size - splice->at);
  splice->added = str_after(source, pick(mutation, source.size + 1));
  splice->added.size = min_u64(unit * pick(mutation, LONGEST_SPLICE / unit + 1), splice->added.size);
  put_str(&mutation->result, (Str){splice->file.data, splice->at});
  put_str(&mutation->result, splice->added);
  put_str(&mutation->result, str_after(splice->file, splice->at + splice->removed));
  resize(splice, mutation->result.data, splice->origin + KEYWORD, 0);
  resize_blocks(splice, mutation->result.data, padded(splice, version_at + 1));
}

void mutate_bytecode(Mutation *mutation) {
  const Str file = mutation->input;
  const size_t origin = strlen(str_starts_with(file, STR("llvc")) ? "llvc0" : "llvm");
  const size_t version_at = origin + KEYWORD + KEYWORD;
  if (file.size <= version_at + 1 || pick(mutation, 2)) {
    mutate_bytes(mutation);
  } else if (str_starts_with(file, STR("llvc2"))) {
    expand(mutation);
  } else {
    const uint8_t version = (uint8_t)file.data[version_at];
    Splice splice = {.file = file,
                     .origin = origin,
                     .short_headers = version >= FIRST_SHORT_VERSION,
                     .padded = version < FIRST_UNPADDED_VERSION};
    splice_in(mutation, &splice, version_at);
  }
}
