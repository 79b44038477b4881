#include "container/elf.h"

enum { CLASS_AT = 4, CLASS_64 = 2, ORDER_AT = 5, ORDER_BIG = 2 };
enum { FLAG_COMPRESSED = 0x800, INDEX_ELSEWHERE = 0xFFFF };

ElfSection elf_section(const Elf *elf, uint64_t index) {
  const uint64_t at = elf->sections_at + index * elf->section_size;
  const uint64_t word = elf->word;
  return (ElfSection){.name = box_number(elf->box, at, 4),
                      .type = box_number(elf->box, at + 4, 4),
                      .flags = box_number(elf->box, at + 8, elf->word),
                      .offset = box_number(elf->box, elf_offset_field(elf, index), elf->word),
                      .size = box_number(elf->box, at + 8 + 3 * word, elf->word),
                      .link = box_number(elf->box, at + 8 + 4 * word, 4)};
}

static void open_section(Box *box, Str name, ElfSection section) {
  if ((section.flags & FLAG_COMPRESSED) && section_use(name) != SECTION_GCC_LTO)
    box_add_problem(box, "the bitcode section is compressed; `llvm-objcopy --compress-sections=.llvmbc=none` "
                         "unpacks it");
  else if (section.type != ELF_NO_BITS)
    box_open_section(box, name, box_slice(box, section.offset, section.size));
}

Elf elf_open(Box *box) {
  Elf elf = {.box = box, .word = box_number(box, CLASS_AT, 1) == CLASS_64 ? 8 : 4};
  box->big_endian = box_number(box, ORDER_AT, 1) == ORDER_BIG;
  const uint64_t section_size_at = 34 + 3 * (uint64_t)elf.word;
  elf.sections_at = box_number(box, elf_sections_field(&elf), elf.word);
  elf.section_size = box_number(box, section_size_at, 2);
  const uint64_t count = box_number(box, section_size_at + 2, 2);
  const uint64_t names_index = box_number(box, section_size_at + 4, 2);
  if (!elf.sections_at)
    return elf;
  box->damaged |= elf.section_size < 16 + 6 * elf.word;
  // Numbers too large for the header are kept in section 0.
  const ElfSection first = elf_section(&elf, 0);
  elf.section_count = count ? count : first.size;
  elf.names_at = elf_section(&elf, names_index == INDEX_ELSEWHERE ? first.link : names_index).offset;
  return elf;
}

void unwrap_elf(Box *box) {
  const Elf elf = elf_open(box);
  for (uint64_t i = 1; i < elf.section_count && !box->damaged; i++) {
    const ElfSection section = elf_section(&elf, i);
    const Str name = box_name(box, elf.names_at + section.name, LONGEST_TARGET);
    if (section_use(name))
      open_section(box, name, section);
  }
}
