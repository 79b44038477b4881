// on: aarch64; clang: -mbranch-protection=pac-ret+leaf+b-key
// The address in a frame is signed, except in the function that opts out.
#include <stdio.h>
#define IS_SIGNED ((((unsigned long volatile *)__builtin_frame_address(0))[1] >> 48) != 0)
__attribute__((noinline)) int guarded(int depth) { return IS_SIGNED | (depth ? guarded(depth - 1) : 0); }
__attribute__((noinline, target("branch-protection=none"))) int plain(void) { return IS_SIGNED; }
int main(void) {
  int signs = guarded(40);
  printf("%d %d\n", signs, plain());
  return !signs || plain();
}
