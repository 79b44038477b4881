// What tests need that use the library as its callers do.
#ifndef IRK_TEST_CLIENT_H
#define IRK_TEST_CLIENT_H

#include "unit.h"

#include <irkit/irkit.h>

#include <stdlib.h>

typedef struct Opened {
  irk_input *input;
  irk_module *module;
  irk_status status;
} Opened;

// The bytes end in a NUL. Free them.
typedef struct Bytes {
  char *data;
  size_t size;
} Bytes;

static inline Opened open_bytes(const void *data, size_t size, const irk_options *options) {
  Opened opened = {0};
  opened.status = irk_input_open_memory(data, size, "test", &opened.input);
  if (opened.input)
    opened.status = irk_module_open(opened.input, 0, options, &opened.module);
  return opened;
}

static inline void close_opened(Opened opened) {
  irk_module_close(opened.module);
  irk_input_close(opened.input);
}

static inline bool append_bytes(void *context, const void *data, size_t size) {
  Bytes *const bytes = context;
  char *const grown = realloc(bytes->data, bytes->size + size + 1);
  if (!grown)
    return false;
  memcpy(grown + bytes->size, data, size);
  *bytes = (Bytes){grown, bytes->size + size};
  grown[bytes->size] = '\0';
  return true;
}

// Verifies and writes. The result is empty if any step fails.
static inline Bytes translate(const void *data, size_t size, const irk_options *options, irk_format format) {
  const Opened opened = open_bytes(data, size, options);
  Bytes output = {0};
  if (opened.status != IRK_OK || irk_module_verify(opened.module) != IRK_OK ||
      irk_module_write(opened.module, format, 0, append_bytes, &output) != IRK_OK)
    output.size = 0;
  close_opened(opened);
  return output;
}

static inline bool same_bytes(Bytes a, Bytes b) {
  return a.size && a.size == b.size && !memcmp(a.data, b.data, a.size);
}

#endif
