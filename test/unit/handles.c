// Properties of handles: those of the module answer, and all others are empty, however they came about.
#include "questions.h"

enum { POOL_SIZE = 4000 };

typedef struct Pool {
  uint32_t value_count, type_count;
  irk_value values[POOL_SIZE];
  irk_type types[POOL_SIZE];
} Pool;

static const char *const files[] = {"cases/walk/sample.ll", "cases/bitcode-reader/llvm-22.ll"};
static uint64_t seed = 1;

static uint32_t random_below(uint32_t limit) { return (uint32_t)(next_random(&seed) % limit); }

// Mostly in range, and now and then where a sum or a product would wrap.
static uint32_t random_index(void) {
  return random_below(8) ? random_below(1 + random_below(24)) : (random_below(4) << 30) + random_below(8) - 4;
}

static Opened open_file(const char *path, bool as_bitcode) {
  irk_input *file = NULL;
  assert_int_equal(irk_input_open_file(path, &file), IRK_OK);
  const irk_string text = irk_input_bytes(file);
  const Bytes bitcode = as_bitcode ? translate(text.data, text.size, NULL, IRK_BITCODE) : (Bytes){0};
  const Opened opened =
      as_bitcode ? open_bytes(bitcode.data, bitcode.size, NULL) : open_bytes(text.data, text.size, NULL);
  free(bitcode.data);
  irk_input_close(file);
  assert_non_null(opened.module);
  return opened;
}

static bool has_value(const Pool *pool, irk_value value) {
  for (uint32_t i = 0; i < pool->value_count; i++) {
    if (pool->values[i].opaque == value.opaque)
      return true;
  }
  return false;
}

static void add(Pool *pool, Answers answers) {
  for (uint32_t i = 0; i < answers.value_count && pool->value_count < POOL_SIZE; i++) {
    if (!has_value(pool, answers.values[i]))
      pool->values[pool->value_count++] = answers.values[i];
  }
  for (uint32_t i = 0; i < answers.type_count; i++)
    pool->types[pool->type_count < POOL_SIZE / 8 ? pool->type_count++ : random_below(pool->type_count)] =
        answers.types[i];
}

// Follows the answers from the module down. Free the result.
static Pool *gather(irk_module *module) {
  Pool *const pool = calloc(1, sizeof(Pool));
  assert_non_null(pool);
  for (uint32_t i = 0; i < irk_global_count(module); i++)
    add(pool, ask_module(module, i));
  for (uint32_t i = 0; i < pool->value_count; i++) {
    for (uint32_t index = 0; index < 4; index++)
      add(pool, ask_value(module, pool->values[i], index < 3 ? index : random_index()));
  }
  return pool;
}

static void assert_all_empty(irk_module *module, const Pool *pool) {
  assert_true(pool->value_count > 50 && pool->type_count > 50);
  for (uint32_t i = 0; i < pool->value_count; i++)
    assert_int_equal(ask_value(module, pool->values[i], random_index()).count, 0);
  for (uint32_t i = 0; i < pool->type_count; i++)
    assert_int_equal(ask_type(module, pool->types[i], random_index()).count, 0);
}

static void for_each_module(void (*check)(const char *path, bool as_bitcode, Opened *opened,
                                          const Pool *pool)) {
  for (uint32_t i = 0; i < 2 * COUNT_OF(files); i++) {
    Opened opened = open_file(files[i / 2], i % 2);
    Pool *const pool = gather(opened.module);
    check(files[i / 2], i % 2, &opened, pool);
    free(pool);
    close_opened(opened);
  }
}

static void check_own(const char *path, bool as_bitcode, Opened *opened, const Pool *pool) {
  (void)path, (void)as_bitcode;
  irk_module *const module = opened->module;
  for (uint32_t i = 0; i < pool->type_count; i++)
    assert_int_not_equal(irk_type_kind_of(module, pool->types[i]), IRK_TYPE_NONE);
  for (uint32_t i = 0; i < pool->value_count; i++) {
    const irk_value value = pool->values[i];
    const irk_use *uses = NULL;
    uint32_t count = 0;
    assert_int_equal(irk_uses(module, value, &uses, &count), IRK_OK);
    for (const irk_use *use = uses; count--; use++) {
      const irk_value operand = irk_linkage_of(module, use->user)
                                    ? irk_global_operand(module, use->user, (irk_global_part)use->operand)
                                    : irk_operand(module, use->user, use->operand);
      assert_int_equal(operand.opaque, value.opaque);
    }
  }
}

