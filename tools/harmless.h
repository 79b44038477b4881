// Echoing a file name or an argument so that it cannot act on a terminal.
#ifndef IRK_TOOLS_HARMLESS_H
#define IRK_TOOLS_HARMLESS_H

#include <stdio.h>

// Control characters, those of UTF-8 included, are shown as `\1B`, as the library shows them.
static inline void print_harmlessly(FILE *out, const char *text) {
  for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
    if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0)
      fprintf(out, "\\C2\\%02X", *++at);
    else if (*at < ' ' || *at == 0x7F)
      fprintf(out, "\\%02X", *at);
    else
      fputc(*at, out);
  }
}

#endif
