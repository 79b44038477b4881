// A block is undone in four steps: Huffman codes, runs of zeros and move-to-front, the Burrows-Wheeler
// transform, and runs of equal bytes.
#include "bytecode/bzip2.h"

enum {
  BYTE_VALUES = 256,
  BLOCK_UNIT = 100000, // the header's digit counts these
  MOST_CODES = 6,
  MOST_SYMBOLS = BYTE_VALUES + 2,
  LONGEST_CODE = 20,
  SELECTOR_BITS = 15,
  SYMBOLS_PER_SELECTOR = 50,
  RUN_SYMBOLS = 2,   // the digits 1 and 2 of the length of a run
  RUN_THRESHOLD = 4, // so many equal bytes are followed by a count of more
  CRC_POLYNOMIAL = 0x04C11DB7,
};

static const uint64_t BLOCK_MARK = 0x314159265359;
static const uint64_t END_MARK = 0x177245385090;

// A canonical Huffman code.
typedef struct Code {
  uint16_t count_of_length[LONGEST_CODE + 1];
  uint16_t symbols[MOST_SYMBOLS];
} Code;

typedef struct Expander {
  Str stream;
  uint64_t bit;
  Bzip2Result result;
  Buffer *out;
  size_t limit;
  uint32_t crc_table[BYTE_VALUES];

  uint8_t bytes[BYTE_VALUES]; // those in use, the most recent first
  uint32_t byte_count;
  Code codes[MOST_CODES];
  uint8_t selectors[1 << SELECTOR_BITS];
  uint32_t selector_count;
  uint32_t *block; // a byte, and above it the place of the next
  uint32_t size;
  uint32_t capacity;
} Expander;

static _Noreturn void fail(Expander *e, const char *fault) {
  e->result.fault = fault;
  guard_fail();
}

static uint32_t read_bit(Expander *e) {
  if (UNLIKELY(e->bit / 8 == e->stream.size))
    fail(e, "the stream is cut short");
  const uint64_t bit = e->bit++;
  return (uint32_t)(uint8_t)e->stream.data[bit / 8] >> (7 - bit % 8) & 1;
}

static uint32_t read_bits(Expander *e, uint32_t count) {
  uint32_t bits = 0;
  while (count--)
    bits = bits << 1 | read_bit(e);
  return bits;
}

static uint8_t move_to_front(uint8_t *list, uint32_t index) {
  const uint8_t item = list[index];
  memmove(list + 1, list, index);
  list[0] = item;
  return item;
}

// A map of 16 bits says which rows of 16 bits follow.
static void read_bytes_in_use(Expander *e) {
  const uint32_t rows = read_bits(e, 16);
  e->byte_count = 0;
  for (uint32_t byte = 0; byte < BYTE_VALUES; byte++) {
    if (rows >> (15 - byte / 16) & 1 && read_bit(e))
      e->bytes[e->byte_count++] = (uint8_t)byte;
  }
}

static void read_selectors(Expander *e, uint32_t code_count) {
  uint8_t recent[MOST_CODES] = {0, 1, 2, 3, 4, 5};
  e->selector_count = read_bits(e, SELECTOR_BITS);
  for (uint32_t i = 0; i < e->selector_count; i++) {
    uint32_t index = 0;
    while (read_bit(e)) {
      if (++index == code_count)
        fail(e, "a selector names no Huffman code");
    }
    e->selectors[i] = move_to_front(recent, index);
  }
}

// Each length is given by steps up and down from the one before.
static void read_code(Expander *e, Code *code) {
  const uint32_t symbol_count = e->byte_count + 2;
  uint8_t lengths[MOST_SYMBOLS];
  uint32_t length = read_bits(e, 5);
  for (uint32_t i = 0; i < symbol_count; i++) {
    while (length - 1 < LONGEST_CODE && read_bit(e))
      length = read_bit(e) ? length - 1 : length + 1;
    if (length - 1 >= LONGEST_CODE)
      fail(e, "a Huffman code has an impossible length");
    lengths[i] = (uint8_t)length;
  }
  *code = (Code){0};
  uint32_t placed = 0;
  for (length = 1; length <= LONGEST_CODE; length++) {
    for (uint32_t i = 0; i < symbol_count; i++) {
      if (lengths[i] == length) {
        code->symbols[placed++] = (uint16_t)i;
        code->count_of_length[length]++;
      }
    }
  }
}

static uint32_t read_symbol(Expander *e, uint32_t number) {
  if (number / SYMBOLS_PER_SELECTOR >= e->selector_count)
    fail(e, "a block has too few selectors");
  const Code *const code = &e->codes[e->selectors[number / SYMBOLS_PER_SELECTOR]];
  uint32_t rank = 0; // among the codes of this length
  uint32_t shorter = 0;
  for (uint32_t length = 1; length <= LONGEST_CODE; length++) {
    rank = rank << 1 | read_bit(e);
    if (rank < code->count_of_length[length])
      return code->symbols[shorter + rank];
    rank -= code->count_of_length[length];
    shorter += code->count_of_length[length];
  }
  fail(e, "the bits match no Huffman code");
}

