// The building blocks: numbers, maps, the interner, guards and crews.
#include "unit.h"

#include "support/bignum.h"
#include "support/file.h"
#include "support/heap.h"
#include "support/interner.h"
#include "support/map.h"
#include "support/threads/crew.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

GUARDED_TEST(numbers_print_as_printf_prints_them) {
  Buffer out = {.arena = arena};
  uint64_t seed = 1;
  for (uint32_t i = 0; i < 20000; i++) {
    const uint64_t n = next_random(&seed) >> i % 64;
    char expected[32];
    assert_true(snprintf(expected, sizeof expected, "%" PRIu64, n) > 0);
    out.size = 0;
    put_unsigned(&out, n);
    assert_string_equal(buffer_text(&out), expected);
  }
}

GUARDED_TEST(wide_numbers_survive_parsing_and_printing) {
  static const char *const numbers[] = {"0", "18446744073709551616", "1000000000000000000000000000000000001",
                                        "340282366920938463463374607431768211455"};
  for (size_t i = 0; i < COUNT_OF(numbers); i++) {
    Buffer out = {.arena = arena};
    put_bigint(&out, bigint_parse(arena, str_of(numbers[i]), 10));
    assert_string_equal(buffer_text(&out), numbers[i]);
  }
  Buffer out = {.arena = arena};
  put_bigint(&out, bigint_wrap_signed(arena, bigint_parse(arena, STR("10000000000000000"), 16), 65));
  assert_string_equal(buffer_text(&out), "-18446744073709551616");
}

GUARDED_TEST(a_cleared_map_is_empty) {
  HashMap map = {0};
  for (uint32_t i = 1; i < 1000; i++)
    *hash_map_slot(arena, &map, (uint64_t)i << 40) = i;
  assert_int_equal(hash_map_get(&map, 777ULL << 40), 777);
  hash_map_clear(&map);
  *hash_map_slot(arena, &map, 1) = 1;
  assert_int_equal(hash_map_get(&map, 777ULL << 40), 0);
}

static Team team;

static void intern_item(void *interner, Worker *worker, uint32_t item) {
  (void)worker;
  const uint32_t key = item % 5000;
  intern_copy(interner, (Str){(const char *)&key, sizeof key});
}

GUARDED_TEST(threads_agree_on_interned_ids) {
  Interner *const interner = ARENA_NEW(arena, Interner, 1);
  interner_init(interner);
  Crew crew;
  crew_open(&crew, &team);
  crew_run(&crew, 50000, intern_item, interner);
  crew_close(&crew);
  assert_int_equal(interner_count(interner), 5000);
  interner_free(interner);
}

typedef struct Alphabet {
  uint32_t failing_item;
  char text[27];
} Alphabet;

static void write_item(void *alphabet, Worker *worker, uint32_t item) {
  if (item == ((const Alphabet *)alphabet)->failing_item)
    guard_fail();
  put_char(&worker->slot->output, (char)('a' + item));
}

static void append_to_text(void *alphabet, OutputSlot *slot) {
  char *const text = ((Alphabet *)alphabet)->text;
  memcpy(text + strlen(text), slot->output.data, slot->output.size);
}

static void write_alphabet(void *context) {
  Alphabet *const alphabet = context;
  Crew crew;
  crew_open(&crew, &team);
  crew_run_in_order(&crew, 26, write_item, append_to_text, alphabet);
  crew_close(&crew);
}

static void a_crew_writes_in_order_and_stops_at_a_failure(void **state) {
  (void)state;
  Alphabet whole = {.failing_item = 26};
  assert_int_equal(guard_run(write_alphabet, &whole).kind, OUTCOME_DONE);
  assert_string_equal(whole.text, "abcdefghijklmnopqrstuvwxyz");
  Alphabet cut = {.failing_item = 5};
  assert_int_equal(guard_run(write_alphabet, &cut).kind, OUTCOME_FAILED);
  assert_true(str_starts_with(STR("abcde"), str_of(cut.text)));
}

static void store_letter(void *alphabet, Worker *worker, uint32_t item) {
  (void)worker;
  ((Alphabet *)alphabet)->text[item] = (char)('a' + item);
}

// It makes a capital only of a letter that is there, and only if the one before is a capital.
static void raise_letter(void *alphabet, uint32_t item) {
  char *const text = ((Alphabet *)alphabet)->text;
  if (text[item] && (!item || text[item - 1] < 'a'))
    text[item] = (char)(text[item] - 'a' + 'A');
}

