// on: x86_64 aarch64 s390x
#include <math.h>
#include <stdio.h>
volatile long double inputs[] = {0.0L, -0.0L, 0x1p-16400L, -1, INFINITY, NAN};
int main(void) {
  for (int i = 0; i < 6; i++) {
    long double x = inputs[i];
    printf("%d%d%d%d%d\n", __builtin_isnormal(x), __builtin_issubnormal(x), __builtin_iszero((double)x),
           __builtin_isfinite((float)x), __builtin_isfpclass(x, 0x3c));
  }
}
