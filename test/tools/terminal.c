// ir-verify passes its input on to a terminal only if that is text, or with -f.
#define _XOPEN_SOURCE 700 // NOLINT: for posix_openpt

#include "../../tools/job.h"

#include <fcntl.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include <cmocka.h>

static Status write_to_terminal(irk_string bytes, bool force) {
  const int master = posix_openpt(O_RDWR | O_NOCTTY);
  if (master < 0 || grantpt(master) || unlockpt(master))
    skip();
  const int terminal = open(ptsname(master), O_WRONLY | O_NOCTTY);
  const int own = dup(STDOUT_FILENO);
  assert_int_equal(fflush(stdout), 0);
  assert_int_equal(dup2(terminal, STDOUT_FILENO), STDOUT_FILENO);
  const Command command = {.tool = &(Tool){.name = "ir-verify"}, .force = force};
  const Status status = write_bytes(&(Job){.command = &command, .out = stdout, .err = stderr}, "-", bytes);
  assert_int_equal(dup2(own, STDOUT_FILENO), STDOUT_FILENO);
  assert_false(close(own) || close(terminal) || close(master));
  return status;
}

static void bitcode_needs_force(void **state) {
  (void)state;
  const irk_string bitcode = {"BC\xC0\xDE\x35\x14\0\0", 8};
  assert_int_equal(write_to_terminal(bitcode, false), STATUS_TROUBLE);
  assert_int_equal(write_to_terminal(bitcode, true), STATUS_OK);
  assert_int_equal(write_to_terminal((irk_string){"; text", 6}, false), STATUS_OK);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(bitcode_needs_force)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
