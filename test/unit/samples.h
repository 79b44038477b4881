// The modules of the tool tests, as samples for property tests.
#ifndef IRK_TEST_SAMPLES_H
#define IRK_TEST_SAMPLES_H

#include "unit.h"

#include <glob.h>
#include <stdio.h>

static inline Str read_sample(Arena *arena, const char *path) {
  enum { LARGEST_FILE = 1 << 16 };
  char *const data = arena_alloc(arena, LARGEST_FILE);
  FILE *const file = fopen(path, "rb");
  assert_non_null(file);
  const size_t size = fread(data, 1, LARGEST_FILE, file);
  assert_int_equal(fclose(file), 0);
  return (Str){data, size};
}

// Empties the arena after each file.
static inline uint32_t sum_over_samples(Arena *arena, const char *pattern, uint32_t (*check)(Arena *, Str)) {
  glob_t paths;
  assert_int_equal(glob(pattern, 0, NULL, &paths), 0);
  uint32_t sum = 0;
  for (size_t i = 0; i < paths.gl_pathc; i++) {
    sum += check(arena, read_sample(arena, paths.gl_pathv[i]));
    arena_free(arena);
  }
  globfree(&paths);
  return sum;
}

#endif