GUARDED_TEST(a_crew_follows_up_each_item_in_order) {
  (void)arena;
  Alphabet alphabet = {0};
  Crew crew;
  crew_open(&crew, &team);
  crew_run_and_follow(&crew, 26, store_letter, raise_letter, &alphabet);
  crew_close(&crew);
  assert_string_equal(alphabet.text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
}

static void count_item(void *count, Worker *worker, uint32_t item) {
  (void)worker, (void)item;
  ++*(_Atomic uint32_t *)count;
}

static void count_in_a_crew(void *count) {
  Crew crew;
  crew_open(&crew, &team);
  crew_run(&crew, 100, count_item, count);
  crew_close(&crew);
}

GUARDED_TEST(a_side_job_runs_once_and_may_have_a_crew_of_its_own) {
  (void)arena;
  _Atomic uint32_t count = 0;
  Crew crew;
  crew_open(&crew, &team);
  crew_meanwhile(&crew, count_in_a_crew, (void *)&count);
  crew_run(&crew, 1000, count_item, (void *)&count);
  team_dismiss(&team);
  crew_run(&crew, 10, count_item, (void *)&count);
  crew_close(&crew);
  assert_int_equal(count, 1110);
}

typedef struct Stream {
  int fd;
  Str bytes;
} Stream;

static void *pour(void *context) {
  Stream *const stream = context;
  for (ssize_t count = 0; stream->bytes.size && count >= 0;) {
    count = write(stream->fd, stream->bytes.data, stream->bytes.size);
    stream->bytes = str_after(stream->bytes, count < 0 ? 0 : (size_t)count);
  }
  close(stream->fd);
  return NULL;
}

static size_t no_limit(Str start) {
  (void)start;
  return SIZE_MAX;
}

// The sizes lie on both sides of each change in how the bytes are kept.
GUARDED_TEST(a_pipe_of_any_length_arrives_whole_and_padded) {
  enum { LONGEST = 27 << 20, PADDING = 64 };
  static const size_t sizes[] = {1, 8 << 10, (384 << 10) + 1, (2 << 20) - 30, 13 << 20, LONGEST};
  uint64_t *const words = arena_alloc(arena, LONGEST);
  for (uint64_t i = 0, seed = 1; i < LONGEST / sizeof *words; i++)
    words[i] = next_random(&seed);
  for (size_t i = 0; i < COUNT_OF(sizes); i++) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    const Str bytes = {(const char *)words, sizes[i]};
    Stream stream = {ends[1], bytes};
    pthread_t writer;
    assert_int_equal(pthread_create(&writer, NULL, pour, &stream), 0);
    FileContents file = {0};
    assert_int_equal(file_load(&file, ends[0], no_limit, PADDING), 0);
    pthread_join(writer, NULL);
    close(ends[0]);
    assert_true(str_equal(file.bytes, bytes));
    assert_memory_equal(file.bytes.data + bytes.size, (char[PADDING]){0}, PADDING);
    file_free(&file);
  }
}

typedef struct Filled {
  uint8_t *bytes;
  size_t size;
  uint8_t value;
} Filled;

static void assert_still_filled(Filled block) {
  assert_true(block.bytes[0] == block.value && !memcmp(block.bytes, block.bytes + 1, block.size - 1));
}

// The sizes run from those of malloc to those with pages of their own.
static void blocks_keep_their_contents_and_outlast_the_heap(void **state) {
  (void)state;
  Filled blocks[64] = {0};
  Heap *const heap = heap_new();
  uint64_t seed = 1;
  for (uint32_t i = 0; i < 1000; i++) {
    Filled *const block = &blocks[next_random(&seed) % COUNT_OF(blocks)];
    const size_t size = 1 + (next_random(&seed) & low_bits(8 + i % 14));
    if (block->bytes && i % 3) {
      block->bytes = block_resize(heap, block->bytes, size);
      assert_still_filled((Filled){block->bytes, min_u64(block->size, size), block->value});
    } else {
      if (block->bytes)
        block_free(block->bytes);
      block->bytes = block_new(heap, size);
    }
    *block = (Filled){memset(block->bytes, (uint8_t)i, size), size, (uint8_t)i};
  }
  heap_release(heap);
  for (size_t i = 0; i < COUNT_OF(blocks); i++) {
    assert_still_filled(blocks[i]);
    block_free(blocks[i].bytes);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(numbers_print_as_printf_prints_them),
      cmocka_unit_test(wide_numbers_survive_parsing_and_printing),
      cmocka_unit_test(a_cleared_map_is_empty),
      cmocka_unit_test(blocks_keep_their_contents_and_outlast_the_heap),
      cmocka_unit_test(threads_agree_on_interned_ids),
      cmocka_unit_test(a_crew_writes_in_order_and_stops_at_a_failure),
      cmocka_unit_test(a_crew_follows_up_each_item_in_order),
      cmocka_unit_test(a_side_job_runs_once_and_may_have_a_crew_of_its_own),
      cmocka_unit_test(a_pipe_of_any_length_arrives_whole_and_padded),
  };
  team_init(&team);
  team_resize(&team, 4);
  const int failures = cmocka_run_group_tests(tests, NULL, NULL);
  team_free(&team);
  return failures;
}
