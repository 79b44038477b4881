// on: aarch64; clang: -march=armv8.6-a+sve; levels: O2
// Scalable vectors, and mixed signs.
#include <stdio.h>
__attribute__((noinline)) int dot(unsigned char *a, signed char *b, int n) {
  int total = 0;
  for (int i = 0; i < n; i++) total += a[i] * b[i];
  return total;
}
int main(void) {
  static signed char bytes[1000];
  for (int i = 0; i < 1000; i++) ((volatile signed char *)bytes)[i] = i * 7;
  printf("%d\n", dot((unsigned char *)bytes, bytes + 3, 990));
}
