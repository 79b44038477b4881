// An ELF object with other bitcode in its section. Its machine code stays as it is.
#include "container/elf.h"
#include "container/repacker.h"

enum { TYPE_AT = 16, TYPE_OBJECT = 1, SECTION_SYMBOLS = 2, BINDING_LOCAL = 0 };

// What follows a section moves by a multiple of this, and so stays aligned.
enum { SHIFT_UNIT = 64 };

// Bytes of the old file from `old_end` on lie further by `shift`, which may wrap around.
typedef struct Change {
  uint64_t section;
  uint64_t old_end;
  uint64_t shift;
  uint64_t size;
} Change;

// Returns the section that holds the next replacement, or 0.
static uint64_t section_to_replace(const Repacker *repacker, const Elf *elf) {
  for (uint64_t i = 1; i < elf->section_count && !elf->box->damaged; i++) {
    const ElfSection section = elf_section(elf, i);
    if (section.type != ELF_NO_BITS &&
        has_replacement_in(repacker, box_slice(elf->box, section.offset, section.size)))
      return i;
  }
  return 0;
}

static uint64_t moved(const Change *change, uint64_t offset) {
  return offset >= change->old_end ? offset + change->shift : offset;
}

static void mend_offsets(const Elf *elf, const Change *change, Buffer *out) {
  const bool big_endian = elf->box->big_endian;
  store_number(out, elf_sections_field(elf), moved(change, elf->sections_at), elf->word, big_endian);
  for (uint64_t i = 1; i < elf->section_count; i++) {
    const uint64_t field = moved(change, elf_offset_field(elf, i));
    store_number(out, field, moved(change, elf_section(elf, i).offset), elf->word, big_endian);
    if (i == change->section)
      store_number(out, field + elf->word, change->size, elf->word, big_endian);
  }
}

static bool lies_clear_of_headers(const Elf *elf, ElfSection section) {
  const Str headers = box_slice(elf->box, elf->sections_at, elf->section_count * elf->section_size);
  return !elf->box->damaged && elf->section_count <= headers.size &&
         section.offset >= 40 + 3 * (uint64_t)elf->word &&
         (section.offset + section.size <= elf->sections_at ||
          section.offset >= elf->sections_at + headers.size);
}

void repack_elf(Repacker *repacker, Box *box, Buffer *out) {
  const Elf elf = elf_open(box);
  Change change = {.section = section_to_replace(repacker, &elf)};
  const ElfSection section = elf_section(&elf, change.section);
  if (box_number(box, TYPE_AT, 2) != TYPE_OBJECT) {
    repacker->problem =
        "the bitcode in a program or shared library cannot be replaced, only that in an object";
    return;
  }
  box->damaged |= !change.section || !lies_clear_of_headers(&elf, section);
  if (box->damaged)
    return;
  Buffer file = {.arena = repacker->arena};
  put_str(&file, box_slice(box, 0, section.offset));
  repack_part(repacker, box_slice(box, section.offset, section.size), &file);
  change.size = file.size - section.offset;
  change.old_end = section.offset + section.size;
  while ((file.size - change.old_end) % SHIFT_UNIT)
    put_char(&file, '\0');
  change.shift = file.size - change.old_end;
  put_str(&file, str_after(box->bytes, (size_t)change.old_end));
  mend_offsets(&elf, &change, &file);
  put_str(out, buffer_str(&file));
  arena_release(repacker->arena, file.data, file.capacity);
  if (!repacker->problem && has_replacement_in(repacker, box->bytes))
    repacker->problem = "an object has bitcode in more than one section";
}

void add_elf_symbols(Arena *arena, Box *box, StrArray *symbols) {
  const Elf elf = elf_open(box);
  ElfSection table = {0};
  for (uint64_t i = 1; i < elf.section_count && !box->damaged && table.type != SECTION_SYMBOLS; i++)
    table = elf_section(&elf, i);
  const uint64_t names_at = elf_section(&elf, table.link).offset;
  const uint64_t info_at = elf.word == 8 ? 4 : 12; // then a byte, and the section that defines the symbol
  for (uint64_t at = 0; table.type == SECTION_SYMBOLS && at < table.size && !box->damaged;
       at += 8 + 2 * elf.word) {
    const uint64_t symbol = table.offset + at;
    if (box_number(box, symbol + info_at, 1) >> 4 != BINDING_LOCAL &&
        box_number(box, symbol + info_at + 2, 2))
      ARRAY_PUSH(arena, symbols, box_name(box, names_at + box_number(box, symbol, 4), UINT16_MAX));
  }
}
