// LLVM tells globals or structs that want one name apart by a dot and a number.
#ifndef IRK_IR_NAME_STEM_H
#define IRK_IR_NAME_STEM_H

#include "support/str.h"

// The name without that number.
static inline Str name_stem(Str name) {
  size_t size = name.size;
  while (size && is_digit(name.data[size - 1]))
    size--;
  return size > 1 && size < name.size && name.data[size - 1] == '.' ? (Str){name.data, size - 1} : name;
}

#endif
