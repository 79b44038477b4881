// The sections of an ELF file, of either word size and byte order.
#ifndef IRK_CONTAINER_ELF_H
#define IRK_CONTAINER_ELF_H

#include "container/unwrap.h"

typedef struct Elf {
  Box *box;
  uint32_t word; // the size of an address, on which every offset depends
  uint64_t sections_at;
  uint64_t section_size;
  uint64_t section_count;
  uint64_t names_at;
} Elf;

typedef struct ElfSection {
  uint64_t name, type, flags, offset, size, link;
} ElfSection;

enum { ELF_NO_BITS = 8 }; // the type of a section that takes no room in the file

// Where the header says where the sections are, and where a section's header has its offset and then its
// size.
static inline uint64_t elf_sections_field(const Elf *elf) { return 24 + 2 * (uint64_t)elf->word; }
static inline uint64_t elf_offset_field(const Elf *elf, uint64_t index) {
  return elf->sections_at + index * elf->section_size + 8 + 2 * (uint64_t)elf->word;
}

Elf elf_open(Box *box);
ElfSection elf_section(const Elf *elf, uint64_t index);

#endif
