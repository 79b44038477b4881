#include "container/repacker.h"

enum { BITCODE_MAGIC_SIZE = 4 };

void store_number(Buffer *out, uint64_t at, uint64_t number, uint32_t size, bool big_endian) {
  store_le(out->data + at, big_endian ? __builtin_bswap64(number) >> (64 - 8 * size) : number, size);
}

static Str without_wrapper(Str bitcode) {
  Box box = {.bytes = bitcode};
  if (!str_starts_with(bitcode, STR(APPLE_WRAPPER_MAGIC)))
    return bitcode;
  return box_slice(&box, box_number(&box, APPLE_OFFSET_AT, 4), box_number(&box, APPLE_SIZE_AT, 4));
}

// A file of several modules has one magic number, and then the blocks of each.
static void put_modules(Repacker *repacker, Str bytes, Buffer *out) {
  const Replacement *const first = repacker->next;
  while (has_replacement_in(repacker, bytes))
    repacker->next++;
  if (repacker->next == first + 1) {
    put_str(out, first->bitcode);
    return;
  }
  for (const Replacement *module = first; module < repacker->next; module++) {
    const Str bitcode = without_wrapper(module->bitcode);
    put_str(out, str_after(bitcode, module == first ? 0 : min_u64(bitcode.size, BITCODE_MAGIC_SIZE)));
  }
}

void repack_part(Repacker *repacker, Str bytes, Buffer *out) {
  Box box = {.bytes = bytes};
  const ContainerKind *const kind = container_kind(bytes);
  if (!has_replacement_in(repacker, bytes))
    put_str(out, bytes);
  else if (!kind || kind->unwrap == unwrap_apple_wrapper)
    put_modules(repacker, bytes, out);
  else if (kind->unwrap == unwrap_archive)
    repack_archive(repacker, &box, out);
  else if (kind->unwrap == unwrap_elf)
    repack_elf(repacker, &box, out);
  if (box.damaged)
    repacker->problem = "it is damaged or cut short";
}

const char *container_repack(Buffer *out, Str file, const Replacement *replacements, uint32_t count) {
  Repacker repacker = {.arena = out->arena, .next = replacements, .end = replacements + count};
  repack_part(&repacker, file, out);
  if (!repacker.problem && repacker.next != repacker.end)
    return "only bitcode files, ELF objects and ordinary archives of these can be written";
  return repacker.problem;
}
