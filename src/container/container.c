// Telling the kinds of container apart, and going down through them.
#include "container/unwrap.h"

#include "support/buffer.h"

// A universal binary of archives of objects with wrapped bitcode is as deep as real files go.
enum { DEPTH_LIMIT = 6 };

typedef struct Search {
  Arena *arena;
  bool (*is_binary_ir)(Str bytes);
  PayloadArray found;
  uint64_t room[DEPTH_LIMIT]; // the parts at one depth do not overlap, so together they fit into the file
} Search;

typedef struct ContainerKind {
  Str magic;
  const char *name;
  void (*unwrap)(Box *box); // null for a kind that we only recognise
  const char *advice;       // for a file that yields no IR
} ContainerKind;

#define COMPILE_ANEW "has no bitcode in it; compile with -flto, -fembed-bitcode or -emit-llvm"
#define UNPACK_WITH(command) "must be unpacked first, as in `" command " FILE | ir-dis`"

static const ContainerKind kinds[] = {
    {STR_INIT(APPLE_WRAPPER_MAGIC), "bitcode wrapper", unwrap_apple_wrapper, "is empty"},
    {STR_INIT("!<arch>\n"), "archive", unwrap_archive, COMPILE_ANEW},
    {STR_INIT("\177ELF"), "ELF file", unwrap_elf, COMPILE_ANEW},
    {STR_INIT("\xCF\xFA\xED\xFE"), "Mach-O file", unwrap_mach_o, COMPILE_ANEW},
    {STR_INIT("\xCE\xFA\xED\xFE"), "Mach-O file", unwrap_mach_o, COMPILE_ANEW},
    {STR_INIT("\xFE\xED\xFA\xCF"), "Mach-O file", unwrap_mach_o, COMPILE_ANEW},
    {STR_INIT("\xFE\xED\xFA\xCE"), "Mach-O file", unwrap_mach_o, COMPILE_ANEW},
    {STR_INIT("\xCA\xFE\xBA\xBE"), "universal binary", unwrap_universal, COMPILE_ANEW},
    {STR_INIT("\xCA\xFE\xBA\xBF"), "universal binary", unwrap_universal, COMPILE_ANEW},
    {STR_INIT("\x64\x86"), "COFF file", unwrap_coff, COMPILE_ANEW}, // x86-64
    {STR_INIT("\x4C\x01"), "COFF file", unwrap_coff, COMPILE_ANEW}, // x86
    {STR_INIT("\x64\xAA"), "COFF file", unwrap_coff, COMPILE_ANEW}, // ARM64
    {STR_INIT("\x41\xA6"), "COFF file", unwrap_coff, COMPILE_ANEW}, // ARM64EC
    {STR_INIT("\xC4\x01"), "COFF file", unwrap_coff, COMPILE_ANEW}, // Thumb-2
    {STR_INIT("\0\0\xFF\xFF\x02\0"), "COFF file", unwrap_big_coff, COMPILE_ANEW},
    {STR_INIT("MZ"), "Windows executable", unwrap_pe, COMPILE_ANEW},
    {STR_INIT("\0asm"), "WebAssembly file", unwrap_wasm, COMPILE_ANEW},
    {STR_INIT("DXBC"), "DirectX container", unwrap_directx, "has no DXIL part"},
    {STR_INIT("!<thin>\n"), "thin archive", NULL, "only names its members; give those files instead"},
    {STR_INIT("MTLB"), "Metal library", NULL, "cannot be read; give the .air files that it was made from"},
    {STR_INIT("\x03\x02\x23\x07"), "SPIR-V module", NULL, "is no LLVM IR; `llvm-spirv -r` translates it"},
    {STR_INIT("\x1F\x8B"), "gzip file", NULL, UNPACK_WITH("gzip -dc")},
    {STR_INIT("\x28\xB5\x2F\xFD"), "zstd file", NULL, UNPACK_WITH("zstd -dc")},
    {STR_INIT("\3757zXZ"), "xz file", NULL, UNPACK_WITH("xz -dc")},
    {STR_INIT("BZh"), "bzip2 file", NULL, UNPACK_WITH("bzip2 -dc")},
    {STR_INIT("PK\3\4"), "zip file", NULL, UNPACK_WITH("unzip -p")},
};

