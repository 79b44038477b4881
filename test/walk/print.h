// What the two walks share, so that they differ only in the API that they ask.
//
// Each prints a line for every global, block and instruction. Whatever a line refers to gets a number when it
// is first mentioned, and types (t), constants (c) and nodes (!) get their own lines at the end.
#ifndef IRK_TEST_WALK_PRINT_H
#define IRK_TEST_WALK_PRINT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OUTPUT_SIZE = 1 << 16, LONGEST_WORD = 64 };

static char output[OUTPUT_SIZE + LONGEST_WORD];
static char *pen = output;

static inline void flush(void) {
  fwrite(output, 1, (size_t)(pen - output), stdout);
  pen = output;
}

// Starts a word of at most LONGEST_WORD bytes.
static inline char *space(void) {
  if (pen >= output + OUTPUT_SIZE)
    flush();
  *pen = ' ';
  return pen + 1;
}

static inline void word(const char *text) {
  char *end = space();
  while (*text)
    *end++ = *text++;
  pen = end;
}

static inline void word_if(bool condition, const char *text) {
  if (condition && *text)
    word(text);
}

static inline void end_line(void) {
  pen = space();
  pen[-1] = '\n';
}

// In hexadecimal, after a sign that says what it is.
static inline void number(char sign, uint64_t n) {
  char *const start = space();
  char *digit = start + 1 + (63 - __builtin_clzll(n | 1)) / 4;
  *start = sign;
  for (pen = digit + 1; digit > start; n >>= 4)
    *digit-- = "0123456789abcdef"[n & 15];
}

static inline void number_if(char sign, uint64_t n) {
  if (n)
    number(sign, n);
}

// The size comes first, so that nothing needs escaping.
static inline void bytes(const char *data, size_t size) {
  number('"', size);
  pen = space();
  if (pen + size > output + OUTPUT_SIZE) {
    flush();
    fwrite(data, 1, size, stdout);
  } else if (size) {
    pen = (char *)memcpy(pen, data, size) + size;
  }
}

static inline void bytes_if(const char *label, const char *data, size_t size) {
  if (size) {
    word_if(true, label);
    bytes(data, size);
  }
}

// Numbers handles from 0. All zeros is empty.
typedef struct Numbering {
  uint64_t *handles; // by number
  uint32_t *slots;   // a hash table of numbers plus one
  uint32_t count;
  uint32_t capacity; // of `handles`; there are twice as many slots
  uint32_t printed;
} Numbering;

static inline uint32_t *slot_of(const Numbering *numbering, uint64_t handle) {
  for (uint64_t at = handle * 0x9E3779B97F4A7C15 >> 32;; at++) {
    uint32_t *const slot = &numbering->slots[at & (2 * numbering->capacity - 1)];
    if (!*slot || numbering->handles[*slot - 1] == handle)
      return slot;
  }
}

static void grow(Numbering *numbering) {
  numbering->capacity = numbering->capacity ? 4 * numbering->capacity : 256;
  free(numbering->slots);
  numbering->slots = calloc(numbering->capacity, 2 * sizeof(uint32_t));
  uint64_t *const handles = realloc(numbering->handles, numbering->capacity * sizeof(uint64_t));
  if (!numbering->slots || !handles)
    abort();
  numbering->handles = handles;
  for (uint32_t i = 0; i < numbering->count; i++)
    *slot_of(numbering, numbering->handles[i]) = i + 1;
}

static inline void forget(Numbering *numbering) {
  free(numbering->handles);
  free(numbering->slots);
  *numbering = (Numbering){0};
}

static inline void mention(char sign, Numbering *numbering, uint64_t handle) {
  if (numbering->count == numbering->capacity)
    grow(numbering);
  uint32_t *const slot = slot_of(numbering, handle);
  if (!*slot) {
    numbering->handles[numbering->count] = handle;
    *slot = ++numbering->count;
  }
  number(sign, *slot - 1);
}

// Gives each its line, also those that are first mentioned on the way.
static inline void print_lines(char sign, Numbering *numbering, void (*print)(uint64_t handle)) {
  for (; numbering->printed < numbering->count; numbering->printed++) {
    number(sign, numbering->printed);
    print(numbering->handles[numbering->printed]);
    end_line();
  }
}

// LLVM's C API has only numbers for the kinds of attachment and for synchronisation scopes.
static Numbering globals, locals, types, constants, nodes, kinds, scopes;

static inline bool has_option(int argc, char **argv, const char *option) {
  for (int i = 1; i < argc - 1; i++) {
    if (!strcmp(argv[i], option))
      return true;
  }
  return false;
}

static bool with_uses;

// LLVM's reader gives an intrinsic the attributes of its own table, whatever the module says.
static inline bool shows_attributes(const char *function, size_t size) {
  return size < strlen("llvm.") || memcmp(function, "llvm.", strlen("llvm.")) != 0;
}

static inline int finish_output(void) {
  flush();
  return fflush(stdout) || ferror(stdout) ? 2 : 0;
}

#endif