static void add_to_block(Expander *e, uint8_t byte, uint32_t count) {
  if (count > e->capacity - e->size)
    fail(e, "a block is larger than the header allows");
  while (count--)
    e->block[e->size++] = byte;
}

static void read_symbols(Expander *e) {
  uint32_t weight = 1;
  e->size = 0;
  for (uint32_t number = 0;; number++) {
    const uint32_t symbol = read_symbol(e, number);
    if (symbol < RUN_SYMBOLS) {
      add_to_block(e, e->bytes[0], weight << symbol);
      weight *= 2;
    } else if (symbol <= e->byte_count) {
      add_to_block(e, move_to_front(e->bytes, symbol - 1), 1);
      weight = 1;
    } else {
      return;
    }
  }
}

static void link_block(Expander *e) {
  uint32_t starts[BYTE_VALUES + 1] = {0};
  for (uint32_t i = 0; i < e->size; i++)
    starts[e->block[i] + 1]++;
  for (uint32_t byte = 1; byte < BYTE_VALUES; byte++)
    starts[byte] += starts[byte - 1];
  for (uint32_t i = 0; i < e->size; i++)
    e->block[starts[(uint8_t)e->block[i]]++] |= i << 8;
}

static void put_run(Expander *e, uint8_t byte, uint32_t count) {
  if (count > e->limit - e->out->size) {
    e->result.over_limit = true;
    fail(e, "the stream expands to more than the limit");
  }
  memset(buffer_reserve(e->out, count), byte, count);
  e->out->size += count;
}

static void write_block(Expander *e, uint32_t origin) {
  uint32_t place = e->block[origin] >> 8;
  uint32_t equal = 0;
  uint8_t last = 0;
  for (uint32_t i = 0; i < e->size; i++) {
    const uint8_t byte = (uint8_t)e->block[place];
    place = e->block[place] >> 8;
    if (equal == RUN_THRESHOLD) {
      put_run(e, last, byte);
      equal = 0;
    } else {
      put_run(e, byte, 1);
      equal = byte == last ? equal + 1 : 1;
      last = byte;
    }
  }
}

static uint32_t checksum(const Expander *e, Str bytes) {
  uint32_t crc = UINT32_MAX;
  for (size_t i = 0; i < bytes.size; i++)
    crc = crc << 8 ^ e->crc_table[crc >> 24 ^ (uint8_t)bytes.data[i]];
  return ~crc;
}

// Returns its checksum.
static uint32_t expand_block(Expander *e) {
  const uint32_t crc = read_bits(e, 32);
  if (read_bit(e))
    fail(e, "a block is randomised, which no version of bzip2 since 1999 does");
  const uint32_t origin = read_bits(e, 24);
  read_bytes_in_use(e);
  const uint32_t code_count = read_bits(e, 3);
  if (!e->byte_count || code_count < 2 || code_count > MOST_CODES)
    fail(e, "a block has an impossible header");
  read_selectors(e, code_count);
  for (uint32_t i = 0; i < code_count; i++)
    read_code(e, &e->codes[i]);
  read_symbols(e);
  if (origin >= e->size)
    fail(e, "a block starts outside itself");
  link_block(e);
  const size_t start = e->out->size;
  write_block(e, origin);
  if (checksum(e, str_after(buffer_str(e->out), start)) != crc)
    fail(e, "a block does not match its checksum");
  return crc;
}

static void expand_blocks(void *context) {
  Expander *const e = context;
  for (uint32_t total = 0;;) {
    const uint64_t high = read_bits(e, 24);
    const uint64_t mark = high << 24 | read_bits(e, 24);
    if (mark == END_MARK && read_bits(e, 32) == total)
      return;
    if (mark != BLOCK_MARK)
      fail(e, mark == END_MARK ? "the stream does not match its checksum" : "expected the mark of a block");
    total = rotate_left(total, 1) ^ expand_block(e);
  }
}

static void fill_crc_table(uint32_t *table) {
  for (uint32_t byte = 0; byte < BYTE_VALUES; byte++) {
    uint32_t crc = byte << 24;
    for (uint32_t bit = 0; bit < 8; bit++)
      crc = crc << 1 ^ (crc >> 31 ? CRC_POLYNOMIAL : 0);
    table[byte] = crc;
  }
}

Bzip2Result bzip2_expand(Str stream, size_t limit, Buffer *out) {
  enum { HEADER_SIZE = 4 };
  if (stream.size < HEADER_SIZE || !str_starts_with(stream, STR("BZh")) || !is_digit(stream.data[3]))
    return (Bzip2Result){.fault = "expected the header of a bzip2 stream"};
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  Expander *const e = ARENA_NEW(arena, Expander, 1);
  e->stream = stream;
  e->bit = HEADER_SIZE * 8ULL;
  e->out = out;
  e->limit = limit;
  e->capacity = (uint32_t)(stream.data[3] - '0') * BLOCK_UNIT;
  e->block = arena_alloc(arena, e->capacity * sizeof(uint32_t));
  fill_crc_table(e->crc_table);
  guard_try(expand_blocks, e);
  Bzip2Result result = e->result;
  result.offset = e->bit / 8;
  scratch_close(&scratch);
  return result;
}
