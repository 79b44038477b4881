// Output files that cannot simply be replaced. A test is skipped where it lacks the rights to set one up.
#define _GNU_SOURCE // NOLINT: for unshare

#include "../../tools/output.h"

#include <sched.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/mount.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

enum { NOBODY = 65534, SKIPPED = 77 };

static void put(const char *path, const char *text) {
  FILE *const file = fopen(path, "w");
  if (!file || fputs(text, file) < 0 || fclose(file) || chmod(path, 0666))
    abort();
}

static bool holds(const char *path, const char *text) {
  char found[BUFSIZ] = "";
  FILE *const file = fopen(path, "r");
  return file && fgets(found, sizeof found, file) && !fclose(file) && !strcmp(found, text);
}

static bool is_owned_by(const char *path, uid_t owner) {
  struct stat file;
  return !stat(path, &file) && file.st_uid == owner && file.st_gid == owner;
}

static int write_new(Output *output, const char *path, bool keep) {
  output_open(output, &(Job){.out = stdout}, path);
  output_write(output, "new", strlen("new"));
  return output_close(output, keep);
}

// A failed run leaves it alone, and a good one replaces all of it.
static bool can_write(const char *path) {
  Output output;
  return !write_new(&output, path, false) && holds(path, "older") && !write_new(&output, path, true) &&
         holds(path, "new");
}

// The scenario runs in a process of its own, in a directory with the files `out` and `other`.
static void expect_of(bool (*scenario)(void)) {
  char directory[] = "/tmp/irkit-test-XXXXXX";
  assert_non_null(mkdtemp(directory));
  assert_int_equal(chdir(directory), 0);
  put("out", "older");
  put("other", "older");
  const pid_t child = fork();
  if (!child)
    _exit(!scenario());
  int status = 0;
  assert_int_equal(waitpid(child, &status, 0), child);
  assert_false(chmod(".", 0700) || unlink("out") || unlink("other") || chdir("/"));
  assert_int_equal(rmdir(directory), 0); // so no temporary file is left
  if (WIFEXITED(status) && WEXITSTATUS(status) == SKIPPED)
    skip();
  assert_int_equal(status, 0);
}

static void require(bool condition) {
  if (!condition)
    _exit(SKIPPED);
}

static bool write_as_root(void) {
  require(!geteuid() && !chown("out", NOBODY, NOBODY));
  return can_write("out") && is_owned_by("out", NOBODY);
}

static bool write_as_another_user(void) {
  require(!geteuid() && !chown("out", 0, 0) && !chmod(".", 0777) && !setuid(NOBODY));
  return can_write("out") && is_owned_by("out", 0);
}

static void a_file_keeps_its_owner(void **state) {
  (void)state;
  expect_of(write_as_root);
  expect_of(write_as_another_user);
}

static bool write_in_closed_directory(void) {
  require(!chmod(".", 0555) && (geteuid() || !setuid(NOBODY)));
  Output output;
  return can_write("out") && write_new(&output, "absent", true) && output.blames_directory;
}

static void a_read_only_directory_stops_only_new_files(void **state) {
  (void)state;
  expect_of(write_in_closed_directory);
}

static bool write_to_mount_point(void) {
#ifdef __linux__
  require(!unshare(CLONE_NEWNS) && !mount("none", "/", NULL, MS_REC | MS_PRIVATE, NULL) &&
          !mount("other", "out", NULL, MS_BIND, NULL));
#else
  require(false);
#endif
  return can_write("out") && holds("other", "new");
}

static void a_mounted_file_is_written(void **state) {
  (void)state;
  expect_of(write_to_mount_point);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_file_keeps_its_owner),
      cmocka_unit_test(a_read_only_directory_stops_only_new_files),
      cmocka_unit_test(a_mounted_file_is_written),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
