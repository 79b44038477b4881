// on: x86_64 aarch64 s390x powerpc64le; clang: -fno-math-errno
#include <stdio.h>
volatile long double input = 2.75L;
int main(void) {
  long double whole, fraction = __builtin_modfl(input, &whole);
  printf("%Lg %Lg %.15Lg %.15Lg\n", fraction, whole, __builtin_tanhl(input), __builtin_atan2l(input, 2));
  return whole != 2;
}
