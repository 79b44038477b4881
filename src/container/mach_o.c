// The bitcode section of a Mach-O file, and the slices of a universal binary.
#include "container/unwrap.h"

enum { MAGIC_64 = 0xCF, COMMAND_COUNT_AT = 16, COMMAND_HEADER_SIZE = 8, NAME_SIZE = 16 };
enum { UNIVERSAL_MAGIC_64 = 0xBF, UNIVERSAL_HEADER_SIZE = 8 };

typedef struct Sizes {
  uint32_t word, header, segment_command, segment, section;
} Sizes;

static const Sizes sizes_32 = {
    .word = 4, .header = 28, .segment_command = 0x01, .segment = 56, .section = 68};
static const Sizes sizes_64 = {
    .word = 8, .header = 32, .segment_command = 0x19, .segment = 72, .section = 80};

// A section starts with its name, its segment's name, an address, a size and a 32-bit offset.
static void open_section(Box *box, const Sizes *sizes, uint64_t at) {
  const Str segment = box_name(box, at + NAME_SIZE, NAME_SIZE);
  if (!str_is(segment, "__LLVM") && !str_is(segment, "__WLLVM"))
    return;
  const Str name = box_name(box, at, NAME_SIZE);
  const uint64_t size_at = at + NAME_SIZE + NAME_SIZE + sizes->word;
  const uint64_t size = box_number(box, size_at, sizes->word);
  const uint64_t offset = box_number(box, size_at + sizes->word, 4);
  if (str_is(name, "__bitcode"))
    box_open_bitcode(box, box_slice(box, offset, size));
  else if (str_is(name, "__llvm_bc"))
    box->bitcode_paths = box_slice(box, offset, size);
  else if (str_is(name, "__bundle"))
    box_add_problem(box,
                    "the linker has packed the bitcode into a xar archive; give the object files instead");
}

static void open_segment(Box *box, const Sizes *sizes, uint64_t at, uint64_t size) {
  const uint64_t count = box_number(box, at + sizes->segment - 8, 4);
  box->damaged |= sizes->segment + count * sizes->section > size;
  for (uint64_t i = 0; i < count && !box->damaged; i++)
    open_section(box, sizes, at + sizes->segment + i * sizes->section);
}

void unwrap_mach_o(Box *box) {
  box->big_endian = box->bytes.data[0] == '\xFE';
  const Sizes *const sizes = (box_number(box, 0, 4) & 0xFF) == MAGIC_64 ? &sizes_64 : &sizes_32;
  uint64_t at = sizes->header;
  for (uint64_t left = box_number(box, COMMAND_COUNT_AT, 4); left && !box->damaged; left--) {
    const uint64_t size = box_slice(box, at, box_number(box, at + 4, 4)).size;
    box->damaged |= size < COMMAND_HEADER_SIZE;
    if (box_number(box, at, 4) == sizes->segment_command)
      open_segment(box, sizes, at, size);
    at += size;
  }
}

static Str processor_name(uint64_t type, uint64_t subtype) {
  enum { ARM64E = 2, X86_64H = 8, ARMV7 = 9, ARMV7S = 11, ARMV7K = 12 };
  static const struct {
    uint32_t type;
    uint8_t subtype; // 0 for any
    char name[11];
  } processors[] = {{CPU_X86, 0, "i386"},
                    {CPU_X86 | CPU_64_BIT, X86_64H, "x86_64h"},
                    {CPU_X86 | CPU_64_BIT, 0, "x86_64"},
                    {CPU_ARM, ARMV7, "armv7"},
                    {CPU_ARM, ARMV7S, "armv7s"},
                    {CPU_ARM, ARMV7K, "armv7k"},
                    {CPU_ARM, 0, "arm"},
                    {CPU_ARM | CPU_64_BIT, ARM64E, "arm64e"},
                    {CPU_ARM | CPU_64_BIT, 0, "arm64"},
                    {CPU_ARM | CPU_SHORT_POINTERS, 0, "arm64_32"},
                    {CPU_POWERPC, 0, "ppc"},
                    {CPU_POWERPC | CPU_64_BIT, 0, "ppc64"}};
  for (size_t i = 0; i < COUNT_OF(processors); i++) {
    if (processors[i].type == type && (!processors[i].subtype || processors[i].subtype == (uint8_t)subtype))
      return str_of(processors[i].name);
  }
  return STR("");
}

// An entry has two numbers for the processor, an offset, a size, and one more field of their width.
void unwrap_universal(Box *box) {
  box->big_endian = true;
  const uint32_t word = (box_number(box, 0, 4) & 0xFF) == UNIVERSAL_MAGIC_64 ? 8 : 4;
  const uint64_t count = box_number(box, 4, 4);
  for (uint64_t i = 0; i < count && !box->damaged; i++) {
    const uint64_t at = UNIVERSAL_HEADER_SIZE + i * (8 + 3 * word) + 8;
    box_open_variant(box, box_slice(box, box_number(box, at, word), box_number(box, at + word, word)),
                     processor_name(box_number(box, at - 8, 4), box_number(box, at - 4, 4)));
  }
}
