// on: x86_64; may be refused across: 16
#include <stdio.h>
volatile long seven = 7;
int main(void) {
  _BitInt(256) x = ((_BitInt(256))seven << 200) / (seven * 4);
  printf("%ld\n", (long)(x >> 190));
}
