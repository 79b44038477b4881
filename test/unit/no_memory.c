// Fails each allocation in turn: the caller must get IRK_NO_MEMORY, and nothing may leak.
#include "questions.h"

// The linker sends the library's calls here.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size), *__wrap_realloc(void *memory, size_t size);
void __real_free(void *memory), __wrap_free(void *memory);

static int64_t until_failure = -1, live_blocks;

static bool is_refused(void) { return until_failure-- == 0; }

static void *counted(void *memory) {
  live_blocks += memory != NULL;
  return memory;
}

void *__wrap_malloc(size_t size) { return is_refused() ? NULL : counted(__real_malloc(size)); }
void *__wrap_calloc(size_t count, size_t size) {
  return is_refused() ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *memory, size_t size) {
  if (!memory)
    return __wrap_malloc(size);
  return is_refused() ? NULL : __real_realloc(memory, size);
}

void __wrap_free(void *memory) {
  live_blocks -= memory != NULL;
  __real_free(memory);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static bool discard_bytes(void *context, const void *data, size_t size) {
  (void)context, (void)data, (void)size;
  return true;
}

// The calls that allocate are those that give text, a position, an element, a layout or uses.
static void ask_questions(irk_module *module) {
  ask_module(module, 0);
  const irk_value zeros = irk_global_named(module, "zeros");
  ask_value(module, zeros, 0);
  ask_value(module, irk_operand(module, zeros, 0), 1);
  ask_type(module, irk_stated_type(module, zeros), 1);
}

static irk_status use_module(irk_module *module) {
  const irk_description *description = NULL;
  ask_questions(module);
  irk_module_verify(module);
  for (uint32_t i = 0; i < irk_module_diagnostic_count(module); i++)
    irk_module_diagnostic(module, i);
  irk_text(module, irk_global(module, 0));
  irk_module_describe(module, &description);
  irk_module_write(module, IRK_TEXT, 0, discard_bytes, NULL);
  irk_module_write(module, IRK_TEXT, IRK_WRITE_STABLE, discard_bytes, NULL);
  return irk_module_write(module, IRK_BITCODE, 0, discard_bytes, NULL);
}

typedef irk_status Work(irk_string bytes, const irk_options *options);

static irk_status open_and_use(irk_string bytes, const irk_options *options) {
  const Opened opened = open_bytes(bytes.data, bytes.size, options);
  const irk_status status = opened.module ? use_module(opened.module) : opened.status;
  close_opened(opened);
  return status;
}

// The bytes, and then a library of them and a module with opaque pointers.
static irk_status link_and_use(irk_string bytes, const irk_options *options) {
  static const char other[] = "@p = global ptr null";
  irk_input *inputs[2] = {NULL, NULL};
  irk_module *module = NULL;
  irk_status status = irk_input_open_memory(bytes.data, bytes.size, "test", &inputs[0]);
  if (status == IRK_OK)
    status = irk_input_open_memory(other, strlen(other), "other", &inputs[1]);
  const irk_link_source sources[] = {
      {inputs[0], 0, 0}, {inputs[0], 0, IRK_LINK_INTERNALIZE}, {inputs[1], 0, IRK_LINK_SAME_LIBRARY}};
  if (status == IRK_OK)
    status = irk_link(sources, sizeof sources / sizeof *sources, "linked", options, &module);
  if (module)
    status = use_module(module);
  irk_module_close(module);
  irk_input_close(inputs[0]);
  irk_input_close(inputs[1]);
  return status;
}

static irk_status extract_and_use(irk_string bytes, const irk_options *options) {
  static const irk_symbol_choice choices[] = {{IRK_FUNCTION, false, "top"}, {IRK_VARIABLE, true, "^s"}};
  const Opened opened = open_bytes(bytes.data, bytes.size, options);
  if (opened.module)
    irk_module_extract(opened.module, choices, sizeof choices / sizeof *choices, IRK_EXTRACT_RECURSIVE);
  const irk_status status = opened.module ? use_module(opened.module) : opened.status;
  close_opened(opened);
  return status;
}

static irk_status open_and_repack(irk_string bytes, const irk_options *options) {
  (void)options;
  static const irk_string bitcode[] = {{"BC\xC0\xDE", 4}, {"BC\xC0\xDE", 4}};
  irk_input *input = NULL;
  const char *problem = NULL;
  irk_status status = irk_input_open_memory(bytes.data, bytes.size, "test", &input);
  if (status == IRK_OK)
    status = irk_input_repack(input, bitcode, discard_bytes, NULL, &problem);
  irk_input_close(input);
  return status;
}

static void fail_each_allocation(Work *work, irk_string bytes, uint32_t target, irk_status expected) {
  irk_options options = irk_default_options();
  options.target_release = target;
  options.threads = 1;
  const int64_t live_before = live_blocks;
  for (int64_t failing = 0;; failing++) {
    until_failure = failing;
    const irk_status status = work(bytes, &options);
    const bool has_failed = until_failure < 0;
    until_failure = -1;
    assert_int_equal(live_blocks, live_before);
    assert_int_equal(status, has_failed ? IRK_NO_MEMORY : expected);
    if (!has_failed) {
      assert_true(failing > 3);
      return;
    }
  }
}

static void fail_on_file(Work *work, const char *path, uint32_t target, irk_status expected) {
  irk_input *input = NULL;
  assert_int_equal(irk_input_open_file(path, &input), IRK_OK);
  const irk_string bytes = irk_input_bytes(input);
  fail_each_allocation(work, bytes, target, expected);
  const Bytes bitcode = translate(bytes.data, bytes.size, NULL, IRK_BITCODE);
  if (expected == IRK_OK)
    fail_each_allocation(work, (irk_string){bitcode.data, bitcode.size}, target, expected);
  free(bitcode.data);
  irk_input_close(input);
}

static void in_a_valid_module(void **state) {
  (void)state;
  fail_on_file(open_and_use, "cases/tools/extract.ll", 0, IRK_OK);
}

static void in_conversion(void **state) {
  (void)state;
  fail_on_file(open_and_use, "cases/tools/extract.ll", 14, IRK_OK);
}

static void in_walking(void **state) {
  (void)state;
  fail_on_file(open_and_use, "cases/walk/sample.ll", 0, IRK_OK);
}

static void in_an_invalid_module(void **state) {
  (void)state;
  fail_on_file(open_and_use, "cases/tools/diagnostics.ll", 0, IRK_INVALID);
}

static void in_an_archive(void **state) {
  (void)state;
  fail_on_file(open_and_use, "cases/containers/archives.gnu.a", 0, IRK_OK);
}

static void in_linking(void **state) {
  (void)state;
  fail_on_file(link_and_use, "cases/link/weak.ll", 0, IRK_OK);
}

// The wording of a clash opens its sources again.
static void in_a_clash(void **state) {
  (void)state;
  fail_on_file(link_and_use, "cases/link/clashes.a.ll", 0, IRK_INVALID);
}

static void in_extracting(void **state) {
  (void)state;
  fail_on_file(extract_and_use, "cases/link/extract.ll", 0, IRK_OK);
}

static void in_repacking(void **state) {
  (void)state;
  fail_on_file(open_and_repack, "cases/containers/archives.gnu.a", 0, IRK_OK);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(in_a_valid_module),    cmocka_unit_test(in_conversion), cmocka_unit_test(in_walking),
      cmocka_unit_test(in_an_invalid_module), cmocka_unit_test(in_an_archive), cmocka_unit_test(in_linking),
      cmocka_unit_test(in_a_clash),           cmocka_unit_test(in_extracting), cmocka_unit_test(in_repacking),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
