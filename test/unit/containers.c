// A container that is cut short or has a byte changed gets a clean answer.
#include "client.h"

#include "container/container.h"
#include "ir/limits.h"

#include <glob.h>

static bool is_bitcode(Str bytes) { return str_starts_with(bytes, STR("BC\xC0\xDE")); }

static void unwrap_within_bounds(Str file) {
  Scratch scratch;
  const PayloadArray payloads =
      container_unwrap(scratch_open(&scratch), file, &(Unwrapping){.is_binary_ir = is_bitcode});
  assert_true(payloads.count > 0);
  for (uint32_t i = 0; i < payloads.count; i++) {
    const Payload payload = payloads.items[i];
    if (payload.problem || payload.is_text)
      continue;
    assert_true(is_bitcode(payload.bytes));
    assert_true(payload.bytes.data >= file.data);
    assert_true(payload.bytes.data + payload.bytes.size <= file.data + file.size);
  }
  scratch_close(&scratch);
}

static void damage(Arena *arena, irk_string original, uint64_t *seed) {
  char *const copy = arena_zeroed(arena, original.size + INPUT_PADDING, 1);
  for (size_t size = 0; size < original.size; size++) {
    unwrap_within_bounds((Str){copy, size});
    copy[size] = original.data[size];
  }
  for (size_t at = 0; at < original.size; at++) {
    copy[at] = (char)next_random(seed);
    unwrap_within_bounds((Str){copy, original.size});
    copy[at] = original.data[at];
  }
}

GUARDED_TEST(damage_stays_within_the_file) {
  glob_t files;
  assert_int_equal(glob("cases/containers/*.*.*", 0, NULL, &files), 0);
  uint64_t seed = 1;
  for (size_t i = 0; i < files.gl_pathc; i++) {
    irk_input *input = NULL;
    assert_int_equal(irk_input_open_file(files.gl_pathv[i], &input), IRK_OK);
    damage(arena, irk_input_bytes(input), &seed);
    irk_input_close(input);
  }
  globfree(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(damage_stays_within_the_file)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
