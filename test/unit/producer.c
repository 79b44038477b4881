// The release of LLVM behind the name that bitcode gives for its producer.
#include "unit.h"

#include "bitcode/read/streams.h"

typedef struct Producer {
  const char *name;
  uint32_t release;
} Producer;

static const Producer producers[] = {
    {"LLVM3.8.1", 3},
    {"LLVM22.1.8", 22},
    {"LLVM20.1.5-rust-1.88.0-stable", 20},
    {"irkit for LLVM 17", 17},
    {"APPLE_1_1200.0.32.29_0", 0},
    {"APPLE_1_1316.0.21.2_0", 13},
    {"APPLE_1_1400.0.29.202_0", 14},
    {"APPLE_1_1403.0.22.14.1_0", 15},
    {"APPLE_1_1500.3.9.4_0", 16},
    {"APPLE_1_1600.0.26.6_0", 17},
    {"APPLE_1_1700.0.13.5_0", 19},
    {"zig 0.11.0", 0},
    {"zig 0.12.1", 17},
    {"zig 0.15.2", 20},
    {"zig 0.99.0", 0},
    {"irkit", 0},
    {"another compiler 19", 0},
    {"", 0},
};

static void names_tell_the_release(void **state) {
  (void)state;
  for (size_t i = 0; i < COUNT_OF(producers); i++) {
    const uint32_t release = producer_version(str_of(producers[i].name));
    if (release != producers[i].release)
      fail_msg("\"%s\" gives %u", producers[i].name, release);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(names_tell_the_release)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
