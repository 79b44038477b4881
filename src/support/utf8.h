// Reading UTF-8.
#ifndef IRK_SUPPORT_UTF8_H
#define IRK_SUPPORT_UTF8_H

#include "support/str.h"

enum { UTF8_LONGEST = 4 };

typedef struct Character {
  uint32_t code;
  uint32_t size; // in bytes; 0 if they are malformed
} Character;

// The text must not be empty.
Character utf8_first(Str text);

#endif
