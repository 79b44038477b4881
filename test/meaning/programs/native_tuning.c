// on: x86_64; clang: -mtune=novalake -msse4.2 -mprfchw
// A processor that older releases do not know, whose code this one can run.
#include <stdio.h>
volatile unsigned long input = 0xF0F0;
int main(void) { return printf("%d\n", __builtin_popcountl(input)) != 2; }
