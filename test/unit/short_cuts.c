// The parser has short cuts for text that is spaced as LLVM prints it. With tabs for spaces it takes none,
// and must come to the same module and the same diagnostics.
#include "client.h"

#include "../fuzz/mutate.h"
#include "samples.h"

// Every offset stays as it is, and so do strings, comments, and the `define ` at which the parser picks up
// after an error.
static Str with_tabs(Arena *arena, Str text) {
  char *const copy = arena_copy(arena, text.data, text.size);
  char closer = 0;
  for (size_t i = 0; i < text.size; i++) {
    if (closer)
      closer = (char)(copy[i] == closer ? 0 : closer);
    else if (copy[i] == '"' || copy[i] == ';')
      closer = copy[i] == '"' ? '"' : '\n';
    else if (copy[i] == ' ' && !str_ends_with((Str){copy, i}, STR("define")))
      copy[i] = '\t';
  }
  return (Str){copy, text.size};
}

// The printed module, or else where and what its faults are. Free it.
static Bytes outcome_of(Str text, bool *is_valid) {
  const Opened opened = open_bytes(text.data, text.size, NULL);
  Bytes outcome = {0};
  *is_valid = opened.status == IRK_OK && irk_module_verify(opened.module) == IRK_OK &&
              irk_module_write(opened.module, IRK_TEXT, 0, append_bytes, &outcome) == IRK_OK;
  for (uint32_t i = 0; i < irk_module_diagnostic_count(opened.module); i++) {
    const irk_diagnostic *const diagnostic = irk_module_diagnostic(opened.module, i);
    char line[128];
    const int size =
        snprintf(line, sizeof line, "%lld %s\n", (long long)diagnostic->offset, diagnostic->rule);
    assert_true(append_bytes(&outcome, line, (size_t)size));
  }
  close_opened(opened);
  return outcome;
}

// Returns whether the text is valid.
static bool compare_spacings(Arena *arena, Str text) {
  bool is_valid = false;
  const Bytes quick = outcome_of(text, &is_valid);
  const Bytes slow = outcome_of(with_tabs(arena, text), &is_valid);
  if (!same_bytes(quick, slow))
    (void)fprintf(stderr, "this text:\n%.*s\ngives:\n%s\nand with tabs:\n%s", (int)text.size, text.data,
                  quick.data, slow.data);
  assert_true(same_bytes(quick, slow));
  free(quick.data);
  free(slow.data);
  return is_valid;
}

static uint32_t compare_as_printed(Arena *arena, Str sample) {
  const Bytes printed = translate(sample.data, sample.size, NULL, IRK_TEXT);
  const bool is_valid = printed.size && compare_spacings(arena, (Str){printed.data, printed.size});
  free(printed.data);
  return is_valid;
}

GUARDED_TEST(printed_modules_do_not_depend_on_spacing) {
  assert_true(sum_over_samples(arena, "cases/*/*.ll", compare_as_printed) >= 100);
}

static uint32_t count_quotes(Str text) {
  uint32_t count = 0;
  for (size_t i = 0; i < text.size; i++)
    count += text.data[i] == '"';
  return count;
}

// After a stray quote, with_tabs cannot know what the parser takes for a string.
GUARDED_TEST(nor_do_mutants_of_the_usual_statements) {
  enum { MUTANTS = 6000 };
  const Str text = read_sample(arena, "cases/text/usual.ll");
  uint64_t seed = 1;
  uint32_t valid = 0;
  for (uint32_t i = 0; i < MUTANTS; i++) {
    const Str mutant = mutant_of(arena, mutate_text, text, text, next_random(&seed));
    valid += count_quotes(mutant) == count_quotes(text) && compare_spacings(arena, mutant);
  }
  assert_in_range(valid, MUTANTS / 50, MUTANTS / 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(printed_modules_do_not_depend_on_spacing),
                                     cmocka_unit_test(nor_do_mutants_of_the_usual_statements)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
