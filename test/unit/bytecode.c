// Damaged bytecode always gets a clean answer, and what is still accepted can be written and read back.
#include "unit.h"

#include "bytecode/bzip2.h"
#include "irkit/irkit.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

enum { LARGEST_SAMPLE = 1 << 14, MOST_CUTS = 64, DEFAULT_MUTATIONS = 60 };

typedef struct Sample {
  const char *path;
  char bytes[LARGEST_SAMPLE];
  size_t size;
} Sample;

typedef struct Opened {
  irk_input *input;
  irk_module *module;
  irk_status status;
} Opened;

typedef struct Output {
  char *data;
  size_t size;
} Output;

static void load(const char *path, Sample *sample) {
  FILE *const file = fopen(path, "rb");
  assert_non_null(file);
  sample->path = path;
  sample->size = fread(sample->bytes, 1, sizeof sample->bytes, file);
  assert_int_equal(fclose(file), 0);
  assert_in_range(sample->size, 1, sizeof sample->bytes - 1);
}

static void for_each_sample(void (*check)(const Sample *)) {
  glob_t paths;
  assert_int_equal(glob("cases/bytecode/*.bc", 0, NULL, &paths), 0);
  for (size_t i = 0; i < paths.gl_pathc; i++) {
    Sample sample;
    load(paths.gl_pathv[i], &sample);
    check(&sample);
  }
  globfree(&paths);
}

static Opened open_and_verify(const char *bytes, size_t size, uint32_t target) {
  Opened opened = {0};
  irk_options options = irk_default_options();
  options.target_release = target;
  assert_int_equal(irk_input_open_memory(bytes, size, "sample", &opened.input), IRK_OK);
  opened.status = irk_module_open(opened.input, 0, &options, &opened.module);
  if (opened.status == IRK_OK)
    opened.status = irk_module_verify(opened.module);
  assert_in_range(opened.status, IRK_OK, IRK_INVALID);
  return opened;
}

static void close_opened(Opened opened) {
  irk_module_close(opened.module);
  irk_input_close(opened.input);
}

static bool append(void *context, const void *data, size_t size) {
  Output *const output = context;
  char *const grown = realloc(output->data, output->size + size + 1);
  if (!grown)
    return false;
  copy_bytes(grown + output->size, data, size);
  *output = (Output){grown, output->size + size};
  return true;
}

static void check_cuts(const Sample *sample) {
  const size_t step = sample->size / MOST_CUTS + 1;
  for (size_t size = strlen("llvm"); size < sample->size; size += step) {
    const Opened opened = open_and_verify(sample->bytes, size, 0);
    assert_int_equal(opened.status, IRK_INVALID);
    const irk_diagnostic *const error = irk_module_diagnostic(opened.module, 0);
    assert_string_equal(error->rule, "bytecode");
    assert_in_range(error->offset, 0, size);
    close_opened(opened);
  }
}

// An invalid module is written too, as ir-dis would.
static void check_writing(const Sample *mutant, uint32_t round) {
  const uint32_t target = round % 3 ? 0 : irk_newest_release();
  const Opened opened = open_and_verify(mutant->bytes, mutant->size, target);
  Output output = {0};
  const bool as_bitcode = opened.status == IRK_OK && round % 2;
  const irk_status written =
      irk_module_write(opened.module, as_bitcode ? IRK_BITCODE : IRK_TEXT, 0, append, &output);
  assert_in_range(written, IRK_OK, IRK_INVALID);
  if (opened.status == IRK_OK && written == IRK_OK) {
    const Opened again = open_and_verify(output.data, output.size, 0);
    if (again.status != IRK_OK)
      fail_msg("%s, round %u: %s", mutant->path, round, irk_module_diagnostic(again.module, 0)->message);
    close_opened(again);
  } else {
    assert_int_not_equal(irk_module_diagnostic_count(opened.module), 0);
  }
  free(output.data);
  close_opened(opened);
}

// IRKIT_MUTATIONS asks for a longer run.
static void check_mutations(const Sample *sample) {
  const char *const asked = getenv("IRKIT_MUTATIONS");
  const uint64_t rounds = asked ? strtoull(asked, NULL, 10) : DEFAULT_MUTATIONS;
  uint64_t seed = sample->size;
  for (uint32_t round = 0; round < rounds; round++) {
    Sample mutant = *sample;
    const size_t place = strlen("llvm") + next_random(&seed) % (mutant.size - strlen("llvm"));
    const uint64_t noise = next_random(&seed);
    mutant.bytes[place] = (char)((uint8_t)mutant.bytes[place] ^ (round % 4 ? 1U << noise % 8 : noise));
    check_writing(&mutant, round);
  }
}

static void every_cut_is_an_error_with_an_offset(void **state) {
  (void)state;
  for_each_sample(check_cuts);
}

static void mutants_are_refused_or_survive_writing(void **state) {
  (void)state;
  for_each_sample(check_mutations);
}

GUARDED_TEST(bzip2_stops_at_its_limit) {
  Sample sample;
  load("cases/bytecode/1.9-bzip2-two-blocks.bc", &sample);
  const Str stream = str_after((Str){sample.bytes, sample.size}, strlen("llvc2"));
  Buffer whole = {.arena = arena};
  assert_null(bzip2_expand(stream, SIZE_MAX, &whole).fault);
  assert_int_equal(whole.size, 8 + load_le(whole.data + 4, 4));

  assert_null(bzip2_expand(stream, whole.size, &(Buffer){.arena = arena}).fault);
  Buffer part = {.arena = arena};
  assert_true(bzip2_expand(stream, whole.size - 1, &part).over_limit);
  assert_true(part.size < whole.size);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_cut_is_an_error_with_an_offset),
      cmocka_unit_test(mutants_are_refused_or_survive_writing),
      cmocka_unit_test(bzip2_stops_at_its_limit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
