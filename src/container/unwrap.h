// What the readers of the kinds of container share.
#ifndef IRK_CONTAINER_UNWRAP_H
#define IRK_CONTAINER_UNWRAP_H

#include "container/container.h"
#include "lang/apple_wrapper.h"

// One container being opened. A read outside its bytes gives 0 or nothing, and marks it as damaged.
typedef struct Box {
  struct Search *search;
  Str bytes;
  Str member;
  const char *path; // the kinds of container, from the outside to this one
  uint32_t depth;
  bool big_endian;
  bool damaged;
} Box;

Str box_slice(Box *box, uint64_t offset, uint64_t size);
uint64_t box_number(Box *box, uint64_t offset, uint32_t size);
// A name that ends with a NUL, or after `longest` bytes.
Str box_name(Box *box, uint64_t offset, uint64_t longest);

// Looks for IR in a part of the container, and passes over a part that holds none.
void box_open_member(Box *box, Str bytes, Str name);
// The same for a part that is meant to hold bitcode, so that anything else is a problem.
void box_open_bitcode(Box *box, Str bytes);
void box_add_problem(Box *box, const char *problem);

void unwrap_archive(Box *box);
void unwrap_elf(Box *box);
void unwrap_coff(Box *box);
void unwrap_big_coff(Box *box);
void unwrap_pe(Box *box);
void unwrap_mach_o(Box *box);
void unwrap_universal(Box *box);
void unwrap_wasm(Box *box);
void unwrap_apple_wrapper(Box *box);
void unwrap_directx(Box *box);

// Text as UTF-8 without a byte order mark.
Payload decode_text(Arena *arena, Str file);

// -fembed-bitcode and rustc use the first, -ffat-lto-objects the second.
static inline bool is_bitcode_section(Str name) {
  return str_is(name, ".llvmbc") || str_is(name, ".llvm.lto");
}

#endif
