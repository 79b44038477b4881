// A signal that comes while the tools write a file leaves the old file, and nothing else.
#include "../../tools/output.h"

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

// Returns the status of a process that gets the signal halfway through writing "newer".
static int write_and_raise(const char *path, int signal_number, void (*inherited)(int)) {
  const pid_t child = fork();
  if (!child) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(signal_number, inherited);
    Output output;
    output_open(&output, &(Job){.out = stdout}, path);
    output_write(&output, "new", strlen("new"));
    raise(signal_number);
    output_write(&output, "er", strlen("er"));
    _exit(output_close(&output, true));
  }
  int status = 0;
  assert_int_equal(waitpid(child, &status, 0), child);
  return status;
}

static int leaves_only(const char *contents, int signal_number, void (*inherited)(int)) {
  char directory[] = "/tmp/irkit-test-XXXXXX";
  char path[sizeof directory + sizeof "/out"];
  assert_non_null(mkdtemp(directory));
  snprintf(path, sizeof path, "%s/out", directory);
  FILE *file = fopen(path, "w");
  assert_non_null(file);
  fputs("old", file);
  assert_int_equal(fclose(file), 0);

  const int status = write_and_raise(path, signal_number, inherited);
  char found[sizeof "newer"] = "";
  file = fopen(path, "r");
  assert_non_null(file);
  assert_non_null(fgets(found, sizeof found, file));
  assert_int_equal(fclose(file), 0);
  assert_string_equal(found, contents);
  assert_int_equal(unlink(path), 0);
  assert_int_equal(rmdir(directory), 0); // so no temporary file is left
  return status;
}

static void a_signal_leaves_the_old_file(void **state) {
  (void)state;
  static const int signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGPIPE, SIGALRM, SIGTERM,
                                SIGUSR1, SIGUSR2, SIGXCPU, SIGBUS,  SIGSEGV, SIGABRT};
  for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
    const int status = leaves_only("old", signals[i], SIG_DFL);
    assert_true(WIFSIGNALED(status));
    assert_int_equal(WTERMSIG(status), signals[i]);
  }
}

// As under nohup.
static void an_ignored_signal_stays_ignored(void **state) {
  (void)state;
  assert_int_equal(leaves_only("newer", SIGHUP, SIG_IGN), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_signal_leaves_the_old_file),
      cmocka_unit_test(an_ignored_signal_stays_ignored),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
