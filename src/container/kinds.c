// Telling from its first bytes what kind of file something is.
#include "container/unwrap.h"

#define NO_BITCODE "has no bitcode in it; compile with -flto, -fembed-bitcode or -emit-llvm"
#define NO_DEVICE_BITCODE "has no bitcode in it; compile with -fgpu-rdc, -foffload-lto or -emit-llvm"
#define UNPACK_WITH(command) "must be unpacked first, as in `" command " FILE | ir-dis`"
#define TRANSLATE_SPIRV "is no LLVM IR; `llvm-spirv -r` translates it"

static const ContainerKind kinds[] = {
    {STR_INIT(APPLE_WRAPPER_MAGIC), "bitcode wrapper", unwrap_apple_wrapper, "is empty"},
    {STR_INIT("!<arch>\n"), "archive", unwrap_archive, NO_BITCODE},
    {STR_INIT("!<thin>\n"), "thin archive", unwrap_thin_archive, NO_BITCODE},
    {STR_INIT("<bigaf>\n"), "AIX archive", unwrap_aix_archive, NO_BITCODE},
    {STR_INIT("\177ELF"), "ELF file", unwrap_elf, NO_BITCODE},
    {STR_INIT("\xCF\xFA\xED\xFE"), "Mach-O file", unwrap_mach_o, NO_BITCODE},
    {STR_INIT("\xCE\xFA\xED\xFE"), "Mach-O file", unwrap_mach_o, NO_BITCODE},
    {STR_INIT("\xFE\xED\xFA\xCF"), "Mach-O file", unwrap_mach_o, NO_BITCODE},
    {STR_INIT("\xFE\xED\xFA\xCE"), "Mach-O file", unwrap_mach_o, NO_BITCODE},
    {STR_INIT("\xCA\xFE\xBA\xBE"), "universal binary", unwrap_universal, NO_BITCODE},
    {STR_INIT("\xCA\xFE\xBA\xBF"), "universal binary", unwrap_universal, NO_BITCODE},
    {STR_INIT("\0\0\xFF\xFF\x02\0"), "COFF file", unwrap_big_coff, NO_BITCODE},
    {STR_INIT("MZ"), "Windows executable", unwrap_pe, NO_BITCODE},
    {STR_INIT("\0asm"), "WebAssembly file", unwrap_wasm, NO_BITCODE},
    {STR_INIT("DXBC"), "DirectX container", unwrap_directx, "has no DXIL part"},
    {STR_INIT("MTLB"), "Metal library", unwrap_metal_library, "has no functions"},
    {STR_INIT(OFFLOAD_BINARY_MAGIC), "offload binary", unwrap_offload_binary, NO_DEVICE_BITCODE},
    {STR_INIT(BUNDLE_MAGIC), "offload bundle", unwrap_bundle, NO_DEVICE_BITCODE},
    {STR_INIT(COMPRESSED_BUNDLE_MAGIC), "offload bundle", unwrap_bundle, NO_DEVICE_BITCODE},
    {STR_INIT(TEXT_BUNDLE_START), "offload bundle", unwrap_text_bundle, "is empty"},

    {STR_INIT("\x01\xDF"), "XCOFF file", NULL, NO_BITCODE},
    {STR_INIT("\x01\xF7"), "XCOFF file", NULL, NO_BITCODE},
    {STR_INIT("CPCH"), "precompiled header or module of clang", NULL, "holds declarations, and no IR"},
    {STR_INIT("gpch"), "precompiled header of GCC", NULL, "holds declarations, and no IR"},
    {STR_INIT("PEXE"), "PNaCl program", NULL, "has a bitcode of its own; `pnacl-thaw` makes LLVM's of it"},
    {STR_INIT("\x03\x02\x23\x07"), "SPIR-V module", NULL, TRANSLATE_SPIRV},
    {STR_INIT("\x07\x23\x02\x03"), "SPIR-V module", NULL, TRANSLATE_SPIRV},
    {STR_INIT("ML\xEFR"), "MLIR bytecode", NULL,
     "is no LLVM IR; `mlir-translate --mlir-to-llvmir` translates it"},
    {STR_INIT("\x50\xED\x55\xBA"), "CUDA fat binary", NULL,
     "is in NVIDIA's own format; `cuobjdump` opens it"},
    {STR_INIT("version https://git-lfs"), "Git LFS pointer", NULL,
     "only stands for the file; `git lfs pull` fetches that"},
    {STR_INIT("\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"), "file", NULL,
     "starts with nothing but zeros, as one does whose writing was cut off"},
    {STR_INIT("\x1F\x8B"), "gzip file", NULL, UNPACK_WITH("gzip -dc")},
    {STR_INIT("\x28\xB5\x2F\xFD"), "zstd file", NULL, UNPACK_WITH("zstd -dc")},
    {STR_INIT("\3757zXZ"), "xz file", NULL, UNPACK_WITH("xz -dc")},
    {STR_INIT("BZh"), "bzip2 file", NULL, UNPACK_WITH("bzip2 -dc")},
    {STR_INIT("PK\3\4"), "zip file", NULL, UNPACK_WITH("unzip -p")},
};

const ContainerKind *container_kind(Str bytes) {
  static const ContainerKind coff = {STR_INIT(""), "COFF file", unwrap_coff, NO_BITCODE};
  for (size_t i = 0; i < COUNT_OF(kinds); i++) {
    if (str_starts_with(bytes, kinds[i].magic))
      return &kinds[i];
  }
  return is_coff_object(bytes) ? &coff : NULL;
}

// Whether it starts as IR does. To LLVM a NUL is a blank.
static bool starts_like_ir(Str text) {
  static const char words[][16] = {"define",
                                   "declare",
                                   "target",
                                   "source_filename",
                                   "module",
                                   "attributes",
                                   "uselistorder",
                                   "deplibs",
                                   "type",
                                   ";",
                                   "/*",
                                   "@",
                                   "%",
                                   "!",
                                   "$",
                                   "^"};
  while (text.size && str_has(STR(" \t\r\n\0"), text.data[0]))
    text = str_after(text, 1);
  for (size_t i = 0; i < COUNT_OF(words); i++) {
    if (str_starts_with(text, str_of(words[i])))
      return true;
  }
  return !text.size;
}

// Escape and form feed come with what is copied from a terminal.
static bool is_foreign_to_text(uint8_t byte) {
  return (byte < ' ' && !str_has(STR("\t\n\v\f\r\33"), (char)byte)) || byte == 0xC0 || byte >= 0xF8;
}

// Strings and comments may hold any byte, and a few strays elsewhere are best shown where they stand.
bool is_binary(Str bytes) {
  enum { SAMPLE = 4096, MOST_STRAYS = 8 };
  uint32_t foreign = 0;
  uint32_t strays = 0;
  char closer = 0;
  for (size_t i = 0; i < min_u64(bytes.size, SAMPLE); i++) {
    const char c = bytes.data[i];
    foreign += is_foreign_to_text((uint8_t)c);
    strays += c && !closer && is_foreign_to_text((uint8_t)c);
    if (closer && c == closer)
      closer = 0;
    else if (!closer && (c == '"' || c == ';'))
      closer = c == ';' ? '\n' : '"';
  }
  return strays > MOST_STRAYS || (foreign && !starts_like_ir(bytes));
}
