// on: x86_64 aarch64 s390x; clang: -fno-math-errno -ffp-contract=off
#include <stdio.h>
typedef float four __attribute__((vector_size(16)));
typedef int counts __attribute__((vector_size(16)));
volatile four input = {0.25f, -0.5f, 0.75f, 0};
static void show(four v) { printf("%.5f %.5f %.5f %.5f\n", v[0], v[1], v[2], v[3]); }
int main(void) {
  show(__builtin_elementwise_tan(input));
  show(__builtin_elementwise_acos(input));
  show(__builtin_elementwise_sinh(input));
  show(__builtin_elementwise_atan2(input, input + 1));
  show(__builtin_elementwise_exp10(input));
  show(__builtin_elementwise_ldexp(input, (counts){1, -2, 30, 4}));
}
