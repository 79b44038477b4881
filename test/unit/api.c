// The public API, as a caller sees it.
#include "client.h"

#include <errno.h>
#include <stdio.h>

static const char sample[] = "@limit = internal constant i32 7, !note !0\n"
                             "declare void @log(i32)\n"
                             "define i32 @clamp(i32 %n) {\n"
                             "entry:\n"
                             "  %top = load i32, ptr @limit, align 4, !note !0\n"
                             "  call void @log(i32 %n) [ \"tag\"(i32 1) ]\n"
                             "  br label %done\n"
                             "done:\n"
                             "  ret i32 %top\n"
                             "}\n"
                             "!0 = !{!\"why\", i32 3}\n";

static const char undominated[] = "define i8 @f() {\n"
                                  "  %a = add i8 %b, 1\n"
                                  "  %b = add i8 1, 1\n"
                                  "  ret i8 %a\n"
                                  "}\n";

static Opened open_text(const char *text, const irk_options *options) {
  return open_bytes(text, strlen(text), options);
}

static Opened open_as_bitcode(const char *text) {
  const Opened source = open_text(text, NULL);
  Bytes bitcode = {0};
  assert_int_equal(irk_module_write(source.module, IRK_BITCODE, 0, append_bytes, &bitcode), IRK_OK);
  const Opened opened = open_bytes(bitcode.data, bitcode.size, NULL);
  free(bitcode.data);
  close_opened(source);
  assert_int_equal(opened.status, IRK_OK);
  return opened;
}

static void assert_text(irk_string text, const char *expected) {
  assert_int_equal(text.size, strlen(expected));
  assert_memory_equal(text.data, expected, text.size);
}

static void check_note(irk_module *module, irk_value carrier) {
  irk_string kind;
  assert_int_equal(irk_attachment_count(module, carrier), 1);
  const irk_value node = irk_attachment(module, carrier, 0, &kind);
  assert_text(kind, "note");
  assert_int_equal(irk_kind(module, node), IRK_METADATA_NODE);
  assert_int_equal(irk_operand_count(module, node), 2);
  assert_text(irk_name(module, irk_operand(module, node, 0)), "why");
  assert_int_equal(irk_kind(module, irk_operand(module, node, 1)), IRK_METADATA_VALUE);
  assert_string_equal(irk_text(module, irk_operand(module, irk_operand(module, node, 1), 0)), "3");
}

static void check_sample(irk_module *module) {
  const irk_value limit = irk_global_named(module, "limit");
  const irk_value clamp = irk_global_named(module, "@clamp");
  assert_int_equal(irk_materialize(module, clamp), IRK_OK);
  assert_int_equal(irk_global_count(module), 3);
  assert_int_equal(irk_kind(module, limit), IRK_VARIABLE);
  assert_string_equal(irk_linkage(module, limit), "internal");
  assert_string_equal(irk_text(module, irk_operand(module, limit, 0)), "7");
  assert_false(irk_is_definition(module, irk_global_named(module, "log")));
  check_note(module, limit);

  assert_int_equal(irk_block_count(module, clamp), 2);
  const irk_value entry = irk_block(module, clamp, 0);
  assert_text(irk_name(module, entry), "entry");
  assert_int_equal(irk_instruction_count(module, entry), 3);
  const irk_value load = irk_instruction(module, entry, 0);
  assert_string_equal(irk_opcode(module, load), "load");
  assert_string_equal(irk_type_text(module, load), "i32");
  assert_true(irk_operand(module, load, 0).opaque == limit.opaque);
  check_note(module, load);

  const irk_value call = irk_instruction(module, entry, 1);
  assert_int_equal(irk_operand_count(module, call), 4);
  assert_int_equal(irk_kind(module, irk_operand(module, call, 1)), IRK_ARGUMENT);
  assert_int_equal(irk_kind(module, irk_operand(module, call, 2)), IRK_BUNDLE);
  const irk_value ret = irk_instruction(module, irk_operand(module, irk_instruction(module, entry, 2), 0), 0);
  assert_string_equal(irk_text(module, ret), "ret i32 %top");
  assert_true(irk_operand(module, ret, 0).opaque == load.opaque);
}

static void walks_text(void **state) {
  (void)state;
  const Opened opened = open_text(sample, NULL);
  check_sample(opened.module);
  close_opened(opened);
}

static void decodes_a_body_when_asked(void **state) {
  (void)state;
  const Opened opened = open_as_bitcode(sample);
  const irk_value clamp = irk_global_named(opened.module, "clamp");
  assert_true(irk_is_definition(opened.module, clamp));
  assert_int_equal(irk_block_count(opened.module, clamp), 0);
  check_sample(opened.module);
  close_opened(opened);
}

