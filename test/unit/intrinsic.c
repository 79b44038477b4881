// The table of intrinsics, their signatures, and the patterns that name families of them.
#include "unit.h"

#include "intrinsics/retired.h"
#include "support/pattern.h"

static Module *new_module(Arena *arena, bool opaque_pointers) {
  Module *const module = ARENA_NEW(arena, Module, 1);
  module_init(module);
  module->opaque_pointers = opaque_pointers;
  return module;
}

GUARDED_TEST(patterns_match_whole_names_or_up_to_a_dot) {
  assert_true(pattern_is("{s,u}mul.fix{.sat,}", STR("umul.fix")));
  assert_true(pattern_is("x86.*", STR("x86.anything.at.all")));
  assert_false(pattern_is("vp.{add,sub}", STR("vp.add.v2i8")));
  PatternMatch match;
  assert_false(pattern_starts("vp.{add,sub}", STR("vp.adder"), &match));
  assert_true(pattern_starts("vp.{add,sub}", STR("vp.sub.v2i8"), &match));
  assert_int_equal(match.size, strlen("vp.sub"));
  Buffer name = {.arena = arena};
  pattern_expand(&name, "{plus,minus}.sat", match.choice);
  assert_string_equal(buffer_text(&name), "minus.sat");
}

GUARDED_TEST(each_release_finds_its_longest_name) {
  (void)arena;
  const Intrinsics found = intrinsic_find(STR("llvm.memset.inline.p0.i64"));
  assert_true(str_is(intrinsic_in(&found, RELEASE_OLDEST)->name, "llvm.memset"));
  assert_true(str_is(intrinsic_in(&found, RELEASE_NEWEST)->name, "llvm.memset.inline"));
  assert_int_equal(intrinsic_find(STR("llvm.stacksave.p0")).releases, SINCE(18));
  assert_int_equal(intrinsic_find(STR("llvm.aarch64.addg")).releases, SINCE(9));
  assert_int_equal(intrinsic_find(STR("llvm.xray.typedevent")).releases, ALL_RELEASES);
  static const char *const unknown[] = {"llvm.",        "llvm..",      "llvm.a", "llvm.zzz",
                                        "llvm.trap.i8", "llvm.ctpopp", "trap"};
  for (size_t i = 0; i < COUNT_OF(unknown); i++)
    assert_int_equal(intrinsic_find(str_of(unknown[i])).releases, NO_RELEASE);
}

static const char *mangled(Arena *arena, const Module *module, TypeId type) {
  Buffer name = {.arena = arena};
  intrinsic_mangle(&name, module, STR("llvm.ssa.copy"), &(Overloads){1, {type}});
  return buffer_text(&name) + strlen("llvm.ssa.copy.");
}

GUARDED_TEST(types_are_mangled_as_llvm_does) {
  Module *const module = new_module(arena, false);
  const TypeId bytes = type_pointer(module, TY_I8, 3);
  const TypeId members[] = {TY_FLOAT, type_array(module, bytes, 2)};
  assert_string_equal(mangled(arena, module, type_vector(module, TY_BFLOAT, 4, true)), "nxv4bf16");
  assert_string_equal(mangled(arena, module, type_struct(module, members, 2, false)), "sl_f32a2p3i8s");
  const TypeId function = type_function(module, TY_VOID, &bytes, 1, true);
  assert_string_equal(mangled(arena, module, type_pointer(module, function, 0)), "p0f_isVoidp3i8varargf");
  assert_string_equal(
      mangled(arena, module, type_new_identified(module, module_intern(module, STR("pair")), 0)), "s_pairs");
  module_free(module);
}

static TypeId random_type(const Module *module, uint64_t *seed) {
  static const TypeId scalars[] = {TY_I1, TY_I16, TY_I32, TY_I64, TY_FLOAT, TY_DOUBLE, TY_PTR};
  const TypeId scalar = scalars[next_random(seed) % COUNT_OF(scalars)];
  const uint32_t length = (uint32_t)(next_random(seed) % 4) * 2;
  return length ? type_vector(module, scalar, length, next_random(seed) % 2) : scalar;
}

GUARDED_TEST(a_type_built_from_overloads_gives_them_back) {
  static const char *const names[] = {"llvm.vector.deinterleave2", "llvm.frexp",
                                      "llvm.masked.gather",        "llvm.vp.fptrunc",
                                      "llvm.aarch64.neon.smull",   "llvm.aarch64.sve.sdot",
                                      "llvm.aarch64.sve.ftsmul.x", "llvm.vector.reduce.fadd"};
  Module *const module = new_module(arena, true);
  uint64_t seed = 1;
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    const Intrinsics found = intrinsic_find(str_of(names[i]));
    const Intrinsic *const intrinsic = intrinsic_in(&found, RELEASE_NEWEST);
    uint32_t built = 0;
    for (uint32_t round = 0; round < 500; round++) {
      Overloads given = {.count = 1 + round % 2};
      for (uint32_t k = 0; k < given.count; k++)
        given.types[k] = random_type(module, &seed);
      const TypeId type = intrinsic_type(module, intrinsic, &given);
      if (!type)
        continue;
      Overloads matched;
      assert_true(intrinsic_match(module, intrinsic, type, &matched));
      assert_int_equal(matched.count, given.count);
      assert_int_equal(matched.types[0], given.types[0]);
      assert_int_equal(intrinsic_type(module, intrinsic, &matched), type);
      built++;
    }
    assert_true(built > 0);
  }
  module_free(module);
}

GUARDED_TEST(a_retired_signature_is_understood_where_it_is_upgraded) {
  Module *const module = new_module(arena, true);
  const TypeId sized = type_function(module, TY_VOID, (const TypeId[]){TY_I64, TY_PTR}, 2, false);
  const TypeId bare = type_function(module, TY_VOID, (const TypeId[]){TY_PTR}, 1, false);
  IntrinsicReadings readings;
  intrinsic_read(module, STR("llvm.lifetime.end.p0"), sized, &readings);
  assert_int_equal(readings.understood, ALL_RELEASES);
  assert_int_equal(reading_in(&readings, RELEASE_NEWEST)->kind, READ_AS_RETIRED);
  intrinsic_read(module, STR("llvm.lifetime.end.p0"), bare, &readings);
  assert_int_equal(readings.understood, SINCE(22));
  assert_int_equal(readings.mistyped, UNTIL(21));
  module_free(module);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(patterns_match_whole_names_or_up_to_a_dot),
      cmocka_unit_test(each_release_finds_its_longest_name),
      cmocka_unit_test(types_are_mangled_as_llvm_does),
      cmocka_unit_test(a_type_built_from_overloads_gives_them_back),
      cmocka_unit_test(a_retired_signature_is_understood_where_it_is_upgraded),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