static void check_foreign(const char *path, bool as_bitcode, Opened *opened, const Pool *pool) {
  const Opened twin = open_file(path, as_bitcode);
  assert_int_equal(irk_materialize_all(twin.module), IRK_OK);
  assert_all_empty(twin.module, pool);
  close_opened(twin);
  close_opened(*opened);
  *opened = open_file(path, as_bitcode); // most likely at the same address
  assert_all_empty(opened->module, pool);
}

static void check_stale(const char *path, bool as_bitcode, Opened *opened, const Pool *pool) {
  (void)path, (void)as_bitcode;
  assert_int_equal(irk_module_keep_functions(opened->module, NULL, 0), IRK_OK);
  assert_all_empty(opened->module, pool);
}

static void check_converted(const char *path, bool as_bitcode, Opened *opened, const Pool *pool) {
  assert_int_equal(irk_module_convert(opened->module), IRK_OK);
  assert_all_empty(opened->module, pool);
  Pool *const fresh = gather(opened->module);
  check_own(path, as_bitcode, opened, fresh);
  free(fresh);
}

// These may hit another value, and then answer for that. The sanitizers tell if one reads out of bounds.
static void check_damaged(const char *path, bool as_bitcode, Opened *opened, const Pool *pool) {
  (void)path, (void)as_bitcode;
  for (uint32_t i = 0; i < 3000; i++) {
    const uint64_t step = (random_below(9) - 4ULL)
                          << (const uint32_t[]){0, 3, 27, 29, 32, 60}[random_below(6)];
    const irk_value value = {pool->values[random_below(pool->value_count)].opaque + step};
    const irk_type type = {pool->types[random_below(pool->type_count)].opaque + step};
    assert_int_equal(ask_value(opened->module, value, random_index()).count != 0,
                     irk_kind(opened->module, value) != IRK_NO_VALUE);
    assert_int_equal(ask_type(opened->module, type, random_index()).count != 0,
                     irk_type_kind_of(opened->module, type) != IRK_TYPE_NONE);
  }
  assert_int_equal(ask_value(opened->module, (irk_value){0}, 0).count, 0);
  assert_int_equal(ask_value(opened->module, (irk_value){pool->types[0].opaque}, 0).count, 0);
  assert_int_equal(ask_type(opened->module, (irk_type){pool->values[0].opaque}, 0).count, 0);
}

static void own_handles_answer_and_uses_are_operands(void **state) {
  (void)state, for_each_module(check_own);
}
static void foreign_handles_are_empty(void **state) { (void)state, for_each_module(check_foreign); }
static void editing_outdates_handles(void **state) { (void)state, for_each_module(check_stale); }
static void converting_outdates_handles(void **state) { (void)state, for_each_module(check_converted); }
static void damaged_handles_are_values_or_empty(void **state) { (void)state, for_each_module(check_damaged); }

static void a_body_with_errors_is_not_walked(void **state) {
  (void)state;
  static const char text[] =
      "define void @good() {\n ret void\n}\ndefine void @bad() {\n frob\n ret void\n}\n";
  const Opened opened = open_bytes(text, sizeof text - 1, NULL);
  const irk_use *uses = NULL;
  uint32_t count = 1;
  assert_int_equal(irk_materialize_all(opened.module), IRK_INVALID);
  assert_int_equal(irk_block_count(opened.module, irk_global(opened.module, 0)), 1);
  assert_int_equal(irk_block_count(opened.module, irk_global(opened.module, 1)), 0);
  assert_int_equal(irk_uses(opened.module, irk_global(opened.module, 0), &uses, &count), IRK_INVALID);
  assert_int_equal(count, 0);
  close_opened(opened);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(own_handles_answer_and_uses_are_operands),
      cmocka_unit_test(foreign_handles_are_empty),
      cmocka_unit_test(editing_outdates_handles),
      cmocka_unit_test(converting_outdates_handles),
      cmocka_unit_test(damaged_handles_are_values_or_empty),
      cmocka_unit_test(a_body_with_errors_is_not_walked),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
