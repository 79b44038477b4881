// A program written against the header of irkit 0.1.0. It uses every public name, and is both C and C++.
#include <irkit/irkit.h> // which brings <string.h> with it

#include <setjmp.h>
#include <stdarg.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif
#include <cmocka.h>
#ifdef __cplusplus
}
#endif

static const char sample[] = "target triple = \"x86_64-unknown-linux-gnu\"\n"
                             "@count = internal global i32 7\n"
                             "@other = alias i32, ptr @count\n"
                             "@picked = ifunc void (), ptr @pick\n"
                             "define ptr @pick() { ret ptr null }\n"
                             "define i32 @first({ i32 } %pair) {\n"
                             "entry:\n"
                             "  %n = extractvalue { i32 } %pair, 0, !note !{!\"word\", i32 1}\n"
                             "  call void @picked() [ \"tag\"(i32 %n) ]\n"
                             "  ret i32 %n\n"
                             "}\n";

static const char undominated[] = "define i8 @f(i1 %c) {\n"
                                  "  br i1 %c, label %arm, label %join\n"
                                  "arm:\n"
                                  "  %t = add i8 1, 2\n"
                                  "  br label %join\n"
                                  "join:\n"
                                  "  ret i8 %t\n"
                                  "}\n";

// These switches have no default, so a new member of an enum is an error in them.

static const char *status_name(irk_status status) {
  switch (status) {
  case IRK_OK: return "ok";
  case IRK_INVALID: return "invalid";
  case IRK_IO_ERROR: return "i/o error";
  case IRK_NO_MEMORY: return "no memory";
  case IRK_MISUSE: return "misuse";
  }
  return "?";
}

static const char *format_name(irk_format format) {
  switch (format) {
  case IRK_TEXT: return "text";
  case IRK_BITCODE: return "bitcode";
  case IRK_BYTECODE: return "bytecode";
  }
  return "?";
}

static const char *severity_name(irk_severity severity) {
  switch (severity) {
  case IRK_ERROR: return "error";
  case IRK_WARNING: return "warning";
  case IRK_REMARK: return "remark";
  case IRK_NOTE: return "note";
  }
  return "?";
}

static const char *kind_name(irk_value_kind kind) {
  switch (kind) {
  case IRK_NO_VALUE: return "none";
  case IRK_FUNCTION: return "function";
  case IRK_VARIABLE: return "variable";
  case IRK_ALIAS: return "alias";
  case IRK_IFUNC: return "ifunc";
  case IRK_CONSTANT: return "constant";
  case IRK_ARGUMENT: return "argument";
  case IRK_BLOCK: return "block";
  case IRK_INSTRUCTION: return "instruction";
  case IRK_INDEX: return "index";
  case IRK_BUNDLE: return "bundle";
  case IRK_METADATA_NODE: return "node";
  case IRK_METADATA_STRING: return "string";
  case IRK_METADATA_VALUE: return "value";
  }
  return "?";
}

#define assert_status(status, name) assert_string_equal(status_name(status), name)
#define assert_kind(module, value, name) assert_string_equal(kind_name(irk_kind(module, value)), name)

static void assert_says(irk_string string, const char *text) {
  assert_int_equal(string.size, strlen(text));
  assert_memory_equal(string.data, text, string.size);
}

typedef struct Opened {
  irk_input *input;
  irk_module *module;
} Opened;

static Opened open_memory(const void *data, size_t size, const irk_options *options) {
  Opened opened = {NULL, NULL};
  assert_status(irk_input_open_memory(data, size, "memory", &opened.input), "ok");
  const irk_input *const input = opened.input;
  assert_status(irk_module_open(input, 0, options, &opened.module), "ok");
  return opened;
}

static void close_opened(Opened opened) {
  irk_module_close(opened.module);
  irk_input_close(opened.input);
}

// The bytes end in a NUL.
typedef struct Output {
  char data[1 << 14];
  size_t size;
} Output;

static bool append(void *context, const void *data, size_t size) {
  Output *const output = (Output *)context;
  if (size >= sizeof output->data - output->size)
    return false;
  memcpy(output->data + output->size, data, size);
  output->size += size;
  output->data[output->size] = '\0';
  return true;
}

static const Output *written(irk_module *module, irk_format format, uint32_t flags) {
  static Output output;
  irk_write_function *const function = append;
  output.size = 0;
  assert_status(irk_module_write(module, format, flags, function, &output), "ok");
  return &output;
}