Str box_slice(Box *box, uint64_t offset, uint64_t size) {
  if (offset <= box->bytes.size && size <= box->bytes.size - offset)
    return (Str){box->bytes.data + offset, (size_t)size};
  box->damaged = true;
  return STR("");
}

uint64_t box_number(Box *box, uint64_t offset, uint32_t size) {
  const Str field = box_slice(box, offset, size);
  const uint64_t number = load_le(field.data, field.size);
  return box->big_endian ? __builtin_bswap64(number) >> (64 - 8 * size) : number;
}

Str box_name(Box *box, uint64_t offset, uint64_t longest) {
  Str field = box_slice(box, offset, min_u64(longest, box->bytes.size - min_u64(offset, box->bytes.size)));
  return str_split(&field, '\0');
}

static const char *join(Arena *arena, const char *first, const char *between, const char *second) {
  Buffer text = {.arena = arena};
  put_text(&text, first);
  put_text(&text, *first ? between : "");
  put_text(&text, second);
  return buffer_text(&text);
}

static void add_payload(Box *box, Str bytes, Str member, const char *problem) {
  const Payload payload = {.bytes = bytes, .member = member, .container = box->path, .problem = problem};
  ARRAY_PUSH(box->search->arena, &box->search->found, payload);
}

void box_add_problem(Box *box, const char *problem) { add_payload(box, STR(""), box->member, problem); }

static void add_complaint(Box *box, const ContainerKind *kind, const char *complaint) {
  Arena *const arena = box->search->arena;
  box_add_problem(box, join(arena, join(arena, "this", " ", kind->name), " ", complaint));
}

static const ContainerKind *kind_of(Str bytes) {
  for (size_t i = 0; i < COUNT_OF(kinds); i++) {
    if (str_starts_with(bytes, kinds[i].magic))
      return &kinds[i];
  }
  return NULL;
}

static void open_box(const Box *outer, const ContainerKind *kind, Str bytes, Str member) {
  Search *const search = outer->search;
  Box box = {.search = search, .bytes = bytes, .member = member, .depth = outer->depth + 1};
  box.path = join(search->arena, outer->path, ", ", kind->name);
  const uint32_t found_before = search->found.count;
  if (box.depth == DEPTH_LIMIT)
    add_complaint(&box, kind, "lies inside too many other containers");
  else if (kind->unwrap)
    kind->unwrap(&box);
  if (box.damaged)
    add_complaint(&box, kind, "is damaged or cut short");
  if (!outer->depth && search->found.count == found_before)
    add_complaint(&box, kind, kind->advice);
}

// Returns whether the bytes are of a kind that can hold IR.
static bool open_part(Box *box, Str bytes, Str member) {
  uint64_t *const room = &box->search->room[box->depth];
  box->damaged |= bytes.size > *room;
  if (box->damaged)
    return true;
  *room -= bytes.size;
  const ContainerKind *const kind = kind_of(bytes);
  if (kind)
    open_box(box, kind, bytes, member);
  else if (box->search->is_binary_ir(bytes))
    add_payload(box, bytes, member, NULL);
  else
    return false;
  return !kind || kind->unwrap || !box->depth;
}

void box_open_member(Box *box, Str bytes, Str name) { open_part(box, bytes, name); }

void box_open_bitcode(Box *box, Str bytes) {
  if (open_part(box, bytes, box->member))
    return;
  box_add_problem(box, bytes.size <= 1
                           ? "there is only a marker in place of the bitcode; compile with "
                             "-fembed-bitcode=all"
                           : "the part of this file that should hold bitcode holds something else");
}

PayloadArray container_unwrap(Arena *arena, Str file, bool (*is_binary_ir)(Str bytes)) {
  Search search = {.arena = arena, .is_binary_ir = is_binary_ir};
  for (uint32_t depth = 0; depth < DEPTH_LIMIT; depth++)
    search.room[depth] = file.size;
  if (!open_part(&(Box){.search = &search, .path = ""}, file, STR("")))
    ARRAY_PUSH(arena, &search.found, decode_text(arena, file));
  return search.found;
}
