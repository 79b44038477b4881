// Text to bitcode to text is a fixed point: for the modules of the tool tests, and for seeded mutants of
// them.
#include "client.h"

#include "../fuzz/mutate.h"
#include "samples.h"

#include <stdio.h>

enum { MUTANTS = 40, LEAST_VALID = 500 };

// Empty if the text is invalid, or the target cannot express it.
static Bytes through_bitcode(Str text, const irk_options *options) {
  const Bytes bitcode = translate(text.data, text.size, options, IRK_BITCODE);
  const Bytes result = bitcode.size ? translate(bitcode.data, bitcode.size, options, IRK_TEXT) : (Bytes){0};
  assert_true(result.size || !bitcode.size);
  free(bitcode.data);
  return result;
}

// LLVM's parser shuffles the long lists of a summary, so of that only the size can be compared.
static Bytes without_summary(Bytes text) {
  const char *const summary = strstr(text.data, "\n^");
  return summary ? (Bytes){text.data, (size_t)(summary - text.data)} : text;
}

static void assert_same_text(Bytes a, Bytes b) {
  assert_true(a.size && b.size);
  const bool same = a.size == b.size && same_bytes(without_summary(a), without_summary(b));
  if (!same)
    (void)fprintf(stderr, "this text:\n%s\nbecomes:\n%s\n", a.data, b.data);
  assert_true(same);
}

static bool contains(Str text, const char *part) {
  for (; text.size; text = str_after(text, 1)) {
    if (str_starts_with(text, str_of(part)))
      return true;
  }
  return false;
}

// As it loads bitcode, LLVM completes the data layout and gives intrinsics their attributes, which renumbers
// the groups of attributes. So do we. And bitcode has no place for some parts of a summary.
static bool may_change(Str line) {
  return !line.size || str_starts_with(line, STR("target datalayout")) || line.data[0] == '^' ||
         str_starts_with(line, STR("; Function Attrs:")) || str_starts_with(line, STR("attributes #")) ||
         (str_starts_with(line, STR("declare ")) && contains(line, " @llvm."));
}

// What `#N` at the start of `rest` stands for; empty if it is no group of the text.
static Str group_at(Bytes text, Str rest, size_t size) {
  char head[32];
  snprintf(head, sizeof head, "\nattributes %.*s = ", (int)size, rest.data);
  const char *const group = strstr(text.data, head);
  return group ? (Str){group + strlen(head), strcspn(group + strlen(head), "\n")} : STR("");
}

static void append_with_groups(Bytes *result, Bytes text, Str line) {
  while (line.size) {
    const size_t size =
        line.data[0] == '#' ? 1 + strspn(line.data + 1, "0123456789") : strcspn(line.data, "#\n");
    const Str group = line.data[0] == '#' ? group_at(text, line, size) : STR("");
    assert_true(append_bytes(result, group.size ? group.data : line.data, group.size ? group.size : size));
    line = str_after(line, size);
  }
  assert_true(append_bytes(result, "\n", 1));
}

// The lines that bitcode must keep, with each group of attributes written out. Free them.
static Bytes lasting_lines(Bytes text) {
  Bytes result = {0};
  for (Str rest = {text.data, text.size}; rest.size;) {
    const Str line = str_split(&rest, '\n');
    if (!may_change(line))
      append_with_groups(&result, text, line);
  }
  return result;
}

static void assert_same_lasting_lines(Bytes direct, Bytes loaded) {
  const Bytes before = lasting_lines(direct);
  const Bytes after = lasting_lines(loaded);
  assert_same_text(before, after);
  free(before.data);
  free(after.data);
}

// Returns whether the text is valid.
static bool check_round_trip(Str text, uint32_t release) {
  irk_options options = irk_default_options();
  options.target_release = release;
  const Bytes once = through_bitcode(text, &options);
  if (once.size) {
    const Bytes twice = through_bitcode((Str){once.data, once.size}, &options);
    const Bytes thrice = through_bitcode((Str){twice.data, twice.size}, &options);
    const Bytes direct = translate(text.data, text.size, &options, IRK_TEXT);
    // Custom attachments are ordered by first mention, and the first trip may move globals past each other.
    assert_same_text(twice, thrice);
    assert_true(direct.size);
    assert_same_lasting_lines(direct, once);
    free(direct.data);
    free(thrice.data);
    free(twice.data);
  }
  free(once.data);
  return once.size;
}

static uint32_t check_with_mutants(Arena *arena, Str text) {
  const uint32_t release_count = irk_newest_release() - irk_oldest_release() + 1;
  uint32_t valid = 0;
  for (uint32_t i = 0; i < release_count; i++)
    valid += check_round_trip(text, irk_oldest_release() + i);
  uint64_t seed = 1;
  for (uint32_t i = 0; valid && i < MUTANTS; i++)
    valid += check_round_trip(mutant_of(arena, mutate_text, text, text, next_random(&seed)),
                              irk_oldest_release() + i % release_count);
  return valid;
}

GUARDED_TEST(text_survives_bitcode) {
  assert_true(sum_over_samples(arena, "cases/*/*.ll", check_with_mutants) >= LEAST_VALID);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(text_survives_bitcode)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