static void places_a_diagnostic_in_text(void **state) {
  (void)state;
  const Opened opened = open_text(undominated, NULL);
  assert_int_equal(opened.status, IRK_OK);
  assert_int_equal(irk_module_verify(opened.module), IRK_INVALID);
  assert_int_equal(irk_module_diagnostic_count(opened.module), 1);
  const irk_diagnostic *const error = irk_module_diagnostic(opened.module, 0);
  assert_int_equal(error->severity, IRK_ERROR);
  assert_string_equal(error->rule, "dominance");
  assert_int_equal(error->line, 2);
  assert_string_equal(error->excerpt, "  %a = add i8 %b, 1");
  assert_int_equal(error->note->line, 3);
  assert_null(irk_module_diagnostic(opened.module, 1));
  assert_int_equal(irk_module_write(opened.module, IRK_TEXT, 0, append_bytes, NULL), IRK_INVALID);
  close_opened(opened);
}

static void places_a_diagnostic_in_bitcode(void **state) {
  (void)state;
  const Opened opened = open_as_bitcode(undominated);
  assert_int_equal(irk_module_verify(opened.module), IRK_INVALID);
  const irk_diagnostic *const error = irk_module_diagnostic(opened.module, 0);
  assert_int_equal(error->line, 0);
  assert_true(error->offset > 0);
  assert_string_equal(error->function, "@f");
  assert_string_equal(error->block, "%0");
  assert_string_equal(error->excerpt, "  %a = add i8 %b, 1");
  close_opened(opened);
}

static bool refuse_bytes(void *context, const void *data, size_t size) {
  (void)context, (void)data, (void)size;
  return false;
}

static void survives_a_failed_write(void **state) {
  (void)state;
  const Opened opened = open_text(sample, NULL);
  assert_int_equal(irk_module_write(opened.module, IRK_TEXT, 0, refuse_bytes, NULL), IRK_IO_ERROR);
  assert_int_equal(irk_module_write(opened.module, IRK_BITCODE, 0, refuse_bytes, NULL), IRK_IO_ERROR);
  Bytes text = {0};
  assert_int_equal(irk_module_write(opened.module, IRK_TEXT, 0, append_bytes, &text), IRK_OK);
  assert_non_null(strstr(text.data, "ret i32 %top"));
  free(text.data);
  close_opened(opened);
}

static void refuses_misuse(void **state) {
  (void)state;
  irk_input *input = NULL;
  assert_int_equal(irk_input_open_file("no/such/file", &input), IRK_IO_ERROR);
  assert_int_equal(errno, ENOENT);
  irk_options options = irk_default_options();
  options.target_release = irk_newest_release() + 1;
  const Opened opened = open_text(sample, &options);
  assert_int_equal(opened.status, IRK_MISUSE);
  irk_module *module = NULL;
  assert_int_equal(irk_module_open(opened.input, 1, NULL, &module), IRK_MISUSE);
  close_opened(opened);
}

static void ignores_fields_that_an_older_caller_lacks(void **state) {
  (void)state;
  irk_options options = irk_default_options();
  options.verdict_release = 14;
  Opened opened = open_text(sample, &options);
  assert_int_equal(opened.status, IRK_INVALID);
  close_opened(opened);
  options.size = offsetof(irk_options, verdict_release);
  opened = open_text(sample, &options);
  assert_int_equal(opened.status, IRK_OK);
  close_opened(opened);
}

// Each type holds the one before twice, and the first has a long name.
static void goes_on_after_text_past_the_limit(void **state) {
  (void)state;
  enum { NAME_SIZE = 4000, LEVELS = 16 };
  char text[4 * NAME_SIZE];
  int size = sprintf(text, "%%n%0*d = type opaque\n%%t0 = type %%n%0*d*\n", NAME_SIZE, 0, NAME_SIZE, 0);
  for (int i = 0; i < LEVELS; i++)
    size += sprintf(text + size, "%%t%d = type void (%%t%d, %%t%d)*\n", i + 1, i, i);
  sprintf(text + size, "@huge = external global %%t%d\n", LEVELS);
  const Opened opened = open_text(text, NULL);
  assert_int_equal(opened.status, IRK_OK);
  assert_null(irk_type_text(opened.module, irk_global(opened.module, 0)));
  assert_string_equal(irk_text(opened.module, irk_global(opened.module, 0)), "@huge");
  close_opened(opened);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(walks_text),
      cmocka_unit_test(decodes_a_body_when_asked),
      cmocka_unit_test(places_a_diagnostic_in_text),
      cmocka_unit_test(places_a_diagnostic_in_bitcode),
      cmocka_unit_test(survives_a_failed_write),
      cmocka_unit_test(goes_on_after_text_past_the_limit),
      cmocka_unit_test(refuses_misuse),
      cmocka_unit_test(ignores_fields_that_an_older_caller_lacks),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
