// Every release's verdict on hundreds of tiny modules, against what its llvm-as said.
// scripts/record-verdicts describes the tables in test/verdicts, and fills them in.
#include "unit.h"

#include <irkit/irkit.h>
#include <stdio.h>

enum { LONGEST_LINE = 1024 };

static bool read_line(FILE *file, char *line) {
  if (!fgets(line, LONGEST_LINE, file))
    return false;
  assert_non_null(strchr(line, '\n'));
  *strchr(line, '\n') = '\0';
  return true;
}

static void fill_frame(char *text, size_t size, const char *frame, const char *part) {
  const char *const gap = strchr(frame, '$');
  assert_non_null(gap);
  assert_in_range(snprintf(text, size, "%.*s%s%s\n", (int)(gap - frame), frame, part, gap + 1), 1, size - 1);
  for (char *bar = strchr(text, '|'); bar; bar = strchr(bar, '|'))
    *bar = '\n';
}

static char verdict_of(const char *text, uint32_t release) {
  irk_options options = irk_default_options();
  options.verdict_release = release;
  irk_input *input = NULL;
  irk_module *module = NULL;
  assert_int_equal(irk_input_open_memory(text, strlen(text), "case", &input), IRK_OK);
  irk_status status = irk_module_open(input, 0, &options, &module);
  if (status == IRK_OK)
    status = irk_module_verify(module);
  irk_module_close(module);
  irk_input_close(input);
  assert_in_range(status, IRK_OK, IRK_INVALID);
  return status == IRK_OK ? '.' : 'X';
}

static uint32_t count_misses(const char *frame, const char *row) {
  const uint32_t release_count = irk_newest_release() - irk_oldest_release() + 1;
  assert_ptr_equal(strchr(row, ' '), row + release_count);
  char text[2 * LONGEST_LINE];
  fill_frame(text, sizeof text, frame, row + release_count + 1);
  uint32_t misses = 0;
  for (uint32_t i = 0; i < release_count; i++) {
    if (verdict_of(text, irk_oldest_release() + i) != row[i] && row[i] != '?') {
      print_error("LLVM %u differs on: %s\n", irk_oldest_release() + i, row);
      misses++;
    }
  }
  return misses;
}

static void agrees_with_llvm(void **path) {
  FILE *const file = fopen(*path, "r");
  assert_non_null(file);
  char frame[LONGEST_LINE];
  char row[LONGEST_LINE];
  uint32_t rows = 0;
  uint32_t misses = 0;
  assert_true(read_line(file, frame));
  for (; read_line(file, row); rows++)
    misses += count_misses(frame, row);
  assert_int_equal(fclose(file), 0);
  assert_true(rows > 0);
  assert_int_equal(misses, 0);
}

#define TABLE(name)                                                                                          \
  {                                                                                                          \
    name, agrees_with_llvm, NULL, NULL, (char[]) { "verdicts/" name ".txt" }                                 \
  }

int main(void) {
  const struct CMUnitTest tests[] = {
      TABLE("syntax"),      TABLE("layouts"),      TABLE("function-attributes"),
      TABLE("parameters"),  TABLE("instructions"), TABLE("modules"),
      TABLE("attachments"), TABLE("debug-code"),   TABLE("metadata")};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
