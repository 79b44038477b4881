// on: x86_64 aarch64
// Gathering and scattering bits, against the loops that define them.
#include <stdio.h>

#define CHECK(name, type, width, ...) \
  __VA_ARGS__ __attribute__((noinline)) static int name(type value, type mask) { \
    type gathered = 0, scattered = 0; \
    for (int bit = 0, next = 0; bit < width; bit++) { \
      if (mask >> bit & 1) { \
        gathered |= (type)(value >> bit & 1) << next; \
        scattered |= (type)(value >> next++ & 1) << bit; \
      } \
    } \
    return (__builtin_elementwise_pext(value, mask) != gathered) + (__builtin_elementwise_pdep(value, mask) != scattered); \
  }

CHECK(check_8, unsigned char, 8)
CHECK(check_13, unsigned _BitInt(13), 13)
CHECK(check_32, unsigned, 32)
CHECK(check_64, unsigned long, 64)
#ifdef __x86_64__
CHECK(check_bmi2, unsigned long, 64, __attribute__((target("bmi2"))))
#else
#define check_bmi2 check_64
#endif

int main(void) {
  unsigned long state = 1;
  int wrong = check_64(-1, 0) + check_64(-1, -1) + check_64(-1, 1UL << 63);
  for (int round = 0; round < 3000; round++) {
    unsigned long draws[3];
    for (int i = 0; i < 3; i++)
      draws[i] = (state = state * 6364136223846793005 + 1442695040888963407) ^ state >> 31;
    const unsigned long value = draws[0], mask = round % 2 ? draws[1] : draws[1] & draws[2];
    wrong += check_8(value, mask) + check_13(value, mask) + check_32(value, mask) + check_64(value, mask) + check_bmi2(value, mask);
  }
  printf("%d wrong\n", wrong);
  return wrong != 0;
}
