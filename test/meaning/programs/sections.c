// on: x86_64 aarch64
// The linker gathers what a pragma puts into a section.
#include <stdio.h>
#pragma clang section text = "hooks" data = "counters"
int counter = 3;
int hook(void) { return counter; }
#pragma clang section text = "" data = ""
extern char __start_hooks[], __start_counters[];
int main(void) {
  int (*volatile first)(void) = (int (*)(void))__start_hooks;
  return printf("%d %d\n", first(), *(volatile int *)__start_counters) != 4;
}
