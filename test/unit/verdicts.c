// Every release's verdict on hundreds of tiny modules, against what its llvm-as said, and the rule of each
// refusal. scripts/record-verdicts describes the tables in test/verdicts, and fills them in.
#include "client.h"

#include <stdio.h>

enum { LONGEST_LINE = 1024, LONGEST_RULE = 32, FIRST_OF_MOST_TABLES = 14 };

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

static void copy_first_rule(irk_module *module, char *rule) {
  const irk_diagnostic *found = NULL;
  for (uint32_t i = 0; (found = irk_module_diagnostic(module, i)) && found->severity != IRK_ERROR;)
    i++;
  assert_non_null(found);
  assert_in_range(snprintf(rule, LONGEST_RULE, "%s", found->rule), 1, LONGEST_RULE - 1);
}

// `rule` is set for a refusal.
static char verdict_of(const char *text, uint32_t release, char *rule) {
  irk_options options = irk_default_options();
  options.verdict_release = release;
  const Opened opened = open_bytes(text, strlen(text), &options);
  assert_non_null(opened.module);
  const irk_status status = irk_module_verify(opened.module);
  assert_in_range(status, IRK_OK, IRK_INVALID);
  if (status == IRK_INVALID)
    copy_first_rule(opened.module, rule);
  close_opened(opened);
  return status == IRK_OK ? '.' : 'X';
}

static bool agrees_with_row(const char *frame, const char *row) {
  const uint32_t release_count = (uint32_t)strcspn(row, " ");
  const uint32_t first = irk_newest_release() + 1 - release_count;
  assert_true(first == irk_oldest_release() || first == FIRST_OF_MOST_TABLES);
  const char *const rules_end = strchr(row + release_count + 1, ' ');
  assert_non_null(rules_end);
  char text[2 * LONGEST_LINE];
  fill_frame(text, sizeof text, frame, rules_end + 1);

  char ours[LONGEST_LINE] = "";
  char last_rule[LONGEST_RULE] = "";
  size_t size = release_count;
  for (uint32_t i = 0; i < release_count; i++) {
    char rule[LONGEST_RULE] = "";
    const char mark = verdict_of(text, first + i, rule);
    ours[i] = row[i] == '?' ? row[i] : mark;
    if (ours[i] == 'X' && strcmp(rule, last_rule) != 0) {
      size += (size_t)snprintf(ours + size, sizeof ours - size, "%c%s", *last_rule ? ',' : ' ', rule);
      memcpy(last_rule, rule, sizeof rule);
    }
  }
  snprintf(ours + size, sizeof ours - size, "%s ", *last_rule ? "" : " -");
  const bool agrees = !strncmp(ours, row, strlen(ours));
  if (!agrees)
    print_error("irkit says %sfor: %s\n", ours, row);
  return agrees;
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
    misses += !agrees_with_row(frame, row);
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
      TABLE("attachments"), TABLE("debug-code"),   TABLE("metadata"),
      TABLE("llvm-23"),     TABLE("before-14")};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
