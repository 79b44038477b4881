// on: s390x; clang: -march=z13
// With vector registers, a vector is aligned to 8 bytes, which LLVM 15 and earlier take from llc's options.
#include <stddef.h>
#include <stdio.h>
typedef int four __attribute__((vector_size(16)));
struct tagged { char tag; four lanes; } items[2] = {{1, {2, 3, 4, 5}}, {6, {7, 8, 9, 10}}};
volatile int one = 1;
int main(void) {
  int byte = ((volatile char *)items)[sizeof *items + offsetof(struct tagged, lanes) + 3];
  printf("%d %d\n", byte, items[one].lanes[2]);
  return byte != 7 || items[one].lanes[2] != 9;
}
