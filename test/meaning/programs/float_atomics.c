// on: x86_64 aarch64 riscv64 s390x powerpc64le; link: -latomic
#include <stdio.h>
float single = 1.5f;
double wide = 2.5;
int main(void) {
  float next = 4;
  __atomic_exchange(&single, &next, &next, __ATOMIC_SEQ_CST);
  __atomic_fetch_add(&wide, next, __ATOMIC_RELAXED);
  __atomic_fetch_max(&wide, 3.0, __ATOMIC_SEQ_CST);
  __atomic_fetch_min(&single, 0.5f, __ATOMIC_ACQ_REL);
  printf("%g %g\n", single, wide);
  return wide != 4;
}
