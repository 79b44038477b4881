// cmocka, and what tests of the library's insides need besides.
#ifndef IRK_TEST_UNIT_H
#define IRK_TEST_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "random.h"
#include "support/arena.h"

// Defines a test whose body runs under a guard, as all library code must, and has an `arena`.
#define GUARDED_TEST(name)                                                                                   \
  static void name##_body(Arena *arena);                                                                     \
  static void name##_job(void *arena) { name##_body(arena); }                                                \
  static void name(void **state) {                                                                           \
    (void)state;                                                                                             \
    Arena arena = {0};                                                                                       \
    const Outcome outcome = guard_run(name##_job, &arena);                                                   \
    arena_free(&arena);                                                                                      \
    assert_int_equal(outcome.kind, OUTCOME_DONE);                                                            \
  }                                                                                                          \
  static void name##_body(Arena *arena)

#endif
