// Output and diagnostics are the same for any number of threads, and callers' threads do not disturb each
// other.
#include "client.h"

#include <pthread.h>
#include <stdio.h>

// Enough for text and bitcode to be worth several threads, and for the nodes to be parsed ahead in chunks.
enum { FUNCTIONS = 1500, NOTE_LENGTH = 400 };

typedef struct Caller {
  Bytes text;
  uint32_t threads;
  uint32_t target;
  uint32_t flags;
  Bytes bitcode, printed, reprinted;
} Caller;

// Each function brings types, constants, attributes and metadata of its own, for the threads to race over.
static Bytes generate(const char *operand) {
  Bytes text = {0};
  FILE *const out = open_memstream(&text.data, &text.size);
  assert_non_null(out);
  for (uint32_t i = 0; i < FUNCTIONS; i++) {
    fprintf(out, "define i64 @f%u(ptr %%p, i64 %%n) {\n", i);
    fprintf(out, "  %%slot = alloca [%u x i8]\n", i * 7 % FUNCTIONS);
    fprintf(out, "  %%first = add i64 %s, %u, !note !%u\n", operand, i * 31, i);
    fprintf(out, "  %%second = call i64 @f%u(ptr dereferenceable(%u) %%slot, i64 %%first) \"key\"=\"%u\"\n",
            i / 2, i + 1, i % 50);
    // Conversion can rewrite the first on any thread, and must put off a body with the second.
    fprintf(out, "  %%order = call i8 @llvm.ucmp.i8.i64(i64 %%first, i64 %u)\n", i);
    if (i % 9 == 0)
      fprintf(out, "  %%scaled = call double @llvm.ldexp.f64.i32(double 1.0, i32 %u)\n", i);
    fprintf(out, "  ret i64 %%second\n}\n");
  }
  for (uint32_t i = 0; i < FUNCTIONS; i++)
    fprintf(out, "!%u = !{!\"%*u\", ptr @f%u, !{i32 %u}, !%u}\n", i, NOTE_LENGTH, i, i / 3, i % 70, i / 2);
  fclose(out);
  return text;
}

static void *assemble_and_print(void *context) {
  Caller *const caller = context;
  irk_options options = irk_default_options();
  options.threads = caller->threads;
  options.flags |= caller->flags;
  options.target_release = caller->target;
  caller->bitcode = translate(caller->text.data, caller->text.size, &options, IRK_BITCODE);
  caller->printed = translate(caller->bitcode.data, caller->bitcode.size, &options, IRK_TEXT);
  caller->reprinted = translate(caller->text.data, caller->text.size, &options, IRK_TEXT);
  return NULL;
}

static void compare_callers(uint32_t target, uint32_t flags) {
  const Bytes text = generate("%n");
  Caller alone = {.text = text, .threads = 1, .target = target};
  Caller crowd = {.text = text, .threads = 4, .target = target, .flags = flags};
  pthread_t other;
  assert_int_equal(pthread_create(&other, NULL, assemble_and_print, &crowd), 0);
  assemble_and_print(&alone);
  pthread_join(other, NULL);
  assert_true(same_bytes(alone.bitcode, crowd.bitcode));
  assert_true(same_bytes(alone.printed, crowd.printed));
  assert_true(same_bytes(alone.reprinted, crowd.reprinted));
  const Bytes all[] = {text,          alone.bitcode, alone.printed,  alone.reprinted,
                       crowd.bitcode, crowd.printed, crowd.reprinted};
  for (size_t i = 0; i < COUNT_OF(all); i++)
    free(all[i].data);
}

static void output_is_the_same(void **state) {
  (void)state;
  compare_callers(0, 0);
}

static void converted_output_is_the_same(void **state) {
  (void)state;
  compare_callers(14, IRK_KEEP_THREADS);
}

static void the_last_use_writes_the_same(void **state) {
  (void)state;
  const Bytes text = generate("%n");
  irk_options options = irk_default_options();
  options.threads = 4;
  const Opened opened = open_bytes(text.data, text.size, &options);
  Bytes kept = {0};
  Bytes last = {0};
  assert_int_equal(irk_module_write(opened.module, IRK_BITCODE, 0, append_bytes, &kept), IRK_OK);
  assert_int_equal(irk_module_write(opened.module, IRK_BITCODE, IRK_WRITE_LAST_USE, append_bytes, &last),
                   IRK_OK);
  assert_true(same_bytes(kept, last));
  assert_int_equal(irk_module_write(opened.module, IRK_BITCODE, 0, append_bytes, &last), IRK_INVALID);
  assert_int_equal(irk_module_verify(opened.module), IRK_INVALID);
  assert_int_equal(kept.size, last.size);
  close_opened(opened);
  free(text.data);
  free(kept.data);
  free(last.data);
}

static Bytes list_errors(Bytes text, uint32_t threads) {
  irk_options options = irk_default_options();
  options.threads = threads;
  const Opened opened = open_bytes(text.data, text.size, &options);
  assert_int_equal(irk_module_verify(opened.module), IRK_INVALID);
  assert_int_equal(irk_module_diagnostic_count(opened.module), FUNCTIONS);
  Bytes list = {0};
  for (uint32_t i = 0; i < FUNCTIONS; i++) {
    const irk_diagnostic *const error = irk_module_diagnostic(opened.module, i);
    append_bytes(&list, &error->offset, sizeof error->offset);
    append_bytes(&list, error->message, strlen(error->message));
  }
  close_opened(opened);
  return list;
}

static void diagnostics_are_the_same(void **state) {
  (void)state;
  const Bytes text = generate("%second");
  const Bytes alone = list_errors(text, 1);
  const Bytes crowd = list_errors(text, 4);
  assert_true(same_bytes(alone, crowd));
  free(text.data);
  free(alone.data);
  free(crowd.data);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(output_is_the_same),
      cmocka_unit_test(converted_output_is_the_same),
      cmocka_unit_test(the_last_use_writes_the_same),
      cmocka_unit_test(diagnostics_are_the_same),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
