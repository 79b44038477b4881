// A stream is the magic number and then blocks: for each module an identification and the module itself,
// and after one or more modules their string table. A linker may put streams end to end, with zeros between.
#include "bitcode/read/streams.h"

#include "bitcode/codes.h"

// Some archivers leave a few bytes of their own after a member.
enum { HEADER_SIZE = 8, IGNORED_TAIL = 8 };

typedef struct StreamSearch {
  Str input;
  uint32_t wanted;
  ModulePlace *place;
  uint32_t count;
  ModulePlace next; // what is known of the module to come
  bool stream_has_module;
  Pos blocks_end;
} StreamSearch;

static void count_module(StreamSearch *search, Pos at) {
  search->next.module = at;
  if (search->count++ == search->wanted)
    *search->place = search->next;
  search->next.identification = POS_NONE;
  search->stream_has_module = true;
}

static void note_block(StreamSearch *search, uint32_t id, Pos at) {
  ModulePlace *const place = search->place;
  if (id == BLOCK_IDENTIFICATION)
    search->next.identification = at;
  else if (id == BLOCK_MODULE)
    count_module(search, at);
  else if (id == BLOCK_STRING_TABLE && place->stream == search->next.stream &&
           place->string_table == POS_NONE)
    place->string_table = at;
}

// Returns the size of what is at that offset, or 0 if it is damaged.
static uint64_t pass_item(StreamSearch *search, Pos at) {
  const Str rest = str_after(search->input, at);
  if (str_starts_with(rest, BITCODE_MAGIC)) {
    search->next.stream = at;
    search->next.identification = POS_NONE;
    search->stream_has_module = false;
    return BITCODE_MAGIC.size;
  }
  if (!rest.data[0] || (rest.size <= IGNORED_TAIL && search->stream_has_module))
    return 1;
  const uint64_t header = rest.size < HEADER_SIZE ? 0 : load_le(rest.data, HEADER_SIZE);
  if ((header & low_bits(WIDTH_TOP_LEVEL_ABBREV)) != ABBREV_ENTER_BLOCK || (at - search->next.stream) % 4)
    return 0;
  note_block(search, (uint32_t)(header >> WIDTH_TOP_LEVEL_ABBREV & low_bits(WIDTH_BLOCK_ID)), at);
  const uint64_t size = HEADER_SIZE + (header >> 32) * 4;
  search->blocks_end = (Pos)min_u64(at + size, search->input.size);
  return size <= rest.size ? size : 0;
}

uint32_t find_module(Str input, uint32_t index, ModulePlace *place) {
  *place = (ModulePlace){POS_NONE, POS_NONE, POS_NONE, POS_NONE, POS_NONE, 0};
  StreamSearch search = {.input = input, .wanted = index, .place = place, .next = *place};
  search.next.stream = 0;
  Pos at = 0;
  for (uint64_t size = 0; at < input.size && (size = pass_item(&search, at));)
    at += (Pos)size;
  if (!search.stream_has_module || search.next.identification != POS_NONE)
    count_module(&search, POS_NONE);
  if (at < input.size && index + 1 == search.count)
    place->damage = at;
  const Pos tail = (Pos)input.size - search.blocks_end;
  if (at == input.size && index + 1 == search.count && (tail > IGNORED_TAIL || tail % WORD_BYTES))
    place->refused_tail = tail;
  return search.count;
}

static uint32_t take_number(Str *text) {
  uint32_t number = 0;
  for (; text->size && is_digit(text->data[0]) && number < UINT16_MAX; *text = str_after(*text, 1))
    number = number * 10 + (uint32_t)(text->data[0] - '0');
  return number;
}

// Apple gives the version of its clang, which follows Xcode's.
static uint32_t apple_version(uint32_t clang) {
  static const struct {
    uint16_t clang;
    uint8_t llvm;
  } bases[] = {{2100, 21}, {1700, 19}, {1600, 17}, {1500, 16}, {1403, 15}, {1400, 14}, {1316, 13}};
  for (size_t i = 0; i < COUNT_OF(bases); i++) {
    if (clang >= bases[i].clang)
      return bases[i].llvm;
  }
  return 0;
}

// Zig has had a writer of its own since 0.12, for LLVM 17, and takes a new LLVM with each release.
static uint32_t zig_version(uint32_t minor) {
  enum { FIRST_MINOR = 12, FIRST_LLVM = 17, LAST_KNOWN_MINOR = 16 };
  return minor >= FIRST_MINOR && minor <= LAST_KNOWN_MINOR ? minor - FIRST_MINOR + FIRST_LLVM : 0;
}

uint32_t producer_version(Str producer) {
  if (str_consume(&producer, STR("APPLE_1_")))
    return apple_version(take_number(&producer));
  if (str_consume(&producer, STR("zig 0.")))
    return zig_version(take_number(&producer));
  if (str_starts_with(producer, STR("irkit"))) {
    while (producer.size && !str_starts_with(producer, STR("LLVM")))
      producer = str_after(producer, 1);
  }
  if (!str_consume(&producer, STR("LLVM")))
    return 0;
  str_consume(&producer, STR(" "));
  return take_number(&producer);
}