static void facts(void **state) {
  (void)state;
  assert_non_null(strchr(irk_version(), '.'));
  assert_in_range(irk_oldest_release(), 1, 14);
  assert_true(irk_newest_release() >= 22);
  assert_true(irk_processor_count() >= 1);
}

static void inputs(void **state) {
  (void)state;
  irk_input *input = NULL;
  assert_status(irk_input_open_file("absent", &input), "i/o error");
  assert_null(input);
  assert_status(irk_input_open_file("written.tour.22.bc", &input), "ok");
  assert_memory_equal(irk_input_bytes(input).data, "BC", 2);
  irk_input_close(input);

  int ends[2];
  assert_int_equal(pipe(ends), 0);
  assert_int_equal(write(ends[1], sample, strlen(sample)), strlen(sample));
  assert_int_equal(close(ends[1]), 0);
  assert_status(irk_input_open_fd(ends[0], "pipe", &input), "ok");
  assert_int_equal(close(ends[0]), 0);
  const irk_input *const viewed = input;
  assert_says(irk_input_bytes(viewed), sample);
  assert_int_equal(irk_input_module_count(viewed), 1);
  assert_says(irk_input_member(viewed, 0), "");
  irk_module *module = NULL;
  assert_status(irk_module_open(viewed, 1, NULL, &module), "misuse");
  irk_module_close(NULL);
  irk_input_close(input);
  irk_input_close(NULL);
}

static void options_and_writing(void **state) {
  (void)state;
  irk_options options = irk_default_options();
  assert_int_equal(options.size, sizeof options);
  options.flags = IRK_DISCARD_VALUE_NAMES | IRK_WARNINGS_ARE_ERRORS | IRK_REMARKS | IRK_DROP_BAD_DEBUG_INFO |
                  IRK_KEEP_ALL_DEBUG_INFO;
  options.threads = 2;
  options.target_release = 14;
  options.data_layout = "e-p:32:32";
  const Opened opened = open_memory(sample, strlen(sample), &options);
  assert_status(irk_module_verify(opened.module), "ok");
  assert_status(irk_module_convert(opened.module), "ok");
  const char *const text = written(opened.module, IRK_TEXT, 0)->data;
  assert_non_null(strstr(text, "alias i32, i32* @count"));
  assert_non_null(strstr(text, "\"e-p:32:32"));
  assert_null(strstr(text, "%pair"));
  assert_non_null(strstr(written(opened.module, IRK_TEXT, IRK_WRITE_ANNOTATIONS)->data, "#uses="));
  assert_null(strstr(written(opened.module, IRK_TEXT, IRK_WRITE_NO_BODIES)->data, "extractvalue"));
  const size_t unhashed_size = written(opened.module, IRK_BITCODE, 0)->size;
  assert_true(written(opened.module, IRK_BITCODE, IRK_WRITE_MODULE_HASH)->size > unhashed_size);
  assert_status(irk_module_write(opened.module, IRK_BYTECODE, 0, append, NULL), "misuse");
  close_opened(opened);

  options = irk_default_options();
  options.flags = IRK_ACCEPT_EMPTY_INPUT;
  const Opened empty = open_memory("", 0, &options);
  assert_string_equal(severity_name(irk_module_diagnostic(empty.module, 0)->severity), "warning");
  close_opened(empty);
}

static void description(void **state) {
  (void)state;
  const Opened opened = open_memory(sample, strlen(sample), NULL);
  const irk_description *about = NULL;
  assert_status(irk_module_describe(opened.module, &about), "ok");
  assert_string_equal(about->container, "");
  assert_string_equal(format_name(about->format), "text");
  assert_string_equal(about->producer, "");
  assert_string_equal(about->triple, "x86_64-unknown-linux-gnu");
  assert_string_equal(about->data_layout, "");
  assert_true(about->opaque_pointers);
  assert_int_equal(about->release, 15);
  assert_int_equal(about->oldest_release, 15);
  assert_non_null(strstr(about->deciding_construct, "ptr"));
  const uint64_t counts[] = {about->definitions, about->declarations, about->variables,
                             about->aliases,     about->blocks,       about->instructions};
  const uint64_t expected[] = {2, 0, 1, 2, 2, 4};
  assert_memory_equal(counts, expected, sizeof expected);
  close_opened(opened);
}

