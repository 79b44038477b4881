// An input: a file's bytes, and where in them each module lies.
#ifndef IRK_API_INPUT_H
#define IRK_API_INPUT_H

#include "container/container.h"
#include "diag/findings.h"
#include "irkit/irkit.h"
#include "support/file.h"

typedef struct Unit {
  Payload payload;
  Format format;
  uint32_t index; // among the modules of its payload
} Unit;

struct irk_input {
  Str name;
  FileContents file;
  ARRAY(Unit) units;
  Arena arena;
};

static inline irk_string public_string(Str text) {
  return (irk_string){text.data ? text.data : "", text.size};
}

#endif
