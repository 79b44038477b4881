// on: x86_64 aarch64 riscv64; levels: O2
#include <compare>
#include <cstdio>
__attribute__((noinline)) int order(long a, long b) { return a < b ? -1 : a > b; }
__attribute__((noinline)) std::strong_ordering unsigned_order(unsigned a, unsigned b) { return a <=> b; }
int main(int argc, char **) {
  for (int i = -1; i < 3; i++) std::printf("%d %d\n", order(i, argc), unsigned_order(i, argc) < 0);
}
