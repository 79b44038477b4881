// on: x86_64 s390x; clang: -fno-math-errno -ffp-model=strict
// The calls must stay on their side of a change of the rounding mode.
#include <fenv.h>
#include <stdio.h>
volatile double input = 0x1.8p-1;
int main(void) {
  fesetround(FE_DOWNWARD);
  double low = __builtin_ldexp(input, -1073), angle = __builtin_atan(input);
  fesetround(FE_UPWARD);
  double high = __builtin_ldexp(input, -1073);
  fesetround(FE_TONEAREST);
  printf("%a %a %.10f\n", low, high, angle);
  return low == high;
}
