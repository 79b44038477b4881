// An input: a file's bytes, and where in them each module lies.
#ifndef IRK_DRIVER_INPUT_H
#define IRK_DRIVER_INPUT_H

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
  const char *printable_name;
  bool has_path; // and `name` is that
  FileContents file;
  struct MemberFile *member_files; // those that a thin archive names
  ARRAY(Unit) units;
  Arena arena;
};

// The most that may be read of a file that starts in that way. The modules in a container have their own
// bound.
size_t input_size_limit(Str start);
// For an input whose file has been loaded.
void input_find_units(irk_input *input);
void input_free(irk_input *input);

#endif
