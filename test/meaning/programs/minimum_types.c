// on: x86_64 aarch64 s390x powerpc64le; clang: -ffp-contract=off; not on: x86_64:20 x86_64:21
#include <math.h>
#include <stdio.h>
typedef double two __attribute__((vector_size(16)));
volatile double inputs[] = {0.0, -0.0, -3, INFINITY, NAN};
static void show(double x) { x != x ? printf("nan ") : printf("%a ", x); }
int main(void) {
  for (int i = 0; i < 25; i++) {
    double a = inputs[i / 5], b = inputs[i % 5];
    two both = __builtin_elementwise_minimum((two){a, b}, (two){b, -a});
    show(both[0]), show(both[1]), show(__builtin_elementwise_maximum(a, b)), puts("");
  }
}
