// Printing JSON.
#ifndef IRK_TOOLS_JSON_H
#define IRK_TOOLS_JSON_H

#include <stdbool.h>
#include <stdio.h>

// The text must be printable, as the library's strings are, so that only these two need escaping.
static inline void print_json_characters(FILE *out, const char *text) {
  for (; *text; text++) {
    if (*text == '"' || *text == '\\')
      fputc('\\', out);
    fputc(*text, out);
  }
}

static inline void print_json_string(FILE *out, const char *text) {
  fputc('"', out);
  print_json_characters(out, text);
  fputc('"', out);
}

// For any field but the first of its object. An empty one is left out.
static inline void print_json_field(FILE *out, const char *name, const char *text) {
  if (!*text)
    return;
  fprintf(out, ",\"%s\":", name);
  print_json_string(out, text);
}

static inline void print_json_flag(FILE *out, const char *name, bool flag) {
  fprintf(out, ",\"%s\":%s", name, flag ? "true" : "false");
}

#endif
