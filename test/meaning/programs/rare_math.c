// on: x86_64 aarch64; clang: -fno-math-errno
// Operations that older code generators can read, but not compile.
#include <stdio.h>
#include <string.h>
volatile double numbers[] = {-0.0, 0x1p-1074, 2.5, __builtin_nans("1"), -__builtin_inf()};
volatile long double left = -0.0L, right = 0.0L;
unsigned counter;
int main(void) {
  for (int i = 0; i < 5; i++) {
    const double canonical = __builtin_canonicalize(numbers[i]);
    unsigned long bits;
    memcpy(&bits, &canonical, sizeof bits);
    printf("%lx %u\n", bits, __scoped_atomic_fetch_uinc(&counter, 2, __ATOMIC_SEQ_CST, __MEMORY_SCOPE_SYSTEM));
  }
  printf("%Lg %Lg\n", __builtin_fmaximum_numl(left, right), __builtin_fminimum_numl(right, left));
}
