// on: x86_64 aarch64; may be refused across: x86_64:15
// Before LLVM 15, x86 calls the runtime's conversions with another convention.
#include <stdio.h>
volatile double input = 2.3;
int main(void) {
  volatile _Float16 x = input;
  printf("%f\n", (double)(x * x));
}
