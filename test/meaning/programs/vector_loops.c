// on: x86_64 aarch64 powerpc64le; clang: -fno-math-errno -ffp-contract=off; levels: O2
// What the vectoriser makes of strides, conditions, searches and rounding.
#include <stdio.h>
enum { N = 203 };
float pairs[2 * N], sums[N];
long rounded[N];
__attribute__((noinline)) int work(int n) {
  int last = -1;
  for (int i = 0; i < n; i++) sums[i] = pairs[2 * i] - pairs[2 * i + 1];
  for (int i = 0; i < n; i++) rounded[i] = __builtin_lrintf(sums[i]);
  for (int i = 0; i < n; i++) last = sums[i] > 3 ? i : last;
  return last;
}
int main(void) {
  for (int i = 0; i < 2 * N; i++) ((volatile float *)pairs)[i] = i * i % 11 * 0.75f;
  int last = work(N);
  printf("%d %g %ld\n", last, sums[N - 1], rounded[100]);
}
