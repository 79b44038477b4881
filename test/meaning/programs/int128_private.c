// on: x86_64
// A static function that is only called agrees with its callers in any release, so there is nothing to warn of.
#include <stdio.h>
__attribute__((noinline)) static long last(long a, long b, long c, long d, long e, __int128 x, long f) {
  return a + b + c + d + e + (long)(x >> 64) * f;
}
volatile long one = 1;
int main(void) {
  long total = last(one, one, one, one, one, (__int128)(one + 2) << 64, one + 9);
  printf("%ld\n", total);
  return total != 35;
}
