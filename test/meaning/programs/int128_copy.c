// on: x86_64 powerpc64le s390x
// A struct with a wide member is passed by value to code that was not converted, and comes back.
#include <stdio.h>
struct entry { char tag; __int128 value; short rest[3]; };
struct entry theirs(long, struct entry);
int main(void) {
  struct entry e = theirs(5, (struct entry){1, (__int128)7 << 70, {2, 3, 4}});
  printf("%d %ld %d\n", e.tag, (long)(e.value >> 70), e.rest[2]);
  return e.tag != 6 || e.value >> 70 != 14 || e.rest[2] != 5;
}
