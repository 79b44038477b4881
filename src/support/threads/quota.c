#include "support/threads/quota.h"

#include <stdio.h>
#include <stdlib.h>

enum { PATH_SIZE = 4096, LINE_SIZE = 64 };

// Reads up to two numbers. A word such as "max" gives 0.
static void read_numbers(const char *directory, const char *name, int64_t numbers[2]) {
  char path[2 * PATH_SIZE];
  char line[LINE_SIZE] = "";
  snprintf(path, sizeof path, "%s/%s", directory, name);
  FILE *const file = fopen(path, "re");
  char *rest = file && fgets(line, sizeof line, file) ? line : NULL;
  numbers[0] = rest ? strtoll(rest, &rest, 10) : 0;
  numbers[1] = rest ? strtoll(rest, &rest, 10) : 0;
  if (file)
    fclose(file);
}

static uint32_t quota_in(const char *directory, bool is_unified) {
  int64_t quota[2];
  int64_t period[2] = {0};
  read_numbers(directory, is_unified ? "cpu.max" : "cpu.cfs_quota_us", quota);
  if (quota[0] > 0 && !is_unified)
    read_numbers(directory, "cpu.cfs_period_us", period);
  const int64_t length = is_unified ? quota[1] : period[0];
  return quota[0] > 0 && length > 0 ? (uint32_t)min_u64((uint64_t)((quota[0] - 1) / length + 1), UINT32_MAX)
                                    : UINT32_MAX;
}

// A quota may be on any group above, and a container sees its own group as the topmost.
static uint32_t least_quota(const char *root, bool is_unified, const char *group) {
  char directory[PATH_SIZE];
  const int top = snprintf(directory, sizeof directory, "%s/sys/fs/cgroup%s", root, is_unified ? "" : "/cpu");
  snprintf(directory + top, sizeof directory - (size_t)top, "%s", strcmp(group, "/") != 0 ? group : "");
  uint32_t least = quota_in(directory, is_unified);
  for (char *slash = NULL; (slash = strrchr(directory + top, '/'));) {
    *slash = '\0';
    least = min_u32(least, quota_in(directory, is_unified));
  }
  return least;
}

// Its lines are "0::/group" for version 2, and "3:cpu,cpuacct:/group" for version 1.
uint32_t processor_quota(const char *root) {
  char line[PATH_SIZE];
  snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
  FILE *const file = fopen(line, "re");
  uint32_t least = UINT32_MAX;
  while (file && fgets(line, sizeof line, file)) {
    line[strcspn(line, "\n")] = '\0';
    const char *const group = strstr(line, ":/");
    const bool is_unified = !strncmp(line, "0::", strlen("0::"));
    if (group && (is_unified || strstr(line, ":cpu,") || strstr(line, ":cpu:") || strstr(line, ",cpu:")))
      least = min_u32(least, least_quota(root, is_unified, group + 1));
  }
  if (file)
    fclose(file);
  return least;
}