static void diagnostics(void **state) {
  (void)state;
  irk_options options = irk_default_options();
  options.flags = IRK_FORGET_VERIFIED_BODIES;
  options.verdict_release = 22;
  options.error_limit = 1;
  const Opened opened = open_memory(undominated, strlen(undominated), &options);
  assert_status(irk_module_verify(opened.module), "invalid");
  const irk_module *const viewed = opened.module;
  assert_string_equal(irk_module_name(viewed), "memory");
  assert_int_equal(irk_module_diagnostic_count(viewed), 1);
  const irk_diagnostic *const found = irk_module_diagnostic(opened.module, 0);
  assert_string_equal(severity_name(found->severity), "error");
  assert_string_equal(found->rule, "dominance");
  assert_non_null(strstr(found->message, "%t"));
  assert_string_equal(found->file, "memory");
  assert_int_equal(found->offset, strstr(undominated, "ret i8") - undominated);
  assert_int_equal(found->line, 7);
  assert_int_equal(found->column, 3);
  assert_string_equal(found->function, "@f");
  assert_string_equal(found->block, "");
  assert_string_equal(found->excerpt, "  ret i8 %t");
  assert_int_equal(found->caret, 3);
  const struct irk_diagnostic *const note = found->note;
  assert_string_equal(severity_name(note->severity), "note");
  assert_int_equal(note->line, 4);
  assert_null(irk_module_diagnostic(opened.module, 1));
  close_opened(opened);
}

static void walk_body(irk_module *module, irk_value function) {
  const irk_module *const viewed = module;
  assert_int_equal(irk_block_count(viewed, function), 1);
  const irk_value block = irk_block(viewed, function, 0);
  assert_kind(viewed, block, "block");
  assert_int_equal(irk_instruction_count(viewed, block), 3);
  const irk_value extract = irk_instruction(viewed, block, 0);
  assert_kind(viewed, extract, "instruction");
  assert_string_equal(irk_opcode(viewed, extract), "extractvalue");
  assert_string_equal(irk_type_text(module, extract), "i32");
  assert_int_equal(irk_operand_count(viewed, extract), 2);
  assert_kind(viewed, irk_operand(viewed, extract, 0), "argument");
  assert_kind(viewed, irk_operand(viewed, extract, 1), "index");
  assert_kind(viewed, irk_operand(viewed, extract, 2), "none");
  const irk_value call = irk_instruction(viewed, block, 1);
  assert_kind(viewed, irk_operand(viewed, call, 0), "ifunc");
  assert_kind(viewed, irk_operand(viewed, call, 1), "bundle");
  assert_int_equal(irk_operand(viewed, call, 2).opaque, extract.opaque);

  assert_int_equal(irk_attachment_count(viewed, extract), 1);
  irk_string kind = {"", 0};
  const irk_value node = irk_attachment(viewed, extract, 0, &kind);
  assert_says(kind, "note");
  assert_kind(viewed, node, "node");
  assert_kind(viewed, irk_operand(viewed, node, 0), "string");
  assert_kind(viewed, irk_operand(viewed, node, 1), "value");
}

static void walking(void **state) {
  (void)state;
  const Opened text = open_memory(sample, strlen(sample), NULL);
  const Output *const bitcode = written(text.module, IRK_BITCODE, 0);
  const Opened opened = open_memory(bitcode->data, bitcode->size, NULL);
  close_opened(text);
  const irk_module *const viewed = opened.module;
  assert_int_equal(irk_global_count(viewed), 5);
  const irk_value count = irk_global(viewed, 0);
  assert_kind(viewed, count, "variable");
  assert_says(irk_name(viewed, count), "count");
  assert_string_equal(irk_linkage(viewed, count), "internal");
  assert_kind(viewed, irk_operand(viewed, count, 0), "constant");
  assert_string_equal(irk_text(opened.module, irk_operand(viewed, count, 0)), "7");
  assert_kind(viewed, irk_global_named(viewed, "@other"), "alias");
  const irk_value first = irk_global_named(viewed, "first");
  assert_kind(viewed, first, "function");
  assert_true(irk_is_definition(viewed, first));
  assert_status(irk_materialize(opened.module, first), "ok");
  walk_body(opened.module, first);

  const char *const kept[] = {"pick"};
  assert_status(irk_module_keep_functions(opened.module, kept, 1), "ok");
  assert_false(irk_is_definition(viewed, irk_global_named(viewed, "first")));
  close_opened(opened);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(facts),       cmocka_unit_test(inputs),      cmocka_unit_test(options_and_writing),
      cmocka_unit_test(description), cmocka_unit_test(diagnostics), cmocka_unit_test(walking)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
