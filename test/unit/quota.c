// The quota of processors, read from a made-up tree of control groups.
#include "unit.h"

#include "support/threads/quota.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

typedef struct Entry {
  const char *path;
  const char *text; // null for a directory
} Entry;

// `entries` ends with one that has no path.
static uint32_t quota_with(const char *groups, const Entry *entries) {
  char root[] = "/tmp/irkit-test-XXXXXX";
  assert_non_null(mkdtemp(root));
  Entry all[16] = {{"proc", NULL}, {"proc/self", NULL}, {"proc/self/cgroup", groups},
                   {"sys", NULL},  {"sys/fs", NULL},    {"sys/fs/cgroup", NULL}};
  size_t count = 6;
  while (entries->path)
    all[count++] = *entries++;
  char paths[COUNT_OF(all)][BUFSIZ];
  for (size_t i = 0; i < count; i++) {
    snprintf(paths[i], BUFSIZ, "%s/%s", root, all[i].path);
    FILE *const file = all[i].text ? fopen(paths[i], "w") : NULL;
    assert_true(file ? fputs(all[i].text, file) >= 0 && !fclose(file) : !mkdir(paths[i], 0700));
  }
  const uint32_t quota = processor_quota(root);
  while (count)
    assert_int_equal(remove(paths[--count]), 0);
  assert_int_equal(remove(root), 0);
  return quota;
}

static void version_2_counts_every_group_above(void **state) {
  (void)state;
  assert_int_equal(quota_with("0::/\n", (Entry[]){{"sys/fs/cgroup/cpu.max", "150000 100000\n"}, {0}}), 2);
  assert_int_equal(quota_with("0::/\n", (Entry[]){{"sys/fs/cgroup/cpu.max", "max 100000\n"}, {0}}),
                   UINT32_MAX);
  const Entry nested[] = {{"sys/fs/cgroup/a", NULL},
                          {"sys/fs/cgroup/a/cpu.max", "300000 100000\n"},
                          {"sys/fs/cgroup/a/b", NULL},
                          {"sys/fs/cgroup/a/b/cpu.max", "800000 100000\n"},
                          {0}};
  assert_int_equal(quota_with("0::/a/b\n", nested), 3);
}

static void version_1_names_a_group_that_a_container_does_not_see(void **state) {
  (void)state;
  Entry entries[] = {{"sys/fs/cgroup/cpu", NULL},
                     {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n"},
                     {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"},
                     {0}};
  assert_int_equal(quota_with("4:cpuset:/x\n3:cpu,cpuacct:/docker/1\n", entries), 1);
  entries[1].text = "-1\n";
  assert_int_equal(quota_with("3:cpu,cpuacct:/docker/1\n", entries), UINT32_MAX);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(version_2_counts_every_group_above),
      cmocka_unit_test(version_1_names_a_group_that_a_container_does_not_see),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
