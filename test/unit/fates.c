// An intrinsic that some release lacks must have a row in convert/intrinsics/fates.def.
#include "unit.h"

#include "intrinsics/retired.h"
#include "intrinsics/table.h"
#include "ir/debug_call.h"
#include "lang/features.h"
#include "support/pattern.h"

static const struct {
  const char *names;
  Releases targets;
} rows[] = {
#define INTRINSIC(names, targets, platform, form, fate) {names, targets},
#include "convert/intrinsics/fates.def"
};

static Releases releases_with_name(Str name) {
  const Intrinsics found = intrinsic_find(name);
  Releases releases = NO_RELEASE;
  for (uint32_t i = 0; i < found.count; i++)
    releases |= str_equal(found.items[i].name, name) ? found.items[i].releases : NO_RELEASE;
  return releases;
}

static Releases releases_provided_for(Arena *arena, Str name) {
  Releases releases = releases_with_name(name);
  Buffer later = {.arena = arena}, earlier = {.arena = arena};
  releases |= intrinsic_successor(&later, name) ? releases_with_name(buffer_str(&later)) : NO_RELEASE;
  releases |= intrinsic_predecessor(&earlier, name) ? releases_with_name(buffer_str(&earlier)) : NO_RELEASE;
  for (size_t i = 0; i < COUNT_OF(rows); i++)
    releases |= pattern_is(rows[i].names, intrinsic_stem(name)) ? rows[i].targets : NO_RELEASE;
  return releases;
}

GUARDED_TEST(every_intrinsic_has_a_fate_in_every_release) {
  Buffer name = {.arena = arena};
  put_text(&name, "llvm.");
  uint32_t count = 0, without = 0;
  for (Str rest = {intrinsic_names, intrinsic_blocks[intrinsic_block_count]}; rest.size; count++) {
    Str entry = str_split(&rest, ' ');
    name.size = INTRINSIC_PREFIX_SIZE + (size_t)(entry.data[0] - '0');
    entry = str_after(entry, 1);
    put_str(&name, str_split(&entry, ':'));
    if (is_debug_name(buffer_str(&name))) // see convert/debug/records.c
      continue;
    const Releases missing = EXCEPT(releases_provided_for(arena, buffer_str(&name)));
    if (missing)
      print_error("%s has no fate for LLVM %u\n", buffer_text(&name), releases_oldest(missing));
    without += missing != NO_RELEASE;
  }
  assert_true(count > 16000);
  assert_int_equal(without, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_intrinsic_has_a_fate_in_every_release)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
